/* The lwAFTR's own ICMP errors: when one may be sent, what it says, and which way it goes. */
#include <stdlib.h>

#include "state.h"

/* How much of a packet an error quotes, to be 576 (RFC 1812) or 1280 (RFC 4443) bytes at most. */
enum { IPV4_QUOTE = 576 - IPV4_HEADER - ICMP_HEADER, IPV6_QUOTE = 1280 - IPV6_HEADER - ICMP_HEADER };
enum { HOST_UNREACHABLE = 1, FRAGMENTATION_NEEDED = 4, SOURCE_FAILED_POLICY = 5, SMALLEST_MTU = 68 };

/* What an ICMPv4 error says. */
struct problem {
    u8 type, code;
    u16 mtu;
};

static struct problem too_big(int64_t mtu)
{
    return (struct problem){UNREACHABLE, FRAGMENTATION_NEEDED, MIN(MAX(mtu, SMALLEST_MTU), 0xffff)};
}

/* RFC 1812 section 4.3.2.7: no error about an error, a later fragment, or a group. */
static bool is_exempt(const struct ipv4 *packet)
{
    int type = icmp_type(packet);
    return MAX(packet->src, packet->dst) >> 24 >= 224 || packet->fragment & OFFSET || quotes_a_packet(type) ||
           type == SOURCE_QUENCH || type == REDIRECT;
}

static bool may_be_told(const struct ipv4 *packet)
{
    return !is_exempt(packet) && is_ipv4_host(packet->src);
}

static void send_error4(struct slow_path *sp, struct problem problem, const struct ipv4 *packet, bool aged,
                        bool within_rate)
{
    size_t quoted = MIN(packet->size, (size_t)IPV4_QUOTE), size = ETHERNET + IPV4_HEADER + ICMP_HEADER + quoted;
    if (!within_rate) {
        count(sp, OVER_ERROR_RATE4, size);
        return;
    }
    struct parked *error = parked_new(sp, ERROR4, NULL, size);
    if (!error)
        return;
    count(sp, OUT_ERROR4, size);
    memset(error->frame, 0, 2 * MAC);
    put16(error->frame + 2 * MAC, TYPE_IPV4);
    u8 *message = write_ipv4(error->frame + ETHERNET, own_ipv4(sp), packet->src, ICMP, ICMP_HEADER + quoted);
    put32(message, (u32)problem.type << 24 | problem.code << 16);
    put32(message + 4, problem.mtu);
    u8 *quote = memcpy(message + ICMP_HEADER, packet->at, quoted);
    if (aged && quote[8])
        replace_byte(quote, 8, quote[8] - 1, 10);
    put16(message + 2, checksum((struct bytes){message, ICMP_HEADER + quoted}));
    error->port = subscriber_port(sp, packet, true);
    ask(sp, error, packet->src, error->port);
}

/* An error for a subscriber goes through that subscriber's tunnel. */
void finish_error4(struct slow_path *sp, struct parked *error, const struct holder *holder)
{
    if (holder->in_pool)
        inject(sp, SIDE_HAIRPIN, STEP_CHECKED, error->port, (struct bytes){error->frame, error->size});
    else
        send_onwards(sp, error->frame, error->size);
}

/* A switch may cut a long frame on its way to the controller. What is left is more than an error quotes. */
static enum extent extent_of(const struct slow_path *sp, const struct punt *punt)
{
    return punt->frame.size > sp->config.max_frame ? QUOTED : WHOLE;
}

enum counter report_ipv4(struct slow_path *sp, const struct punt *punt)
{
    const struct config *config = &sp->config;
    struct ipv4 packet;
    if (!find_ipv4(punt->frame, extent_of(sp, punt), &packet))
        return malformed(punt);
    bool outbound = is_ipv6_frame(punt->frame), is_too_big = punt->reason == REASON_TOO_BIG;
    if (!config->sides[SIDE_IPV4].generate_icmp_errors && !(is_too_big && config->always_report_too_big)) {
        count(sp, ERRORS_OFF4, 0);
        return DONE;
    }
    if (!may_be_told(&packet))
        return DONE;
    u64 sender = outbound ? ipv6_sender(sp, punt->frame.at + ETHERNET + 8) : ipv4_sender(sp, packet.src);
    bool within_rate = is_too_big ? may_send_too_big(sp, sender) : may_send_error(sp, SIDE_IPV4, sender);
    if (is_too_big && outbound)
        send_error4(sp, too_big(config->sides[SIDE_IPV4].mtu), &packet, config->decrement_ttl_on_decap, within_rate);
    else if (is_too_big)
        send_error4(sp, too_big((int64_t)config->sides[SIDE_IPV6].mtu - IPV6_HEADER), &packet, true, within_rate);
    else if (punt->reason == REASON_TTL_EXPIRED)
        send_error4(sp, (struct problem){TIME_EXCEEDED, 0, 0}, &packet, true, within_rate);
    else
        send_error4(sp, (struct problem){UNREACHABLE, HOST_UNREACHABLE, 0}, &packet, false, within_rate);
    return DONE;
}

/* An error from the packet's destination, still without its checksum. NULL if none may be sent. */
static struct parked *error6_new(struct slow_path *sp, const struct ipv6 *packet, u8 type, u8 code, u32 pointer)
{
    /* RFC 4443 section 2.4. */
    if (!is_ipv6_host(packet->src) || !is_ipv6_host(packet->dst))
        return NULL;
    size_t quoted = MIN(packet->size, (size_t)IPV6_QUOTE), size = ETHERNET + IPV6_HEADER + ICMP_HEADER + quoted;
    if (!may_send_error(sp, SIDE_IPV6, ipv6_sender(sp, packet->src))) {
        count(sp, OVER_ERROR_RATE6, size);
        return NULL;
    }
    struct parked *error = parked_new(sp, ERROR6, NULL, size);
    if (!error)
        return NULL;
    count(sp, OUT_ERROR6, size);
    put16(error->frame + 2 * MAC, TYPE_IPV6);
    u8 *message = write_ipv6(error->frame + ETHERNET, packet->dst, packet->src, ICMPV6, ICMP_HEADER + quoted);
    put16(message, type << 8 | code);
    put32(message + 4, pointer);
    memcpy(message + ICMP_HEADER, packet->at, quoted);
    return error;
}

/* A B4 accepts it only from its own BR address (RFC 7596 section 5.1). */
void finish_error6(struct slow_path *sp, struct parked *error, const struct holder *holder)
{
    u8 *packet = error->frame + ETHERNET;
    if (holder->br)
        memcpy(packet + 8, holder->br, 16);
    seal_icmpv6(packet, packet + IPV6_HEADER);
    send_onwards(sp, error->frame, error->size);
}

enum counter report_no_source(struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 outer;
    struct ipv4 inner;
    if (!read_tunnel(punt->frame, extent_of(sp, punt), &outer, &inner))
        return MALFORMED6;
    if (!sp->config.sides[SIDE_IPV6].generate_icmp_errors) {
        count(sp, ERRORS_OFF6, 0);
        return DONE;
    }
    struct parked *error = is_exempt(&inner) ? NULL : error6_new(sp, &outer, UNREACHABLE6, SOURCE_FAILED_POLICY, 0);
    if (error)
        ask(sp, error, inner.src, subscriber_port(sp, &inner, true));
    return DONE;
}

static bool is_icmpv6_error(const struct ipv6 *packet)
{
    struct chain chain;
    if (!skip_options(packet, &chain))
        return false;
    if (packet->at[chain.type_at] == FRAGMENT && chain.at + FRAGMENT_HEADER <= packet->size &&
        get16(packet->at + chain.at + 2) < 8)
        chain = (struct chain){chain.at, chain.at + FRAGMENT_HEADER};
    return packet->at[chain.type_at] == ICMPV6 && chain.at < packet->size && packet->at[chain.at] < ECHO6_REQUEST;
}

void report_ipv6_fault(struct slow_path *sp, const struct ipv6 *packet, u8 type, u8 code, u32 pointer)
{
    if (!sp->config.report_ipv6_faults || !sp->config.sides[SIDE_IPV6].generate_icmp_errors || is_icmpv6_error(packet))
        return;
    struct parked *error = error6_new(sp, packet, type, code, pointer);
    if (error)
        finish_error6(sp, error, &(struct holder){0});
    free(error);
}

/* An ICMPv6 error about one of our tunnel packets, and what it means for the IPv4 packet inside (RFC 2473). */
struct tunnel_error {
    struct ipv6 error, outer;
    struct ipv4 inner;
    struct problem problem;
};

static enum counter read_tunnel_error(struct bytes frame, struct tunnel_error *found)
{
    if (!read_ipv6(after(frame, ETHERNET), WHOLE, &found->error) || found->error.size < IPV6_HEADER + ICMP_HEADER)
        return MALFORMED6;
    struct bytes message = after(BYTES_OF(found->error), IPV6_HEADER);
    u8 type = message.at[0], code = message.at[1];
    if (type < UNREACHABLE6 || type > BAD_PARAMETER6)
        return UNKNOWN_ICMPV6;
    if (code && (type == TOO_BIG6 || type == TIME_EXCEEDED6))
        return type == TOO_BIG6 ? TOO_BIG_CODE : TIME_EXCEEDED_CODE;
    if (icmpv6_checksum(found->error.src, found->error.dst, message))
        return BAD_ICMP_CHECKSUM6;
    if (!read_ipv6(after(message, ICMP_HEADER), QUOTED, &found->outer))
        return MALFORMED6;
    struct bytes payload = after(BYTES_OF(found->outer), IPV6_HEADER);
    u8 inside = found->outer.at[6];
    if (inside == FRAGMENT && payload.size >= FRAGMENT_HEADER && get16(payload.at + 2) < 8) {
        inside = payload.at[0];
        payload = after(payload, FRAGMENT_HEADER);
    }
    if (inside != IPV4)
        return NO_QUOTED_SOFTWIRE;
    if (!read_ipv4(payload, QUOTED, &found->inner))
        return MALFORMED6;
    found->problem = type == TOO_BIG6 ? too_big((int64_t)get32(message.at + 4) - IPV6_HEADER)
                                      : (struct problem){UNREACHABLE, HOST_UNREACHABLE, 0};
    return memcmp(found->error.dst, found->outer.src, 16) ? NO_QUOTED_SOFTWIRE : DONE;
}

enum counter receive_tunnel_error(struct slow_path *sp, const struct punt *punt)
{
    struct tunnel_error found;
    enum counter refusal = read_tunnel_error(punt->frame, &found);
    if (refusal != DONE)
        return refusal;
    if (found.problem.mtu && sp->config.relay_too_big_only_with_df && !(found.inner.fragment & DONT_FRAGMENT))
        return TOO_BIG_MAY_FRAGMENT;
    struct parked *parked = parked_new(sp, RELAY, punt->frame.at, punt->frame.size);
    if (parked)
        ask(sp, parked, found.inner.dst, subscriber_port(sp, &found.inner, false));
    return DONE;
}

void finish_relay(struct slow_path *sp, struct parked *parked, const struct holder *holder)
{
    struct tunnel_error found;
    if (read_tunnel_error((struct bytes){parked->frame, parked->size}, &found) != DONE || !holder->b4 ||
        memcmp(holder->br, found.outer.src, 16) || memcmp(holder->b4, found.outer.dst, 16))
        drop(sp, NO_QUOTED_SOFTWIRE, SIDE_IPV6, parked->size);
    else if (!may_be_told(&found.inner))
        count(sp, NOT_RELAYED, parked->size);
    else
        send_error4(sp, found.problem, &found.inner, false,
                    found.problem.mtu ? may_relay_too_big(sp, found.error.src, holder->b4)
                                      : may_send_error(sp, SIDE_IPV4, ipv6_sender(sp, found.error.src)));
}
