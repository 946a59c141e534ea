// The lwAFTR (RFC 7596), for any architecture: the list of its stages.
//
// An architecture includes types.p4, then defines these names, then includes this file:
//
//   EXCESS(a, b)          by how much a exceeds b, or 0
//   DECLARE_COUNTER, DECLARE_PACKET_COUNTER, COUNT
//   CompareAddresses      sets a flag if two IPv6 addresses differ
//   VerifyIpv4Checksum    sets a flag if the IPv4 header checksum is wrong
//   HashFlow              20 bits of the CRC-32 of addresses, protocol and ports
//   StartIpv6Header       writes the version, traffic class and flow label
//   MeterPunt             sets the outcome to METERED if a class is over its rate
//
// It fills in meta.target, runs LwaftrIngress and then Departure, and sends the frame to
// meta.egress_port while meta.outcome is SENT. The table sizes come from target-configs.

#include "arrival.p4"
#include "filters.p4"
#include "admission.p4"
#include "lookup.p4"
#include "decision.p4"
#include "tunnel.p4"
#include "dispatch.p4"
#include "departure.p4"

control LwaftrIngress(inout headers_t hdr, inout metadata_t meta) {
    apply {
        Arrival.apply(hdr, meta);
        if (hdr.ipv4.isValid()) {
            Lookup.apply(hdr, meta);
        }

        if (meta.reason == REASON_NONE) {
            if (meta.parsed.step != STEP_FINISHED && meta.parsed.step != STEP_FRAGMENT) {
                Admission.apply(hdr, meta);
            } else if (hdr.ipv6.isValid()) {
                meta.reason = REASON_OWN_IPV6;
            } else {
                meta.reason = REASON_OWN_IPV4;
            }
        }

        if (meta.reason == REASON_NONE) {
            if (hdr.ipv4.isValid() && hdr.ipv6.isValid()) {
                DecideDecapsulation.apply(hdr, meta);
            } else if (hdr.ipv4.isValid()) {
                DecideEncapsulation.apply(hdr, meta);
            } else if (hdr.ipv6.isValid()) {
                DecideIpv6.apply(hdr, meta);
            } else {
                meta.reason = REASON_NEIGHBOUR;
            }
        }

        if (meta.reason == REASON_ENCAPSULATED || meta.reason == REASON_FRAGMENT_IPV6) {
            Encapsulate.apply(hdr, meta);
            ClampMss.apply(hdr, meta);
        } else if (meta.reason == REASON_DECAPSULATED || meta.reason == REASON_FRAGMENT_IPV4
                   || meta.reason == REASON_HAIRPINNED) {
            Decapsulate.apply(hdr, meta);
            ClampMss.apply(hdr, meta);
        }

        Dispatch.apply(hdr, meta);
    }
}
