// The ACLs that pflang filters compile to. Each control is used twice, for ingress and for egress.
//
// A key holds the header bytes that operators test. A field of an absent header has no defined value,
// so a row that reads one also pins the protocol. Rows of two banks share a table, and changing the bank
// in the settings swaps a whole filter at once. A miss passes, so an empty filter has no rows.

control Ipv4Filter(in headers_t hdr, inout metadata_t meta) {
    DECLARE_PACKET_COUNTER(hits, IPV4_FILTER_ROWS);

    action permit(bit<16> row) {
        COUNT(hits, row);
    }

    action deny(bit<16> row) {
        COUNT(hits, row);
        meta.denied = 1;
    }

    table acl {
        key = {
            meta.settings.filter_bank : exact   @name("bank");
            hdr.ethernet.dst          : ternary @name("ether_dst");
            hdr.ethernet.src          : ternary @name("ether_src");
            hdr.arp.isValid()         : ternary @name("arp");
            hdr.arp.operation         : ternary @name("arp_operation");
            hdr.ipv4.ihl              : ternary @name("ihl");
            hdr.ipv4.tos              : ternary @name("tos");
            hdr.ipv4.total_length     : ternary @name("total_length");
            hdr.ipv4.identification   : ternary @name("identification");
            hdr.ipv4.flags            : ternary @name("flags");
            hdr.ipv4.fragment         : ternary @name("fragment");
            hdr.ipv4.ttl              : ternary @name("ttl");
            hdr.ipv4.protocol         : ternary @name("protocol");
            meta.parsed.ipv4_src      : ternary @name("src");
            meta.parsed.ipv4_dst      : ternary @name("dst");
            hdr.transport.src_port    : ternary @name("src_port");
            hdr.transport.dst_port    : ternary @name("dst_port");
            hdr.transport.identifier  : ternary @name("identifier");
            hdr.transport.sequence    : ternary @name("sequence");
            hdr.tcp.offset_and_flags  : ternary @name("tcp_flags");
            hdr.tcp.window            : ternary @name("tcp_window");
            meta.target.frame_length  : ternary @name("frame_length");
            EXTRAS(IPV4_FILTER_KEY)
        }
        actions = { permit; deny; @defaultonly NoAction; }
        const default_action = NoAction;
        size = IPV4_FILTER_ROWS;
    }

    apply {
        acl.apply();
    }
}

control Ipv6Filter(in headers_t hdr, inout metadata_t meta) {
    DECLARE_PACKET_COUNTER(hits, IPV6_FILTER_ROWS);

    action permit(bit<16> row) {
        COUNT(hits, row);
    }

    action deny(bit<16> row) {
        COUNT(hits, row);
        meta.denied = 1;
    }

    table acl {
        key = {
            meta.settings.filter_bank : exact   @name("bank");
            hdr.ethernet.dst          : ternary @name("ether_dst");
            hdr.ethernet.src          : ternary @name("ether_src");
            hdr.ipv6.traffic_class    : ternary @name("traffic_class");
            hdr.ipv6.flow_label       : ternary @name("flow_label");
            hdr.ipv6.payload_length   : ternary @name("payload_length");
            hdr.ipv6.next_header      : ternary @name("next_header");
            hdr.ipv6.hop_limit        : ternary @name("hop_limit");
            hdr.ipv6.src              : ternary @name("src");
            hdr.ipv6.dst              : ternary @name("dst");
            meta.parsed.ipv6_payload  : ternary @name("payload");
            hdr.tcp.offset_and_flags  : ternary @name("tcp_flags");
            meta.target.frame_length  : ternary @name("frame_length");
            EXTRAS(IPV6_FILTER_KEY)
        }
        actions = { permit; deny; @defaultonly NoAction; }
        const default_action = NoAction;
        size = IPV6_FILTER_ROWS;
    }

    apply {
        acl.apply();
    }
}
