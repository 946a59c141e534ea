"""Options and steps that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lwaftr._errors import InputError
from lwaftr._settings import PRESETS

if TYPE_CHECKING:
    from lwaftr._pipeline.intent import Intent
    from lwaftr._switch.target import Target

FILE = click.Path(path_type=Path)
_MAX_CPU = 4095

target_option = click.option(
    "--target",
    "target_name",
    default="softswitch",
    metavar="TARGET",
    help="softswitch (the default), bmv2, or another folder or file under target-configs.",
)
behaviour_option = click.option(
    "--behaviour", type=click.Choice(list(PRESETS)), help="Use this preset, whatever the configuration says."
)


def _parse_cpus(context: click.Context, parameter: click.Parameter, text: str | None) -> list[int]:
    cpus: list[int] = []
    for part in text.split(",") if text else ():
        first, _, last = part.strip().partition("-")
        last = last or first
        if not (first.isdecimal() and last.isdecimal() and int(first) <= int(last) <= _MAX_CPU):
            raise click.BadParameter(f"{text!r} is not a list of CPUs such as 1 or 2-3,6")
        cpus += range(int(first), int(last) + 1)
    return cpus


cpu_option = click.option(
    "--cpu", "cpus", metavar="CPUS", callback=_parse_cpus, help="Forward on these CPUs, such as 1 or 2-3."
)


def warn(message: str) -> None:
    click.echo(f"lwaftr: warning: {message}", err=True)


def load_intent(conf: Path, behaviour: str | None, target: "Target") -> "Intent":
    """Read a configuration for a target, and print its warnings."""
    from lwaftr._config import load
    from lwaftr._pipeline.intent import make_intent

    configuration = load(conf, behaviour)
    try:
        intent = make_intent(target, configuration.settings, configuration.bindings)
    except InputError as error:
        raise InputError(error.cause, error.file or conf, error.line) from None
    for message in (*configuration.warnings, *(w for each in intent.filters.values() for w in each.warnings)):
        warn(message)
    return intent
