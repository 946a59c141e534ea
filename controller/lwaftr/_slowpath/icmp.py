"""The lwAFTR's own ICMP: when an error may be sent, echo replies, and errors about the tunnel."""

from typing import NamedTuple

from lwaftr._domain import Policy
from lwaftr._packets import ICMP_HEADER, IPV4_HEADER, IPV6_HEADER, Ipv4, Ipv6, wire
from lwaftr._slowpath.context import Context, Refused
from lwaftr._slowpath.ports import subscriber_port

# How much of a packet an error quotes, to be 576 (RFC 1812) or 1280 (RFC 4443) bytes at most.
IPV4_QUOTE = 576 - IPV4_HEADER - ICMP_HEADER
IPV6_QUOTE = 1280 - IPV6_HEADER - ICMP_HEADER

_ERRORS = wire.QUOTING_ERRORS | {4, 5}  # with source quench and redirect
_UNREACHABLE6, _TOO_BIG6, _TIME_EXCEEDED6, _BAD_PARAMETER6 = 1, 2, 3, 4
_SMALLEST_MTU, _ECHO_TTL = 68, 64
SOURCE_FAILED_POLICY = _UNREACHABLE6, 5


class Problem(NamedTuple):
    """What an ICMPv4 error says."""

    kind: int
    code: int
    mtu: int = 0


HOST_UNREACHABLE, TTL_EXCEEDED = Problem(wire.UNREACHABLE, 1), Problem(wire.TIME_EXCEEDED, 0)


def too_big(mtu: int) -> Problem:
    return Problem(wire.UNREACHABLE, 4, min(max(mtu, _SMALLEST_MTU), 0xFFFF))


class RateLimit:
    """So many errors a period, which starts with the first error after the last period."""

    def __init__(self) -> None:
        self._start, self._sent = float("-inf"), 0

    def allows(self, policy: Policy, now: float) -> bool:
        if now - self._start >= policy.error_period:
            self._start, self._sent = now, 0
        self._sent += 1
        return self._sent <= policy.error_packets


def may_report(packet: Ipv4) -> bool:
    """RFC 1812 section 4.3.2.7: no error about an error, a later fragment, or anything but two hosts."""
    return not _is_exempt(packet) and wire.is_ipv4_host(packet.src)


def may_report_tunnel(outer: Ipv6, inner: Ipv4) -> bool:
    """The same for a tunnel packet, whose error goes to the outer source (RFC 4443 section 2.4)."""
    return not _is_exempt(inner) and wire.is_ipv6_host(outer.src) and wire.is_ipv6_host(outer.dst)


def _is_exempt(packet: Ipv4) -> bool:
    has_group = max(packet.src, packet.dst) >> 24 >= 224
    return has_group or bool(packet.fragment & wire.OFFSET) or packet.icmp_type in _ERRORS


def tunnel_error(context: Context, error: Ipv6) -> tuple[Problem, Ipv4]:
    """What an ICMPv6 error about one of our tunnel packets means for the IPv4 packet in it (RFC 2473)."""
    message = error.data[IPV6_HEADER:]
    if len(message) < ICMP_HEADER:
        raise wire.Malformed
    kind, code = message[:2]
    if kind not in (_UNREACHABLE6, _TOO_BIG6, _TIME_EXCEEDED6, _BAD_PARAMETER6):
        raise Refused("drop-unknown-protocol-icmpv6")
    if kind == _TOO_BIG6 and code:
        raise Refused("drop-too-big-type-but-not-code-icmpv6")
    if kind == _TIME_EXCEEDED6 and code:
        raise Refused("drop-over-time-but-not-hop-limit-icmpv6")
    if wire.icmpv6_checksum(error.src, error.dst, message):
        raise Refused("drop-bad-checksum-icmpv6")

    outer = wire.read_ipv6(message, ICMP_HEADER, quoted=True)
    inside, at = outer.next_header, IPV6_HEADER
    if inside == wire.FRAGMENT and len(outer.data) >= at + 8 and wire.word(outer.data, at + 2) < 8:
        inside, at = outer.data[at], at + 8
    if inside != wire.IPV4:
        raise Refused("drop-no-softwire-icmpv6")
    inner = wire.read_ipv4(outer.data, at, quoted=True)
    softwire = context.holder(inner.dst, subscriber_port(inner, context.settings.behaviour, outbound=False))
    ends = int.from_bytes(outer.src), int.from_bytes(outer.dst)
    if softwire is None or ends != (softwire.br, softwire.b4) or error.dst != outer.src:
        raise Refused("drop-no-softwire-icmpv6")
    if kind == _TOO_BIG6:
        return too_big(int.from_bytes(message[4:8]) - IPV6_HEADER), inner
    return HOST_UNREACHABLE, inner


def echo_reply(request: Ipv4) -> bytes:
    header, message = request.data[: request.header_length], request.data[request.header_length :]
    if len(message) < ICMP_HEADER or message[1] or not wire.is_ipv4_host(request.src):
        raise wire.Malformed
    if wire.checksum(message):
        raise Refused("drop-bad-checksum-icmpv4")
    header = header[:8] + bytes((_ECHO_TTL,)) + header[9:12] + header[16:20] + header[12:16] + header[20:]
    return wire.sealed(header) + bytes(2) + wire.checksum(message[4:]).to_bytes(2) + message[4:]


def echo6_reply(context: Context, request: Ipv6) -> bytes:
    message = request.data[IPV6_HEADER:]
    if len(message) < ICMP_HEADER or message[1] or not wire.is_ipv6_host(request.src):
        raise wire.Malformed
    if not context.owns_ipv6(request.dst):
        allowed = context.settings.ipv6.allow_incoming_icmp
        raise Refused("drop-unknown-protocol-icmpv6" if allowed else "drop-in-by-policy-icmpv6")
    if wire.icmpv6_checksum(request.src, request.dst, message):
        raise Refused("drop-bad-checksum-icmpv6")
    reply = wire.icmpv6_packet(request.dst, request.src, wire.ECHO6_REPLY, 0, message[4:])
    return request.data[:7] + bytes((_ECHO_TTL,)) + reply[8:]
