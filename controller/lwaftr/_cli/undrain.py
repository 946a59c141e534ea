"""`lwaftr undrain`."""

import click

from lwaftr._cli._remote import json_option, print_json, with_api
from lwaftr._cli.drain import wait_option
from lwaftr._client import Api


@click.command()
@wait_option
@json_option
@with_api
def command(api: Api, wait: int | None, as_json: bool) -> None:
    """End a drain, and wait until this node's routes are offered again."""
    routes = api.call("POST", "/v1/undrain", {"wait": wait})
    print_json(routes) if as_json else click.echo("undrained: the routes are offered")
