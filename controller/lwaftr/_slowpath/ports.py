"""Which port names the subscriber at one end of an IPv4 packet.

These are the rules of p4src/core/lookup.p4, and one more that a parser cannot follow: an ICMP error
belongs to whoever the packet that it quotes belongs to. `None` is no port, which only a whole address holds.
"""

from lwaftr._domain import Behaviour
from lwaftr._packets import Ipv4, wire


def subscriber_port(packet: Ipv4, behaviour: Behaviour, *, outbound: bool) -> int | None:
    """The port of the source of an outbound packet, or of the destination of an inbound one."""
    data, at = packet.data, packet.header_length
    if packet.fragment & wire.OFFSET:
        return None
    if packet.protocol in wire.WITH_PORTS:
        return wire.word(data, at if outbound else at + 2) if len(data) >= at + 4 else None
    kind = packet.icmp_type
    if kind not in (wire.ECHO_REQUEST, wire.ECHO_REPLY) or len(data) < at + 6:
        return None
    subscriber_asked = outbound == (kind == wire.ECHO_REQUEST)
    return wire.word(data, at + 4) if subscriber_asked or behaviour.echo_by_identifier else 0


def quoted_port(error: Ipv4, behaviour: Behaviour, *, outbound: bool) -> int | None:
    """The subscriber's port in the packet that an ICMP error quotes, which travelled the other way."""
    try:
        quoted = wire.read_ipv4(error.data, error.header_length + wire.ICMP_HEADER, quoted=True)
    except wire.Malformed:
        return None
    # A port on some other address says nothing about who shares this one.
    if (quoted.dst != error.src) if outbound else (quoted.src != error.dst):
        return None
    return subscriber_port(quoted, behaviour, outbound=not outbound)
