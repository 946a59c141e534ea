"""`lwaftr binding`: the running lwAFTR's softwires."""

import csv
import os
import sys
from collections.abc import Iterator
from http.client import HTTPResponse
from pathlib import Path

import click

from lwaftr._cli._options import FILE, split_port, time_option, warn
from lwaftr._cli._provisioning import allocate, export_kea, map_e
from lwaftr._cli._remote import (
    Document,
    describe,
    difference_lines,
    dry_run_option,
    json_option,
    listed_lines,
    port_list,
    print_json,
    progress_bar,
    reference_option,
    report,
    upload,
    with_api,
)
from lwaftr._cli._removals import removal_options
from lwaftr._client import Api, Query
from lwaftr._domain import EXIT_NOT_FOUND, InputError, NotFoundError

_PSID = click.IntRange(0, 65535)
_BITS = click.IntRange(0, 16)
_IMPORT = "/v1/bindings/import"
_SHOWN = 10
_TITLES = ("IPv4", "PSID", "length", "offset", "B4", "BR")
_COLUMNS = "{:15}  {:>5}  {:>6}  {:>6}  {:39}  {}\n"
_reference_column = click.option(
    "--reference-column", metavar="NAME", help="Take each binding's reference from this column."
)


@click.group(name="binding", commands=[allocate, map_e, export_kea])
def command() -> None:
    """Show and change the running lwAFTR's softwires.

    \b
    Exit codes: 0 done; 1 failed; 2 refused, and nothing changed;
    3 not found, or `diff` found differences; 4 stored, but not on every switch yet.
    """


def _by_address(address: str | None) -> dict[str, str | None]:
    return {"b4" if address and ":" in address else "ipv4": address}


def _edit(api: Api, edit: Document, dry_run: bool, as_json: bool) -> None:
    outcome = api.call("PATCH", "/v1/bindings", {"dry_run": dry_run}, edit)
    report(outcome, as_json, difference_lines(outcome, _SHOWN))


@command.command()
@click.option("--psid", type=_PSID, help="The port set, on a shared address.")
@click.option("--psid-length", type=_BITS, help="By default that of the address's other softwires, or 0.")
@click.option("--psid-offset", type=_BITS, help="By default that of the address's other softwires, or 0.")
@click.option("--br", metavar="ADDRESS", help="The BR address. Needed unless the table has exactly one.")
@reference_option
@click.option("--overwrite", is_flag=True, help="Take the port set from its holder, or change its reference.")
@dry_run_option
@json_option
@click.argument("ipv4")
@click.argument("b4")
@with_api
def add(api: Api, overwrite: bool, dry_run: bool, as_json: bool, **softwire: object) -> None:
    """Bind IPV4, or a port set on it, to the subscriber at B4.

    B4 is an address, or the delegated prefix from which the B4 makes its address.
    """
    _edit(api, {"add": [softwire], "overwrite": overwrite}, dry_run, as_json)


@command.command()
@click.option("--psid", type=_PSID, help="The port set, on a shared address.")
@click.option("--all", "every", is_flag=True, help="Every softwire of the address.")
@dry_run_option
@removal_options
@json_option
@click.argument("address")
@with_api
def remove(api: Api, psid: int | None, every: bool, dry_run: bool, as_json: bool, address: str) -> None:
    """Remove the softwire of an IPv4 or B4 ADDRESS, or the only one in an IPv6 prefix."""
    if every and psid is not None:
        raise click.UsageError("give either --psid or --all")
    removals: list[Document] = [{"ipv4": address, "psid": psid, "all": every}]
    if ":" in address:
        found = api.call("GET", "/v1/bindings", _by_address(address))["bindings"]
        removals = [
            {key: s[key] for key in ("ipv4", "psid", "b4")} for s in found if psid in (None, s["psid"])
        ]
        if not removals:
            raise NotFoundError(f"{address} has no such softwire")
        if len(removals) > 1 and "/" in address:
            raise InputError(f"{address} has {len(removals):,} softwires, and a prefix removes only one")
        if len(removals) > 1 and not every:
            raise InputError(f"{address} has {len(removals):,} softwires: give --all, or an IPv4 address")
    _edit(api, {"remove": removals}, dry_run, as_json)


def _pass_on_warning(response: HTTPResponse) -> None:
    if message := response.headers["X-Warning"]:
        warn(message)


def _print_listing(api: Api, query: Query) -> None:
    with api.open("GET", "/v1/bindings", query) as response, progress_bar(not sys.stdout.isatty()) as show:
        _pass_on_warning(response)
        for lines in listed_lines(response, show):
            click.echo("".join(f"{line}\n" for line in lines).encode(), nl=False)


@command.command("list")
@click.option("--reference", metavar="TEXT", help="Only those with this reference.")
@json_option
@click.argument("address", required=False)
@with_api
def list_softwires(api: Api, reference: str | None, as_json: bool, address: str | None) -> None:
    """List the softwires: all, or those of an IPv4 or B4 ADDRESS or prefix."""
    query = _by_address(address) | {"reference": reference}
    if as_json:
        return _print_listing(api, query)
    query["format"] = "csv"
    with api.open("GET", "/v1/bindings", query) as response, progress_bar(not sys.stdout.isatty()) as show:
        if len(response.readline().split(b",")) > len(_TITLES):
            return _print_with_references(listed_lines(response, show))
        click.echo(_COLUMNS.format(*_TITLES), nl=False)
        for lines in listed_lines(response, show):
            click.echo("".join(_COLUMNS.format(*line.split(",")) for line in lines), nl=False)


def _print_with_references(batches: Iterator[list[str]]) -> None:
    from lwaftr._formats import references

    def line(*cells: str) -> str:
        return _COLUMNS.format(*cells[:5], f"{cells[5]:24}  {cells[6]}".rstrip())

    click.echo(line(*_TITLES, "reference"), nl=False)
    for lines in batches:
        click.echo(
            "".join(line(*row[:6], references.from_cell(row[6])) for row in csv.reader(lines)), nl=False
        )


@command.command()
@time_option("--at", "Who held it then: 2025-03-04T14:05:00+01:00, or seconds since 1970. No zone means UTC.")
@time_option("--since", "Everyone who has held it from then on.")
@time_option("--until", "Everyone who held it up to then.")
@json_option
@click.argument("address")
@click.argument("port", type=_PSID, required=False)
@with_api
def show(api: Api, as_json: bool, address: str, port: int | None, **times: str | None) -> None:
    """Say who holds an IPv4 ADDRESS and PORT, or what a B4 ADDRESS holds."""
    address, port = split_port(address, port)
    answer = api.call("GET", "/v1/holders", _by_address(address) | {"port": port} | times)
    if times["since"] and answer["since"] == answer["history_begins"]:
        warn(f"the history begins at {answer['since']}, and nothing is known of the time before")
    if as_json:
        print_json(answer)
    elif not answer["holders"]:
        subject = address if port is None else f"{address} port {port}"
        when = f"from {answer['since']} to {answer['at']}" if "since" in answer else f"at {answer['at']}"
        click.echo(
            f"no softwire had {subject} {when}" if any(times.values()) else f"no softwire has {subject}"
        )
    else:
        for holder in answer["holders"]:
            click.echo(f"{describe(holder)}\n  ports {port_list(holder)}")
            click.echo(f"  from {holder['since']} until {holder['until'] or 'now'}")
            for reference in holder.get("earlier_references", []):
                click.echo(f"  earlier reference {reference}")
    if not answer["holders"]:
        sys.exit(EXIT_NOT_FOUND)


@command.command("import")
@click.option("--replace/--merge", help="Remove the softwires that the file lacks, or keep them (default).")
@click.option("--allow-empty", is_flag=True, help="Let a file without softwires replace the table.")
@_reference_column
@dry_run_option
@removal_options
@json_option
@click.argument("file", type=FILE)
@with_api
def import_file(
    api: Api,
    replace: bool,
    allow_empty: bool,
    reference_column: str | None,
    dry_run: bool,
    as_json: bool,
    file: Path,
) -> None:
    """Import FILE's softwires, all or none, writing only what differs.

    FILE is CSV, an export in JSON or one of Snabb's formats, or - for standard input.
    """
    query = {"mode": "replace" if replace else "merge", "allow_empty": allow_empty, "dry_run": dry_run}
    outcome = upload(api, "POST", _IMPORT, file, query | {"reference_column": reference_column})
    report(outcome, as_json, difference_lines(outcome, _SHOWN))


@command.command()
@_reference_column
@json_option
@click.argument("file", type=FILE)
@with_api
def diff(api: Api, reference_column: str | None, as_json: bool, file: Path) -> None:
    """Show how FILE differs from the running table: - for what it lacks, + for what only it has."""
    query = {"mode": "replace", "allow_empty": True, "dry_run": True, "differences": "all"}
    outcome = upload(api, "POST", _IMPORT, file, query | {"reference_column": reference_column})
    if as_json:
        print_json(outcome)
    else:
        click.echo("\n".join(difference_lines(outcome)))
    if outcome["differences"] or outcome.get("references_changed"):
        sys.exit(EXIT_NOT_FOUND)


@command.command()
@click.option(
    "--to",
    type=click.Choice(["csv", "snabb-table", "json"]),
    help="The format to write. By default csv, snabb-table for a .conf file, or json for a .json file.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --to json.")
@click.option("--force", is_flag=True, help="Overwrite a file that exists.")
@time_option("--at", "The table as it was then.")
@click.option("--revision", type=click.IntRange(min=1), help="The table as that revision left it.")
@click.argument("output", type=FILE, default="-")
@with_api
def export(api: Api, to: str | None, as_json: bool, force: bool, output: Path, **moment: object) -> None:
    """Write every softwire to OUTPUT, or to standard output."""
    from lwaftr._formats import write_files

    by_name = {".conf": "snabb-table", ".json": "json"}.get(output.suffix.lower(), "csv")
    query = {"format": ("json" if as_json else to or by_name).removesuffix("-table"), **moment}
    if str(output) == "-":
        return _print_listing(api, query)
    if os.path.lexists(output) and not force:
        raise InputError("the file exists: give --force to overwrite it", output)
    with api.open("GET", "/v1/bindings", query) as response, progress_bar() as show:
        _pass_on_warning(response)
        write_files({output: (f"{line}\n" for lines in listed_lines(response, show) for line in lines)})
    click.echo(f"wrote {int(response.headers['X-Total-Count']):,} softwires to {output}", err=True)
