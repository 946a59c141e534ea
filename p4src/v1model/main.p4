// The lwAFTR on v1model, for BMv2 and the softswitch.

#include <core.p4>
#include <v1model.p4>

#include "../core/types.p4"
#include "externs.p4"
#include "../core/lwaftr.p4"

// v1model recirculates by a call and not through a port, so this number stands for one.
const bit<16> RECIRCULATION_PORT = 510;
const bit<32> INSTANCE_RECIRCULATED = 4;
// A frame's length still fits 16 bits once it is encapsulated.
const bit<16> LONGEST_LENGTH = 0xffff - 40;

parser Parse(packet_in packet, out headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    state start {
        LwaftrParser.apply(packet, hdr, meta);
        EXTRAS(PARSER_END)
        transition accept;
    }
}

// This sum runs to the end of the frame, so padding can spoil it. The slow path then decides.
control VerifyIcmpChecksum(inout headers_t hdr, inout metadata_t meta) {
    apply {
        verify_checksum_with_payload(
            hdr.transport.isValid() && meta.parsed.has_ports == 0 && !hdr.ipv6.isValid(),
            {hdr.transport.src_port, hdr.transport.identifier, hdr.transport.sequence},
            hdr.transport.dst_port, HashAlgorithm.csum16);
    }
}

control IngressPipe(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        meta.target.ingress_port = (bit<16>) standard.ingress_port;
        meta.target.frame_length = standard.packet_length[15:0];
        if (hdr.reentry.isValid()) {
            meta.target.frame_length = meta.target.frame_length - 14;
            // Of a datagram that is too long for the switch, the slow path sends only the start.
            bit<16> claimed = 0;
            if (hdr.ipv6.isValid()) {
                claimed = hdr.ipv6.payload_length |+| 54;
            } else if (hdr.ipv4.isValid()) {
                claimed = hdr.ipv4.total_length |+| 14;
            }
            if (claimed > meta.target.frame_length) {
                meta.target.frame_length = claimed - (claimed |-| LONGEST_LENGTH);
            }
            if (standard.instance_type == INSTANCE_RECIRCULATED) {
                meta.target.ingress_port = RECIRCULATION_PORT;
            }
        } else if (hdr.vlan.isValid()) {
            meta.target.frame_length = meta.target.frame_length - 4;
        }
        if (standard.parser_error != error.NoError) {
            meta.target.truncated = 1;
        } else if (hdr.reentry.isValid()) {
            // Its lengths were checked before.
        } else if (hdr.ipv6.isValid()) {
            if (hdr.ipv6.payload_length > meta.target.frame_length - 54) {
                meta.target.truncated = 1;
            }
        } else if (hdr.ipv4.isValid() && hdr.ipv4.total_length > meta.target.frame_length - 14) {
            meta.target.truncated = 1;
        }
        meta.target.icmp_checksum_good = ~standard.checksum_error;
        bit<8> old_tos = hdr.ipv4.tos;
        bit<8> old_ttl = hdr.ipv4.ttl;
        bit<16> old_mss = hdr.tcp_option.value;

        EXTRAS(INGRESS_START)
        LwaftrIngress.apply(hdr, meta);

        // RFC 1624, equation 3.
        if (meta.rewritten == 1) {
            hash(hdr.ipv4.checksum, HashAlgorithm.csum16, 16w0,
                 {~hdr.ipv4.checksum, ~old_ttl, ~old_tos, hdr.ipv4.ttl, hdr.ipv4.tos}, 32w0x10000);
        }
        if (meta.clamped == 1) {
            hash(hdr.tcp.checksum, HashAlgorithm.csum16, 16w0,
                 {~hdr.tcp.checksum, ~old_mss, hdr.tcp_option.value}, 32w0x10000);
        }

        if (meta.outcome == OUTCOME_SENT) {
            standard.egress_spec = meta.egress_port[8:0];
        } else {
            mark_to_drop(standard);
        }
        EXTRAS(INGRESS_END)
    }
}

control EgressPipe(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        EXTRAS(EGRESS_START)
        RefreshFilterKeys.apply(hdr, meta);
        Departure.apply(hdr, meta);
        if (meta.outcome != OUTCOME_SENT) {
            mark_to_drop(standard);
        } else if (meta.reason == REASON_HAIRPINNED) {
            recirculate_preserving_field_list(0);
        }
        EXTRAS(EGRESS_END)
    }
}

control NoChecksums(inout headers_t hdr, inout metadata_t meta) {
    apply {}
}

control Deparse(packet_out packet, in headers_t hdr) {
    apply {
        packet.emit(hdr);
    }
}

// What a hook gives starts with a comma.
#define LIST(...) AFTER_COMMA(__VA_ARGS__)

// Hints by which the softswitch lays out its code for the common paths. They never change a result.
@rare_headers["reentry", "arp", "options_4", "options_8", "options_16", "options_32", "tcp_option"
              EXTRAS(RARE_HEADERS)]
@optional_headers["encap_limit", "tcp"]
@prefetch_despite["reentry"]
@usual_values["reason", (int) REASON_NONE, (int) REASON_ENCAPSULATED, (int) REASON_DECAPSULATED,
              (int) REASON_HAIRPINNED, (int) REASON_FILTERED, (int) REASON_NO_DESTINATION, (int) REASON_NO_SOURCE,
              "outcome", (int) OUTCOME_SENT, (int) OUTCOME_DROPPED, "parsed.has_ports", 1, "target.truncated", 0,
              "facts.fragment", 0, "facts.other_mac", 0, "facts.group_mac", 0, "facts.to_us", 0
              EXTRAS(USUAL_VALUES)]
@usual_actions["arrival", "receive", "settings", "configure", "departure", "leave",
               "dispatch", "forward", (int) REASON_ENCAPSULATED, (int) REASON_DECAPSULATED,
               "dispatch", "hairpin", (int) REASON_HAIRPINNED,
               "dispatch", "punt", (int) REASON_NO_DESTINATION, (int) REASON_NO_SOURCE,
               "dispatch", "discard", (int) REASON_NO_DESTINATION, (int) REASON_NO_SOURCE,
               "dispatch", "discard" EXTRAS(USUAL_ACTIONS)]
// The slow path's fragments, which only have to leave.
@usual_headers_for_leaving["reentry" EXTRAS(FRAGMENT_HEADERS)]
@usual_values_for_leaving["parsed.step", (int) STEP_FRAGMENT, "parsed.has_network", 1,
                          "parsed.has_ports", "facts.fragment",
                          "reason", (int) REASON_NONE, (int) REASON_OWN_IPV6, (int) REASON_OWN_IPV4]
@usual_actions_for_leaving["arrival", "conclude", "dispatch", "send"]
// What is to be put together or taken apart, and what has been put together.
@usual_headers_for_fragments["reentry" EXTRAS(FRAGMENT_HEADERS)]
@usual_values_for_fragments["parsed.step", (int) STEP_RECEIVED, "parsed.has_network", 1,
                            "parsed.has_ports", "facts.fragment", "outcome", (int) OUTCOME_SENT,
                            "reason", (int) REASON_NONE, (int) REASON_REASSEMBLE, (int) REASON_ENCAPSULATED,
                            (int) REASON_DECAPSULATED, (int) REASON_FRAGMENT_IPV4, (int) REASON_FRAGMENT_IPV6]
@usual_actions_for_fragments["dispatch", "forward", (int) REASON_ENCAPSULATED, (int) REASON_DECAPSULATED,
                             "dispatch", "punt", (int) REASON_REASSEMBLE,
                             "dispatch", "punt_finished", (int) REASON_FRAGMENT_IPV4, (int) REASON_FRAGMENT_IPV6]
@usually_empty[LIST(EXTRAS(USUALLY_EMPTY))]
@usually_ignored[LIST(EXTRAS(USUALLY_IGNORED))]
V1Switch(Parse(), VerifyIcmpChecksum(), IngressPipe(), EgressPipe(), NoChecksums(), Deparse()) main;
