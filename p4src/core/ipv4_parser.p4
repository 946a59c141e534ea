// Reads an IPv4 header, its options and the transport header. `has_network` says that the first two are whole.

parser Ipv4Parser(packet_in packet, inout headers_t hdr, inout metadata_t meta) {
    DECLARE_PARSER_CHECKSUM

    state start {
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
