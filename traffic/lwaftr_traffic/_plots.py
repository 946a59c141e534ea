"""The pictures of a report, as PNG: rate, latency and loss against load, and rates with their margins."""

import io
import math
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter

from lwaftr_traffic._curves import Curve
from lwaftr_traffic._statistics import mean_margin, summarise

# Okabe and Ito's colours, which stay distinct to colour-blind readers.
_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#999999")
_MARKERS = "os^DvP<>"
_LOSS_TICKS = (0, 0.001, 0.01, 0.1, 1, 10, 100)


def rate_plot(title: str, curves: Sequence[Curve]) -> bytes:
    """A row a stream: the rate that it carried and, if that was measured, its latency."""
    timed = any(point.latency for curve in curves for point in curve.points)
    figure, rows = _ramp_figure(title, curves, 1 + timed)
    cases, asked = _cases(curves), _longest(curves).points
    for stream, (rate, *others) in rows.items():
        rate.plot([point.load.shown[0] for point in asked], color="#bbbbbb", lw=4, zorder=1)
        rate.set_ylabel(f"{asked[0].load.shown[1]} carried, {_plain(stream)}")
        for latency in others:
            latency.set_yscale("log")
            latency.yaxis.set_major_formatter("{x:,.10g}")
            latency.yaxis.set_minor_formatter(NullFormatter())
            latency.set_ylabel(f"Round trip in µs, {_plain(stream)}")
    for curve in curves:
        rate, *others = rows[curve.stream]
        _line(rate, curve, cases, [point.carried.shown[0] for point in curve.points])
        for latency in others:
            half, most = zip(*(point.latency or (math.nan, math.nan) for point in curve.points), strict=True)
            xs, colour = _line(latency, curve, cases, half)
            latency.plot(xs, most, color=colour, lw=1, ls="--")
    rate.set_ylim(bottom=0)
    for latency in others:
        low, high = map(math.log10, latency.get_ylim())
        latency.set_ylim(10 ** math.floor(low), 10 ** math.ceil(high))
    keys = [Line2D([], [], color="#bbbbbb", lw=4, label="the load")]
    keys += [Line2D([], [], color="grey", ls="--", label="99th percentile; marks are medians")] * timed
    _legend(figure, curves, "carried", keys, "")
    return _png(figure)


def loss_plot(title: str, curves: Sequence[Curve]) -> bytes:
    """A panel a stream."""
    figure, rows = _ramp_figure(title, curves, 1)
    for stream, (axes,) in rows.items():
        axes.set_yscale("symlog", linthresh=_LOSS_TICKS[1], linscale=0.8)
        axes.set_ylim(-_LOSS_TICKS[1] / 4, 150)
        axes.set_yticks(_LOSS_TICKS, [f"{tick:g}%" for tick in _LOSS_TICKS])
        axes.set_ylabel(f"Loss, {_plain(stream)}")
    keys = []
    for curve in curves:
        (axes,), points = rows[curve.stream], curve.points
        xs, colour = _line(axes, curve, _cases(curves), [point.median for point in points])
        axes.vlines(xs, [p.low for p in points], [p.high for p in points], color=colour, lw=1, alpha=0.5)
        if any(point.whole > point.median for point in points):
            axes.plot(xs, [point.whole for point in points], color=colour, ls=":")
            keys = [Line2D([], [], color="grey", ls=":", label="all loss, the link's included")]
    _legend(figure, curves, "the device's own loss", keys, ", with bars from least to most")
    return _png(figure)


def _ramp_figure(title: str, curves: Sequence[Curve], columns: int) -> tuple[Figure, dict[str, list[Axes]]]:
    """Panels for each stream. Steps run left to right, so the cooldown mirrors the climb."""
    streams, points = list(dict.fromkeys(curve.stream for curve in curves)), _longest(curves).points
    figure = Figure(figsize=(10, 1.4 + 2.6 * len(streams)), layout="constrained")
    figure.suptitle(_plain(title))
    panels = figure.subplots(len(streams), columns, sharex=True, sharey="col", squeeze=False)
    ticks = range(0, len(points), -(-len(points) * columns // 24))
    cooldown = [n for n, point in enumerate(points) if point.phase == "down"]
    for axes in panels.flat:
        axes.set_xticks(ticks, [f"{points[n].load.shown[0]:.4g}" for n in ticks])
        axes.set_xlim(-0.5, len(points) - 0.5)
        axes.grid(axis="y", color="#dddddd")
        axes.spines[["top", "right"]].set_visible(False)
        if cooldown:
            axes.axvspan(cooldown[0] - 0.5, cooldown[-1] + 0.5, color="#eef3f8", zorder=0)
            axes.text(
                0.995, 0.97, "cooldown", transform=axes.transAxes, ha="right", va="top", color="#55708c"
            )
    for axes in panels[-1]:
        axes.set_xlabel(f"Load on each stream, {points[0].load.shown[1]}, in the order applied")
    return figure, dict(zip(streams, map(list, panels), strict=True))


def _line(axes: Axes, curve: Curve, cases: list[str], values: Sequence[float]) -> tuple[list[float], str]:
    """Returns its places along the axis, and its colour."""
    index, colour = cases.index(curve.case), _colour(cases.index(curve.case))
    # Set a little apart, or cases that do equally well would hide one another.
    xs = [n + (index - (len(cases) - 1) / 2) * 0.6 / max(len(cases), 4) for n in range(len(values))]
    faces = ["white" if point.missed_rate else colour for point in curve.points]
    axes.plot(xs, values, color=colour, lw=1.2)
    axes.scatter(xs, values, 22, faces, marker=_marker(index), edgecolors=colour, zorder=3)
    return xs, colour


def _legend(figure: Figure, curves: Sequence[Curve], unnamed: str, more: list[Line2D], spread: str) -> None:
    keys = [
        Line2D([], [], color=_colour(n), marker=_marker(n), label=_plain(case) or unnamed)
        for n, case in enumerate(_cases(curves))
    ]
    if any(point.missed_rate for curve in curves for point in curve.points):
        keys.append(
            Line2D([], [], color="grey", marker="o", mfc="white", ls="", label="generator missed the rate")
        )
    keys, runs = keys + more, _longest(curves).runs
    title = f"Median of {runs} runs{spread}" if runs > 1 else None
    figure.legend(
        handles=keys, loc="outside lower center", ncols=min(len(keys), 4), frameon=False, title=title
    )


def _cases(curves: Sequence[Curve]) -> list[str]:
    return list(dict.fromkeys(curve.case for curve in curves))


def _longest(curves: Sequence[Curve]) -> Curve:
    return max(curves, key=lambda curve: len(curve.points))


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
