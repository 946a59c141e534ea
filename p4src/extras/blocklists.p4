// Drops packets from or to the prefixes of up to 32 named lists, inside a tunnel and outside it.
//
// A row has a bit for each list that covers its prefix, so the longest match speaks for all of them. It has those
// bits twice. A change is written to the idle copy, and one write to `blocklists` then makes that the live one.
// Every pass is checked, so a packet that was in fragments or behind options meets the lists once it can be read.
//
// An architecture says by COUNT_LISTS whether a packet is a hit of EVERY_LIST that covers it, or of the FIRST_LIST.

#ifdef EXTRA_TYPES

struct blocklists_t {
    bit<32> enabled;  // the lists that exist
    bit<1>  live;
    bit<4>  tables;   // those that have rows
    bit<128> contents;  // only so that p4c sees that parameter used
    bit<1>  hit;
    bit<32> first;
    bit<32> second;
}
#define BLOCKLISTS_METADATA HOOK(blocklists_t blocklists;)

#else

#define PREFIX_TABLE(prefixes, field) table prefixes { \
    key = { field : lpm @name("address"); } \
    actions = { listed; @defaultonly NoAction; } \
    const default_action = NoAction; \
    size = BLOCKLIST_ROWS; }

#define FOUR_LISTS(F, n) F(n) F(n + 1) F(n + 2) F(n + 3)
#define EACH_LIST(F) FOUR_LISTS(F, 0)  FOUR_LISTS(F, 4)  FOUR_LISTS(F, 8)  FOUR_LISTS(F, 12) \
                     FOUR_LISTS(F, 16) FOUR_LISTS(F, 20) FOUR_LISTS(F, 24) FOUR_LISTS(F, 28)

// Cell 32 + n has the hits of list n. An action cannot skip a count, so the lower cells take the others.
#define COUNT_LIST(n) COUNT(blocklist_hits, lists[n:n] ++ (bit<5>) (n));
#define EVERY_LIST \
    @hidden action discard() { \
        bit<32> lists = meta.blocklists.first; \
        meta.reason = REASON_BLOCKLISTED; \
        EACH_LIST(COUNT_LIST) \
    } \
    apply { if (meta.blocklists.first != 0) { discard(); } }

#define LIST_ROW(n) 32w1 << (n) &&& 32w1 << (n): discard(32 + n);
#define FIRST_LIST \
    @hidden action discard(bit<16> cell) { meta.reason = REASON_BLOCKLISTED; COUNT(blocklist_hits, cell); } \
    @hidden table first_list { \
        key = { meta.blocklists.first : ternary; } \
        actions = { discard; @defaultonly NoAction; } \
        const default_action = NoAction; \
        const entries = { EACH_LIST(LIST_ROW) } \
        size = 32; \
    } \
    apply { first_list.apply(); }

control DiscardListed(inout metadata_t meta) {
    @name(".blocklist_hits") DECLARE_PACKET_COUNTER(blocklist_hits, 64);
    COUNT_LISTS
}

control Blocklists(in headers_t hdr, inout metadata_t meta) {
    // In `contents` the controller notes a digest of the lists, so that its successor need not read them.
    @name(".block")
    action block(bit<32> enabled, bit<1> live, bit<4> tables, bit<128> contents) {
        meta.blocklists.enabled = enabled;
        meta.blocklists.live = live;
        meta.blocklists.tables = tables;
        meta.blocklists.contents = contents;
    }

    @name(".blocklists")
    table blocklists {
        key = { meta.blocklists.hit : exact @name("zero"); }
        actions = { block; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 1;
    }

    @name(".listed")
    action listed(bit<32> first, bit<32> second) {
        meta.blocklists.hit = 1;
        meta.blocklists.first = meta.blocklists.first | first;
        meta.blocklists.second = meta.blocklists.second | second;
    }

    @name(".blocked_ipv4_sources") PREFIX_TABLE(ipv4_sources, hdr.ipv4.src)
    @name(".blocked_ipv6_sources") PREFIX_TABLE(ipv6_sources, hdr.ipv6.src)
    @name(".blocked_ipv4_destinations") PREFIX_TABLE(ipv4_destinations, hdr.ipv4.dst)
    @name(".blocked_ipv6_destinations") PREFIX_TABLE(ipv6_destinations, hdr.ipv6.dst)

    apply {
        blocklists.apply();
        if (meta.blocklists.tables != 0 && meta.reason == REASON_NONE && meta.facts.other_mac == 0) {
            if (hdr.ipv4.isValid() && meta.blocklists.tables[0:0] == 1) {
                ipv4_sources.apply();
            }
            if (hdr.ipv4.isValid() && meta.blocklists.tables[2:2] == 1) {
                ipv4_destinations.apply();
            }
            // Lists of bogons cover link-local and multicast addresses, which neighbour discovery needs.
            if (hdr.ipv6.isValid() && IS_NDP && hdr.ipv6.hop_limit == 255) {
                // Passes.
            } else if (hdr.ipv6.isValid()) {
                if (meta.blocklists.tables[1:1] == 1) {
                    ipv6_sources.apply();
                }
                if (meta.blocklists.tables[3:3] == 1) {
                    ipv6_destinations.apply();
                }
            }
            if (meta.blocklists.hit == 1) {
                if (meta.blocklists.live == 1) {
                    meta.blocklists.first = meta.blocklists.second & meta.blocklists.enabled;
                } else {
                    meta.blocklists.first = meta.blocklists.first & meta.blocklists.enabled;
                }
                DiscardListed.apply(meta);
            }
        }
    }
}

#define BLOCKLISTS_BEFORE_ADMISSION HOOK(Blocklists.apply(hdr, meta);)
#define BLOCKLISTS_UNCLEARED HOOK(blocklists = {contents = meta.blocklists.contents, ...},)
#define BLOCKLISTS_USUAL_VALUES HOOK(, "blocklists.hit", 0)
#define BLOCKLISTS_USUALLY_EMPTY HOOK(, "blocklists")

#endif
