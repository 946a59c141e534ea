"""`lwaftr undo`."""

import click

from lwaftr._cli._remote import dry_run_option, following, json_option, report, with_api
from lwaftr._cli._removals import removal_options
from lwaftr._cli.history import change_lines
from lwaftr._client import Api


@click.command()
@click.option("--partly", is_flag=True, help="Leave the port sets that were changed later; undo the rest.")
@dry_run_option
@removal_options
@json_option
@click.argument("revision", type=click.IntRange(min=1))
@with_api
def command(api: Api, partly: bool, dry_run: bool, as_json: bool, revision: int) -> None:
    """Take back a REVISION of `lwaftr history`, as a new change.

    It is refused if a later change builds on that one.
    """
    with following(api):
        outcome = api.call("POST", f"/v1/history/{revision}/undo", {"dry_run": dry_run, "partly": partly})
    done = f"revision {revision} " + ("can be undone" if dry_run else f"is undone by {outcome['revision']}")
    done += ", but for any port set that a warning names" * partly
    report(outcome, as_json, [*change_lines(outcome), done])
