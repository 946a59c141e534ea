"""Runs each filter over a capture twice: in libpcap's interpreter, and as an ACL on the softswitch.

The switch runs p4src/filter_bench, which is the lwAFTR's parser and ACLs alone. It copies every frame
into a fresh buffer, as a NIC would, while libpcap reads frames where they lie. The empty filter shows
what each pays before any filtering. Rates are medians of a few rounds, and each side counts its matches
over exactly one pass.
"""

import asyncio
import statistics
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from cached_build import BuildError, build, read_sources
from lwaftr._domain import Extra, FilterSlot, FilterSource, InputError, LwaftrError, Target
from lwaftr._filters import CompiledFilter, Kind, compile_filter, kind_of, parse, untagged
from lwaftr._formats import load_target
from lwaftr._p4runtime import Client, Schema, Tables
from lwaftr._packets import write_frames
from lwaftr._switches import Scheduling, Switch, Wiring, launch
from lwaftr._tables import acl, filter_capacity, load_pipeline

FOLDER = Path(__file__).parent
_ROUNDS = 5
_PATIENCE_SECONDS = 300
_SLOTS = (FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_INGRESS)


@dataclass(frozen=True, slots=True)
class Capture:
    name: str
    frames: list[bytes]
    left_out: dict[str, int]  # frames that never reach a filter, by cause


@dataclass(frozen=True, slots=True)
class Contender:
    label: str
    pflang: str  # in the form that libpcap takes
    sides: tuple[CompiledFilter, ...]


@dataclass(frozen=True, slots=True)
class Result:
    filter: str
    rows: int
    libpcap_mpps: float
    acl_mpps: float
    libpcap_matches: int
    acl_matches: int


def bench_target() -> Target:
    return replace(
        load_target("softswitch"),
        p4info=FOLDER / "acl.p4info.txtpb",
        device_config=FOLDER / "acl.json",
        extras=frozenset({Extra.DEEP_FILTERS}),
    )


def prepare_capture(name: str, frames: Iterable[bytes], target: Target) -> Capture:
    kept: list[bytes] = []
    left_out: Counter[str] = Counter()
    for frame in map(untagged, frames):
        if (kind := kind_of(frame)) not in (Kind.IPV4, Kind.IPV6):
            left_out[kind.value] += 1
        elif len(frame) > target.limits.max_frame:
            left_out[f"over {target.limits.max_frame:,} bytes"] += 1
        else:
            kept.append(frame)
    if not kept:
        raise InputError("no packet of the capture would reach a filter", name)
    return Capture(name, kept, dict(left_out))


def prepare_filter(source: FilterSource, target: Target) -> Contender:
    pflang = parse(source).pflang
    sides = tuple(compile_filter(source, slot, capacity=filter_capacity(target, slot)) for slot in _SLOTS)
    return Contender(source.file or pflang, pflang, sides)


async def measure(
    target: Target,
    capture: Capture,
    contenders: Sequence[Contender],
    seconds: float,
    on_result: Callable[[Result], None],
) -> None:
    """`seconds` is for one filter on one engine. The switch is idle while libpcap is timed."""
    try:
        loop = build("libpcap_loop", read_sources(FOLDER), flags=["-lpcap"])
    except BuildError as error:
        raise LwaftrError(f"cannot build the libpcap loop, which needs libpcap-dev: {error}") from None
    pipeline = load_pipeline(target)
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as folder:
        path = Path(folder, "frames.pcap")
        write_frames(path, capture.frames)
        wiring = Wiring(devices=[f"replay:{path}"])
        async with launch(target, wiring, Scheduling()) as switch, Client(switch.endpoint) as client:
            await client.install(pipeline)
            tables = Tables(client, Schema(pipeline.p4info))
            for contender in contenders:
                for side in contender.sides:
                    rows = acl.rows(side, 0, filter_capacity(target, side.slot))
                    await tables.hold(acl.TABLES[side.slot], rows)
                acl_matches, acl_mpps = await _time_switch(switch, seconds)
                matches, mpps = await _time_libpcap(loop, path, contender, seconds)
                count = sum(len(side.rows) for side in contender.sides)
                on_result(Result(contender.label, count, mpps, acl_mpps, matches, acl_matches))


async def _time_switch(switch: Switch, seconds: float) -> tuple[int, float]:
    async def counts(**request: object) -> dict[str, Any]:
        report = await switch.command(**request)
        port: dict[str, Any] = report["ports"][str(switch.target.ports.ipv4)]
        return port | {"time": report["time"]}

    before = await counts(op="stats")
    after = await counts(op="replay", on=True, passes=1)
    readings = [await counts(op="replay", on=True)]
    for _ in range(_ROUNDS):
        await asyncio.sleep(seconds / _ROUNDS)
        readings.append(await counts(op="stats"))
    await switch.command(op="replay", on=False)
    rates = ((b["rx_packets"] - a["rx_packets"]) / (b["time"] - a["time"]) for a, b in pairwise(readings))
    return after["tx_packets"] - before["tx_packets"], statistics.median(rates) / 1e6


async def _time_libpcap(loop: Path, capture: Path, contender: Contender, seconds: float) -> tuple[int, float]:
    arguments = (capture, str(seconds / _ROUNDS), str(_ROUNDS))
    pipe = subprocess.PIPE
    process = await asyncio.create_subprocess_exec(loop, *arguments, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        talk = process.communicate(f"{contender.pflang}\n".encode())
        output, errors = await asyncio.wait_for(talk, seconds + _PATIENCE_SECONDS)
    except TimeoutError:
        raise LwaftrError(f"libpcap did not get through {contender.label[:80]!r} in time") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        cause = errors.decode(errors="replace").strip() or f"status {process.returncode}"
        raise LwaftrError(f"libpcap failed on {contender.label[:80]!r}: {cause}")
    matches, *rates = output.split()
    return int(matches), statistics.median(map(float, rates))
