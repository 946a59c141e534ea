// The one place that acts on a reason, and counts it.
//
// The controller's rows supply port numbers and next hops, and say which reasons it wants to see. A
// reason without a row is a drop: so is forwarding to a next hop that is not resolved yet.

control Dispatch(inout headers_t hdr, inout metadata_t meta) {
    @name(".verdicts") DECLARE_COUNTER(verdicts, VERDICT_CELLS);

    @name(".forward")
    action forward(bit<16> port, bit<48> src, bit<48> dst) {
        meta.egress_port = port;
        hdr.ethernet.src = src;
        hdr.ethernet.dst = dst;
        hdr.reentry.setInvalid();
    }

    // The slow path's own frames keep their MACs.
    @name(".send")
    action send(bit<16> port) {
        meta.egress_port = port;
        hdr.reentry.setInvalid();
    }

    @name(".hairpin")
    action hairpin(bit<16> port) {
        meta.egress_port = port;
        hdr.reentry.setValid();
        hdr.reentry = {0, 0, 0, SIDE_HAIRPIN, STEP_FILTERED, ETHERTYPE_REENTRY};
    }

    @name(".punt")
    action punt(bit<16> port, bit<4> class) {
        meta.egress_port = port;
        meta.punt_class = class;
        hdr.reentry.setInvalid();
        hdr.punt.setValid();
        hdr.punt = {0, meta.reason, meta.parsed.side, 0, 0, meta.destination.found, meta.lookup.port_mask,
                    meta.lookup.foreign_port, meta.lookup.br, meta.lookup.arrived_br, ETHERTYPE_REENTRY};
    }

    // A finished frame that is too long. It meets the egress filter whole, on its way to be fragmented.
    @name(".punt_finished")
    action punt_finished(bit<16> port, bit<4> class, bit<48> src, bit<48> dst) {
        hdr.ethernet.src = src;
        hdr.ethernet.dst = dst;
        punt(port, class);
    }

    @name(".discard")
    action discard() {
        meta.outcome = OUTCOME_DROPPED;
    }

    @name(".dispatch")
    table dispatch {
        key = { meta.reason : exact @name("reason"); }
        actions = { forward; send; hairpin; punt; punt_finished; @defaultonly discard; }
        const default_action = discard;
        size = 64;
    }

    apply {
        dispatch.apply();
        if (hdr.punt.isValid()) {
            MeterPunt.apply(meta);
        }
        EXTRAS(BEFORE_COUNT)
        COUNT(verdicts, meta.outcome ++ meta.origin ++ meta.reason);
    }
}
