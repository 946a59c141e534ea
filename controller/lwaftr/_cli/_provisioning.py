"""The commands of `lwaftr binding` that work softwires out, and tell DHCPv6 of them."""

import json
import os
import sys
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click

from lwaftr._cli._options import FILE, counted, warn
from lwaftr._cli._remote import (
    CHUNK,
    describe,
    difference_lines,
    dry_run_option,
    following,
    json_option,
    listed_lines,
    port_list,
    reference_option,
    report,
    with_api,
)
from lwaftr._cli._removals import removal_options
from lwaftr._client import Api
from lwaftr._domain import MAX_EA_BITS, InputError, NotFoundError

_SHOWN = 10


@click.command()
@click.option("--pool", metavar="NAME", help="By default the first that has a free port set.")
@reference_option
@dry_run_option
@json_option
@click.argument("b4")
@with_api
def allocate(api: Api, dry_run: bool, as_json: bool, **wish: object) -> None:
    """Give B4 the next free port set, or show the one that it has.

    B4 is an address, or the delegated prefix from which the B4 makes its address.
    """
    outcome = api.call("POST", "/v1/bindings/allocate", {"dry_run": dry_run}, wish)
    verdict = "allocated now" if outcome["new"] else "allocated before"
    report(outcome, as_json, [describe(outcome["binding"]), f"  ports {port_list(outcome)}", f"  {verdict}"])


@click.command("map-e")
@click.option(
    "--ea-bits", type=click.IntRange(0, MAX_EA_BITS), required=True, help="The embedded address bits."
)
@click.option(
    "--psid-offset", type=click.IntRange(0, 16), help="The port bits before the PSID. By default 6."
)
@click.option("--br", metavar="ADDRESS", help="The BR address. Needed unless the table has exactly one.")
@click.option("--overwrite", is_flag=True, help="Take the addresses from whoever holds them.")
@click.option("--remove", is_flag=True, help="Remove the rule's softwires, and no others.")
@dry_run_option
@removal_options
@json_option
@click.argument("ipv4_prefix")
@click.argument("ipv6_prefix")
@with_api
def map_e(api: Api, dry_run: bool, as_json: bool, **rule: object) -> None:
    """Add every softwire of a MAP-E rule (RFC 7597), all or none."""
    with following(api):
        outcome = api.call("POST", "/v1/bindings/map-e", {"dry_run": dry_run}, rule)
    report(outcome, as_json, difference_lines(outcome, _SHOWN))


@click.command("export-kea")
@click.option(
    "--prefix-length",
    type=click.IntRange(1, 64),
    help="Of the delegated prefixes, where CLIENTS does not say. By default 56.",
)
@click.option("--json", "as_json", is_flag=True, help="Write the API's whole answer, not only the list.")
@click.option("--force", is_flag=True, help="Overwrite a file that exists.")
@click.argument("clients", type=click.File("rb"))
@click.argument("output", type=FILE, default="-")
@with_api
def export_kea(
    api: Api, prefix_length: int | None, as_json: bool, force: bool, clients: BinaryIO, output: Path
) -> None:
    """Write each B4's DHCPv6 options (RFC 7598) as reservations for Kea.

    CLIENTS is CSV, with the column duid or hw_address, and b4 or reference.
    """
    from lwaftr._formats import write_files

    if str(output) != "-" and os.path.lexists(output) and not force:
        raise InputError("the file exists: give --force to overwrite it", output)
    query = {"prefix_length": prefix_length, "name": getattr(clients, "name", None)}
    with api.open("POST", "/v1/bindings/kea", query, iter(partial(clients.read, CHUNK), b"")) as response:
        first = response.readline().decode()
        head = json.loads(f"{first}]}}")
        for message in head["warnings"]:
            warn(message)
        if not head["count"]:
            raise NotFoundError("there is no reservation, so nothing was written")
        rest = (f"{line}\n" for lines in listed_lines(response) for line in lines)
        lines = chain([first], rest)
        if not as_json:
            lines = chain(["[\n"], ("]\n" if line == "]}\n" else line for line in rest))
        if str(output) == "-":
            sys.stdout.buffer.writelines(map(str.encode, lines))
        else:
            write_files({output: lines})
            click.echo(f"wrote {counted(head['count'], 'reservation')} to {output}", err=True)
