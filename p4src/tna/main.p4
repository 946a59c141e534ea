// The lwAFTR on TNA, for Tofino 1 and Tofino 2.
//
// Egress parses the frame again, and runs side by side with ingress in the same stages. So the egress
// filters cost no stage of their own. The frame's length is not known, nor an ICMP checksum's worth.

#include <core.p4>
#if __TARGET_TOFINO__ == 2
#include <t2na.p4>
#else
#include <tna.p4>
#endif

#include "../core/types.p4"
#include "externs.p4"
#include "../core/lwaftr.p4"

// Carries the verdict from ingress to egress.
header bridge_t {
    bit<5>   unused_0;
    bit<3>   origin;
    bit<2>   unused_1;
    reason_t reason;
    bit<8>   step;
}

struct frame_t {
    bridge_t  bridge;
    punt_t    punt;  // in egress only
    headers_t hdr;
}

struct state_t {
    metadata_t meta;
    // The complements of what a rewrite replaces, for RFC 1624's equation 3 in the deparser.
    bit<16> not_ipv4_checksum;
    bit<8>  not_ttl;
    bit<8>  not_tos;
    bit<16> not_tcp_checksum;
    bit<16> not_mss;
}

#include "containers.p4"
@pa_auto_init_metadata
parser ParseIngress(packet_in packet, out frame_t frame, out state_t own, out ingress_intrinsic_metadata_t chip) {
    state start {
        packet.extract(chip);
        packet.advance(PORT_METADATA_SIZE);
        own.meta.target.ingress_port = (bit<16>) chip.ingress_port;
        LwaftrParser.apply(packet, frame.hdr, own.meta);
        transition accept;
    }
}

control IngressPipe(inout frame_t frame, inout state_t own, in ingress_intrinsic_metadata_t chip,
                    in ingress_intrinsic_metadata_from_parser_t from_parser,
                    inout ingress_intrinsic_metadata_for_deparser_t to_deparser,
                    inout ingress_intrinsic_metadata_for_tm_t to_queue) {
    apply {
        if (from_parser.parser_err & PARSER_ERROR_PARTIAL_HDR != 0) {
            own.meta.target.truncated = 1;
        }
        own.not_ipv4_checksum = ~frame.hdr.ipv4.checksum;
        own.not_ttl = ~frame.hdr.ipv4.ttl;
        own.not_tos = ~frame.hdr.ipv4.tos;
        own.not_tcp_checksum = ~frame.hdr.tcp.checksum;
        own.not_mss = ~frame.hdr.tcp_option.value;

        LwaftrIngress.apply(frame.hdr, own.meta);

        to_queue.ucast_egress_port = (PortId_t) own.meta.egress_port;
        if (LEAVES_BY_WIRE(own.meta.reason)) {
            frame.bridge.setValid();
            frame.bridge = {0, own.meta.origin, 0, own.meta.reason, own.meta.parsed.step};
        } else {
            to_queue.bypass_egress = 1;
        }
        if (own.meta.outcome != OUTCOME_SENT) {
            to_deparser.drop_ctl = 1;
        }
    }
}

control DeparseIngress(packet_out packet, inout frame_t frame, in state_t own,
                       in ingress_intrinsic_metadata_for_deparser_t to_deparser) {
    Checksum() ipv4_sum;
    Checksum() tcp_sum;

    apply {
        // A condition here costs a stage, and for a header that did not change the sum keeps its value.
        frame.hdr.ipv4.checksum = ipv4_sum.update(
            {own.not_ipv4_checksum, own.not_ttl, own.not_tos, frame.hdr.ipv4.ttl, frame.hdr.ipv4.tos});
        if (own.meta.clamped == 1) {
            frame.hdr.tcp.checksum = tcp_sum.update({own.not_tcp_checksum, own.not_mss, frame.hdr.tcp_option.value});
        }
        packet.emit(frame.bridge);
        packet.emit(frame.hdr);
    }
}

parser ParseEgress(packet_in packet, out frame_t frame, out metadata_t meta, out egress_intrinsic_metadata_t chip) {
    state start {
        packet.extract(chip);
        packet.extract(frame.bridge);
        transition select(frame.bridge.reason) {
            REASON_FRAGMENT_IPV4 &&& 0x38: punted;  // all that do not leave whole
            default: rest;
        }
    }

    state punted {
        packet.extract(frame.punt);
        transition rest;
    }

    // Tofino 1 parses only 160 bytes in egress, and the filters need nothing inside a tunnel.
    state rest {
        packet.extract(frame.hdr.ethernet);
        packet.extract(frame.hdr.ether_type);
        transition select(frame.hdr.ether_type.value) {
            ETHERTYPE_IPV4: ipv4;
            ETHERTYPE_IPV6: ipv6;
            ETHERTYPE_ARP: arp;
            default: accept;
        }
    }

    state ipv4 {
        Ipv4Parser.apply(packet, frame.hdr, meta);
        transition accept;
    }

    state arp {
        packet.extract(frame.hdr.arp);
        meta.parsed.ipv4_src = frame.hdr.arp.sender_ip;
        meta.parsed.ipv4_dst = frame.hdr.arp.target_ip;
        transition accept;
    }

    state ipv6 {
        packet.extract(frame.hdr.ipv6);
        meta.parsed.ipv6_payload = packet.lookahead<bit<32>>();
        transition select(frame.hdr.ipv6.next_header) {
            PROTO_TCP: ipv6_tcp;
            default: accept;
        }
    }

    state ipv6_tcp {
        packet.extract(frame.hdr.transport);
        packet.extract(frame.hdr.tcp);
        transition accept;
    }
}

control EgressPipe(inout frame_t frame, inout metadata_t meta, in egress_intrinsic_metadata_t chip,
                   in egress_intrinsic_metadata_from_parser_t from_parser,
                   inout egress_intrinsic_metadata_for_deparser_t to_deparser,
                   inout egress_intrinsic_metadata_for_output_port_t to_port) {
    apply {
        meta.origin = frame.bridge.origin;
        meta.reason = frame.bridge.reason;
        meta.parsed.step = frame.bridge.step;
        Departure.apply(frame.hdr, meta);
        // This is known a stage before the outcome.
        if (meta.denied == 1) {
            to_deparser.drop_ctl = 1;
        }
    }
}

control DeparseEgress(packet_out packet, inout frame_t frame, in metadata_t meta,
                      in egress_intrinsic_metadata_for_deparser_t to_deparser) {
    apply {
        packet.emit(frame.punt);
        packet.emit(frame.hdr);
    }
}

Pipeline(ParseIngress(), IngressPipe(), DeparseIngress(), ParseEgress(), EgressPipe(), DeparseEgress()) pipe;
Switch(pipe) main;
