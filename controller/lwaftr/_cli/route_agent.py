"""`lwaftr route-agent`."""

import asyncio
import contextlib
from pathlib import Path

import click

from lwaftr._cli._log import start_log
from lwaftr._cli._options import FILE
from lwaftr._client import listening


class RouteTable(click.ParamType[int]):
    """The kernel keeps the tables from 253 to 255 for itself, and 254 is the main one."""

    name = "table"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if value != "main" and value not in map(str, range(1, 253)):
            self.fail(f"{value!r} is neither a number from 1 to 252 nor main")
        return 254 if value == "main" else int(value)


@click.command()
@click.argument("socket", type=FILE)
def command(socket: Path) -> None:
    """Keep a node's routes in the kernel for as long as its switch forwards.

    Give SOCKET to `lwaftr run --route-agent`, from which all settings come. Without that option, `run
    --routes` starts an agent by itself. It needs CAP_NET_ADMIN.
    """
    from lwaftr._routes import serve

    start_log()
    with contextlib.suppress(KeyboardInterrupt), listening(socket) as listener:
        asyncio.run(serve(listener))
