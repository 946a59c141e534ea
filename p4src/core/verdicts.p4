// The numbers that the pipeline shares with the slow path and the controller. A test compares the three lists.

// Marks a number that only table rows, the slow path or an optional stage use.
#define IN_ROWS @noWarn("unused")

// The side on which a packet arrived. A hairpinned packet is IPv4 from inside.
const bit<8> SIDE_IPV4    = 0;
const bit<8> SIDE_IPV6    = 1;
const bit<8> SIDE_HAIRPIN = 2;

// How much has been done already for a packet that enters again. Each step includes the one before.
const bit<8> STEP_RECEIVED = 0;  // nothing
const bit<8> STEP_FILTERED = 1;  // it has met its ingress filter
IN_ROWS const bit<8> STEP_CHECKED  = 2;  // its ICMP checksum is right, or its TCP options have been read
const bit<8> STEP_QUOTED   = 3;  // it shows no port, and `quoted_port` says whose it is
// For the rest, the `arrival` table gives the reason.
IN_ROWS const bit<8> STEP_FINISHED = 4;  // it only has to meet the egress filter
const bit<8> STEP_FRAGMENT = 5;  // it only has to leave
IN_ROWS const bit<8> STEP_TOO_LONG = 6;  // it has to meet the egress filter, and come back to be fragmented
IN_ROWS const bit<8> STEP_QUESTION = 7;  // it comes back in the tunnel of whoever holds its destination
IN_ROWS const bit<8> STEP_MESSAGE  = 8;  // it passes between the controller and the slow path

#define IS_UNCHECKED(step) (step[2:1] == 0)  // RECEIVED or FILTERED

// Why a packet is forwarded, punted or dropped. Every pass ends with exactly one reason.
typedef bit<6> reason_t;
const reason_t REASON_NONE                = 0;
const reason_t REASON_ENCAPSULATED        = 1;
const reason_t REASON_DECAPSULATED        = 2;
const reason_t REASON_HAIRPINNED          = 3;
IN_ROWS const reason_t REASON_OWN_IPV4            = 4;
IN_ROWS const reason_t REASON_OWN_IPV6            = 5;
// These leave in fragments, by way of the slow path.
const reason_t REASON_FRAGMENT_IPV4       = 8;
const reason_t REASON_FRAGMENT_IPV6       = 9;
IN_ROWS const reason_t REASON_OWN_LONG_IPV4       = 10;
IN_ROWS const reason_t REASON_OWN_LONG_IPV6       = 11;
// Work for the slow path.
const reason_t REASON_NEIGHBOUR           = 16;
const reason_t REASON_ECHO                = 17;
const reason_t REASON_REASSEMBLE          = 18;
const reason_t REASON_IPV6_OPTIONS        = 19;
const reason_t REASON_TCP_OPTIONS         = 20;
const reason_t REASON_LATER_FRAGMENT      = 21;
const reason_t REASON_INSPECT_ICMP        = 22;
const reason_t REASON_ICMPV6_ERROR        = 23;
// Drops, which the slow path may report.
const reason_t REASON_NO_DESTINATION      = 24;
const reason_t REASON_NO_SOURCE           = 25;
const reason_t REASON_TTL_EXPIRED         = 26;
const reason_t REASON_TOO_BIG             = 27;
// Nobody's packet: a lookup for the slow path, and messages between it and the controller.
const reason_t REASON_ANSWER              = 28;
IN_ROWS const reason_t REASON_TO_SLOW_PATH        = 29;
IN_ROWS const reason_t REASON_TO_CONTROLLER       = 30;
// Other drops.
const reason_t REASON_NO_DESTINATION_ICMP = 32;
const reason_t REASON_WRONG_VLAN          = 33;
const reason_t REASON_MISPLACED           = 34;
const reason_t REASON_MALFORMED           = 35;
const reason_t REASON_FILTERED            = 36;
const reason_t REASON_WRONG_MAC           = 37;
const reason_t REASON_BAD_CHECKSUM        = 38;
const reason_t REASON_ICMP_POLICY         = 39;
const reason_t REASON_UNKNOWN_PROTOCOL    = 40;
const reason_t REASON_UNKNOWN_ICMPV6      = 41;
const reason_t REASON_CONGESTED           = 42;

#define IS_ENCAPSULATED(reason) \
    (reason == REASON_ENCAPSULATED || reason == REASON_FRAGMENT_IPV6 || reason == REASON_ANSWER)
#define IS_DECAPSULATED(reason) \
    (reason == REASON_DECAPSULATED || reason == REASON_FRAGMENT_IPV4 || reason == REASON_HAIRPINNED)
// At once or in fragments. Those reasons are the ones below NEIGHBOUR.
#define LEAVES_BY_WIRE(reason) (reason[5:4] == 0 && reason != REASON_HAIRPINNED)
#define LEAVES_WHOLE(reason) (reason[3:3] == 0)

// Where a pass began. The `arrival` table supplies the others: each side's wire, tagged or not, and the
// slow path. They tell the controller how many of the counted bytes are not the frame's own.
const bit<3> ORIGIN_RECIRCULATED = 7;
#define IS_WIRE(origin) (origin[2:2] == 0)

// What became of it. A cell of the `verdicts` counter is outcome ++ origin ++ reason.
const bit<2> OUTCOME_SENT    = 0;
const bit<2> OUTCOME_DROPPED = 1;
// The other two values mean metered away, so that a meter's red can be written here as it is.
const bit<32> VERDICT_CELLS  = 2048;

// What is not for us has cells of its own in every class of the punt meter, and so takes nothing from what is.
#define PUNT_CELL(meta) (meta.punt_class ++ meta.parsed.has_ipv6 ++ meta.destination.found ++ meta.facts.to_us)
const bit<32> PUNT_CELLS = 128;

// The numbers of the optional stages.
#ifdef HAS_EXTRAS
IN_ROWS const bit<8> STEP_FOR_HOST = 9;  // the slow path has read it, and the `host` stage's port is to have it too
// What the `host` stage's port sends.
IN_ROWS const reason_t REASON_HOST_IPV4           = 6;
IN_ROWS const reason_t REASON_HOST_IPV6           = 7;
// For the `host` stage's port.
IN_ROWS const reason_t REASON_TO_HOST             = 31;
// Drops by `limits`, `blocklists`, `state` and `host`.
IN_ROWS const reason_t REASON_SUSPENDED           = 43;
IN_ROWS const reason_t REASON_OVER_LIMIT          = 44;
IN_ROWS const reason_t REASON_BLOCKLISTED         = 45;
IN_ROWS const reason_t REASON_FLOWS_FULL          = 46;
IN_ROWS const reason_t REASON_FLOW_QUOTA          = 47;
IN_ROWS const reason_t REASON_HOST_REFUSED        = 48;
// The first field of a punt header, where the packet is from an optional stage to its half in the controller.
IN_ROWS const bit<2> PUNT_COPY      = 1;
IN_ROWS const bit<2> PUNT_LAST_SEEN = 2;
#endif
