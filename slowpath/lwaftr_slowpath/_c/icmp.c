/* ICMP that others send: pings to the lwAFTR, and messages that pass through it. */
#include "state.h"

enum { ECHO_TTL = 64 };

/* Starts a reply in the scratch buffer, to the MAC that asked. Returns its packet. */
static u8 *turn_round(struct slow_path *sp, const struct punt *punt, struct bytes packet, enum side side)
{
    const u8 *frame = punt->frame.at, *own = frame[0] & 1 ? sp->config.sides[side].mac : frame;
    u8 *reply = write_ethernet(sp->scratch, frame + MAC, own, side == SIDE_IPV6 ? TYPE_IPV6 : TYPE_IPV4);
    return memcpy(reply, packet.at, packet.size);
}

static enum counter answer_ping4(struct slow_path *sp, const struct punt *punt, const struct ipv4 *request)
{
    struct bytes message = after(BYTES_OF(*request), request->header);
    if (message.size < ICMP_HEADER || message.at[1] || !is_ipv4_host(request->src))
        return malformed(punt);
    if (checksum(message))
        return BAD_ICMP_CHECKSUM4;
    u8 *reply = turn_round(sp, punt, BYTES_OF(*request), SIDE_IPV4), *answer = reply + request->header;
    reply[8] = ECHO_TTL;
    put32(reply + 12, request->dst);
    put32(reply + 16, request->src);
    seal_ipv4(reply);
    put32(answer, ECHO_REPLY);
    put16(answer + 2, checksum((struct bytes){answer, message.size}));
    struct bytes frame = {sp->scratch, ETHERNET + request->size};
    count(sp, IN_ECHO4, punt->frame.size);
    count(sp, OUT_ECHO4, frame.size);
    if (punt->side == SIDE_IPV4)
        send_frame(sp, frame);
    else
        inject(sp, SIDE_HAIRPIN, STEP_QUOTED, get16(answer + 4), frame);
    return DONE;
}

static enum counter answer_ping6(struct slow_path *sp, const struct punt *punt, const struct ipv6 *request)
{
    struct bytes message = after(BYTES_OF(*request), IPV6_HEADER);
    if (message.size < ICMP_HEADER || message.at[1] || !is_ipv6_host(request->src))
        return MALFORMED6;
    if (!owns_ipv6(sp, request->dst))
        return sp->config.sides[SIDE_IPV6].allow_incoming_icmp ? UNKNOWN_ICMPV6 : ICMPV6_POLICY;
    if (icmpv6_checksum(request->src, request->dst, message))
        return BAD_ICMP_CHECKSUM6;
    u8 *reply = turn_round(sp, punt, BYTES_OF(*request), SIDE_IPV6);
    reply[7] = ECHO_TTL;
    memcpy(reply + 8, request->dst, 16);
    memcpy(reply + 24, request->src, 16);
    reply[IPV6_HEADER] = ECHO6_REPLY;
    seal_icmpv6(reply, reply + IPV6_HEADER);
    count(sp, IN_ECHO6, punt->frame.size);
    count(sp, OUT_ECHO6, ETHERNET + request->size);
    send_frame(sp, (struct bytes){sp->scratch, ETHERNET + request->size});
    return DONE;
}

enum counter answer_ping(struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 outer;
    struct ipv4 request;
    bool is_ipv6 = is_ipv6_frame(punt->frame);
    if (is_ipv6 && read_ipv6(after(punt->frame, ETHERNET), WHOLE, &outer) && outer.at[6] == ICMPV6)
        return answer_ping6(sp, punt, &outer);
    if (!find_ipv4(punt->frame, WHOLE, &request))
        return malformed(punt);
    if (!is_ipv6 || !(request.fragment & (MORE_FRAGMENTS | OFFSET)))
        return answer_ping4(sp, punt, &request);
    /* A subscriber's fragments have passed the source check, as hairpinned ones have. */
    struct bytes frame = {sp->scratch, ETHERNET + request.size};
    u8 *packet = write_ethernet(sp->scratch, punt->frame.at, punt->frame.at + MAC, TYPE_IPV4);
    memcpy(packet, request.at, request.size);
    reassembly_expire(sp, SIDE_HAIRPIN);
    reassemble_ipv4(sp, SIDE_HAIRPIN, frame, &request, b4_tag(sp, punt->frame.at + ETHERNET + 8));
    return DONE;
}

/* An error belongs to whoever the packet that it quotes belongs to, which travelled the other way. */
int quoted_port(const struct slow_path *sp, const struct ipv4 *error, bool outbound)
{
    struct ipv4 quoted;
    if (!quotes_a_packet(icmp_type(error)) ||
        !read_ipv4(after(BYTES_OF(*error), error->header + ICMP_HEADER), QUOTED, &quoted))
        return NONE;
    /* A port on some other address says nothing about who shares this one. */
    if (outbound ? quoted.dst != error->src : quoted.src != error->dst)
        return NONE;
    return subscriber_port(sp, &quoted, !outbound);
}

enum counter inspect_icmp(struct slow_path *sp, const struct punt *punt)
{
    struct ipv4 packet;
    bool outbound = punt->side == SIDE_IPV6;
    if (!find_ipv4(punt->frame, WHOLE, &packet))
        return malformed(punt);
    if (!outbound && sp->config.verify_icmp_checksum && checksum(after(BYTES_OF(packet), packet.header)))
        return BAD_ICMP_CHECKSUM4;
    inject(sp, punt->side, STEP_CHECKED, quoted_port(sp, &packet, outbound), punt->frame);
    return DONE;
}
