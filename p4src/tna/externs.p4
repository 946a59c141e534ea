// The names that the core asks of an architecture (core/lwaftr.p4), in TNA's terms.

#define EXCESS(a, b) (a |-| b)
#define DECLARE_COUNTER(name, cells) Counter<bit<64>, bit<16>>(cells, CounterType_t.PACKETS_AND_BYTES) name
#define DECLARE_PACKET_COUNTER(name, cells) Counter<bit<64>, bit<16>>(cells, CounterType_t.PACKETS) name
#define COUNT(name, cell) name.count((bit<16>) (cell))

// For the optional stages. An action counts once, and the slow path abridges no datagram under 1,920 bytes.
#define COUNT_LISTS FIRST_LIST
#define DECLARE_ROW_METER(name) DirectMeter(MeterType_t.BYTES) name
#define ROW_METER meters
#define COLOUR bit<8>
#define UNMETERED 0
#define METER_ROW(name, colour) colour = name.execute()
#define IS_RED(colour) (colour != 0)
#define IS_ABRIDGED (hdr.reentry.isValid() && hdr.ipv4.total_length[15:7] >= 15)

// The softwires fill all but the first four stages and the last four. No other table of ingress can stand
// between their stages, so the decision goes first. Egress keeps out of their memory.
#ifdef HAS_EXTRAS
#define PLACE_SOFTWIRES
#else
#define PLACE_SOFTWIRES @stage(4)
#endif
#if __TARGET_TOFINO__ == 2
#define PLACE_SETTINGS
#define PLACE_DEPARTURE @stage(16)
#else
#define PLACE_SETTINGS @stage(0)
#define PLACE_DEPARTURE @stage(8)
#endif

// Only the parser can add up a checksum.
#define DECLARE_PARSER_CHECKSUM Checksum() header_sum;
#define EXTRACT_SUMMED(header) packet.extract(header); header_sum.add(header)
#define FINISH_PARSER_CHECKSUM(bad) bad = (bit<1>) header_sum.verify();

control VerifyIpv4Checksum(in headers_t hdr, inout metadata_t meta) {
    apply {}
}

// A gateway compares at most 44 bits.
control CheckB4(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (hdr.ipv6.src[31:0] != meta.lookup.b4[31:0]) {
            meta.reason = REASON_NO_SOURCE;
        } else if (hdr.ipv6.src[63:32] != meta.lookup.b4[63:32]) {
            meta.reason = REASON_NO_SOURCE;
        } else if (hdr.ipv6.src[95:64] != meta.lookup.b4[95:64]) {
            meta.reason = REASON_NO_SOURCE;
        } else if (hdr.ipv6.src[127:96] != meta.lookup.b4[127:96]) {
            meta.reason = REASON_NO_SOURCE;
        }
    }
}

control HashFlow(in headers_t hdr, inout metadata_t meta) {
    Hash<bit<20>>(HashAlgorithm_t.CRC32) crc;

    apply {
        meta.settings.flow_label =
            crc.get({hdr.ipv4.src, hdr.ipv4.dst, hdr.ipv4.protocol, meta.parsed.src_port, meta.parsed.dst_port});
    }
}

// The traffic class straddles two bytes. No move can put the TOS there, but an identity hash can.
control StartIpv6Header(in headers_t hdr, inout metadata_t meta) {
    Hash<bit<32>>(HashAlgorithm_t.IDENTITY) join;

    apply {
        meta.facts.ipv6_start = join.get({4w6, hdr.ipv4.tos, meta.settings.flow_label});
    }
}

// Green is 0 and red is 3. The two rates are equal, so nothing is yellow.
control MeterPunt(inout metadata_t meta) {
    @name(".punt_meter") Meter<bit<7>>(PUNT_CELLS, MeterType_t.PACKETS) punt_meter;

    apply {
        meta.outcome = (bit<2>) punt_meter.execute(PUNT_CELL(meta));
    }
}
