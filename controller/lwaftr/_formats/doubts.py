"""Softwires that are well formed but can hardly be meant. They are taken, with a warning."""

from collections.abc import Iterable

from lwaftr._domain import RECORD, BindingTable, Softwire, from_fields, pack

_IPV4_MULTICAST, _IPV4_RESERVED, _IPV6_MULTICAST = 224 << 24, 240 << 24, 0xFF << 120


def doubts(softwires: Iterable[Softwire]) -> list[str]:
    """One warning for each kind of doubt, which names the first softwire and counts the rest."""
    records = softwires.records() if isinstance(softwires, BindingTable) else pack(softwires)
    low, high = bytes(16), _IPV6_MULTICAST.to_bytes(16)
    suspects = from_fields(
        (ipv4, psid, length, offset, b4, br)
        for ipv4, psid, length, offset, b4, br in RECORD.iter_unpack(records)
        if b4 == br or not (0 < ipv4 < _IPV4_MULTICAST and low < b4 < high and low < br < high)
    )
    by_cause: dict[str, list[Softwire]] = {}
    for softwire in suspects:
        for cause in _causes(softwire):
            by_cause.setdefault(cause, []).append(softwire)
    return [
        f"{first.label}{f' and {len(others):,} more' if others else ''}: {cause}"
        for cause, (first, *others) in by_cause.items()
    ]


def _causes(softwire: Softwire) -> list[str]:
    ipv4, b4, br = softwire.ipv4, softwire.b4, softwire.br
    checks = {
        "the IPv4 address is unspecified": not ipv4,
        "the IPv4 address is multicast": _IPV4_MULTICAST <= ipv4 < _IPV4_RESERVED,
        "the IPv4 address is the broadcast address": ipv4 == 0xFFFFFFFF,
        "the B4 address is unspecified": not b4,
        "the B4 address is multicast": b4 >= _IPV6_MULTICAST,
        "the BR address is unspecified": not br,
        "the BR address is multicast": br >= _IPV6_MULTICAST,
        "the B4 address is the BR address": b4 == br,
    }
    return [cause for cause, holds in checks.items() if holds]
