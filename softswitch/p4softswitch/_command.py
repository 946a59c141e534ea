"""The command line. It starts the datapath first, so that DPDK comes up while gRPC is being imported."""

import asyncio
import logging
import os
import re
from dataclasses import replace
from pathlib import Path

import click

from cached_build import BuildError
from p4softswitch._datapath import Datapath
from p4softswitch._listener import check_listener, load_tls
from p4softswitch._ownership import claim_devices
from p4softswitch._ports import MAX_PORT_NUMBER, Port, StartError, parse_port, require_devices
from p4softswitch._wishes import MAX_MTU, MIN_MTU

_MAX_PORTS = 63
_MAX_WORKERS = 64
_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.option("--listen", required=True, metavar="ADDR", help="HOST:PORT (port 0 picks one) or unix:PATH.")
@click.option("--device-id", type=click.IntRange(0, 2**64 - 1), default=1, metavar="N", help="[default: 1]")
@click.option(
    "--cpu-port",
    type=click.IntRange(0, MAX_PORT_NUMBER),
    default=255,
    metavar="N",
    help="The port of packet-in and packet-out.  [default: 255]",
)
@click.option(
    "--port",
    "specs",
    multiple=True,
    metavar="N=SPEC",
    help="A Linux interface, xdp:INTERFACE, a PCI address, tap:NAME[,netns=PATH], memif:PATH[,id=N], "
    "fd:N, replay:FILE.pcap or plugin:FILE.so.",
)
@click.option(
    "--mtu",
    type=click.IntRange(MIN_MTU, MAX_MTU),
    metavar="BYTES",
    help="Raise the MTU of every interface and NIC to at least this.",
)
@click.option("--xdp", is_flag=True, help="Take every Linux interface as xdp:INTERFACE.")
@click.option("--wait", is_flag=True, help="Wait for an interface or a NIC that is not there yet.")
@click.option(
    "--watchdog",
    type=click.IntRange(0, 86400),
    default=10,
    metavar="SECONDS",
    help="Exit if forwarding stands still for this long; 0 for never.  [default: 10]",
)
@click.option("--cpus", metavar="LIST", help="Pin the workers to these CPUs, such as 1,2.")
@click.option(
    "--workers",
    type=click.IntRange(1, _MAX_WORKERS),
    metavar="N",
    help="Forwarding threads.  [default: one for each of --cpus, or 1]",
)
@click.option("--busy-poll", is_flag=True, help="Never sleep, for the lowest latency.")
@click.option("--supervised", is_flag=True, help="Answer JSON lines on stdin, and exit at its end.")
@click.option("--tls-cert", type=_FILE, help="The server's certificate.")
@click.option("--tls-key", type=_FILE, help="Its private key.")
@click.option("--tls-ca", type=_FILE, help="The authority that signs controllers' certificates.")
@click.option("--insecure-listen", is_flag=True, help="Allow listening beyond loopback without TLS.")
def command(
    listen: str,
    device_id: int,
    cpu_port: int,
    specs: tuple[str, ...],
    mtu: int | None,
    xdp: bool,
    wait: bool,
    watchdog: int,
    cpus: str | None,
    workers: int | None,
    busy_poll: bool,
    supervised: bool,
    tls_cert: Path | None,
    tls_key: Path | None,
    tls_ca: Path | None,
    insecure_listen: bool,
) -> None:
    """Run the softswitch alone, for any P4Runtime controller."""
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        listener = check_listener(listen, load_tls(tls_cert, tls_key, tls_ca), insecure_listen)
        worker_cpus = _worker_cpus(cpus, workers)
        ports = [
            replace(port, xdp=True) if xdp and port.kind == "interface" else port
            for port in _ports(specs, cpu_port)
        ]
        _start_log()
        require_devices(ports, wait=wait)
        claims = claim_devices(ports)
        if spare := os.sched_getaffinity(0).difference(worker_cpus):
            os.sched_setaffinity(0, spare)
        with Datapath(
            ports, cpu_port, worker_cpus, busy_poll=busy_poll, mtu=mtu or 0, held=claims
        ) as datapath:
            from p4softswitch._server import serve

            asyncio.run(serve(datapath, listener, device_id, cpu_port, supervised, watchdog))
    except (StartError, BuildError) as error:
        raise click.ClickException(str(error)) from None


def _start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    for log in map(logging.getLogger, ("p4softswitch", "cached_build")):
        log.handlers, log.propagate = [handler], False
        log.setLevel(logging.INFO)


def _ports(specs: tuple[str, ...], cpu_port: int) -> list[Port]:
    if len(specs) > _MAX_PORTS:
        raise StartError(f"there can be at most {_MAX_PORTS} ports")
    ports = [parse_port(spec) for spec in specs]
    for position, port in enumerate(ports):
        if port.number == cpu_port:
            raise StartError(f"port {port.number} is the CPU port")
        for earlier in ports[:position]:
            if port.number == earlier.number:
                raise StartError(f"port {port.number} is given twice")
            if (port.kind, port.detail) == (earlier.kind, earlier.detail) and port.kind != "replay":
                raise StartError(f"ports {earlier.number} and {port.number} are both {port.detail}")
    return ports


def _worker_cpus(text: str | None, workers: int | None) -> list[int | None]:
    if text is None:
        return [None] * (workers or 1)
    if not re.fullmatch(r"[0-9]{1,3}(,[0-9]{1,3})*", text):
        raise StartError(f"--cpus {text}: expected CPU numbers, such as 1,2")
    cpus = [int(number) for number in text.split(",")]
    if len(cpus) > _MAX_WORKERS or len(cpus) < (workers or 0):
        raise StartError(f"--cpus {text}: expected one CPU for each worker, and at most {_MAX_WORKERS}")
    return list(cpus[:workers])
