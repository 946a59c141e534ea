"""`lwaftr filter`: try a filter, measure it, or change it on a running service."""

from pathlib import Path

import click

from lwaftr._cli._filter_live import COMMANDS
from lwaftr._cli._options import FILE, LazyGroup, counted, read_filter, target_option, warn
from lwaftr._domain import Extra, FilterSlot, FilterSource
from lwaftr._filters import CompiledFilter, Kind, compile_filter, is_ipv6, kind_of, untagged
from lwaftr._packets import Capture, read_capture

_LONGEST = 1 << 16


@click.group(
    "filter", LazyGroup, commands=COMMANDS, modules={"bench": "lwaftr_traffic._commands.filter_bench"}
)
def command() -> None:
    """Try, measure and change pflang filters."""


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
    from lwaftr._formats import load_target
    from lwaftr._tables import filter_capacity

    target = load_target(target_name)
    source = read_filter(Path(expr)) if from_file else FilterSource(expr)
    packets = read_capture(capture) if capture else None
    slots = [FilterSlot(slot)] if slot else [FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_INGRESS]
    filters = [
        compile_filter(
            source,
            each,
            capacity=filter_capacity(target, each),
            frame_length=target.limits.frame_length,
            next_hop_by_ip=True,
            deep=Extra.DEEP_FILTERS in target.extras,
        )
        for each in slots
    ]
    for compiled in filters:
        _print_rows(compiled, filter_capacity(target, compiled.slot))
    if packets:
        _print_verdicts(packets, {Kind.IPV6 if is_ipv6(each.slot) else Kind.IPV4: each for each in filters})


def _print_rows(compiled: CompiledFilter, capacity: int) -> None:
    rows = compiled.rows
    click.echo(
        f"{compiled.slot}: {len(rows):,} of {capacity:,} rows, {counted(compiled.masks, 'distinct mask')}"
    )
    for index in range(len(rows)):
        click.echo(f"{index + 1:6}  {compiled.describe(index)}")
    if not rows or rows[-1].fields:
        click.echo(f"{'':6}  everything {'else ' if rows else ''}passes")
    for message in compiled.warnings:
        warn(f"{compiled.slot}: {message}")


def _print_verdicts(capture: Capture, filters: dict[Kind, CompiledFilter]) -> None:
    for message in capture.warnings:
        warn(message)
    tested = {name for each in filters.values() for row in each.rows for name, _, _ in row.fields}
    if tested & {"ether_src", "ether_dst"} and any(packet.cooked for packet in capture.packets):
        warn(f"{capture.path}: the filter tests MACs, and those that this capture lacks count as zero")
    passed = denied = 0
    for packet in capture.packets:
        known, missing = untagged(packet.data), min(packet.length - len(packet.data), _LONGEST)
        frame = known + bytes(missing)
        kind = kind_of(frame, snapped=missing > 0)
        if kind not in filters:
            cause = f"it belongs to the {kind} side" if kind in (Kind.IPV4, Kind.IPV6) else kind
            click.echo(f"packet {packet.number}: never reaches the filter ({cause})")
            continue
        compiled = filters[kind]
        index, passes = compiled.match(frame), compiled.passes(frame)
        why = "no row" if index is None else f"row {index + 1}"
        if missing and compiled.reads_past(frame, len(known)):
            passes, why = False, f"as in tcpdump: it reads past the {len(packet.data)} bytes captured"
        passed, denied = passed + passes, denied + (not passes)
        click.echo(f"packet {packet.number}: {'passes' if passes else 'denied'} ({compiled.slot}, {why})")
    unseen = capture.count - passed - denied
    click.echo(
        f"{counted(capture.count, 'packet')}: {passed:,} passed, {denied:,} denied, {unseen:,} not seen"
    )
