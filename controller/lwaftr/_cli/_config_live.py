"""The subcommands of `lwaftr config` that reach a running controller. Their arguments are Snabb's."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click

from lwaftr._cli._listen import listen_to
from lwaftr._cli._named import by_name, format_option, print_answer, print_default_option
from lwaftr._cli._options import FILE
from lwaftr._cli._remote import difference_lines, dry_run_option, json_option, print_json, print_table, report
from lwaftr._cli._removals import removal_options
from lwaftr._client import Api, Query
from lwaftr._domain import InputError
from lwaftr._formats import limits

_PATH = click.argument("path")
_VALUE = click.argument("value", required=False)


def _schema_options(function: Callable[..., None]) -> Callable[..., None]:
    schema = click.option(
        "-s", "--schema", "--schema-name", help="ietf-softwire-br, the default, or snabb-softwire-v3."
    )
    revision = click.option(
        "-r", "--revision", "--revision-date", help="Require this revision of the schema."
    )
    return schema(revision(function))


def _reader(name: str, route: str, summary: str) -> click.Command:
    @click.command(name, help=summary)
    @_schema_options
    @format_option
    @print_default_option
    @json_option
    @by_name
    @_PATH
    def read(api: Api, form: str, as_json: bool, **query: object) -> None:
        print_answer(api, route, query | {"format": "json" if as_json else form})

    return read


def _change(api: Api, method: str, query: Query, body: bytes | Iterable[bytes] | None, as_json: bool) -> None:
    with api.open(method, "/v1/config", query, body) as response:
        outcome = json.load(response)
    report(outcome, as_json, difference_lines(outcome) if outcome["dry_run"] else [])


def _body(file: BinaryIO) -> bytes | Iterable[bytes]:
    """A short one is sent whole, which spares the controller a file and a worker."""
    start = file.read(limits.MAX_INLINE_VALUE)
    if len(start) < limits.MAX_INLINE_VALUE:
        return start
    return chain([start], iter(partial(file.read, 1 << 20), b""))


def _writer(name: str, method: str, summary: str) -> click.Command:
    @click.command(name, help=f"{summary} Without VALUE, it is read from standard input.")
    @_schema_options
    @dry_run_option
    @removal_options
    @json_option
    @by_name
    @_PATH
    @_VALUE
    def write(api: Api, value: str | None, as_json: bool, **query: object) -> None:
        body = _body(sys.stdin.buffer) if value is None else os.fsencode(value)
        _change(api, method, query, body, as_json)

    return write


@click.command()
@_schema_options
@dry_run_option
@json_option
@by_name
@_PATH
def remove(api: Api, as_json: bool, **query: object) -> None:
    """Remove the list entry at PATH."""
    _change(api, "DELETE", query, None, as_json)


@click.command()
@_schema_options
@dry_run_option
@removal_options
@json_option
@by_name
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def load(api: Api, file: Path, as_json: bool, **query: object) -> None:
    """Replace the settings and all softwires by those in FILE."""
    try:
        opened = file.open("rb")
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", file) from None
    with opened:
        _change(api, "PUT", query | {"path": "/", "name": file}, _body(opened), as_json)


@click.command()
@_schema_options
@click.option("-c", "--socket", type=FILE, help="Serve one client on this Unix socket, not standard input.")
@click.option("--json", is_flag=True, expose_value=False, help="It speaks JSON in any case.")
@by_name
def listen(api: Api, socket: Path | None, **query: object) -> None:
    """Carry out requests in JSON, in order, as the only one to change the configuration."""
    listen_to(api, query, socket)


@click.command()
@json_option
@by_name
def shutdown(api: Api, as_json: bool) -> None:
    """Stop the controller, as SIGTERM does."""
    answer = api.call("POST", "/v1/shutdown")
    if as_json:
        print_json(answer)


@click.command()
@json_option
@by_name
def stored(api: Api, as_json: bool) -> None:
    """List the settings that are stored, and so overrule the file's."""
    answer = api.call("GET", "/v1/config/stored")
    if as_json:
        return print_json(answer)
    rows = [(each["path"], each["value"] or "-", each["in_file"] or "-") for each in answer["settings"]]
    if not rows:
        return click.echo("no setting is stored: the file decides them all")
    print_table([("PATH", "STORED", "IN THE FILE"), *rows])


@click.command()
@dry_run_option
@json_option
@by_name
@_PATH
def unset(api: Api, as_json: bool, **query: object) -> None:
    """Let the file decide again the settings at PATH, which is in snabb-softwire-v3."""
    outcome = api.call("DELETE", "/v1/config/stored", query)
    report(outcome, as_json, [f"unset {path}" for path in outcome["unset"]])


COMMANDS = (
    _reader("get", "/v1/config", "Print the configuration at PATH."),
    _reader("get-state", "/v1/config/state", "Print the counters at PATH."),
    _writer("set", "PUT", "Replace what is at PATH by VALUE."),
    _writer("add", "POST", "Add the entries in VALUE to the list at PATH."),
    *(remove, load, listen, shutdown, stored, unset),
)
