// Keeps state: a packet from the Internet that answers a subscriber's flow does not meet the ingress filter.
//
// A slot holds a whole flow and its B4, so neither a collision nor a later holder of the ports can match it. It
// is free once its time has run out, and never before. A flow has two buckets of four slots, one in each half of
// the table, and takes the second only if the first refuses. A softwire's flows hash to a *window* of the buckets
// and a B4 gets two slots of a bucket, so no subscriber fills the table, or even one bucket.
//
// Most packets only read. An action is atomic, and one that writes reads the bucket again, so workers need no more.

#ifdef EXTRA_TYPES

// 2^20 microseconds. They last for 8.9 years from the switch's start.
typedef bit<28> ticks_t;

struct state_t {
    bit<1>  on;
    bit<32> half;    // the buckets in each half of the table
    bit<32> window;  // and those of them that one softwire can reach
    ticks_t tcp;
    ticks_t tcp_transitory;
    ticks_t udp;
    ticks_t icmp;
    ticks_t now;

    bit<2>  kind;       // 0 if the packet can belong to no flow
    bit<64> addresses;  // the subscriber's first
    bit<32> ports;
    bit<32> bucket;
    bit<1>  found;
    bit<2>  phase;
    ticks_t expiry;

    bit<1>  may_open;
    bit<1>  writes;
    bit<2>  result;
    bit<1>  answers;
}
#define STATE_METADATA HOOK(state_t state;)
#define STATE_FILTER_CONDITION HOOK(&& meta.state.answers == 0)

#else

// The controller makes the registers smaller for a target that holds fewer flows.
const bit<32> FLOW_BUCKETS = 1 << 22;

const bit<2> KIND_TCP  = 1;
const bit<2> KIND_UDP  = 2;
const bit<2> KIND_ECHO = 3;
// Only the subscriber's own segments change the phase, so a forged reset shortens nothing.
const bit<2> PHASE_OPEN    = 0;
const bit<2> PHASE_OPENING = 1;
const bit<2> PHASE_CLOSING = 2;
const bit<2> RESULT_KEPT   = 0;
const bit<2> RESULT_OPENED = 1;
const bit<2> RESULT_QUOTA  = 2;
const bit<2> RESULT_FULL   = 3;
const bit<32> CELL_OPENED   = 0;
const bit<32> CELL_ANSWERED = 1;

#define FLOW_SLOT(n, flows, owners) \
    @name(flows) register<bit<128>>(FLOW_BUCKETS) flows_##n; @name(owners) register<bit<128>>(FLOW_BUCKETS) owners_##n;
FLOW_SLOT(0, ".flows_0", ".flow_owners_0")
FLOW_SLOT(1, ".flows_1", ".flow_owners_1")
FLOW_SLOT(2, ".flows_2", ".flow_owners_2")
FLOW_SLOT(3, ".flows_3", ".flow_owners_3")
@name(".flow_events") DECLARE_PACKET_COUNTER(flow_events, 2);

#define FLOW meta.state
#define NEW_SLOT (FLOW.addresses ++ FLOW.ports ++ FLOW.kind ++ FLOW.phase ++ FLOW.expiry)
#define IS_LIVE(slot) (slot[27:0] > FLOW.now)
#define HOLDS_FLOW(slot) \
    (slot[127:64] == FLOW.addresses && slot[63:30] == FLOW.ports ++ FLOW.kind && IS_LIVE(slot))

// The high bits of a product are the good ones, and each half has its own odd multiplier. This is no control,
// because p4c copies all the metadata for one that is also given a field of it.
#define CHOOSE_BUCKET(start, multiplier) { \
    bit<64> mixed = (FLOW.addresses[31:0] ++ FLOW.ports) * multiplier; \
    mixed = (mixed >> 32) * (bit<64>) FLOW.window; \
    mixed = (meta.lookup.address ++ meta.lookup.masked_port ++ mixed[47:32]) * multiplier; \
    mixed = (mixed ^ (mixed >> 32)) * multiplier; \
    mixed = (mixed >> 32) * (bit<64>) FLOW.half; \
    FLOW.bucket = start + mixed[63:32]; }
#define FIRST_BUCKET CHOOSE_BUCKET(0, 0x9e3779b97f4a7c15)
#define SECOND_BUCKET CHOOSE_BUCKET(FLOW.half, 0xd6e8feb86659fd93)

#define READ_SLOT(n) \
    if (FLOW.found == 0) { \
        flows_##n.read(slot, FLOW.bucket); \
        if (HOLDS_FLOW(slot)) { \
            owners_##n.read(owner, FLOW.bucket); \
            if (owner == meta.lookup.b4) { FLOW.found = 1; FLOW.phase = slot[29:28]; FLOW.expiry = slot[27:0]; } \
        } \
    }

control ReadBucket(inout metadata_t meta) {
    @hidden
    action read() {
        bit<128> slot;
        bit<128> owner;
        READ_SLOT(0) READ_SLOT(1) READ_SLOT(2) READ_SLOT(3)
    }

    apply {
        read();
    }
}

#define SURVEY_SLOT(n) \
    flows_##n.read(slot, FLOW.bucket); \
    owners_##n.read(owner, FLOW.bucket); \
    if (!IS_LIVE(slot)) { \
        free = n; \
    } else if (owner == meta.lookup.b4) { \
        held = held + 1; \
        if (HOLDS_FLOW(slot)) { chosen = n; } \
    }
#define WRITE_SLOT(n) \
    if (chosen == n) { flows_##n.write(FLOW.bucket, NEW_SLOT); owners_##n.write(FLOW.bucket, meta.lookup.b4); }

// Gives the flow its phase and expiry if the bucket has it, and otherwise a free slot if it may open.
control WriteBucket(inout metadata_t meta) {
    const bit<3> NONE = 4;

    @hidden
    action write() {
        bit<128> slot;
        bit<128> owner;
        bit<3> free = NONE;
        bit<3> chosen = NONE;
        bit<3> held = 0;
        SURVEY_SLOT(3) SURVEY_SLOT(2) SURVEY_SLOT(1) SURVEY_SLOT(0)
        if (chosen != NONE || FLOW.may_open == 0) {
            FLOW.result = RESULT_KEPT;
        } else if (held >= 2) {
            FLOW.result = RESULT_QUOTA;
        } else if (free == NONE) {
            FLOW.result = RESULT_FULL;
        } else {
            FLOW.result = RESULT_OPENED;
            chosen = free;
        }
        WRITE_SLOT(0) WRITE_SLOT(1) WRITE_SLOT(2) WRITE_SLOT(3)
    }

    apply {
        write();
    }
}

// Sets `found`, and leaves `bucket` where the flow is. An echo's identifier is the subscriber's port.
control FindFlow(in headers_t hdr, inout metadata_t meta)(bit<8> echo_type) {
    ReadBucket() first;
    ReadBucket() second;

    apply {
        if (meta.parsed.has_ports == 0) {
            if (hdr.transport.isValid() && ICMP_TYPE == echo_type) {
                FLOW.kind = KIND_ECHO;
            }
        } else if (hdr.tcp.isValid()) {
            FLOW.kind = KIND_TCP;
        } else if (hdr.ipv4.protocol == PROTO_UDP) {
            FLOW.kind = KIND_UDP;
        }
        if (FLOW.kind != 0) {
            FIRST_BUCKET
            first.apply(meta);
            if (FLOW.found == 0) {
                SECOND_BUCKET
                second.apply(meta);
            }
        }
    }
}

// A flow is given a sixteenth more than its time-out, so that it is written only once in that time.
control RenewFlow(inout metadata_t meta) {
    apply {
        ticks_t timeout = FLOW.udp;
        if (FLOW.kind == KIND_ECHO) {
            timeout = FLOW.icmp;
        } else if (FLOW.kind == KIND_TCP && FLOW.phase == PHASE_OPEN) {
            timeout = FLOW.tcp;
        } else if (FLOW.kind == KIND_TCP) {
            timeout = FLOW.tcp_transitory;
        }
        ticks_t earliest = FLOW.now + timeout;
        // Another worker's clock may be a tick ahead.
        if (FLOW.writes == 1 || FLOW.expiry - earliest > (timeout >> 4) + 1) {
            FLOW.writes = 1;
            FLOW.expiry = earliest + (timeout >> 4);
            WriteBucket.apply(meta);
        }
    }
}

control KeepState(inout metadata_t meta) {
    @name(".keep_state")
    action keep_state(bit<32> half, bit<32> window, ticks_t tcp, ticks_t tcp_transitory, ticks_t udp, ticks_t icmp) {
        FLOW.on = 1;
        FLOW.half = half;
        FLOW.window = window;
        FLOW.tcp = tcp;
        FLOW.tcp_transitory = tcp_transitory;
        FLOW.udp = udp;
        FLOW.icmp = icmp;
    }

    @name(".flow_state")
    table flow_state {
        key = { meta.parsed.has_ipv6 : exact @name("ipv6"); }
        actions = { keep_state; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    apply {
        flow_state.apply();
    }
}

// For what would meet the IPv4 ingress filter: a fragment comes again, as a whole datagram.
control AdmitAnswer(in headers_t hdr, inout metadata_t meta) {
    FindFlow(ICMP_ECHO_REPLY) find;

    apply {
        if (FLOW.on == 1 && TO_B4 && meta.reason == REASON_NONE && meta.parsed.side == SIDE_IPV4
            && meta.parsed.step == STEP_RECEIVED && meta.lookup.br != 0 && meta.facts.other_mac == 0
            && (meta.facts.fragment == 0 || !IS_WIRE(meta.origin))) {
            FLOW.addresses = hdr.ipv4.dst ++ hdr.ipv4.src;
            FLOW.ports = meta.lookup.port ++ meta.parsed.src_port;
            find.apply(hdr, meta);
            if (FLOW.found == 1) {
                FLOW.answers = 1;
                COUNT(flow_events, CELL_ANSWERED);
                RenewFlow.apply(meta);
            }
        }
    }
}

#define TCP_FLAG(number) (hdr.tcp.offset_and_flags[number:number] == 1)
#define IS_FIN_OR_RST (TCP_FLAG(0) || TCP_FLAG(2))
#define IS_SYN TCP_FLAG(1)
#define IS_ACK TCP_FLAG(4)

// For what has passed the softwire check and leaves for the Internet. Any segment from the middle of a connection
// opens it, so connections outlast a restart, or a move to another node.
control OpenFlow(in headers_t hdr, inout metadata_t meta) {
    FindFlow(ICMP_ECHO_REQUEST) find;

    apply {
        FLOW.addresses = hdr.ipv4.src ++ hdr.ipv4.dst;
        FLOW.ports = meta.lookup.port ++ meta.parsed.dst_port;
        find.apply(hdr, meta);
        bit<2> phase = FLOW.phase;
        FLOW.may_open = 1;
        if (hdr.tcp.isValid()) {
            if (IS_FIN_OR_RST) {
                FLOW.may_open = 0;
                phase = PHASE_CLOSING;
            } else if (IS_SYN && IS_ACK) {
                FLOW.may_open = 0;
            } else if (IS_SYN) {
                phase = PHASE_OPENING;
            } else if (phase == PHASE_OPENING) {
                phase = PHASE_OPEN;
            }
        }
        if (FLOW.found == 1 || (FLOW.kind != 0 && FLOW.may_open == 1)) {
            if (FLOW.found == 0) {
                FLOW.writes = 1;
                FIRST_BUCKET
            } else if (phase != FLOW.phase) {
                FLOW.writes = 1;
            }
            FLOW.phase = phase;
            RenewFlow.apply(meta);
        }
        if (FLOW.result >= RESULT_QUOTA) {
            bit<2> first = FLOW.result;
            SECOND_BUCKET
            WriteBucket.apply(meta);
            if (FLOW.result == RESULT_QUOTA && first == RESULT_QUOTA) {
                meta.reason = REASON_FLOW_QUOTA;
            } else if (FLOW.result >= RESULT_QUOTA) {
                meta.reason = REASON_FLOWS_FULL;
            }
        }
    }
}

// A packet that the egress filter denies opens nothing.
control ConfirmFlow(inout metadata_t meta) {
    apply {
        if (FLOW.result == RESULT_OPENED && meta.denied == 1) {
            FLOW.may_open = 0;
            FLOW.expiry = 0;
            WriteBucket.apply(meta);
        } else if (FLOW.result == RESULT_OPENED) {
            COUNT(flow_events, CELL_OPENED);
        }
    }
}

#define STATE_INGRESS_START HOOK(meta.state.now = standard.ingress_global_timestamp[47:20];)
#define STATE_BEFORE_ADMISSION HOOK(KeepState.apply(meta); AdmitAnswer.apply(hdr, meta);)
#define STATE_AFTER_CHECK HOOK( \
    if (meta.state.on == 1 && FROM_B4 \
        && (meta.reason == REASON_DECAPSULATED || meta.reason == REASON_FRAGMENT_IPV4)) { OpenFlow.apply(hdr, meta); })
#define STATE_EGRESS_END HOOK(ConfirmFlow.apply(meta);)
#define STATE_USUAL_VALUES HOOK(, "state.writes", 0)
#define STATE_USUALLY_EMPTY HOOK(, "flow_state")

#endif
