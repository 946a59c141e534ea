"""Measures a large blocklist on the softswitch: its load, single additions, a takeover, and its cost in rate.

Two switches hold the same 5,000 softwires, and one of them the list. They take turns on one core at replaying
small UDP packets, each flow with a random Internet address that is not listed. It needs no root.
"""

import argparse
import asyncio
import contextlib
import json
import os
import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from _rig import EXAMPLE, LWAFTR, Controller, controller, family_megabytes, megabytes

from lwaftr._domain import BindingTable, PortLayout, make_prefix
from lwaftr._formats import (
    format_ipv4,
    format_prefix,
    generate_softwires,
    load,
    load_target,
    parse_ipv4,
    parse_ipv6,
    write_configuration,
)
from lwaftr._packets import write_frames
from lwaftr._switches import Scheduling, Switch, Wiring, launch
from lwaftr_traffic._workload import make_workload

_SOFTWIRES, _FLOWS, _FRAME = 5000, 20_000, 100
_TURNS, _TURN_SECONDS, _ADDITIONS = 21, 0.15, 200
_POOL, _B4 = parse_ipv4("100.64.0.0"), parse_ipv6("2001:db8:b4::1")


def _public_ipv4(rng: random.Random) -> int:
    return rng.randrange(101 << 24, 192 << 24) if rng.random() < 0.5 else rng.randrange(1 << 24, 100 << 24)


def _write_scenario(folder: Path, rng: random.Random) -> set[int]:
    """Returns the traffic's Internet addresses. The snabb preset ignores the checksums that they spoil."""
    softwires = list(generate_softwires(_SOFTWIRES, _POOL, PortLayout(6, 0), _B4, _B4 | 0xFF00 << 80))
    workload = make_workload(load(EXAMPLE, "snabb").settings, BindingTable(softwires), [_FRAME], _FLOWS)
    write_configuration(folder / "lwaftr.conf", replace(workload.settings, name=None), softwires, "snabb")
    remotes = [_public_ipv4(rng) for _ in workload.v4]
    for name, frames, at in (("v4.pcap", workload.v4, 26), ("v6.pcap", workload.v6, 70)):
        pairs = zip(frames, remotes, strict=True)
        write_frames(
            folder / name, [frame[:at] + remote.to_bytes(4) + frame[at + 4 :] for frame, remote in pairs]
        )
    return set(remotes)


def _write_list(path: Path, rng: random.Random, count: int, ipv6: bool, spared: set[int]) -> None:
    """Mostly hosts. A tenth of the IPv6 prefixes lie in the /32 of the B4s, so that lookups go deep."""
    taken = {make_prefix(address >> n << n, 32 - n, False) for address in spared for n in (0, 4, 8)}
    prefixes: set[int] = set()
    while len(prefixes) < count:
        if ipv6:
            near = _B4 >> 96 << 96 | 1 << 94 | rng.getrandbits(94)
            address = near if rng.random() < 0.1 else 1 << 125 | rng.getrandbits(124)
            bits, length = 128, rng.choice([48, 64, 128, 128])
        else:
            address, bits, length = _public_ipv4(rng), 32, rng.choice([24, 28, *[32] * 8])
        if (prefix := make_prefix(address >> bits - length << bits - length, length, ipv6)) not in taken:
            prefixes.add(prefix)
    path.write_text("".join(f"{format_prefix(prefix)}\n" for prefix in prefixes))


async def _mpps(switch: Switch) -> float:
    await switch.command(op="replay", on=True)
    first = await switch.command(op="stats")
    await asyncio.sleep(_TURN_SECONDS)
    last = await switch.command(op="stats")
    await switch.command(op="replay", on=False)
    sent = [sum(port["tx_packets"] for port in each["ports"].values()) for each in (first, last)]
    return float((sent[1] - sent[0]) / (last["time"] - first["time"]) / 1e6)


async def _rates(plain: Switch, blocking: Switch) -> dict[str, float]:
    pairs = [(await _mpps(plain), await _mpps(blocking)) for _ in range(_TURNS)]
    low, median, high = statistics.quantiles(100 * (1 - listed / bare) for bare, listed in pairs)
    rate = statistics.median(bare for bare, _ in pairs)
    return {"mpps_without": rate, "cost_percent": median, "lower_quartile": low, "upper_quartile": high}


async def _load(running: Controller, path: Path, match: str) -> float:
    start, options = time.monotonic(), (f"--socket={running.socket}", f"--match={match}")
    command = (*LWAFTR, "blocklist", "load", *options, "large", str(path))
    if await (await asyncio.create_subprocess_exec(*command, stdout=sys.stderr)).wait():
        sys.exit("the load failed")
    return time.monotonic() - start


async def _additions(running: Controller) -> dict[str, float]:
    """From the request until the switch holds the entry."""
    times = []
    for number in range(_ADDITIONS):
        start, edit = time.monotonic(), {"add": [format_ipv4(parse_ipv4("240.0.0.0") + 999 * number)]}
        async with running.session.patch("/v1/blocklists/large", json=edit) as answer:
            if not (await answer.json())["switches"][0]["held"]:
                sys.exit("an addition was not confirmed")
        times.append(1000 * (time.monotonic() - start))
    return {"add_median_ms": statistics.median(times), "add_worst_ms": max(times)}


async def _measure(folder: Path, count: int, ipv6: bool, match: str) -> dict[str, float]:
    rng, conf, path = random.Random(1), folder / "lwaftr.conf", folder / "list.txt"
    _write_list(path, rng, count, ipv6, _write_scenario(folder, rng))
    wiring = Wiring(devices=[f"replay:{folder / name}" for name in ("v4.pcap", "v6.pcap")])
    target, scheduling = load_target("softswitch"), Scheduling(cpus=[max(os.sched_getaffinity(0))])
    async with contextlib.AsyncExitStack() as stack:
        plain, blocking = [await stack.enter_async_context(launch(target, wiring, scheduling)) for _ in "ab"]
        await stack.enter_async_context(controller(folder / "a", conf, f"--switch={plain.endpoint.address}"))
        same = folder / "b", conf, f"--switch={blocking.endpoint.address}"
        async with controller(*same) as running:
            figures = {"load_seconds": await _load(running, path, match)} | await _additions(running)
            figures |= await _rates(plain, blocking)
            if (await running.get("/v1/blocklists"))["blocklists"][0]["hits"]:
                sys.exit("packets were blocked")
            figures["controller_peak_mb"] = megabytes(running.process.pid, "VmHWM")
            figures["switch_mb"] = family_megabytes(blocking.process.pid) - family_megabytes(
                plain.process.pid
            )
            running.process.kill()
        async with controller(*same) as running:
            start = time.monotonic()
            async with running.session.patch("/v1/blocklists/large", json={"add": ["241.0.0.1"]}):
                figures["takeover_seconds"] = running.seconds + time.monotonic() - start
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefixes", type=int, default=1_000_000)
    parser.add_argument("--ipv6", action="store_true")
    parser.add_argument("--match", choices=["source", "destination", "both"], default="source")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as folder:
        figures = asyncio.run(_measure(Path(folder), options.prefixes, options.ipv6, options.match))
    print(json.dumps(vars(options) | {key: round(value, 2) for key, value in figures.items()}))


if __name__ == "__main__":
    main()
