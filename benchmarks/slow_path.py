"""Whether others are served beside a flood on the slow path, and at what rate the flood is handled.

    .venv/bin/python benchmarks/slow_path.py [--probes 100] [--json]
    sudo unshare --net .venv/bin/python benchmarks/slow_path.py --veths [--rate 20000]

A round is a stretch of the flood with one probe in it, whose fragments lie half a round apart. The softswitch
replays rounds as fast as one core can or, with --veths, gets them at a fixed rate. A probe is served if its
answer leaves the port. All else that leaves is ICMP 3/1 of one size, so packets and bytes tell them apart.
"""

import asyncio
import json
import socket
import tempfile
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from typing import Any, NamedTuple

import click
from _rig import EXAMPLE
from scapy.layers.inet import IP, UDP, fragment
from scapy.layers.inet6 import IPv6, IPv6ExtHdrFragment, fragment6
from scapy.layers.l2 import ARP, Ether

from lwaftr._domain import LwaftrError
from lwaftr._formats import load, load_target
from lwaftr._packets import sealed, write_frames
from lwaftr._switches import Scheduling, Session, Wiring, launch
from lwaftr._tables import Intent, Side, make_intent

_VETHS = "flood-v4", "flood-v6"
_SERVER, _FLOODER, _UNBOUND = "198.51.100.7", "198.51.100.66", "192.0.2.250"
_ERROR_BYTES = 14 + 28 + 44
# Probes come at most 100 a second, which is the example's limit on ICMP 3/4 to one host.
_ROUND_SECONDS, _REPLAYED_ROUND = 0.02, 200_000


class Case(NamedTuple):
    """The flood's nth frame and the probe arrive on `side`. The probe's answer leaves by `answer_side`."""

    flood: str
    probe: str
    side: Side
    nth: Callable[[int], bytes]
    frames: Sequence[bytes]
    answer_side: Side
    answer_bytes: int


class Result(NamedTuple):
    flood: str
    probe: str
    flood_mpps: float
    probes: int
    served: int


def _cases(intent: Intent) -> list[Case]:
    instance = intent.settings.instances[0]
    one, other, *_ = (each for each in intent.bindings if each.psid_length and not each.offset)
    address, port = str(IPv4Address(other.ipv4)), other.psid << other.layout.shift
    outside, inside = (
        Ether(src="02:00:00:00:00:01", dst=side.mac.hex(":")) for side in (instance.ipv4, instance.ipv6)
    )

    def tunnel(b4: int) -> Any:
        return IPv6(src=str(IPv6Address(b4)), dst=str(IPv6Address(other.br)))

    def numbered(packet: Any) -> Callable[[int], bytes]:
        frame = bytes(outside / packet)
        return lambda n: (
            frame[:14] + sealed(frame[14:18] + (n & 0xFFFF).to_bytes(2) + frame[20:34]) + frame[34:]
        )

    def arp(target: str) -> bytes:
        return bytes(
            Ether(src=outside.src, dst="ff:ff:ff:ff:ff:ff")
            / ARP(hwsrc=outside.src, psrc=_SERVER, pdst=target)
        )

    down = IP(src=_SERVER, dst=address) / UDP(sport=7, dport=port) / bytes(1372)
    up = IP(src=address, dst=_SERVER) / UDP(sport=port, dport=7) / bytes(1372)
    down_parts = [bytes(outside / part) for part in fragment(down, 800)]  # type: ignore[no-untyped-call]
    pieces = fragment6(tunnel(other.b4) / IPv6ExtHdrFragment() / up, 1280)  # type: ignore[no-untyped-call]
    up_parts = [bytes(inside / part) for part in pieces]
    too_big = [
        bytes(outside / IP(src=_SERVER, dst=address, flags="DF") / UDP(sport=7, dport=port) / bytes(1472))
    ]
    first6, foreign_arp = (
        bytes(inside / tunnel(one.b4) / IPv6ExtHdrFragment(m=1, nh=4) / bytes(24)),
        arp(_UNBOUND),
    )
    first4, unbound_first = (
        numbered(IP(src=_FLOODER, dst=to, flags="MF", proto=17) / bytes(24)) for to in (address, _UNBOUND)
    )
    scan = numbered(IP(src=_FLOODER, dst=_UNBOUND) / UDP() / bytes(16))
    v4, v6, datagram = Side.IPV4, Side.IPV6, "a fragmented datagram"
    return [
        Case(
            "fragments from one B4",
            datagram,
            v6,
            lambda n: first6[:58] + n.to_bytes(4) + first6[62:],
            up_parts,
            v4,
            1414,
        ),
        Case("fragments from one host", datagram, v4, first4, down_parts, v6, 1454),
        Case("fragments to an unbound address", datagram, v4, unbound_first, down_parts, v6, 1454),
        Case(
            "ARP for other hosts",
            "ARP for us",
            v4,
            lambda _: foreign_arp,
            [arp(str(instance.ipv4.ip))],
            v4,
            42,
        ),
        Case("unbound destinations", "ICMP 3/4", v4, scan, too_big, v4, 590),
    ]


def _round(case: Case, start: int, length: int) -> list[bytes]:
    frames = [case.nth(start + n) for n in range(length)]
    for index, frame in enumerate(case.frames):
        frames.insert(index * length // 2, frame)
    return frames


def _send_paced(case: Case, rounds: int, rate: int) -> None:
    length = round(rate * _ROUND_SECONDS)
    frames = [frame for number in range(rounds) for frame in _round(case, number * length, length)]
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as wire:
        wire.bind((_VETHS[case.side], 0))
        start = time.monotonic()
        for number, frame in enumerate(frames):
            if not number % 20:
                time.sleep(max(0, start + number / len(frames) * rounds * _ROUND_SECONDS - time.monotonic()))
            wire.send(frame)


async def _measure(intent: Intent, case: Case, probes: int, rate: int | None, folder: Path) -> Result:
    target, wiring = load_target("softswitch"), Wiring(veths=_VETHS)
    if not rate:
        for side in (Side.IPV4, Side.IPV6):
            write_frames(folder / side.name, _round(case, 0, _REPLAYED_ROUND) if side == case.side else [])
        wiring = Wiring(devices=[f"replay:{folder / side.name}" for side in (Side.IPV4, Side.IPV6)])
    async with launch(target, wiring, Scheduling(busy_poll=not rate)) as switch:
        for name in wiring.veths:
            Path(f"/proc/sys/net/ipv6/conf/{name}/disable_ipv6").write_text("1")
            await (await asyncio.create_subprocess_exec("ip", "link", "set", name, "up")).wait()
        session = Session(switch.endpoint, switch.target, intent, intent.settings.instances[0])
        session.slow_path.announce = False
        async with session.once():
            before = await switch.command(op="stats")
            if rate:
                await asyncio.to_thread(_send_paced, case, probes, rate)
            ended = await switch.command(op="replay", on=True, passes=probes)
            await asyncio.sleep(0.3)
            ports = (await switch.command(op="stats"))["ports"]
    numbers = str(target.ports.ipv4), str(target.ports.ipv6)
    left, came = ports[numbers[case.answer_side]], ports[numbers[case.side]]["rx_packets"]
    served = (left["tx_bytes"] - _ERROR_BYTES * left["tx_packets"]) / (case.answer_bytes - _ERROR_BYTES)
    mpps = came / (ended["time"] - before["time"]) / 1e6
    return Result(case.flood, case.probe, round(mpps, 3), probes, int(served))


@click.command(help=__doc__)
@click.option("--probes", type=click.IntRange(1, 10_000), default=100, help="Beside each flood.")
@click.option("--veths", is_flag=True, help="Send the flood over veths. It needs root.")
@click.option("--rate", type=click.IntRange(100, 200_000), default=20_000, help="Its packets a second there.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list.")
def main(probes: int, veths: bool, rate: int, as_json: bool) -> None:
    try:
        configuration = load(EXAMPLE)
        intent = make_intent(load_target("softswitch"), configuration.settings, configuration.bindings)
        with tempfile.TemporaryDirectory() as folder:
            results = [
                asyncio.run(_measure(intent, case, probes, rate if veths else None, Path(folder)))
                for case in _cases(intent)
            ]
    except LwaftrError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps([result._asdict() for result in results]))
        return
    for flood, probe, mpps, sent, served in results:
        click.echo(f"{flood:<32}{mpps:7.3f} Mpps   {probe}: {served} of {sent}")


if __name__ == "__main__":
    main()
