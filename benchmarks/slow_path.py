"""How many punted packets a second the controller serves, through the real softswitch and P4Runtime.

    .venv/bin/python benchmarks/slow_path.py [--seconds 3] [--json]

A second process keeps a window of packets on their way and counts what comes out, so the rate is one
without loss. Meters and ICMP rate limits are lifted, since they exist to hold the rate below this one.
"""

import asyncio
import json
import multiprocessing
import socket
import struct
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from lwaftr._domain import LwaftrError
from lwaftr._formats import load, load_target
from lwaftr._packets import wire
from lwaftr._slowpath import fragments, neighbours
from lwaftr._switches import Session, Switch, Wiring, launch
from lwaftr._tables import Intent, Side, make_intent

_EXAMPLE = Path(__file__).parents[1] / "examples" / "lwaftr.toml"
_SERVER, _UDP = 0xC6336407, 17
_WINDOW, _PATIENCE_SECONDS = 256, 10


class Workload(NamedTuple):
    """Frames that are sent together, and how many then come out."""

    name: str
    side_in: Side
    frames: list[bytes]
    side_out: Side
    answers: int


class Result(NamedTuple):
    workload: str
    punts_per_second: int
    controller_cpu_us_per_punt: float


def _udp(src: int, dst: int, port: int, length: int, fragment: int = 0) -> bytes:
    header = struct.pack("!BxHHHBBxxII", 0x45, length, 1, fragment, 64, _UDP, src, dst)
    return wire.sealed(header) + struct.pack("!4H", port, port, length - 20, 0) + bytes(length - 28)


def _workloads(intent: Intent) -> list[Workload]:
    instance = intent.settings.instances[0]
    softwire = next(each for each in intent.bindings if each.psid_length and not each.offset)
    address, port = softwire.ipv4, softwire.psid << softwire.layout.shift
    peer = replace(instance.ipv4, ip=instance.ipv4.ip + 1, mac=b"\x02\0\0\0\0\1")

    def outside(packet: bytes) -> bytes:
        return instance.ipv4.mac + peer.mac + wire.TYPE_IPV4 + packet

    def inside(packet: bytes) -> bytes:
        header = wire.ipv6_header(softwire.b4.to_bytes(16), softwire.br.to_bytes(16), wire.IPV4, len(packet))
        return instance.ipv6.mac + peer.mac + wire.TYPE_IPV6 + header + packet

    ping = wire.icmp_packet(_SERVER, int(instance.ipv4.ip), wire.ECHO_REQUEST, 0, bytes(60))
    error = wire.icmp_packet(
        _SERVER, address, wire.TIME_EXCEEDED, 0, bytes(4) + _udp(address, _SERVER, port, 60)
    )
    ipv4_parts = fragments.split_ipv4(outside(_udp(_SERVER, address, port, 1400)), 800)
    ipv6_parts = fragments.split_ipv6(inside(_udp(address, _SERVER, port, 1400)), 1280, 1)
    v4, v6 = Side.IPV4, Side.IPV6
    return [
        Workload("ARP reply", v4, [neighbours.arp_request(peer, instance.ipv4.ip.packed)], v4, 1),
        Workload("echo reply", v4, [outside(ping)], v4, 1),
        Workload("ICMPv4 error", v4, [outside(_udp(_SERVER, address, 1, 536))], v4, 1),
        Workload("ICMPv6 error", v6, [inside(_udp(address, _SERVER, 1, 496))], v6, 1),
        Workload("error to a subscriber", v4, [outside(error)], v6, 1),
        Workload(
            "fragment in the tunnel", v6, [inside(_udp(address, _SERVER, port, 496, fragment=180))], v4, 1
        ),
        Workload("IPv4 reassembly", v4, ipv4_parts, v6, 1),
        Workload("IPv6 reassembly", v6, ipv6_parts, v4, 1),
        Workload("IPv6 fragmentation", v4, [outside(_udp(_SERVER, address, port, 1500))], v6, 2),
    ]


def _drive(workload: Workload, wire_in: socket.socket, wire_out: socket.socket, seconds: float) -> float:
    """Gives the time from the first frame in to the last one out."""
    wire_in.settimeout(_PATIENCE_SECONDS)
    wire_out.settimeout(_PATIENCE_SECONDS)
    start, pending = time.monotonic(), 0
    while (sending := time.monotonic() - start < seconds) or pending:
        if sending and pending < _WINDOW:
            for frame in workload.frames:
                wire_in.send(frame)
            pending += 1
        else:
            for _ in range(workload.answers):
                wire_out.recv(1 << 14)
            pending -= 1
    return time.monotonic() - start


async def _measure(
    pool: Executor, switch: Switch, session: Session, workload: Workload, seconds: float
) -> Result:
    ends = switch.sockets[workload.side_in], switch.sockets[workload.side_out]
    punts, cpu = session.slow_path.packets_in, time.process_time()
    try:
        elapsed = await asyncio.get_running_loop().run_in_executor(pool, _drive, workload, *ends, seconds)
    except TimeoutError:
        raise LwaftrError(f"a packet was lost in the workload {workload.name!r}") from None
    punts, cpu = session.slow_path.packets_in - punts, time.process_time() - cpu
    return Result(workload.name, round(punts / elapsed), round(cpu / punts * 1e6, 1))


async def _run(seconds: float) -> list[Result]:
    target, configuration = load_target("softswitch"), load(_EXAMPLE)
    settings = configuration.settings
    ipv4, ipv6 = (replace(policy, error_packets=1 << 31) for policy in (settings.ipv4, settings.ipv6))
    intent = make_intent(target, replace(settings, ipv4=ipv4, ipv6=ipv6), configuration.bindings)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        async with launch(target, Wiring(sockets=2)) as switch:
            session = Session(switch.endpoint, switch.target, intent, settings.instances[0], metered=False)
            async with session.once():
                return [await _measure(pool, switch, session, each, seconds) for each in _workloads(intent)]


@click.command(help=__doc__)
@click.option("--seconds", type=click.FloatRange(0.1, 600), default=3.0, help="For each workload.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list.")
def main(seconds: float, as_json: bool) -> None:
    try:
        results = asyncio.run(_run(seconds))
    except LwaftrError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps([result._asdict() for result in results]))
        return
    click.echo(f"{'workload':<24}{'punts/s':>9}  controller CPU a punt")
    for name, rate, cost in results:
        click.echo(f"{name:<24}{rate:>9,}  {cost:>6.1f} µs")


if __name__ == "__main__":
    main()
