/* What the slow path counts, under Snabb's names where Snabb has one. */
#pragma once

/* A VOLUME is reported as NAME-packets and NAME-bytes, and an EVENT as NAME. In a pair, IPv6 follows IPv4. */
#define PAIR(KIND, id, before, after) KIND(id##4, before "4" after) KIND(id##6, before "6" after)
#define COUNTERS(VOLUME, EVENT)                                               \
    VOLUME(IN_ARP_REQUEST, "in-arp-request")                                  \
    VOLUME(IN_ARP_REPLY, "in-arp-reply")                                      \
    VOLUME(OUT_ARP_REQUEST, "out-arp-request")                                \
    VOLUME(OUT_ARP_REPLY, "out-arp-reply")                                    \
    VOLUME(IN_NDP_NS, "in-ndp-ns")                                            \
    VOLUME(IN_NDP_NA, "in-ndp-na")                                            \
    VOLUME(OUT_NDP_NS, "out-ndp-ns")                                          \
    VOLUME(OUT_NDP_NA, "out-ndp-na")                                          \
    VOLUME(IN_MLD_QUERY, "in-mld-query")                                      \
    VOLUME(OUT_MLD_REPORT, "out-mld-report")                                  \
    PAIR(VOLUME, IN_ECHO, "in-icmpv", "-echo")                                \
    PAIR(VOLUME, OUT_ECHO, "out-icmpv", "-echo")                              \
    PAIR(VOLUME, OUT_ERROR, "out-icmpv", "-error")                            \
    PAIR(VOLUME, OUT_IPV, "out-ipv", "")                                      \
    PAIR(EVENT, IN_FRAGMENT, "in-ipv", "-frag-needs-reassembly")              \
    PAIR(EVENT, REASSEMBLED, "in-ipv", "-frag-reassembled")                   \
    PAIR(EVENT, OUT_FRAGMENT, "out-ipv", "-frag")                             \
    PAIR(EVENT, REASSEMBLY_BYTES, "memuse-ipv", "-frag-reassembly-buffer")    \
    PAIR(EVENT, INVALID_DATAGRAM, "drop-ipv", "-frag-invalid-reassembly")     \
    PAIR(EVENT, EVICTED_DATAGRAM, "drop-ipv", "-frag-random-evicted")         \
    PAIR(EVENT, EXPIRED_DATAGRAM, "drop-ipv", "-frag-timed-out")              \
    PAIR(EVENT, REPEATED_FRAGMENT, "in-ipv", "-frag-duplicate")               \
    PAIR(EVENT, ERRORS_OFF, "drop-out-by-policy-icmpv", "-packets")           \
    PAIR(VOLUME, OVER_ERROR_RATE, "drop-over-rate-limit-icmpv", "")           \
    PAIR(VOLUME, DROP_ALL, "drop-all-ipv", "-iface")                          \
    PAIR(VOLUME, MALFORMED, "drop-malformed-ipv", "")                         \
    PAIR(VOLUME, BAD_ICMP_CHECKSUM, "drop-bad-checksum-icmpv", "")            \
    VOLUME(NO_SOURCE, "drop-no-source-softwire-ipv6")                         \
    VOLUME(NO_NEXT_HOP, "drop-no-next-hop")                                   \
    VOLUME(UNKNOWN_IPV6, "drop-unknown-protocol-ipv6")                        \
    VOLUME(UNKNOWN_ICMPV6, "drop-unknown-protocol-icmpv6")                    \
    VOLUME(ICMPV6_POLICY, "drop-in-by-policy-icmpv6")                         \
    VOLUME(TOO_BIG_CODE, "drop-too-big-type-but-not-code-icmpv6")             \
    VOLUME(TOO_BIG_MAY_FRAGMENT, "drop-too-big-but-may-fragment-icmpv6")      \
    VOLUME(TIME_EXCEEDED_CODE, "drop-over-time-but-not-hop-limit-icmpv6")     \
    VOLUME(NO_QUOTED_SOFTWIRE, "drop-no-softwire-icmpv6")                     \
    VOLUME(NOT_RELAYED, "drop-not-relayed-icmpv6")                            \
    VOLUME(OVER_SHARE, "drop-over-sender-share")                              \
    VOLUME(NOT_CONFIGURED, "drop-not-configured")                             \
    VOLUME(UNANSWERED, "drop-slow-path-unanswered")                           \
    VOLUME(NO_MEMORY, "drop-slow-path-out-of-memory")                         \
    VOLUME(NOT_A_PUNT, "drop-slow-path-not-a-punt")                           \
    EVENT(LOST_BY_HOST, "drop-slow-path-port-packets")                        \
    VOLUME(QUEUE_FULL, "drop-queue-full")

#define COUNTER_ID(id, name) id,
/* What handles a frame returns DONE, or the counter under which the frame is dropped. */
enum counter { DONE, COUNTERS(COUNTER_ID, COUNTER_ID) N_COUNTERS };
