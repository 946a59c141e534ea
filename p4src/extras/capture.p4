// Copies chosen packets to the controller, with what became of them.
//
// Each capture in progress is a bit, and each table gives the bits of those that want the packet. A chosen
// packet is copied as it arrived, and again as it leaves if a capture wants that or the egress filter denies it.

#ifdef EXTRA_TYPES

#define CAPTURE_METADATA HOOK( \
    bit<1> capturing; bit<4> captures; bit<4> captures_of_leaving; \
    @field_list(1) bit<4> copy_for; @field_list(1) bit<6> copy_reason; @field_list(1) bit<8> copy_note;)
#define CAPTURE_USUAL_VALUES HOOK(, "captures", 0)

#else

const bit<32> CAPTURE_SESSION = 1;
const bit<8> COPY_FIELDS = 1;
const bit<32> INSTANCE_INGRESS_CLONE = 1;
const bit<32> INSTANCE_EGRESS_CLONE = 2;

control ChooseCaptures(in headers_t hdr, inout metadata_t meta) {
    @name(".start_capturing")
    action start_capturing(bit<4> everything, bit<4> leaving) {
        meta.capturing = 1;
        meta.captures = everything;
        meta.captures_of_leaving = leaving;
    }

    @name(".capturing")
    table capturing {
        key = { meta.parsed.has_ipv6 : exact @name("ipv6"); }
        actions = { start_capturing; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    @name(".capture")
    action capture(bit<4> captures) {
        meta.captures = meta.captures | captures;
    }

    // The B4 is in the key, so a capture never shows the next holder's packets.
    @name(".captured_softwires")
    table captured_softwires {
        key = {
            meta.lookup.address     : exact @name("address");
            meta.lookup.masked_port : exact @name("port");
            meta.lookup.b4          : exact @name("b4");
        }
        actions = { capture; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 1024;
    }

    // For what a B4 sends outside its softwires or in fragments, and for the lwAFTR's own packets to it.
    bit<128> peer = hdr.ipv6.src;
    @name(".captured_b4s")
    table captured_b4s {
        key = { peer : exact @name("b4"); }
        actions = { capture; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 8;
    }

    @name(".captured_addresses")
    table captured_addresses {
        key = { meta.lookup.address : exact @name("address"); }
        actions = { capture; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 8;
    }

    apply {
        capturing.apply();
        if (meta.capturing == 1) {
            if (meta.parsed.step >= STEP_FINISHED) {
                peer = hdr.ipv6.dst;
            }
            if (hdr.ipv4.isValid()) {
                captured_addresses.apply();
                if (meta.lookup.foreign_port == 0) {
                    captured_softwires.apply();
                }
            }
            if (hdr.ipv6.isValid() && meta.reason != REASON_DECAPSULATED && meta.reason != REASON_HAIRPINNED) {
                captured_b4s.apply();
            }
        }
    }
}

// Each set of captures has its own cell in the meter, so a busy one takes nothing from a quiet one.
control CopyArrival(inout metadata_t meta) {
    @name(".capture_meter") meter(16, MeterType.packets) capture_meter;
    @name(".capture_misses") DECLARE_PACKET_COUNTER(capture_misses, 16);

    apply {
        bit<2> colour;
        capture_meter.execute_meter((bit<32>) meta.captures, colour);
        if (colour == V1MODEL_METER_COLOR_RED) {
            COUNT(capture_misses, meta.captures);
        } else {
            meta.copy_for = meta.captures;
            meta.copy_reason = meta.reason;
            meta.copy_note = (bit<8>) (meta.outcome ++ meta.origin);
            clone_preserving_field_list(CloneType.I2E, CAPTURE_SESSION, COPY_FIELDS);
        }
    }
}

control CopyDeparture(inout metadata_t meta) {
    apply {
        if (meta.denied == 0) {
            meta.copy_for = meta.copy_for & meta.captures_of_leaving;
        }
        if (meta.copy_for != 0 && LEAVES_BY_WIRE(meta.reason) && (meta.denied == 1 || LEAVES_WHOLE(meta.reason))) {
            meta.copy_note = (bit<8>) (1w1 ++ meta.outcome ++ meta.origin);
            clone_preserving_field_list(CloneType.E2E, CAPTURE_SESSION, COPY_FIELDS);
        }
    }
}

// A copy meets nothing else in egress.
control LabelCopy(inout headers_t hdr, in metadata_t meta) {
    apply {
        hdr.reentry.setInvalid();
        hdr.punt.setValid();
        hdr.punt = {PUNT_COPY, meta.copy_reason, (bit<8>) meta.copy_for, meta.copy_note, 0, 0, 0, 0, 0, 0,
                    ETHERTYPE_REENTRY};
        exit;
    }
}

#define CAPTURE_AFTER_CHECK HOOK(ChooseCaptures.apply(hdr, meta);)
#define CAPTURE_INGRESS_END HOOK( \
    if (meta.captures != 0 && meta.parsed.step < STEP_QUESTION) { CopyArrival.apply(meta); })
#define CAPTURE_EGRESS_START HOOK( \
    if (standard.instance_type == INSTANCE_INGRESS_CLONE || standard.instance_type == INSTANCE_EGRESS_CLONE) { \
        LabelCopy.apply(hdr, meta); \
    })
#define CAPTURE_EGRESS_END HOOK(if (meta.copy_for != 0) { CopyDeparture.apply(meta); })
#define CAPTURE_USUALLY_EMPTY HOOK(, "capturing")

#endif
