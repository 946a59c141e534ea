"""`lwaftr explain`."""

from collections.abc import Iterable
from pathlib import Path

import click

from lwaftr._cli._options import FILE, behaviour_option, load_arrivals, split_port, warn
from lwaftr._domain import InputError, Instance, Settings
from lwaftr._explain import explain_frames, explain_port
from lwaftr._filters import compile_filter
from lwaftr._formats import load, load_target, parse_ipv4
from lwaftr._tables import with_effective_mtus


@click.command()
@behaviour_option
@click.option("--pcap", type=FILE, help="Explain the packets of this capture.")
@click.option("--packet", type=click.IntRange(min=1), metavar="N", help="Only the Nth, counting from 1.")
@click.option("--instance", metavar="NAME", help="The instance that gets the packets. By default the first.")
@click.argument("conf", type=FILE)
@click.argument("address", required=False)
@click.argument("port", type=click.IntRange(0, 65535), required=False)
def command(
    behaviour: str | None,
    pcap: Path | None,
    packet: int | None,
    instance: str | None,
    conf: Path,
    address: str | None,
    port: int | None,
) -> None:
    """Say who holds a port, or what becomes of a packet.

    \b
        lwaftr explain lwaftr.toml 192.0.2.10 2050
        lwaftr explain lwaftr.toml --pcap dropped.pcap --packet 3

    No switch is needed. A packet is taken to arrive on the side of its IP version.
    """
    if (address is None) == (pcap is None):
        raise click.UsageError("give either an ADDRESS and a PORT, or --pcap")
    if pcap is None and (packet or instance):
        raise click.UsageError("--packet and --instance go with --pcap")
    place = None if address is None else _parse_place(address, port)
    configuration = load(conf, behaviour)
    settings, bindings = configuration.settings, configuration.bindings
    for message in configuration.warnings:
        warn(message)
    if place:
        _print(explain_port(settings, bindings, *place).lines)
        return
    assert pcap
    receiver = _instance(settings, instance, conf)
    target = load_target("softswitch")
    settings, _ = with_effective_mtus(target, settings)
    capture = load_arrivals(pcap, receiver, target.limits.max_frame)
    if capture.count < (packet or 1):
        raise InputError(f"there is no packet {packet or 1}: the capture holds {capture.count}", pcap)
    filters = {slot: compile_filter(source, slot) for slot, source in settings.filters.items()}
    # The packets before the Nth are followed too, since it may complete their datagram.
    explanations = explain_frames(settings, receiver, bindings, filters, capture.paced_frames)
    for each, explanation in zip(capture.packets, explanations, strict=True):
        if packet in (None, each.number):
            summary, *steps = explanation.lines
            _print([f"packet {each.number}: {summary}", *(f"  {step}" for step in steps)])
        if each.number == packet:
            break


def _parse_place(address: str, port: int | None) -> tuple[int, int | None]:
    address, port = split_port(address, port)
    return parse_ipv4(address), port


def _instance(settings: Settings, name: str | None, conf: Path) -> Instance:
    for instance in settings.instances:
        if name in (None, instance.name):
            return instance
    known = ", ".join(instance.name for instance in settings.instances)
    raise InputError(f"there is no instance {name!r}: give one of {known}", conf)


def _print(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))
