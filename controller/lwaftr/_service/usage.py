"""What a node's switches have counted for subscribers, added up."""

import asyncio
import heapq
import time
from collections import Counter
from collections.abc import Collection, Iterator
from operator import add

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from lwaftr._domain import BindingTable, Softwire, SwitchError, Traffic
from lwaftr._formats import format_ipv4, format_ipv6
from lwaftr._switches import Accounts, Fleet, Session, Usage


async def read(fleet: Fleet, softwires: Collection[Softwire]) -> tuple[dict[Softwire, Usage], list[str]]:
    """With a warning for each switch that is left out. It is an error if all are."""

    async def ask(session: Session) -> dict[Softwire, Usage]:
        return await session.stage(Accounts).usage(softwires)

    totals, errors = dict.fromkeys(softwires, Usage()), []
    for answer in await fleet.ask(ask):
        if isinstance(answer, SwitchError):
            errors.append(str(answer))
        else:
            totals |= {softwire: _sum(totals[softwire], usage) for softwire, usage in answer.items()}
    if len(errors) == len(fleet.members):
        raise SwitchError("; ".join(errors))
    return totals, [f"left out: {error}" for error in errors]


def _sum(one: Usage, other: Usage) -> Usage:
    down, up = Traffic(*map(add, one.down, other.down)), Traffic(*map(add, one.up, other.up))
    return Usage(down, up, max(filter(None, (one.last_seen, other.last_seen)), default=None))


async def busiest(
    fleet: Fleet, table: BindingTable, count: int, seconds: float | None
) -> dict[Softwire, float]:
    """Those with the most bytes forwarded: in all, or with `seconds` in each second of so long a time."""

    async def forwarded() -> Counter[Softwire]:
        octets = Counter[Softwire]()
        for member in fleet.members:
            if member.session.loaded:
                async for softwire, total in member.session.stage(Accounts).forwarded(table):
                    octets[softwire] += total
        return octets

    def most(before: Counter[Softwire], after: Counter[Softwire], elapsed: float) -> dict[Softwire, float]:
        grown = ((total - before[softwire], softwire) for softwire, total in after.items())
        return {softwire: total / elapsed for total, softwire in heapq.nlargest(count, grown) if total > 0}

    start, first = time.monotonic(), await forwarded()
    if seconds is None:
        return await asyncio.to_thread(most, Counter(), first, 1)
    await asyncio.sleep(start + seconds - time.monotonic())
    elapsed = time.monotonic() - start
    return await asyncio.to_thread(most, first, await forwarded(), elapsed)


def as_metrics(usages: dict[Softwire, Usage]) -> bytes:
    labels = ["ipv4", "psid", "b4"]
    counters = [
        CounterMetricFamily(f"lwaftr_subscriber_{name}", text, labels=[*labels, "direction"])
        for name, text in zip(
            Traffic._fields,
            ("Packets forwarded.", "Bytes forwarded.", "Packets dropped.", "Bytes dropped."),
            strict=True,
        )
    ]
    seen = GaugeMetricFamily(
        "lwaftr_subscriber_last_seen_timestamp_seconds", "When the B4 last sent a packet.", labels=labels
    )
    for softwire, (down, up, last_seen) in usages.items():
        names = [format_ipv4(softwire.ipv4), str(softwire.psid), format_ipv6(softwire.b4)]
        for direction, traffic in (("down", down), ("up", up)):
            for family, value in zip(counters, traffic, strict=True):
                family.add_metric([*names, direction], value)
        if last_seen:
            seen.add_metric(names, last_seen)

    class Snapshot(Collector):
        def collect(self) -> Iterator[Metric]:
            yield from (*counters, seen)

    registry = CollectorRegistry()
    registry.register(Snapshot())
    return generate_latest(registry)
