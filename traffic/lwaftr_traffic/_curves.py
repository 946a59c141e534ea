"""Ramps that were run several times, reduced to a curve for each case and direction."""

import statistics
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from lwaftr_traffic._ramp import Row
from lwaftr_traffic._rates import Load

_K = TypeVar("_K", bound=Hashable)
_T = TypeVar("_T")


class Latency(NamedTuple):
    """Round trips, in microseconds."""

    p50: float
    p99: float


class Point(NamedTuple):
    """One step over all runs. Losses are in per cent: the device's own, and the median of the whole.

    `carried` is the part of the load that was sent and came back, at the size at which it was sent.
    """

    load: Load
    phase: str
    median: float
    low: float
    high: float
    whole: float
    offered: float
    missed_rate: bool
    forwarded_mpps: float
    carried: Load
    latency: Latency | None


class Curve(NamedTuple):
    topology: str
    case: str
    stream: str
    runs: int
    points: Sequence[Point]


def grouped(items: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    groups: dict[_K, list[_T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def curves(rows: Iterable[Row]) -> list[Curve]:
    found = []
    for names, members in grouped(
        rows, lambda r: (r.get("topology", ""), r.get("case", ""), r["stream"])
    ).items():
        steps = list(grouped(members, lambda row: row["step"]).values())
        found.append(Curve(*names, len(steps[0]), [_point(runs) for runs in steps]))
    return found


def describe_curves(found: Sequence[Curve]) -> str:
    lines = [
        f"{'':<32}{'Stream':<8}{'Runs':>4}{'Peak load':>12}{'Mpps back':>11}{'Loss there':>12}"
        f"{'Worst step':>12}{'Least offered':>15}"
    ]
    for curve in found:
        peak = max(curve.points, key=lambda point: point.load.value)
        worst, offered = max(p.median for p in curve.points), min(p.offered for p in curve.points)
        lines.append(
            f"{', '.join(filter(None, (curve.case, curve.topology))):<32}{curve.stream:<8}{curve.runs:>4}"
            f"{peak.load!s:>12}{peak.forwarded_mpps:>11.4f}{peak.median:>11.4f}%{worst:>11.4f}%{offered:>14.1f}%"
        )
    lines.append("Loss is the device's own, as the median of the runs.")
    return "\n".join(lines)


def _point(runs: Sequence[Row]) -> Point:
    def median(key: str, rows: Sequence[Row] = runs) -> float:
        return float(statistics.median(row[key] for row in rows))

    load = Load(runs[0]["load"], runs[0]["unit"])
    shares = [row["offered_percent"] / 100 * (1 - row["lost_percent"] / 100) for row in runs]
    timed = [row for row in runs if row["latency_p50_us"] is not None]
    losses = [row["device_lost_percent"] for row in runs]
    return Point(
        load,
        runs[0]["phase"],
        median("device_lost_percent"),
        min(losses),
        max(losses),
        median("lost_percent"),
        median("offered_percent"),
        median("missed_rate") >= 0.5,
        median("rx_mpps"),
        load.scaled(statistics.median(shares)),
        Latency(median("latency_p50_us", timed), median("latency_p99_us", timed)) if timed else None,
    )
