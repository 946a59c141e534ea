"""Measures nodes on a shared store, with a real PostgreSQL that syncs to disk. It needs no root.

Two of three nodes take changes at once, and a change's time is until its reply, which says that all three
nodes' switches hold it. Then a new node joins a table of a million softwires.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import tempfile
from pathlib import Path

from _postgres import Postgres
from _rig import Churn, Controller, controller, write_scenario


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=["changes", "join"])
    parser.add_argument("--softwires", type=int, default=1_000_000)
    parser.add_argument("--rate", type=float, default=500, help="changes a second, in all")
    parser.add_argument("--seconds", type=float, default=15)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Postgres()) as server:
        common = Path(folder), server.start().url(), args.softwires
        work = _joining(*common) if args.case == "join" else _changes(*common, args.rate, args.seconds)
        print(json.dumps({key: round(value, 1) for key, value in asyncio.run(work).items()}))


if __name__ == "__main__":
    main()
