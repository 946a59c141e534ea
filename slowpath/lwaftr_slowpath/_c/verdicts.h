/* The numbers and the two headers that the slow path shares with the pipeline. p4src/core/verdicts.p4 and
 * headers.p4 explain them. */
#pragma once

enum side { SIDE_IPV4 = 0, SIDE_IPV6 = 1, SIDE_HAIRPIN = 2 };

enum step {
    STEP_RECEIVED = 0,
    STEP_FILTERED = 1,
    STEP_CHECKED = 2,
    STEP_QUOTED = 3,
    STEP_FINISHED = 4,
    STEP_FRAGMENT = 5,
    STEP_TOO_LONG = 6,
    STEP_QUESTION = 7,
    STEP_MESSAGE = 8,
    STEP_FOR_HOST = 9,
};

enum reason {
    REASON_FRAGMENT_IPV4 = 8,
    REASON_FRAGMENT_IPV6 = 9,
    REASON_OWN_LONG_IPV4 = 10,
    REASON_OWN_LONG_IPV6 = 11,
    REASON_NEIGHBOUR = 16,
    REASON_ECHO = 17,
    REASON_REASSEMBLE = 18,
    REASON_IPV6_OPTIONS = 19,
    REASON_TCP_OPTIONS = 20,
    REASON_LATER_FRAGMENT = 21,
    REASON_INSPECT_ICMP = 22,
    REASON_ICMPV6_ERROR = 23,
    REASON_NO_DESTINATION = 24,
    REASON_NO_SOURCE = 25,
    REASON_TTL_EXPIRED = 26,
    REASON_TOO_BIG = 27,
    REASON_ANSWER = 28,
    REASON_TO_SLOW_PATH = 29,
};

/* Where the fields of `punt_t` and `reentry_t` stand. Both end in TYPE_REENTRY. */
enum { PUNT_REASON = 0, PUNT_SIDE = 1, PUNT_TO_POOL = 3, PUNT_PORT_MASK = 4, PUNT_FOREIGN_PORT = 6, PUNT_BR = 8,
       PUNT_ARRIVED_BR = 10 };
enum { REENTRY_PORT = 8, REENTRY_SIDE = 10, REENTRY_STEP = 11 };
enum { LINK_HEADER = 14, TYPE_REENTRY = 0x88b5 };
