"""Says in words what the lwAFTR does with a port or a packet, and why.

A packet is followed through the model and a slow path of its own, so no running counter, rate limit or
reassembly is touched.
"""

from collections.abc import Iterable, Iterator, Mapping
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

from lwaftr._domain import BindingTable, FilterSlot, Instance, Restriction, Settings, Softwire
from lwaftr._explain import model
from lwaftr._explain.context import Context, Listings
from lwaftr._explain.simulation import Event, Simulation, egress_slot, side_of
from lwaftr._filters import CompiledFilter
from lwaftr._packets import wire
from lwaftr._slowpath import Config
from lwaftr._tables import Origin, Outcome, Reason, Side, Step, captures

_LONGEST_FRAME = 0xFFFF
_VLAN = b"\x81\x00"
_UNRESOLVED = b"\x02\x00\x00\x00\x00\x00"
_RANGES_SHOWN = 3

_DROPS = {
    Reason.NO_DESTINATION: "no softwire holds the destination",
    Reason.NO_DESTINATION_ICMP: "no softwire holds the destination of this ICMP message",
    Reason.NO_SOURCE: "it fails the source check",
    Reason.TTL_EXPIRED: "its TTL runs out",
    Reason.TOO_BIG: "it is over the MTU, and must not be fragmented",
    Reason.MISPLACED: "it is neither IPv4, IPv6 nor ARP",
    Reason.MALFORMED: "a header is malformed or cut short",
    Reason.FILTERED: "the ingress filter denies it",
    Reason.WRONG_MAC: "its destination MAC is not the lwAFTR's",
    Reason.BAD_CHECKSUM: "its IPv4 header checksum is wrong",
    Reason.ICMP_POLICY: "incoming ICMP is turned off",
    Reason.UNKNOWN_PROTOCOL: "it is IPv6 that holds neither IPv4 nor ICMPv6",
    Reason.UNKNOWN_ICMPV6: "the lwAFTR has no use for this ICMPv6 message",
    Reason.CONGESTED: "the tunnel has a congestion mark, and the inner packet cannot carry one",
    Reason.BLOCKLISTED: "an address of it is on a blocklist",
    Reason.SUSPENDED: "the subscriber is suspended",
    Reason.OVER_LIMIT: "the subscriber is over its limit",
}
_PUNTS = {
    Reason.NEIGHBOUR: "handles ARP and neighbour discovery",
    Reason.ECHO: "answers pings to the lwAFTR's own addresses",
    Reason.REASSEMBLE: "reassembles fragments",
    Reason.IPV6_OPTIONS: "checks and removes IPv6 option headers",
    Reason.TCP_OPTIONS: "finds the MSS among the TCP options, and clamps it",
    Reason.LATER_FRAGMENT: "finds a port that a later fragment's B4 holds on its source address",
    Reason.INSPECT_ICMP: "checks ICMP, and finds the port that an error quotes",
    Reason.ICMPV6_ERROR: "turns ICMPv6 errors about the tunnel into ICMPv4",
}


class Explanation(NamedTuple):
    """The steps in order. The last softwire that was met, and whether the packet itself goes on."""

    lines: list[str]
    softwire: Softwire | None
    forwarded: bool


def describe_copy(copy: captures.Copy) -> str:
    """What became of a captured frame. Every drop starts with the word, and has the name of its reason."""
    reason, label = copy.reason, copy.reason.name.lower().replace("_", "-")
    if copy.leaving:
        return (
            "leaving"
            if copy.outcome == Outcome.SENT
            else "dropped (egress-filter): the egress filter denies it"
        )
    if reason in _DROPS:
        fate = f"dropped ({label}): {_DROPS[reason]}"
    elif copy.outcome == Outcome.METERED:
        fate = f"dropped (over-punt-rate): too many were {label}"
    elif copy.outcome == Outcome.DROPPED:
        fate = f"dropped ({'no-next-hop' if reason < Reason.NEIGHBOUR else label})"
    else:
        fate = f"to the slow path, which {_PUNTS[reason]}" if reason in _PUNTS else label
    if copy.origin == Origin.RECIRCULATED:
        return f"{fate}; after a hairpin"
    return f"{fate}; from the slow path" if copy.origin >= Origin.SLOW_PATH_IPV4 else fate


def explain_port(
    settings: Settings,
    bindings: BindingTable,
    address: int,
    port: int | None,
    restrictions: Mapping[Softwire, Restriction] | None = None,
) -> Explanation:
    """Who holds a port, or with `None` the whole address."""
    exclusion = settings.behaviour.rfc_port_exclusion
    softwire = bindings.holder(address, port, exclusion)
    place = str(IPv4Address(address)) + ("" if port is None else f" port {port}")
    if softwire:
        lines = [
            f"{place} belongs to softwire {softwire.label}",
            f"  B4     {IPv6Address(softwire.b4)}",
            f"  BR     {IPv6Address(softwire.br)}",
            f"  ports  {_port_set(softwire, exclusion)}",
        ]
        if restrictions and softwire in restrictions:
            lines.append(f"  it is  {restrictions[softwire]}")
        return Explanation(lines, softwire, True)
    layout = bindings.layout(address)
    if layout is None:
        cause = "the address is not in the binding table"
    elif port is None:
        cause = f"the address is shared by port (PSID length {layout.psid_length}), and there is no port"
    elif port < (first := layout.first_port(exclusion)):
        cause = f"PSID offset {layout.offset} excludes the ports below {first}"
    else:
        cause = f"the port is in PSID {(port & layout.mask) >> layout.shift}, which is not bound"
    return Explanation([f"{place} has no softwire: {cause}"], None, False)


def _port_set(softwire: Softwire, rfc_port_exclusion: bool) -> str:
    layout = softwire.layout
    first, size = layout.first_port(rfc_port_exclusion), 1 << layout.shift
    starts = range(softwire.psid << layout.shift, 1 << 16, 1 << 16 - layout.offset)
    ranges = [(max(start, first), start + size - 1) for start in starts if start + size > first]
    shown = ", ".join(str(low) if low == high else f"{low}-{high}" for low, high in ranges[:_RANGES_SHOWN])
    rest = len(ranges) - _RANGES_SHOWN
    return f"{shown} and {rest} more ranges" if rest > 0 else shown or "none"


def explain_frames(
    settings: Settings,
    instance: Instance,
    bindings: BindingTable,
    filters: Mapping[FilterSlot, CompiledFilter],
    frames: Iterable[tuple[float, bytes]],
    restrictions: Mapping[Softwire, Restriction] | None = None,
    listings: Listings | None = None,
) -> Iterator[Explanation]:
    """One explanation for each frame as it is on the wire, which comes so many seconds after the last.

    The fragment that completes a datagram has the datagram's.
    """
    config = Config(settings, instance, bindings.br_addresses, _LONGEST_FRAME, replay=1)
    context = Context(settings, instance, bindings, filters, restrictions or {}, listings)
    simulation = Simulation(context, config, (_UNRESOLVED, _UNRESOLVED))
    for seconds, frame in frames:
        yield _Trace(simulation).follow(seconds, frame)


class _Trace:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._context = simulation, simulation.context
        self._lines: list[str] = []
        self._softwire: Softwire | None = None
        self._forwarded = False
        # From the moment that the packet is dropped or consumed, what moves is the lwAFTR's answer.
        self._answering = False
        self._handed_over: Event | None = None  # until the slow path has made something of it

    def follow(self, seconds: float, frame: bytes) -> Explanation:
        vlan = None
        if frame[12:14] == _VLAN and len(frame) >= 18:
            vlan, frame = wire.word(frame, 14) & 0xFFF, frame[:12] + frame[16:]
        wanted = (
            self._context.instance.ipv6 if side_of(frame) == Side.IPV6 else self._context.instance.ipv4
        ).vlan
        self._lines.append(_summary(frame))
        before = self._simulation.advance(seconds)[0].counters
        if vlan != wanted and (vlan, wanted) != (0, None):
            self._lines.append(f"dropped: it has {_tag(vlan)}, and its side takes {_tag(wanted)}")
        else:
            for event in self._simulation.receive(frame):
                self._pass(event)
        if self._handed_over:
            self._nothing_made(self._handed_over.result.reason, before)
        return Explanation(self._lines, self._softwire, self._forwarded)

    def _pass(self, event: Event) -> None:
        entry, result, reason = event.entry, event.result, event.result.reason
        if reason == Reason.ANSWER:
            return
        if self._handed_over and entry.step < Step.FINISHED and entry.frame != self._handed_over.entry.frame:
            self._lines.append(f"{'answer' if self._answering else 'now'}: {_summary(entry.frame)}")
        self._handed_over = None
        self._lines += result.listings
        if result.filter_met:
            self._filter(result.filter_met, entry.frame + bytes(result.withheld))
        if result.address is not None and reason not in _PUNTS:
            self._lookup(event, result.address)
        if reason == Reason.HAIRPINNED:
            self._lines.append("hairpinned: the destination is in the binding table too")
        elif event.frame:
            self._leave(event, event.frame)
        elif reason in _PUNTS:
            self._lines.append(f"to the slow path, which {_PUNTS[reason]}")
            self._answering |= reason in (Reason.NEIGHBOUR, Reason.ECHO, Reason.ICMPV6_ERROR)
            self._handed_over = event
        else:
            self._lines.append(f"dropped: {_DROPS[reason]}")
            self._answering = True
            if reason in (Reason.NO_DESTINATION, Reason.NO_SOURCE, Reason.TTL_EXPIRED, Reason.TOO_BIG):
                self._handed_over = event

    def _nothing_made(self, reason: Reason, before: Mapping[str, int]) -> None:
        causes = [
            name
            for name, value in self._simulation.advance(0)[0].counters.items()
            if value != before.get(name) and name.startswith("drop-") and "-all-" not in name
        ]
        if causes:
            self._lines.append(f"{'no answer' if reason in _DROPS else 'dropped'}: counted as {causes[0]}")
        else:
            self._lines.append(
                "held until its other fragments come" if reason == Reason.REASSEMBLE else "no answer"
            )

    def _lookup(self, event: Event, address: int) -> None:
        entry, result, settings = event.entry, event.result, self._context.settings
        packet = wire.read_tunnel(entry.frame, quoted=True) if entry.side == Side.IPV6 else None
        kind = (packet or wire.read_ipv4(entry.frame, quoted=True)).icmp_type
        if not settings.behaviour.echo_by_identifier and kind == (
            wire.ECHO_REPLY if packet else wire.ECHO_REQUEST
        ):
            self._lines.append(
                "the snabb preset looks a ping to a subscriber, and its reply, up as port 0: "
                "echo_by_identifier = true, or --behaviour rfc, uses the identifier"
            )
        self._lines += explain_port(
            settings, self._context.bindings, address, result.port, self._context.restrictions
        ).lines
        if not self._answering:
            self._softwire = result.softwire
        if result.reason == Reason.NO_SOURCE and result.softwire:
            outer = wire.read_ipv6(entry.frame, quoted=True)
            if int.from_bytes(outer.src) != result.softwire.b4:
                self._lines.append(f"the packet comes from {IPv6Address(outer.src)}, which is not that B4")
            else:
                self._lines.append(f"the packet goes to {IPv6Address(outer.dst)}, which is not that BR")

    def _leave(self, event: Event, frame: bytes) -> None:
        reason, is_own = event.result.reason, event.entry.step >= Step.FINISHED
        if event.entry.step != Step.FRAGMENT:
            self._filter(egress_slot(frame), frame)
        if event.denied:
            denial = f"not sent, as the egress filter denies it: {_summary(frame)}"
            self._lines.append(denial if is_own else "dropped: the egress filter denies it")
        elif is_own:
            self._lines.append(f"{'sent' if event.is_sent else 'fragmented'}: {_summary(frame)}")
        else:
            how = "encapsulated" if reason in model.ENCAPSULATING else "decapsulated"
            self._lines.append(f"{how}{'' if event.is_sent else ' and fragmented'}: {_summary(frame)}")
            self._forwarded = not self._answering

    def _filter(self, slot: FilterSlot, frame: bytes) -> None:
        if compiled := self._context.filters.get(slot):
            row = compiled.match(frame)
            met = (
                "no row matches, so it passes" if row is None else f"row {row + 1}, {compiled.describe(row)}"
            )
            self._lines.append(f"{slot} filter: {met}")


def _tag(vlan: int | None) -> str:
    return "no VLAN tag" if vlan is None else f"VLAN {vlan}"


def _summary(frame: bytes) -> str:
    kind = frame[12:14]
    try:
        if len(frame) < wire.ETHERNET:
            raise wire.Malformed
        if kind == wire.TYPE_IPV4:
            text = _ipv4_summary(wire.read_ipv4(frame, quoted=True))
        elif kind == wire.TYPE_IPV6:
            text = _ipv6_summary(wire.read_ipv6(frame, quoted=True))
        else:
            text = "ARP" if kind == wire.TYPE_ARP else f"Ethernet type 0x{kind.hex()}"
    except wire.Malformed:
        text = "a malformed packet"
    return f"{text}, {len(frame)} bytes"


def _ipv4_summary(packet: wire.Ipv4) -> str:
    src, dst, payload = IPv4Address(packet.src), IPv4Address(packet.dst), packet.data[packet.header_length :]
    name = {wire.ICMP: "ICMP", wire.TCP: "TCP", 17: "UDP"}.get(packet.protocol, f"protocol {packet.protocol}")
    if packet.fragment & wire.OFFSET or len(payload) < 4:
        return f"{name} {src} > {dst} at offset {(packet.fragment & wire.OFFSET) * 8}"
    if packet.protocol in wire.WITH_PORTS:
        return f"{name} {src}:{wire.word(payload, 0)} > {dst}:{wire.word(payload, 2)}"
    if packet.protocol == wire.ICMP:
        name += f" {payload[0]}/{payload[1]}"
    return f"{name} {src} > {dst}"


def _ipv6_summary(packet: wire.Ipv6) -> str:
    ends = f"{IPv6Address(packet.src)} > {IPv6Address(packet.dst)}"
    type_at, at = wire.skip_options(packet.data)
    inside = packet.data[type_at]
    if inside == wire.IPV4:
        return f"{_ipv4_summary(wire.read_ipv4(packet.data, at, quoted=True))} in {ends}"
    if inside == wire.ICMPV6 and len(packet.data) >= at + 2:
        return f"ICMPv6 {packet.data[at]}/{packet.data[at + 1]} {ends}"
    return f"IPv6 fragment {ends}" if inside == wire.FRAGMENT else f"IPv6 protocol {inside} {ends}"
