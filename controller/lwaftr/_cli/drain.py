"""`lwaftr drain`."""

import click

from lwaftr._cli._remote import json_option, print_json, with_api
from lwaftr._client import Api

wait_option = click.option(
    "--wait",
    type=click.IntRange(1, 1200),
    metavar="SECONDS",
    help="Fail if it has not happened by then.  [default: 60]",
)


@click.command()
@wait_option
@json_option
@with_api
def command(api: Api, wait: int | None, as_json: bool) -> None:
    """Withdraw this node's routes, and wait until its traffic has left.

    The node goes on forwarding whatever still comes. It stays drained through restarts, until `undrain`.
    """
    routes = api.call("POST", "/v1/drain", {"wait": wait})
    print_json(routes) if as_json else click.echo("drained: the routes are withdrawn, and no traffic is left")
