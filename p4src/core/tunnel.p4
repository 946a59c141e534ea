// The header changes of a packet that is forwarded. One that is punted or dropped stays as it came.
// The architecture adjusts the checksums, by the difference, so that a wrong one stays wrong.

control Encapsulate(inout headers_t hdr, inout metadata_t meta) {
    @name(".send_from")
    action send_from(bit<128> address) {
        hdr.ipv6.src = address;
    }

    // Index 0 is no softwire's. In that row the controller records which revision of its store the switch holds.
    @name(".br_addresses")
    table br_addresses {
        key = { meta.lookup.br : exact @name("br"); }
        actions = { send_from; @defaultonly NoAction; }
        const default_action = NoAction;
        size = BR_ADDRESSES;
    }

    apply {
        hdr.ether_type.value = ETHERTYPE_IPV6;
        hdr.ipv6.setValid();
        hdr.ipv6.version = meta.facts.ipv6_start[31:28];
        hdr.ipv6.traffic_class = meta.facts.ipv6_start[27:20];
        hdr.ipv6.flow_label = meta.facts.ipv6_start[19:0];
        hdr.ipv6.payload_length = hdr.ipv4.total_length;
        hdr.ipv6.next_header = PROTO_IPV4;
        hdr.ipv6.hop_limit = 255;
        hdr.ipv6.dst = meta.lookup.b4;
        hdr.ipv4.ttl = hdr.ipv4.ttl - 1;
        meta.rewritten = 1;
        br_addresses.apply();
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
    }
}

control ClampMss(inout headers_t hdr, inout metadata_t meta) {
    apply {
        if (meta.facts.over_mss != 0) {
            hdr.tcp_option.value = meta.settings.max_mss;
            meta.clamped = 1;
        }
    }
}
