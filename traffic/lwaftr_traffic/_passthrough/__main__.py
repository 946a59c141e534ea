"""Runs the pass-through until it is terminated, and says `forwarding` when it does, as `lwaftr run` would."""

import argparse
import asyncio
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from finsy.proto import p4i

from lwaftr._domain import LwaftrError
from lwaftr._formats import load_target
from lwaftr._p4runtime import Client, Pipeline
from lwaftr._switches import Scheduling, Wiring, launch

_STICK_PORT = 2


async def _forward(devices: list[str], scheduling: Scheduling) -> None:
    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    target = load_target("softswitch")
    ports = replace(target.ports, ipv4=0 if len(devices) == 2 else _STICK_PORT, ipv6=1)
    program = Path(__file__).with_name("passthrough.json").read_bytes()
    async with (
        launch(replace(target, ports=ports), Wiring(devices), scheduling) as switch,
        Client(switch.endpoint) as client,
    ):
        await client.install(Pipeline(p4i.P4Info(), program))
        print("forwarding", flush=True)
        raise await switch.ended()


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devices", nargs="+")
    parser.add_argument("--cpu", type=int, action="append", default=[])
    parser.add_argument("--busy-poll", action="store_true")
    arguments = parser.parse_args()
    try:
        with suppress(asyncio.CancelledError, KeyboardInterrupt):
            asyncio.run(_forward(arguments.devices, Scheduling(arguments.cpu, 1, arguments.busy_poll)))
    except LwaftrError as error:
        sys.exit(f"error: the pass-through: {error}")


if __name__ == "__main__":
    _main()
