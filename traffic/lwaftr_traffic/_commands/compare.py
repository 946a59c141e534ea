"""`lwaftr compare`: whether configurations, targets or versions really differ in speed."""

import tempfile
from pathlib import Path
from typing import Any

import click

from lwaftr._cli import warn
from lwaftr_traffic import _compare, _options, _workload_folder
from lwaftr_traffic._files import make_folder
from lwaftr_traffic._report import write_report
from lwaftr_traffic._statistics import describe_samples
from lwaftr_traffic._workload import make_workload, parse_size


@click.command(name="compare", context_settings={"show_default": True})
@click.argument("arguments", nargs=-1, required=True, metavar="CANDIDATE...")
@click.option("-n", "--runs", type=_options.RUNS, default=5, help="Runs of each candidate.")
@click.option("-D", "--duration", type=_options.seconds, default="5", help="Seconds in each run.")
@click.option(
    "--pcaps", type=_options.PATH, nargs=2, metavar="V4 V6", help="The captures for every candidate."
)
@_options.size_option()
@_options.flows_option
@click.option("--out", type=_options.PATH, help="A folder for report.html, its plot and bench.json.")
@click.option("--numbers", is_flag=True, help="Run nothing: each CANDIDATE is a file with a number a line.")
def command(
    arguments: tuple[str, ...],
    runs: int,
    duration: float,
    pcaps: tuple[Path, Path] | None,
    size: str | None,
    flows: int | None,
    out: Path | None,
    numbers: bool,
) -> None:
    """Tell whether configurations, targets or versions differ in speed.

    A CANDIDATE is a configuration, or a folder from `lwaftr workload`, and may be followed by ,target=T
    ,behaviour=B ,command=PATH (another version's lwaftr) and ,name=N. The first is the reference. Its
    traffic is --pcaps, or else its workload's, or else is made from it.

    \b
      lwaftr compare workload/
      lwaftr compare a.toml,behaviour=snabb a.toml,behaviour=rfc
    """
    if numbers:
        if out or pcaps or size or flows:
            raise click.UsageError("--numbers does not go with --out, --pcaps, --size or --flows")
        names = _compare.numbered(arguments)
        click.echo(
            describe_samples(
                {n: _compare.read_numbers(Path(a)) for n, a in zip(names, arguments, strict=True)}
            )
        )
        return
    if pcaps and (size or flows):
        raise click.UsageError("--pcaps does not go with --size or --flows")
    variants = [variant for argument in arguments for variant in _compare.parse_variants(argument)]
    if out:
        make_folder(out)
    results: dict[str, list[dict[str, Any]]] = {}
    with tempfile.TemporaryDirectory(prefix="lwaftr-compare-") as scratch:
        candidates = []
        for n, (name, (conf, options)) in enumerate(
            zip(_compare.name_variants(variants), variants, strict=True)
        ):
            folder = conf.parent
            if not pcaps and (size or flows or not _workload_folder.is_workload(folder)):
                folder = Path(scratch, str(n))
                loaded = _options.load_configuration(conf, options.get("behaviour"))
                sizes = parse_size(size or _options.DEFAULT_SIZE)
                workload = make_workload(loaded.settings, loaded.bindings, sizes, flows, keep_mtus=True)
                if workload.cut:
                    warn(f"frames for {name} are shortened to fit its MTUs")
                _workload_folder.write_workload(folder, workload, loaded.bindings, {})
            candidates.append(
                _compare.Candidate(name, conf, pcaps or _workload_folder.captures(folder), options)
            )
        try:
            _compare.run_benches(candidates, runs, duration, results, lambda line: click.echo(line, err=True))
        finally:
            if results:
                click.echo(_compare.describe_runs(results))
            if results and out:
                click.echo(f"\nReport: {write_report(out, 'Comparison', {}, [], results)}")
