// May this frame come in at all? It must be for us, whole, and pass the ingress filter.
// A fragment is punted before the filter, which then meets the reassembled datagram.

control Admission(in headers_t hdr, inout metadata_t meta) {
    @name(".ipv4_ingress") Ipv4Filter() ipv4_filter;
    @name(".ipv6_ingress") Ipv6Filter() ipv6_filter;

    apply {
        if (hdr.ether_type.isValid() && meta.parsed.has_network == 0 && meta.parsed.side != SIDE_IPV6
            && hdr.ether_type.value != ETHERTYPE_IPV4 && hdr.ether_type.value != ETHERTYPE_ARP) {
            meta.reason = REASON_MISPLACED;
        } else if (meta.parsed.has_network == 0) {
            meta.reason = REASON_MALFORMED;
        } else if (meta.facts.other_mac == 1) {
            meta.reason = REASON_WRONG_MAC;
        } else if (meta.settings.verify_ipv4_checksum == 1 && meta.target.ipv4_checksum_bad == 1) {
            meta.reason = REASON_BAD_CHECKSUM;
        } else if (meta.facts.fragment == 1 && (IS_WIRE(meta.origin) || meta.origin == ORIGIN_RECIRCULATED)) {
            meta.reason = REASON_REASSEMBLE;
        } else if (meta.target.truncated == 1 || meta.facts.missing != 0 || meta.facts.overhang != 0) {
            meta.reason = REASON_MALFORMED;
        } else if (meta.parsed.step == STEP_RECEIVED && meta.parsed.side == SIDE_IPV4 EXTRAS(FILTER_CONDITION)) {
            ipv4_filter.apply(hdr, meta);
        } else if (meta.parsed.step == STEP_RECEIVED && meta.parsed.side == SIDE_IPV6) {
            ipv6_filter.apply(hdr, meta);
        }
    }
}
