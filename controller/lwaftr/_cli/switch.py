"""`lwaftr switch` is the softswitch's own command, with the slow path plugged in."""

from typing import Any

import click

from cached_build import BuildError
from lwaftr._formats import SLOW_PATH_PORT
from lwaftr_slowpath import library
from p4softswitch._command import command as _softswitch


@click.command(params=list(_softswitch.params))
@click.pass_context
def command(context: click.Context, /, specs: tuple[str, ...], **options: Any) -> None:
    """Run the softswitch alone, for any P4Runtime controller.

    The lwAFTR's slow path is on port 254, unless that number is taken.
    """
    taken = {str(options["cpu_port"]), *(spec.partition("=")[0] for spec in specs)}
    try:
        plugged = [] if str(SLOW_PATH_PORT) in taken else [f"{SLOW_PATH_PORT}=plugin:{library()}"]
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    context.invoke(_softswitch, specs=(*specs, *plugged), **options)
