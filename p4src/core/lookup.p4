// Finds the softwire that holds the subscriber's address and port: the destination of a packet from
// the Internet, or the source of one from a B4.
//
// Hardware cannot shift by a variable, so an address maps to a port mask, and the softwire table is
// keyed on the masked port. The mask is in that key too. Writes are not atomic, and without it a
// changed PSID length could meet another subscriber's old row.

#define USE_PORT(value) meta.lookup.has_port = 1; meta.lookup.port = value
#define USE_ADDRESS(value, pool) \
    meta.lookup.address = value; meta.lookup.port_mask = pool.port_mask; meta.lookup.first_port = pool.first_port

control FindPort(in headers_t hdr, inout metadata_t meta) {
    apply {
        if (meta.parsed.has_ports == 1 && meta.parsed.has_ipv6 == 1) {
            USE_PORT(hdr.transport.src_port);
        } else if (meta.parsed.has_ports == 1) {
            USE_PORT(hdr.transport.dst_port);
        } else if (meta.parsed.step == STEP_QUOTED) {
            USE_PORT(hdr.reentry.quoted_port);
        } else if (hdr.transport.isValid() && (ICMP_TYPE == ICMP_ECHO_REQUEST || ICMP_TYPE == ICMP_ECHO_REPLY)) {
            if (meta.settings.echo_by_identifier == 1
                || (meta.parsed.has_ipv6 == 1 && ICMP_TYPE == ICMP_ECHO_REQUEST)
                || (meta.parsed.has_ipv6 == 0 && ICMP_TYPE == ICMP_ECHO_REPLY)) {
                USE_PORT(hdr.transport.identifier);
            } else {
                // Snabb looks up a ping towards a subscriber, and the answer to it, as port 0.
                meta.lookup.has_port = 1;
            }
        }
    }
}

control Lookup(in headers_t hdr, inout metadata_t meta) {
    @name(".to_subscriber")
    action to_subscriber(bit<16> port_mask, bit<16> first_port) {
        meta.destination = {1, port_mask, first_port};
    }

    @name(".destinations")
    table destinations {
        key = { meta.parsed.ipv4_dst : exact @name("address"); }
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
        key = { meta.parsed.ipv4_src : exact @name("address"); }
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
    action bind(bit<128> b4, bit<16> br EXTRAS(BIND_PARAMETERS)) {
        meta.lookup.b4 = b4;
        meta.lookup.br = br;
        EXTRAS(BIND)
    }

    @name(".softwires") PLACE_SOFTWIRES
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
        // ARP and IPv6 fragments are looked up too, so that the slow path knows whether they are for us.
        destinations.apply();
        if (hdr.ipv6.isValid() EXTRAS(SOURCE_LOOKUP)) {
            sources.apply();
            br_indices.apply();
        }

        if (hdr.ipv6.isValid()) {
            USE_ADDRESS(hdr.ipv4.src, meta.source);
        } else {
            USE_ADDRESS(hdr.ipv4.dst, meta.destination);
        }
        FindPort.apply(hdr, meta);

        // A port below the first belongs to nobody, and a packet without ports only to a whole address.
        if (meta.lookup.has_port == 1) {
            meta.lookup.masked_port = meta.lookup.port & meta.lookup.port_mask;
            meta.lookup.foreign_port = EXCESS(meta.lookup.first_port, meta.lookup.port);
        } else {
            meta.lookup.foreign_port = meta.lookup.port_mask;
        }

        if (hdr.ipv4.isValid()) {
            softwires.apply();
        }
    }
}
