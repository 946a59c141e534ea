// Where fields stand in the packet header vector.
//
// Two tables of one stage cannot write to the same container. So what the stages write side by side has a
// container to itself, or the compiler would put one table after the other and run out of stages.

#define ALONE(field, bits) @pa_solitary("ingress", field) @pa_container_size("ingress", field, bits)

ALONE("own.meta.reason", 8)
ALONE("own.meta.origin", 8)
ALONE("own.meta.outcome", 8)
ALONE("own.meta.denied", 8)
ALONE("own.meta.needs_softwire", 8)
ALONE("own.meta.rewritten", 8)
ALONE("own.meta.clamped", 8)
ALONE("own.meta.punt_class", 8)
ALONE("own.meta.target.truncated", 8)
ALONE("own.meta.facts.fragment", 8)
ALONE("own.meta.facts.other_mac", 8)
ALONE("own.meta.facts.group_mac", 8)
ALONE("own.meta.facts.to_us", 8)
ALONE("own.meta.destination.found", 8)
ALONE("own.meta.lookup.has_port", 8)
ALONE("own.meta.egress_port", 16)
ALONE("own.meta.destination.port_mask", 16)
ALONE("own.meta.destination.first_port", 16)
ALONE("own.meta.source.port_mask", 16)
ALONE("own.meta.source.first_port", 16)
ALONE("own.meta.lookup.port", 16)
ALONE("own.meta.lookup.port_mask", 16)
ALONE("own.meta.lookup.first_port", 16)
ALONE("own.meta.lookup.masked_port", 16)
ALONE("own.meta.lookup.foreign_port", 16)
ALONE("own.meta.settings.flow_label", 32)

// A complement is taken of a whole container.
ALONE("own.not_ipv4_checksum", 16)
ALONE("own.not_tcp_checksum", 16)
ALONE("own.not_mss", 16)
ALONE("own.not_ttl", 8)
ALONE("own.not_tos", 8)
@pa_container_size("ingress", "frame.hdr.ipv4.tos", 8)
