"""The datapath as a cable between two ports, with no P4 and no server. It puts a plug-in on a real link."""

import asyncio
import signal
from collections.abc import Callable, Sequence

from cached_build import build
from p4softswitch._datapath import SOURCES, Datapath
from p4softswitch._ownership import claim_devices
from p4softswitch._ports import Port, require_devices

_CPU_PORT, _REPORT_SECONDS = 2, 1.0
_PROGRAM = """
#include "pipeline.h"

static struct shared shared;

static void run(struct rte_mbuf **packets, unsigned n, u16 *out_ports, struct count *counts,
                struct forecast forecast, struct burst *burst)
{
    (void)packets, (void)counts, (void)forecast;
    while (n--)
        out_ports[n] = burst->in_port != 1;
}

const struct pipeline pipeline = {.shared = &shared, .run = run};
"""


def run_cable(
    ports: Sequence[Port],
    cpu: int | None,
    *,
    mtu: int,
    wait: bool,
    busy_poll: bool,
    ready: Callable[[], None],
    tell_of_losses: Callable[[int], bytes],
) -> None:
    """Joins ports 0 and 1 until a signal comes.

    Each second, port 1 gets the frame that `tell_of_losses` makes of the number that both have lost.
    """
    sources = {"cable.c": _PROGRAM, "pipeline.h": (SOURCES / "pipeline.h").read_text()}
    program = build("cable", sources, shared=True)
    require_devices(ports, wait=wait)

    async def report(datapath: Datapath) -> None:
        datapath.cpu_socket.setblocking(False)
        while True:
            await asyncio.sleep(_REPORT_SECONDS)
            lost = sum(sum(port.lost.values()) for port in (await datapath.glance()).ports.values())
            await asyncio.get_running_loop().sock_sendall(datapath.cpu_socket, tell_of_losses(lost))

    async def serve(datapath: Datapath) -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        running = await datapath.connect()
        await datapath.load(program)
        ready()
        endings = running, asyncio.create_task(stop.wait()), asyncio.create_task(report(datapath))
        for ended in (await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED))[0]:
            ended.result()

    held = claim_devices(ports)
    with Datapath(ports, _CPU_PORT, [cpu], busy_poll=busy_poll, mtu=mtu, held=held) as datapath:
        asyncio.run(serve(datapath))
