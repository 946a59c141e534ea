"""The highest loss-free rate, by the binary search of RFC 2544 (section 26.1).

A trial that loses packets is repeated before it counts as failed, because a busy machine can spoil a trial
but cannot flatter one. The result is what the best trial really offered, never what it was asked to.
"""

from collections.abc import Callable
from dataclasses import dataclass

from lwaftr_traffic._generators import warm_up
from lwaftr_traffic._ramp import Row, rows_of
from lwaftr_traffic._rates import Load, Stage
from lwaftr_traffic._steps import Generator, Step, link_excess, measure

PERCENTILES = ("p50", "p90", "p99", "p99.9", "max")


@dataclass(frozen=True, slots=True)
class Search:
    """`tolerance` is the loss, in per cent, that still passes."""

    peak: Load
    precision: Load
    seconds: float
    retries: int
    tolerance: float = 0


def find_limit(generator: Generator, search: Search, on_trial: Callable[[Step, bool], None]) -> Step | None:
    """The passing trial that carried most, or None if every one failed."""
    resolution = search.precision.in_units_of(search.peak)
    warm_up(generator, search.peak.scaled(0.01))
    best: Step | None = None
    low, high, share = 0.0, 1.0, 1.0
    while True:
        step = _passing_trial(generator, search, search.peak.scaled(share), on_trial)
        if step is None:
            high = share
        else:
            low = share
            if best is None or _carried(step) > _carried(best):
                best = step
        if high - low <= resolution:
            return best
        share = (low + high) / 2


def _passing_trial(
    generator: Generator, search: Search, load: Load, on_trial: Callable[[Step, bool], None]
) -> Step | None:
    for _ in range(1 + search.retries):
        step = measure(generator, Stage(load, "constant"), search.seconds)
        passed = all(o.tally.rx_packets and o.percent(o.lost) <= search.tolerance for o in step.outcomes)
        on_trial(step, passed)
        if passed:
            return step
        if not _carried(step):
            warm_up(generator, search.peak.scaled(0.01))  # fails if the device is dead, not just swamped
    return None


def _carried(step: Step) -> int:
    return sum(outcome.tally.rx_packets for outcome in step.outcomes)


def describe_trial(step: Step, passed: bool) -> str:
    losses = ", ".join(f"{o.name} lost {o.lost} ({o.percent(o.lost):.4f}%)" for o in step.outcomes)
    offered = min(outcome.offered_share for outcome in step.outcomes)
    missed = f"; the generator missed the rate, offering {offered:.1%}" if step.missed_rate else ""
    return f"  {step.stage.load}: {'pass' if passed else 'fail'}: {losses}{missed}"


def limit_rows(generator: Generator, search: Search, best: Step | None) -> list[Row]:
    """A row a stream. `bound` says what ended the search: `device`, `link`, `generator` or `peak`."""
    rows = []
    for n, stream in enumerate(generator.plan.streams):
        row: Row = {"frame_bytes": round(stream.mean_length, 1), "stream": stream.name}
        if best is None:
            row |= {"mpps": 0.0, "gbps": 0.0, "bound": "device"}
        else:
            measured = rows_of(best, 0)[n]
            bound = _bound(generator, search, best)
            row |= {"mpps": measured["tx_mpps"], "gbps": measured["tx_gbps"], "bound": bound}
        latency = best.outcomes[n].tally.latency_us if best else {}
        rows.append(row | {f"latency_{name}_us": latency.get(name) for name in PERCENTILES})
    return rows


def _bound(generator: Generator, search: Search, best: Step) -> str:
    if best.missed_rate:
        return "generator"
    if best.stage.load == search.peak:
        return "peak"
    higher = Load(best.stage.load.value + search.precision.value, search.peak.unit)
    rates = [higher.pps(stream.mean_length) for stream in generator.plan.streams]
    return "link" if any(link_excess(generator, rates)) else "device"


def describe_limits(rows: list[Row]) -> str:
    titles = "".join(f"{name + ' us':>10}" for name in PERCENTILES)
    lines = [f"{'Frame':>7}  {'Stream':<10}{'Mpps':>10}{'Gbps':>10}{titles}  Bound by"]
    for row in rows:
        latencies = (row[f"latency_{name}_us"] for name in PERCENTILES)
        cells = "".join(f"{'-' if value is None else value:>10}" for value in latencies)
        lines.append(
            f"{row['frame_bytes']:>7g}  {row['stream']:<10}{row['mpps']:>10.4f}{row['gbps']:>10.4f}{cells}"
            f"  {row['bound']}"
        )
    return "\n".join(lines)
