// Prefix tables with keys of several shapes. It takes the frames of tables.p4, and answers the controller.
#include <core.p4>
#include <v1model.p4>

header probe_t { bit<8> table_number; bit<8> small; bit<32> address; bit<128> wide; bit<32> result; }
struct headers_t { probe_t probe; }
struct metadata_t {}

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    state start { packet.extract(hdr.probe); transition accept; }
}

#define PREFIXES(table_name, fields) \
    table table_name { key = { fields } actions = { answer; } const default_action = answer(0); size = 100000; }
#define SMALL(kind) hdr.probe.small : kind @name("small");
#define ADDRESS(kind) hdr.probe.address : kind @name("address");
#define WIDE(kind) hdr.probe.wide : kind @name("wide");

control Arrive(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    @name(".answer") action answer(bit<32> result) { hdr.probe.result = result; }

    @name(".ipv4") PREFIXES(ipv4, ADDRESS(lpm))
    @name(".ipv6") PREFIXES(ipv6, WIDE(lpm))
    @name(".routed_ipv4") PREFIXES(routed_ipv4, ADDRESS(lpm) SMALL(exact))
    @name(".routed_ipv6") PREFIXES(routed_ipv6, SMALL(exact) WIDE(lpm))
    @name(".behind_wide") PREFIXES(behind_wide, WIDE(exact) SMALL(lpm))
    @name(".fixed") table fixed {
        key = { ADDRESS(lpm) }
        actions = { answer; NoAction; }
        const entries = { 0x0a000000 &&& 0xff000000 : answer(8); 0x0a010000 &&& 0xffff0000 : answer(16); }
    }

    apply {
        standard.egress_spec = 255;
        if (hdr.probe.table_number == 0) {
            ipv4.apply();
        } else if (hdr.probe.table_number == 1) {
            ipv6.apply();
        } else if (hdr.probe.table_number == 2) {
            routed_ipv4.apply();
        } else if (hdr.probe.table_number == 3) {
            routed_ipv6.apply();
        } else if (hdr.probe.table_number == 4) {
            behind_wide.apply();
        } else if (fixed.apply().miss) {
            hdr.probe.result = 404;
        }
    }
}

control Depart(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) { apply {} }
control NoChecksums(inout headers_t hdr, inout metadata_t meta) { apply {} }
control Deparse(packet_out packet, in headers_t hdr) { apply { packet.emit(hdr); } }

V1Switch(Parse(), NoChecksums(), Arrive(), Depart(), NoChecksums(), Deparse()) main;
