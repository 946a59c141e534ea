"""`lwaftr config`: check, convert and generate files, and manage a running controller as Snabb is."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

import click

from lwaftr import _formats
from lwaftr._cli._config_live import COMMANDS
from lwaftr._cli._options import behaviour_option, intent_for, target_option, warn
from lwaftr._domain import PRESETS, BindingTable, InputError, PortLayout, Settings, Softwire
from lwaftr._formats import configuration_files, generate_softwires, read_either, write_files

_FILE = click.Path(dir_okay=False, path_type=Path, readable=False)
_FORMAT_OF_SUFFIX = {".toml": "toml", ".conf": "snabb", ".csv": "csv"}
_force = click.option("--force", is_flag=True, help="Overwrite files that exist.")


@click.group(name="config", commands=COMMANDS)
def command() -> None:
    """Check, convert and generate files, or manage a running controller as `snabb config` does."""


@command.command()
@click.argument("file", type=_FILE)
@target_option
@behaviour_option
def check(file: Path, target_name: str, behaviour: str | None) -> None:
    """Validate a configuration with its bindings and filters, or a bindings file, for a target."""
    from lwaftr._formats import load_target
    from lwaftr._tables import check_capacity

    details = []
    configuration = read_either(file, behaviour)
    target = load_target(target_name)
    if isinstance(configuration, BindingTable):
        table = configuration
        try:
            check_capacity(target, table)
        except InputError as error:
            raise InputError(error.cause, file) from None
        for doubt in _formats.doubts(table):
            warn(f"{file}: {doubt}")
    else:
        table, settings = configuration.bindings, configuration.settings
        filters = intent_for(configuration, file, target).filters
        preset = next((name for name in PRESETS if PRESETS[name] == settings.behaviour), "custom")
        details = [
            f"behaviour: {preset}",
            f"instances: {', '.join(i.name for i in settings.instances) or 'none'}",
        ]
        details += [f"{slot} filter rows: {len(each.rows):,}" for slot, each in filters.items()]
    click.echo(f"{file} is valid")
    details.append(f"softwires: {len(table):,}")
    details.append(f"IPv4 addresses: {len(table.addresses):,}")
    details.append(f"BR addresses: {len(table.br_addresses):,}")
    click.echo("\n".join(f"  {detail}" for detail in details))


@command.command()
@click.argument("source", type=_FILE)
@click.argument("output", type=_FILE)
@click.option(
    "--to",
    type=click.Choice(["toml", "snabb", "csv", "snabb-table", "ietf", "ietf-json"]),
    help="The format to write. By default .toml, .conf or .csv decides.",
)
@behaviour_option
@_force
def convert(source: Path, output: Path, to: str | None, behaviour: str | None, force: bool) -> None:
    """Write SOURCE in another format.

    toml (with a CSV file beside it) and snabb are whole configurations. csv and snabb-table hold only the
    bindings. ietf and ietf-json are RFC 8676's model, with the bindings and a few settings. These four can go
    to standard output with - as OUTPUT.
    """
    to = to or _FORMAT_OF_SUFFIX.get(output.suffix.lower())
    if to is None:
        raise InputError("the name does not tell the format: give --to", output)
    if to in ("csv", "snabb-table"):
        _refuse_overwriting([output], force)
        found = read_either(source)
        _write_bindings(output, found if isinstance(found, BindingTable) else found.bindings, to)
        return
    if to in ("ietf", "ietf-json"):
        from lwaftr._management import export_ietf

        _refuse_overwriting([output], force)
        found = read_either(source)
        settings, table = (
            (Settings(()), found) if isinstance(found, BindingTable) else (found.settings, found.bindings)
        )
        return _write(output, export_ietf(settings, table, to == "ietf-json"))
    if str(output) == "-":
        raise InputError("a whole configuration needs a file name, not -")
    whole: Literal["toml", "snabb"] = "toml" if to == "toml" else "snabb"
    files = configuration_files(output, whole)
    _refuse_overwriting(files, force)
    configuration = _formats.read_configuration(source, behaviour)
    for message in (
        *configuration.warnings,
        *(f"{source}: {key} has no effect here, and is left out" for key in configuration.ignored),
        *_formats.write_configuration(output, configuration.settings, configuration.bindings, whole),
    ):
        warn(message)
    click.echo(f"wrote {' and '.join(map(str, files))}", err=True)


def _address(parse: Callable[[str], int]) -> Callable[[click.Context, click.Parameter, str], int]:
    def callback(_context: click.Context, _parameter: click.Parameter, text: str) -> int:
        try:
            return parse(text)
        except InputError as error:
            raise click.BadParameter(error.cause) from None

    return callback


_IPV4, _IPV6 = _address(_formats.parse_ipv4), _address(_formats.parse_ipv6)


@command.command(context_settings={"show_default": True})
@click.argument("count", type=click.IntRange(min=0))
@click.argument("output", type=_FILE, default="-")
@click.option("--first-ipv4", default="198.18.0.0", callback=_IPV4, help="The first IPv4 address.")
@click.option("--first-b4", default="2001:db8:b4::1", callback=_IPV6, help="The first B4 address.")
@click.option("--br", default="2001:db8:ffff::1", callback=_IPV6, help="The BR address.")
@click.option("--psid-length", type=click.IntRange(0, 16), default=6, help="0 gives whole addresses.")
@click.option("--psid-offset", type=click.IntRange(0, 16), default=0, help="The port bits before the PSID.")
@click.option(
    "--first-psid",
    type=click.IntRange(0, 65535),
    help="The first PSID on each address. By default, with no offset, the first above port 1023.",
)
@click.option(
    "--to",
    type=click.Choice(["csv", "snabb-table"]),
    help="The format to write. By default csv, or snabb-table for a .conf file.",
)
@_force
def generate(
    count: int,
    output: Path,
    first_ipv4: int,
    first_b4: int,
    br: int,
    psid_length: int,
    psid_offset: int,
    first_psid: int | None,
    to: str | None,
    force: bool,
) -> None:
    """Write COUNT softwires on consecutive addresses to OUTPUT, or to standard output."""
    if to is None and output.suffix.lower() == ".toml":
        raise InputError("this command writes bindings, not settings: name a .csv file", output)
    layout = PortLayout(psid_length, psid_offset)
    softwires = generate_softwires(count, first_ipv4, layout, first_b4, br, first_psid)
    _refuse_overwriting([output], force)
    _write_bindings(output, softwires, to or _FORMAT_OF_SUFFIX.get(output.suffix.lower(), "csv"))


def _write_bindings(output: Path, softwires: Iterable[Softwire], to: str) -> None:
    _write(output, _formats.format_bindings(softwires, "csv" if to == "csv" else "snabb"))


def _write(output: Path, lines: Iterable[str]) -> None:
    if str(output) != "-":
        write_files({output: lines})
        click.echo(f"wrote {output}", err=True)
        return
    try:
        sys.stdout.writelines(lines)
        sys.stdout.flush()
    except BrokenPipeError:
        raise  # Click exits quietly, as a reader such as `head` expects.
    except OSError as error:
        raise InputError(f"cannot write to standard output: {error.strerror}") from None


def _refuse_overwriting(files: Iterable[Path], force: bool) -> None:
    for file in files:
        if not force and str(file) != "-" and os.path.lexists(file):
            raise InputError("the file exists: give --force to overwrite it", file)
