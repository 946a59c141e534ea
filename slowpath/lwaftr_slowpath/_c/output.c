/* The way back into the pipeline.
 *
 * Of a frame that is too long for the switch, only the head goes in, followed by a cookie. Its headers still
 * say how long it is, so it is over every MTU: the pipeline either drops it or punts it, rewritten. The rest
 * waits in the parking until then. */
#include <stdlib.h>

#include "state.h"

/* More than the pipeline parses. */
enum { HEAD = 256, COOKIE = 8 };
/* With an encapsulation limit, a frame this much over `max_frame` can still hold a packet within the MTU. */
enum { SLACK = 8 };

u8 *emit(struct slow_path *sp, enum side side, enum step step, int port, size_t size)
{
    u8 *header = sp->host->reserve(sp->host, LINK_HEADER + size);
    if (!header) {
        count(sp, QUEUE_FULL, size);
        return NULL;
    }
    sp->emitted += step != STEP_MESSAGE;
    memset(header, 0, REENTRY_PORT);
    put16(header + REENTRY_PORT, port == NONE ? 0 : port);
    header[REENTRY_SIDE] = side;
    header[REENTRY_STEP] = port == NONE ? step : STEP_QUOTED;
    put16(header + 2 * MAC, TYPE_REENTRY);
    return header + LINK_HEADER;
}

static void emit_copy(struct slow_path *sp, enum side side, enum step step, int port, struct bytes frame)
{
    u8 *to = emit(sp, side, step, port, frame.size);
    if (to)
        memcpy(to, frame.at, frame.size);
}

/* Cuts off what trails the packet, or the packet in its tunnel, which would hide how short it is. Nothing is
 * left of a frame that holds no whole packet. */
static void trim(struct parked *parked)
{
    struct bytes frame = {parked->frame, parked->size};
    struct ipv4 packet;
    struct ipv6 outer;
    if (find_ipv4(frame, WHOLE, &packet))
        parked->size = packet.at + packet.size - frame.at;
    else if (is_ipv6_frame(frame) && read_ipv6(after(frame, ETHERNET), WHOLE, &outer))
        parked->size = ETHERNET + outer.size;
    else
        parked->size = 0;
    if (parked->size && is_ipv6_frame(frame))
        put16(parked->frame + ETHERNET + 4, parked->size - ETHERNET - IPV6_HEADER);
}

void inject(struct slow_path *sp, enum side side, enum step step, int port, struct bytes frame)
{
    if (frame.size <= sp->config.max_frame + SLACK) {
        emit_copy(sp, side, step, port, frame);
        return;
    }
    struct parked *parked = parked_new(sp, LONG_FRAME, frame.at, frame.size);
    if (!parked)
        return;
    trim(parked);
    if (parked->size > sp->config.max_frame + SLACK) {
        park(sp, parked);
        u8 *to = emit(sp, side, step, port, HEAD + COOKIE);
        if (to)
            put64(mempcpy(to, parked->frame, HEAD), parked->cookie);
        return;
    }
    if (parked->size)
        emit_copy(sp, side, step, port, (struct bytes){parked->frame, parked->size});
    else
        drop(sp, for_side(MALFORMED4, side), side, frame.size);
    free(parked);
}

struct parked *restore(struct slow_path *sp, struct punt *punt)
{
    /* The pipeline adds or removes an IPv6 header, and perhaps an encapsulation limit. */
    size_t head = punt->frame.size - COOKIE;
    if (head > HEAD + IPV6_HEADER || head < HEAD - IPV6_HEADER - SLACK)
        return NULL;
    struct parked *parked = unpark(sp, get64(punt->frame.at + head));
    if (!parked || parked->purpose != LONG_FRAME)
        return parked;
    u8 *start = (u8 *)parked + offsetof(struct parked, frame) + HEAD - head;
    punt->frame = (struct bytes){memcpy(start, punt->frame.at, head), head + parked->size - HEAD};
    /* The pipeline has counted the packet, with the bytes that it saw. */
    if (punt->reason == REASON_FRAGMENT_IPV4 || punt->reason == REASON_FRAGMENT_IPV6)
        sp->counts[punt->reason == REASON_FRAGMENT_IPV4 ? OUT_IPV4 : OUT_IPV6].bytes += parked->size - HEAD - COOKIE;
    return parked;
}

void send_frame(struct slow_path *sp, struct bytes frame)
{
    enum side side = is_ipv6_frame(frame) ? SIDE_IPV6 : SIDE_IPV4;
    inject(sp, side, frame.size <= ETHERNET + sp->config.sides[side].mtu ? STEP_FINISHED : STEP_TOO_LONG, NONE, frame);
}

/* The switch does not count the slow path's own frames as `out`, so this does. */
void send_onwards(struct slow_path *sp, u8 *frame, size_t size)
{
    enum side side = is_ipv6_frame((struct bytes){frame, size}) ? SIDE_IPV6 : SIDE_IPV4;
    if (!sp->next_hops[side].known) {
        count(sp, NO_NEXT_HOP, size);
        return;
    }
    memcpy(frame, sp->next_hops[side].mac, MAC);
    memcpy(frame + MAC, sp->config.sides[side].mac, MAC);
    count(sp, for_side(OUT_IPV4, side), size);
    send_frame(sp, (struct bytes){frame, size});
}
