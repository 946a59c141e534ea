"""Builds the softswitch and its translation of the pipeline, by starting it once. Both stay cached."""

import asyncio
import sys

from lwaftr._domain import LwaftrError
from lwaftr._formats import load_target
from lwaftr._p4runtime import Client
from lwaftr._switches.processes import Wiring, launch
from lwaftr._tables import load_pipeline


async def _prepare() -> None:
    target = load_target("softswitch")
    async with launch(target, Wiring(sockets=1)) as switch, Client(switch.endpoint) as client:
        await client.install(load_pipeline(target))


if __name__ == "__main__":
    try:
        asyncio.run(_prepare())
    except LwaftrError as error:
        sys.exit(f"lwaftr: {error}")
