// The last stage, for a frame as it leaves: the egress filter, then the VLAN tag.

// For an architecture whose egress does not parse the frame again: what that would have changed.
control RefreshFilterKeys(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (IS_ENCAPSULATED(meta.reason)) {
            meta.parsed.ipv6_payload = hdr.ipv4.version ++ hdr.ipv4.ihl ++ hdr.ipv4.tos ++ hdr.ipv4.total_length;
            meta.target.frame_length = meta.target.frame_length + 40;
        } else if (IS_DECAPSULATED(meta.reason)) {
            meta.target.frame_length = meta.target.frame_length - 40 - meta.parsed.ipv6_options_length;
        }
    }
}

control Departure(inout headers_t hdr, inout metadata_t meta) {
    @name(".ipv4_egress") Ipv4Filter() ipv4_filter;
    @name(".ipv6_egress") Ipv6Filter() ipv6_filter;
    // A cell is the origin and the low four bits of the reason. `verdicts` has counted the packet as sent.
    @name(".egress_denials") DECLARE_COUNTER(egress_denials, 128);

    @name(".leave")
    action leave(bit<1> filter_bank, bit<1> tag, bit<12> vlan) {
        meta.settings.filter_bank = filter_bank;
        meta.settings.tagged = tag;
        meta.settings.vlan_id = vlan;
    }

    @name(".departure") PLACE_DEPARTURE
    table departure {
        key = { hdr.ipv6.isValid() : exact @name("ipv6"); }
        actions = { leave; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    apply {
        if (LEAVES_BY_WIRE(meta.reason)) {
            departure.apply();
            EXTRAS(DEPARTURE)
            if (meta.parsed.step != STEP_FRAGMENT) {
                if (hdr.ipv6.isValid()) {
                    ipv6_filter.apply(hdr, meta);
                } else {
                    ipv4_filter.apply(hdr, meta);
                }
            }
            if (meta.denied == 1) {
                meta.outcome = OUTCOME_DROPPED;
                COUNT(egress_denials, meta.origin ++ meta.reason[3:0]);
            } else if (meta.settings.tagged == 1 && LEAVES_WHOLE(meta.reason)) {
                hdr.vlan.setValid();
                hdr.vlan = {ETHERTYPE_VLAN, 0, meta.settings.vlan_id};
            }
        }
    }
}
