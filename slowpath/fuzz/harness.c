/* libFuzzer's entry to the slow path. tests/slowpath_fuzzing.py builds it and makes its first inputs.
 *
 * An input is a list of records: two bytes of length, a byte of choices, and a frame with its punt header.
 * A fuzzer cannot guess a cookie or a checksum, so the choices can have a checksum put right, and can have the
 * slow path's questions and heads come back to it, as they would from a pipeline. */
#include <assert.h>
#include <stdlib.h>

#include "state.h"

enum { SEAL = 1, COME_BACK = 2, IN_TUNNEL = 4, REFUSE_ROOM = 8, SECONDS_SHIFT = 4 };
enum { RECORD_HEADER = 3, MAX_MADE = 256, MAX_ROUNDS = 200 };

extern const struct plugin plugin;

static struct {
    struct plugin_host host;
    struct bytes made[MAX_MADE];
    size_t n_made;
    bool refuse;
} world;

static u8 *reserve(struct plugin_host *host, size_t size)
{
    (void)host;
    assert(size <= LINK_HEADER + LONGEST_FRAME);
    if (world.refuse || world.n_made == MAX_MADE)
        return NULL;
    u8 *frame = malloc(size);
    world.made[world.n_made++] = (struct bytes){frame, size};
    return frame;
}

/* Each frame has an allocation of its own, so that a read past its end is seen. */
static void give(struct slow_path *sp, struct bytes header, struct bytes rest, bool seal)
{
    size_t size = header.size + rest.size;
    u8 *frame = malloc(size), *packet = frame + MIN(size, (size_t)LINK_HEADER + ETHERNET);
    memcpy(mempcpy(frame, header.at, header.size), rest.at, rest.size);
    struct bytes bytes = {packet, frame + size - packet};
    struct ipv6 ipv6;
    struct ipv4 ipv4;
    struct chain chain;
    if (seal && read_ipv6(bytes, WHOLE, &ipv6) && skip_options(&ipv6, &chain) && ipv6.size >= chain.at + 4) {
        seal_icmpv6(packet, packet + chain.at);
    } else if (seal && read_ipv4(bytes, WHOLE, &ipv4) && ipv4.size >= ipv4.header + 4) {
        put16(packet + ipv4.header + 2, 0);
        put16(packet + ipv4.header + 2, checksum(after(BYTES_OF(ipv4), ipv4.header)));
    }
    plugin.frame(sp, &world.host, frame, size);
    free(frame);
}

/* The record's own bytes supply the lookup, the tunnel header and, for a head, the reason. */
static void come_back(struct slow_path *sp, struct bytes made, struct bytes record, bool in_tunnel)
{
    u8 start[LINK_HEADER + ETHERNET + IPV6_HEADER] = {0};
    memcpy(start, record.at, MIN(record.size, sizeof start));
    bool is_question = made.at[REENTRY_STEP] == STEP_QUESTION;
    size_t kept = is_question || in_tunnel ? sizeof start : LINK_HEADER;
    start[PUNT_REASON] = is_question ? REASON_ANSWER : start[PUNT_TO_POOL - 1];
    put16(start + LINK_HEADER + 2 * MAC, TYPE_IPV6);
    if (is_question && in_tunnel) { /* A tunnel that comes in has its ends the other way round. */
        u8 *ends = start + LINK_HEADER + ETHERNET + 8, b4[16];
        memcpy(b4, ends, 16);
        memcpy(mempcpy(ends, ends + 16, 16), b4, 16);
    }
    struct bytes rest = after(made, kept == LINK_HEADER ? LINK_HEADER : LINK_HEADER + ETHERNET);
    give(sp, (struct bytes){start, kept}, rest, false);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
    struct slow_path *sp = slow_path_new((const u64[]){1, 2, 3});
    world.host = (struct plugin_host){0, reserve};
    unsigned rounds = 0;
    for (struct bytes input = {data, size}; input.size >= RECORD_HEADER;) {
        u8 choices = input.at[2];
        struct bytes record = after(input, RECORD_HEADER);
        record.size = MIN(record.size, (size_t)get16(input.at));
        input = after(input, RECORD_HEADER + record.size);
        world.refuse = choices & REFUSE_ROOM;
        if (choices >> SECONDS_SHIFT) {
            world.host.now_ns += (SECOND / 100) << (choices >> SECONDS_SHIFT);
            plugin.tick(sp, &world.host);
        }
        give(sp, record, (struct bytes){data, 0}, choices & SEAL);
        while (world.n_made) {
            struct bytes made = world.made[--world.n_made];
            u8 step = made.at[REENTRY_STEP];
            assert(made.size <= LINK_HEADER + sp->config.max_frame + 8u || step == STEP_MESSAGE);
            if (choices & COME_BACK && step != STEP_MESSAGE && rounds++ < MAX_ROUNDS)
                come_back(sp, made, record, choices & IN_TUNNEL);
            free((void *)made.at);
        }
        for (enum side side = SIDE_IPV4; side <= SIDE_HAIRPIN; side++)
            assert(!sp->reassemblers[side].all.n == !sp->reassemblers[side].all.bytes);
    }
    plugin.close(sp);
    return 0;
}
