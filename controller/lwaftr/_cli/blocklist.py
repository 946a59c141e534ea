"""`lwaftr blocklist`: named lists of prefixes whose packets are dropped."""

import json
import shutil
import sys
from collections.abc import Callable
from functools import cache
from ipaddress import ip_address
from pathlib import Path

import click

from lwaftr._cli._options import FILE, warn
from lwaftr._cli._remote import (
    Document,
    dry_run_option,
    json_option,
    listed_lines,
    print_json,
    print_table,
    report,
    upload,
    with_api,
)
from lwaftr._client import Api
from lwaftr._domain import EXIT_NOT_FOUND, Match

_match_option = click.option(
    "--match",
    type=click.Choice([each.value for each in Match]),
    help="Which address of a packet to look up. A new list takes the source unless told.",
)
_expires_option = click.option(
    "--expires", metavar="WHEN", help="Remove them after a span such as 30m, 12h or 7d, or at a time."
)


@click.group("blocklist")
def command() -> None:
    """Drop the packets from or to lists of IPv4 and IPv6 prefixes."""


def _route(name: str) -> str:
    from lwaftr._formats import parse_list_name

    return f"/v1/blocklists/{parse_list_name(name)}"


def _report(outcome: Document, as_json: bool) -> None:
    state = "holds {prefixes:,}, by {match}" if outcome["match"] else "is deleted"
    line = "{added:,} added, {removed:,} removed, {changed:,} changed; {name} " + state
    report(outcome, as_json, [line.format(**outcome)])


@command.command()
@_match_option
@_expires_option
@click.option("--allow-empty", is_flag=True, help="Let a file without prefixes empty the list.")
@dry_run_option
@json_option
@click.argument("name")
@click.argument("file", type=FILE)
@with_api
def load(
    api: Api,
    match: str | None,
    expires: str | None,
    allow_empty: bool,
    dry_run: bool,
    as_json: bool,
    name: str,
    file: Path,
) -> None:
    """Make FILE the list NAME, in one atomic step.

    FILE has a prefix a line, as Spamhaus, FireHOL and Team Cymru publish them. - is standard input.
    """
    query = {"match": match, "expires": expires, "allow_empty": allow_empty, "dry_run": dry_run}
    _report(upload(api, "PUT", _route(name), file, query), as_json)


@command.command()
@_match_option
@_expires_option
@dry_run_option
@json_option
@click.argument("name")
@click.argument("prefixes", metavar="PREFIX...", nargs=-1, required=True)
@with_api
def add(
    api: Api,
    match: str | None,
    expires: str | None,
    dry_run: bool,
    as_json: bool,
    name: str,
    prefixes: tuple[str, ...],
) -> None:
    """Add addresses or prefixes to the list NAME, which is made if need be.

    One that is there already gets the new expiry, or none.
    """
    query = {"match": match, "expires": expires, "dry_run": dry_run}
    _report(api.call("PATCH", _route(name), query, {"add": prefixes}), as_json)


@command.command()
@click.option("--all", "every", is_flag=True, help="Delete the whole list.")
@dry_run_option
@json_option
@click.argument("name")
@click.argument("prefixes", metavar="[PREFIX]...", nargs=-1)
@with_api
def remove(api: Api, every: bool, dry_run: bool, as_json: bool, name: str, prefixes: tuple[str, ...]) -> None:
    """Remove entries from the list NAME, or the list itself."""
    if every == bool(prefixes):
        raise click.UsageError("name the prefixes to remove, or give --all")
    method, document = ("DELETE", None) if every else ("PATCH", {"remove": prefixes})
    _report(api.call(method, _route(name), {"dry_run": dry_run}, document), as_json)


def _line(entry: Document) -> str:
    return "{prefix} ; expires {expires}".format(**entry) if entry["expires"] else str(entry["prefix"])


def listings_of(api: Api) -> Callable[[bytes, Match], list[str]] | None:
    """Asks, for `lwaftr explain`, which entries cover an address. It is `None` if there is no list."""

    @cache
    def ask(address: bytes, end: Match) -> list[str]:
        lists = api.call("GET", "/v1/blocklists", {"covering": ip_address(address)})["blocklists"]
        return [
            f"the blocklist {each['name']} covers its {end}, with {each['entries'][0]['prefix']}"
            for each in lists
            if each["match"] in (end, Match.BOTH)
        ]

    return ask if api.call("GET", "/v1/blocklists")["blocklists"] else None


@command.command()
@click.option("--covering", metavar="ADDRESS", help="Show the entries that cover this address or prefix.")
@json_option
@click.argument("name", required=False)
@with_api
def show(api: Api, covering: str | None, as_json: bool, name: str | None) -> None:
    """Show each list's size and hits, or the entries of the list NAME."""
    if name and covering:
        raise click.UsageError("--covering searches every list, so it takes no NAME")
    if name:
        with api.open("GET", _route(name)) as response:
            if as_json:
                shutil.copyfileobj(response, sys.stdout.buffer)
                return
            response.readline()
            for lines in listed_lines(response):
                entries = (json.loads(line.rstrip(",")) for line in lines if line.startswith("{"))
                click.echo("".join(f"{_line(entry)}\n" for entry in entries), nl=False)
        return
    answer = api.call("GET", "/v1/blocklists", {"covering": covering})
    lists = answer["blocklists"]
    for message in answer["warnings"]:
        warn(f"the hits are incomplete: {message}")
    if as_json:
        print_json(answer)
    elif not lists:
        click.echo(f"no list covers {covering}" if covering else "there is no blocklist")
    elif covering:
        print_table([(each["name"], each["match"], _line(e)) for each in lists for e in each["entries"]])
    else:
        rows = [(each["name"], each["match"], each["prefixes"], each["hits"]) for each in lists]
        print_table([("list", "match", "prefixes", "hits"), *rows], [2, 3])
    if covering and not lists:
        sys.exit(EXIT_NOT_FOUND)
