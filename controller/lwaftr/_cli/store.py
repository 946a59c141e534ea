"""`lwaftr store`."""

import asyncio
import shutil
from pathlib import Path

import click

from lwaftr._cli._options import FILE, warn
from lwaftr._cli._remote import Document, json_option, print_json, with_api
from lwaftr._client import Api
from lwaftr._domain import LwaftrError
from lwaftr._state import InUseError, backups, open_store


@click.group()
def command() -> None:
    """Back up, restore, check and share the store."""


def _report(verb: str, summary: Document, as_json: bool) -> None:
    line = "{softwires:,} softwires at revision {revision:,}, of {time}".format(**summary)
    print_json(summary) if as_json else click.echo(f"{verb}: {line}")


def _state() -> Path:
    """A folder that a controller has is read through the controller."""
    state: Path | None = click.get_current_context().params["state"]
    if state is None:
        raise InUseError
    return state


@command.command()
@click.argument("file", type=FILE)
@json_option
@with_api
def backup(api: Api, file: Path, as_json: bool) -> None:
    """Write a checked copy of the store, as it is at one moment, to FILE.

    With --state, the controller need not be running.
    """
    with backups.saving(file) as path:
        try:
            backups.copy_folder(_state(), path)
        except InUseError:
            with api.open("GET", "/v1/store/backup") as response, path.open("wb") as copy:
                shutil.copyfileobj(response, copy)
                if response.length:
                    raise LwaftrError(f"the controller at {api.path} stopped while answering") from None
        summary = backups.check_copy(path)
    _report("backed up", summary._asdict() | {"file": str(file)}, as_json)


@command.command()
@click.argument("file", type=FILE, required=False)
@json_option
@with_api
def check(api: Api, file: Path | None, as_json: bool) -> None:
    """Check that the store, or the backup FILE, is whole and agrees with its own history.

    With --state, the controller need not be running.
    """
    try:
        summary = (backups.check_file(file) if file else backups.check_folder(_state()))._asdict()
    except InUseError:
        summary = api.call("GET", "/v1/store/check")
    _report("sound", summary, as_json)


@command.command()
@click.argument("file", type=FILE)
@click.option("--state", type=FILE, metavar="DIR", required=True, help="The stopped controller's folder.")
@json_option
def restore(file: Path, state: Path, as_json: bool) -> None:
    """Make the backup FILE the store. The store that it replaces is kept."""
    summary, replaced, kept = backups.restore(file, state)
    more = {"replaced_revision": replaced or None, "kept": kept and str(kept)}
    _report("restored", summary._asdict() | more, as_json)
    if kept and not as_json:
        click.echo(f"the store that it replaces is in {kept}")
    if replaced > summary.revision:
        warn(
            f"revisions {summary.revision + 1:,} to {replaced:,} are undone: if a switch still holds them, "
            "start once with --accept-store"
        )


@command.command()
@click.argument("url", envvar="LWAFTR_STORE")
@click.option("--state", type=FILE, metavar="DIR", required=True, help="The stopped controller's folder.")
@json_option
def move(url: str, state: Path, as_json: bool) -> None:
    """Move the store, with its history, into the empty PostgreSQL database at URL.

    DIR becomes that node's copy of it. Start the node with --store URL from then on.
    """
    from lwaftr._shared import Address, fill

    address, summary = Address(url), backups.check_folder(state)
    with open_store(state) as store:
        asyncio.run(fill(address, store))
    _report(f"moved to {address}", summary._asdict() | {"store": str(address)}, as_json)


@command.command()
@click.argument("node")
@json_option
@with_api
def forget(api: Api, node: str, as_json: bool) -> None:
    """Stop waiting for a NODE that is gone for good. Its switches must not forward any more."""
    answer = api.call("DELETE", "/v1/store/nodes", {"name": node})
    print_json(answer) if as_json else click.echo(f"forgot {node}")
