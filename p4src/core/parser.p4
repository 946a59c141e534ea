// Reads a frame as far as the first transport header, through a tunnel if there is one.
// It stops without `has_network` at anything that is not well-formed IPv4, IPv6 or ARP.

// p4c takes the headers that are not extracted yet, when they are passed on, for uninitialised values.
@noWarn("uninitialized-use")
parser LwaftrParser(packet_in packet, out headers_t hdr, inout metadata_t meta) {
    state start {
        transition select(packet.lookahead<reentry_t>().ether_type) {
            ETHERTYPE_REENTRY: reentry;
            ETHERTYPE_VLAN: tagged;
            ETHERTYPE_IPV6: untagged_ipv6;
            default: untagged;
        }
    }

    state reentry {
        packet.extract(hdr.reentry);
        meta.parsed.side = hdr.reentry.side;
        meta.parsed.step = hdr.reentry.step;
        transition untagged;
    }

    state tagged {
        packet.extract(hdr.ethernet);
        packet.extract(hdr.vlan);
        meta.parsed.vlan_id = hdr.vlan.id;
        transition select(packet.lookahead<bit<16>>()) {
            ETHERTYPE_IPV6: ipv6_side;
            default: ether_type;
        }
    }

    state untagged_ipv6 {
        packet.extract(hdr.ethernet);
        transition ipv6_side;
    }

    state ipv6_side {
        packet.extract(hdr.ether_type);
        meta.parsed.side = SIDE_IPV6;
        transition ipv6;
    }

    state untagged {
        packet.extract(hdr.ethernet);
        transition ether_type;
    }

    state ether_type {
        packet.extract(hdr.ether_type);
        transition select(hdr.ether_type.value) {
            ETHERTYPE_IPV4: ipv4;
            ETHERTYPE_IPV6: ipv6;
            ETHERTYPE_ARP: arp;
            default: accept;
        }
    }

    state arp {
        packet.extract(hdr.arp);
        meta.parsed.ipv4_src = hdr.arp.sender_ip;
        meta.parsed.ipv4_dst = hdr.arp.target_ip;
        transition select(hdr.arp.hardware_type, hdr.arp.protocol_type) {
            (1, ETHERTYPE_IPV4): arp_lengths;
            default: accept;
        }
    }

    state arp_lengths {
        transition select(hdr.arp.address_lengths) {
            0x0604: arp_whole;
            default: accept;
        }
    }

    state arp_whole {
        meta.parsed.has_network = 1;
        transition accept;
    }

    state ipv6 {
        packet.extract(hdr.ipv6);
        meta.parsed.has_ipv6 = 1;
        meta.parsed.ipv6_payload = packet.lookahead<bit<32>>();
        transition select(hdr.ipv6.version, hdr.ipv6.next_header) {
            (6, PROTO_IPV4): ipv4;
            (6, PROTO_DESTINATION): destination_options;
            (6, PROTO_TCP): ipv6_tcp;
            (6, _): ipv6_other;
            default: accept;
        }
    }

    state destination_options {
        // Next header IPv4, eight bytes in all, option 4 of length 1.
        transition select(packet.lookahead<bit<32>>()) {
            0x04000401: encap_limit;
            default: ipv6_other;
        }
    }

    state encap_limit {
        packet.extract(hdr.encap_limit);
        meta.parsed.ipv6_options_length = 8;
        transition ipv4;
    }

    state ipv6_tcp {
        meta.parsed.has_network = 1;
        packet.extract(hdr.transport);
        packet.extract(hdr.tcp);
        transition accept;
    }

    state ipv6_other {
        meta.parsed.has_network = 1;
        transition accept;
    }

    state ipv4 {
        Ipv4Parser.apply(packet, hdr, meta);
        transition accept;
    }
}
