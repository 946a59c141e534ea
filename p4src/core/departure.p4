// The last stage, for a frame as it leaves: the egress filter, then the VLAN tag.

control Departure(inout headers_t hdr, inout metadata_t meta) {
    @name(".ipv4_egress") Ipv4Filter() ipv4_filter;
    @name(".ipv6_egress") Ipv6Filter() ipv6_filter;
    // A cell is origin ++ reason, as in `verdicts`, which has counted the packet as sent.
    @name(".egress_denials") DECLARE_COUNTER(egress_denials, 256);
    bit<1> bank = 0;
    bit<1> tagged = 0;
    bit<12> vlan_id = 0;

    @name(".leave")
    action leave(bit<1> filter_bank, bit<1> tag, bit<12> vlan) {
        bank = filter_bank;
        tagged = tag;
        vlan_id = vlan;
    }

    @name(".departure")
    table departure {
        key = { hdr.ipv6.isValid() : exact @name("ipv6"); }
        actions = { leave; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    apply {
        // Reasons below NEIGHBOUR leave by a wire, at once or in fragments. A hairpin does not, yet.
        if (meta.reason[4:3] == 0 && meta.reason != REASON_HAIRPINNED) {
            departure.apply();
            bit<1> denied = 0;
            if (meta.parsed.step != STEP_FRAGMENT) {
                if (hdr.ipv6.isValid()) {
                    ipv6_filter.apply(hdr, meta, bank, denied);
                } else {
                    ipv4_filter.apply(hdr, meta, bank, denied);
                }
            }
            if (denied == 1) {
                meta.outcome = OUTCOME_DROPPED;
                COUNT(egress_denials, meta.origin ++ meta.reason);
            } else if (tagged == 1 && !hdr.punt.isValid()) {
                hdr.vlan.setValid();
                hdr.vlan = {ETHERTYPE_VLAN, 0, vlan_id};
            }
        }
    }
}
