// What the stages tell each other.
//
// All of it starts as zero, and few fields are written twice. On an ASIC every write that follows
// another, even the one that initialises a local variable, costs one of twelve stages.

// Found by the parser.
struct parsed_t {
    bit<8>  side;           // as the reentry header or the Ethernet type has it
    bit<8>  step;
    bit<12> vlan_id;
    bit<1>  has_network;    // the IP or ARP header is whole
    bit<1>  has_ipv6;
    bit<1>  has_ports;
    bit<16> src_port;       // these two stay zero without ports
    bit<16> dst_port;
    bit<16> ipv4_header_length;
    bit<16> transport_length;  // how much after the IPv4 header was parsed
    bit<16> ipv6_options_length;
    // Filter keys. ARP shares the IPv4 fields, so that `host` takes one row and not two.
    bit<32> ipv4_src;
    bit<32> ipv4_dst;
    bit<32> ipv6_payload;   // the first four bytes after the IPv6 header
}

// Set by the architecture before the core runs.
struct target_t {
    bit<16> ingress_port;
    bit<1>  truncated;           // the frame ends in a header, or before its IP length
    bit<1>  ipv4_checksum_bad;   // set no later than by VerifyIpv4Checksum
    bit<1>  icmp_checksum_good;  // 0 also means "cannot tell": the slow path then looks
    bit<16> frame_length;        // without tag or reentry header, for the filters; 0 if not known
}

// The operator's settings for this direction.
struct settings_t {
    bit<1>  filter_bank;
    bit<1>  hairpinning;
    bit<1>  allow_icmp;
    bit<1>  echo_by_identifier;
    bit<1>  decrement_ttl;
    bit<1>  verify_ipv4_checksum;
    bit<1>  verify_icmp_checksum;
    bit<1>  propagate_ecn;
    bit<1>  hash_flow_label;
    bit<1>  check_mac;
    bit<48> mac;
    bit<32> own_ipv4;
    bit<16> max_length;  // of an IPv4 packet that leaves whole
    bit<16> max_mss;
    bit<20> flow_label;
    bit<1>  tagged;  // these two are set in egress
    bit<12> vlan_id;
}

// Comparisons, made side by side before anything is decided. A length is 0 when all is well.
struct facts_t {
    bit<1>  fragment;
    bit<1>  other_mac;
    bit<1>  group_mac;
    bit<1>  to_us;      // the IPv4 destination, or ARP's target, is our own address
    bit<16> parsed_length;
    bit<16> inner_room;
    bit<16> missing;    // parsed beyond the IPv4 length
    bit<16> overhang;   // of the inner packet over the outer
    bit<16> over_mtu;
    bit<16> over_mss;
    bit<32> ipv6_start;  // version, traffic class and flow label, should the packet be encapsulated
}

// The subscriber's end of the packet, and the softwire that holds it.
struct lookup_t {
    bit<32>  address;
    bit<16>  port;
    bit<1>   has_port;
    bit<16>  masked_port;
    bit<16>  port_mask;
    bit<16>  first_port;
    bit<16>  foreign_port;  // 0 if a subscriber may use this port, or may do without one
    bit<128> b4;
    bit<16>  br;          // 0 if there is no softwire
    bit<16>  arrived_br;  // 0 if the IPv6 destination is no BR address
}

// What the table of subscribers' addresses says of one address.
struct pool_t {
    bit<1>  found;
    bit<16> port_mask;
    bit<16> first_port;
}

struct metadata_t {
    parsed_t   parsed;
    target_t   target;
    settings_t settings;
    facts_t    facts;
    lookup_t   lookup;
    pool_t     destination;
    pool_t     source;
    bit<3>     origin;
    reason_t   reason;
    bit<2>     outcome;
    bit<16>    egress_port;
    bit<4>     punt_class;
    bit<1>     denied;        // by a filter
    bit<1>     needs_softwire;  // the reason stands only if the lookup bears it out
    bit<1>     rewritten;     // the IPv4 header changed
    bit<1>     clamped;       // the TCP MSS changed
    EXTRAS(METADATA)
}
