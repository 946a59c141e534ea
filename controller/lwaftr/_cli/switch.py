"""`lwaftr switch` is the softswitch's own command, with the slow path plugged in."""

from typing import Any

import click

from cached_build import BuildError
from lwaftr._formats import HOST_PORTS, SLOW_PATH_PORT
from lwaftr._switches import host_taps
from lwaftr_slowpath import library
from p4softswitch._command import command as _softswitch


@click.command(params=list(_softswitch.params))
@click.option(
    "--host-interface", metavar="NAME", help="Add the TAPs NAME-v4 and NAME-v6, as ports 252 and 253."
)
@click.pass_context
def command(
    context: click.Context, /, specs: tuple[str, ...], host_interface: str | None, **options: Any
) -> None:
    """Run the softswitch alone, for any P4Runtime controller.

    The lwAFTR's slow path is on port 254, unless that number is taken.
    """
    if host_interface is not None:
        specs += tuple(map("{}={}".format, HOST_PORTS, host_taps(host_interface)))
    taken = {str(options["cpu_port"]), *(spec.partition("=")[0] for spec in specs)}
    try:
        plugged = [] if str(SLOW_PATH_PORT) in taken else [f"{SLOW_PATH_PORT}=plugin:{library()}"]
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    context.invoke(_softswitch, specs=(*specs, *plugged), **options)
