// The header changes of a packet that is forwarded. One that is punted or dropped stays as it came.
// The architecture adjusts the checksums, by the difference, so that a wrong one stays wrong.

control Encapsulate(inout headers_t hdr, inout metadata_t meta) {
    @name(".send_from")
    action send_from(bit<128> address) {
        hdr.ipv6.src = address;
    }

    @name(".br_addresses")
    table br_addresses {
        key = { meta.lookup.br : exact @name("br"); }
        actions = { send_from; @defaultonly NoAction; }
        const default_action = NoAction;
        size = BR_ADDRESSES;
    }

    apply {
        bit<20> flow_label = meta.settings.flow_label;
        if (meta.settings.hash_flow_label == 1) {
            bit<32> ports = 0;
            if (meta.parsed.has_ports == 1) {
                ports = hdr.transport.src_port ++ hdr.transport.dst_port;
            }
            HashFlow.apply(hdr, ports, flow_label);
        }
        hdr.ether_type.value = ETHERTYPE_IPV6;
        hdr.ipv6.setValid();
        StartIpv6Header.apply(hdr, flow_label);
        hdr.ipv6.payload_length = hdr.ipv4.total_length;
        hdr.ipv6.next_header = PROTO_IPV4;
        hdr.ipv6.hop_limit = 255;
        hdr.ipv6.dst = meta.lookup.b4;
        br_addresses.apply();
        hdr.ipv4.ttl = hdr.ipv4.ttl - 1;
        meta.rewritten = 1;

        // For the egress filter, where egress does not parse the frame again.
        meta.parsed.ipv6_payload = hdr.ipv4.version ++ hdr.ipv4.ihl ++ hdr.ipv4.tos ++ hdr.ipv4.total_length;
        meta.frame_length = meta.frame_length + 40;
    }
}

control Decapsulate(inout headers_t hdr, inout metadata_t meta) {
    apply {
        if (meta.settings.propagate_ecn == 1) {
            if (hdr.ipv6.traffic_class[1:0] == ECN_CONGESTED) {
                hdr.ipv4.tos[1:0] = ECN_CONGESTED;
                meta.rewritten = 1;
            } else if (hdr.ipv6.traffic_class[1:0] == ECN_CAPABLE_1 && hdr.ipv4.tos[1:0] == ECN_CAPABLE_0) {
                hdr.ipv4.tos[1:0] = ECN_CAPABLE_1;
                meta.rewritten = 1;
            }
        }
        // A hairpinned packet loses its one TTL when it is encapsulated again.
        if (meta.settings.decrement_ttl == 1 && meta.reason != REASON_HAIRPINNED) {
            hdr.ipv4.ttl = hdr.ipv4.ttl - 1;
            meta.rewritten = 1;
        }
        hdr.ether_type.value = ETHERTYPE_IPV4;
        hdr.ipv6.setInvalid();
        hdr.encap_limit.setInvalid();
        meta.frame_length = meta.frame_length - 40 - meta.parsed.ipv6_options_length;
    }
}

const bit<16> TCP_OPTION_MSS = 0x0204;

// With clamping off, `max_mss` is 0xffff.
control ClampMss(inout headers_t hdr, inout metadata_t meta) {
    apply {
        if (hdr.tcp_option.isValid() && hdr.tcp_option.kind_and_length == TCP_OPTION_MSS) {
            bit<16> over = EXCESS(hdr.tcp_option.value, meta.settings.max_mss);
            if (over != 0) {
                hdr.tcp_option.value = meta.settings.max_mss;
                meta.clamped = 1;
            }
        }
    }
}
