"""What the commands that stand in for Snabb's share: finding a controller by its name, and how they fail."""

import contextlib
import functools
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from lwaftr._cli._options import FILE, warn
from lwaftr._cli._remote import with_api
from lwaftr._cli._removals import call_with_consent
from lwaftr._client import Api, Query, sockets_for
from lwaftr._domain import LwaftrError

format_option = click.option(
    "-f",
    "--format",
    "form",
    type=click.Choice(["yang", "xpath", "influxdb", "json"]),
    default="yang",
    help="yang, the default, is Snabb's text. json is RFC 7951's.",
)
print_default_option = click.option("--print-default", is_flag=True, help="Print default values too.")


def by_name(function: Callable[..., None]) -> Callable[..., None]:
    """Take the argument ID, and pass the controller that it names as `api`."""

    @click.argument("identity", metavar="ID")
    @click.option("--api-socket", type=FILE, help="The controller's API socket, if ID does not find it.")
    @click.option("--state", type=FILE, metavar="DIR", help="The controller's state folder, likewise.")
    @functools.wraps(function)
    def wrapper(identity: str, api_socket: Path | None, state: Path | None, **arguments: object) -> None:
        try:
            api = _find(identity, sockets_for(identity, api_socket, state))
            call_with_consent(function, api.path, None, arguments)
        except LwaftrError as error:
            _fail(f"lwaftr: {error}")

    return wrapper


def with_api_or_name(function: Callable[..., None]) -> Callable[..., None]:
    """As `with_api`, and with the --name by which Snabb's `query` and `monitor` choose."""

    @click.option("-n", "--name", help="The controller's name or process ID.")
    @functools.wraps(function)
    def wrapper(api: Api, name: str | None, **arguments: object) -> None:
        if name:
            given = click.get_current_context().params
            api = Api(_find(name, sockets_for(name, given["socket"], given["state"])).path, given["timeout"])
        function(api, **arguments)

    return with_api(wrapper)


def _fail(message: str) -> None:
    """Scripts that were written for Snabb expect the status 1, and the cause on standard output."""
    click.echo(message, err=True)
    is_protocol = click.get_current_context().command.name == "listen"
    with contextlib.suppress(OSError):
        if not (is_protocol or os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())):
            click.echo(message)
    sys.exit(1)


def _find(identity: str, sockets: list[Path]) -> Api:
    seen = []
    for socket in sockets:
        try:
            answer = Api(socket).call("GET", "/v1/config/names")
        except LwaftrError as error:
            seen.append(str(error))
            continue
        names = [*(answer["names"] or ["unnamed"]), str(answer["pid"])]
        if identity in names:
            return Api(socket)
        seen.append(f"the one at {socket} is {' or '.join(names)}")
    hint = "; ".join(seen) or "start one with `lwaftr run --name`"
    raise LwaftrError(f"no controller has the name or process ID {identity!r}: {hint}")


def print_answer(api: Api, route: str, query: Query) -> None:
    """It may be a whole table, so it is passed on as it comes."""
    with api.open("GET", route, query) as response:
        for message in json.loads(response.headers.get("X-Warnings", "[]")):
            warn(message)
        while chunk := response.read(1 << 16):
            click.echo(chunk, nl=False)
    click.echo()
