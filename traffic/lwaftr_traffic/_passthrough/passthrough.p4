// Forwards every frame untouched, so whatever it loses is the machine's noise and not a pipeline's cost.
// Ports 0 and 1 are each other's. Any other port is a stick, and gets its own frames back.
//
// passthrough.json is what p4c-bm2-ss makes of this. To renew it: python traffic/tests/traffic_passthrough.py
#include <core.p4>
#include <v1model.p4>

struct headers_t {}
struct metadata_t {}

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t std) {
    state start { transition accept; }
}

control Forward(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t std) {
    apply {
        std.egress_spec = std.ingress_port;
        if (std.ingress_port < 2) {
            std.egress_spec = std.ingress_port ^ 1;
        }
    }
}

control Leave(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t std) { apply {} }
control Checksums(inout headers_t hdr, inout metadata_t meta) { apply {} }
control Deparse(packet_out packet, in headers_t hdr) { apply {} }

V1Switch(Parse(), Checksums(), Forward(), Leave(), Checksums(), Deparse()) main;
