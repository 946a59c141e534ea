/* The lwAFTR's slow path: what the pipeline cannot do. It does no I/O, and has no clock of its own.
 *
 * A frame comes with a punt header that says why. Whatever is to be forwarded goes back through the pipeline,
 * marked with the step that has been done for it, so that bindings, filters and source checks stand in one
 * place. The slow path holds none of them: where it needs one, it asks (holders.c). */
#include <stdlib.h>
#include <sys/random.h>

#include "state.h"

void drop(struct slow_path *sp, enum counter cause, enum side side, size_t size)
{
    count(sp, cause, size);
    count(sp, side == SIDE_IPV4 ? DROP_ALL4 : DROP_ALL6, side == SIDE_HAIRPIN ? size + IPV6_HEADER : size);
}

/* A B4 by its own address, and any other host by its IPv4 source. */
static bool is_within_share(struct slow_path *sp, const struct punt *punt)
{
    bool by_ipv6 = is_ipv6_frame(punt->frame) && punt->reason != REASON_FRAGMENT_IPV6;
    size_t at = ETHERNET + (by_ipv6 ? 8 : punt->reason == REASON_FRAGMENT_IPV6 ? IPV6_HEADER + 12 : 12);
    struct bytes address = after(punt->frame, at);
    address.size = MIN(address.size, by_ipv6 ? 16u : 4u);
    return may_work(sp, keyed_hash(sp, address));
}

static enum counter handle(struct slow_path *sp, const struct punt *punt)
{
    /* These cost a frame little, or have a budget of their own. */
    switch (punt->reason) {
    case REASON_NEIGHBOUR:
        return punt->side == SIDE_IPV6 ? receive_ndp(sp, punt) : receive_arp(sp, punt);
    case REASON_NO_DESTINATION:
    case REASON_TTL_EXPIRED:
    case REASON_TOO_BIG:
        return report_ipv4(sp, punt);
    case REASON_NO_SOURCE:
        return report_no_source(sp, punt);
    case REASON_ANSWER:
        return receive_answer(sp, punt);
    case REASON_OWN_LONG_IPV4:
    case REASON_OWN_LONG_IPV6:
        return split(sp, punt);
    case REASON_REASSEMBLE:
        if (is_foreign_fragment(sp, punt)) {
            /* The pipeline drops it as it would any packet for that address. */
            inject(sp, punt->side, STEP_RECEIVED, NONE, punt->frame);
            return DONE;
        }
        break;
    default:
        break;
    }
    if (!is_within_share(sp, punt))
        return OVER_SHARE;
    switch (punt->reason) {
    case REASON_REASSEMBLE:
        return reassemble(sp, punt);
    case REASON_FRAGMENT_IPV4:
    case REASON_FRAGMENT_IPV6:
        return split(sp, punt);
    case REASON_ECHO:
        return answer_ping(sp, punt);
    case REASON_IPV6_OPTIONS:
        return strip_ipv6_options(sp, punt);
    case REASON_TCP_OPTIONS:
        return clamp_mss(sp, punt);
    case REASON_LATER_FRAGMENT:
        return find_later_fragments_port(sp, punt);
    case REASON_INSPECT_ICMP:
        return inspect_icmp(sp, punt);
    case REASON_ICMPV6_ERROR:
        if (!is_error_for_host(sp, punt))
            return receive_tunnel_error(sp, punt);
        hand_to_host(sp, punt);
        return DONE;
    default:
        return malformed(punt);
    }
}

static void enter(struct slow_path *sp, struct plugin_host *host)
{
    sp->host = host;
    sp->now = sp->config.replay ? sp->replay_clock : host->now_ns;
}

static void take_frame(void *state, struct plugin_host *host, const u8 *bytes, size_t size)
{
    struct slow_path *sp = state;
    enter(sp, host);
    /* On a cable, other hosts may speak too. */
    if (size < LINK_HEADER + ETHERNET || size > LONGEST_FRAME || get16(bytes + 2 * MAC) != TYPE_REENTRY ||
        bytes[PUNT_SIDE] > SIDE_HAIRPIN) {
        count(sp, NOT_A_PUNT, size);
        return;
    }
    struct punt punt = {
        .reason = bytes[PUNT_REASON],
        .side = bytes[PUNT_SIDE],
        .frame = {bytes + LINK_HEADER, size - LINK_HEADER},
        .to_pool = bytes[PUNT_TO_POOL] & 1,
        .to_br = get16(bytes + PUNT_ARRIVED_BR),
        .has_softwire = get16(bytes + PUNT_BR) && !get16(bytes + PUNT_FOREIGN_PORT),
        .port_mask = get16(bytes + PUNT_PORT_MASK),
    };
    if (punt.reason == REASON_TO_SLOW_PATH) {
        receive_message(sp, after(punt.frame, ETHERNET));
        return;
    }
    sp->received++;
    struct parked *rest = restore(sp, &punt);
    enum counter result = sp->config.digest ? handle(sp, &punt) : NOT_CONFIGURED;
    if (result != DONE)
        drop(sp, result, punt.side, punt.frame.size);
    free(rest);
    tell_of_changes(sp);
}

void slow_path_tick(struct slow_path *sp)
{
    if (!sp->config.digest)
        return;
    for (enum side side = SIDE_IPV4; side <= SIDE_HAIRPIN; side++)
        reassembly_expire(sp, side);
    parking_expire(sp, sp->now);
    neighbours_tick(sp);
    listener_tick(sp);
}

static void tick(void *state, struct plugin_host *host)
{
    struct slow_path *sp = state;
    enter(sp, host);
    if (!sp->config.replay)
        slow_path_tick(sp);
    tell_of_changes(sp);
}

static void initialise(struct slow_path *sp, const u64 secrets[3])
{
    memcpy(sp->secrets, secrets, sizeof sp->secrets);
    sp->hash_key = secrets[0];
    for (enum side side = SIDE_IPV4; side <= SIDE_HAIRPIN; side++)
        reassembly_init(&sp->reassemblers[side]);
}

static void release(struct slow_path *sp)
{
    for (enum side side = SIDE_IPV4; side <= SIDE_HAIRPIN; side++)
        reassembly_clear(&sp->reassemblers[side]);
    parking_expire(sp, UINT64_MAX);
    free(sp->config.br_addresses);
    free(sp->arriving.bytes);
}

struct slow_path *slow_path_new(const u64 secrets[3])
{
    struct slow_path *sp = calloc(1, sizeof *sp);
    if (sp)
        initialise(sp, secrets);
    return sp;
}

void slow_path_reset(struct slow_path *sp)
{
    struct plugin_host *host = sp->host;
    u64 secrets[3] = {sp->secrets[0], sp->secrets[1], sp->secrets[2]}, draws = sp->draws;
    release(sp);
    memset(sp, 0, sizeof *sp);
    initialise(sp, secrets);
    sp->host = host;
    sp->draws = draws;
}

static void *open_plugin(void)
{
    u64 secrets[3];
    return getrandom(secrets, sizeof secrets, 0) == sizeof secrets ? slow_path_new(secrets) : NULL;
}

static void close_plugin(void *state)
{
    release(state);
    free(state);
}

__attribute__((visibility("default")))
const struct plugin plugin = {PLUGIN_VERSION, open_plugin, take_frame, tick, close_plugin};
