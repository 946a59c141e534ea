// Suspends a subscriber, or polices its rate in one direction.
//
// The B4 is in the key. So whatever the order of the controller's writes, a row never meets the next holder.
//
// It asks an architecture for a meter in each row: DECLARE_ROW_METER, the table property ROW_METER, the type
// COLOUR, UNMETERED, METER_ROW and IS_RED. IS_ABRIDGED holds where that meter would see only the start of a datagram.

#ifdef EXTRA_TYPES

// p4c-dpdk meters a row only if the fields of its key lie side by side.
struct limited_t { bit<128> b4; bit<32> address; bit<16> port; bit<1> up; }
#define LIMITS_METADATA HOOK(limited_t limited; bit<1> limiting; bit<1> abridged;)

#else

control Limit(in headers_t hdr, inout metadata_t meta) {
    @name(".apply_limits")
    action apply_limits() {
        meta.limiting = 1;
        meta.limited = {meta.lookup.b4, meta.lookup.address, meta.lookup.masked_port, meta.parsed.has_ipv6};
    }

    // It has rows while any subscriber has a limit.
    @name(".limiting")
    table limiting {
        key = { meta.parsed.has_ipv6 : exact @name("ipv6"); }
        actions = { apply_limits; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    @name(".limit_meter") DECLARE_ROW_METER(limit_meter);

    COLOUR colour = UNMETERED;

    // The row repeats its meter's rate, so that a controller need not read meters.
    @name(".police") IN_ROWS
    action police(bit<32> kilobits) {
        METER_ROW(limit_meter, colour);
    }

    // Tofino wants a row's meter run by every action.
    @name(".suspend")
    action suspend() {
        METER_ROW(limit_meter, colour);
        meta.reason = REASON_SUSPENDED;
    }

    @name(".limits")
    table limits {
        key = {
            meta.limited.address : exact @name("address");
            meta.limited.port    : exact @name("port");
            meta.limited.up      : exact @name("up");
            meta.limited.b4      : exact @name("b4");
        }
        actions = { police; suspend; @defaultonly NoAction; }
        const default_action = NoAction;
        ROW_METER = limit_meter;
        size = LIMIT_ROWS;
    }

    apply {
        limiting.apply();
        // Only what has passed the softwire check, so that nobody else can use up the rate. A SYN that goes to
        // the slow path for its options is met when it comes back. The slice is `reason < 32`, which p4c-dpdk gets
        // wrong inside `&&`.
        if (meta.limiting == 1 && meta.needs_softwire == 1 && meta.reason[5:5] == 0
            && meta.reason != REASON_NO_DESTINATION && meta.reason != REASON_NO_SOURCE
            && meta.reason != REASON_TCP_OPTIONS) {
            switch (limits.apply().action_run) {
                police: {
                    if (IS_RED(colour) || IS_ABRIDGED) {
                        meta.reason = REASON_OVER_LIMIT;
                    }
                }
            }
        }
    }
}

// Of a datagram that is too long for the switch, the slow path sends only the start.
#define LIMITS_INGRESS_START HOOK( \
    if (hdr.reentry.isValid() && meta.target.frame_length > standard.packet_length[15:0]) { meta.abridged = 1; })
#define LIMITS_UNCLEARED HOOK(limited = {b4 = meta.limited.b4, ...},)
#define LIMITS_AFTER_CHECK HOOK(Limit.apply(hdr, meta);)
#define LIMITS_USUALLY_EMPTY HOOK(, "limiting")
#define LIMITS_USUAL_VALUES HOOK(, "reason", (int) REASON_SUSPENDED, (int) REASON_OVER_LIMIT)

#endif
