"""Measures `lwaftr config listen` on a large table, in both schemas. It needs no root.

Each round removes softwires and binds their ports to new B4s, one softwire a request, and sends every request
without waiting for a reply. A reply comes once the change is stored and the switch holds it.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from _rig import EXAMPLE, LWAFTR, Controller, controller, cpu_seconds, megabytes

from lwaftr._domain import PortLayout, Softwire
from lwaftr._formats import (
    format_ipv4,
    format_ipv6,
    generate_softwires,
    load,
    parse_ipv4,
    parse_ipv6,
    write_configuration,
)

_SINGLES = 50

_Request = dict[str, str]
_Rebinding = Callable[[Softwire, Softwire], list[_Request]]


def _in_snabbs(old: Softwire, new: Softwire) -> list[_Request]:
    path, ipv4 = "/softwire-config/binding-table/softwire", format_ipv4(old.ipv4)
    ends = f"b4-ipv6 {format_ipv6(new.b4)}; br-address {format_ipv6(new.br)};"
    value = f"{{ ipv4 {ipv4}; psid {new.psid}; {ends} port-set {{ psid-length {new.psid_length}; }} }}"
    return [
        {"verb": "remove", "path": f"{path}[ipv4={ipv4}][psid={old.psid}]"},
        {"verb": "add", "path": path, "value": value},
    ]


def _in_ietfs(old: Softwire, new: Softwire) -> list[_Request]:
    path = "/br-instances/binding/bind-instance[name=unnamed]/binding-table/binding-entry"
    ends = f"binding-ipv6info {format_ipv6(new.b4)}; br-ipv6-addr {format_ipv6(new.br)};"
    ports = f"port-set {{ psid {new.psid}; psid-len {new.psid_length}; }}"
    return [
        {"verb": "remove", "path": f"{path}[binding-ipv6info={format_ipv6(old.b4)}]"},
        {
            "verb": "add",
            "path": path,
            "value": f"{{ binding-ipv4-addr {format_ipv4(new.ipv4)}; {ends} {ports} }}",
        },
    ]


_SCHEMAS: dict[str, _Rebinding] = {"snabb-softwire-v3": _in_snabbs, "ietf-softwire-br": _in_ietfs}


async def _seconds(listener: asyncio.subprocess.Process, requests: Sequence[_Request]) -> float:
    assert listener.stdin and listener.stdout
    text = "".join(json.dumps({"id": str(n), **each}) + "\n" for n, each in enumerate(requests))
    start = time.monotonic()
    listener.stdin.write(text.encode())
    for number in range(len(requests)):
        if (reply := json.loads(await listener.stdout.readline())) != {"id": str(number), "status": "ok"}:
            sys.exit(f"a change was refused, or is not in the switch: {reply}")
    return time.monotonic() - start


async def _rounds(
    running: Controller, listener: asyncio.subprocess.Process, subscribers: list[Softwire], rounds: int
) -> dict[str, float]:
    def rebindings(schema: str, count: int) -> list[_Request]:
        olds = subscribers[:count]
        subscribers[:count] = news = [each._replace(b4=each.b4 + (1 << 32)) for each in olds]
        pairs = map(_SCHEMAS[schema], olds, news)
        return [request | {"schema": schema} for pair in pairs for request in pair]

    pid = running.process.pid
    await _seconds(listener, rebindings("snabb-softwire-v3", 1))
    before = megabytes(pid)
    figures = {"first_ietf_seconds": await _seconds(listener, rebindings("ietf-softwire-br", 1))}
    figures["b4_index_mb"] = megabytes(pid) - before
    samples: dict[str, list[float]] = {}
    for schema in [*_SCHEMAS] * rounds:
        waits = [await _seconds(listener, [each]) * 1e3 for each in rebindings(schema, _SINGLES // 2)]
        requests, used = rebindings(schema, len(subscribers)), cpu_seconds(pid)
        rate = len(requests) / await _seconds(listener, requests)
        cost = (cpu_seconds(pid) - used) / len(requests) * 1e6
        for name, values in (("per_second", [rate]), ("controller_us", [cost]), ("alone_ms", waits)):
            samples.setdefault(f"{schema}_{name}", []).extend(values)
    return figures | {name: statistics.median(values) for name, values in samples.items()}


async def measure(count: int, changes: int, rounds: int, folder: Path) -> dict[str, float]:
    b4, br = parse_ipv6("2001:db8:b4::1"), parse_ipv6("2001:db8:ffff::1")
    softwires = list(generate_softwires(count, parse_ipv4("100.64.0.0"), PortLayout(6, 0), b4, br))
    settings, conf = replace(load(EXAMPLE).settings, name=None), folder / "lwaftr.toml"
    write_configuration(conf, settings, softwires, "toml")
    subscribers = softwires[:: max(1, 2 * count // changes)]
    del softwires
    ports = f"--v4=memif:{folder}/v4", f"--v6=memif:{folder}/v6"
    async with controller(folder / "state", conf, *ports) as running:
        command = *LWAFTR, "config", "listen", f"--api-socket={running.socket}", "unnamed"
        pipe = asyncio.subprocess.PIPE
        listener = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        try:
            return await _rounds(running, listener, subscribers, rounds)
        finally:
            with contextlib.suppress(ProcessLookupError):
                listener.terminate()
            await listener.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--softwires", type=int, default=1_000_000)
    parser.add_argument("--changes", type=int, default=5000, help="In each round, spread over the table.")
    parser.add_argument("--rounds", type=int, default=3, help="For each schema, in turn.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="listen-") as folder:
        figures = asyncio.run(measure(options.softwires, options.changes, options.rounds, Path(folder)))
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
