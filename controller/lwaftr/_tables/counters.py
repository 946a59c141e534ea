"""Turns the pipeline's verdict cells into counters under Snabb's names.

The pipeline makes one count a pass. Every named counter is a sum of those, which costs a packet nothing.
Bytes are those of the frame without its VLAN tag, unless that tag is the wrong one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lwaftr._tables.verdicts import REENTRY_BYTES, Origin, Outcome, Reason

Cells = Mapping[int, tuple[int, int]]

_FROM_IPV4 = (Origin.IPV4, Origin.TAGGED_IPV4, Origin.SLOW_PATH_IPV4)
_HAIRPINNED = (Origin.RECIRCULATED, Origin.SLOW_PATH_HAIRPIN)
# The origins that are wires, and the bytes of tag that a frame from there is counted with.
_WIRES = {Origin.IPV4: 0, Origin.IPV6: 0, Origin.TAGGED_IPV4: 4, Origin.TAGGED_IPV6: 4}
_OUT = {
    Reason.ENCAPSULATED: ("out-ipv6", 40),
    Reason.DECAPSULATED: ("out-ipv4", -40),
    Reason.HAIRPINNED: ("hairpin-ipv4", -40),
    Reason.FRAGMENT_IPV6: ("out-ipv6", 40),
    Reason.FRAGMENT_IPV4: ("out-ipv4", -40),
    Reason.OWN_IPV4: ("out-from-controller-ipv4", 0),
    Reason.OWN_IPV6: ("out-from-controller-ipv6", 0),
    Reason.HOST_IPV4: ("out-from-host-ipv4", 0),
    Reason.HOST_IPV6: ("out-from-host-ipv6", 0),
}
_OF_HOST = (Reason.HOST_IPV4, Reason.HOST_IPV6, Reason.TO_HOST)
_BY_WIRE = (Reason.ENCAPSULATED, Reason.DECAPSULATED, Reason.OWN_IPV4, Reason.OWN_IPV6, *_OF_HOST)
# These have the slow path's origins, and no reentry header.
_FROM_HOST = (Reason.HOST_IPV4, Reason.HOST_IPV6, Reason.HOST_REFUSED)
_TO_IPV6 = (
    Reason.ENCAPSULATED,
    Reason.OWN_IPV6,
    Reason.FRAGMENT_IPV6,
    Reason.OWN_LONG_IPV6,
    Reason.HOST_IPV6,
)
_MESSAGES = (Reason.TO_SLOW_PATH, Reason.TO_CONTROLLER)
HEARTBEAT_CELL = Outcome.DROPPED << 9 | Origin.RECIRCULATED << 6 | Reason.TO_CONTROLLER
"""No pass ends so, and `tallies` skips it, which leaves the cell to the primary controller."""
_NEEDS_NEXT_HOP = (Reason.ENCAPSULATED, Reason.DECAPSULATED, Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6)
# `{v}` is the IP version of the side that the frame came from.
_DROP_NAMES = {
    Reason.NO_DESTINATION: ("drop-no-dest-softwire-ipv4",),
    Reason.NO_DESTINATION_ICMP: ("drop-no-dest-softwire-ipv4", "drop-in-by-rfc7596-icmpv4"),
    Reason.NO_SOURCE: ("drop-no-source-softwire-ipv6",),
    Reason.TTL_EXPIRED: ("drop-ttl-zero-ipv4",),
    Reason.TOO_BIG: ("drop-over-mtu-but-dont-fragment-ipv4",),
    Reason.WRONG_VLAN: ("drop-wrong-vlan",),
    Reason.MISPLACED: ("drop-misplaced-not-ipv{v}",),
    Reason.MALFORMED: ("drop-malformed-ipv{v}",),
    Reason.FILTERED: ("drop-ingress-filter-ipv{v}",),
    Reason.WRONG_MAC: ("drop-wrong-mac-ipv{v}",),
    Reason.BAD_CHECKSUM: ("drop-bad-checksum-ipv4",),
    Reason.ICMP_POLICY: ("drop-in-by-policy-icmpv{v}",),
    Reason.UNKNOWN_PROTOCOL: ("drop-unknown-protocol-ipv6",),
    Reason.UNKNOWN_ICMPV6: ("drop-unknown-protocol-icmpv6",),
    Reason.CONGESTED: ("drop-congested-not-ect-ipv6",),
    Reason.SUSPENDED: ("drop-suspended-ipv{v}",),
    Reason.OVER_LIMIT: ("drop-over-limit-ipv{v}",),
    Reason.BLOCKLISTED: ("drop-blocklist-ipv{v}",),
    Reason.FLOWS_FULL: ("drop-flows-full-ipv{v}",),
    Reason.FLOW_QUOTA: ("drop-flow-quota-ipv{v}",),
    Reason.HOST_REFUSED: ("drop-host-ipv{v}",),
}
_ERRORS = {Reason.NO_DESTINATION: 4, Reason.TTL_EXPIRED: 4, Reason.TOO_BIG: 4, Reason.NO_SOURCE: 6}
_WITHOUT_BYTES = ("punt-", "drop-out-by-policy-")


class Tally(NamedTuple):
    """The passes that ended in one way."""

    outcome: Outcome
    origin: Origin
    reason: Reason
    packets: int
    octets: int
    denied: bool = False
    """Sent by ingress, then dropped by an egress filter."""


def tallies(verdicts: Cells, egress_denials: Cells) -> Iterator[Tally]:
    """Every pass but those of messages between the controller and the slow path."""
    for cell, (packets, octets) in verdicts.items():
        outcome = Outcome(min(cell >> 9, Outcome.METERED))
        origin, reason = Origin(cell >> 6 & 7), Reason(cell & 63)
        if reason in _MESSAGES:
            continue
        met_egress = outcome == Outcome.SENT and reason < Reason.NEIGHBOUR
        denied_packets, denied_octets = egress_denials.get(origin << 4 | reason if met_egress else -1, (0, 0))
        if denied_packets:
            yield Tally(outcome, origin, reason, denied_packets, denied_octets, denied=True)
        if packets > denied_packets:
            yield Tally(outcome, origin, reason, packets - denied_packets, max(0, octets - denied_octets))


class Balance(NamedTuple):
    """All frames have settled when these are what the wires saw, with no punt under way."""

    arrived: int
    """Passes that began on a wire, less the slow path's frames that are still on their way."""
    punts_under_way: int
    left: int


def balance(counted: list[Tally], received: int, emitted: int) -> Balance:
    """`received` and `emitted` are the slow path's counts, read before the tallies."""
    hairpins = sum(t.packets for t in counted if t.reason == Reason.HAIRPINNED and _is_sent(t))
    return Balance(
        sum(t.packets for t in counted) - hairpins - emitted,
        sum(t.packets for t in counted if _is_punted(t)) - received,
        sum(t.packets for t in counted if _leaves_by_wire(t)),
    )


def _leaves_by_wire(tally: Tally) -> bool:
    return _is_sent(tally) and tally.reason in _BY_WIRE


def _is_punted(tally: Tally) -> bool:
    return _is_sent(tally) and tally.reason not in (*_BY_WIRE, Reason.HAIRPINNED)


def _is_sent(tally: Tally) -> bool:
    return tally.outcome == Outcome.SENT and not tally.denied


def _drop_names(tally: Tally) -> list[str]:
    if tally.denied:
        return [f"drop-egress-filter-ipv{6 if tally.reason in _TO_IPV6 else 4}"]
    if tally.reason in _DROP_NAMES:
        # A hairpinned packet is refused as ICMPv4, although it came in on the IPv6 side.
        version = 4 if tally.origin in _FROM_IPV4 + _HAIRPINNED else 6
        return [name.format(v=version) for name in _DROP_NAMES[tally.reason]]
    if tally.outcome == Outcome.METERED and tally.reason == Reason.TO_HOST:
        return [f"drop-over-host-rate-ipv{4 if tally.origin in _FROM_IPV4 else 6}"]
    if tally.outcome == Outcome.METERED:
        return ["drop-over-punt-rate"]
    if tally.outcome == Outcome.DROPPED:
        return ["drop-no-next-hop" if tally.reason in _NEEDS_NEXT_HOP else "drop-not-configured"]
    return []


def _names(tally: Tally) -> Iterator[tuple[str, int]]:
    """Each counter that a tally adds to, and by how many bytes a frame has grown there."""
    reason, version = tally.reason, 4 if tally.origin in _FROM_IPV4 else 6
    has_side = reason != Reason.WRONG_VLAN
    if tally.origin in _WIRES and has_side:
        yield f"in-ipv{version}", 0
    drops = _drop_names(tally)
    if drops and has_side:
        drops.append(f"drop-all-ipv{version}-iface")
    yield from ((name, 0) for name in drops)
    label = reason.name.lower().replace("_", "-")
    if reason == Reason.TO_HOST:
        yield from [(f"to-host-ipv{version}", 0)] * _is_sent(tally)
    elif _is_sent(tally):
        if _is_punted(tally) and reason != Reason.ANSWER:
            yield f"punt-{label}", 0
        if reason in _OUT:
            yield _OUT[reason]
    elif tally.outcome == Outcome.METERED:
        yield f"punt-metered-{label}", 0
    elif reason in _ERRORS:
        yield f"drop-out-by-policy-icmpv{_ERRORS[reason]}", 0


def name_counters(counted: list[Tally]) -> Counter[str]:
    counters: Counter[str] = Counter()
    for tally in counted:
        overhead = 0 if tally.reason in _FROM_HOST else _WIRES.get(tally.origin, REENTRY_BYTES)
        for name, growth in _names(tally):
            counters[f"{name}-packets"] += tally.packets
            if not name.startswith(_WITHOUT_BYTES):
                counters[f"{name}-bytes"] += tally.octets + tally.packets * (growth - overhead)
    return counters


# Reported even while they are zero, because monitoring that was written for Snabb reads them.
ALWAYS_REPORTED = tuple(
    f"{name}-{unit}"
    for name in (
        "in-ipv4",
        "in-ipv6",
        "out-ipv4",
        "out-ipv6",
        "hairpin-ipv4",
        "drop-all-ipv4-iface",
        "drop-all-ipv6-iface",
        "drop-no-dest-softwire-ipv4",
        "drop-no-source-softwire-ipv6",
        "drop-ttl-zero-ipv4",
        "drop-over-mtu-but-dont-fragment-ipv4",
    )
    for unit in ("packets", "bytes")
)
