// The lwAFTR's parser and ACLs with nothing around them, for `lwaftr filter bench`.
// An untagged frame goes back out of its port if the filter of its IP version passes it.

#include <core.p4>
#include <v1model.p4>

#include "../core/types.p4"
#include "../v1model/externs.p4"
#include "../core/ipv4_parser.p4"
#include "../core/parser.p4"
#include "../core/filters.p4"
#include "../core/extras.p4"

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    state start {
        LwaftrParser.apply(packet, hdr, meta);
        EXTRAS(PARSER_END)
        transition accept;
    }
}

control Filter(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    @name(".ipv4_ingress") Ipv4Filter() ipv4_filter;
    @name(".ipv6_ingress") Ipv6Filter() ipv6_filter;

    apply {
        meta.target.frame_length = standard.packet_length[15:0];
        EXTRAS(BEFORE_ADMISSION)
        if (hdr.ipv6.isValid()) {
            ipv6_filter.apply(hdr, meta);
        } else {
            ipv4_filter.apply(hdr, meta);
        }
        standard.egress_spec = standard.ingress_port;
        if (meta.denied == 1) {
            mark_to_drop(standard);
        }
    }
}

control NoEgress(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {}
}

control NoChecksums(inout headers_t hdr, inout metadata_t meta) {
    apply {}
}

control Deparse(packet_out packet, in headers_t hdr) {
    apply {
        packet.emit(hdr);
    }
}

V1Switch(Parse(), NoChecksums(), Filter(), NoEgress(), NoChecksums(), Deparse()) main;
