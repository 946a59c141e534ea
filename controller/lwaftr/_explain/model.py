"""One pass of the pipeline, as a pure function that follows p4src/core stage by stage.

It lets `lwaftr explain` say what a switch would do, and no real packet ever meets it. It decides nothing of
its own: a test holds it to the real pipeline.
"""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from lwaftr._domain import FilterSlot, Match, Softwire
from lwaftr._explain.context import Context
from lwaftr._packets import CONGESTED, ECN, ETHERNET, IPV6_HEADER, IPV6_PAYLOAD, OFFSET, Ipv4, wire
from lwaftr._slowpath import Injection, Punt
from lwaftr._tables import Reason, Side, Step, conclusion, max_mss

ENCAPSULATING = frozenset({Reason.ENCAPSULATED, Reason.FRAGMENT_IPV6})
DECAPSULATING = frozenset({Reason.DECAPSULATED, Reason.FRAGMENT_IPV4})
FRAGMENTING = frozenset(
    {Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6, Reason.OWN_LONG_IPV4, Reason.OWN_LONG_IPV6}
)

_ENCAPSULATION_LIMIT = b"\x04\x00\x04\x01"
_MSS_OPTION, _SYN = b"\x02\x04", 0x02
# The reasons that stand only for a packet which has its softwire, and that a suspension overrules.
_SUSPENDABLE = {*ENCAPSULATING, *DECAPSULATING, Reason.HAIRPINNED, Reason.TTL_EXPIRED, Reason.TOO_BIG}
_NOBODY = Softwire(0, 0, 0, 0, 0, 0)


@dataclass
class Pass:
    """What a pass found. A forwarded `frame` is rewritten, but has its old MACs and no egress verdict."""

    frame: bytes
    reason: Reason = Reason.NONE
    filter_met: FilterSlot | None = None
    address: int | None = None
    port: int | None = None
    softwire: Softwire | None = None
    listings: Sequence[str] = ()
    withheld: int = 0
    """The bytes that the slow path has kept of a frame that is too long for the switch."""


@dataclass
class _Parsed:
    """`ipv4_at` is 0 without an IPv4 header. A frame that is not `whole` may still be taken as a fragment."""

    ipv6: bool = False
    ipv4_at: int = 0
    whole: bool = True


def run_pass(context: Context, entry: Injection, *, from_slow_path: bool) -> Pass:
    result = Pass(entry.frame)
    if from_slow_path or entry.side == Side.HAIRPIN:
        result.withheld = max(0, _claimed_length(entry.frame) - len(entry.frame))
        entry = entry._replace(frame=entry.frame + bytes(result.withheld))
    result.frame = entry.frame
    _decide(context, entry, result, from_slow_path)
    result.frame = result.frame[: len(result.frame) - result.withheld]
    return result


def punt(context: Context, entry: Injection, result: Pass, frame: bytes) -> Punt:
    """The frame with what the lookup found."""
    ipv6, arp = (entry.frame[12:ETHERNET] == kind for kind in (wire.TYPE_IPV6, wire.TYPE_ARP))
    destination = int.from_bytes(entry.frame[38:42] if arp else entry.frame[30:34])
    layout = None if result.address is None else context.bindings.layout(result.address)
    return Punt(
        frame,
        result.reason,
        entry.side,
        to_pool=not ipv6 and destination in context.bindings.addresses,
        port_mask=layout.mask if layout else 0,
        br=result.softwire is not None,
        arrived_br=ipv6 and int.from_bytes(entry.frame[38:54]) in context.bindings.br_addresses,
    )


def _claimed_length(frame: bytes) -> int:
    if frame[12:ETHERNET] == wire.TYPE_IPV6:
        return IPV6_PAYLOAD + wire.word(frame, ETHERNET + 4)
    return ETHERNET + wire.word(frame, ETHERNET + 2) if frame[12:ETHERNET] == wire.TYPE_IPV4 else 0


def _decide(context: Context, entry: Injection, result: Pass, from_slow_path: bool) -> None:
    if entry.step >= Step.FINISHED:
        result.reason = conclusion(entry.side, entry.step)
        if result.reason == Reason.ANSWER:
            packet = _look_up(context, entry, _Parsed(False, ETHERNET), result)
            result.frame = _encapsulate(context, entry.frame, packet, result.softwire or _NOBODY)
        return
    try:
        parsed = _parse(entry.frame)
    except wire.Malformed:
        result.reason = Reason.MALFORMED
        return
    if parsed is None:
        result.reason = Reason.MISPLACED
    elif refusal := _admit(context, entry, parsed, result, from_slow_path):
        result.reason = refusal
    elif parsed.ipv4_at:
        _forward(context, entry, parsed, result)
    elif parsed.ipv6:
        result.reason = _decide_ipv6(context, entry)
    else:
        result.reason = Reason.NEIGHBOUR


def _parse(frame: bytes) -> _Parsed | None:
    kind = frame[12:ETHERNET]
    if kind == wire.TYPE_ARP:
        if len(frame) < ETHERNET + 28 or not frame.startswith(wire.ARP_FORMAT, ETHERNET):
            raise wire.Malformed
        return _Parsed()
    if kind == wire.TYPE_IPV4:
        return _Parsed(False, ETHERNET, _ipv4_is_whole(frame, ETHERNET, len(frame)))
    if len(frame) < ETHERNET:
        raise wire.Malformed
    if kind != wire.TYPE_IPV6:
        return None
    if len(frame) < IPV6_PAYLOAD + 4 or frame[ETHERNET] >> 4 != 6:
        raise wire.Malformed
    next_header, end = frame[ETHERNET + 6], IPV6_PAYLOAD + wire.word(frame, ETHERNET + 4)
    if next_header == wire.IPV4:
        at = IPV6_PAYLOAD
    elif next_header == wire.DESTINATION and frame.startswith(_ENCAPSULATION_LIMIT, IPV6_PAYLOAD):
        at = IPV6_PAYLOAD + 8
    else:
        return _Parsed(True, 0, len(frame) >= max(end, IPV6_PAYLOAD + 20 * (next_header == wire.TCP)))
    return _Parsed(True, at, _ipv4_is_whole(frame, at, end) and end <= len(frame))


def _ipv4_is_whole(frame: bytes, at: int, end: int) -> bool:
    if len(frame) <= at or not 0x45 <= frame[at] <= 0x4F:
        raise wire.Malformed
    needed = transport = at + (frame[at] & 15) * 4
    if len(frame) < transport:
        raise wire.Malformed
    protocol = frame[at + 9]
    if not wire.word(frame, at + 6) & OFFSET:
        if protocol == wire.TCP:
            needed += 24 if _is_syn_with_options(frame, transport) else 20
        elif protocol == wire.ICMP or protocol in wire.WITH_PORTS:
            needed += 8
    return needed <= at + wire.word(frame, at + 2) <= end


def _is_syn_with_options(data: bytes | bytearray, at: int) -> bool:
    return len(data) >= at + 20 and data[at + 12] >> 4 >= 6 and bool(data[at + 13] & _SYN)


def _admit(
    context: Context, entry: Injection, parsed: _Parsed, result: Pass, from_slow_path: bool
) -> Reason | None:
    frame, at, behaviour = entry.frame, parsed.ipv4_at, context.settings.behaviour
    own_mac = (context.instance.ipv6 if parsed.ipv6 else context.instance.ipv4).mac
    if _checks_mac(context, entry) and not frame[0] & 1 and frame[:6] != own_mac:
        return Reason.WRONG_MAC
    result.listings = _listings(context, frame, parsed)
    if result.listings:
        return Reason.BLOCKLISTED
    if behaviour.verify_ipv4_checksum and at and wire.checksum(frame[at : at + (frame[at] & 15) * 4]):
        return Reason.BAD_CHECKSUM
    if not from_slow_path and _may_be_fragment(frame, parsed):
        return Reason.REASSEMBLE
    if not parsed.whole:
        return Reason.MALFORMED
    if entry.step == Step.RECEIVED and entry.side != Side.HAIRPIN:
        slot = FilterSlot.IPV6_INGRESS if entry.side == Side.IPV6 else FilterSlot.IPV4_INGRESS
        result.filter_met = slot
        if not context.passes(slot, frame):
            return Reason.FILTERED
    return None


def _listings(context: Context, frame: bytes, parsed: _Parsed) -> list[str]:
    places = [(parsed.ipv4_at + 12, 4)] if parsed.ipv4_at else []
    if parsed.ipv6:
        is_icmp_from_neighbour = frame[ETHERNET + 6 : ETHERNET + 8] == bytes((wire.ICMPV6, 255))
        if not (is_icmp_from_neighbour and frame[IPV6_PAYLOAD] in (wire.SOLICIT, wire.ADVERTISE)):
            places.append((ETHERNET + 8, 16))
    return [
        each
        for at, size in places
        for start, end in ((at, Match.SOURCE), (at + size, Match.DESTINATION))
        for each in (context.listings(frame[start : start + size], end) if context.listings else ())
    ]


def _checks_mac(context: Context, entry: Injection) -> bool:
    return context.settings.behaviour.check_destination_mac and entry.side != Side.HAIRPIN


def _may_be_fragment(frame: bytes, parsed: _Parsed) -> bool:
    if not parsed.ipv6:
        return bool(parsed.ipv4_at and wire.word(frame, ETHERNET + 6) & (wire.MORE_FRAGMENTS | OFFSET))
    first, second = frame[ETHERNET + 6], frame[IPV6_PAYLOAD]
    chained = first in wire.OPTION_HEADERS and (second == wire.FRAGMENT or second in wire.OPTION_HEADERS)
    return first == wire.FRAGMENT or chained


def _decide_ipv6(context: Context, entry: Injection) -> Reason:
    next_header, hop_limit = entry.frame[ETHERNET + 6 : ETHERNET + 8]
    kind = entry.frame[IPV6_PAYLOAD]
    if next_header != wire.ICMPV6:
        has_options = next_header in wire.OPTION_HEADERS and entry.step == Step.RECEIVED
        return Reason.IPV6_OPTIONS if has_options else Reason.UNKNOWN_PROTOCOL
    if kind in (wire.SOLICIT, wire.ADVERTISE):
        return Reason.NEIGHBOUR if hop_limit == 255 else Reason.UNKNOWN_ICMPV6
    if kind == wire.ECHO6_REQUEST:
        return Reason.ECHO
    if not context.settings.ipv6.allow_incoming_icmp:
        return Reason.ICMP_POLICY
    return Reason.ICMPV6_ERROR if kind < 128 else Reason.UNKNOWN_ICMPV6


def _port(context: Context, entry: Injection, packet: Ipv4, outbound: bool) -> int | None:
    at = packet.header_length
    if packet.protocol in wire.WITH_PORTS and not packet.fragment & OFFSET:
        return wire.word(packet.data, at if outbound else at + 2)
    if entry.step == Step.QUOTED:
        return entry.quoted_port
    if packet.icmp_type not in (wire.ECHO_REQUEST, wire.ECHO_REPLY):
        return None
    subscriber_asked = outbound == (packet.icmp_type == wire.ECHO_REQUEST)
    by_identifier = subscriber_asked or context.settings.behaviour.echo_by_identifier
    return wire.word(packet.data, at + 4) if by_identifier else 0


def _look_up(context: Context, entry: Injection, parsed: _Parsed, result: Pass) -> Ipv4:
    packet = wire.read_ipv4(entry.frame, parsed.ipv4_at)
    result.address = packet.src if parsed.ipv6 else packet.dst
    result.port = _port(context, entry, packet, parsed.ipv6)
    result.softwire = context.holder(result.address, result.port)
    return packet


def _may_hide_mss(context: Context, entry: Injection, packet: Ipv4) -> bool:
    return (
        context.settings.clamp_tcp_mss
        and entry.step < Step.CHECKED
        and packet.protocol == wire.TCP
        and not packet.fragment & OFFSET
        and _is_syn_with_options(packet.data, packet.header_length)
        and not packet.data.startswith(_MSS_OPTION, packet.header_length + 20)
    )


def _forward(context: Context, entry: Injection, parsed: _Parsed, result: Pass) -> None:
    packet = _look_up(context, entry, parsed, result)
    decide = _decide_decapsulation if parsed.ipv6 else _decide_encapsulation
    result.reason = decide(context, entry, packet, result.softwire)
    is_checked = result.reason in _SUSPENDABLE or (parsed.ipv6 and result.reason == Reason.ECHO)
    if is_checked and result.softwire and context.is_suspended(result.softwire):
        result.reason = Reason.SUSPENDED
    elif result.reason in ENCAPSULATING and result.softwire:
        result.frame = _encapsulate(context, entry.frame, packet, result.softwire)
    elif result.reason in DECAPSULATING or result.reason == Reason.HAIRPINNED:
        result.frame = _decapsulate(context, entry.frame, packet, parsed.ipv4_at, result.reason)


def _decide_encapsulation(
    context: Context, entry: Injection, packet: Ipv4, holder: Softwire | None
) -> Reason:
    settings = context.settings
    unchecked_icmp = packet.protocol == wire.ICMP and entry.step < Step.CHECKED
    if (
        unchecked_icmp
        and packet.dst == int(context.instance.ipv4.ip)
        and packet.icmp_type == wire.ECHO_REQUEST
    ):
        return Reason.ECHO
    if unchecked_icmp:
        if not settings.ipv4.allow_incoming_icmp:
            return Reason.ICMP_POLICY
        # A switch sums to the end of the frame, padding and all, so it only doubts. The slow path decides.
        message = entry.frame[ETHERNET + packet.header_length :]
        doubtful = settings.behaviour.verify_icmp_checksum and wire.checksum(message)
        if packet.dst in context.bindings.addresses and (doubtful or packet.icmp_type in wire.QUOTING_ERRORS):
            return Reason.INSPECT_ICMP
    if _checks_mac(context, entry) and entry.frame[0] & 1:
        return Reason.WRONG_MAC
    if holder is None:
        return Reason.NO_DESTINATION_ICMP if packet.protocol == wire.ICMP else Reason.NO_DESTINATION
    if _may_hide_mss(context, entry, packet):
        return Reason.TCP_OPTIONS
    if packet.ttl <= 1:
        return Reason.TTL_EXPIRED
    if packet.length <= settings.ipv6.mtu - IPV6_HEADER:
        return Reason.ENCAPSULATED
    return Reason.TOO_BIG if packet.fragment & wire.DONT_FRAGMENT else Reason.FRAGMENT_IPV6


def _decide_decapsulation(
    context: Context, entry: Injection, packet: Ipv4, holder: Softwire | None
) -> Reason:
    settings, frame = context.settings, entry.frame
    ends = int.from_bytes(frame[22:38]), int.from_bytes(frame[38:54])
    spoofed = holder is None or ends != (holder.b4, holder.br)
    if _checks_mac(context, entry) and frame[0] & 1:
        return Reason.WRONG_MAC
    layout, is_later = context.bindings.layout(packet.src), packet.fragment & OFFSET
    if is_later and entry.step != Step.QUOTED and layout and layout.psid_length:
        return Reason.LATER_FRAGMENT
    if entry.step < Step.CHECKED and packet.icmp_type in wire.QUOTING_ERRORS:
        return Reason.INSPECT_ICMP
    if spoofed:
        return Reason.NO_SOURCE
    is_ping = packet.protocol == wire.ICMP and (is_later or packet.icmp_type == wire.ECHO_REQUEST)
    if is_ping and packet.dst == int(context.instance.ipv4.ip):
        return Reason.ECHO
    if _may_hide_mss(context, entry, packet):
        return Reason.TCP_OPTIONS
    if settings.behaviour.propagate_ecn and _outer_ecn(frame) == CONGESTED and not packet.data[1] & ECN:
        return Reason.CONGESTED
    if settings.hairpinning and packet.dst in context.bindings.addresses:
        return Reason.HAIRPINNED
    if settings.behaviour.decrement_ttl_on_decap and packet.ttl <= 1:
        return Reason.TTL_EXPIRED
    if packet.length <= settings.ipv4.mtu:
        return Reason.DECAPSULATED
    return Reason.TOO_BIG if packet.fragment & wire.DONT_FRAGMENT else Reason.FRAGMENT_IPV4


def _outer_ecn(frame: bytes) -> int:
    return frame[ETHERNET + 1] >> 4 & ECN


def _encapsulate(context: Context, frame: bytes, packet: Ipv4, softwire: Softwire) -> bytes:
    label, at = context.settings.flow_label, packet.header_length
    if context.settings.behaviour.hash_flow_label:
        has_ports = packet.protocol in wire.WITH_PORTS and not packet.fragment & OFFSET
        flow = struct.pack(
            "!IIB4s", packet.src, packet.dst, packet.protocol, packet.data[at : at + 4 * has_ports]
        )
        label = zlib.crc32(flow) & 0xFFFFF
    br, b4 = softwire.br.to_bytes(16), softwire.b4.to_bytes(16)
    header = wire.ipv6_header(br, b4, wire.IPV4, packet.length, packet.data[1] << 20 | label)
    inner = bytearray(wire.with_lower_ttl(frame[ETHERNET:]))
    _clamp_mss(context, packet, inner)
    return frame[:12] + wire.TYPE_IPV6 + header + inner


def _decapsulate(context: Context, frame: bytes, packet: Ipv4, at: int, reason: Reason) -> bytes:
    behaviour = context.settings.behaviour
    lower = behaviour.decrement_ttl_on_decap and reason != Reason.HAIRPINNED
    inner = bytearray(wire.with_lower_ttl(frame[at:]) if lower else frame[at:])
    mark = _outer_ecn(frame)
    if behaviour.propagate_ecn and (
        mark == CONGESTED or (mark, inner[1] & ECN) == (wire.CAPABLE_1, wire.CAPABLE_0)
    ):
        wire.replace_word(inner, 0, wire.word(inner, 0) & ~ECN | mark, 10)
    _clamp_mss(context, packet, inner)
    return frame[:12] + wire.TYPE_IPV4 + inner


def _clamp_mss(context: Context, packet: Ipv4, data: bytearray) -> None:
    largest, at = max_mss(context.settings), packet.header_length
    if packet.protocol != wire.TCP or packet.fragment & OFFSET:
        return
    if (
        _is_syn_with_options(data, at)
        and data.startswith(_MSS_OPTION, at + 20)
        and wire.word(data, at + 22) > largest
    ):
        wire.replace_word(data, at + 22, largest, at + 16)
