// What is to be done with a frame that has been admitted? Each control sets a reason, and changes
// no header. They assume that the packet has its softwire, so they need not wait for the lookup.

// IPv6 that is not a softwire packet: neighbour discovery, pings, errors about the tunnel.
control DecideIpv6(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (hdr.ipv6.next_header == PROTO_ICMPV6) {
            if (ICMPV6_TYPE == ICMPV6_SOLICIT || ICMPV6_TYPE == ICMPV6_ADVERTISE) {
                // Only a neighbour can send hop limit 255, so a remote flood cannot use up this class.
                if (hdr.ipv6.hop_limit == 255) {
                    meta.reason = REASON_NEIGHBOUR;
                } else {
                    meta.reason = REASON_UNKNOWN_ICMPV6;
                }
            } else if (ICMPV6_TYPE == ICMPV6_ECHO_REQUEST) {
                meta.reason = REASON_ECHO;
            } else if (meta.settings.allow_icmp == 0) {
                meta.reason = REASON_ICMP_POLICY;
            } else if (ICMPV6_TYPE[7:7] == 0) {
                meta.reason = REASON_ICMPV6_ERROR;
            } else {
                meta.reason = REASON_UNKNOWN_ICMPV6;
            }
        } else if (IS_IPV6_OPTIONS(hdr.ipv6.next_header) && meta.parsed.step == STEP_RECEIVED) {
            meta.reason = REASON_IPV6_OPTIONS;
        } else {
            meta.reason = REASON_UNKNOWN_PROTOCOL;
        }
    }
}

// IPv4 towards a subscriber, from the Internet or hairpinned.
control DecideEncapsulation(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (hdr.ipv4.protocol == PROTO_ICMP && IS_UNCHECKED(meta.parsed.step)) {
            if (ICMP_TYPE == ICMP_ECHO_REQUEST && meta.facts.to_us == 1) {
                meta.reason = REASON_ECHO;
            } else if (meta.settings.allow_icmp == 0) {
                meta.reason = REASON_ICMP_POLICY;
            } else if (meta.destination.found == 1) {
                if (IS_ICMP_ERROR) {
                    meta.reason = REASON_INSPECT_ICMP;
                } else if (meta.settings.verify_icmp_checksum == 1 && meta.target.icmp_checksum_good == 0) {
                    meta.reason = REASON_INSPECT_ICMP;
                }
            }
        }

        if (meta.reason == REASON_NONE) {
            if (meta.facts.group_mac == 1) {
                meta.reason = REASON_WRONG_MAC;
            } else {
                meta.needs_softwire = 1;
                if (hdr.ipv4.ttl[7:1] == 0) {
                    meta.reason = REASON_TTL_EXPIRED;
                } else if (meta.facts.over_mtu == 0) {
                    meta.reason = REASON_ENCAPSULATED;
                } else if (hdr.ipv4.flags[0:0] == 1) {
                    meta.reason = REASON_TOO_BIG;
                } else {
                    meta.reason = REASON_FRAGMENT_IPV6;
                }
            }
        }
    }
}

// IPv4 in IPv6, from a B4.
control DecideDecapsulation(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (meta.facts.group_mac == 1) {
            meta.reason = REASON_WRONG_MAC;
        } else if (hdr.ipv4.fragment[12:0] != 0) {
            // A later fragment has no port. On a shared address only the controller can tell whether
            // its B4 holds any softwire there, and it sends the fragment back as checked.
            if (meta.parsed.step != STEP_CHECKED) {
                if (meta.source.port_mask != 0) {
                    meta.reason = REASON_LATER_FRAGMENT;
                } else {
                    meta.needs_softwire = 1;
                }
            }
        } else if (hdr.ipv4.protocol == PROTO_ICMP && IS_UNCHECKED(meta.parsed.step) && IS_ICMP_ERROR) {
            meta.reason = REASON_INSPECT_ICMP;
        } else {
            meta.needs_softwire = 1;
        }

        if (meta.reason == REASON_NONE) {
            if (meta.settings.propagate_ecn == 1 && hdr.ipv6.traffic_class[1:0] == ECN_CONGESTED
                && hdr.ipv4.tos[1:0] == ECN_NONE) {
                // The sender would not understand a mark, so RFC 6040 has the packet dropped.
                meta.reason = REASON_CONGESTED;
            } else if (meta.settings.hairpinning == 1 && meta.destination.found == 1) {
                meta.reason = REASON_HAIRPINNED;
            } else if (meta.settings.decrement_ttl == 1 && hdr.ipv4.ttl[7:1] == 0) {
                meta.reason = REASON_TTL_EXPIRED;
            } else if (meta.facts.over_mtu == 0) {
                meta.reason = REASON_DECAPSULATED;
            } else if (hdr.ipv4.flags[0:0] == 1) {
                meta.reason = REASON_TOO_BIG;
            } else {
                meta.reason = REASON_FRAGMENT_IPV4;
            }
        }
    }
}
