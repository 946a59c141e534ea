"""What ramps showed, in words: a headline, a sentence or two for each case, and what limits their proof."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lwaftr_traffic._curves import Curve, Point, curves, grouped
from lwaftr_traffic._ramp import Row
from lwaftr_traffic._rates import Load


class Verdict(NamedTuple):
    headline: str
    findings: Sequence[str]

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"- {finding}" for finding in self.findings)])


def judge(rows: Sequence[Row]) -> Verdict:
    cases = grouped(curves(rows), lambda curve: ", ".join(filter(None, (curve.case, curve.topology))))
    return Verdict(_headline(rows), [*(_case(*each) for each in cases.items()), *_reservations(rows)])


def _headline(rows: Sequence[Row]) -> str:
    sent, lost = (sum(row[key] for row in rows) for key in ("tx_packets", "device_lost_packets"))
    peak = max(rows, key=lambda row: row["load"] * row["offered_percent"])
    offered = _rate(Load(peak["load"], peak["unit"]).scaled(peak["offered_percent"] / 100))
    share = f"{_percent(100 * lost / sent)} ({lost:,})" if lost else "none"
    return f"The device lost {share} of {sent:,} packets, sent at up to {offered} a stream."


def _case(name: str, streams: Sequence[Curve]) -> str:
    """Every figure is that of the worst stream, in the worse of climb and cooldown."""
    points = [point for curve in streams for point in curve.points]
    peak = max((point.load for point in points), key=lambda load: load.value)
    at_peak = [point for point in points if point.load == peak]
    carried = min((point.carried for point in at_peak), key=lambda load: load.value)
    runs = f" in the median of {streams[0].runs} runs" if streams[0].runs > 1 else ""
    text = f"{_losses(points)}{runs}. At the peak of {peak}, each stream carried at least {_rate(carried)}"
    if latencies := [point.latency for point in at_peak if point.latency]:
        half, most = map(max, zip(*latencies, strict=True))
        text += f"; half of the packets were back within {_time(half)}, and 99% within {_time(most)}"
    text = f"{name}: {text}." if name else f"{text}."
    return text[0].upper() + text[1:]


def _losses(points: Sequence[Point]) -> str:
    lossy = [point for point in points if point.median]
    if not lossy:
        return "no loss at any load"
    first, worst = min(lossy, key=lambda p: p.load.value), max(lossy, key=lambda p: p.median)
    clean = any(point.load.value < first.load.value for point in points)
    start = f"no loss below {first.load}" if clean else "loss even at the lowest load"
    return f"{start}, and at worst {_percent(worst.median)} at {worst.load}"


def _reservations(rows: Sequence[Row]) -> Iterator[str]:
    if missed := [row["offered_percent"] for row in rows if row["missed_rate"]]:
        yield (
            f"The generator fell short of the load in {len(missed)} of {len(rows)} measurements, to as "
            f"little as {int(min(missed))}% of it. The device cannot carry what is not sent."
        )
    for key, whose in (
        ("unavoidable_packets", "the link had no room for"),
        ("generator_lost_packets", "the generator's own port missed"),
    ):
        if count := sum(row[key] for row in rows):
            yield f"Not held against the device: {count:,} packets that {whose}."
    if any(row["wrong_packets"] for row in rows):
        yield "Some packets came back that were not a right answer."
    if all(row["latency_p50_us"] is None for row in rows):
        yield "Latency was not measured."


def _figure(value: float) -> str:
    """Three digits, and never an exponent."""
    return f"{float(f'{value:.3g}'):,.12f}".rstrip("0").rstrip(".")


def _percent(value: float) -> str:
    return f"{_figure(value)}%"


def _rate(load: Load) -> str:
    value, unit = load.shown
    return f"{_figure(value)} {unit}"


def _time(microseconds: float) -> str:
    return f"{_figure(microseconds)} µs" if microseconds < 1000 else f"{_figure(microseconds / 1000)} ms"
