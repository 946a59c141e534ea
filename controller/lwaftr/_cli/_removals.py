"""Asking before a change that removes a large share of the softwires. The controller says when it is one."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lwaftr._client import Api
from lwaftr._domain import InputError, UnconfirmedError


def removal_options(function: Callable[..., None]) -> Callable[..., None]:
    """`call_with_consent` takes their values."""
    function = click.option(
        "--allow-removal",
        type=click.IntRange(min=0),
        metavar="N",
        help="Let a large removal of up to N softwires through, also past `run --max-removal`.",
    )(function)
    return click.option(
        "-y", "--yes", "unasked", is_flag=True, envvar="LWAFTR_YES", help="Do not ask before a large removal."
    )(function)


def call_with_consent(
    function: Callable[..., None], socket: Path, timeout: int | None, arguments: dict[str, Any]
) -> None:
    """A command is run again after a yes, so one that reads a pipe or its standard input cannot ask."""
    unasked, allowed = arguments.pop("unasked", True), arguments.pop("allow_removal", None)
    repeatable = all(os.path.isfile(each) for each in arguments.values() if isinstance(each, Path))
    repeatable &= arguments.get("value", "") is not None
    asks = allowed is None and repeatable and not unasked and _at_terminal()
    try:
        function(Api(socket, timeout, "ask" if asks else allowed), **arguments)
    except UnconfirmedError as error:
        if not click.confirm(f"lwaftr: {error}. Go on?", err=True):
            raise InputError("nothing was changed") from None
        function(Api(socket, timeout, error.removes), **arguments)


def _at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())
