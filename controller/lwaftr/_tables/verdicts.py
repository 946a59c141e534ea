"""The numbers that the controller shares with p4src/core/verdicts.p4, where they are explained."""

from enum import IntEnum
from typing import NamedTuple

REENTRY_ETHER_TYPE = 0x88B5
REENTRY_BYTES = 14


class Side(IntEnum):
    IPV4 = 0
    IPV6 = 1
    HAIRPIN = 2


class Step(IntEnum):
    RECEIVED = 0
    FILTERED = 1
    CHECKED = 2
    QUOTED = 3
    FINISHED = 4
    FRAGMENT = 5


class Reason(IntEnum):
    NONE = 0
    ENCAPSULATED = 1
    DECAPSULATED = 2
    HAIRPINNED = 3
    OWN_IPV4 = 4
    OWN_IPV6 = 5
    FRAGMENT_IPV4 = 6
    FRAGMENT_IPV6 = 7
    NEIGHBOUR = 8
    ECHO = 9
    REASSEMBLE = 10
    IPV6_OPTIONS = 11
    LATER_FRAGMENT = 12
    INSPECT_ICMP = 13
    ICMPV6_ERROR = 14
    NO_DESTINATION = 15
    NO_SOURCE = 16
    TTL_EXPIRED = 17
    TOO_BIG = 18
    NO_DESTINATION_ICMP = 19
    WRONG_VLAN = 20
    MISPLACED = 21
    MALFORMED = 22
    FILTERED = 23
    WRONG_MAC = 24
    BAD_CHECKSUM = 25
    ICMP_POLICY = 26
    UNKNOWN_PROTOCOL = 27
    UNKNOWN_ICMPV6 = 28
    CONGESTED = 29


class Outcome(IntEnum):
    SENT = 0
    DROPPED = 1
    METERED = 2


class Origin(IntEnum):
    """Where a pass through the pipeline began."""

    IPV4 = 0
    IPV6 = 1
    TAGGED_IPV4 = 2
    TAGGED_IPV6 = 3
    CONTROLLER_IPV4 = 4
    CONTROLLER_IPV6 = 5
    CONTROLLER_HAIRPIN = 6
    RECIRCULATED = 7


class Injection(NamedTuple):
    """An untagged frame that the controller sends into the pipeline."""

    frame: bytes
    side: Side
    step: Step
    quoted_port: int = 0
