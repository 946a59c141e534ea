"""`lwaftr filter`: try a filter, measure it, or change it on a running service."""

import json
import math
from dataclasses import asdict
from pathlib import Path

import click

from lwaftr._cli._filter_live import COMMANDS
from lwaftr._cli._options import FILE, Range, target_option, warn
from lwaftr._config import limits, text
from lwaftr._errors import InputError, LwaftrError
from lwaftr._filters import CompiledFilter, compile_filter
from lwaftr._filters.frames import Kind, kind_of, untagged
from lwaftr._filters.key import is_ipv6
from lwaftr._pcap import read_frames
from lwaftr._settings import FilterSlot, FilterSource

_LABEL_WIDTH = 40


@click.group(name="filter", commands=COMMANDS)
def command() -> None:
    """Try, measure and change pflang filters."""


def _read(path: Path) -> FilterSource:
    return FilterSource(text.read(path, limits.MAX_SETTINGS_BYTES).text, str(path))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@command.command()
@target_option
@click.option(
    "-F", "--file", "from_file", is_flag=True, help="EXPR is the name of a file that holds the filter."
)
@click.option(
    "--slot",
    type=click.Choice([slot.value for slot in FilterSlot]),
    help="Check this filter alone. The default is both ingress filters.",
)
@click.argument("expr")
@click.argument("capture", type=FILE, required=False)
def check(target_name: str, from_file: bool, slot: str | None, expr: str, capture: Path | None) -> None:
    """Print the ACL rows of a filter, and which packets of a capture pass it."""
    from lwaftr._pipeline.intent import filter_capacity
    from lwaftr._switch.target import load_target

    target = load_target(target_name)
    source = _read(Path(expr)) if from_file else FilterSource(expr)
    frames = read_frames(capture) if capture else []
    slots = [FilterSlot(slot)] if slot else [FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_INGRESS]
    filters = [
        compile_filter(
            source,
            each,
            capacity=filter_capacity(target, each),
            frame_length=target.limits.frame_length,
            next_hop_by_ip=True,
        )
        for each in slots
    ]
    for compiled in filters:
        _print_rows(compiled, filter_capacity(target, compiled.slot))
    if capture:
        _print_verdicts(frames, {Kind.IPV6 if is_ipv6(each.slot) else Kind.IPV4: each for each in filters})


def _print_rows(compiled: CompiledFilter, capacity: int) -> None:
    rows = compiled.rows
    click.echo(
        f"{compiled.slot}: {len(rows):,} of {capacity:,} rows, {_count(compiled.masks, 'distinct mask')}"
    )
    for index in range(len(rows)):
        click.echo(f"{index + 1:6}  {compiled.describe(index)}")
    if not rows or rows[-1].fields:
        click.echo(f"{'':6}  everything {'else ' if rows else ''}passes")
    for message in compiled.warnings:
        warn(f"{compiled.slot}: {message}")


def _print_verdicts(frames: list[bytes], filters: dict[Kind, CompiledFilter]) -> None:
    passed = denied = 0
    for number, frame in enumerate(map(untagged, frames), 1):
        kind = kind_of(frame)
        if kind not in filters:
            cause = f"it belongs to the {kind} side" if kind in (Kind.IPV4, Kind.IPV6) else kind
            click.echo(f"packet {number}: never reaches the filter ({cause})")
            continue
        compiled = filters[kind]
        index, passes = compiled.match(frame), compiled.passes(frame)
        passed, denied = passed + passes, denied + (not passes)
        row = "no row" if index is None else f"row {index + 1}"
        click.echo(f"packet {number}: {'passes' if passes else 'denied'} ({compiled.slot}, {row})")
    unseen = len(frames) - passed - denied
    click.echo(f"{_count(len(frames), 'packet')}: {passed:,} passed, {denied:,} denied, {unseen:,} not seen")


@command.command()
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
def bench(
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

    from lwaftr._filters.bench import measure, workloads

    if math.isnan(duration):
        raise InputError("the duration is not a number")
    target = measure.bench_target()
    sources = [*map(FilterSource, expressions), *map(_read, files)] or map(
        FilterSource, workloads.EXPRESSIONS
    )
    contenders = [measure.prepare_filter(source, target) for source in sources]
    named = ((str(path), read_frames(path)) for path in captures) if captures else workloads.generate(packets)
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
            click.echo(f"{capture.name}: {_count(len(capture.frames), 'packet')}")
            for cause, count in capture.left_out.items():
                click.echo(f"  left out: {_count(count, 'packet')} that never reach a filter ({cause})")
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
