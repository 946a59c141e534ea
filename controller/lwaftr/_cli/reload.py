"""`lwaftr reload`."""

import click

from lwaftr._cli._remote import difference_lines, dry_run_option, following, json_option, report, with_api
from lwaftr._cli._removals import removal_options
from lwaftr._client import Api

_SHOWN = 10


@click.command()
@click.option(
    "--prefer",
    type=click.Choice(["file", "store"]),
    help="Which wins if the file and the API have changed the same thing, or the file has been emptied.",
)
@dry_run_option
@removal_options
@json_option
@with_api
def command(api: Api, prefer: str | None, dry_run: bool, as_json: bool) -> None:
    """Apply the edits made to the running controller's configuration file.

    Changes made through the API stay. A file with a fault changes nothing. SIGHUP does the same.
    """
    with following(api):
        outcome = api.call("POST", "/v1/reload", {"prefer": prefer, "dry_run": dry_run})
    lines = ["the settings changed"] if outcome["settings_changed"] else []
    lines += [f"the {slot} filter changed" for slot in outcome["filters_changed"]]
    report(outcome, as_json, lines + difference_lines(outcome, _SHOWN))
