"""Whether two sets of measurements differ: Student's t with a pooled deviation, as ministat has it."""

import math
import statistics
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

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


def mean_margin(values: Sequence[float]) -> float:
    """The half-width of the mean's confidence interval. One run has none."""
    from scipy.stats import ttest_1samp

    return _margin(ttest_1samp, values, 0) if len(values) > 1 else 0


def difference(reference: Sequence[float], other: Sequence[float]) -> Difference | None:
    """None when either side has too few runs to have a deviation."""
    from scipy.stats import ttest_ind

    if min(len(reference), len(other)) < 2:
        return None
    variances = [statistics.variance(side) for side in (reference, other)]
    pooled = math.sqrt(statistics.fmean(variances, [len(reference) - 1, len(other) - 1]))
    value = statistics.fmean(other) - statistics.fmean(reference)
    return Difference(value, _margin(ttest_ind, other, reference), pooled)


def describe_samples(samples: Mapping[str, Sequence[float]]) -> str:
    """ministat's table. The first sample is the reference."""
    marks = [_MARKS[n % len(_MARKS)] for n in range(len(samples))]
    runs = list(samples.values())
    lines = [f"{mark} {name}" for mark, name in zip(marks, samples, strict=True)]
    lines.append("    N" + "".join(f"{title:>14}" for title in ("Min", "Max", "Median", "Avg", "Stddev")))
    for n, (mark, values) in enumerate(zip(marks, runs, strict=True)):
        summary = summarise(values)
        lines.append(f"{mark} {summary.n:3}" + "".join(f"{value:14.8g}" for value in summary[1:]))
        if n:
            lines += _verdict(runs[0], values)
    return "\n".join(lines)


def _verdict(reference: Sequence[float], other: Sequence[float]) -> list[str]:
    found = difference(reference, other)
    if found is None:
        return ["Too few runs to prove a difference"]
    if not found.proven:
        return [f"No difference proven at {CONFIDENCE:.1%} confidence"]
    lines = [f"Difference at {CONFIDENCE:.1%} confidence", f"\t{found.value:g} +/- {found.margin:g}"]
    if mean := statistics.fmean(reference):
        lines.append(f"\t{100 * found.value / mean:g}% +/- {100 * found.margin / abs(mean):g}%")
    return [*lines, f"\t(Student's t, pooled s = {found.pooled_deviation:g})"]


def _margin(test: Callable[..., Any], *samples: object) -> float:
    # SciPy warns of samples without spread, and may find no interval for them.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        low, high = test(*samples).confidence_interval(CONFIDENCE)
    return float(high - low) / 2 if high > low else 0
