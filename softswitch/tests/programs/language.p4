// Arithmetic, hashes, checksums, parser errors, header changes and recirculation, on whatever bytes arrive.
// Every frame goes to the controller with a report in front.
#include <core.p4>
#include <v1model.p4>

error { Forbidden }

header operands_t {
    bit<8> operation; bit<2> shape; bit<3> c; bit<67> odd; bit<16> a; bit<16> b; bit<128> x; bit<128> y;
}
header tag_t { bit<4> kind; bit<12> id; }
header summed_t { bit<8> first; bit<16> second; bit<16> checksum; }
header report_t { bit<128> result; bit<8> flags; bit<8> carried; bit<16> length; bit<16> peeked; }
struct headers_t { report_t report; operands_t o; tag_t outer; tag_t inner; summed_t summed; }
struct metadata_t { @field_list(1) bit<8> carried; bit<16> peeked; bit<1> again; }

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    state start {
        packet.extract(hdr.o);
        transition select(hdr.o.shape, hdr.o.c) { (0, _): accept; (1, 4 &&& 4): tag; (2, _): peek; default: summed; }
    }
    state peek {
        meta.peeked = packet.lookahead<bit<16>>();
        verify(meta.peeked[1:0] != 3, error.Forbidden);
        transition tag;
    }
    state tag {
        packet.extract(hdr.inner);
        transition select(hdr.inner.kind) { 0 &&& 1: summed; default: accept; }
    }
    state summed { packet.extract(hdr.summed); transition accept; }
}

control Verify(inout headers_t hdr, inout metadata_t meta) {
    apply {
        verify_checksum_with_payload(hdr.summed.isValid(), {hdr.summed.first, hdr.summed.second},
                                     hdr.summed.checksum, HashAlgorithm.csum16);
    }
}

control Calculate(inout headers_t hdr, inout bit<128> r) {
    action branch() {
        if (hdr.o.a > hdr.o.b) { r = 1; } else { r = hdr.o.x; }
    }
    apply {
        switch (hdr.o.operation[4:0]) {
            0: { r = hdr.o.x + hdr.o.y; }
            1: { r = hdr.o.x - hdr.o.y; }
            2: { r = hdr.o.x * hdr.o.y; }
            3: { r = (bit<128>) (hdr.o.a |-| hdr.o.b); }
            4: { r = (bit<128>) (hdr.o.a |+| hdr.o.b); }
            5: { r = hdr.o.x << hdr.o.a[7:0]; }
            6: { r = hdr.o.x >> hdr.o.a[7:0]; }
            7: { r = (bit<128>) (hdr.o.odd ++ hdr.o.c ++ hdr.o.b); }
            8: { r = (bit<128>) hdr.o.x[100:29]; }
            9: { r = ~hdr.o.x ^ (hdr.o.y & (bit<128>) hdr.o.odd); }
            10: { r = hdr.o.x < hdr.o.y ? 128w1 : (hdr.o.x == hdr.o.y ? 128w2 : 128w3); }
            11: { r = (bit<128>) (bit<16>) ((int<16>) hdr.o.a >> hdr.o.c); }
            12: { r = (bit<128>) (bit<16>) ((int<16>) hdr.o.a |-| (int<16>) hdr.o.b); }
            13: { r = (int<16>) hdr.o.a < (int<16>) hdr.o.b ? 128w1 : 128w0; }
            14: { hash(r, HashAlgorithm.crc32, 32w0, {hdr.o.x, hdr.o.a}, 64w0x100000000); }
            15: { hash(r, HashAlgorithm.crc16, 16w5, {hdr.o.c, hdr.o.odd}, 32w1000); }
            16: { hash(r, HashAlgorithm.csum16, 16w0, {hdr.o.c, hdr.o.x, 8w7, hdr.o.odd}, 32w0x10000); }
            17: { hash(r, HashAlgorithm.crc32, 32w0, {hdr.o.c, hdr.o.b, hdr.o.y}, 64w0x100000000); }
            18: { hash(r, HashAlgorithm.csum16, 16w0, {hdr.o.shape, hdr.o.c, hdr.o.odd, ~hdr.o.a}, 32w0x10000); }
            19: { hdr.o.odd = -hdr.o.odd; hdr.o.x[70:3] = hdr.o.y[67:0]; }
            20: { hdr.o.x = hdr.o.y; hdr.o.c = hdr.o.c + 5; }
            21: { hdr.outer.setValid(); hdr.outer.id = hdr.o.a[11:0]; }
            22: { hdr.inner.setInvalid(); }
            23: { hdr.outer = hdr.inner; }
            24: { branch(); }
            25: { r = (bit<128>) (hdr.o.a << hdr.o.b[4:0]); }
            26: { hdr.o.a = 1; exit; }
        }
    }
}

control Arrive(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        standard.egress_spec = 255;
        if (hdr.o.isValid() && hdr.o.operation == 31 && standard.instance_type == 0) {
            meta.carried = hdr.o.a[7:0];
            meta.again = 1;
            hdr.o.operation = hdr.o.b[7:0];
            return;
        }
        hdr.report.setValid();
        hdr.report.flags = (bit<1>) (standard.parser_error == error.PacketTooShort)
            ++ (bit<1>) (standard.parser_error == error.Forbidden) ++ standard.checksum_error
            ++ (bit<1>) (standard.ingress_port == 0) ++ standard.instance_type[3:0];
        hdr.report.carried = meta.carried;
        hdr.report.peeked = meta.peeked;
        if (hdr.o.isValid()) {
            bit<128> result = 0;
            Calculate.apply(hdr, result);
            hdr.report.result = result;
        }
    }
}

control Depart(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        if (meta.again == 1) {
            recirculate_preserving_field_list(1);
        } else {
            hdr.report.length = standard.packet_length[15:0];
        }
    }
}

control Update(inout headers_t hdr, inout metadata_t meta) {
    apply {
        // The tag may be invalid, and is then left out.
        update_checksum_with_payload(hdr.summed.isValid(), {hdr.inner.kind, hdr.summed.first, hdr.summed.second},
                                     hdr.summed.checksum, HashAlgorithm.csum16);
    }
}

control Deparse(packet_out packet, in headers_t hdr) { apply { packet.emit(hdr); } }

V1Switch(Parse(), Verify(), Arrive(), Depart(), Update(), Deparse()) main;
