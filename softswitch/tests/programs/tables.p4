// One table of each kind, a counter and a meter. A frame names the table to apply, brings the key, and
// leaves with the result written into it: to the controller, unless the matching entry names a port.
#include <core.p4>
#include <v1model.p4>

const bit<9> CPU_PORT = 255;

@controller_header("packet_out") header packet_out_t { bit<4> pad; bit<12> tag; }
@controller_header("packet_in") header packet_in_t { bit<9> port; bit<3> pad; bit<12> tag; }
header probe_t { bit<8> table_number; bit<8> small; bit<32> address; bit<128> wide; bit<32> result; }
struct headers_t { packet_in_t to_cpu; packet_out_t from_cpu; probe_t probe; }
struct metadata_t {}

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    state start { transition select(standard.ingress_port) { CPU_PORT: from_cpu; default: probe; } }
    state from_cpu { packet.extract(hdr.from_cpu); transition probe; }
    state probe { packet.extract(hdr.probe); transition accept; }
}

control Arrive(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    @name(".frames") counter(8, CounterType.packets_and_bytes) frames;
    @name(".packets") counter(2, CounterType.packets) packets;
    @name(".limit") meter(4, MeterType.packets) limit;

    @name(".answer") action answer(bit<32> result) { hdr.probe.result = result; }
    @name(".send") action send(bit<9> port, bit<128> wide) {
        standard.egress_spec = port;
        hdr.probe.wide = wide;
    }
    @name(".discard") action discard() { mark_to_drop(standard); }

    @name(".direct") table direct {
        key = { hdr.probe.small : exact @name("small"); }
        actions = { answer; @tableonly send; @defaultonly discard; }
        default_action = answer(7);
        size = 4;
    }
    @name(".hashed") table hashed {
        key = { hdr.probe.address : exact @name("address"); hdr.probe.wide : exact @name("wide"); }
        actions = { answer; send; discard; }
        const default_action = answer(0);
        size = 200000;
    }
    @name(".masked") table masked {
        key = {
            hdr.probe.small[0:0] : exact    @name("bank");
            hdr.probe.small[7:4] : optional @name("nibble");
            hdr.probe.address    : ternary  @name("address");
            hdr.probe.wide       : ternary  @name("wide");
        }
        actions = { answer; }
        default_action = answer(0);
        size = 4096;
    }
    @name(".prefixes") table prefixes {
        key = { hdr.probe.wide : lpm @name("wide"); }
        actions = { answer; }
        default_action = answer(0);
    }
    @name(".fixed") table fixed {
        key = { hdr.probe.small : ternary @name("small"); }
        actions = { answer; NoAction; }
        const entries = { 0x12 : answer(1); 0x10 &&& 0xf0 : answer(2); }
    }

    apply {
        standard.egress_spec = CPU_PORT;
        frames.count((bit<32>) hdr.probe.table_number);
        packets.count(0);
        if (hdr.probe.table_number == 0) {
            direct.apply();
        } else if (hdr.probe.table_number == 1) {
            hashed.apply();
        } else if (hdr.probe.table_number == 2) {
            masked.apply();
        } else if (hdr.probe.table_number == 3) {
            prefixes.apply();
        } else if (hdr.probe.table_number == 4) {
            if (fixed.apply().miss) {
                hdr.probe.result = 404;
            }
        } else if (hdr.probe.table_number == 5) {
            limit.execute_meter((bit<32>) hdr.probe.small, hdr.probe.result);
        } else {
            standard.egress_spec = (bit<9>) hdr.probe.small;
        }
        if (standard.egress_spec == CPU_PORT) {
            hdr.to_cpu.setValid();
            hdr.to_cpu.port = standard.ingress_port;
            if (hdr.from_cpu.isValid()) {
                hdr.to_cpu.tag = hdr.from_cpu.tag;
            }
        }
        hdr.from_cpu.setInvalid();
    }
}

control Depart(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) { apply {} }
control NoChecksums(inout headers_t hdr, inout metadata_t meta) { apply {} }
control Deparse(packet_out packet, in headers_t hdr) { apply { packet.emit(hdr); } }

V1Switch(Parse(), NoChecksums(), Arrive(), Depart(), NoChecksums(), Deparse()) main;
