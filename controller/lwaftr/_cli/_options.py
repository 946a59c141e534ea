"""Options and steps that several commands share."""

import importlib
import math
from collections.abc import Callable, Mapping
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lwaftr._domain import PRESETS, FilterSource, InputError, read_time

if TYPE_CHECKING:
    from click.decorators import FC

    from lwaftr._domain import Instance, Target
    from lwaftr._formats import Configuration
    from lwaftr._packets import Capture
    from lwaftr._tables import Intent

FILE = click.Path(path_type=Path)
_MAX_CPU = 4095


class LazyGroup(click.Group):
    """`modules` names, for each further subcommand, the module whose `command` it is."""

    def __init__(self, modules: Mapping[str, str], **options: Any) -> None:
        super().__init__(**options)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), *self._modules]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return super().get_command(ctx, cmd_name)
        command: click.Command = importlib.import_module(self._modules[cmd_name]).command
        return command


class Range(click.FloatRange):
    """Click's own lets `nan` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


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


def split_port(address: str, port: int | None) -> tuple[str, int | None]:
    """An address and a port, also when they are given as IPV4:PORT, as logs write them."""
    if port is not None or address.count(":") != 1:
        return address, port
    address, digits = address.split(":")
    if not (digits.isdecimal() and len(digits) <= 5 and int(digits) <= 65535):
        raise InputError(f"{digits!r} is not a port from 0 to 65535")
    return address, int(digits)


def time_option(name: str, help: str) -> "Callable[[FC], FC]":
    """Its value always has a zone."""

    def with_zone(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
        if text is None:
            return None
        if (moment := read_time(text)).tzinfo is None:
            warn(f"{text} has no time zone, and is taken as UTC")
        return moment.replace(tzinfo=UTC).isoformat()

    return click.option(name, metavar="TIME", callback=with_zone, help=help)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def read_filter(path: Path) -> FilterSource:
    from lwaftr._formats import limits, text

    return FilterSource(text.read(path, limits.MAX_SETTINGS_BYTES).text, str(path))


def warn(message: str) -> None:
    click.echo(f"lwaftr: warning: {message}", err=True)


def load_arrivals(path: Path, instance: "Instance | None", longest: int) -> "Capture":
    """Read a capture as whole frames for an instance, and print its warnings."""
    from lwaftr._packets import arrivals, read_capture

    capture = arrivals(read_capture(path), instance, longest)
    for message in capture.warnings:
        warn(message)
    return capture


def load_intent(conf: Path, behaviour: str | None, target: "Target") -> "Intent":
    """Read a configuration for a target, and print its warnings."""
    from lwaftr._formats import load

    return intent_for(load(conf, behaviour), conf, target)


def intent_for(configuration: "Configuration", conf: Path, target: "Target") -> "Intent":
    from lwaftr._tables import make_intent, with_effective_mtus

    try:
        intent = make_intent(target, configuration.settings, configuration.bindings)
    except InputError as error:
        raise InputError(error.cause, error.file or conf, error.line) from None
    _, lowered = with_effective_mtus(target, configuration.settings)
    of_filters = (message for each in intent.filters.values() for message in each.warnings)
    for message in (*configuration.warnings, *lowered, *of_filters):
        warn(message)
    return intent
