// Drops packets from or to the prefixes of up to 32 named lists, inside a tunnel and outside it.
//
// A row has a bit for each list that covers its prefix, so the longest match speaks for all of them. It has those
// bits twice. A change is written to the idle copy, and one write to `blocklists` then makes that the live one.
// Every pass is checked, so a packet that was in fragments or behind options meets the lists once it can be read.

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

// A change holds the old rows beside the new, and after a failure may meet those of another.
const bit<32> BLOCKLIST_ROWS = 3 * 2000000;

#define PREFIX_TABLE(prefixes, field) table prefixes { \
    key = { field : lpm @name("address"); } \
    actions = { listed; @defaultonly NoAction; } \
    const default_action = NoAction; \
    size = BLOCKLIST_ROWS; }
#define COUNT_LIST(n) COUNT(blocklist_hits, lists[n:n] ++ (bit<5>) (n));
#define COUNT_FOUR_LISTS(n) COUNT_LIST(n) COUNT_LIST(n + 1) COUNT_LIST(n + 2) COUNT_LIST(n + 3)

control Blocklists(in headers_t hdr, inout metadata_t meta) {
    // Cell 32 + n has the hits of list n. An action cannot skip a count, so the lower cells take the others.
    @name(".blocklist_hits") DECLARE_PACKET_COUNTER(blocklist_hits, 64);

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

    @hidden
    action discard(in bit<32> lists) {
        meta.reason = REASON_BLOCKLISTED;
        COUNT_FOUR_LISTS(0)  COUNT_FOUR_LISTS(4)  COUNT_FOUR_LISTS(8)  COUNT_FOUR_LISTS(12)
        COUNT_FOUR_LISTS(16) COUNT_FOUR_LISTS(20) COUNT_FOUR_LISTS(24) COUNT_FOUR_LISTS(28)
    }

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
            if (hdr.ipv6.isValid() && (hdr.ipv4.isValid() || !(IS_NDP && hdr.ipv6.hop_limit == 255))) {
                if (meta.blocklists.tables[1:1] == 1) {
                    ipv6_sources.apply();
                }
                if (meta.blocklists.tables[3:3] == 1) {
                    ipv6_destinations.apply();
                }
            }
            if (meta.blocklists.hit == 1) {
                if (meta.blocklists.live == 1) {
                    meta.blocklists.first = meta.blocklists.second;
                }
                if (meta.blocklists.first & meta.blocklists.enabled != 0) {
                    discard(meta.blocklists.first & meta.blocklists.enabled);
                }
            }
        }
    }
}

#define BLOCKLISTS_BEFORE_ADMISSION HOOK(Blocklists.apply(hdr, meta);)
#define BLOCKLISTS_USUAL_VALUES HOOK(, "blocklists.hit", 0)
#define BLOCKLISTS_USUALLY_EMPTY HOOK(, "blocklists")

#endif
