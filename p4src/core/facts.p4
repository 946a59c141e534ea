// Everything that can be measured or compared before a decision is made. Hardware does it all at once.

control Facts(in headers_t hdr, inout metadata_t meta) {
    // An action of its own, or p4c would fold these into their uses, and an ASIC's action has one step.
    @hidden
    action add_up_lengths() {
        meta.facts.parsed_length = meta.parsed.ipv4_header_length + meta.parsed.transport_length;
        meta.facts.inner_room = EXCESS(hdr.ipv6.payload_length, meta.parsed.ipv6_options_length);
    }

    apply {
        if (hdr.ipv4.isValid()) {
            add_up_lengths();
            if (meta.parsed.has_ipv6 == 0 && hdr.ipv4.fragment != 0) {
                meta.facts.fragment = 1;
            }
        } else if (hdr.ipv6.isValid()) {
            if (hdr.ipv6.next_header == PROTO_FRAGMENT) {
                meta.facts.fragment = 1;
            } else if (IS_IPV6_OPTIONS(hdr.ipv6.next_header)) {
                // A chain of option headers may hide a fragment header, so the slow path looks.
                if (meta.parsed.ipv6_payload[31:24] == PROTO_FRAGMENT
                    || IS_IPV6_OPTIONS(meta.parsed.ipv6_payload[31:24])) {
                    meta.facts.fragment = 1;
                }
            }
        }

        if (meta.settings.check_mac == 1 && meta.parsed.side != SIDE_HAIRPIN) {
            if (hdr.ethernet.dst[40:40] == 1) {
                meta.facts.group_mac = 1;
            } else if (hdr.ethernet.dst[47:32] != meta.settings.mac[47:32]) {
                meta.facts.other_mac = 1;
            } else if (hdr.ethernet.dst[31:0] != meta.settings.mac[31:0]) {
                meta.facts.other_mac = 1;
            }
        }

        if (hdr.ipv4.isValid()) {
            if (meta.settings.verify_ipv4_checksum == 1) {
                VerifyIpv4Checksum.apply(hdr, meta);
            }
            // Without this, Ethernet padding could be read as ports.
            meta.facts.missing = EXCESS(meta.facts.parsed_length, hdr.ipv4.total_length);
            meta.facts.over_mtu = EXCESS(hdr.ipv4.total_length, meta.settings.max_length);
            if (hdr.ipv6.isValid()) {
                meta.facts.overhang = EXCESS(hdr.ipv4.total_length, meta.facts.inner_room);
            }
        }
        if (meta.parsed.ipv4_dst == meta.settings.own_ipv4) {
            meta.facts.to_us = 1;
        }

        // With clamping off, `max_mss` is 0xffff.
        if (hdr.tcp_option.isValid() && hdr.tcp_option.kind_and_length == TCP_OPTION_MSS) {
            meta.facts.over_mss = EXCESS(hdr.tcp_option.value, meta.settings.max_mss);
        }

        if (meta.parsed.has_ipv6 == 0 && meta.settings.hash_flow_label == 1) {
            HashFlow.apply(hdr, meta);
        }
        if (meta.parsed.has_ipv6 == 0) {
            StartIpv6Header.apply(hdr, meta);
        }
    }
}
