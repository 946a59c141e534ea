"""Measures `binding allocate` on a large table, in turn with `binding add`. It needs no root.

The pool covers the table, so every request has to get past all its full addresses.
"""

import argparse
import asyncio
import itertools
import json
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from _rig import EXAMPLE, Controller, controller, megabytes

from lwaftr._domain import PortLayout
from lwaftr._formats import format_ipv4, generate_softwires, load, parse_ipv4, parse_ipv6, write_configuration

_ROUNDS, _SINGLES, _CLIENTS, _EACH = 5, 40, 64, 8
_NUMBERS = itertools.count(1)

_Request = Callable[[Controller], Awaitable[None]]


async def _ask(running: Controller, method: str, route: str, document: object = None) -> None:
    async with running.session.request(method, route, json=document) as response:
        await response.read()


async def _allocate(running: Controller) -> None:
    await _ask(running, "POST", "/v1/bindings/allocate", {"b4": f"2001:db8:a:{next(_NUMBERS):x}::/64"})


async def _add(running: Controller) -> None:
    number = next(_NUMBERS)
    place = {"ipv4": format_ipv4(parse_ipv4("198.18.0.0") + number // 64), "psid": number % 64}
    softwire = place | {"psid_length": 6, "b4": f"2001:db8:a:{number:x}::1"}
    await _ask(running, "PATCH", "/v1/bindings", {"add": [softwire]})


async def _seconds(work: Awaitable[object]) -> float:
    start = time.monotonic()
    await work
    return time.monotonic() - start


async def _rate(running: Controller, request: _Request) -> float:
    async def client() -> None:
        for _ in range(_EACH):
            await request(running)

    return _CLIENTS * _EACH / await _seconds(asyncio.gather(*(client() for _ in range(_CLIENTS))))


async def measure(count: int, folder: Path) -> dict[str, float]:
    b4, br = parse_ipv6("2001:db8:b4::1"), parse_ipv6("2001:db8:ffff::1")
    softwires = generate_softwires(count, parse_ipv4("100.64.0.0"), PortLayout(6, 0), b4, br)
    write_configuration(conf := folder / "lwaftr.toml", load(EXAMPLE).settings, softwires, "toml")
    ports = f"--v4=memif:{folder}/v4", f"--v6=memif:{folder}/v6"
    async with controller(folder / "state", conf, *ports) as running:
        await _ask(running, "PUT", "/v1/pools/all", {"prefix": "100.64.0.0/15"})
        before = megabytes(running.process.pid)
        figures = {"first_seconds": await _seconds(_allocate(running))}
        figures["index_mb"] = megabytes(running.process.pid) - before
        figures["pool_list_seconds"] = await _seconds(_ask(running, "GET", "/v1/pools"))
        requests: dict[str, _Request] = {"allocate": _allocate, "add": _add}
        samples: dict[str, list[float]] = {}
        for _, (name, request) in itertools.product(range(_ROUNDS), requests.items()):
            waits = [await _seconds(request(running)) * 1e3 for _ in range(_SINGLES)]
            samples.setdefault(f"{name}_ms", []).extend(waits)
            samples.setdefault(f"{name}_per_second", []).append(await _rate(running, request))
    return figures | {name: statistics.median(values) for name, values in samples.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--softwires", type=int, default=1_000_000)
    with tempfile.TemporaryDirectory(prefix="allocation-") as folder:
        figures = asyncio.run(measure(parser.parse_args().softwires, Path(folder)))
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
