"""`lwaftr pool`: the IPv4 prefixes from which `lwaftr binding allocate` takes port sets."""

from urllib.parse import quote

import click

from lwaftr._cli._remote import dry_run_option, json_option, print_json, print_table, report, with_api
from lwaftr._client import Api

_BITS = click.IntRange(0, 16)
_SUMMARY = "{name}: {prefix}, PSID length {psid_length}, offset {psid_offset}, BR {br}, rest {rest:,} s"
_COLUMNS = {
    "name": "pool",
    "prefix": "prefix",
    "psid_length": "length",
    "psid_offset": "offset",
    "rest": "rest (s)",
    "size": "port sets",
    "softwires": "bound",
    "resting": "resting",
    "free": "free",
    "br": "BR",
}


@click.group(name="pool")
def command() -> None:
    """Show and change the pools from which port sets are allocated."""


def _route(name: str) -> str:
    if not name.strip("."):
        raise click.BadParameter("a pool needs a name", param_hint="NAME")
    return f"/v1/pools/{quote(name, safe='', errors='replace')}"


@command.command()
@click.option("--psid-length", type=_BITS, help="By default 6: 1,024 ports each. 0 gives whole addresses.")
@click.option("--psid-offset", type=_BITS, help="The port bits before the PSID. By default 0.")
@click.option("--br", metavar="ADDRESS", help="The BR address. Needed unless the table has exactly one.")
@click.option(
    "--rest",
    type=click.IntRange(0),
    metavar="SECONDS",
    help="Keep a freed port set so long. By default 3600.",
)
@click.option("--overwrite", is_flag=True, help="Replace the pool of this name. Its softwires stay.")
@dry_run_option
@json_option
@click.argument("name")
@click.argument("prefix")
@with_api
def add(api: Api, dry_run: bool, as_json: bool, name: str, **pool: object) -> None:
    """Make the IPv4 PREFIX a pool called NAME."""
    outcome = api.call("PUT", _route(name), {"dry_run": dry_run}, pool)
    report(outcome, as_json, [_SUMMARY.format(**outcome["pool"])])


@command.command()
@dry_run_option
@json_option
@click.argument("name")
@with_api
def remove(api: Api, dry_run: bool, as_json: bool, name: str) -> None:
    """Allocate no more from a pool. Its softwires stay."""
    outcome = api.call("DELETE", _route(name), {"dry_run": dry_run})
    report(outcome, as_json, ["removed " + _SUMMARY.format(**outcome["pool"])])


@command.command("list")
@json_option
@with_api
def list_pools(api: Api, as_json: bool) -> None:
    """List the pools, and how full they are."""
    answer = api.call("GET", "/v1/pools")
    if as_json:
        print_json(answer)
    else:
        rows = [[pool[key] for key in _COLUMNS] for pool in answer["pools"]]
        print_table([list(_COLUMNS.values()), *rows], right=range(2, 9))
