/* Options that the pipeline's parser cannot walk: IPv6's, which are checked and cut out, and TCP's. */
#include "state.h"

/* Real packets hold two or three, padding included. */
enum { MAX_OPTIONS = 64, PAD_1 = 0 };
enum { BAD_FIELD = 0, UNKNOWN_HEADER = 1, UNKNOWN_OPTION = 2 };
/* The top two bits of an option's type say what to do if it is unknown. */
enum { SKIP = 0, DISCARD_IN_SILENCE = 1 };
enum { TCP_HEADER = 20, TCP_CHECKSUM_AT = 16, END_OF_OPTIONS = 0, NO_OPERATION = 1, MSS = 2, MSS_SIZE = 4 };

static enum counter refuse(struct slow_path *sp, const struct punt *punt, const struct ipv6 *packet, u8 code, size_t at)
{
    if (is_for_us(sp, punt, packet))
        report_ipv6_fault(sp, packet, BAD_PARAMETER6, code, at);
    return UNKNOWN_IPV6;
}

/* RFC 8200 section 4 says which of them have the destination discard a packet. */
static enum counter check_options(struct slow_path *sp, const struct punt *punt, const struct ipv6 *packet, size_t last)
{
    const u8 *p = packet->at;
    unsigned options = 0;
    for (size_t type_at = 6, at = IPV6_HEADER, end; at < last; type_at = at, at = end) {
        end = at + 8 + 8 * p[at + 1];
        if (p[type_at] == HOP_BY_HOP && at != IPV6_HEADER)
            return refuse(sp, punt, packet, UNKNOWN_HEADER, type_at);
        if (p[type_at] == ROUTING && p[at + 3]) /* Segments are left, so the tunnel does not end here. */
            return refuse(sp, punt, packet, BAD_FIELD, at + 2);
        for (size_t option = at + 2; p[type_at] != ROUTING && option < end;) {
            if (++options > MAX_OPTIONS || p[option] >> 6 == DISCARD_IN_SILENCE)
                return UNKNOWN_IPV6;
            if (p[option] >> 6 != SKIP)
                return refuse(sp, punt, packet, UNKNOWN_OPTION, option);
            if (p[option] == PAD_1)
                option++;
            else if (option + 2 > end || (option += 2 + p[option + 1]) > end)
                return MALFORMED6;
        }
    }
    return DONE;
}

enum counter strip_ipv6_options(struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 packet;
    struct chain chain;
    if (!read_ipv6(after(punt->frame, ETHERNET), WHOLE, &packet) || !skip_options(&packet, &chain))
        return MALFORMED6;
    enum counter refusal = check_options(sp, punt, &packet, chain.at);
    u8 next_header = packet.at[chain.type_at];
    if (refusal != DONE || next_header == FRAGMENT)
        return refusal != DONE ? refusal : UNKNOWN_IPV6;
    struct bytes payload = after(BYTES_OF(packet), chain.at);
    if (next_header == ICMPV6 && receive_query(sp, &packet, payload))
        return DONE;
    u8 *frame = sp->scratch;
    u8 *end = mempcpy(mempcpy(frame, punt->frame.at, ETHERNET + IPV6_HEADER), payload.at, payload.size);
    put16(frame + ETHERNET + 4, payload.size);
    frame[ETHERNET + 6] = next_header;
    inject(sp, SIDE_IPV6, STEP_FILTERED, NONE, (struct bytes){frame, end - frame});
    return DONE;
}

enum counter clamp_mss(struct slow_path *sp, const struct punt *punt)
{
    struct ipv4 packet;
    if (!find_ipv4(punt->frame, WHOLE, &packet) || packet.size < packet.header + TCP_HEADER)
        return malformed(punt);
    size_t start = packet.at - punt->frame.at;
    u8 *tcp = (u8 *)memcpy(sp->scratch, punt->frame.at, start + packet.size) + start + packet.header;
    size_t end = MIN((size_t)(tcp[12] >> 4) * 4, packet.size - packet.header);
    /* What follows a faulty option is left alone, as the receiver reads no further either. */
    for (size_t at = TCP_HEADER, size; at + 1 < end && tcp[at] != END_OF_OPTIONS; at += size) {
        size = tcp[at] == NO_OPERATION ? 1 : tcp[at + 1];
        if (tcp[at] != NO_OPERATION && (size < 2 || at + size > end))
            break;
        if (tcp[at] == MSS && size == MSS_SIZE && get16(tcp + at + 2) > sp->config.max_mss) {
            replace_byte(tcp, at + 2, sp->config.max_mss >> 8, TCP_CHECKSUM_AT);
            replace_byte(tcp, at + 3, sp->config.max_mss, TCP_CHECKSUM_AT);
        }
    }
    if (is_ipv6_frame(punt->frame))
        put16(sp->scratch + ETHERNET + 4, start + packet.size - ETHERNET - IPV6_HEADER);
    inject(sp, punt->side, STEP_CHECKED, NONE, (struct bytes){sp->scratch, start + packet.size});
    return DONE;
}
