/* All that one slow path knows, and the parts that share it. Start reading at slow_path.c. */
#pragma once

#include <sys/queue.h>

#include "counters.h"
#include "plugin.h"
#include "verdicts.h"
#include "wire.h"

#define SECOND 1000000000ull

/* The operator's settings for one side. An IPv4 address has its four bytes first. */
struct interface {
    u8 mac[MAC], ip[16];
    u8 next_hop_ip[16];  /* Zero if the MAC is given. */
    u8 next_hop_mac[MAC]; /* Given, or the one that the switch uses until the next hop answers, or zero. */
    bool allow_incoming_icmp, generate_icmp_errors;
    u32 mtu, error_packets, max_fragments, max_reassemblies;
    u64 error_period;
};

struct config {
    u64 digest; /* Zero until there is one. */
    u64 replay; /* Unless this is zero, time comes from the controller. */
    struct interface sides[2];
    u32 max_frame, max_mss, sender_rate, search_rate;
    bool announce, proxy_arp, echo_by_identifier, decrement_ttl_on_decap, verify_icmp_checksum,
        answer_for_br_addresses, ndp_override, always_report_too_big, relay_too_big_only_with_df,
        report_ipv6_faults, has_host;
    size_t n_br_addresses;
    u8 (*br_addresses)[16]; /* In order. */
};

struct next_hop {
    u8 mac[MAC];
    bool known, heard;
    unsigned unanswered;
    u64 ask_at;
};

/* Something that is sent a few times, a second apart. */
struct repeat {
    unsigned left;
    u64 at;
};

enum { BUDGET_CELLS = 8192 };
struct budget {
    u64 ends, used, last_sender;
    u32 period, contended_period;
    struct {
        u32 period, used;
    } cells[2][BUDGET_CELLS];
};

/* Each demand counts for a sender, and for a group of senders. */
struct nested_budget {
    struct budget senders, groups;
};

enum { DATAGRAM_BUCKETS = 32768, REASSEMBLY_SENDERS = 4096 };
TAILQ_HEAD(datagrams, datagram);
struct holdings {
    struct datagrams by_age;
    size_t n, bytes;
};
struct reassembler {
    struct holdings all, networks[REASSEMBLY_SENDERS], senders[REASSEMBLY_SENDERS];
    size_t n_buckets; /* Few while there are few datagrams, so that they stay in the cache. */
    LIST_HEAD(, datagram) buckets[DATAGRAM_BUCKETS];
};

enum { PARKING_SLOTS = 4096 };
struct parking {
    struct parked *slots[PARKING_SLOTS];
    size_t oldest, next, bytes;
};

enum { PORT_HINTS = 65536 };

struct slow_path {
    struct plugin_host *host;
    u64 now, replay_clock, secrets[3], hash_key, draws;
    struct config config;
    struct {
        u8 *bytes;
        size_t size, filled;
        u64 digest;
    } arriving; /* A configuration, in parts. */
    u64 received, emitted; /* Frames, not messages. */
    struct {
        u64 packets, bytes;
    } counts[N_COUNTERS];
    struct next_hop next_hops[2];
    bool next_hops_changed;
    struct repeat announcements[2], reports;
    size_t unreported_groups;
    bool was_queried;
    u64 old_querier_until;
    struct budget work, errors[2], too_big;
    struct nested_budget searches, relays;
    /* Hairpinned fragments have passed a source check, so the Internet's must never join them. */
    struct reassembler reassemblers[3];
    struct parking parking;
    u16 port_hints[PORT_HINTS];
    u8 scratch[LONGEST_FRAME];
};

/* A frame from the pipeline, which has at least an Ethernet header, and what the lookup found. */
struct punt {
    enum reason reason;
    enum side side;
    struct bytes frame;
    bool to_pool, to_br, has_softwire;
    u16 port_mask;
};

static inline void count(struct slow_path *sp, enum counter counter, size_t bytes)
{
    sp->counts[counter].packets++;
    sp->counts[counter].bytes += bytes;
}

/* The member of a pair of counters for a side. A hairpinned packet is IPv4. */
static inline enum counter for_side(enum counter ipv4, enum side side)
{
    return ipv4 + (side == SIDE_IPV6);
}

static inline enum counter malformed(const struct punt *punt)
{
    return for_side(MALFORMED4, punt->side);
}

static inline u32 own_ipv4(const struct slow_path *sp)
{
    return get32(sp->config.sides[SIDE_IPV4].ip);
}

/* slow_path.c */
struct slow_path *slow_path_new(const u64 secrets[3]);
/* Forgets all but the host and the secrets. */
void slow_path_reset(struct slow_path *);
void slow_path_tick(struct slow_path *);
/* Counts a drop under its cause, and against the interface by which the frame came. */
void drop(struct slow_path *, enum counter cause, enum side, size_t size);

/* messages.c */
void receive_message(struct slow_path *, struct bytes body);
void tell_of_changes(struct slow_path *);

/* shares.c */
u64 keyed_hash(const struct slow_path *, struct bytes key);
u64 random_for_wire(struct slow_path *);
u64 random_in_private(struct slow_path *);
u64 ipv4_sender(const struct slow_path *, u32 address);
u64 ipv6_sender(const struct slow_path *, const u8 *address);
/* Whoever has one address may have its neighbours too: a /24, or a /56. */
u64 ipv4_network(const struct slow_path *, u32 address);
u64 ipv6_network(const struct slow_path *, const u8 *address);
bool may_work(struct slow_path *, u64 sender);
bool may_search(struct slow_path *, const u8 *b4);
bool may_send_error(struct slow_path *, enum side, u64 sender);
bool may_send_too_big(struct slow_path *, u64 sender);
bool may_relay_too_big(struct slow_path *, const u8 *reporter, const u8 *b4);

/* output.c */
/* Room for a frame that enters the pipeline, or NULL. With a port, the step is QUOTED. */
u8 *emit(struct slow_path *, enum side, enum step, int port, size_t size);
/* Gives a frame of any length to the pipeline. */
void inject(struct slow_path *, enum side, enum step, int port, struct bytes frame);
/* Sends a frame of our own, of any length. */
void send_frame(struct slow_path *, struct bytes frame);
/* The same, once it has filled in the MACs for the next hop. */
void send_onwards(struct slow_path *, u8 *frame, size_t size);
/* If a frame is the head of a long one, makes it whole and returns what to free afterwards. */
struct parked *restore(struct slow_path *, struct punt *);

/* parking.c */
enum purpose { LONG_FRAME, ERROR4, ERROR6, RELAY, LATER_FRAGMENT, FIRST_FRAGMENT };
struct parked {
    enum purpose purpose;
    int port, first_port;
    u64 cookie, deadline;
    size_t size;
    u8 headroom[IPV6_HEADER];
    u8 frame[];
};
/* A copy of `size` bytes, or room for them if `frame` is NULL. Counts the loss if there is no memory. */
struct parked *parked_new(struct slow_path *, enum purpose, const u8 *frame, size_t size);
void park(struct slow_path *, struct parked *);
struct parked *unpark(struct slow_path *, u64 cookie);
void parking_expire(struct slow_path *, u64 until);

/* holders.c */
/* The pipeline's answer: the ends of the softwire that holds a port, or NULL. */
struct holder {
    const u8 *br, *b4;
    bool in_pool, shares;
};
int subscriber_port(const struct slow_path *, const struct ipv4 *, bool outbound);
/* Parks a frame until the pipeline has said who holds a port. */
void ask(struct slow_path *, struct parked *, u32 address, int port);
enum counter receive_answer(struct slow_path *, const struct punt *);
enum counter find_later_fragments_port(struct slow_path *, const struct punt *);
enum counter reassemble_hairpinned(struct slow_path *, const struct punt *, const struct ipv4 *);
u32 b4_tag(const struct slow_path *, const u8 *b4);

/* reassembly.c */
enum { KEY_BYTES = 40 };
/* One fragment. Its share of the payload ends its frame. */
struct fragment {
    u8 key[KEY_BYTES];
    u64 sender, network;
    struct bytes frame;
    size_t offset, size;
    bool more, congested;
};
struct piece {
    struct piece *next;
    size_t offset, size, head;
    u8 bytes[]; /* `head` bytes of frame, which only the first piece has, and then `size` of payload. */
};
struct whole {
    struct piece *pieces; /* NULL while the datagram is not whole. */
    size_t size;
    bool congested, slow; /* Slow: it took long enough for its identification to be used again. */
};
void reassembly_init(struct reassembler *);
struct whole reassembly_add(struct slow_path *, enum side, const struct fragment *);
void reassembly_expire(struct slow_path *, enum side);
void reassembly_clear(struct reassembler *);
void pieces_free(struct piece *);

/* fragments.c */
bool is_foreign_fragment(const struct slow_path *, const struct punt *);
enum counter reassemble(struct slow_path *, const struct punt *);
/* `tag` tells apart the B4s that share the source address, and is otherwise 0. */
void reassemble_ipv4(struct slow_path *, enum side, struct bytes frame, const struct ipv4 *, u32 tag);
enum counter split(struct slow_path *, const struct punt *);

/* options.c */
enum counter strip_ipv6_options(struct slow_path *, const struct punt *);
enum counter clamp_mss(struct slow_path *, const struct punt *);

/* errors.c */
enum counter report_ipv4(struct slow_path *, const struct punt *);
enum counter report_no_source(struct slow_path *, const struct punt *);
void report_ipv6_fault(struct slow_path *, const struct ipv6 *, u8 type, u8 code, u32 pointer);
enum counter receive_tunnel_error(struct slow_path *, const struct punt *);
void finish_error4(struct slow_path *, struct parked *, const struct holder *);
void finish_error6(struct slow_path *, struct parked *, const struct holder *);
void finish_relay(struct slow_path *, struct parked *, const struct holder *);

/* icmp.c */
enum counter answer_ping(struct slow_path *, const struct punt *);
int quoted_port(const struct slow_path *, const struct ipv4 *error, bool outbound);
enum counter inspect_icmp(struct slow_path *, const struct punt *);

/* neighbours.c */
extern const u8 SOLICITED_NODES[13];
void link_local(const struct slow_path *, u8 *address);
bool owns_ipv6(const struct slow_path *, const u8 *address);
/* Whether a packet is for an address of the interface or a BR address. */
bool is_for_us(const struct slow_path *, const struct punt *, const struct ipv6 *);
bool is_silent(const struct next_hop *);
bool is_due(struct repeat *, u64 now);
void solicited_node(u8 *group, const u8 *address);
u8 *write_to_group(const struct slow_path *, u8 *frame, const u8 *group);
void neighbours_configure(struct slow_path *, const struct config *before);
void neighbours_tick(struct slow_path *);
enum counter receive_arp(struct slow_path *, const struct punt *);
enum counter receive_ndp(struct slow_path *, const struct punt *);

/* host.c */
bool is_hosts_ipv6(const struct slow_path *, const u8 *address);
/* Does nothing where there is no host. */
void hand_to_host(struct slow_path *, const struct punt *);
/* Whether an ICMPv6 error is about one of the host's packets, and not about a tunnel. */
bool is_error_for_host(const struct slow_path *, const struct punt *);

/* listener.c */
void listener_configure(struct slow_path *, const struct config *before);
void listener_tick(struct slow_path *);
/* False if it is no query. */
bool receive_query(struct slow_path *, const struct ipv6 *, struct bytes message);
