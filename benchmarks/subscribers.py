"""What the subscribers' counters, a limit and a capture cost the softswitch, and how long the commands take.

    python benchmarks/subscribers.py [--softwires N] [--flows N] [--size BYTES] [--pairs N]

One switch forwards throughout. Each feature is turned on and off in turn, and each pair gives a ratio.
"""

import argparse
import asyncio
import contextlib
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from _rig import Controller, under_traffic, write_scenario

from lwaftr._formats import format_ipv4
from lwaftr._switches import Switch

_SECONDS = 0.25
_ROUTE = "/v1/subscribers"


async def _mpps(switch: Switch) -> float:
    first = await switch.command(op="stats")
    await asyncio.sleep(_SECONDS)
    last, wires = await switch.command(op="stats"), (switch.target.ports.ipv4, switch.target.ports.ipv6)
    sent = sum(last["ports"][str(n)]["tx_packets"] - first["ports"][str(n)]["tx_packets"] for n in wires)
    return float(sent / (last["time"] - first["time"]) / 1e6)


async def _compare(
    what: str, switch: Switch, feature: Callable[[], AbstractAsyncContextManager[object]], pairs: int
) -> None:
    rates = []
    for _ in range(pairs):
        without = await _mpps(switch)
        async with feature():
            rates.append((without, await _mpps(switch)))
        await asyncio.sleep(_SECONDS)
    low, median, high = statistics.quantiles(100 - 100 * on / off for off, on in rates)
    base = statistics.median(off for off, _ in rates)
    print(f"{what}: costs {median:.1f}% of {base:.1f} Mpps (quartiles {low:.1f} and {high:.1f})", flush=True)


async def _measure(switch: Switch, running: Controller, subscriber: str, pairs: int) -> None:
    one = f"?subscriber={subscriber}"

    @contextlib.asynccontextmanager
    async def changed(method: str, route: str, there: object, back: object) -> AsyncIterator[None]:
        (await running.session.request(method, route, json=there)).release()
        yield
        (await running.session.request(method, route, json=back)).release()

    for what, route in (("show", f"{_ROUTE}{one}"), ("top", f"{_ROUTE}/busiest")):
        start = time.monotonic()
        await running.get(route)
        print(f"{what}: {time.monotonic() - start:.3f} s", flush=True)
    (await running.session.put(f"{_ROUTE}/counting", json={"on": False})).release()
    limit, no_limit = (dict.fromkeys(("limit_down", "limit_up"), rate) for rate in (10**12, None))
    features: dict[str, Callable[[], AbstractAsyncContextManager[object]]] = {
        "counting": lambda: changed("PUT", f"{_ROUTE}/counting", {"on": True}, {"on": False}),
        "a limit": lambda: changed("PATCH", f"{_ROUTE}{one}", limit, no_limit),
        "a capture": lambda: running.session.get(f"{_ROUTE}/capture{one}"),
    }
    for what, feature in features.items():
        await _compare(what, switch, feature, pairs)


async def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the stages for one subscriber.")
    parser.add_argument("--softwires", type=int, default=1_000_000)
    parser.add_argument("--flows", type=int, default=20_000)
    parser.add_argument("--size", type=int, default=550)
    parser.add_argument("--pairs", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as name:
        scenario = write_scenario(Path(name), options.softwires, options.flows, options.size)
        busy = scenario.busy[0]
        async with under_traffic(scenario, Path(name, "state")) as (switch, running):
            subscriber = f"{format_ipv4(busy.ipv4)}:{busy.psid << busy.layout.shift}"
            await _measure(switch, running, subscriber, options.pairs)


if __name__ == "__main__":
    asyncio.run(main())
