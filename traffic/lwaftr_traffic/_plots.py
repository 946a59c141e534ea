"""The two pictures of a report, as PNG: loss against load, and rates with their confidence intervals."""

import io
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lwaftr_traffic._curves import Curve
from lwaftr_traffic._statistics import mean_margin, summarise

# Okabe and Ito's colours, which stay distinct to colour-blind readers.
_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#999999")
_MARKERS = "os^DvP<>"
_LOSS_TICKS = (0, 0.001, 0.01, 0.1, 1, 10, 100)


def loss_plot(title: str, curves: Sequence[Curve]) -> bytes:
    """A panel a stream and a line a case. Steps run left to right, so the cooldown mirrors the climb."""
    streams = list(dict.fromkeys(curve.stream for curve in curves))
    cases = list(dict.fromkeys(curve.case for curve in curves))
    longest = max(curves, key=lambda curve: len(curve.points))
    figure = Figure(figsize=(10, 1.4 + 2.6 * len(streams)), layout="constrained")
    figure.suptitle(_plain(title))
    panels = figure.subplots(len(streams), sharex=True, squeeze=False)[:, 0]
    for stream, axes in zip(streams, panels, strict=True):
        _loss_axes(axes, longest, stream)
        for curve in curves:
            if curve.stream == stream:
                _loss_line(axes, curve, cases.index(curve.case), len(cases))
    panels[-1].set_xlabel(f"Load on each stream, {longest.points[0].load.shown[1]}, in the order applied")

    keys = [
        Line2D([], [], color=_colour(n), marker=_marker(n), label=_plain(case) or "the device's own loss")
        for n, case in enumerate(cases)
    ]
    points = [point for curve in curves for point in curve.points]
    if any(point.missed_rate for point in points):
        keys.append(
            Line2D([], [], color="grey", marker="o", mfc="white", ls="", label="generator missed the rate")
        )
    if any(point.whole > point.median for point in points):
        keys.append(Line2D([], [], color="grey", ls=":", label="all loss, the link's included"))
    spread = f"Median of {longest.runs} runs, with bars from least to most" if longest.runs > 1 else None
    figure.legend(
        handles=keys, loc="outside lower center", ncols=min(len(keys), 6), frameon=False, title=spread
    )
    return _png(figure)


def _loss_axes(axes: Axes, curve: Curve, stream: str) -> None:
    points = curve.points
    axes.set_yscale("symlog", linthresh=_LOSS_TICKS[1], linscale=0.8)
    axes.set_ylim(-_LOSS_TICKS[1] / 4, 150)
    axes.set_yticks(_LOSS_TICKS, [f"{tick:g}%" for tick in _LOSS_TICKS])
    axes.set_ylabel(f"Loss, {_plain(stream)}")
    ticks = range(0, len(points), -(-len(points) // 24))
    axes.set_xticks(ticks, [f"{points[n].load.shown[0]:.4g}" for n in ticks])
    axes.set_xlim(-0.5, len(points) - 0.5)
    axes.grid(axis="y", color="#dddddd")
    axes.spines[["top", "right"]].set_visible(False)
    if cooldown := [n for n, point in enumerate(points) if point.phase == "down"]:
        axes.axvspan(cooldown[0] - 0.5, cooldown[-1] + 0.5, color="#eef3f8", zorder=0)
        axes.text(0.995, 0.97, "cooldown", transform=axes.transAxes, ha="right", va="top", color="#55708c")


def _loss_line(axes: Axes, curve: Curve, index: int, count: int) -> None:
    colour, points = _colour(index), curve.points
    # Set a little apart, or cases that all lose nothing would hide one another.
    xs = [n + (index - (count - 1) / 2) * 0.6 / max(count, 4) for n in range(len(points))]
    axes.plot(xs, [point.median for point in points], color=colour, lw=1.2)
    axes.vlines(xs, [p.low for p in points], [p.high for p in points], color=colour, lw=1, alpha=0.5)
    if any(point.whole > point.median for point in points):
        axes.plot(xs, [point.whole for point in points], color=colour, ls=":")
    faces = ["white" if point.missed_rate else colour for point in points]
    axes.scatter(
        xs, [p.median for p in points], 22, faces, marker=_marker(index), edgecolors=colour, zorder=3
    )


def impact_plot(title: str, series: Mapping[str, Mapping[str, Sequence[float]]], unit: str) -> bytes:
    """`series` holds, for each direction, the runs of each candidate."""
    names = list(next(iter(series.values())))
    figure = Figure(figsize=(10, 1.5 + 0.32 * len(names) * len(series)), layout="constrained")
    axes = figure.subplots()
    height = 0.8 / len(series)
    for n, (label, samples) in enumerate(series.items()):
        summaries = [summarise(samples[name]) for name in names]
        bars = axes.barh(
            [row + (n + 0.5) * height - 0.4 for row in range(len(names))],
            [summary.mean for summary in summaries],
            height,
            xerr=[mean_margin(samples[name]) for name in names],
            capsize=3,
            color=("#56b4e9", "#e69f00")[n % 2],
            label=label,
        )
        axes.bar_label(bars, fmt="%.4g", padding=4)
    axes.set_yticks(range(len(names)), list(map(_plain, names)))
    axes.invert_yaxis()
    axes.margins(x=0.08)
    axes.set_xlabel(f"{unit}: the mean, with its 95% confidence interval")
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(_plain(title))
    if len(series) > 1:
        figure.legend(loc="outside lower center", ncols=len(series), frameon=False)
    return _png(figure)


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def _plain(text: str) -> str:
    """Matplotlib reads what stands between dollar signs as mathematics."""
    return text.replace("$", r"\$")


def _png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=110, metadata={"Software": None})
    return image.getvalue()
