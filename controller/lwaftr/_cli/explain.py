"""`lwaftr explain`."""

import contextlib
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import click

from lwaftr._cli._options import FILE, behaviour_option, load_arrivals, split_port, warn
from lwaftr._cli._remote import with_api
from lwaftr._cli.blocklist import listings_of
from lwaftr._cli.subscriber import restriction_in
from lwaftr._client import Api
from lwaftr._domain import BindingTable, InputError, Instance, LwaftrError, Restriction, Settings, Softwire
from lwaftr._explain import explain_frames, explain_port
from lwaftr._filters import compile_filter
from lwaftr._formats import format_ipv4, load, load_target, parse_bindings, parse_ipv4
from lwaftr._tables import with_effective_mtus


class _View(NamedTuple):
    settings: Settings
    bindings: BindingTable
    restrictions: dict[Softwire, Restriction]


@click.command()
@behaviour_option
@click.option("--pcap", type=FILE, help="Explain the packets of this capture.")
@click.option("--packet", type=click.IntRange(min=1), metavar="N", help="Only the Nth, counting from 1.")
@click.option("--instance", metavar="NAME", help="The instance that gets the packets. By default the first.")
@click.option("--offline", is_flag=True, help="Read CONF, even if a controller is running it.")
@click.argument("words", nargs=-1, metavar="[CONF] [ADDRESS [PORT]]")
@with_api
def command(
    api: Api,
    behaviour: str | None,
    pcap: Path | None,
    packet: int | None,
    instance: str | None,
    offline: bool,
    words: tuple[str, ...],
) -> None:
    """Say who holds a port, or what becomes of a packet.

    \b
        lwaftr explain 192.0.2.10 2050
        lwaftr explain lwaftr.toml --pcap dropped.pcap --packet 3

    It asks the running controller, unless CONF is not that one's configuration. Then it needs no switch.
    A packet is taken to arrive on the side of its IP version.
    """
    conf, address, port = _read_words(words)
    if conf is None and (offline or behaviour):
        raise click.UsageError("--offline and --behaviour need a CONF")
    if (address is None) == (pcap is None):
        raise click.UsageError("give either an ADDRESS and a PORT, or --pcap")
    if pcap is None and (packet or instance):
        raise click.UsageError("--packet and --instance go with --pcap")
    place = None if address is None else _parse_place(address, port)
    listings = None
    if conf and (offline or behaviour or not _runs(api, conf)):
        settings, bindings, restrictions = _read_file(conf, behaviour)
    else:
        settings, bindings, restrictions = _ask(api, place[0] if place else None)
        listings = listings_of(api)
    if place:
        _print(explain_port(settings, bindings, *place, restrictions).lines)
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
    explanations = explain_frames(
        settings, receiver, bindings, filters, capture.paced_frames, restrictions, listings
    )
    for each, explanation in zip(capture.packets, explanations, strict=True):
        if packet in (None, each.number):
            summary, *steps = explanation.lines
            _print([f"packet {each.number}: {summary}", *(f"  {step}" for step in steps)])
        if each.number == packet:
            break


def _read_words(words: tuple[str, ...]) -> tuple[Path | None, str | None, int | None]:
    """A first word of digits and dots is an address, unless there is such a file."""
    is_file = bool(words) and bool(words[0].strip("0123456789.:") or Path(words[0]).exists())
    address, port, *extra = [*words[is_file:], None, None]
    if any(extra):
        raise click.UsageError("give at most a CONF, an ADDRESS and a PORT")
    return Path(words[0]) if is_file else None, address, click.IntRange(0, 65535)(port)


def _runs(api: Api, conf: Path) -> bool:
    """Whether to ask the controller: because it was named, or because it runs this file."""
    given = click.get_current_context().params
    if given["socket"] or given["state"]:
        return True
    with contextlib.suppress(LwaftrError, OSError):
        return conf.samefile(api.call("GET", "/v1/status")["configuration"])
    return False


def _read_file(conf: Path, behaviour: str | None) -> _View:
    configuration = load(conf, behaviour)
    for message in configuration.warnings:
        warn(message)
    return _View(configuration.settings, configuration.bindings, {})


def _ask(api: Api, ipv4: int | None) -> _View:
    """With only the softwires on `ipv4`, if that is given."""
    with api.open("GET", "/v1/settings") as response, tempfile.NamedTemporaryFile(suffix=".toml") as file:
        file.write(response.read())
        file.flush()
        settings = load(Path(file.name)).settings
    query = {"ipv4": None if ipv4 is None else format_ipv4(ipv4)}
    with api.open("GET", "/v1/bindings", query | {"format": "csv"}) as response:
        bindings = parse_bindings(response.read(), "the controller's bindings")
    restrictions = {
        softwire: restriction_in(each)
        for each in api.call("GET", "/v1/subscribers/restricted", query)["subscribers"]
        if (softwire := bindings.get(parse_ipv4(each["ipv4"]), each["psid"]))
    }
    return _View(settings, bindings, restrictions)


def _parse_place(address: str, port: int | None) -> tuple[int, int | None]:
    address, port = split_port(address, port)
    return parse_ipv4(address), port


def _instance(settings: Settings, name: str | None, conf: Path | None) -> Instance:
    for instance in settings.instances:
        if name in (None, instance.name):
            return instance
    known = ", ".join(instance.name for instance in settings.instances)
    raise InputError(f"there is no instance {name!r}: give one of {known}", conf)


def _print(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))
