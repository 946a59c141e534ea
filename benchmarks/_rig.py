"""What the benchmarks share: a table of any size, the real processes, traffic and changes."""

import asyncio
import contextlib
import itertools
import json
import os
import sys
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import aiohttp
from scapy.layers.inet import ICMP, IP
from scapy.layers.l2 import ARP, Ether

from lwaftr._domain import BindingTable, PortLayout, Settings, Softwire
from lwaftr._formats import (
    format_ipv4,
    format_ipv6,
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

LWAFTR = (sys.executable, "-m", "lwaftr")
EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "lwaftr.toml"
_FLOWS = 20_000
_FRAME = 550
_CLIENTS = 64
_ANNOUNCING_SECONDS = 3
_PATCH = (
    b"PATCH /v1/bindings HTTP/1.1\r\nHost: lwaftr\r\n"
    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n"
)


@dataclass(frozen=True)
class Scenario:
    """`idle` subscribers have no traffic, and share their addresses with those who do."""

    conf: Path
    captures: Sequence[Path]
    idle: Sequence[Softwire]
    busy: Sequence[Softwire]


def _for_slow_path(settings: Settings) -> list[bytes]:
    """An ARP request and a ping, each of which has one answer."""
    own, asker = settings.instances[0].ipv4, "198.51.100.7"
    head = Ether(src="02:00:00:00:00:01", dst=own.mac.hex(":"))
    return [
        bytes(head / ARP(hwsrc=head.src, psrc=asker, pdst=str(own.ip))),
        bytes(head / IP(src=asker, dst=str(own.ip)) / ICMP()),
    ]


def write_scenario(folder: Path, count: int, flows: int = _FLOWS, size: int = _FRAME) -> Scenario:
    """A file in Snabb's format, which is the slowest to read, with 63 subscribers an address."""
    b4, br = parse_ipv6("2001:db8:b4::1"), parse_ipv6("2001:db8:ffff::1")
    softwires = list(generate_softwires(count, parse_ipv4("100.64.0.0"), PortLayout(6, 0), b4, br))
    stride = max(2, count // flows)
    workload = make_workload(
        load(EXAMPLE, "snabb").settings, BindingTable(softwires[::stride]), [size], flows
    )
    scenario = Scenario(
        folder / "lwaftr.conf",
        [folder / "v4.pcap", folder / "v6.pcap"],
        softwires[1::stride],
        softwires[::stride],
    )
    write_configuration(scenario.conf, replace(workload.settings, name=None), softwires, "snabb")
    for path, frames in zip(
        scenario.captures, ([*workload.v4, *_for_slow_path(workload.settings)], workload.v6), strict=True
    ):
        write_frames(path, frames)
    return scenario


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(measure)) * 1024 / 1e6


def family_megabytes(pid: int) -> float:
    """Of a process and its children, such as the softswitch's server and its datapath."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return megabytes(pid) + sum(megabytes(int(child)) for child in children)


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@dataclass(frozen=True)
class Controller:
    process: asyncio.subprocess.Process
    session: aiohttp.ClientSession
    socket: Path
    banner: str
    seconds: float
    """From the start of the command until it forwarded."""

    async def get(self, route: str) -> Any:
        async with self.session.get(route) as response:
            return await response.json()


@contextlib.asynccontextmanager
async def controller(state: Path, conf: Path, *options: str) -> AsyncIterator[Controller]:
    started = time.monotonic()
    process = await asyncio.create_subprocess_exec(
        *LWAFTR, "run", f"--state={state}", *options, str(conf), stdout=asyncio.subprocess.PIPE
    )
    try:
        assert process.stdout
        if not (banner := (await process.stdout.readline()).decode()):
            sys.exit("lwaftr run failed")
        seconds, connector = time.monotonic() - started, aiohttp.UnixConnector(str(state / "api.sock"))
        async with aiohttp.ClientSession(
            "http://lwaftr", connector=connector, raise_for_status=True
        ) as session:
            yield Controller(process, session, state / "api.sock", banner, seconds)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@contextlib.asynccontextmanager
async def under_traffic(scenario: Scenario, state: Path) -> AsyncIterator[tuple[Switch, Controller]]:
    """The softswitch replays the captures as fast as it can on the last CPU, and all else has the others."""
    *others, last = sorted(everywhere := os.sched_getaffinity(0))
    wiring = Wiring(devices=[f"replay:{path}" for path in scenario.captures])
    async with launch(load_target("softswitch"), wiring, Scheduling(cpus=[last])) as switch:
        os.sched_setaffinity(0, others or everywhere)
        try:
            async with controller(state, scenario.conf, f"--switch={switch.endpoint.address}") as running:
                await asyncio.sleep(_ANNOUNCING_SECONDS)
                await switch.command(op="replay", on=True)
                yield switch, running
        finally:
            os.sched_setaffinity(0, everywhere)


async def packets(switch: Switch) -> tuple[int, int]:
    """How many have come in and gone out so far. The replay pauses, so that none is under way."""
    await switch.command(op="replay", on=False)
    await asyncio.sleep(0.1)
    stats, wires = await switch.command(op="stats"), switch.target.ports
    ports = [stats["ports"][str(number)] for number in (wires.ipv4, wires.ipv6)]
    await switch.command(op="replay", on=True)
    return sum(port["rx_packets"] for port in ports), sum(port["tx_packets"] for port in ports)


@dataclass
class Churn:
    """Removes idle subscribers and binds their ports to new B4s, one softwire a request."""

    running: Controller
    idle: Sequence[Softwire]
    latencies: list[float] = field(default_factory=list)
    unconfirmed: int = 0
    _made: int = 0

    async def run(self, seconds: float, rate: float | None) -> float:
        """At `rate`, or as fast as they are taken. Returns the changes a second."""
        start, turns, self.latencies = time.monotonic(), itertools.count(), []

        async def client(own: Sequence[Softwire]) -> None:
            reader, writer = await asyncio.open_unix_connection(self.running.socket)
            for softwire in itertools.cycle(own):
                if time.monotonic() - start >= seconds:
                    return writer.close()
                self._made += 1
                key = {"ipv4": format_ipv4(softwire.ipv4), "psid": softwire.psid}
                newcomer = key | {"b4": format_ipv6(softwire.b4 + (self._made << 32)), "psid_length": 6}
                for edit in ({"remove": [key]}, {"add": [newcomer]}):
                    if rate:
                        await asyncio.sleep(start + next(turns) / rate - time.monotonic())
                    await self._send(reader, writer, edit)

        await asyncio.gather(*(client(self.idle[index::_CLIENTS]) for index in range(_CLIENTS)))
        return len(self.latencies) / (time.monotonic() - start)

    async def _send(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, edit: object) -> None:
        """Bare HTTP, as a full client takes a third of the core that it shares with the controller."""
        sent, body = time.monotonic(), json.dumps(edit).encode()
        writer.write(_PATCH % len(body) + body)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.partition(b"Content-Length:")[2].split()[0]))
        status = int(head.split()[1])
        if status >= 400:
            sys.exit(f"a change was refused with status {status}")
        self.unconfirmed += status != 200
        self.latencies.append(time.monotonic() - sent)
