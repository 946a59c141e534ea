// What is to be done with a frame that has been admitted? Each control sets a reason, and changes no header.

#define IS_ICMP_ERROR(type) \
    (type == ICMP_UNREACHABLE || type == ICMP_TIME_EXCEEDED || type == ICMP_BAD_PARAMETER)

// IPv6 that is not a softwire packet: neighbour discovery, pings, errors about the tunnel.
control DecideIpv6(in headers_t hdr, inout metadata_t meta) {
    apply {
        bit<8> icmp_type = meta.parsed.ipv6_payload[31:24];
        if (hdr.ipv6.next_header == PROTO_ICMPV6) {
            if (icmp_type == ICMPV6_SOLICIT || icmp_type == ICMPV6_ADVERTISE) {
                // Only a neighbour can send hop limit 255, so a remote flood cannot use up this class.
                if (hdr.ipv6.hop_limit == 255) {
                    meta.reason = REASON_NEIGHBOUR;
                } else {
                    meta.reason = REASON_UNKNOWN_ICMPV6;
                }
            } else if (icmp_type == ICMPV6_ECHO_REQUEST) {
                meta.reason = REASON_ECHO;
            } else if (meta.settings.allow_icmp == 0) {
                meta.reason = REASON_ICMP_POLICY;
            } else if (icmp_type[7:7] == 0) {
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
        bit<8> icmp_type = hdr.transport.src_port[15:8];
        bit<16> over_mtu = EXCESS(hdr.ipv4.total_length, meta.settings.max_length);

        reason_t icmp_reason = REASON_NONE;
        if (hdr.ipv4.protocol == PROTO_ICMP && IS_UNCHECKED(meta.parsed.step)) {
            if (meta.settings.allow_icmp == 0) {
                icmp_reason = REASON_ICMP_POLICY;
            } else if (meta.lookup.to_pool == 1) {
                if (IS_ICMP_ERROR(icmp_type)) {
                    icmp_reason = REASON_INSPECT_ICMP;
                } else if (meta.settings.verify_icmp_checksum == 1 && meta.target.icmp_checksum_good == 0) {
                    icmp_reason = REASON_INSPECT_ICMP;
                }
            }
            if (icmp_type == ICMP_ECHO_REQUEST && meta.parsed.side == SIDE_IPV4) {
                if (hdr.ipv4.dst == meta.settings.own_ipv4) {
                    icmp_reason = REASON_ECHO;
                }
            }
        }

        if (icmp_reason == REASON_ECHO) {
            meta.reason = REASON_ECHO;
        } else if (meta.group_mac == 1) {
            meta.reason = REASON_WRONG_MAC;
        } else if (icmp_reason != REASON_NONE) {
            meta.reason = icmp_reason;
        } else if (meta.lookup.br == 0 || meta.lookup.port_allowed == 0) {
            if (hdr.ipv4.protocol == PROTO_ICMP) {
                meta.reason = REASON_NO_DESTINATION_ICMP;
            } else {
                meta.reason = REASON_NO_DESTINATION;
            }
        } else if (hdr.ipv4.ttl[7:1] == 0) {
            meta.reason = REASON_TTL_EXPIRED;
        } else if (over_mtu == 0) {
            meta.reason = REASON_ENCAPSULATED;
        } else if (hdr.ipv4.flags[0:0] == 1) {
            meta.reason = REASON_TOO_BIG;
        } else {
            meta.reason = REASON_FRAGMENT_IPV6;
        }
    }
}

// IPv4 in IPv6, from a B4. The softwire of its inner source must have both outer addresses.
control DecideDecapsulation(in headers_t hdr, inout metadata_t meta) {
    apply {
        bit<8> icmp_type = hdr.transport.src_port[15:8];
        bit<16> over_mtu = EXCESS(hdr.ipv4.total_length, meta.settings.max_length);

        bit<1> spoofed = 0;
        if (meta.lookup.br == 0 || meta.lookup.port_allowed == 0) {
            spoofed = 1;
        } else if (meta.lookup.br != meta.lookup.arrived_br) {
            spoofed = 1;
        } else {
            CompareAddresses.apply(hdr.ipv6.src, meta.lookup.b4, spoofed);
        }

        // A later fragment has no port. On a shared address only the controller can tell whether its
        // B4 holds any softwire there, and it sends the fragment back as checked.
        reason_t source_reason = REASON_NONE;
        if (hdr.ipv4.fragment[12:0] != 0) {
            if (meta.parsed.step != STEP_CHECKED) {
                if (meta.lookup.port_mask != 0) {
                    source_reason = REASON_LATER_FRAGMENT;
                } else if (spoofed == 1) {
                    source_reason = REASON_NO_SOURCE;
                }
            }
        } else if (hdr.ipv4.protocol == PROTO_ICMP && IS_UNCHECKED(meta.parsed.step) && IS_ICMP_ERROR(icmp_type)) {
            source_reason = REASON_INSPECT_ICMP;
        } else if (spoofed == 1) {
            source_reason = REASON_NO_SOURCE;
        }

        if (meta.group_mac == 1) {
            meta.reason = REASON_WRONG_MAC;
        } else if (source_reason != REASON_NONE) {
            meta.reason = source_reason;
        } else if (meta.settings.propagate_ecn == 1 && hdr.ipv6.traffic_class[1:0] == ECN_CONGESTED
                   && hdr.ipv4.tos[1:0] == ECN_NONE) {
            // The sender would not understand a mark, so RFC 6040 has the packet dropped.
            meta.reason = REASON_CONGESTED;
        } else if (meta.settings.hairpinning == 1 && meta.lookup.to_pool == 1) {
            meta.reason = REASON_HAIRPINNED;
        } else if (meta.settings.decrement_ttl == 1 && hdr.ipv4.ttl[7:1] == 0) {
            meta.reason = REASON_TTL_EXPIRED;
        } else if (over_mtu == 0) {
            meta.reason = REASON_DECAPSULATED;
        } else if (hdr.ipv4.flags[0:0] == 1) {
            meta.reason = REASON_TOO_BIG;
        } else {
            meta.reason = REASON_FRAGMENT_IPV4;
        }
    }
}
