"""Measures how fast a loaded switch forwards two captures that are replayed without end.

The softswitch replays them itself, copying every frame whole into a fresh buffer on the forwarding core.
BMv2 is fed over its veths, with few enough frames under way that its queues never overflow. Rates come
from what left the ports, and drops from the pipeline's own counters.
"""

import asyncio
import contextlib
import itertools
import select
import socket
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lwaftr._domain import Target
from lwaftr._packets import write_frames
from lwaftr._switches import Scheduling, Session, Switch, Wiring, launch
from lwaftr._tables import Intent

_WARM_UP_SECONDS = 0.25
_OPENING_ROUNDS = 400
_WINDOW = 24


class Reading(NamedTuple):
    """What has left each side so far."""

    time: float
    ipv4_packets: int
    ipv4_bytes: int
    ipv6_packets: int
    ipv6_bytes: int


@dataclass(frozen=True, slots=True)
class Rates:
    encap_mpps: float
    decap_mpps: float
    encap_gbps: float
    decap_gbps: float

    @classmethod
    def between(cls, start: Reading, end: Reading) -> "Rates":
        seconds, v4, v4_bytes, v6, v6_bytes = (b - a for a, b in zip(start, end, strict=True))
        return cls(
            v6 / seconds / 1e6, v4 / seconds / 1e6, v6_bytes * 8e-9 / seconds, v4_bytes * 8e-9 / seconds
        )


@dataclass(frozen=True, slots=True)
class Result:
    rates: Rates
    seconds: float
    intervals: list[Rates]
    dropped_packets: int
    counters: dict[str, int]


Advance = Callable[[float], Awaitable[Reading]]


async def bench(
    target: Target,
    intent: Intent,
    captures: Sequence[list[bytes]],
    seconds: float,
    scheduling: Scheduling,
    *,
    on_interval: Callable[[Rates], None],
    profiler: Callable[[int], AbstractContextManager[object]],
) -> Result:
    """`profiler` is given the switch's process id, and is entered while the measurement lasts."""
    replays = target.launcher == "softswitch"
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as folder:
        wiring = Wiring(sockets=2)
        if replays:
            paths = [Path(folder, "ipv4.pcap"), Path(folder, "ipv6.pcap")]
            for path, frames in zip(paths, captures, strict=True):
                write_frames(path, frames)
            wiring = Wiring(devices=[f"replay:{path}" for path in paths])
        async with launch(target, wiring, scheduling) as switch:
            session = Session(switch.endpoint, switch.target, intent, intent.settings.instances[0])
            async with session.once():
                async with _replaying(switch) if replays else _feeding(switch, captures) as advance:
                    early = await _open_flows(session, advance) if intent.settings.keep_state else {}
                    with profiler(switch.process.pid):
                        readings = [await advance(_WARM_UP_SECONDS)]
                        for left in itertools.takewhile(lambda s: s > 0, itertools.count(seconds, -1)):
                            readings.append(await advance(min(left, 1)))
                            on_interval(Rates.between(*readings[-2:]))
                counters = await session.counters()
    drops = ("drop-all-ipv4-iface-packets", "drop-all-ipv6-iface-packets", "drop-wrong-vlan-packets")
    return Result(
        rates=Rates.between(readings[0], readings[-1]),
        seconds=readings[-1].time - readings[0].time,
        intervals=[Rates.between(*pair) for pair in itertools.pairwise(readings)],
        dropped_packets=sum(counters.get(name, 0) - early.get(name, 0) for name in drops),
        counters=counters,
    )


async def _open_flows(session: Session, advance: Advance) -> dict[str, int]:
    """Runs until no more flows open, and returns the counters: answers that came too early were dropped."""
    before, counters = None, {}
    for _ in range(_OPENING_ROUNDS):
        await advance(_WARM_UP_SECONDS)
        counters = await session.counters()
        if (opened := counters.get("flows-opened-packets", 0)) == before:
            break
        before = opened
    return counters


@contextlib.asynccontextmanager
async def _replaying(switch: Switch) -> AsyncIterator[Advance]:
    async def advance(seconds: float) -> Reading:
        await asyncio.sleep(seconds)
        stats = await switch.command(op="stats")
        v4, v6 = (stats["ports"][str(port)] for port in (switch.target.ports.ipv4, switch.target.ports.ipv6))
        return Reading(stats["time"], v4["tx_packets"], v4["tx_bytes"], v6["tx_packets"], v6["tx_bytes"])

    await switch.command(op="replay", on=True)
    yield advance
    await switch.command(op="replay", on=False)


@contextlib.asynccontextmanager
async def _feeding(switch: Switch, captures: Sequence[list[bytes]]) -> AsyncIterator[Advance]:
    wires = switch.sockets
    feeds = [(wire, itertools.cycle(frames)) for wire, frames in zip(wires, captures, strict=True) if frames]
    totals = {wire: [0, 0] for wire in wires}

    async def advance(seconds: float) -> Reading:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            under_way = 0
            for wire, frames in feeds:
                for frame in itertools.islice(frames, _WINDOW):
                    wire.send(frame)
                    under_way += 1
            # A frame that the pipeline drops never comes back, so the wait is short.
            while under_way > 0 and (ready := select.select(wires, [], [], 0.01)[0]):
                for wire in ready:
                    totals[wire][0] += 1
                    totals[wire][1] += len(wire.recv(1 << 16, socket.MSG_DONTWAIT))
                    under_way -= 1
            await asyncio.sleep(0)
        (v4, v4_bytes), (v6, v6_bytes) = totals.values()
        return Reading(time.monotonic(), v4, v4_bytes, v6, v6_bytes)

    yield advance
