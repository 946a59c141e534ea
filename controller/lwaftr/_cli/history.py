"""`lwaftr history`."""

import sys

import click

from lwaftr._cli._options import split_port, time_option
from lwaftr._cli._remote import Document, difference_lines, json_option, print_json, with_api
from lwaftr._client import Api
from lwaftr._domain import EXIT_NOT_FOUND, blocklists


@click.command()
@time_option("--since", "Only changes made then or later.")
@time_option("--until", "Only changes made then or earlier.")
@click.option("--before", type=click.IntRange(min=1), metavar="REVISION", help="Only earlier revisions.")
@click.option("--author", metavar="NAME", help="Only those of a user or a token.")
@click.option("--kind", metavar="KIND", help="Only those of bindings (binding), or of a kind of record.")
@click.option("-n", "--limit", type=click.IntRange(min=1), metavar="N", help="List N changes, and not 20.")
@click.option("--revision", type=click.IntRange(min=1), help="Show all that one revision did.")
@json_option
@click.argument("address", required=False)
@with_api
def command(api: Api, revision: int | None, as_json: bool, address: str | None, **search: object) -> None:
    """List the changes, the newest first, with who made each and when.

    ADDRESS is IPV4, IPV4:PORT or a B4. It exits with 3 if no change is found.
    """
    if revision:
        if address or any(value is not None for value in search.values()):
            raise click.UsageError("--revision goes with no ADDRESS and no bound")
        change = api.call("GET", f"/v1/history/{revision}")
        return print_json(change) if as_json else _print_change(change)
    if address:
        address, port = split_port(address, None)
        search |= {"b4" if ":" in address else "ipv4": address, "port": port}
    answer = api.call("GET", "/v1/history", search)
    changes = answer["changes"]
    if as_json:
        print_json(answer)
    else:
        for change in changes:
            _print_change(change)
        if answer["more"]:
            click.echo(f"there are earlier ones: give --before {changes[-1]['revision']}", err=True)
        if not changes:
            hint = f"; the kinds so far are {', '.join(answer['kinds'])}" if search["kind"] else ""
            click.echo(f"there is no such change{hint}")
    if not changes:
        sys.exit(EXIT_NOT_FOUND)


def _print_change(change: Document) -> None:
    who = ": ".join(filter(None, (change["author"] or "author not recorded", change["action"])))
    lines = change_lines(change) + ["the rule that excludes ports changed"] * change["port_rule_changed"]
    click.echo("\n  ".join([f"revision {change['revision']}  {change['time']}  {who}", *lines]))


def change_lines(change: Document) -> list[str]:
    """A line for each softwire and each value that goes or comes, and the totals."""
    lines = difference_lines(change) if change["added"] or change["removed"] or change["changed"] else []
    # A blocklist's prefixes are stored packed, and its own record has their number.
    readable = [record for record in change["records"] if record["kind"] != blocklists.BUCKETS]
    for record in readable:
        for sign, value in (("-", record["before"]), ("+", record["after"])):
            if value is not None:
                lines.append(f"{sign} {record['kind']} {record['key']}: {value!r}")
    if more := sum(change["record_counts"].values()) - len(readable):
        lines.append(f"... and {more:,} more records, of {', '.join(change['record_counts'])}")
    return lines
