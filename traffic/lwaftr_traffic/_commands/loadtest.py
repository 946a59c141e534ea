"""`lwaftr loadtest`: step through loads on a running lwAFTR, and count what comes back."""

from pathlib import Path

import click

from lwaftr_traffic import _options
from lwaftr_traffic._files import make_folder, require_writable
from lwaftr_traffic._generators import GeneratorOptions, open_generator
from lwaftr_traffic._ramp import Row, describe, rows_of, run_ramp, save_rows
from lwaftr_traffic._rates import PROGRAMS, Load, program
from lwaftr_traffic._report import write_report


@click.command(name="loadtest", context_settings={"show_default": True})
@click.option(
    "-b", "--bitrate", "--rate", type=_options.rate, default="10Gbps", help="The peak, as in 20kpps too."
)
@click.option("-s", "--step", type=_options.rate, help="By default 1Gbps, or a tenth of a low or pps peak.")
@click.option("-D", "--duration", type=_options.seconds, default="5", help="Seconds at each step.")
@click.option("-p", "--program", "name", type=click.Choice(PROGRAMS), default="ramp_up_down")
@click.option("--report", type=_options.PATH, help="A folder for report.html and its plot.")
@_options.size_option()
@_options.rig_options
def command(
    rig: _options.Rig,
    generator_options: GeneratorOptions,
    bitrate: Load,
    step: Load | None,
    duration: float,
    name: str,
    size: str | None,
    report: Path | None,
    csv_path: Path | None,
    json_path: Path | None,
) -> None:
    """Ramp the load on a running lwAFTR, and report the loss.

    Each PCAP is replayed on its DEV, and its answers are due on the DEV of the stream called RX-NAME.
    Without captures, traffic is made from --conf. DEV is a PCI address, a Linux interface,
    memif:SOCKET[,id=N] or trex:PORT.

    \b
      lwaftr loadtest v4.pcap v4 v4 02:00.0 v6.pcap v6 v6 02:00.1
      lwaftr loadtest -b 10kpps --conf lwaftr.toml --v4 veth0 --v6 veth2
    """
    stages = program(name, bitrate, step)
    plan = rig.plan(size)
    if report:
        make_folder(report)
    require_writable(csv_path, json_path)
    rows: list[Row] = []
    try:
        with open_generator(plan, generator_options) as generator:
            for number, measured in enumerate(run_ramp(generator, stages, duration), 1):
                rows += rows_of(measured, number)
                save_rows(rows, csv_path, json_path, generator=generator.name)
                click.echo(describe(measured, plan))
    finally:
        if report and rows:
            about = {"Generator": generator.name, "Ports": ", ".join(map(str, plan.devices))}
            click.echo(f"Report: {write_report(report, 'Load test', about, rows, {})}")
