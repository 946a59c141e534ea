// The first stage: which side is this, and what has the operator set for it?

control Arrival(inout headers_t hdr, inout metadata_t meta) {
    @name(".receive")
    action receive(bit<3> origin) {
        meta.origin = origin;
    }

    // The frame needs no decision: it is misplaced, or the slow path has done all the work.
    @name(".conclude")
    action conclude(bit<3> origin, reason_t reason) {
        meta.origin = origin;
        meta.reason = reason;
    }

    // Two ports or one, tagged or not, are only different rows. A reentry header has rows on the
    // slow path's, CPU and recirculation ports alone, so it cannot be forged from a wire.
    @name(".arrival")
    table arrival {
        key = {
            meta.target.ingress_port : exact @name("port");
            hdr.reentry.isValid()    : exact @name("reentry");
            meta.parsed.side         : exact @name("side");
            meta.parsed.step         : exact @name("step");
            hdr.vlan.isValid()       : exact @name("tagged");
            meta.parsed.vlan_id      : exact @name("vlan");
        }
        actions = { receive; conclude; }
        const default_action = conclude(0, REASON_WRONG_VLAN);
        size = 128;
    }

    @name(".configure")
    action configure(bit<1> filter_bank, bit<1> hairpinning, bit<1> allow_icmp, bit<1> echo_by_identifier,
                     bit<1> decrement_ttl, bit<1> verify_ipv4_checksum, bit<1> verify_icmp_checksum,
                     bit<1> propagate_ecn, bit<1> hash_flow_label, bit<1> check_mac, bit<48> mac,
                     bit<32> own_ipv4, bit<16> max_length, bit<16> max_mss, bit<20> flow_label) {
        meta.settings.filter_bank = filter_bank;
        meta.settings.hairpinning = hairpinning;
        meta.settings.allow_icmp = allow_icmp;
        meta.settings.echo_by_identifier = echo_by_identifier;
        meta.settings.decrement_ttl = decrement_ttl;
        meta.settings.verify_ipv4_checksum = verify_ipv4_checksum;
        meta.settings.verify_icmp_checksum = verify_icmp_checksum;
        meta.settings.propagate_ecn = propagate_ecn;
        meta.settings.hash_flow_label = hash_flow_label;
        meta.settings.check_mac = check_mac;
        meta.settings.mac = mac;
        meta.settings.own_ipv4 = own_ipv4;
        meta.settings.max_length = max_length;
        meta.settings.max_mss = max_mss;
        meta.settings.flow_label = flow_label;
    }

    @name(".settings") PLACE_SETTINGS
    table settings {
        key = { hdr.ipv6.isValid() : exact @name("ipv6"); }
        actions = { configure; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    apply {
        arrival.apply();
        settings.apply();
        // Filters and the slow path see frames without their tag. Egress adds the right one.
        hdr.vlan.setInvalid();
    }
}
