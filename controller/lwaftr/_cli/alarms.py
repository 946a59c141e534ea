"""`lwaftr alarms`, which takes the arguments of `snabb alarms`."""

import contextlib

import click

from lwaftr._cli._named import by_name, format_option, print_answer
from lwaftr._cli._remote import json_option
from lwaftr._client import Api

_YEAR = 365 * 86_400


@click.group(name="alarms")
def command() -> None:
    """Show the health findings as Snabb's alarms."""


@command.command("get-state")
@click.option("-s", "--schema", type=click.Choice(["ietf-alarms"]), expose_value=False, hidden=True)
@click.option("--print-default", is_flag=True, expose_value=False, help="No leaf here has a default.")
@format_option
@json_option
@by_name
@click.argument("path", default="/")
def get_state(api: Api, path: str, form: str, as_json: bool) -> None:
    """Print the alarms, raised and cleared, or their part at PATH."""
    print_answer(api, "/v1/alarms", {"path": path, "format": "json" if as_json else form})


@command.command()
@click.option("--json", is_flag=True, expose_value=False, help="It prints JSON in any case.")
@by_name
def listen(api: Api) -> None:
    """Print a line of JSON whenever an alarm is raised, changed or cleared."""
    with (
        contextlib.suppress(KeyboardInterrupt),
        Api(api.path, _YEAR).open("GET", "/v1/alarms/notifications") as lines,
    ):
        for line in lines:
            click.echo(line, nl=False)
