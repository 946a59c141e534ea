// Lets filters read further: bytes 8 to 15 of a transport header in IPv4, and the 36 bytes after an IPv6 header,
// which in a tunnel are the IPv4 header and the same 16 bytes. For v1model only.
//
// A frame may end anywhere in them, so the parser reads as many as there are, and the rows reject a frame that is
// too short. Keys have 16 bits, since the softswitch spends time on each one that could be an address.

#ifdef EXTRA_TYPES

// What follows an IPv6 header that the core reads no further.
header ipv6_start_t  { bit<32> bytes; }
header ipv6_middle_t { bit<64> first; bit<64> second; }
// Marks a frame that ends within these bytes. It is a header only so that a hint can name it, and is never sent.
header cut_t { bit<8> unused; }

struct eight_bytes_t { bit<16> a; bit<16> b; bit<16> c; bit<16> d; }

struct deep_t {
    bit<64> next;  // the 16 bytes after the last header, as far as they were read
    bit<64> next_but_one;
    bit<8>  present;  // a bit for each byte of `next` that the frame has, highest first
    // Named by their offset in the transport header, or in the IPv6 packet.
    eight_bytes_t transport_8;
    eight_bytes_t ip6_44;
    eight_bytes_t ip6_52;
    eight_bytes_t ip6_60;
    eight_bytes_t ip6_68;
}

#define DEEP_FILTERS_HEADERS HOOK(ipv6_start_t ipv6_start; ipv6_middle_t ipv6_middle; cut_t cut;)
#define DEEP_FILTERS_METADATA HOOK(deep_t deep;)

#define FOUR_KEYS(field, first, second, third, fourth) \
    meta.deep.field.a : ternary @name(first); meta.deep.field.b : ternary @name(second); \
    meta.deep.field.c : ternary @name(third); meta.deep.field.d : ternary @name(fourth);
#define DEEP_FILTERS_IPV4_FILTER_KEY HOOK( \
    FOUR_KEYS(transport_8, "transport_8", "transport_10", "transport_12", "transport_14") \
    meta.deep.present : ternary @name("present");)
#define DEEP_FILTERS_IPV6_FILTER_KEY HOOK( \
    FOUR_KEYS(ip6_44, "ip6_44", "ip6_46", "ip6_48", "ip6_50") \
    FOUR_KEYS(ip6_52, "ip6_52", "ip6_54", "ip6_56", "ip6_58") \
    FOUR_KEYS(ip6_60, "ip6_60", "ip6_62", "ip6_64", "ip6_66") \
    FOUR_KEYS(ip6_68, "ip6_68", "ip6_70", "ip6_72", "ip6_74"))

#else

#define SIZE_IF_VALID(header, size) ((bit<16>) (bit<1>) hdr.header.isValid() * size)
#define EACH_SHORT_LENGTH(F) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15)
#define SHORT_CASE(n) n: last_##n;
#define SHORT_STATE(n) state last_##n { \
    bytes = (bit<128>) packet.lookahead<bit<(8 * n)>>() << (128 - 8 * n); \
    meta.deep.present = 0xff00 >> n & 0xff; \
    transition split; }

parser ReadDeeper(packet_in packet, inout headers_t hdr, inout metadata_t meta, in bit<16> frame_length) {
    bit<16> left;
    bit<128> bytes;

    state start {
        left = frame_length - (14 + SIZE_IF_VALID(reentry, 14) + SIZE_IF_VALID(vlan, 4) + SIZE_IF_VALID(ipv6, 40)
            + meta.parsed.ipv6_options_length + meta.parsed.ipv4_header_length + SIZE_IF_VALID(transport, 8)
            + SIZE_IF_VALID(tcp, 12));
        transition select(meta.parsed.has_ipv6, hdr.ipv4.isValid(), hdr.transport.isValid(), hdr.tcp.isValid()) {
            (_, true, true, false): not_tcp;
            (_, true, false, _): rest;
            (1, false, _, true): rest;
            (1, false, _, false): ipv6_other;
            default: accept;
        }
    }

    state not_tcp {
        transition select(left) {
            0 &&& 0xfff8: short;
            default: transport;
        }
    }

    state transport {
        meta.deep.next = packet.lookahead<bit<64>>();
        meta.deep.present = 0xff;
        transition accept;
    }

    // p4c makes a value of all that is looked at, and the softswitch has none of over 128 bits.
    state ipv6_other {
        packet.extract(hdr.ipv6_start);
        left = left - 4;
        transition select(left) {
            0 &&& 0xfff0: short;
            default: ipv6_middle;
        }
    }

    state ipv6_middle {
        packet.extract(hdr.ipv6_middle);
        left = left - 16;
        transition rest;
    }

    state rest {
        transition select(left) {
            0 &&& 0xfff0: short;
            default: whole_rest;
        }
    }

    state whole_rest {
        bytes = packet.lookahead<bit<128>>();
        transition split;
    }

    state split {
        meta.deep.next = bytes[127:64];
        meta.deep.next_but_one = bytes[63:0];
        transition accept;
    }

    // An empty datagram is common enough for the softswitch's common paths. Other short ones are not.
    state short {
        transition select(left) {
            0: accept;
            default: cut;
        }
    }

    state cut {
        hdr.cut.setValid();
        transition select(left) {
            EACH_SHORT_LENGTH(SHORT_CASE)
            default: accept;
        }
    }

    EACH_SHORT_LENGTH(SHORT_STATE)
}

#define HALVES(word) word[31:16], word[15:0]
#define QUARTERS(word) {word[63:48], word[47:32], word[31:16], word[15:0]}

// The keys, from the headers as they are now.
control GatherDeepKeys(inout headers_t hdr, inout deep_t deep) {
    apply {
        hdr.cut.setInvalid();
        if (hdr.tcp.isValid()) {
            deep.transport_8 = {HALVES(hdr.tcp.acknowledgement), hdr.tcp.offset_and_flags, hdr.tcp.window};
            deep.present = 0xff;
        } else {
            deep.transport_8 = QUARTERS(deep.next);
        }

        if (hdr.ipv6.isValid()) {
            deep.ip6_60 = QUARTERS(deep.next);
            deep.ip6_68 = QUARTERS(deep.next_but_one);
            if (hdr.ipv4.isValid()) {
                deep.ip6_44 = {hdr.ipv4.identification, hdr.ipv4.flags ++ hdr.ipv4.fragment,
                               hdr.ipv4.ttl ++ hdr.ipv4.protocol, hdr.ipv4.checksum};
                deep.ip6_52 = {HALVES(hdr.ipv4.src), HALVES(hdr.ipv4.dst)};
                // From the last header to the first, each that is there pushes the later ones back.
                if (hdr.options_16.isValid()) {
                    deep.ip6_60 = {HALVES(hdr.options_16.a), HALVES(hdr.options_16.b)};
                    deep.ip6_68 = {HALVES(hdr.options_16.c), HALVES(hdr.options_16.d)};
                } else if (hdr.transport.isValid()) {
                    deep.ip6_60 = {hdr.transport.src_port, hdr.transport.dst_port, hdr.transport.identifier,
                                   hdr.transport.sequence};
                    deep.ip6_68 = deep.transport_8;
                }
                if (hdr.options_8.isValid()) {
                    deep.ip6_68 = deep.ip6_60;
                    deep.ip6_60 = {HALVES(hdr.options_8.a), HALVES(hdr.options_8.b)};
                }
                if (hdr.options_4.isValid()) {
                    eight_bytes_t first = deep.ip6_60;
                    eight_bytes_t second = deep.ip6_68;
                    deep.ip6_60 = {HALVES(hdr.options_4.a), first.a, first.b};
                    deep.ip6_68 = {first.c, first.d, second.a, second.b};
                }
                if (hdr.encap_limit.isValid()) {
                    deep.ip6_68 = deep.ip6_60;
                    deep.ip6_60 = deep.ip6_52;
                    deep.ip6_52 = deep.ip6_44;
                    deep.ip6_44 = {HALVES(hdr.encap_limit.limit_and_padding),
                                   hdr.ipv4.version ++ hdr.ipv4.ihl ++ hdr.ipv4.tos, hdr.ipv4.total_length};
                }
            } else if (hdr.tcp.isValid()) {
                deep.ip6_44 = {hdr.transport.identifier, hdr.transport.sequence, HALVES(hdr.tcp.acknowledgement)};
                deep.ip6_52 = {hdr.tcp.offset_and_flags, hdr.tcp.window, hdr.tcp.checksum, hdr.tcp.urgent};
            } else if (hdr.ipv6_middle.isValid()) {
                deep.ip6_44 = QUARTERS(hdr.ipv6_middle.first);
                deep.ip6_52 = QUARTERS(hdr.ipv6_middle.second);
            } else {
                deep.ip6_44 = deep.ip6_60;
                deep.ip6_52 = deep.ip6_68;
            }
        }
    }
}

#define DEEP_FILTERS_PARSER_END HOOK(ReadDeeper.apply(packet, hdr, meta, standard.packet_length[15:0]);)
#define DEEP_FILTERS_RARE_HEADERS HOOK(, "cut", "ipv6_start")
#define DEEP_FILTERS_FRAGMENT_HEADERS HOOK(, "ipv6_start")
#define DEEP_FILTERS_BEFORE_ADMISSION HOOK(GatherDeepKeys.apply(hdr, meta.deep);)
// A clone is parsed again, and does not pass through ingress.
#define DEEP_FILTERS_EGRESS_START HOOK(hdr.cut.setInvalid();)
#define DEEP_FILTERS_DEPARTURE HOOK(GatherDeepKeys.apply(hdr, meta.deep);)
#define DEEP_FILTERS_USUALLY_IGNORED HOOK(, "deep")

#endif
