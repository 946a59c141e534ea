/* What the controller and the slow path say to each other. It travels through the pipeline, so it needs no
 * other connection, and no wire can forge it. _messages.py is the other end.
 *
 * A message is a kind, the length of its body, and the body. Numbers are big-endian.
 *
 *   CONFIGURE   digest, size and offset, then a part of the configuration. Parts come in order.
 *   ASK         a number, and the time if this is a replay
 *   STATUS      a page number and that number, then lines of a name and a value, up to one named "end".
 *               A counter's name follows a #.
 *   CHANGED     nothing: a next hop has changed, so it is time to ask
 *   LOST        from the slow path's own host: how many frames it has lost on the way in or out */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "state.h"

enum kind { CONFIGURE = 1, ASK = 2, STATUS = 3, CHANGED = 4, LOST = 5 };
enum { FORMAT = 1, MESSAGE_HEADER = 3, LONGEST_BODY = 1400, LARGEST_CONFIG = 1 << 20, SMALLEST_MAX_FRAME = 512 };
#define REPLAY_KEY 0x243f6a8885a308d3

static void send_message(struct slow_path *sp, enum kind kind, const void *body, size_t size)
{
    u8 *frame = emit(sp, SIDE_IPV4, STEP_MESSAGE, NONE, ETHERNET + MESSAGE_HEADER + size);
    if (!frame)
        return;
    memset(frame, 0, ETHERNET);
    frame[ETHERNET] = kind;
    put16(frame + ETHERNET + 1, size);
    memcpy(frame + ETHERNET + MESSAGE_HEADER, body, size);
}

void tell_of_changes(struct slow_path *sp)
{
    if (sp->next_hops_changed)
        send_message(sp, CHANGED, "", 0);
    sp->next_hops_changed = false;
}

/* Past the end it reads zeros, and leaves `at` NULL. */
static void take_bytes(struct bytes *from, void *to, size_t size)
{
    memset(to, 0, size);
    if (!from->at || from->size < size) {
        *from = (struct bytes){0};
        return;
    }
    memcpy(to, from->at, size);
    *from = after(*from, size);
}

static u64 take(struct bytes *from, size_t size)
{
    u8 bytes[8] = {0};
    take_bytes(from, bytes + 8 - size, size);
    return get64(bytes);
}

static void read_interface(struct bytes *from, struct interface *side)
{
    take_bytes(from, side->mac, MAC);
    take_bytes(from, side->ip, 16);
    take_bytes(from, side->next_hop_ip, 16);
    take_bytes(from, side->next_hop_mac, MAC);
    side->allow_incoming_icmp = take(from, 1);
    side->generate_icmp_errors = take(from, 1);
    side->mtu = take(from, 2);
    side->error_packets = take(from, 4);
    side->max_fragments = take(from, 4);
    side->max_reassemblies = take(from, 4);
    side->error_period = take(from, 8);
}

static bool read_config(struct bytes from, struct config *config)
{
    bool *flags[] = {
        &config->announce, &config->proxy_arp, &config->echo_by_identifier, &config->decrement_ttl_on_decap,
        &config->verify_icmp_checksum, &config->answer_for_br_addresses, &config->ndp_override,
        &config->always_report_too_big, &config->relay_too_big_only_with_df, &config->report_ipv6_faults,
    };
    if (take(&from, 1) != FORMAT)
        return false;
    config->replay = take(&from, 8);
    config->max_frame = take(&from, 2);
    config->max_mss = take(&from, 2);
    config->sender_rate = take(&from, 4);
    config->search_rate = take(&from, 4);
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        *flags[i] = take(&from, 1);
    read_interface(&from, &config->sides[SIDE_IPV4]);
    read_interface(&from, &config->sides[SIDE_IPV6]);
    /* The head of a long frame must be over both MTUs, or the pipeline would forward it. */
    bool fits = config->max_frame >= SMALLEST_MAX_FRAME &&
                config->sides[SIDE_IPV4].mtu + ETHERNET + IPV6_HEADER <= config->max_frame &&
                config->sides[SIDE_IPV6].mtu + ETHERNET <= config->max_frame;
    /* After the BR addresses there is one more byte if there is a host. */
    from.size -= config->has_host = from.size % 16 == 1;
    if (!from.at || from.size % 16 || !fits || !(config->br_addresses = malloc(from.size + 1)))
        return false;
    memcpy(config->br_addresses, from.at, from.size);
    config->n_br_addresses = from.size / 16;
    return true;
}

static void configure(struct slow_path *sp, struct config *config)
{
    if (config->replay != sp->config.replay) {
        slow_path_reset(sp);
        sp->now = config->replay ? 0 : sp->host->now_ns;
        /* Senders whose hashes collide have one share, so a secret key would let two replays differ. */
        if (config->replay)
            sp->hash_key = REPLAY_KEY;
    }
    struct config before = sp->config;
    sp->config = *config;
    neighbours_configure(sp, &before);
    listener_configure(sp, &before);
    free(before.br_addresses);
}

/* If a part is lost, the status still shows the old digest, and the controller sends it all again. */
static void receive_part(struct slow_path *sp, struct bytes body)
{
    typeof(sp->arriving) *arriving = &sp->arriving;
    u64 digest = take(&body, 8);
    size_t size = take(&body, 4), offset = take(&body, 4);
    if (!body.at || !digest || size > LARGEST_CONFIG)
        return;
    if (!offset) {
        free(arriving->bytes);
        *arriving = (typeof(*arriving)){malloc(size + 1), size, 0, digest};
    }
    if (!arriving->bytes || digest != arriving->digest || offset != arriving->filled ||
        body.size > arriving->size - offset)
        return;
    memcpy(arriving->bytes + offset, body.at, body.size);
    arriving->filled += body.size;
    struct config config = {.digest = digest};
    if (arriving->filled == arriving->size && read_config((struct bytes){arriving->bytes, arriving->size}, &config))
        configure(sp, &config);
}

struct page {
    u8 bytes[LONGEST_BODY];
    size_t size;
};

__attribute__((format(printf, 3, 4))) static void say(struct slow_path *sp, struct page *page, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    size_t size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (page->size + size > sizeof page->bytes) {
        send_message(sp, STATUS, page->bytes, page->size);
        page->size = 4;
        page->bytes[0]++;
    }
    memcpy(page->bytes + page->size, line, size);
    page->size += size;
}

static void send_status(struct slow_path *sp, u32 number)
{
#define VOLUME(id, name) [id] = {name, true},
#define EVENT(id, name) [id] = {name, false},
    static const struct {
        const char *name;
        bool is_volume;
    } counters[N_COUNTERS] = {COUNTERS(VOLUME, EVENT)};
    sp->counts[REASSEMBLY_BYTES4].packets =
        sp->reassemblers[SIDE_IPV4].all.bytes + sp->reassemblers[SIDE_HAIRPIN].all.bytes;
    sp->counts[REASSEMBLY_BYTES6].packets = sp->reassemblers[SIDE_IPV6].all.bytes;

    struct page page = {.size = 4};
    put32(page.bytes, number & 0xffffff);
    say(sp, &page, "digest %" PRIu64 "\n", sp->config.digest);
    say(sp, &page, "received %" PRIu64 "\nemitted %" PRIu64 "\n", sp->received, sp->emitted);
    for (enum side side = SIDE_IPV4; side <= SIDE_IPV6; side++) {
        const struct next_hop *hop = &sp->next_hops[side];
        if (hop->known)
            say(sp, &page, "next-hop-%d %" PRIu64 "\n", side, (u64)get32(hop->mac) << 16 | get16(hop->mac + 4));
        say(sp, &page, "silent-%d %d\n", side, is_silent(hop));
    }
    for (enum counter id = DONE + 1; id < N_COUNTERS; id++) {
        const char *name = counters[id].name;
        if (sp->counts[id].packets)
            say(sp, &page, "#%s%s %" PRIu64 "\n", name, counters[id].is_volume ? "-packets" : "", sp->counts[id].packets);
        if (sp->counts[id].bytes)
            say(sp, &page, "#%s-bytes %" PRIu64 "\n", name, sp->counts[id].bytes);
    }
    say(sp, &page, "end 0\n");
    send_message(sp, STATUS, page.bytes, page.size);
}

void receive_message(struct slow_path *sp, struct bytes message)
{
    enum kind kind = take(&message, 1);
    size_t size = take(&message, 2);
    if (!message.at || size > message.size)
        return;
    message.size = size;
    if (kind == CONFIGURE) {
        receive_part(sp, message);
    } else if (kind == ASK) {
        u32 number = take(&message, 4);
        u64 time = take(&message, 8);
        if (sp->config.replay) {
            sp->now = sp->replay_clock = MAX(sp->replay_clock, time);
            slow_path_tick(sp);
        }
        sp->next_hops_changed = false;
        send_status(sp, number);
    } else if (kind == LOST) {
        sp->counts[LOST_BY_HOST].packets = take(&message, 8);
    }
}
