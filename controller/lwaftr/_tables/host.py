"""The `host` stage: which frames pass between the wires and the host, and in which cell they are metered."""

from collections.abc import Iterator
from enum import IntEnum
from ipaddress import IPv6Address
from typing import Annotated, NamedTuple

from lwaftr._domain import Instance, Interface, Ports
from lwaftr._p4runtime import Table, Ternaries
from lwaftr._tables.verdicts import Origin, Reason, Side, Step


class SideKey(NamedTuple):
    ipv6: Annotated[int, 1]


class Enable(NamedTuple):
    pass


class Key(NamedTuple):
    reason: Annotated[int, 6]
    priority: int
    ternaries: Ternaries


class ToHost(NamedTuple):
    port: Annotated[int, 16]
    cell: Annotated[int, 4]


class LinkToHost(NamedTuple):
    port: Annotated[int, 16]
    cell: Annotated[int, 4]
    origin: Annotated[int, 3]


class FromHost(NamedTuple):
    reason: Annotated[int, 6]


Action = ToHost | LinkToHost | FromHost
_WIDTHS = {
    "port": 16,
    "step": 8,
    "vlan": 12,
    "ether_dst": 48,
    "ether_src": 48,
    "ether_type": 16,
    "ipv4_src": 32,
    "ipv4_dst": 32,
    "ipv6_src": 128,
    "ipv6_dst": 128,
    "protocol": 8,
    "ttl": 8,
    "payload": 32,
}
SIDES = Table("host_sides", SideKey, {"enable_host": Enable})
RULES: Table[Key, Action] = Table(
    "host_rules", Key, {"to_host": ToHost, "link_to_host": LinkToHost, "from_host": FromHost}, _WIDTHS
)
METER, BURST = "host_meter", 128


class Kind(IntEnum):
    """What is metered apart. Only a sender on the link can arrive with a TTL of 255 (RFC 5082)."""

    BFD_ON_LINK = 0
    BGP_ON_LINK = 1
    BGP_OF_NEXT_HOP = 2
    ROUTING_FROM_AFAR = 3
    NEIGHBOURS = 4
    LLDP = 5
    ICMP = 6
    OTHER = 7


_SHARES = dict(zip(Kind, (20, 30, 20, 5, 5, 2, 3, 15), strict=True))  # percent

# A value, or a value and its mask, by the field's name.
_Match = dict[str, int | tuple[int, int]]
_IPV4, _ARP, _IPV6, _LLDP = 0x0800, 0x0806, 0x86DD, 0x88CC
_HOP_BY_HOP, _ICMP, _TCP, _UDP, _FRAGMENT, _ICMPV6 = 0, 1, 6, 17, 44, 58
_ARP_REQUEST, _ECHO6_REQUEST, _ECHO6_REPLY, _SOLICIT = 1, 128, 129, 135
_BGP_PORT, _BFD_PORT, _MULTIHOP_BFD_PORT = 179, 3784, 4784
_BGP: list[_Match] = [{"protocol": _TCP, "payload": (_BGP_PORT << at, 0xFFFF << at)} for at in (0, 16)]
_LINK_GROUPS = 0x0180C2000000, 0xFFFFFFFFFFF0
_LINK_LOCAL = 0xFE80 << 112, 0xFFC0 << 112


def link_local(mac: bytes) -> IPv6Address:
    """RFC 4291 appendix A, as the slow path makes it."""
    return IPv6Address(b"\xfe\x80" + bytes(6) + bytes([mac[0] ^ 2]) + mac[1:3] + b"\xff\xfe" + mac[3:])


def rates(total: int) -> dict[int, int]:
    """Packets a second, by cell."""
    return {_cell(side, kind): max(1, total * _SHARES[kind] // 100) for side in (0, 1) for kind in Kind}


def rules(instance: Instance, ports: Ports) -> dict[Key, Action]:
    """A row's priority is its kind's, so that a change of one address leaves the other rows alone."""
    found: dict[Key, Action] = {}
    wires = dict.fromkeys((ports.ipv4, ports.ipv6))
    for side, interface, port in zip(Side, (instance.ipv4, instance.ipv6), ports.host, strict=False):
        for reason, kind, match in _inbound(side, interface):
            found[_key(reason, len(Kind) - kind, match)] = ToHost(port, _cell(side, kind))
        leaving = FromHost(Reason.HOST_IPV4 + side)
        for match in _outbound(side, interface):
            match |= {"port": port, "ether_src": int.from_bytes(interface.mac)}
            found[_key(Reason.HOST_REFUSED, 1, match)] = leaving
    for side, wire, port in zip(Side, wires, ports.host, strict=False):
        match = {"port": wire, "vlan": 0, "ether_dst": _LINK_GROUPS, "ether_type": _LLDP}
        for reason in (Reason.MISPLACED, Reason.WRONG_VLAN):
            found[_key(reason, 1, match)] = LinkToHost(port, _cell(side, Kind.LLDP), Origin(side))
    return found


def _cell(side: int, kind: Kind) -> int:
    return side * len(Kind) + kind


def _key(reason: Reason, priority: int, match: _Match) -> Key:
    pairs = {name: v if isinstance(v, tuple) else (v, (1 << _WIDTHS[name]) - 1) for name, v in match.items()}
    return Key(reason, priority, tuple(sorted((name, *pair) for name, pair in pairs.items())))


def _first_byte(value: int, mask: int = 0xFF) -> tuple[int, int]:
    return value << 24, mask << 24


def _own(side: Side, interface: Interface, end: str) -> list[_Match]:
    """IP packets with one of our addresses as their `src` or `dst`."""
    if side == Side.IPV4:
        return [{"ether_type": _IPV4, f"ipv4_{end}": int(interface.ip)}]
    return [{"ether_type": _IPV6, f"ipv6_{end}": int(ip)} for ip in (interface.ip, link_local(interface.mac))]


def _inbound(side: Side, interface: Interface) -> Iterator[tuple[Reason, Kind, _Match]]:
    """Each has the reason for which the core would drop it."""
    is_ipv4 = side == Side.IPV4
    next_hops: list[_Match] = [] if is_ipv4 else [{"ipv6_src": _LINK_LOCAL}]
    if interface.next_hop_ip:
        next_hops.append({"ipv4_src" if is_ipv4 else "ipv6_src": int(interface.next_hop_ip)})
    kinds: dict[Kind, list[_Match]] = {
        Kind.BFD_ON_LINK: [{"protocol": _UDP, "payload": (_BFD_PORT, 0xFFFF), "ttl": 255}],
        Kind.BGP_ON_LINK: [bgp | {"ttl": 255} for bgp in _BGP],
        Kind.BGP_OF_NEXT_HOP: [bgp | source for bgp in _BGP for source in next_hops],
        Kind.ROUTING_FROM_AFAR: [*_BGP, {"protocol": _UDP, "payload": (_MULTIHOP_BFD_PORT, 0xFFFF)}],
        Kind.OTHER: [{"protocol": _TCP}, {"protocol": _UDP}],
    }
    for to_us in _own(side, interface, "dst"):
        reason = Reason.NO_DESTINATION if is_ipv4 else Reason.UNKNOWN_PROTOCOL
        yield from ((reason, kind, to_us | match) for kind, matches in kinds.items() for match in matches)
        if is_ipv4:
            yield Reason.NO_DESTINATION_ICMP, Kind.ICMP, to_us
        else:
            yield Reason.UNKNOWN_ICMPV6, Kind.ICMP, to_us | {"payload": _first_byte(_ECHO6_REPLY)}
    handed_on: _Match = {"step": Step.FOR_HOST, "ether_type": _ARP if is_ipv4 else _IPV6}
    if is_ipv4:
        yield Reason.HOST_REFUSED, Kind.NEIGHBOURS, handed_on
    else:
        yield Reason.HOST_REFUSED, Kind.NEIGHBOURS, handed_on | {"payload": _first_byte(0x80, 0x80)}
        yield Reason.HOST_REFUSED, Kind.ICMP, handed_on


def _outbound(side: Side, interface: Interface) -> Iterator[_Match]:
    """The host asks for its neighbours and never answers, so it can claim no address. Nor can it tunnel."""
    yield {"ether_type": _LLDP}
    allowed: list[_Match] = [{"protocol": _TCP}, {"protocol": _UDP}]
    if side == Side.IPV4:
        yield {"ether_type": _ARP, "ipv4_src": int(interface.ip), "payload": _ARP_REQUEST}
        allowed.append({"protocol": _ICMP})
    else:
        report: _Match = {"protocol": _HOP_BY_HOP, "payload": _first_byte(_ICMPV6), "ttl": 1}
        yield report | {"ether_type": _IPV6, "ipv6_src": 0}
        for types in (_first_byte(0, 0x80), _first_byte(_ECHO6_REQUEST, 0xFE), _first_byte(_SOLICIT)):
            allowed.append({"protocol": _ICMPV6, "payload": types})
        allowed += [
            report,
            {"protocol": _FRAGMENT, "payload": _first_byte(_UDP)},
            # With a hop limit below 128 it cannot be neighbour discovery.
            {"protocol": _FRAGMENT, "payload": _first_byte(_ICMPV6), "ttl": (0, 0x80)},
        ]
    yield from (from_us | match for from_us in _own(side, interface, "src") for match in allowed)
