// The host's ports: Linux shares the lwAFTR's own addresses, for BGP, BFD and LLDP.
//
// The stage looks only at what the core would drop. A frame from a host port arrives as REASON_HOST_REFUSED,
// and so does one that the slow path hands on. A row of `host_rules` then turns a drop into a way to or from the
// host, and no row can do that for a tunnel packet or a subscriber's address.

#ifdef EXTRA_TYPES

struct host_t {
    bit<1>  enabled;
    bit<8>  protocol;  // these three are of either IP version
    bit<8>  ttl;
    bit<32> payload;   // the ports, the start of ICMPv6, or ARP's operation
    bit<16> port;
    bit<4>  cell;
}
#define HOST_METADATA HOOK(host_t host;)
#define HOST_SOURCE_LOOKUP HOOK(|| meta.reason == REASON_HOST_REFUSED)

#else

const bit<16> ETHERTYPE_LLDP = 0x88cc;
const bit<32> HOST_CELLS = 16;

control Host(in headers_t hdr, inout metadata_t meta) {
    @name(".enable_host")
    action enable_host() {
        meta.host.enabled = 1;
    }

    @name(".host_sides")
    table host_sides {
        key = { hdr.ipv6.isValid() : exact @name("ipv6"); }
        actions = { enable_host; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 2;
    }

    @name(".to_host")
    action to_host(bit<16> port, bit<4> cell) {
        meta.reason = REASON_TO_HOST;
        meta.host.port = port;
        meta.host.cell = cell;
    }

    // LLDP belongs to a cable and not to a VLAN, so `arrival` may have found no side for it.
    @name(".link_to_host")
    action link_to_host(bit<16> port, bit<4> cell, bit<3> origin) {
        to_host(port, cell);
        meta.origin = origin;
    }

    @name(".from_host")
    action from_host(reason_t reason) {
        meta.reason = reason;
    }

    // A field of an absent header has no defined value, so a row that reads one also pins the Ethernet type.
    @name(".host_rules")
    table host_rules {
        key = {
            meta.reason              : exact   @name("reason");
            meta.target.ingress_port : ternary @name("port");
            meta.parsed.step         : ternary @name("step");
            meta.parsed.vlan_id      : ternary @name("vlan");
            hdr.ethernet.dst         : ternary @name("ether_dst");
            hdr.ethernet.src         : ternary @name("ether_src");
            hdr.ether_type.value     : ternary @name("ether_type");
            meta.parsed.ipv4_src     : ternary @name("ipv4_src");
            meta.parsed.ipv4_dst     : ternary @name("ipv4_dst");
            hdr.ipv6.src             : ternary @name("ipv6_src");
            hdr.ipv6.dst             : ternary @name("ipv6_dst");
            meta.host.protocol       : ternary @name("protocol");
            meta.host.ttl            : ternary @name("ttl");
            meta.host.payload        : ternary @name("payload");
        }
        actions = { to_host; link_to_host; from_host; @defaultonly NoAction; }
        const default_action = NoAction;
        size = 256;
    }

    apply {
        if (meta.reason >= REASON_NO_DESTINATION) {
            host_sides.apply();
        }
        if (meta.host.enabled == 1) {
            bool is_a_subscribers = false;
            if (hdr.ipv6.isValid()) {
                is_a_subscribers = hdr.ipv4.isValid();
                meta.host.protocol = hdr.ipv6.next_header;
                meta.host.ttl = hdr.ipv6.hop_limit;
                meta.host.payload = meta.parsed.ipv6_payload;
            } else if (hdr.ipv4.isValid() || hdr.arp.isValid()) {
                if (meta.reason == REASON_HOST_REFUSED && meta.parsed.step == STEP_RECEIVED) {
                    is_a_subscribers = meta.source.found == 1;
                } else {
                    is_a_subscribers = meta.destination.found == 1;
                }
                if (hdr.arp.isValid()) {
                    meta.host.payload = (bit<32>) hdr.arp.operation;
                } else {
                    meta.host.protocol = hdr.ipv4.protocol;
                    meta.host.ttl = hdr.ipv4.ttl;
                    meta.host.payload = meta.parsed.src_port ++ meta.parsed.dst_port;
                }
            }
            if (!is_a_subscribers) {
                host_rules.apply();
            }
        }
    }
}

// Each kind of traffic has a cell of its own on each side, so a flood of one takes nothing from another.
control MeterHost(inout metadata_t meta) {
    @name(".host_meter") meter(HOST_CELLS, MeterType.packets) host_meter;

    apply {
        if (meta.reason == REASON_TO_HOST && meta.outcome == OUTCOME_SENT) {
            bit<2> colour;
            host_meter.execute_meter((bit<32>) meta.host.cell, colour);
            meta.outcome = colour & V1MODEL_METER_COLOR_RED;
            meta.egress_port = meta.host.port;
        }
    }
}

// LLDP leaves without a tag, and the filters know only IP and ARP.
control DepartLldp(in headers_t hdr, inout metadata_t meta) {
    apply {
        if ((meta.reason == REASON_HOST_IPV4 || meta.reason == REASON_HOST_IPV6)
            && hdr.ether_type.value == ETHERTYPE_LLDP) {
            meta.settings.tagged = 0;
            meta.parsed.step = STEP_FRAGMENT;
        }
    }
}

#define HOST_AFTER_CHECK HOOK(Host.apply(hdr, meta);)
#define HOST_BEFORE_COUNT HOOK(MeterHost.apply(meta);)
#define HOST_DEPARTURE HOOK(DepartLldp.apply(hdr, meta);)
#define HOST_USUALLY_EMPTY HOOK(, "host_sides")

#endif
