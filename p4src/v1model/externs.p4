// The names that the core asks of an architecture (core/lwaftr.p4), in v1model's terms.

#define EXCESS(a, b) (a |-| b)
#define PLACE_SETTINGS
#define PLACE_SOFTWIRES
#define PLACE_DEPARTURE
#define DECLARE_COUNTER(name, cells) counter(cells, CounterType.packets_and_bytes) name
#define DECLARE_PACKET_COUNTER(name, cells) counter(cells, CounterType.packets) name
#define COUNT(name, cell) name.count((bit<32>) (cell))

// For the optional stages.
#define COUNT_LISTS EVERY_LIST
#define DECLARE_ROW_METER(name) direct_meter<bit<2>>(MeterType.bytes) name
#define ROW_METER meters
#define COLOUR bit<2>
#define UNMETERED 0
#define METER_ROW(name, colour) name.read(colour)
#define IS_RED(colour) (colour == V1MODEL_METER_COLOR_RED)
#define IS_ABRIDGED (meta.abridged == 1)

// The header checksum is left to VerifyIpv4Checksum, which runs only when it is wanted.
#define DECLARE_PARSER_CHECKSUM
#define EXTRACT_SUMMED(header) packet.extract(header)
#define FINISH_PARSER_CHECKSUM(bad)

control CheckB4(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (hdr.ipv6.src != meta.lookup.b4) {
            meta.reason = REASON_NO_SOURCE;
        }
    }
}

// `verify_checksum` has one flag for all checksums, and ICMP's has it.
control VerifyIpv4Checksum(in headers_t hdr, inout metadata_t meta) {
    apply {
        bit<16> rest;
        hash(rest, HashAlgorithm.csum16, 16w0, {
            hdr.ipv4.version, hdr.ipv4.ihl, hdr.ipv4.tos, hdr.ipv4.total_length, hdr.ipv4.identification,
            hdr.ipv4.flags, hdr.ipv4.fragment, hdr.ipv4.ttl, hdr.ipv4.protocol, hdr.ipv4.checksum,
            hdr.ipv4.src, hdr.ipv4.dst
        }, 32w0x10000);
        if (hdr.ipv4.ihl != 5) {
            if (hdr.options_4.isValid()) {
                hash(rest, HashAlgorithm.csum16, 16w0, {~rest, hdr.options_4.a}, 32w0x10000);
            }
            if (hdr.options_8.isValid()) {
                hash(rest, HashAlgorithm.csum16, 16w0, {~rest, hdr.options_8.a, hdr.options_8.b}, 32w0x10000);
            }
            if (hdr.options_16.isValid()) {
                hash(rest, HashAlgorithm.csum16, 16w0, {
                    ~rest, hdr.options_16.a, hdr.options_16.b, hdr.options_16.c, hdr.options_16.d
                }, 32w0x10000);
            }
            if (hdr.options_32.isValid()) {
                hash(rest, HashAlgorithm.csum16, 16w0, {
                    ~rest, hdr.options_32.a, hdr.options_32.b, hdr.options_32.c, hdr.options_32.d
                }, 32w0x10000);
            }
        }
        if (rest != 0) {
            meta.target.ipv4_checksum_bad = 1;
        }
    }
}

control HashFlow(in headers_t hdr, inout metadata_t meta) {
    apply {
        hash(meta.settings.flow_label, HashAlgorithm.crc32, 20w0,
             {hdr.ipv4.src, hdr.ipv4.dst, hdr.ipv4.protocol, meta.parsed.src_port, meta.parsed.dst_port},
             32w0x100000);
    }
}

control StartIpv6Header(in headers_t hdr, inout metadata_t meta) {
    apply {
        meta.facts.ipv6_start = 4w6 ++ hdr.ipv4.tos ++ meta.settings.flow_label;
    }
}

// Green is 0 and red is 2.
control MeterPunt(inout metadata_t meta) {
    @name(".punt_meter") meter(PUNT_CELLS, MeterType.packets) punt_meter;

    apply {
        bit<2> colour;
        punt_meter.execute_meter((bit<32>) PUNT_CELL(meta), colour);
        meta.outcome = colour & V1MODEL_METER_COLOR_RED;
    }
}
