"""What an operator configures, apart from the bindings, as immutable values.

Every configuration format is read into these, and everything else is computed from them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address
from typing import Any


@dataclass(frozen=True, slots=True)
class Behaviour:
    """The points at which Snabb and the RFCs differ by choice. The defaults are the RFCs'."""

    echo_by_identifier: bool = True
    decrement_ttl_on_decap: bool = True
    rfc_port_exclusion: bool = True
    verify_ipv4_checksum: bool = True
    propagate_ecn: bool = True
    hash_flow_label: bool = True
    check_destination_mac: bool = True
    answer_for_br_addresses: bool = True
    verify_icmp_checksum: bool = False
    ndp_override: bool = True
    always_report_too_big: bool = True
    relay_too_big_only_with_df: bool = True
    report_ipv6_faults: bool = True


PRESETS = {
    "rfc": Behaviour(),
    "snabb": Behaviour(
        echo_by_identifier=False,
        decrement_ttl_on_decap=False,
        rfc_port_exclusion=False,
        verify_ipv4_checksum=False,
        propagate_ecn=False,
        hash_flow_label=False,
        check_destination_mac=False,
        answer_for_br_addresses=False,
        verify_icmp_checksum=True,
        ndp_override=False,
        always_report_too_big=False,
        relay_too_big_only_with_df=False,
        report_ipv6_faults=False,
    ),
}


class FilterSlot(StrEnum):
    """The four places at which a filter stands."""

    IPV4_INGRESS = "ipv4-ingress"
    IPV4_EGRESS = "ipv4-egress"
    IPV6_INGRESS = "ipv6-ingress"
    IPV6_EGRESS = "ipv6-egress"


FilterTexts = Mapping[FilterSlot, str]


@dataclass(frozen=True, slots=True)
class FilterSource:
    """A pflang expression, and where it starts, for messages."""

    text: str
    file: str | None = field(default=None, compare=False)
    line: int = field(default=1, compare=False)


@dataclass(frozen=True, slots=True)
class Policy:
    """The rules for one side, which every instance shares."""

    mtu: int
    allow_incoming_icmp: bool = True
    generate_icmp_errors: bool = True
    error_packets: int = 200
    error_period: float = 2
    max_fragments: int = 20
    max_reassemblies: int = 20_000


@dataclass(frozen=True, slots=True)
class StateLimits:
    """For `keep_state`. The time-outs are in seconds, and those of RFCs 5382, 4787 and 5508."""

    max_flows: int | None = None
    max_flows_per_softwire: int = 16_384
    tcp_timeout: int = 7440
    tcp_transitory_timeout: int = 240
    udp_timeout: int = 300
    icmp_timeout: int = 60


@dataclass(frozen=True, slots=True)
class Interface:
    """One side of one instance. A next hop given by MAC is never resolved."""

    ip: IPv4Address | IPv6Address
    mac: bytes
    next_hop_ip: IPv4Address | IPv6Address | None = None
    next_hop_mac: bytes | None = None
    vlan: int | None = None
    device: str | None = None


@dataclass(frozen=True, slots=True)
class Instance:
    """The addresses of one switch."""

    name: str
    ipv4: Interface
    ipv6: Interface


@dataclass(frozen=True, slots=True)
class Settings:
    """A whole configuration, less its bindings. A slot missing from `filters` passes everything."""

    instances: tuple[Instance, ...]
    behaviour: Behaviour = PRESETS["rfc"]
    ipv4: Policy = Policy(mtu=1460)
    ipv6: Policy = Policy(mtu=1500)
    filters: dict[FilterSlot, FilterSource] = field(default_factory=dict)
    hairpinning: bool = True
    flow_label: int = 0
    clamp_tcp_mss: bool = False
    proxy_arp: bool = False
    name: str | None = None
    statements: Sequence[Any] = field(default=(), compare=False, repr=False)
    """Those of a file in Snabb's format, less its softwires. They also hold what has no effect here."""
    keep_state: bool = False
    state: StateLimits = StateLimits()
