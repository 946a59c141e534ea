/* Which port names a subscriber, and who holds it.
 *
 * Only the pipeline knows the bindings. A question is a small packet to the address and port, which the
 * pipeline hands back inside the tunnel of their holder. */
#include <stdlib.h>

#include "state.h"

enum { UDP_HEADER = 8, COOKIE_AT = IPV4_HEADER + UDP_HEADER, QUESTION = COOKIE_AT + 8 };
/* No interface has a MAC that starts so: it is a group's. */
enum { TAG_MARK = 0x03b4 };

/* These are the rules of p4src/core/lookup.p4, for the packets that a parser cannot reach: those in quotes. */
int subscriber_port(const struct slow_path *sp, const struct ipv4 *packet, bool outbound)
{
    struct bytes payload = after(BYTES_OF(*packet), packet->header);
    u8 protocol = packet->protocol;
    if (packet->fragment & OFFSET)
        return NONE;
    if (protocol == TCP || protocol == UDP || protocol == DCCP || protocol == SCTP || protocol == UDP_LITE)
        return payload.size >= 4 ? get16(payload.at + (outbound ? 0 : 2)) : NONE;
    int type = icmp_type(packet);
    if ((type != ECHO_REQUEST && type != ECHO_REPLY) || payload.size < 6)
        return NONE;
    bool subscriber_asked = outbound == (type == ECHO_REQUEST);
    return subscriber_asked || sp->config.echo_by_identifier ? get16(payload.at + 4) : 0;
}

void ask(struct slow_path *sp, struct parked *parked, u32 address, int port)
{
    u8 *frame = emit(sp, SIDE_IPV4, STEP_QUESTION, NONE, ETHERNET + QUESTION);
    if (!frame) {
        free(parked);
        return;
    }
    park(sp, parked);
    memset(frame, 0, ETHERNET + QUESTION);
    put16(frame + 2 * MAC, TYPE_IPV4);
    u8 *packet = frame + ETHERNET;
    write_ipv4(packet, 0, address, port == NONE ? EXPERIMENT : UDP, QUESTION - IPV4_HEADER);
    put16(packet + IPV4_HEADER + 2, port);
    put64(packet + COOKIE_AT, parked->cookie);
}

u32 b4_tag(const struct slow_path *sp, const u8 *b4)
{
    return ipv6_sender(sp, b4);
}

/* A hairpin takes the tunnel off, yet fragments of two B4s on one address must never join. A first fragment's
 * port says whose it is. A later one brings its B4's tag in its source MAC, from the search below. */
enum counter reassemble_hairpinned(struct slow_path *sp, const struct punt *punt, const struct ipv4 *packet)
{
    const u8 *mac = punt->frame.at + MAC;
    if (packet->fragment & OFFSET) {
        reassemble_ipv4(sp, SIDE_HAIRPIN, punt->frame, packet, get16(mac) == TAG_MARK ? get32(mac + 2) : 0);
        return DONE;
    }
    int port = subscriber_port(sp, packet, true);
    struct parked *parked = parked_new(sp, FIRST_FRAGMENT, punt->frame.at, punt->frame.size);
    if (parked)
        ask(sp, parked, packet->src, port == NONE ? quoted_port(sp, packet, true) : port);
    return DONE;
}

static void finish_first_fragment(struct slow_path *sp, const struct parked *parked, const struct holder *holder)
{
    struct bytes frame = {parked->frame, parked->size};
    struct ipv4 packet;
    if (holder->b4 && read_ipv4(after(frame, ETHERNET), WHOLE, &packet))
        reassemble_ipv4(sp, SIDE_HAIRPIN, frame, &packet, holder->shares ? b4_tag(sp, holder->b4) : 0);
    else
        drop(sp, NO_SOURCE, SIDE_HAIRPIN, frame.size);
}

static u16 *hint_for(struct slow_path *sp, const struct ipv6 *outer, const struct ipv4 *inner)
{
    return &sp->port_hints[(ipv6_sender(sp, outer->src) ^ ipv4_sender(sp, inner->src)) % PORT_HINTS];
}

/* A later fragment shows no port, and may go if its B4 holds any on its source address. So each port set is
 * tried in turn, starting where the last search ended. The fragment then goes back with the port that was
 * found, and meets the usual source check. The highest port of a set is never an excluded one. */
enum counter find_later_fragments_port(struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 outer;
    struct ipv4 inner;
    if (!read_tunnel(punt->frame, WHOLE, &outer, &inner))
        return malformed(punt);
    if (!punt->to_br)
        return NO_SOURCE;
    struct parked *parked = parked_new(sp, LATER_FRAGMENT, punt->frame.at, punt->frame.size);
    if (parked) {
        parked->port = parked->first_port = (u16)(*hint_for(sp, &outer, &inner) | ~punt->port_mask);
        ask(sp, parked, inner.src, parked->port);
    }
    return DONE;
}

/* Returns whether the fragment is parked again. */
static bool search_on(struct slow_path *sp, struct parked *parked, const struct holder *holder, u16 port_mask)
{
    struct bytes frame = {parked->frame, parked->size};
    struct ipv6 outer;
    struct ipv4 inner;
    if (!read_tunnel(frame, WHOLE, &outer, &inner))
        return false; /* It was read before it was parked. */
    u16 *hint = hint_for(sp, &outer, &inner);
    if (holder->b4 && !memcmp(holder->b4, outer.src, 16) && !memcmp(holder->br, outer.dst, 16)) {
        *hint = parked->port;
        put16(parked->frame + MAC, TAG_MARK);
        put32(parked->frame + MAC + 2, b4_tag(sp, holder->b4));
        inject(sp, SIDE_IPV6, STEP_QUOTED, parked->port, frame);
        return false;
    }
    /* With every other bit set, a carry runs through to the next PSID. The mask may have changed meanwhile. */
    u16 others = ~port_mask;
    parked->port = *hint = ((parked->port | others) + 1) | others;
    bool tried_all = parked->port == (parked->first_port | others);
    if (tried_all || !may_search(sp, outer.src)) {
        drop(sp, tried_all ? NO_SOURCE : OVER_SHARE, SIDE_IPV6, frame.size);
        return false;
    }
    ask(sp, parked, inner.src, parked->port);
    return true;
}

enum counter receive_answer(struct slow_path *sp, const struct punt *punt)
{
    struct bytes question = after(punt->frame, ETHERNET + IPV6_HEADER);
    if (question.size < QUESTION)
        return malformed(punt);
    /* If it is no longer there, its loss has been counted. */
    struct parked *parked = unpark(sp, get64(question.at + COOKIE_AT));
    if (!parked)
        return DONE;
    const u8 *tunnel = punt->frame.at + ETHERNET;
    struct holder holder = {.in_pool = punt->to_pool};
    if (punt->has_softwire)
        holder = (struct holder){tunnel + 8, tunnel + 24, true, punt->port_mask};
    if (parked->purpose == LATER_FRAGMENT && search_on(sp, parked, &holder, punt->port_mask))
        return DONE;
    if (parked->purpose == ERROR4)
        finish_error4(sp, parked, &holder);
    else if (parked->purpose == ERROR6)
        finish_error6(sp, parked, &holder);
    else if (parked->purpose == RELAY)
        finish_relay(sp, parked, &holder);
    else if (parked->purpose == FIRST_FRAGMENT)
        finish_first_fragment(sp, parked, &holder);
    free(parked);
    return DONE;
}
