"""Asking before a change that removes a large share of the softwires. The controller says when it is one."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lwaftr._domain import InputError, UnconfirmedError


def removal_options(function: Callable[..., None]) -> Callable[..., None]:
    """For a command `with_api`, which takes their values. One without them asks all the same."""
    function = click.option(
        "--allow-removal",
        type=click.IntRange(min=0),
        metavar="N",
        help="Let a large removal of up to N softwires through, also past `run --max-removal`.",
    )(function)
    return click.option(
        "-y", "--yes", "unasked", is_flag=True, envvar="LWAFTR_YES", help="Do not ask before a large removal."
    )(function)


def consent(arguments: dict[str, Any]) -> int | str | None:
    """A command is run again after a yes, so one that reads a pipe cannot ask."""
    unasked, allowed = arguments.pop("unasked", False), arguments.pop("allow_removal", None)
    repeatable = all(each.is_file() for each in arguments.values() if isinstance(each, Path))
    at_terminal = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
    return "ask" if allowed is None and at_terminal and repeatable and not unasked else allowed


def confirmed(error: UnconfirmedError) -> int:
    if not click.confirm(f"lwaftr: {error}. Go on?", err=True):
        raise InputError("nothing was changed")
    return error.removes
