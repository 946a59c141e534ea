"""The `lwaftr filter` commands that talk to a running service."""

from pathlib import Path

import click

from lwaftr._cli._options import warn
from lwaftr._cli._remote import (
    dry_run_option,
    following,
    json_option,
    print_json,
    print_table,
    report,
    with_api,
)
from lwaftr._client import Api
from lwaftr._domain import FilterSlot, InputError
from lwaftr._formats import limits, text

_SLOTS = [slot.value for slot in FilterSlot]
_EXPRESSION_WIDTH = 50


def _change(api: Api, filters: dict[str, str | None], name: str | None, dry_run: bool, as_json: bool) -> None:
    with following(api):
        outcome = api.call("PATCH", "/v1/filters", {"name": name, "dry_run": dry_run}, filters)
    lines = [
        f"{slot}: {each['rows']:,} of {each['capacity']:,} rows" if each["expression"] else f"{slot}: cleared"
        for slot, each in outcome["filters"].items()
    ]
    report(outcome, as_json, lines)


@click.command("set")
@click.option("-F", "--file", "from_file", is_flag=True, help="EXPR names a file that holds the filter.")
@dry_run_option
@json_option
@click.argument("slot", type=click.Choice(_SLOTS))
@click.argument("expr")
@with_api
def set_filter(api: Api, from_file: bool, dry_run: bool, as_json: bool, slot: str, expr: str) -> None:
    """Replace a filter on the running lwAFTR, in one atomic step.

    EXPR says what passes. If it is refused, the filter in force stays.
    """
    expression = text.read(Path(expr), limits.MAX_SETTINGS_BYTES).text if from_file else expr
    if not expression.strip():
        raise InputError(
            "the filter is empty: `lwaftr filter clear` removes one", expr if from_file else None
        )
    _change(api, {slot: expression}, expr if from_file else None, dry_run, as_json)


@click.command()
@click.option("--all", "every", is_flag=True, help="Clear all four.")
@dry_run_option
@json_option
@click.argument("slots", type=click.Choice(_SLOTS), nargs=-1)
@with_api
def clear(api: Api, every: bool, dry_run: bool, as_json: bool, slots: tuple[str, ...]) -> None:
    """Remove filters from the running lwAFTR, so that everything passes there."""
    if every == bool(slots):
        raise click.UsageError("name the filters to clear, or give --all")
    _change(api, dict.fromkeys(slots or _SLOTS), None, dry_run, as_json)


@click.command()
@json_option
@click.argument("slot", type=click.Choice(_SLOTS), required=False)
@with_api
def show(api: Api, as_json: bool, slot: str | None) -> None:
    """Show the filters in force: rows used, capacity and hits.

    For one filter it also prints the whole expression, and the hits of each row that has any.
    """
    answer = api.call("GET", "/v1/filters")
    filters = {slot: answer["filters"][slot]} if slot else answer["filters"]
    for message in answer["warnings"]:
        warn(f"the hits are incomplete: {message}")
    if as_json:
        print_json(answer | {"filters": filters})
        return
    rows = [
        (name, each["rows"], each["capacity"], each["passed"], each["denied"], _brief(each["expression"]))
        for name, each in filters.items()
    ]
    print_table(
        [("filter", "rows", "capacity", "permit hits", "deny hits", "expression"), *rows], [1, 2, 3, 4]
    )
    if slot and filters[slot]["expression"]:
        click.echo(f"\n{filters[slot]['expression'].rstrip()}")
        if hits := [(row, count) for row, count in enumerate(filters[slot]["hits"], 1) if count]:
            click.echo()
            print_table([("row", "hits"), *hits], [0, 1])


def _brief(expression: str | None) -> str:
    line = " ".join((expression or "(none)").split())
    return line if len(line) <= _EXPRESSION_WIDTH else line[: _EXPRESSION_WIDTH - 3] + "..."


COMMANDS: list[click.Command] = [set_filter, show, clear]
