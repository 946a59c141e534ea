"""The numbers that the controller shares with p4src/core/verdicts.p4, where they are explained."""

from enum import IntEnum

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
    TOO_LONG = 6
    QUESTION = 7
    MESSAGE = 8
    FOR_HOST = 9


class Reason(IntEnum):
    NONE = 0
    ENCAPSULATED = 1
    DECAPSULATED = 2
    HAIRPINNED = 3
    OWN_IPV4 = 4
    OWN_IPV6 = 5
    HOST_IPV4 = 6
    HOST_IPV6 = 7
    FRAGMENT_IPV4 = 8
    FRAGMENT_IPV6 = 9
    OWN_LONG_IPV4 = 10
    OWN_LONG_IPV6 = 11
    NEIGHBOUR = 16
    ECHO = 17
    REASSEMBLE = 18
    IPV6_OPTIONS = 19
    TCP_OPTIONS = 20
    LATER_FRAGMENT = 21
    INSPECT_ICMP = 22
    ICMPV6_ERROR = 23
    NO_DESTINATION = 24
    NO_SOURCE = 25
    TTL_EXPIRED = 26
    TOO_BIG = 27
    ANSWER = 28
    TO_SLOW_PATH = 29
    TO_CONTROLLER = 30
    TO_HOST = 31
    NO_DESTINATION_ICMP = 32
    WRONG_VLAN = 33
    MISPLACED = 34
    MALFORMED = 35
    FILTERED = 36
    WRONG_MAC = 37
    BAD_CHECKSUM = 38
    ICMP_POLICY = 39
    UNKNOWN_PROTOCOL = 40
    UNKNOWN_ICMPV6 = 41
    CONGESTED = 42
    SUSPENDED = 43
    OVER_LIMIT = 44
    BLOCKLISTED = 45
    FLOWS_FULL = 46
    FLOW_QUOTA = 47
    HOST_REFUSED = 48


class Outcome(IntEnum):
    SENT = 0
    DROPPED = 1
    METERED = 2


class Report(IntEnum):
    """What a packet-in from an optional stage is, by its first two bits."""

    COPY = 1
    LAST_SEEN = 2


class Origin(IntEnum):
    """Where a pass through the pipeline began."""

    IPV4 = 0
    IPV6 = 1
    TAGGED_IPV4 = 2
    TAGGED_IPV6 = 3
    SLOW_PATH_IPV4 = 4
    SLOW_PATH_IPV6 = 5
    SLOW_PATH_HAIRPIN = 6
    RECIRCULATED = 7
