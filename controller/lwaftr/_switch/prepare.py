"""Builds the softswitch and its translation of the pipeline, by starting it once. Both stay cached."""

import asyncio
import sys

from lwaftr._errors import LwaftrError
from lwaftr._switch.client import Client
from lwaftr._switch.launch import Wiring, launch
from lwaftr._switch.target import load_pipeline, load_target


async def _prepare() -> None:
    target = load_target("softswitch")
    async with launch(target, Wiring(sockets=1)) as switch, Client(switch.endpoint) as client:
        await client.install(load_pipeline(target))


if __name__ == "__main__":
    try:
        asyncio.run(_prepare())
    except LwaftrError as error:
        sys.exit(f"lwaftr: {error}")
