// The names that the core asks of an architecture (core/lwaftr.p4), in the part of PNA that p4c-dpdk
// compiles correctly. docs/targets/smartnic.md lists its faults.

// There is no saturating subtraction.
bit<16> excess(in bit<16> a, in bit<16> b) {
    bit<16> by = 0;
    if (a > b) {
        by = a - b;
    }
    return by;
}
#define EXCESS(a, b) excess(a, b)
#define PLACE_SETTINGS
#define PLACE_SOFTWIRES
#define PLACE_DEPARTURE

// A counter has to be told the length. Every place that counts has `meta` in scope.
#define DECLARE_COUNTER(name, cells) Counter<bit<64>, bit<32>>(cells, PNA_CounterType_t.PACKETS_AND_BYTES) name
#define DECLARE_PACKET_COUNTER(name, cells) Counter<bit<64>, bit<32>>(cells, PNA_CounterType_t.PACKETS) name
#define COUNT(name, cell) name.count((bit<32>) (cell), (bit<32>) meta.target.frame_length)

// The header checksum is left to VerifyIpv4Checksum, which runs only when it is wanted.
#define DECLARE_PARSER_CHECKSUM
#define EXTRACT_SUMMED(header) packet.extract(header)
#define FINISH_PARSER_CHECKSUM(bad)

// p4c-dpdk refuses slices of an address, and compiles this comparison wrongly. dpdk_spec.py mends it.
control CheckB4(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (hdr.ipv6.src != meta.lookup.b4) {
            meta.reason = REASON_NO_SOURCE;
        }
    }
}

// p4c-dpdk puts a variable's defining expression in its place, and compiles the second of two such copies
// in one statement wrongly. It does not look back past a branch, so every step of a sum is under one.
#define FOLD(sum) if (sum > 0xffff) { sum = (sum & 0xffff) + (sum >> 16); }

#define WORDS(h) ((bit<64>) h.a + (bit<64>) h.b + (bit<64>) h.c + (bit<64>) h.d)

control VerifyIpv4Checksum(in headers_t hdr, inout metadata_t meta) {
    apply {
        bit<64> sum = (bit<64>) (hdr.ipv4.version ++ hdr.ipv4.ihl ++ hdr.ipv4.tos)
            + (bit<64>) hdr.ipv4.total_length + (bit<64>) hdr.ipv4.identification
            + (bit<64>) (hdr.ipv4.flags ++ hdr.ipv4.fragment) + (bit<64>) (hdr.ipv4.ttl ++ hdr.ipv4.protocol)
            + (bit<64>) hdr.ipv4.checksum + (bit<64>) hdr.ipv4.src + (bit<64>) hdr.ipv4.dst;
        if (hdr.options_4.isValid()) {
            sum = sum + (bit<64>) hdr.options_4.a;
        }
        if (hdr.options_8.isValid()) {
            sum = sum + (bit<64>) hdr.options_8.a + (bit<64>) hdr.options_8.b;
        }
        if (hdr.options_16.isValid()) {
            sum = sum + WORDS(hdr.options_16);
        }
        if (hdr.options_32.isValid()) {
            sum = sum + WORDS(hdr.options_32);
        }
        FOLD(sum) FOLD(sum) FOLD(sum)
        if (sum != 0xffff) {
            meta.target.ipv4_checksum_bad = 1;
        }
    }
}

// DPDK's CRC-32 is Castagnoli's, so a flow has another label here than on the other targets.
control HashFlow(in headers_t hdr, inout metadata_t meta) {
    Hash<bit<32>>(PNA_HashAlgorithm_t.CRC32) crc;

    apply {
        bit<32> hashed = crc.get_hash(
            {hdr.ipv4.src, hdr.ipv4.dst, hdr.ipv4.protocol, meta.parsed.src_port, meta.parsed.dst_port});
        meta.settings.flow_label = hashed[19:0];
    }
}

control StartIpv6Header(in headers_t hdr, inout metadata_t meta) {
    apply {
        meta.facts.ipv6_start = 32w6 << 28 | (bit<32>) hdr.ipv4.tos << 20 | (bit<32>) meta.settings.flow_label;
    }
}

// p4c-dpdk numbers the colours red, green, yellow, and DPDK numbers them green, yellow, red.
#define DPDK_GREEN PNA_MeterColor_t.RED
#define DPDK_RED PNA_MeterColor_t.YELLOW

// For the optional stages. A meter is told the length that the headers claim.
#define COUNT_LISTS EVERY_LIST
#define DECLARE_ROW_METER(name) DirectMeter(PNA_MeterType_t.BYTES) name
#define ROW_METER pna_direct_meter
#define COLOUR PNA_MeterColor_t
#define UNMETERED DPDK_GREEN
#define METER_ROW(name, colour) colour = name.dpdk_execute(DPDK_GREEN, (bit<32>) meta.target.frame_length)
#define IS_RED(colour) (colour == DPDK_RED)
#define IS_ABRIDGED false

control MeterPunt(inout metadata_t meta) {
    @noWarn("unsupported") @name(".punt_meter") Meter<bit<32>>(PUNT_CELLS, PNA_MeterType_t.PACKETS) punt_meter;

    apply {
        // DPDK's meters count bytes whatever their type, so every packet is one byte long.
        PNA_MeterColor_t colour = punt_meter.dpdk_execute((bit<32>) PUNT_CELL(meta), DPDK_GREEN, 1);
        if (colour == DPDK_RED) {
            meta.outcome = 2;
        }
    }
}
