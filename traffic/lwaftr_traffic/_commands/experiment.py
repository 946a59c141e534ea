"""`lwaftr experiment`: measure on this machine what filters cost, and write a report."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from lwaftr._cli import behaviour_option
from lwaftr._formats import Configuration
from lwaftr_traffic import _compare, _firewalls, _options, _report
from lwaftr_traffic._curves import curves, describe_curves
from lwaftr_traffic._experiment import TOPOLOGIES, Design, Experiment, uses_memif
from lwaftr_traffic._filter_sets import REPORT_SETS, TITLES
from lwaftr_traffic._rates import Load, program
from lwaftr_traffic._verdict import judge


@click.command(name="experiment")
@click.argument("conf", type=_options.PATH)
@click.option("--out", type=_options.PATH, required=True, help="The folder for the report and its data.")
@click.option("--quick", is_flag=True, help="One short ramp on two ports, without and with 800 clauses.")
@click.option("--firewalls", is_flag=True, help="Only compare forwarding, stateless and stateful filters.")
@click.option("--target", type=click.Choice(["softswitch", "bmv2"]), default="softswitch", show_default=True)
@click.option("--generator", type=click.Choice(["host", "trex"]), default="host", show_default=True)
@click.option(
    "--filters", type=click.Choice(list(TITLES)), multiple=True, help="Repeatable. Default: first four."
)
@click.option(
    "--topology", type=click.Choice(list(TOPOLOGIES)), multiple=True, help="Repeatable. Default: both."
)
@click.option(
    "--baseline", is_flag=True, help="Also ramp a pass-through pipeline, to show the machine's noise."
)
@click.option("-n", "--runs", type=_options.RUNS, help="Ramps of each case. Default: 3.")
@click.option("--bench-runs", type=click.IntRange(0, 1000), help="Runs of `bench` for each set. Default: 5.")
@click.option(
    "-b", "--bitrate", "--rate", type=_options.rate, help="The peak. Default: 10Gbps, on veths 4kpps."
)
@click.option("-s", "--step", type=_options.rate, help="Default: a tenth of the peak.")
@click.option(
    "-D", "--duration", type=_options.seconds, help="Seconds a step, and a `bench` run. Default: 5."
)
@_options.size_option(default=_options.DEFAULT_SIZE, show_default=True)
@_options.flows_option
@behaviour_option
@click.option("-v", "--verbose", is_flag=True, help="Print every step.")
def command(
    conf: Path,
    out: Path,
    quick: bool,
    firewalls: bool,
    target: str,
    generator: str,
    filters: tuple[str, ...],
    topology: tuple[str, ...],
    baseline: bool,
    runs: int | None,
    bench_runs: int | None,
    bitrate: Load | None,
    step: Load | None,
    duration: float | None,
    size: str,
    flows: int | None,
    behaviour: str | None,
    verbose: bool,
) -> None:
    """Measure on this machine what filters cost, and write a report.

    For each filter set and topology it starts the lwAFTR, and ramps the load up and down in both directions
    at once. It needs no NIC: the softswitch is reached over memif, and BMv2 and TRex over private veths.
    Unless --filters or --quick is given, it ends with the comparison that --firewalls makes alone.
    """
    if firewalls and (filters or topology or baseline or runs or bitrate or step or flows or bench_runs == 0):
        raise click.UsageError(
            "--firewalls has its own traffic and no ramp: it takes --bench-runs from 1, and -D"
        )
    peak = bitrate or Load.parse("10Gbps" if uses_memif(target, generator) else "4kpps")
    design = Design(
        target=target,
        generator=generator,
        sets=list(dict.fromkeys(filters or (("none", "800") if quick else REPORT_SETS))),
        topologies=list(dict.fromkeys(topology or (["two-ports"] if quick else TOPOLOGIES))),
        baseline=baseline,
        stages=program("ramp_up_down", peak, step or peak.scaled(0.2 if quick else 0.1)),
        seconds=duration or (0.5 if quick else 5),
        runs=runs or (1 if quick else 3),
        bench_runs=(0 if quick else 5) if bench_runs is None else bench_runs,
        size=size,
        flows=flows,
    )
    configuration = _options.load_configuration(conf, behaviour)
    if firewalls:
        _compare_firewalls(configuration, out, target, design.bench_runs or 1, design.seconds)
        return
    if not (filters or quick):
        design = replace(design, firewall_runs=design.bench_runs)
    experiment = Experiment(design, configuration, out, click.echo, click.echo if verbose else lambda _: None)
    try:
        experiment.run()
    finally:
        if experiment.rows:
            click.echo(f"\n{judge(experiment.rows)}")
            click.echo("\n" + describe_curves(curves(experiment.rows)))
            if experiment.benches:
                click.echo("\n" + _compare.describe_runs(experiment.benches))
            if experiment.firewalls:
                click.echo("\n" + _firewalls.describe(experiment.firewalls))
            click.echo(f"\nReport: {experiment.write_report()}")


def _compare_firewalls(
    configuration: Configuration, out: Path, target: str, runs: int, seconds: float
) -> None:
    results: dict[str, list[dict[str, Any]]] = {}
    try:
        candidates = _firewalls.candidates(configuration, out / "firewalls", target)
        _compare.run_benches(candidates, runs, seconds, results, click.echo)
    finally:
        if results:
            click.echo("\n" + _firewalls.describe(results))
            about = {"Target": target, "Softwires": str(len(configuration.bindings))}
            click.echo(f"\nReport: {_report.write_report(out, _firewalls.TITLE, about, [], {}, results)}")
