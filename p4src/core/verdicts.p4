// The numbers that the pipeline and the controller share (controller/lwaftr/_pipeline/verdicts.py).

// The side on which a packet arrived. A hairpinned packet is IPv4 from inside.
const bit<8> SIDE_IPV4    = 0;
const bit<8> SIDE_IPV6    = 1;
const bit<8> SIDE_HAIRPIN = 2;

// How much has been done already for a packet that enters again. Each step includes the one before.
const bit<8> STEP_RECEIVED = 0;  // nothing
const bit<8> STEP_FILTERED = 1;  // it has met its ingress filter
const bit<8> STEP_CHECKED  = 2;  // its ICMP checksum, or a later fragment's B4, is right
const bit<8> STEP_QUOTED   = 3;  // it is an ICMP error, and `quoted_port` says whose
const bit<8> STEP_FINISHED = 4;  // it only has to meet the egress filter
const bit<8> STEP_FRAGMENT = 5;  // it only has to leave

#define IS_UNCHECKED(step) (step[2:1] == 0)  // RECEIVED or FILTERED
#define IS_FINISHED(step) (step == STEP_FINISHED || step == STEP_FRAGMENT)

// Why a packet is forwarded, punted or dropped. Every pass ends with exactly one reason.
typedef bit<5> reason_t;
const reason_t REASON_NONE                = 0;
const reason_t REASON_ENCAPSULATED        = 1;
const reason_t REASON_DECAPSULATED        = 2;
const reason_t REASON_HAIRPINNED          = 3;
const reason_t REASON_OWN_IPV4            = 4;
const reason_t REASON_OWN_IPV6            = 5;
const reason_t REASON_FRAGMENT_IPV4       = 6;
const reason_t REASON_FRAGMENT_IPV6       = 7;
const reason_t REASON_NEIGHBOUR           = 8;
const reason_t REASON_ECHO                = 9;
const reason_t REASON_REASSEMBLE          = 10;
const reason_t REASON_IPV6_OPTIONS        = 11;
const reason_t REASON_LATER_FRAGMENT      = 12;
const reason_t REASON_INSPECT_ICMP        = 13;
const reason_t REASON_ICMPV6_ERROR        = 14;
const reason_t REASON_NO_DESTINATION      = 15;
const reason_t REASON_NO_SOURCE           = 16;
const reason_t REASON_TTL_EXPIRED         = 17;
const reason_t REASON_TOO_BIG             = 18;
const reason_t REASON_NO_DESTINATION_ICMP = 19;
const reason_t REASON_WRONG_VLAN          = 20;
const reason_t REASON_MISPLACED           = 21;
const reason_t REASON_MALFORMED           = 22;
const reason_t REASON_FILTERED            = 23;
const reason_t REASON_WRONG_MAC           = 24;
const reason_t REASON_BAD_CHECKSUM        = 25;
const reason_t REASON_ICMP_POLICY         = 26;
const reason_t REASON_UNKNOWN_PROTOCOL    = 27;
const reason_t REASON_UNKNOWN_ICMPV6      = 28;
const reason_t REASON_CONGESTED           = 29;

#define IS_ENCAPSULATED(reason) (reason == REASON_ENCAPSULATED || reason == REASON_FRAGMENT_IPV6)
#define IS_DECAPSULATED(reason) \
    (reason == REASON_DECAPSULATED || reason == REASON_FRAGMENT_IPV4 || reason == REASON_HAIRPINNED)
#define LEAVES_WHOLE(reason) (reason != REASON_FRAGMENT_IPV4 && reason != REASON_FRAGMENT_IPV6)
// At once or in fragments. Those reasons are the ones below NEIGHBOUR.
#define LEAVES_BY_WIRE(reason) (reason[4:3] == 0 && reason != REASON_HAIRPINNED)

// Where a pass began. The `arrival` table supplies the others: each side's wire, tagged or not, and the
// controller. They tell the controller how many of the counted bytes are not the frame's own.
const bit<3> ORIGIN_RECIRCULATED = 7;
#define IS_WIRE(origin) (origin[2:2] == 0)

// What became of it. A cell of the `verdicts` counter is outcome ++ origin ++ reason.
const bit<2> OUTCOME_SENT    = 0;
const bit<2> OUTCOME_DROPPED = 1;
// The other two values mean metered away, so that a meter's red can be written here as it is.
const bit<32> VERDICT_CELLS  = 1024;
const bit<32> PUNT_CLASSES   = 16;
