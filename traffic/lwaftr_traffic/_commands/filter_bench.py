"""`lwaftr filter bench`."""

import json
import math
from dataclasses import asdict
from pathlib import Path

import click

from lwaftr._cli import FILE, Range, counted, load_arrivals, read_filter
from lwaftr._domain import FilterSource, InputError, LwaftrError

_LABEL_WIDTH = 40


@click.command(name="bench")
@click.option("-e", "--expression", "expressions", multiple=True, help="A filter to measure. Repeatable.")
@click.option("-F", "--file", "files", type=FILE, multiple=True, help="A file that holds one. Repeatable.")
@click.option(
    "-D",
    "--duration",
    type=Range(0.01, 3600),
    default=0.5,
    help="Seconds for each filter, capture and engine (default 0.5).",
)
@click.option(
    "--packets",
    type=click.IntRange(1, 2_000_000),
    default=20_000,
    help="The length of each generated capture (default 20,000).",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.argument("captures", type=FILE, nargs=-1)
def command(
    expressions: tuple[str, ...],
    files: tuple[Path, ...],
    duration: float,
    packets: int,
    as_json: bool,
    captures: tuple[Path, ...],
) -> None:
    """Measure filters in libpcap and as ACLs on the softswitch.

    Without CAPTURES it generates a bulk TCP transfer, a ping flood and a web server's traffic. Without
    filters it takes a built-in set. It fails if the two engines pass different numbers of packets.
    """
    import asyncio

    from lwaftr_traffic._filter_bench import measure, workloads

    if math.isnan(duration):
        raise InputError("the duration is not a number")
    target = measure.bench_target()
    sources = [*map(FilterSource, expressions), *map(read_filter, files)] or map(
        FilterSource, workloads.EXPRESSIONS
    )
    contenders = [measure.prepare_filter(source, target) for source in sources]
    loaded = ((str(path), load_arrivals(path, None, target.limits.max_frame).frames) for path in captures)
    named = loaded if captures else workloads.generate(packets)
    prepared = [measure.prepare_capture(name, frames, target) for name, frames in named]
    results: list[list[measure.Result]] = []

    def show(result: measure.Result) -> None:
        results[-1].append(result)
        if not as_json:
            label = result.filter or "(empty)"
            label = label if len(label) <= _LABEL_WIDTH else label[: _LABEL_WIDTH - 3] + "..."
            click.echo(
                f"  {label:{_LABEL_WIDTH}} {result.rows:6,} {result.acl_matches:10,} "
                f"{result.libpcap_mpps:13.2f} {result.acl_mpps:9.2f}"
            )

    for capture in prepared:
        if not as_json:
            click.echo(f"{capture.name}: {counted(len(capture.frames), 'packet')}")
            for cause, count in capture.left_out.items():
                click.echo(f"  left out: {counted(count, 'packet')} that never reach a filter ({cause})")
            click.echo(f"  {'filter':{_LABEL_WIDTH}}   rows    matches  libpcap Mpps  ACL Mpps")
        results.append([])
        asyncio.run(measure.measure(target, capture, contenders, duration, show))

    pairs = list(zip(prepared, results, strict=True))
    if as_json:
        report = [
            {
                "name": c.name,
                "packets": len(c.frames),
                "left_out": c.left_out,
                "results": list(map(asdict, r)),
            }
            for c, r in pairs
        ]
        click.echo(json.dumps({"captures": report}))
    for capture, found in pairs:
        for result in found:
            if result.libpcap_matches != result.acl_matches:
                raise LwaftrError(
                    f"on {capture.name}, libpcap passes {result.libpcap_matches:,} packets and the ACL "
                    f"{result.acl_matches:,}, with the filter {result.filter[:80]!r}"
                )
