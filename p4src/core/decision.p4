// What is to be done with a frame that has been admitted? Each control sets a reason, and changes
// no header. They assume that the packet has its softwire, so they need not wait for the lookup.
// The conditions are not nested, since each `if` takes one of the sixteen tables of an ASIC's stage.

#define IS_ICMPV6 (hdr.ipv6.next_header == PROTO_ICMPV6)
#define IS_NDP (IS_ICMPV6 && (ICMPV6_TYPE == ICMPV6_SOLICIT || ICMPV6_TYPE == ICMPV6_ADVERTISE))
#define FROM_B4 (meta.parsed.has_ipv6 == 1)
#define TO_B4 (meta.parsed.has_ipv6 == 0)
#define IS_UNCHECKED_ICMP (hdr.ipv4.protocol == PROTO_ICMP && IS_UNCHECKED(meta.parsed.step))
#define IS_CLAMPING (meta.settings.max_mss[15:15] == 0)
#define FRAGMENT_OFFSET (hdr.ipv4.fragment[12:0])
#define IF_IT_HAS_A_SOFTWIRE(why) meta.reason = why; meta.needs_softwire = 1

// IPv6 that is not a softwire packet: neighbour discovery, pings, errors about the tunnel.
control DecideIpv6(in headers_t hdr, inout metadata_t meta) {
    apply {
        // Only a neighbour can send hop limit 255, so a remote flood cannot use up this class.
        if (IS_NDP && hdr.ipv6.hop_limit == 255) {
            meta.reason = REASON_NEIGHBOUR;
        } else if (IS_ICMPV6 && ICMPV6_TYPE == ICMPV6_ECHO_REQUEST) {
            meta.reason = REASON_ECHO;
        } else if (IS_ICMPV6 && meta.settings.allow_icmp == 1 && ICMPV6_TYPE[7:7] == 0) {
            meta.reason = REASON_ICMPV6_ERROR;
        } else if (IS_NDP || (IS_ICMPV6 && meta.settings.allow_icmp == 1)) {
            meta.reason = REASON_UNKNOWN_ICMPV6;
        } else if (IS_ICMPV6) {
            meta.reason = REASON_ICMP_POLICY;
        } else if (IS_IPV6_OPTIONS(hdr.ipv6.next_header) && meta.parsed.step == STEP_RECEIVED) {
            meta.reason = REASON_IPV6_OPTIONS;
        } else {
            meta.reason = REASON_UNKNOWN_PROTOCOL;
        }
    }
}

// IPv4 towards a B4, from the Internet or hairpinned, and IPv4 in IPv6 from a B4.
control DecideIpv4(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (TO_B4 && IS_UNCHECKED_ICMP && ICMP_TYPE == ICMP_ECHO_REQUEST && meta.facts.to_us == 1) {
            meta.reason = REASON_ECHO;
        } else if (TO_B4 && IS_UNCHECKED_ICMP && meta.settings.allow_icmp == 0) {
            meta.reason = REASON_ICMP_POLICY;
        } else if (TO_B4 && IS_UNCHECKED_ICMP && meta.destination.found == 1 && (IS_ICMP_ERROR
                   || (meta.settings.verify_icmp_checksum == 1 && meta.target.icmp_checksum_good == 0))) {
            meta.reason = REASON_INSPECT_ICMP;
        } else if (meta.facts.group_mac == 1) {
            meta.reason = REASON_WRONG_MAC;
        } else if (FROM_B4 && FRAGMENT_OFFSET != 0 && meta.parsed.step != STEP_QUOTED
                   && meta.source.port_mask != 0) {
            // A later fragment has no port. The slow path finds one that its B4 holds on that address.
            meta.reason = REASON_LATER_FRAGMENT;
        } else if (FROM_B4 && IS_UNCHECKED_ICMP && hdr.transport.isValid() && IS_ICMP_ERROR) {
            meta.reason = REASON_INSPECT_ICMP;
        } else if (FROM_B4 && meta.facts.to_us == 1 && hdr.ipv4.protocol == PROTO_ICMP
                   && (FRAGMENT_OFFSET != 0 || ICMP_TYPE == ICMP_ECHO_REQUEST)) {
            // A subscriber's ping to us, or a later fragment of one.
            IF_IT_HAS_A_SOFTWIRE(REASON_ECHO);
        } else if (hdr.tcp_option.isValid() && IS_UNCHECKED(meta.parsed.step) && IS_CLAMPING
                   && hdr.tcp_option.kind_and_length != TCP_OPTION_MSS) {
            // Nearly every stack puts the MSS first. The slow path finds it anywhere else.
            IF_IT_HAS_A_SOFTWIRE(REASON_TCP_OPTIONS);
        } else if (FROM_B4 && meta.settings.propagate_ecn == 1
                   && hdr.ipv6.traffic_class[1:0] == ECN_CONGESTED && hdr.ipv4.tos[1:0] == ECN_NONE) {
            // The sender would not understand a mark, so RFC 6040 has the packet dropped.
            IF_IT_HAS_A_SOFTWIRE(REASON_CONGESTED);
        } else if (FROM_B4 && meta.settings.hairpinning == 1 && meta.destination.found == 1) {
            IF_IT_HAS_A_SOFTWIRE(REASON_HAIRPINNED);
        } else if (hdr.ipv4.ttl[7:1] == 0 && (TO_B4 || meta.settings.decrement_ttl == 1)) {
            IF_IT_HAS_A_SOFTWIRE(REASON_TTL_EXPIRED);
        } else if (TO_B4 && meta.facts.over_mtu == 0) {
            IF_IT_HAS_A_SOFTWIRE(REASON_ENCAPSULATED);
        } else if (meta.facts.over_mtu == 0) {
            IF_IT_HAS_A_SOFTWIRE(REASON_DECAPSULATED);
        } else if (hdr.ipv4.flags[0:0] == 1) {
            IF_IT_HAS_A_SOFTWIRE(REASON_TOO_BIG);
        } else if (TO_B4) {
            IF_IT_HAS_A_SOFTWIRE(REASON_FRAGMENT_IPV6);
        } else {
            IF_IT_HAS_A_SOFTWIRE(REASON_FRAGMENT_IPV4);
        }
    }
}

// Overrules the decision unless the packet has a softwire and, from a B4, both of its addresses.
control CheckSoftwire(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (meta.lookup.br == 0 || meta.lookup.foreign_port != 0) {
            if (FROM_B4) {
                meta.reason = REASON_NO_SOURCE;
            } else if (hdr.ipv4.protocol == PROTO_ICMP) {
                meta.reason = REASON_NO_DESTINATION_ICMP;
            } else {
                meta.reason = REASON_NO_DESTINATION;
            }
        } else if (FROM_B4) {
            if (meta.lookup.br != meta.lookup.arrived_br) {
                meta.reason = REASON_NO_SOURCE;
            } else {
                CheckB4.apply(hdr, meta);
            }
        }
    }
}
