// Counts each subscriber's packets, and notes when its B4 last sent one.
//
// A softwire's row names its *account*, so counting needs no second lookup. The controller gives every new
// row an account that is at zero. Account 0 is nobody's.

#ifdef EXTRA_TYPES

#define COUNTERS_METADATA HOOK(bit<30> account; bit<1> counting; bit<1> asks_last_seen;)
#define COUNTERS_BIND_PARAMETERS HOOK(, bit<30> account)
#define COUNTERS_BIND HOOK(meta.account = account;)

#else

// The spares let the controller look for unused accounts only seldom.
const bit<32> ACCOUNTS = 1 + SOFTWIRES + (1 << 20);

// A cell is account ++ from a B4 ++ dropped, so that an account is one cache line.
@name(".accounts") DECLARE_COUNTER(accounts, 4 * ACCOUNTS);
// In ticks of 2^16 microseconds.
@name(".last_seen") register<bit<32>>(ACCOUNTS) last_seen;
#define TICKS (standard.ingress_global_timestamp[47:16])

control SwitchCounting(inout metadata_t meta) {
    @name(".count_subscribers")
    action count_subscribers() {
        meta.counting = 1;
    }

    @name(".counting")
    table counting {
        key = { meta.parsed.has_ipv6 : exact @name("ipv6"); }
        actions = { count_subscribers; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    @name(".reserve") IN_ROWS
    action reserve(bit<30> first_unused) {}

    // Only the controller's note of the first account that it has never given out.
    @name(".reserved_accounts")
    table reserved_accounts {
        key = { meta.parsed.has_ipv6 : exact @name("ipv6"); }
        actions = { reserve; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 1;
    }

    apply {
        if (counting.apply().hit) {
            reserved_accounts.apply();
        }
    }
}

// Ends each pass. A packet that the slow path will send round again is counted then.
control CountSubscriber(in headers_t hdr, in metadata_t meta, in standard_metadata_t standard) {
    apply {
        // What another B4 sends in the subscriber's name is not the subscriber's.
        if (meta.counting == 0 || meta.account == 0 || meta.lookup.foreign_port != 0
            || meta.parsed.step >= STEP_FINISHED
            || (FROM_B4 && hdr.ipv6.isValid() && hdr.ipv6.src != meta.lookup.b4)) {
            return;
        }
        bit<1> dropped = 0;
        if (meta.outcome != OUTCOME_SENT || (meta.reason >= REASON_NO_DESTINATION && meta.reason <= REASON_TOO_BIG)) {
            dropped = 1;
        } else if (!IS_ENCAPSULATED(meta.reason) && !IS_DECAPSULATED(meta.reason)) {
            return;
        }
        COUNT(accounts, meta.account ++ meta.parsed.has_ipv6 ++ dropped);
        if (FROM_B4) {
            last_seen.write((bit<32>) meta.account, TICKS);
        }
    }
}

// BMv2 reads no register over P4Runtime, so the controller asks in a message whose quoted port is 1. The
// destination MAC is the account, and the answer's source MAC is the ticks that have passed.
control TellLastSeen(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        bit<32> then;
        last_seen.read(then, hdr.ethernet.dst[31:0]);
        hdr.ethernet.src = (bit<48>) (TICKS - then);
        hdr.reentry.setInvalid();
        hdr.punt.setValid();
        hdr.punt = {PUNT_LAST_SEEN, 0, 0, 0, 0, 0, 0, 0, 0, 0, ETHERTYPE_REENTRY};
        meta.outcome = OUTCOME_SENT;
        standard.egress_spec = standard.ingress_port;
    }
}

#define COUNTERS_INGRESS_START HOOK( \
    if (hdr.reentry.isValid() && hdr.reentry.quoted_port == 1) { meta.asks_last_seen = 1; })
#define COUNTERS_AFTER_DISPATCH HOOK(SwitchCounting.apply(meta);)
#define COUNTERS_INGRESS_END HOOK( \
    if (meta.reason == REASON_TO_SLOW_PATH && meta.asks_last_seen == 1) { TellLastSeen.apply(hdr, meta, standard); } \
    else if (meta.outcome != OUTCOME_SENT) { CountSubscriber.apply(hdr, meta, standard); })
#define COUNTERS_EGRESS_END HOOK(CountSubscriber.apply(hdr, meta, standard);)

#endif
