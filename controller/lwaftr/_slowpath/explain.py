"""Says in words what the lwAFTR does with a port or a packet, and why.

A packet is followed through the model and a slow path of its own, so the answer comes from the code
that forwards, and no running counter, rate limit or reassembly is touched.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

from lwaftr._domain import BindingTable, FilterSlot, Instance, Settings, Softwire
from lwaftr._filters import CompiledFilter
from lwaftr._packets import wire
from lwaftr._slowpath import model
from lwaftr._slowpath.context import Context
from lwaftr._slowpath.path import SlowPath
from lwaftr._tables import Injection, Reason, Side, Step

_ANY_FRAME = 1 << 17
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
}
_PUNTS = {
    Reason.NEIGHBOUR: "handles ARP and neighbour discovery",
    Reason.ECHO: "answers pings to the lwAFTR's own addresses",
    Reason.REASSEMBLE: "reassembles fragments",
    Reason.IPV6_OPTIONS: "checks and removes IPv6 option headers",
    Reason.LATER_FRAGMENT: "checks that a later fragment's B4 holds a softwire on its source address",
    Reason.INSPECT_ICMP: "checks ICMP, and finds the port that an error quotes",
    Reason.ICMPV6_ERROR: "turns ICMPv6 errors about the tunnel into ICMPv4",
}


class Explanation(NamedTuple):
    """The steps in order. The last softwire that was met, and whether the packet itself goes on."""

    lines: list[str]
    softwire: Softwire | None
    forwarded: bool


def explain_port(settings: Settings, bindings: BindingTable, address: int, port: int | None) -> Explanation:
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
    frames: Sequence[bytes],
) -> Iterator[Explanation]:
    """One explanation for each frame as it is on the wire. The fragment that completes a datagram has its."""
    context = Context(settings, instance, bindings, filters)
    slow_path = SlowPath(settings, instance, bindings, filters, _ANY_FRAME)
    slow_path.adopt_next_hops(_UNRESOLVED, _UNRESOLVED)
    for number, frame in enumerate(frames):
        # Each frame comes a rate-limit period after the last, and nothing times out without a tick.
        now = number * max(settings.ipv4.error_period, settings.ipv6.error_period)
        yield _Trace(context, slow_path, now).follow(frame)


class _Trace:
    def __init__(self, context: Context, slow_path: SlowPath, now: float) -> None:
        self._context, self._slow_path, self._now = context, slow_path, now
        self._lines: list[str] = []
        self._softwire: Softwire | None = None
        self._forwarded = False
        # From the moment that the packet is dropped or consumed, what moves is the lwAFTR's answer.
        self._answering = False

    def follow(self, frame: bytes) -> Explanation:
        vlan = None
        if frame[12:14] == _VLAN and len(frame) >= 18:
            vlan, frame = wire.word(frame, 14) & 0xFFF, frame[:12] + frame[16:]
        side = Side.IPV6 if frame[12:14] == wire.TYPE_IPV6 else Side.IPV4
        wanted = (self._context.instance.ipv6 if side == Side.IPV6 else self._context.instance.ipv4).vlan
        self._lines.append(_summary(frame))
        if vlan != wanted:
            self._lines.append(f"dropped: it has {_tag(vlan)}, and its side takes {_tag(wanted)}")
        else:
            waiting = deque([(Injection(frame, side, Step.RECEIVED), False)])
            while waiting:
                waiting.extend(self._pass(*waiting.popleft()))
        return Explanation(self._lines, self._softwire, self._forwarded)

    def _pass(self, entry: Injection, from_controller: bool) -> list[tuple[Injection, bool]]:
        if entry.step >= Step.FINISHED:
            if entry.step == Step.FRAGMENT or self._filter(_egress(entry.side), entry.frame):
                self._lines.append(f"sent: {_summary(entry.frame)}")
            else:
                self._lines.append(f"not sent, as the egress filter denies it: {_summary(entry.frame)}")
            return []
        result = model.run_pass(self._context, entry, from_controller=from_controller)
        reason = result.reason
        if result.filter_met:
            self._filter(result.filter_met, entry.frame)
        if result.address is not None and reason not in _PUNTS:
            self._lookup(entry, result, result.address)
        if reason == Reason.HAIRPINNED:
            self._lines.append("hairpinned: the destination is in the binding table too")
            return [(Injection(result.frame, Side.HAIRPIN, Step.FILTERED), False)]
        if reason in model.ENCAPSULATING or reason in model.DECAPSULATING:
            self._leave(result)
            return []
        if reason in _PUNTS:
            self._lines.append(f"to the controller, which {_PUNTS[reason]}")
            self._answering |= reason in (Reason.NEIGHBOUR, Reason.ECHO, Reason.ICMPV6_ERROR)
        else:
            self._lines.append(f"dropped: {_DROPS[reason]}")
            self._answering = True
            if reason not in (Reason.NO_DESTINATION, Reason.NO_SOURCE, Reason.TTL_EXPIRED, Reason.TOO_BIG):
                return []
        return [(injection, True) for injection in self._punt(reason, entry)]

    def _punt(self, reason: Reason, entry: Injection) -> list[Injection]:
        counters = self._slow_path.counters
        counters.clear()
        injections = self._slow_path.handle(reason, entry.side, entry.frame, self._now)
        causes = [name for name in counters if name.startswith("drop-") and not name.endswith("-bytes")]
        if injections:
            if injections[0].step < Step.FINISHED and injections[0].frame != entry.frame:
                self._lines.append(
                    f"{'answer' if self._answering else 'now'}: {_summary(injections[0].frame)}"
                )
        elif causes:
            self._lines.append(f"{'no answer' if reason in _DROPS else 'dropped'}: counted as {causes[0]}")
        else:
            self._lines.append(
                "held until its other fragments come" if reason == Reason.REASSEMBLE else "no answer"
            )
        return injections

    def _lookup(self, entry: Injection, result: model.Pass, address: int) -> None:
        if entry.side == Side.IPV6 and result.softwire is None and result.reason != Reason.NO_SOURCE:
            return  # a later fragment, whose B4 the controller has checked
        self._lines += explain_port(
            self._context.settings, self._context.bindings, address, result.port
        ).lines
        if not self._answering:
            self._softwire = result.softwire
        if result.reason == Reason.NO_SOURCE and result.softwire:
            outer = wire.read_ipv6(entry.frame)
            if int.from_bytes(outer.src) != result.softwire.b4:
                self._lines.append(f"the packet comes from {IPv6Address(outer.src)}, which is not that B4")
            else:
                self._lines.append(f"the packet goes to {IPv6Address(outer.dst)}, which is not that BR")

    def _leave(self, result: model.Pass) -> None:
        inwards = result.reason in model.ENCAPSULATING
        interface = self._context.instance.ipv6 if inwards else self._context.instance.ipv4
        hop = self._slow_path.next_hops[inwards] or _UNRESOLVED
        frame = hop + interface.mac + result.frame[12:]
        if self._filter(_egress(Side.IPV6 if inwards else Side.IPV4), frame):
            how = "encapsulated" if inwards else "decapsulated"
            if result.reason in (Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6):
                how += " and fragmented"
            self._lines.append(f"{how}: {_summary(frame)}")
            self._forwarded = not self._answering
        else:
            self._lines.append("dropped: the egress filter denies it")

    def _filter(self, slot: FilterSlot, frame: bytes) -> bool:
        passes = self._context.passes(slot, frame)
        if compiled := self._context.filters.get(slot):
            row = compiled.match(frame)
            met = (
                "no row matches, so it passes" if row is None else f"row {row + 1}, {compiled.describe(row)}"
            )
            self._lines.append(f"{slot} filter: {met}")
        return passes


def _egress(side: Side) -> FilterSlot:
    return FilterSlot.IPV6_EGRESS if side == Side.IPV6 else FilterSlot.IPV4_EGRESS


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
