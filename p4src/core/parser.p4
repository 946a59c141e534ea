// Reads a frame as far as the first transport header, through a tunnel if there is one.
// It stops without `has_network` at anything that is not well-formed IPv4, IPv6 or ARP.

parser LwaftrParser(packet_in packet, out headers_t hdr, inout metadata_t meta) {
    DECLARE_PARSER_CHECKSUM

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
        EXTRACT_SUMMED(hdr.ipv4);
        meta.parsed.ipv4_src = hdr.ipv4.src;
        meta.parsed.ipv4_dst = hdr.ipv4.dst;
        transition select(hdr.ipv4.version, hdr.ipv4.ihl) {
            (4, 5): ihl_5;
            (4, 6): ihl_6;
            (4, 7): ihl_7;
            (4, 8): ihl_8;
            (4, 9): ihl_9;
            (4, 10): ihl_10;
            (4, 11): ihl_11;
            (4, 12): ihl_12;
            (4, 13): ihl_13;
            (4, 14): ihl_14;
            (4, 15): ihl_15;
            default: accept;
        }
    }

    state ihl_5  { meta.parsed.ipv4_header_length = 20; transition ipv4_payload; }
    state ihl_6  { meta.parsed.ipv4_header_length = 24; EXTRACT_SUMMED(hdr.options_4); transition ipv4_payload; }
    state ihl_7  { meta.parsed.ipv4_header_length = 28; transition options_8; }
    state ihl_8  { meta.parsed.ipv4_header_length = 32; EXTRACT_SUMMED(hdr.options_4); transition options_8; }
    state ihl_9  { meta.parsed.ipv4_header_length = 36; transition options_16; }
    state ihl_10 { meta.parsed.ipv4_header_length = 40; EXTRACT_SUMMED(hdr.options_4); transition options_16; }
    state ihl_11 { meta.parsed.ipv4_header_length = 44; transition options_24; }
    state ihl_12 { meta.parsed.ipv4_header_length = 48; EXTRACT_SUMMED(hdr.options_4); transition options_24; }
    state ihl_13 { meta.parsed.ipv4_header_length = 52; transition options_32; }
    state ihl_14 { meta.parsed.ipv4_header_length = 56; EXTRACT_SUMMED(hdr.options_4); transition options_32; }
    state ihl_15 { meta.parsed.ipv4_header_length = 60; EXTRACT_SUMMED(hdr.options_8); transition options_32; }

    state options_8  { EXTRACT_SUMMED(hdr.options_8); transition ipv4_payload; }
    state options_16 { EXTRACT_SUMMED(hdr.options_16); transition ipv4_payload; }
    state options_24 { EXTRACT_SUMMED(hdr.options_8); transition options_16; }
    state options_32 { EXTRACT_SUMMED(hdr.options_16); EXTRACT_SUMMED(hdr.options_32); transition ipv4_payload; }

    state ipv4_payload {
        meta.parsed.has_network = 1;
        FINISH_PARSER_CHECKSUM(meta.target.ipv4_checksum_bad)
        // Only the first fragment holds the transport header.
        transition select(hdr.ipv4.fragment, hdr.ipv4.protocol) {
            (0 &&& 0x1fff, PROTO_TCP): tcp;
            (0 &&& 0x1fff, PROTO_UDP): ports;
            (0 &&& 0x1fff, PROTO_ICMP): icmp;
            (0 &&& 0x1fff, PROTO_UDP_LITE): ports;
            (0 &&& 0x1fff, PROTO_SCTP): ports;
            (0 &&& 0x1fff, PROTO_DCCP): ports;
            default: accept;
        }
    }

    state icmp {
        packet.extract(hdr.transport);
        meta.parsed.transport_length = 8;
        transition accept;
    }

    state ports {
        packet.extract(hdr.transport);
        meta.parsed.transport_length = 8;
        meta.parsed.has_ports = 1;
        meta.parsed.src_port = hdr.transport.src_port;
        meta.parsed.dst_port = hdr.transport.dst_port;
        transition accept;
    }

    state tcp {
        packet.extract(hdr.transport);
        packet.extract(hdr.tcp);
        meta.parsed.has_ports = 1;
        meta.parsed.src_port = hdr.transport.src_port;
        meta.parsed.dst_port = hdr.transport.dst_port;
        // A SYN whose data offset is 6 or more.
        transition select(hdr.tcp.offset_and_flags) {
            0x8002 &&& 0x8002: tcp_option;
            0x6002 &&& 0xe002: tcp_option;
            default: tcp_plain;
        }
    }

    state tcp_plain {
        meta.parsed.transport_length = 20;
        transition accept;
    }

    state tcp_option {
        packet.extract(hdr.tcp_option);
        meta.parsed.transport_length = 24;
        transition accept;
    }
}
