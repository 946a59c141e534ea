"""Whether two sets of measurements differ: Student's t with a pooled deviation, as ministat has it."""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

CONFIDENCE = 0.95
_MARKS = "x+*%#@O"


class Summary(NamedTuple):
    n: int
    min: float
    max: float
    median: float
    mean: float
    deviation: float


class Difference(NamedTuple):
    """A mean less the reference's, and the half-width of its confidence interval."""

    value: float
    margin: float
    pooled_deviation: float

    @property
    def proven(self) -> bool:
        return abs(self.value) > self.margin


def summarise(values: Sequence[float]) -> Summary:
    deviation = statistics.stdev(values) if len(values) > 1 else 0
    return Summary(
        len(values), min(values), max(values), statistics.median(values), statistics.fmean(values), deviation
    )


def mean_margin(summary: Summary) -> float:
    """The half-width of the mean's confidence interval. One run has none."""
    return _critical_t(summary.n - 1) * summary.deviation / math.sqrt(summary.n) if summary.n > 1 else 0


def difference(reference: Summary, other: Summary) -> Difference | None:
    """None when either side has too few runs to have a deviation."""
    if min(reference.n, other.n) < 2:
        return None
    freedom = reference.n + other.n - 2
    pooled = math.sqrt(sum((side.n - 1) * side.deviation**2 for side in (reference, other)) / freedom)
    margin = _critical_t(freedom) * pooled * math.sqrt(1 / reference.n + 1 / other.n)
    return Difference(other.mean - reference.mean, margin, pooled)


def describe_samples(samples: Mapping[str, Sequence[float]]) -> str:
    """ministat's table. The first sample is the reference."""
    marks = [_MARKS[n % len(_MARKS)] for n in range(len(samples))]
    summaries = [summarise(values) for values in samples.values()]
    lines = [f"{mark} {name}" for mark, name in zip(marks, samples, strict=True)]
    lines.append("    N" + "".join(f"{title:>14}" for title in ("Min", "Max", "Median", "Avg", "Stddev")))
    for n, (mark, summary) in enumerate(zip(marks, summaries, strict=True)):
        lines.append(f"{mark} {summary.n:3}" + "".join(f"{value:14.8g}" for value in summary[1:]))
        if n:
            lines += _verdict(summaries[0], summary)
    return "\n".join(lines)


def _verdict(reference: Summary, other: Summary) -> list[str]:
    found = difference(reference, other)
    if found is None:
        return ["Too few runs to prove a difference"]
    if not found.proven:
        return [f"No difference proven at {CONFIDENCE:.1%} confidence"]
    lines = [f"Difference at {CONFIDENCE:.1%} confidence", f"\t{found.value:g} +/- {found.margin:g}"]
    if reference.mean:
        lines.append(
            f"\t{100 * found.value / reference.mean:g}% +/- {100 * found.margin / abs(reference.mean):g}%"
        )
    return [*lines, f"\t(Student's t, pooled s = {found.pooled_deviation:g})"]


def _critical_t(freedom: int) -> float:
    from scipy.special import stdtrit

    # To three decimals, as in ministat's table, so that the two print the same margins.
    return round(float(stdtrit(freedom, (1 + CONFIDENCE) / 2)), 3)
