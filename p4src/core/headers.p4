// The headers that the lwAFTR reads, in the order in which they stand in a frame.
//
// There is one IPv4 header, with an optional IPv6 header before it. Encapsulation makes that
// one valid and decapsulation makes it invalid, so neither copies a header.

const bit<16> ETHERTYPE_IPV4    = 0x0800;
const bit<16> ETHERTYPE_ARP     = 0x0806;
const bit<16> ETHERTYPE_VLAN    = 0x8100;
const bit<16> ETHERTYPE_IPV6    = 0x86dd;
const bit<16> ETHERTYPE_REENTRY = 0x88b5;  // IEEE 802 local experimental

const bit<8> PROTO_HOP_BY_HOP  = 0;
const bit<8> PROTO_ICMP        = 1;
const bit<8> PROTO_IPV4        = 4;
const bit<8> PROTO_TCP         = 6;
const bit<8> PROTO_UDP         = 17;
const bit<8> PROTO_DCCP        = 33;
const bit<8> PROTO_ROUTING     = 43;
const bit<8> PROTO_FRAGMENT    = 44;
const bit<8> PROTO_ICMPV6      = 58;
const bit<8> PROTO_DESTINATION = 60;
const bit<8> PROTO_SCTP        = 132;
const bit<8> PROTO_UDP_LITE    = 136;

#define IS_IPV6_OPTIONS(next) (next == PROTO_HOP_BY_HOP || next == PROTO_ROUTING || next == PROTO_DESTINATION)

const bit<8> ICMP_ECHO_REPLY     = 0;
const bit<8> ICMP_UNREACHABLE    = 3;
const bit<8> ICMP_ECHO_REQUEST   = 8;
const bit<8> ICMP_TIME_EXCEEDED  = 11;
const bit<8> ICMP_BAD_PARAMETER  = 12;
const bit<8> ICMPV6_ECHO_REQUEST = 128;
const bit<8> ICMPV6_SOLICIT      = 135;
const bit<8> ICMPV6_ADVERTISE    = 136;

// The byte after the IP header.
#define ICMP_TYPE (hdr.transport.src_port[15:8])
#define ICMPV6_TYPE (meta.parsed.ipv6_payload[31:24])
#define IS_ICMP_ERROR (ICMP_TYPE == ICMP_UNREACHABLE || ICMP_TYPE == ICMP_TIME_EXCEEDED || ICMP_TYPE == ICMP_BAD_PARAMETER)

const bit<16> TCP_OPTION_MSS = 0x0204;  // kind and length

const bit<2> ECN_NONE      = 0;
const bit<2> ECN_CAPABLE_1 = 1;
const bit<2> ECN_CAPABLE_0 = 2;
const bit<2> ECN_CONGESTED = 3;

// Precedes a frame that goes to the slow path, with what the lookup found. It has the shape of an
// Ethernet header, so that a cable can carry it.
@controller_header("packet_in")
header punt_t {
    bit<2>  unused_0;
    bit<6>  reason;
    bit<8>  side;
    bit<8>  unused_1;
    bit<7>  unused_2;
    bit<1>  to_pool;
    bit<16> port_mask;
    bit<16> foreign_port;
    bit<16> br;
    bit<16> arrived_br;
    bit<16> ether_type;
}

// Precedes a frame that comes from the slow path, or round again for a hairpin. It has that shape too,
// so the parser can tell it without knowing any port number. The `arrival` table accepts it from no wire.
@controller_header("packet_out")
header reentry_t {
    bit<32> unused_0;
    bit<32> unused_1;
    bit<16> quoted_port;
    bit<8>  side;
    bit<8>  step;
    bit<16> ether_type;
}

header ethernet_t {
    bit<48> dst;
    bit<48> src;
}

header vlan_t {
    bit<16> tag_type;
    bit<4>  priority;
    bit<12> id;
}

// Stands apart from the addresses, so that a VLAN tag comes and goes without touching it.
header ether_type_t {
    bit<16> value;
}

header arp_t {
    bit<16> hardware_type;
    bit<16> protocol_type;
    bit<16> address_lengths;
    bit<16> operation;
    bit<48> sender_mac;
    bit<32> sender_ip;
    bit<48> target_mac;
    bit<32> target_ip;
}

header ipv6_t {
    bit<4>   version;
    bit<8>   traffic_class;
    bit<20>  flow_label;
    bit<16>  payload_length;
    bit<8>   next_header;
    bit<8>   hop_limit;
    bit<128> src;
    bit<128> dst;
}

// A destination options header that holds the Tunnel Encapsulation Limit (RFC 2473) and padding.
header encap_limit_t {
    bit<32> start;
    bit<32> limit_and_padding;
}

header ipv4_t {
    bit<4>  version;
    bit<4>  ihl;
    bit<8>  tos;
    bit<16> total_length;
    bit<16> identification;
    bit<2>  flags;  // reserved, don't fragment
    bit<14> fragment;  // more fragments, offset
    bit<8>  ttl;
    bit<8>  protocol;
    bit<16> checksum;
    bit<32> src;
    bit<32> dst;
}

// Options are carried, never read. Fixed sizes add up to any length, on every target.
header options_4_t  { bit<32> a; }
header options_8_t  { bit<32> a; bit<32> b; }
header options_16_t { bit<32> a; bit<32> b; bit<32> c; bit<32> d; }

// The first eight bytes after the IP header, named as in UDP and in an ICMP echo.
// In ICMP, `src_port` is the type and code, and `dst_port` the checksum.
header transport_t {
    bit<16> src_port;
    bit<16> dst_port;
    bit<16> identifier;
    bit<16> sequence;
}

// The rest of a TCP header.
header tcp_t {
    bit<32> acknowledgement;
    bit<16> offset_and_flags;
    bit<16> window;
    bit<16> checksum;
    bit<16> urgent;
}

// The first four option bytes of a SYN.
header tcp_option_t {
    bit<16> kind_and_length;
    bit<16> value;
}

struct headers_t {
    punt_t        punt;
    reentry_t     reentry;
    ethernet_t    ethernet;
    vlan_t        vlan;
    ether_type_t  ether_type;
    arp_t         arp;
    ipv6_t        ipv6;
    encap_limit_t encap_limit;
    ipv4_t        ipv4;
    options_4_t   options_4;
    options_8_t   options_8;
    options_16_t  options_16;
    options_16_t  options_32;  // the second half, when there are 32 bytes or more
    transport_t   transport;
    tcp_t         tcp;
    tcp_option_t  tcp_option;
    EXTRAS(HEADERS)
}
