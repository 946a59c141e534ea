/* The fragment formats of IPv4 and IPv6: frames to pieces, pieces to a frame, a frame to fragments. */
#include "state.h"

enum { END_OF_OPTIONS = 0, NO_OPERATION = 1, COPIED = 0x80, LONGEST_IPV4_HEADER = 60 };
enum { BAD_FIELD = 0, PAYLOAD_LENGTH_AT = 4 };

bool is_foreign_fragment(const struct slow_path *sp, const struct punt *punt)
{
    struct bytes packet = after(punt->frame, ETHERNET);
    struct ipv6 ipv6;
    struct ipv4 ipv4;
    if (is_ipv6_frame(punt->frame))
        return read_ipv6(packet, WHOLE, &ipv6) && !is_for_us(sp, punt, &ipv6);
    return !punt->to_pool && read_ipv4(packet, WHOLE, &ipv4) && ipv4.dst != own_ipv4(sp);
}

/* Lays out `head` bytes of the first frame and then the whole payload. */
static struct bytes join(struct slow_path *sp, const struct whole *whole, size_t head)
{
    u8 *to = mempcpy(sp->scratch, whole->pieces->bytes, head);
    for (const struct piece *piece = whole->pieces; piece; piece = piece->next)
        to = mempcpy(to, piece->bytes + piece->head, piece->size);
    return (struct bytes){sp->scratch, to - sp->scratch};
}

/* Each gives an empty frame for a datagram that must not go on. */
static struct bytes join_ipv4(struct slow_path *sp, const struct whole *whole)
{
    size_t length = whole->pieces->head - ETHERNET + whole->size;
    if (length > 0xffff)
        return (struct bytes){0};
    struct bytes frame = join(sp, whole, whole->pieces->head);
    u8 *header = sp->scratch + ETHERNET;
    if (whole->congested && header[1] & ECN)
        header[1] |= CONGESTED;
    put16(header + 2, length);
    put16(header + 6, 0);
    seal_ipv4(header);
    /* Subscribers who share an address share each sender's identifications too. So a piece that has waited
     * may be left over from a datagram for another of them. */
    struct ipv4 packet;
    bool is_mixed = whole->slow && read_ipv4(after(frame, ETHERNET), WHOLE, &packet) && !may_be_intact(&packet);
    return is_mixed ? (struct bytes){0} : frame;
}

static struct bytes join_ipv6(struct slow_path *sp, const struct whole *whole)
{
    const struct piece *first = whole->pieces;
    size_t head = first->head - FRAGMENT_HEADER, length = head - ETHERNET - IPV6_HEADER + whole->size;
    if (length > 0xffff)
        return (struct bytes){0};
    struct bytes frame = join(sp, whole, head);
    u8 *header = sp->scratch + ETHERNET;
    struct ipv6 packet = {.at = header, .size = IPV6_HEADER + length};
    struct chain chain;
    if (whole->congested && header[1] >> 4 & ECN)
        header[1] |= CONGESTED << 4;
    put16(header + PAYLOAD_LENGTH_AT, length);
    skip_options(&packet, &chain);
    header[chain.type_at] = first->bytes[head];
    /* It may hold neither another fragment nor neighbour discovery (RFC 6980). */
    if (!skip_options(&packet, &chain) || header[chain.type_at] == FRAGMENT)
        return (struct bytes){0};
    bool is_ndp = header[chain.type_at] == ICMPV6 && chain.at < packet.size &&
                  (header[chain.at] == SOLICIT || header[chain.at] == ADVERTISE);
    return is_ndp ? (struct bytes){0} : frame;
}

static void add(struct slow_path *sp, enum side side, const struct fragment *fragment)
{
    struct whole whole = reassembly_add(sp, side, fragment);
    if (!whole.pieces)
        return;
    struct bytes frame = side == SIDE_IPV6 ? join_ipv6(sp, &whole) : join_ipv4(sp, &whole);
    pieces_free(whole.pieces);
    count(sp, for_side(frame.size ? REASSEMBLED4 : INVALID_DATAGRAM4, side), 0);
    if (frame.size)
        inject(sp, side, STEP_RECEIVED, NONE, frame);
}

void reassemble_ipv4(struct slow_path *sp, enum side side, struct bytes frame, const struct ipv4 *packet, u32 tag)
{
    struct fragment fragment = {
        .sender = ipv4_sender(sp, packet->src) ^ tag,
        .network = ipv4_network(sp, packet->src),
        .frame = {frame.at, ETHERNET + packet->size},
        .offset = (packet->fragment & OFFSET) * 8,
        .size = packet->size - packet->header,
        .more = packet->fragment & MORE_FRAGMENTS,
        .congested = (packet->at[1] & ECN) == CONGESTED,
    };
    memcpy(fragment.key, packet->at + 12, 8);
    memcpy(fragment.key + 8, packet->at + 4, 2);
    fragment.key[10] = packet->protocol;
    put32(fragment.key + 11, tag);
    add(sp, side, &fragment);
}

static enum counter reassemble_ipv6(struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 packet;
    struct chain chain;
    if (!read_ipv6(after(punt->frame, ETHERNET), WHOLE, &packet) || !skip_options(&packet, &chain))
        return MALFORMED6;
    if (packet.at[chain.type_at] != FRAGMENT) {
        inject(sp, SIDE_IPV6, STEP_RECEIVED, NONE, punt->frame);
        return DONE;
    }
    if (packet.size < chain.at + FRAGMENT_HEADER)
        return MALFORMED6;
    const u8 *header = packet.at + chain.at;
    struct fragment fragment = {
        .sender = ipv6_sender(sp, packet.src),
        .network = ipv6_network(sp, packet.src),
        .frame = {punt->frame.at, ETHERNET + packet.size},
        .offset = get16(header + 2) & ~7,
        .size = packet.size - chain.at - FRAGMENT_HEADER,
        .more = header[3] & 1,
        .congested = (packet.at[1] >> 4 & ECN) == CONGESTED,
    };
    memcpy(fragment.key, packet.src, 32);
    memcpy(fragment.key + 32, header + 4, 4);
    /* RFC 8200 section 4.5. */
    if (fragment.more && fragment.size % 8)
        report_ipv6_fault(sp, &packet, BAD_PARAMETER6, BAD_FIELD, PAYLOAD_LENGTH_AT);
    else if (chain.at - IPV6_HEADER + fragment.offset + fragment.size > 0xffff)
        report_ipv6_fault(sp, &packet, BAD_PARAMETER6, BAD_FIELD, chain.at + 2);
    add(sp, SIDE_IPV6, &fragment);
    return DONE;
}

enum counter reassemble(struct slow_path *sp, const struct punt *punt)
{
    struct ipv4 packet;
    reassembly_expire(sp, punt->side);
    if (punt->side == SIDE_IPV6)
        return reassemble_ipv6(sp, punt);
    if (!read_ipv4(after(punt->frame, ETHERNET), WHOLE, &packet))
        return MALFORMED4;
    if (punt->side == SIDE_HAIRPIN)
        return reassemble_hairpinned(sp, punt, &packet);
    reassemble_ipv4(sp, SIDE_IPV4, punt->frame, &packet, 0);
    return DONE;
}

/* The largest multiple of 8 that fits, or all that is left. */
static size_t next_share(size_t left, size_t mtu, size_t headers)
{
    size_t room = MAX(mtu, headers + 8) - headers;
    return left <= room ? left : room & ~7;
}

/* Later fragments hold only the options that ask for it (RFC 791). Returns their header's length. */
static size_t keep_copied_options(u8 *header, size_t length)
{
    size_t kept = IPV4_HEADER;
    for (size_t at = IPV4_HEADER, size; at + 1 < length && header[at] != END_OF_OPTIONS; at += size) {
        size = header[at] == NO_OPERATION ? 1 : header[at + 1];
        if (header[at] != NO_OPERATION && (size < 2 || at + size > length))
            break;
        if (header[at] & COPIED) {
            memmove(header + kept, header + at, size);
            kept += size;
        }
    }
    while (kept % 4)
        header[kept++] = END_OF_OPTIONS;
    header[0] = 0x40 | kept / 4;
    return kept;
}

/* The packet may be a fragment already, so its offset and its more-fragments flag carry over. */
static bool split_ipv4(struct slow_path *sp, struct bytes frame)
{
    struct ipv4 packet;
    if (!read_ipv4(after(frame, ETHERNET), WHOLE, &packet))
        return false;
    struct bytes payload = after(BYTES_OF(packet), packet.header);
    size_t base = packet.fragment & OFFSET, length = packet.header;
    if (base * 8 + payload.size > 0xffff)
        return false;
    u8 header[LONGEST_IPV4_HEADER];
    memcpy(header, packet.at, length);
    for (size_t at = 0, share; at < payload.size; at += share) {
        share = next_share(payload.size - at, sp->config.sides[SIDE_IPV4].mtu, length);
        bool more = at + share < payload.size || packet.fragment & MORE_FRAGMENTS;
        put16(header + 2, length + share);
        put16(header + 6, (more ? MORE_FRAGMENTS : 0) | (base + at / 8));
        seal_ipv4(header);
        u8 *to = emit(sp, SIDE_IPV4, STEP_FRAGMENT, NONE, ETHERNET + length + share);
        if (to) {
            memcpy(mempcpy(mempcpy(to, frame.at, ETHERNET), header, length), payload.at + at, share);
            count(sp, OUT_FRAGMENT4, 0);
        }
        length = keep_copied_options(header, length);
    }
    return true;
}

/* The packet is the lwAFTR's own, so it has no option headers. */
static bool split_ipv6(struct slow_path *sp, struct bytes frame)
{
    struct ipv6 packet;
    if (!read_ipv6(after(frame, ETHERNET), WHOLE, &packet))
        return false;
    struct bytes payload = after(BYTES_OF(packet), IPV6_HEADER);
    u32 identification = random_for_wire(sp);
    for (size_t at = 0, share; at < payload.size; at += share) {
        share = next_share(payload.size - at, sp->config.sides[SIDE_IPV6].mtu, IPV6_HEADER + FRAGMENT_HEADER);
        u8 *to = emit(sp, SIDE_IPV6, STEP_FRAGMENT, NONE, ETHERNET + IPV6_HEADER + FRAGMENT_HEADER + share);
        if (!to)
            continue;
        u8 *header = mempcpy(to, frame.at, ETHERNET + IPV6_HEADER);
        put16(to + ETHERNET + PAYLOAD_LENGTH_AT, FRAGMENT_HEADER + share);
        to[ETHERNET + 6] = FRAGMENT;
        put16(header, packet.at[6] << 8);
        put16(header + 2, at | (at + share < payload.size));
        put32(header + 4, identification);
        memcpy(header + FRAGMENT_HEADER, payload.at + at, share);
        count(sp, OUT_FRAGMENT6, 0);
    }
    return true;
}

enum counter split(struct slow_path *sp, const struct punt *punt)
{
    bool done = is_ipv6_frame(punt->frame) ? split_ipv6(sp, punt->frame) : split_ipv4(sp, punt->frame);
    return done ? DONE : malformed(punt);
}
