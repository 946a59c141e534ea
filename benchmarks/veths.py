"""AF_XDP ports beside AF_PACKET ports: what one worker encapsulates between two veths.

    sudo unshare --net .venv/bin/python benchmarks/veths.py [--runs 5] [--seconds 0.5] [--json]

Two lwAFTRs, one with each kind of port, take turns under a sender that has the other core. On a veth, the
kernel's work of receiving runs on the sender's core, so the sender can be the limit. So the worker's
own time for a packet is taken too, while it clears a backlog that built up as it stood still.
"""

import asyncio
import contextlib
import json
import os
import signal
import socket
import statistics
import subprocess
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click
from _rig import EXAMPLE
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether

from cached_build import BuildError, build
from lwaftr._domain import LwaftrError, SwitchError
from lwaftr._formats import load, load_target
from lwaftr._switches import Scheduling, Session, Switch, Wiring, launch
from lwaftr._tables import Intent, make_intent

_SENDER = Path(__file__).with_name("veths_sender.c")
_KINDS = "interface", "xdp"
_PAUSE_SECONDS = 0.1
_BACKLOG = 8000  # fits either kind of socket


class Run(NamedTuple):
    """What left, the worker's processor time for each, and the share of arrivals that it had no time for."""

    mpps: float
    worker_ns: float
    lost: float


def _run(command: str) -> None:
    path = os.environ.get("PATH", "") + ":/usr/sbin:/sbin"
    subprocess.run(command.split(), env={"PATH": path}, check=True, stdout=subprocess.DEVNULL)


@contextlib.asynccontextmanager
async def _lwaftr(kind: str, intent: Intent, cpu: int) -> AsyncIterator[Switch]:
    devices = [f"{kind}4", f"{kind}6"]
    for name in devices:
        _run(f"ip link add far-{name} up type veth peer name {name}")
    scheduling = Scheduling([cpu], xdp=kind == "xdp")
    async with launch(load_target("softswitch"), Wiring(devices), scheduling) as switch:
        session = Session(switch.endpoint, switch.target, intent, intent.settings.instances[0])
        async with session.once():
            if (port := session.ports.by_role()["ipv4"]).kind != kind:
                raise SwitchError("; ".join(port.notes))
        yield switch


async def _worker_ns(switch: Switch, command: list[str], frame: bytes) -> float:
    pid = switch.process.pid
    datapath = int(Path(f"/proc/{pid}/task/{pid}/children").read_text())
    threads = Path(f"/proc/{datapath}/task").iterdir()
    (clock,) = (each / "schedstat" for each in threads if (each / "comm").read_text() == "p4-worker\n")
    first = await _settled(switch)
    os.kill(datapath, signal.SIGSTOP)
    try:
        subprocess.run([*command, str(_BACKLOG)], input=frame, check=True)
        began = int(clock.read_text().split()[0])
    finally:
        os.kill(datapath, signal.SIGCONT)
    sent = await _settled(switch) - first
    return (int(clock.read_text().split()[0]) - began) / sent


async def _settled(switch: Switch) -> int:
    """The packets that have left, once no more do."""
    counts: list[int] = []
    while len(counts) < 2 or counts[-1] != counts[-2]:
        await asyncio.sleep(_PAUSE_SECONDS)
        counts.append((await switch.command(op="stats"))["ports"]["1"]["tx_packets"])
    return counts[-1]


async def _flood(switch: Switch, command: list[str], frame: bytes, seconds: float) -> Run:
    worker_ns = await _worker_ns(switch, command, frame)
    with subprocess.Popen([*command, str(2**62)], stdin=subprocess.PIPE) as sender:
        try:
            assert sender.stdin
            sender.stdin.write(frame)
            sender.stdin.close()
            time.sleep(_PAUSE_SECONDS)
            first = await switch.command(op="stats")
            time.sleep(seconds)
            last = await switch.command(op="stats")
        finally:
            sender.kill()
    sent, lost = (
        last["ports"][n][key] - first["ports"][n][key]
        for n, key in (("1", "tx_packets"), ("0", "rx_dropped"))
    )
    if not sent:
        raise SwitchError("nothing was forwarded")
    return Run(sent / (last["time"] - first["time"]) / 1e6, worker_ns, lost / (sent + lost))


def _medians(packet: list[Run], xdp: list[Run]) -> dict[str, float]:
    series = {
        f"{kind}_{field}": [getattr(run, field) for run in runs]
        for field in Run._fields
        for kind, runs in (("packet", packet), ("xdp", xdp))
    }
    pairs = list(zip(packet, xdp, strict=True))
    series["rate_ratio"] = [new.mpps / old.mpps for old, new in pairs]
    series["time_ratio"] = [old.worker_ns / new.worker_ns for old, new in pairs]
    return {name: round(statistics.median(values), 2) for name, values in series.items()}


async def _measure(runs: int, seconds: float) -> list[dict[str, float]]:
    Path("/proc/sys/net/ipv6/conf/default/disable_ipv6").write_text("1")
    program = build("sender", {_SENDER.name: _SENDER.read_text()})
    sender_cpu, *_, worker_cpu = sorted(os.sched_getaffinity(0))
    configuration = load(EXAMPLE)
    instance = configuration.settings.instances[0]
    ipv4, ipv6 = (replace(side, next_hop_mac=b"\2\0\0\0\0\1") for side in (instance.ipv4, instance.ipv6))
    settings = replace(configuration.settings, instances=(replace(instance, ipv4=ipv4, ipv6=ipv6),))
    intent = make_intent(load_target("softswitch"), settings, configuration.bindings)
    head = Ether(src="02:00:00:00:00:01", dst=ipv4.mac.hex(":"))
    head /= IP(src="198.51.100.7", dst="192.0.2.10") / UDP(dport=2050)
    results = []
    async with contextlib.AsyncExitStack() as stack:
        switches = {
            kind: await stack.enter_async_context(_lwaftr(kind, intent, worker_cpu)) for kind in _KINDS
        }
        for size in (64, 550, 1400):
            frame = bytes(head / bytes(size - len(head)))
            measured: dict[str, list[Run]] = {kind: [] for kind in switches}
            for _ in range(runs):
                for kind, switch in switches.items():
                    command = ["taskset", "-c", str(sender_cpu), str(program), f"far-{kind}4"]
                    measured[kind].append(await _flood(switch, command, frame, seconds))
            results.append({"bytes": size} | _medians(*measured.values()))
    return results


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=5)
@click.option("--seconds", type=click.FloatRange(0.1), default=0.5)
@click.option("--json", "as_json", is_flag=True)
def main(runs: int, seconds: float, as_json: bool) -> None:
    if len(os.sched_getaffinity(0)) < 2 or [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise click.UsageError("this needs two cores, and a network namespace of its own")
    try:
        results = asyncio.run(_measure(runs, seconds))
    except (LwaftrError, BuildError) as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(results))
    else:
        for name in results[0]:
            click.echo(f"{name:<18}" + "".join(f"{result[name]:>10}" for result in results))


if __name__ == "__main__":
    main()
