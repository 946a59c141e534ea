// The lwAFTR (RFC 7596), for any architecture: the list of its stages.
//
// An architecture includes types.p4, then defines these names, then includes this file:
//
//   EXCESS(a, b)          by how much a exceeds b, or 0
//   PLACE_SETTINGS, PLACE_SOFTWIRES, PLACE_DEPARTURE
//                         annotations that say where those tables go
//   DECLARE_COUNTER, DECLARE_PACKET_COUNTER, COUNT
//   DECLARE_PARSER_CHECKSUM, EXTRACT_SUMMED, FINISH_PARSER_CHECKSUM, VerifyIpv4Checksum
//                         set target.ipv4_checksum_bad, in the parser or later
//   CheckB4               sets REASON_NO_SOURCE unless the IPv6 source is lookup.b4
//   HashFlow              sets the flow label to 20 bits of the CRC-32 of addresses, protocol and ports
//   StartIpv6Header       joins the version, the TOS and the flow label in facts.ipv6_start
//   MeterPunt             sets the outcome to 2 or 3 if the meter's PUNT_CELL is over its rate
//
// It runs LwaftrParser, fills in meta.target, runs LwaftrIngress and adjusts the checksums. Then it
// parses again or runs RefreshFilterKeys, runs Departure, and sends the frame to meta.egress_port if
// meta.outcome is still SENT. The table sizes come from target-configs.
//
// EXTRAS marks where the optional stages of extras.p4 run. Without them it is nothing.
//
// No `!` stands inside `&&` or `||`, since p4c-dpdk crashes on that.

#include "ipv4_parser.p4"
#include "parser.p4"
#include "arrival.p4"
#include "facts.p4"
#include "filters.p4"
#include "admission.p4"
#include "lookup.p4"
#include "decision.p4"
#include "tunnel.p4"
#include "extras.p4"
#include "dispatch.p4"
#include "departure.p4"

control LwaftrIngress(inout headers_t hdr, inout metadata_t meta) {
    apply {
        Arrival.apply(hdr, meta);
        Facts.apply(hdr, meta);
        Lookup.apply(hdr, meta);

        EXTRAS(BEFORE_ADMISSION)
        if (meta.reason == REASON_NONE) {
            Admission.apply(hdr, meta);
        }
        EXTRAS(AFTER_ADMISSION)

        if (meta.reason == REASON_NONE) {
            if (hdr.ipv4.isValid()) {
                DecideIpv4.apply(hdr, meta);
            } else if (hdr.ipv6.isValid()) {
                DecideIpv6.apply(hdr, meta);
            } else {
                meta.reason = REASON_NEIGHBOUR;
            }
        }
        EXTRAS(BEFORE_CHECK)
        if (meta.denied == 1) {
            meta.reason = REASON_FILTERED;
        } else if (meta.needs_softwire == 1) {
            CheckSoftwire.apply(hdr, meta);
        }
        EXTRAS(AFTER_CHECK)

        if (IS_ENCAPSULATED(meta.reason)) {
            Encapsulate.apply(hdr, meta);
            ClampMss.apply(hdr, meta);
        } else if (IS_DECAPSULATED(meta.reason)) {
            Decapsulate.apply(hdr, meta);
            ClampMss.apply(hdr, meta);
        }

        EXTRAS(BEFORE_DISPATCH)
        Dispatch.apply(hdr, meta);
        EXTRAS(AFTER_DISPATCH)
    }
}
