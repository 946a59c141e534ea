"""Measures nodes on a shared store, with a real PostgreSQL that syncs to disk. It needs no root.

Two of three nodes take changes at once, and a change's time is until its reply, which says that all three
nodes' switches hold it. Or a new node joins a table of a million softwires. Or a standby takes over a switch.
"""

import argparse
import asyncio
import contextlib
import json
import signal
import statistics
import tempfile
import time
from pathlib import Path

from _postgres import Postgres
from _rig import Churn, Controller, controller, write_scenario

from lwaftr._formats import load_target
from lwaftr._switches import Scheduling, Wiring, launch


def _node(
    folder: Path, name: str, conf: Path, url: str
) -> contextlib.AbstractAsyncContextManager[Controller]:
    ports = f"--v4=memif:{folder}/{name}.4", f"--v6=memif:{folder}/{name}.6"
    return controller(folder / name, conf, *ports, f"--store={url}")


async def _changes(folder: Path, url: str, softwires: int, rate: float, seconds: float) -> dict[str, float]:
    scenario = write_scenario(folder, softwires)
    async with contextlib.AsyncExitStack() as stack:
        nodes = [await stack.enter_async_context(_node(folder, name, scenario.conf, url)) for name in "abc"]
        await asyncio.sleep(2)
        churns = [Churn(node, scenario.idle[index::2]) for index, node in enumerate(nodes[:2])]
        rates = await asyncio.gather(*(churn.run(seconds, rate / 2) for churn in churns))
    latencies = [each * 1e3 for churn in churns for each in churn.latencies]
    return {
        "changes_a_second": sum(rates),
        "median_ms": statistics.median(latencies),
        "99th_percentile_ms": statistics.quantiles(latencies, n=100)[-1],
        "not_held_by_all": sum(churn.unconfirmed for churn in churns),
    }


async def _joining(folder: Path, url: str, softwires: int) -> dict[str, float]:
    conf = write_scenario(folder, softwires).conf
    async with _node(folder, "first", conf, url) as first, _node(folder, "new", conf, url) as new:
        held = (await new.get("/v1/status"))["tables"]["softwires"]["used"]
        return {"softwires": held, "first_node_seconds": first.seconds, "new_node_seconds": new.seconds}


async def _standby(folder: Path, url: str, softwires: int) -> dict[str, float]:
    """The first is frozen, and once it stands by in turn, the second is killed."""

    async def becomes(node: Controller, state: str) -> float:
        start = time.monotonic()
        while (await node.get("/v1/status"))["switches"][0]["state"] != state:
            await asyncio.sleep(0.05)
        return time.monotonic() - start

    conf, wiring = write_scenario(folder, softwires).conf, Wiring([f"memif:{folder}/{n}" for n in "46"])
    async with launch(load_target("softswitch"), wiring, Scheduling()) as switch:
        options = f"--switch={switch.endpoint.address}", "--standby", f"--store={url}"
        async with (
            controller(folder / "first", conf, *options) as first,
            controller(folder / "second", conf, *options) as second,
        ):
            first.process.send_signal(signal.SIGSTOP)
            try:
                frozen = await becomes(second, "in-step")
            finally:
                first.process.send_signal(signal.SIGCONT)
            await becomes(first, "standby")
            second.process.kill()
            return {"after_freeze_seconds": frozen, "after_kill_seconds": await becomes(first, "in-step")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=["changes", "join", "standby"])
    parser.add_argument("--softwires", type=int, default=1_000_000)
    parser.add_argument("--rate", type=float, default=500, help="changes a second, in all")
    parser.add_argument("--seconds", type=float, default=15)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Postgres()) as server:
        common = Path(folder), server.start().url(), args.softwires
        if args.case == "changes":
            work = _changes(*common, args.rate, args.seconds)
        else:
            work = {"join": _joining, "standby": _standby}[args.case](*common)
        print(json.dumps({key: round(value, 1) for key, value in asyncio.run(work).items()}))


if __name__ == "__main__":
    main()
