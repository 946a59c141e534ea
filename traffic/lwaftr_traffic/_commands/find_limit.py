"""`lwaftr find-limit`: the highest loss-free rate of a running lwAFTR, by frame size."""

from pathlib import Path

import click

from lwaftr._cli import Range
from lwaftr_traffic import _limit, _options
from lwaftr_traffic._files import require_writable
from lwaftr_traffic._generators import GeneratorOptions, open_generator
from lwaftr_traffic._ramp import Row, save_rows
from lwaftr_traffic._rates import Load
from lwaftr_traffic._workload import parse_size

# RFC 2544's sizes for Ethernet (section 9.1), less the four bytes of checksum that it includes.
_SIZES = ("60", "124", "252", "508", "1020", "1276", "1514")


@click.command(name="find-limit", context_settings={"show_default": True})
@click.option(
    "-b", "--bitrate", "--rate", type=_options.rate, default="10Gbps", help="The highest rate to try."
)
@click.option("-p", "--precision", type=_options.rate, help="By default a thousandth of the highest rate.")
@click.option("-D", "--duration", type=_options.seconds, default="1", help="Seconds in each trial.")
@click.option(
    "-r", "--retry-count", type=click.IntRange(0, 100), default=3, help="Repeats of a failed trial."
)
@click.option("--tolerance", type=Range(0, 50), default=0.0, help="Loss that passes, in per cent.")
@_options.size_option(
    multiple=True, help="A frame length, `min` or `imix`. Repeatable. By default RFC 2544's."
)
@_options.rig_options
def command(
    rig: _options.Rig,
    generator_options: GeneratorOptions,
    bitrate: Load,
    precision: Load | None,
    duration: float,
    retry_count: int,
    tolerance: float,
    size: tuple[str, ...],
    csv_path: Path | None,
    json_path: Path | None,
) -> None:
    """Find the highest loss-free rate, and the latency at it.

    The arguments are those of `lwaftr loadtest`. With --conf and no captures, each frame size is searched.

    \b
      lwaftr find-limit --conf lwaftr.toml --v4 02:00.0 --v6 02:00.1
    """
    search = _limit.Search(bitrate, precision or bitrate.scaled(0.001), duration, retry_count, tolerance)
    search.precision.in_units_of(bitrate)
    for given in size:
        parse_size(given)
    require_writable(csv_path, json_path)
    rows: list[Row] = []
    try:
        for text in size or ([None] if rig.words else _SIZES):
            plan = rig.plan(text)
            click.echo(f"Frames of {' and '.join(f'{s.mean_length:.5g}' for s in plan.streams)} bytes")
            with open_generator(plan, generator_options) as generator:
                best = _limit.find_limit(
                    generator, search, lambda *trial: click.echo(_limit.describe_trial(*trial))
                )
                rows += _limit.limit_rows(generator, search, best)
                save_rows(rows, csv_path, json_path, generator=generator.name)
    finally:
        if rows:
            click.echo("\n" + _limit.describe_limits(rows))
