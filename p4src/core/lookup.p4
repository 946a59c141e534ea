// Finds the softwire that holds the subscriber's address and port: the destination of a packet from
// the Internet, or the source of one from a B4.
//
// Hardware cannot shift by a variable, so an address maps to a port mask, and the softwire table is
// keyed on the masked port. The mask is in that key too. Writes are not atomic, and without it a
// changed PSID length could meet another subscriber's old row.

#define USE_PORT(value, pool) \
    meta.lookup.has_port = 1; meta.lookup.port = value; meta.lookup.masked_port = value & pool.port_mask

// Snabb looks up a ping towards a subscriber, and the answer to it, as port 0. That is `port` left alone.
#define FIND_SUBSCRIBER(ip, transport_port, pool, own_echo, other_echo) \
    meta.lookup.address = ip; \
    meta.lookup.port_mask = pool.port_mask; \
    meta.lookup.first_port = pool.first_port; \
    if (meta.parsed.has_ports == 1) { \
        USE_PORT(transport_port, pool); \
    } else if (meta.parsed.step == STEP_QUOTED) { \
        USE_PORT(hdr.reentry.quoted_port, pool); \
    } else if (hdr.transport.isValid()) { \
        if (ICMP_TYPE == own_echo || (ICMP_TYPE == other_echo && meta.settings.echo_by_identifier == 1)) { \
            USE_PORT(hdr.transport.identifier, pool); \
        } else if (ICMP_TYPE == other_echo) { \
            meta.lookup.has_port = 1; \
        } \
    }

control Lookup(in headers_t hdr, inout metadata_t meta) {
    @name(".to_subscriber")
    action to_subscriber(bit<16> port_mask, bit<16> first_port) {
        meta.destination = {1, port_mask, first_port};
    }

    @name(".destinations")
    table destinations {
        key = { hdr.ipv4.dst : exact @name("address"); }
        actions = { to_subscriber; @defaultonly NoAction; }
        const default_action = NoAction;
        size = ADDRESSES;
    }

    @name(".from_subscriber")
    action from_subscriber(bit<16> port_mask, bit<16> first_port) {
        meta.source = {1, port_mask, first_port};
    }

    // The same rows again. A packet from a B4 needs both: its source for the check, and its
    // destination to know whether to hairpin.
    @name(".sources")
    table sources {
        key = { hdr.ipv4.src : exact @name("address"); }
        actions = { from_subscriber; @defaultonly NoAction; }
        const default_action = NoAction;
        size = ADDRESSES;
    }

    @name(".arrived_at")
    action arrived_at(bit<16> br) {
        meta.lookup.arrived_br = br;
    }

    // A softwire holds the index of its BR address, which is much smaller than the address.
    @name(".br_indices")
    table br_indices {
        key = { hdr.ipv6.dst : exact @name("address"); }
        actions = { arrived_at; @defaultonly NoAction; }
        const default_action = NoAction;
        size = BR_ADDRESSES;
    }

    @name(".bind")
    action bind(bit<128> b4, bit<16> br) {
        meta.lookup.b4 = b4;
        meta.lookup.br = br;
    }

    @name(".softwires")
    table softwires {
        key = {
            meta.lookup.address     : exact @name("address");
            meta.lookup.masked_port : exact @name("port");
            meta.lookup.port_mask   : exact @name("port_mask");
        }
        actions = { bind; @defaultonly NoAction; }
        const default_action = NoAction;
        size = SOFTWIRES;
    }

    apply {
        destinations.apply();
        if (hdr.ipv6.isValid()) {
            sources.apply();
            br_indices.apply();
            FIND_SUBSCRIBER(hdr.ipv4.src, hdr.transport.src_port, meta.source, ICMP_ECHO_REQUEST, ICMP_ECHO_REPLY)
        } else {
            FIND_SUBSCRIBER(hdr.ipv4.dst, hdr.transport.dst_port, meta.destination, ICMP_ECHO_REPLY, ICMP_ECHO_REQUEST)
        }
        softwires.apply();

        // A port below the first belongs to nobody, and a packet without ports only to a whole address.
        meta.lookup.below_first_port = EXCESS(meta.lookup.first_port, meta.lookup.port);
        if (meta.lookup.has_port == 1) {
            if (meta.lookup.below_first_port == 0) {
                meta.lookup.port_allowed = 1;
            }
        } else if (meta.lookup.port_mask == 0) {
            meta.lookup.port_allowed = 1;
        }
    }
}

// Overrules the decision unless the packet has a softwire and, from a B4, both of its addresses.
control CheckSoftwire(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (meta.lookup.br == 0 || meta.lookup.port_allowed == 0) {
            if (hdr.ipv6.isValid()) {
                meta.reason = REASON_NO_SOURCE;
            } else if (hdr.ipv4.protocol == PROTO_ICMP) {
                meta.reason = REASON_NO_DESTINATION_ICMP;
            } else {
                meta.reason = REASON_NO_DESTINATION;
            }
        } else if (hdr.ipv6.isValid()) {
            if (meta.lookup.br != meta.lookup.arrived_br) {
                meta.reason = REASON_NO_SOURCE;
            } else {
                CheckB4.apply(hdr, meta);
            }
        }
    }
}
