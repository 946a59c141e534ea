"""`lwaftr monitor`."""

import click

from lwaftr._cli._named import with_api_or_name
from lwaftr._cli._options import warn
from lwaftr._cli._remote import json_option, print_json
from lwaftr._client import Api
from lwaftr._domain import InputError


@click.command()
@json_option
@click.argument("address", metavar="IPV4|all|none")
@click.argument("pid", type=int, required=False)
@with_api_or_name
def command(api: Api, as_json: bool, address: str, pid: int | None) -> None:
    """Choose whose frames `lwaftr run --mirror TAP` copies to its TAP.

    A PID, as Snabb's command takes one, must be that of the controller.
    """
    running = api.call("GET", "/v1/status")["pid"]
    if pid not in (None, running):
        raise InputError(f"the controller at {api.path} has the PID {running}: name another with --socket")
    answer = api.call("PUT", "/v1/mirror", None, {"address": address})
    if as_json:
        print_json(answer)
    else:
        click.echo(f"Mirror address set to '{answer['address']}' in PID '{running}'")
    for message in answer["warnings"]:
        warn(message)
