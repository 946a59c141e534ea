"""`settings`: the operator's choices, for the side that a frame came in on."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import FilterSlot, Instance, Settings
from lwaftr._p4runtime import Table

_IPV6_HEADER = 40
_IPV4_AND_TCP_HEADERS = 40


class Key(NamedTuple):
    ipv6: Annotated[int, 1]


class Configure(NamedTuple):
    filter_bank: Annotated[int, 1]
    hairpinning: Annotated[int, 1]
    allow_icmp: Annotated[int, 1]
    echo_by_identifier: Annotated[int, 1]
    decrement_ttl: Annotated[int, 1]
    verify_ipv4_checksum: Annotated[int, 1]
    verify_icmp_checksum: Annotated[int, 1]
    propagate_ecn: Annotated[int, 1]
    hash_flow_label: Annotated[int, 1]
    check_mac: Annotated[int, 1]
    mac: Annotated[int, 48]
    own_ipv4: Annotated[int, 32]
    max_length: Annotated[int, 16]
    max_mss: Annotated[int, 16]
    flow_label: Annotated[int, 20]


TABLE = Table("settings", Key, {"configure": Configure})
SLOTS = FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_INGRESS


def max_mss(settings: Settings) -> int:
    if not settings.clamp_tcp_mss:
        return 0xFFFF
    return min(settings.ipv4.mtu, settings.ipv6.mtu - _IPV6_HEADER) - _IPV4_AND_TCP_HEADERS


def rows(settings: Settings, instance: Instance, banks: Mapping[FilterSlot, int]) -> dict[Key, Configure]:
    behaviour, inner_mtu = settings.behaviour, settings.ipv6.mtu - _IPV6_HEADER
    return {
        Key(ipv6): Configure(
            filter_bank=banks[slot],
            hairpinning=settings.hairpinning,
            allow_icmp=(settings.ipv6 if ipv6 else settings.ipv4).allow_incoming_icmp,
            echo_by_identifier=behaviour.echo_by_identifier,
            decrement_ttl=behaviour.decrement_ttl_on_decap,
            verify_ipv4_checksum=behaviour.verify_ipv4_checksum,
            verify_icmp_checksum=behaviour.verify_icmp_checksum,
            propagate_ecn=behaviour.propagate_ecn,
            hash_flow_label=behaviour.hash_flow_label,
            check_mac=behaviour.check_destination_mac,
            mac=int.from_bytes((instance.ipv6 if ipv6 else instance.ipv4).mac),
            own_ipv4=int(instance.ipv4.ip),
            max_length=settings.ipv4.mtu if ipv6 else inner_mtu,
            max_mss=max_mss(settings),
            flow_label=settings.flow_label,
        )
        for ipv6, slot in enumerate(SLOTS)
    }
