// The lwAFTR on PNA, for SmartNICs and DPDK's SWX pipeline.

#include <core.p4>

// pna.p4 gives this function's parameter no direction, so it takes only a constant or a table's action
// data. The core chooses a port first and may then drop the packet. p4c-dpdk itself compiles any value.
#define send_to_port send_to_constant_port
#include <dpdk/pna.p4>
#undef send_to_port
extern void send_to_port(in PortId_t port);

#include "../core/types.p4"
#include "externs.p4"
#include "../core/lwaftr.p4"

// PNA recirculates by a call and not through a port, so this number stands for one.
const bit<16> RECIRCULATION_PORT = 510;

// DPDK leaves an earlier packet's metadata in place. It cannot clear 128 bits, and such fields are read only after
// they are written.
#define CLEAR_METADATA meta = {lookup = {b4 = meta.lookup.b4, ...}, EXTRAS(UNCLEARED) ...}

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, in pna_main_parser_input_metadata_t input) {
    // Where a field is written once and read once, p4c-dpdk puts the written value in place of the read. It
    // overlooks branches, actions and changes to the source. Two states that clear make two writes of each.
    state start {
        transition select((PortIdUint_t) input.input_port) {
            0: clear;
            default: clear_likewise;
        }
    }

    state clear          { CLEAR_METADATA; transition frame; }
    state clear_likewise { CLEAR_METADATA; transition frame; }

    state frame {
        LwaftrParser.apply(packet, hdr, meta);
        transition accept;
    }
}

control NoPreControl(in headers_t hdr, inout metadata_t meta, in pna_pre_input_metadata_t input,
                     inout pna_pre_output_metadata_t output) {
    apply {}
}

// PNA does not tell a frame's length, so the counters get the length that its headers claim. It includes
// a reentry header, as v1model's count does. No filter reads it: the controller refuses those that would.
control ClaimedLength(in headers_t hdr, inout bit<16> length) {
    apply {
        if (hdr.ipv6.isValid()) {
            length = hdr.ipv6.payload_length + 54;
        } else if (hdr.ipv4.isValid()) {
            length = hdr.ipv4.total_length + 14;
        } else if (hdr.arp.isValid()) {
            length = 42;
        }
        if (hdr.vlan.isValid()) {
            length = length + 4;
        } else if (hdr.reentry.isValid()) {
            length = length + 14;
        }
    }
}

// RFC 1624, equation 3.
bit<16> adjusted(in bit<16> checksum, in bit<16> old, in bit<16> new) {
    bit<32> sum = (bit<32>) ~checksum + (bit<32>) ~old + (bit<32>) new;
    if (sum > 0xffff) {
        sum = sum - 0xffff;
    }
    FOLD(sum)
    return ~sum[15:0];
}

control Main(inout headers_t hdr, inout metadata_t meta, in pna_main_input_metadata_t input,
             inout pna_main_output_metadata_t output) {
    apply {
        meta.target.ingress_port = (bit<16>) (PortIdUint_t) input.input_port;
        if ((PassNumberUint_t) input.pass != 0) {
            meta.target.ingress_port = RECIRCULATION_PORT;
        }
        bit<16> length = 14;
        ClaimedLength.apply(hdr, length);
        meta.target.frame_length = length;
        // These are written twice, for the reason given in the parser.
        bit<16> old_ttl_and_tos = 0;
        if (hdr.ipv4.isValid()) {
            old_ttl_and_tos = hdr.ipv4.ttl ++ hdr.ipv4.tos;
        }
        bit<16> old_mss = 0;
        if (hdr.tcp_option.isValid()) {
            old_mss = hdr.tcp_option.value;
        }

        LwaftrIngress.apply(hdr, meta);

        if (meta.rewritten == 1) {
            hdr.ipv4.checksum = adjusted(hdr.ipv4.checksum, old_ttl_and_tos, hdr.ipv4.ttl ++ hdr.ipv4.tos);
        }
        if (meta.clamped == 1) {
            hdr.tcp.checksum = adjusted(hdr.tcp.checksum, old_mss, hdr.tcp_option.value);
        }
        if (meta.outcome == OUTCOME_SENT) {
            RefreshFilterKeys.apply(hdr, meta);
            meta.target.frame_length = length;
            Departure.apply(hdr, meta);
        }

        if (meta.outcome != OUTCOME_SENT) {
            drop_packet();
        } else if (meta.egress_port == RECIRCULATION_PORT) {
            recirculate();
        } else {
            send_to_port((PortId_t) (PortIdUint_t) meta.egress_port);
        }
    }
}

control Deparse(packet_out packet, in headers_t hdr, in metadata_t meta, in pna_main_output_metadata_t output) {
    apply {
        packet.emit(hdr);
    }
}

PNA_NIC(Parse(), NoPreControl(), Main(), Deparse()) main;
