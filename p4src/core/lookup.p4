// Finds the softwire that holds the subscriber's address and port: the destination of a packet from
// the Internet, or the source of one from a B4.
//
// Hardware cannot shift by a variable, so an address maps to a port mask, and the softwire table is
// keyed on the masked port. The mask is in that key too. Writes are not atomic, and without it a
// changed PSID length could meet another subscriber's old row.

// The port that names the subscriber, if the packet has one.
control SubscriberPort(in headers_t hdr, inout metadata_t meta) {
    apply {
        bit<8> icmp_type = hdr.transport.src_port[15:8];
        if (meta.parsed.has_ports == 1) {
            meta.lookup.has_port = 1;
            if (hdr.ipv6.isValid()) {
                meta.lookup.port = hdr.transport.src_port;
            } else {
                meta.lookup.port = hdr.transport.dst_port;
            }
        } else if (meta.parsed.step == STEP_QUOTED) {
            meta.lookup.has_port = 1;
            meta.lookup.port = hdr.reentry.quoted_port;
        } else if (hdr.transport.isValid()) {
            // Snabb looks up a ping towards a subscriber, and the answer to it, as port 0.
            if (icmp_type == ICMP_ECHO_REQUEST) {
                meta.lookup.has_port = 1;
                if (hdr.ipv6.isValid() || meta.settings.echo_by_identifier == 1) {
                    meta.lookup.port = hdr.transport.identifier;
                }
            } else if (icmp_type == ICMP_ECHO_REPLY) {
                meta.lookup.has_port = 1;
                if (!hdr.ipv6.isValid() || meta.settings.echo_by_identifier == 1) {
                    meta.lookup.port = hdr.transport.identifier;
                }
            }
        }
    }
}

control Lookup(in headers_t hdr, inout metadata_t meta) {
    bit<16> source_mask = 0;
    bit<16> source_first_port = 0;
    bit<16> masked_port = 0;

    @name(".to_subscriber")
    action to_subscriber(bit<16> port_mask, bit<16> first_port) {
        meta.lookup.to_pool = 1;
        meta.lookup.port_mask = port_mask;
        meta.lookup.first_port = first_port;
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
        source_mask = port_mask;
        source_first_port = first_port;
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
            meta.lookup.address   : exact @name("address");
            masked_port           : exact @name("port");
            meta.lookup.port_mask : exact @name("port_mask");
        }
        actions = { bind; @defaultonly NoAction; }
        const default_action = NoAction;
        size = SOFTWIRES;
    }

    apply {
        SubscriberPort.apply(hdr, meta);
        destinations.apply();
        if (hdr.ipv6.isValid()) {
            sources.apply();
            br_indices.apply();
            meta.lookup.address = hdr.ipv4.src;
            meta.lookup.port_mask = source_mask;
            meta.lookup.first_port = source_first_port;
        } else {
            meta.lookup.address = hdr.ipv4.dst;
        }
        masked_port = meta.lookup.port & meta.lookup.port_mask;
        softwires.apply();

        // A port below the first belongs to nobody, and a packet without ports only to a whole address.
        bit<16> below = EXCESS(meta.lookup.first_port, meta.lookup.port);
        if (meta.lookup.has_port == 1) {
            if (below == 0) {
                meta.lookup.port_allowed = 1;
            }
        } else if (meta.lookup.port_mask == 0) {
            meta.lookup.port_allowed = 1;
        }
    }
}
