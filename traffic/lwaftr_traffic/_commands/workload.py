"""`lwaftr workload`: write captures and filter sets that fit a configuration."""

from pathlib import Path

import click

from lwaftr._cli import behaviour_option, warn
from lwaftr_traffic import _options, _workload_folder
from lwaftr_traffic._filter_sets import REPORT_SETS, TITLES
from lwaftr_traffic._workload import make_workload, parse_size


@click.command(name="workload", context_settings={"show_default": True})
@click.argument("conf", type=_options.PATH)
@click.option("--out", type=_options.PATH, required=True, help="The folder to write.")
@_options.size_option(default=_options.DEFAULT_SIZE)
@_options.flows_option
@click.option(
    "--filters",
    type=click.Choice(list(TITLES)),
    multiple=True,
    default=REPORT_SETS,
    help="A filter set to write a configuration for. Repeatable.",
)
@behaviour_option
def command(
    conf: Path, out: Path, size: str, flows: int | None, filters: tuple[str, ...], behaviour: str | None
) -> None:
    """Write captures and filter sets that fit a configuration.

    The folder gets v4.pcap, v6.pcap, and a copy of CONF for each filter set, which replaces CONF's filters.
    """
    sizes = parse_size(size)
    configuration = _options.load_configuration(conf, behaviour)
    workload = make_workload(configuration.settings, configuration.bindings, sizes, flows)
    variants = {name: workload.with_filters(name) for name in filters}
    confs = _workload_folder.write_workload(out, workload, configuration.bindings, variants)
    for side in ("ipv4", "ipv6"):
        before, after = (getattr(s, side).mtu for s in (configuration.settings, workload.settings))
        if before != after:
            warn(f"the {side} MTU is raised from {before} to {after}, to avoid fragments")
    click.echo(f"{workload.flows} flows each way: {' '.join(map(str, _workload_folder.captures(out)))}")
    for path in confs:
        click.echo(f"{TITLES[path.stem]}: {path}")
