// May this frame come in at all? It must be for us, whole, and pass the ingress filter.
// A fragment is punted before the filter, which then meets the reassembled datagram.

#define IS_IPV6_OPTIONS(next) \
    (next == PROTO_HOP_BY_HOP || next == PROTO_ROUTING || next == PROTO_DESTINATION)

// Do the lengths in the headers cover what was parsed, and does the frame cover them?
// Without this, Ethernet padding could be read as ports.
control CheckLengths(in headers_t hdr, in metadata_t meta, inout bit<1> wrong) {
    apply {
        bit<16> missing = 0;
        if (hdr.ipv4.isValid()) {
            bit<16> parsed = meta.parsed.ipv4_header_length + meta.parsed.transport_length;
            missing = EXCESS(parsed, hdr.ipv4.total_length);
        }
        bit<16> overhang = 0;
        bit<16> inner_overhang = 0;
        if (hdr.ipv6.isValid()) {
            bit<16> room = meta.frame_length - 54;
            overhang = EXCESS(hdr.ipv6.payload_length, room);
            if (hdr.ipv4.isValid()) {
                bit<16> inner_room = EXCESS(hdr.ipv6.payload_length, meta.parsed.ipv6_options_length);
                inner_overhang = EXCESS(hdr.ipv4.total_length, inner_room);
            }
        } else if (hdr.ipv4.isValid()) {
            bit<16> room = meta.frame_length - 14;
            overhang = EXCESS(hdr.ipv4.total_length, room);
        }
        if (missing != 0) {
            wrong = 1;
        } else if (overhang != 0 || inner_overhang != 0) {
            wrong = 1;
        }
    }
}

control Admission(in headers_t hdr, inout metadata_t meta) {
    @name(".ipv4_ingress") Ipv4Filter() ipv4_filter;
    @name(".ipv6_ingress") Ipv6Filter() ipv6_filter;

    apply {
        bit<1> other_mac = 0;
        if (meta.settings.check_mac == 1 && meta.parsed.side != SIDE_HAIRPIN) {
            if (hdr.ethernet.dst[40:40] == 1) {
                meta.group_mac = 1;
            } else if (hdr.ethernet.dst[47:32] != meta.settings.mac[47:32]) {
                other_mac = 1;
            } else if (hdr.ethernet.dst[31:0] != meta.settings.mac[31:0]) {
                other_mac = 1;
            }
        }

        // A chain of IPv6 option headers may hide a fragment header, so the controller looks.
        bit<1> fragment = 0;
        if (hdr.ipv6.isValid()) {
            bit<8> second = meta.parsed.ipv6_payload[31:24];
            if (hdr.ipv6.next_header == PROTO_FRAGMENT) {
                fragment = 1;
            } else if (!hdr.ipv4.isValid() && IS_IPV6_OPTIONS(hdr.ipv6.next_header)) {
                if (second == PROTO_FRAGMENT || IS_IPV6_OPTIONS(second)) {
                    fragment = 1;
                }
            }
        } else if (hdr.ipv4.isValid() && hdr.ipv4.fragment != 0) {
            fragment = 1;
        }

        bit<1> bad_lengths = 0;
        CheckLengths.apply(hdr, meta, bad_lengths);

        bit<1> bad_checksum = 0;
        if (meta.settings.verify_ipv4_checksum == 1 && hdr.ipv4.isValid()) {
            VerifyIpv4Checksum.apply(hdr, meta, bad_checksum);
        }

        bit<1> denied = 0;
        if (!hdr.ether_type.isValid()) {
            meta.reason = REASON_MALFORMED;
        } else if (meta.parsed.has_network == 0) {
            if (meta.parsed.side == SIDE_IPV6) {
                meta.reason = REASON_MALFORMED;
            } else if (hdr.ether_type.value == ETHERTYPE_IPV4 || hdr.ether_type.value == ETHERTYPE_ARP) {
                meta.reason = REASON_MALFORMED;
            } else {
                meta.reason = REASON_MISPLACED;
            }
        } else if (other_mac == 1) {
            meta.reason = REASON_WRONG_MAC;
        } else if (bad_checksum == 1) {
            meta.reason = REASON_BAD_CHECKSUM;
        } else if (fragment == 1 && meta.origin[2:2] == 0) {
            meta.reason = REASON_REASSEMBLE;
        } else if (meta.target.parser_failed == 1 || bad_lengths == 1) {
            meta.reason = REASON_MALFORMED;
        } else if (meta.parsed.step == STEP_RECEIVED) {
            if (meta.parsed.side == SIDE_IPV6) {
                ipv6_filter.apply(hdr, meta, meta.settings.filter_bank, denied);
            } else if (meta.parsed.side == SIDE_IPV4) {
                ipv4_filter.apply(hdr, meta, meta.settings.filter_bank, denied);
            }
        }
        if (denied == 1) {
            meta.reason = REASON_FILTERED;
        }
    }
}
