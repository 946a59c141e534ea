"""Measures `lwaftr run --state` on the softswitch with large tables. It needs no root.

For each size: the time from file to forwarding and the peak memory, a takeover after kill -9, the refill of
a killed switch, a replacement of every softwire beside single changes, and a restart of both controller and
switch from the store. For the largest: single changes through the API, a listing, an import and a takeover,
each under traffic. The switch replays that traffic itself, so a lost packet is one that met a wrong table,
and a stall would show as a lower rate. It fails if any packet is lost.
"""

import argparse
import asyncio
import contextlib
import json
import os
import re
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from _rig import (
    LWAFTR,
    Churn,
    Controller,
    Scenario,
    controller,
    cpu_seconds,
    family_megabytes,
    megabytes,
    packets,
    under_traffic,
    write_scenario,
)

from lwaftr._formats import format_bindings, format_ipv6, load
from lwaftr._switches import Switch

Figures = dict[str, float]


def _show(name: str, figures: Figures) -> None:
    print(json.dumps({"case": name} | {key: round(value, 2) for key, value in figures.items()}), flush=True)


async def _switch_status(running: Controller) -> Figures:
    status: Figures = (await running.get("/v1/status"))["switches"][0]
    return status


async def _checked(running: Controller) -> Figures:
    """Wait until a controller that took over has read the switch back."""
    start, cpu = time.monotonic(), cpu_seconds(running.process.pid)
    while (status := await _switch_status(running))["checking"]:
        await asyncio.sleep(0.1)
    return {
        "check_seconds": time.monotonic() - start,
        "check_cpu_seconds": cpu_seconds(running.process.pid) - cpu,
        "updates_written": status["updates_written"],
        "failures": status["failures"],
    }


async def _replace_all(running: Controller, conf: Path, state: Path) -> Figures:
    """Gives every softwire another B4, and meanwhile rebinds one more, five times a second."""
    table, csv = load(conf).bindings, state.with_name("replacement.csv")
    csv.write_text("".join(format_bindings((s._replace(b4=s.b4 ^ 1 << 64) for s in table), "csv")))
    single = {"ipv4": "192.0.0.8", "br": format_ipv6(next(iter(table.br_addresses)))}
    start, cpu = time.monotonic(), cpu_seconds(running.process.pid)
    job = asyncio.create_task(_lwaftr(state, "binding", "import", "--replace", csv))
    waits: list[float] = []
    while not job.done():
        asked, edit = time.monotonic(), {"add": [single | {"b4": f"::{len(waits) + 1}"}], "overwrite": True}
        async with running.session.patch("/v1/bindings", json=edit):
            waits.append(time.monotonic() - asked)
        await asyncio.sleep(0.2)
    await job
    return {
        "seconds": time.monotonic() - start,
        "controller_cpu_seconds": cpu_seconds(running.process.pid) - cpu,
        "controller_peak_mb": megabytes(running.process.pid, "VmHWM"),
        "single_median_ms": statistics.median(waits) * 1e3,
        "single_longest_ms": max(waits) * 1e3,
    }


def _start(running: Controller) -> Figures:
    return {
        "seconds": running.seconds,
        "controller_cpu_seconds": cpu_seconds(running.process.pid),
        "controller_peak_mb": megabytes(running.process.pid, "VmHWM"),
    }


def _switch_pid(running: Controller) -> int:
    return int(re.findall(r"\(pid (\d+)\)", running.banner)[0])


async def measure_start(name: str, conf: Path, folder: Path) -> None:
    state, ports = folder / "state", (f"--v4=memif:{folder}/v4", f"--v6=memif:{folder}/v6")
    async with controller(state, conf, *ports) as first:
        softwires = (await first.get("/v1/status"))["tables"]["softwires"]["used"]
        figures = {"softwires": softwires, **_start(first), "switch_mb": family_megabytes(_switch_pid(first))}
        _show(f"{name}: file to forwarding", figures)
    async with controller(state, conf, *ports) as first:
        switch = _switch_pid(first)
        _show(f"{name}: restart from the store", _start(first))
        first.process.kill()
    try:
        async with controller(state, conf, *ports) as second:
            _show(f"{name}: takeover after kill -9", _start(second) | await _checked(second))
            os.kill(switch, signal.SIGKILL)
            killed, switch = time.monotonic(), 0
            while not (status := await _switch_status(second))["failures"] or status["error"]:
                await asyncio.sleep(0.05)
            _show(f"{name}: refill of a killed switch", {"seconds": time.monotonic() - killed})
            _show(f"{name}: replacement of every softwire", await _replace_all(second, conf, state))
    finally:
        with contextlib.suppress(ProcessLookupError):
            if switch:
                os.kill(switch, signal.SIGTERM)


class _Observer:
    def __init__(self, switch: Switch, running: Controller) -> None:
        self._switch, self._running = switch, running
        self.lost = 0

    @contextlib.asynccontextmanager
    async def case(self, name: str) -> AsyncIterator[Figures]:
        figures: Figures = {}
        waits, pid = [0.0], self._running.process.pid

        async def prod() -> None:
            while True:
                asked = time.monotonic()
                await self._running.get("/v1/status")
                waits.append(time.monotonic() - asked)
                await asyncio.sleep(0.05)

        before, start, cpu = await packets(self._switch), time.monotonic(), cpu_seconds(pid)
        prodding = asyncio.create_task(prod())
        yield figures
        prodding.cancel()
        seconds, after = time.monotonic() - start, await packets(self._switch)
        received, sent = after[0] - before[0], after[1] - before[1]
        self.lost += received - sent
        figures |= {
            "seconds": seconds,
            "mpps": sent / seconds / 1e6,
            "packets": received,
            "lost": received - sent,
            "longest_wait_ms": max(waits) * 1e3,
            "controller_cpu_seconds": cpu_seconds(pid) - cpu,
            "controller_peak_mb": megabytes(pid, "VmHWM"),
        }
        _show(name, figures)


async def _lwaftr(state: Path, *arguments: object) -> None:
    command = (*LWAFTR, *map(str, arguments), f"--state={state}")
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
    if await process.wait():
        raise RuntimeError(f"{' '.join(command)} failed")


async def measure_changes(scenario: Scenario, state: Path, seconds: float) -> int:
    async with under_traffic(scenario, state) as (switch, running):
        observer, churn = _Observer(switch, running), Churn(running, scenario.idle)
        async with observer.case("traffic alone"):
            await asyncio.sleep(min(seconds, 3))
        for name, rate in (("1,000 changes a second", 1000), ("changes without pause", None)):
            async with observer.case(name) as figures:
                figures["changes_a_second"] = await churn.run(seconds, rate)
                figures["median_ms"] = statistics.median(churn.latencies) * 1e3
                figures["p99_ms"] = statistics.quantiles(churn.latencies, n=100)[-1] * 1e3
                figures["unconfirmed"] = churn.unconfirmed
        async with observer.case("binding list"):
            await _lwaftr(state, "binding", "list")
        async with observer.case("binding import --replace, which undoes the changes"):
            await _lwaftr(state, "binding", "import", "--replace", scenario.conf)
        before = await packets(switch)
        running.process.kill()
        await running.process.wait()
        async with controller(state, scenario.conf, f"--switch={switch.endpoint.address}") as second:
            figures = {"seconds": second.seconds, "controller_cpu_seconds": cpu_seconds(second.process.pid)}
            figures |= await _checked(second)
            received, sent = (now - then for now, then in zip(await packets(switch), before, strict=True))
        _show("takeover under traffic", figures | {"packets": received, "lost": received - sent})
        return observer.lost + received - sent


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000], metavar="N")
    parser.add_argument("--conf", type=Path, help="time the start with this configuration too")
    parser.add_argument("-D", "--duration", type=float, default=20, help="seconds for each run of changes")
    arguments = parser.parse_args()
    if min(arguments.sizes) < 1000 or not arguments.duration >= 1:
        parser.error("the sizes start at 1,000, and the duration at 1 s")
    lost = 0
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as name:
        # Compiling the pipeline is done once for a machine, so it is kept out of the figures.
        async with under_traffic(write_scenario(Path(name), 1000), Path(name, "warm")):
            pass
        if arguments.conf:
            await measure_start(arguments.conf.name, arguments.conf, Path(name))
    for size in sorted(arguments.sizes):
        with tempfile.TemporaryDirectory(prefix="lwaftr-") as name:
            scenario = write_scenario(folder := Path(name), size)
            await measure_start(f"{size:,}", scenario.conf, folder)
            if size == max(arguments.sizes):
                lost = await measure_changes(scenario, folder / "traffic", arguments.duration)
    if lost:
        sys.exit(f"{lost:,} packets were lost")


if __name__ == "__main__":
    asyncio.run(main())
