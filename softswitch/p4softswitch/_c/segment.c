#include "segment.h"

#include <linux/if_ether.h>
#include <string.h>

#include <rte_ip.h>

enum { IPV4_BYTES = 20, IPV6_BYTES = 40, TCP_BYTES = 20, UDP_BYTES = 8, TAG_BYTES = 4 };
enum { IPV4_LENGTH = 2, IPV4_ID = 4, IPV4_FRAGMENT = 6, IPV4_PROTOCOL = 9, IPV4_CHECKSUM = 10, IPV4_ADDRESSES = 12 };
enum { IPV6_LENGTH = 4, IPV6_NEXT = 6, IPV6_ADDRESSES = 8 };
enum { TCP_SEQUENCE = 4, TCP_OFFSET = 12, TCP_FLAGS = 13, TCP_CHECKSUM = 16, UDP_LENGTH = 4, UDP_CHECKSUM = 6 };
enum { FIN = 0x01, PSH = 0x08, CWR = 0x80 };

static u32 get16(const u8 *at)
{
    return at[0] << 8 | at[1];
}

static void put16(u8 *at, u32 value)
{
    at[0] = value >> 8;
    at[1] = value;
}

static bool is_ipv4(const u8 *header)
{
    return header[0] >> 4 == 4;
}

/* Steps over an IP header and its options. Returns what follows, or IPPROTO_NONE. */
static u8 skip_ip(const struct cutter *cutter, u32 *at, u8 kind)
{
    const u8 *header = cutter->frame + *at;
    if (*at + (kind == IPPROTO_IPIP ? IPV4_BYTES : IPV6_BYTES) > cutter->size)
        return IPPROTO_NONE;
    if (kind == IPPROTO_IPIP) {
        u32 length = (header[0] & 15) * 4;
        *at += length;
        bool whole = is_ipv4(header) && length >= IPV4_BYTES && !(get16(header + IPV4_FRAGMENT) & 0x3fff);
        return whole ? header[IPV4_PROTOCOL] : IPPROTO_NONE;
    }
    u8 next = header[0] >> 4 == 6 ? header[IPV6_NEXT] : IPPROTO_NONE;
    for (*at += IPV6_BYTES; (next == IPPROTO_HOPOPTS || next == IPPROTO_DSTOPTS) && *at + 2 <= cutter->size;) {
        next = cutter->frame[*at];
        *at += (cutter->frame[*at + 1] + 1) * 8;
    }
    return next;
}

/* Notes where the IP headers and what follows them start. Returns that protocol, or IPPROTO_NONE. */
static u8 find_transport(struct cutter *cutter)
{
    u32 at = 2 * ETH_ALEN, type = 0;
    while (at + 2 <= cutter->size && ((type = get16(cutter->frame + at)) == ETH_P_8021Q || type == ETH_P_8021AD))
        at += TAG_BYTES;
    at += 2;
    u8 next = type == ETH_P_IP ? IPPROTO_IPIP : type == ETH_P_IPV6 ? IPPROTO_IPV6 : IPPROTO_NONE;
    while ((next == IPPROTO_IPIP || next == IPPROTO_IPV6) && cutter->n_layers < MAX_IP_LAYERS) {
        cutter->layers[cutter->n_layers++] = at;
        next = skip_ip(cutter, &at, next);
    }
    cutter->transport = at;
    return next;
}

bool cutter_start(struct cutter *cutter, const u8 *frame, u32 size, u8 protocol, u32 segment_payload, u32 room)
{
    *cutter = (struct cutter){frame, size, .at = size, .segment_payload = segment_payload, .protocol = protocol};
    u8 next = find_transport(cutter);
    u32 at = cutter->transport, least = protocol == IPPROTO_TCP ? TCP_BYTES : UDP_BYTES;
    if (next != protocol || at + least > size)
        return false;
    cutter->payload = at + (protocol == IPPROTO_TCP ? (frame[at + TCP_OFFSET] >> 4) * 4 : UDP_BYTES);
    if (cutter->payload < at + least || cutter->payload >= size)
        return false;
    if (!segment_payload || cutter->payload + segment_payload > room)
        return false;
    cutter->at = cutter->payload;
    return true;
}

static void finish_ip(u8 *header, u32 length, u32 n_before)
{
    if (!is_ipv4(header)) {
        put16(header + IPV6_LENGTH, length - IPV6_BYTES);
        return;
    }
    put16(header + IPV4_LENGTH, length);
    put16(header + IPV4_ID, get16(header + IPV4_ID) + n_before);
    put16(header + IPV4_CHECKSUM, 0);
    u16 sum = ~rte_raw_cksum(header, (header[0] & 15) * 4);
    memcpy(header + IPV4_CHECKSUM, &sum, sizeof sum);
}

static u16 pseudo_header_sum(const u8 *ip, u32 length, u8 protocol)
{
    u32 sum = is_ipv4(ip) ? rte_raw_cksum(ip + IPV4_ADDRESSES, 8) : rte_raw_cksum(ip + IPV6_ADDRESSES, 32);
    sum += htons(protocol) + htons(length);
    return rte_raw_cksum(&sum, sizeof sum);
}

static void finish_transport(const u8 *ip, u8 *header, u32 length, u8 protocol)
{
    u8 *field = header + (protocol == IPPROTO_TCP ? TCP_CHECKSUM : UDP_CHECKSUM);
    put16(field, 0);
    u32 sum = pseudo_header_sum(ip, length, protocol) + rte_raw_cksum(header, length);
    u16 checksum = ~rte_raw_cksum(&sum, sizeof sum);
    if (!checksum && protocol == IPPROTO_UDP)
        checksum = 0xffff;
    memcpy(field, &checksum, sizeof checksum);
}

void finish_checksum_if_begun(u8 *frame, u32 size)
{
    struct cutter found = {.frame = frame, .size = size};
    u8 protocol = find_transport(&found);
    u32 field = found.transport + (protocol == IPPROTO_TCP ? TCP_CHECKSUM : UDP_CHECKSUM);
    if ((protocol != IPPROTO_TCP && protocol != IPPROTO_UDP) || field + 2 > size)
        return;
    u32 start = found.layers[found.n_layers - 1], length = size - found.transport;
    const u8 *ip = frame + start;
    /* Such a sender adds no padding. */
    u32 end = start + (is_ipv4(ip) ? get16(ip + IPV4_LENGTH) : IPV6_BYTES + get16(ip + IPV6_LENGTH));
    if (end == size && htons(get16(frame + field)) == pseudo_header_sum(ip, length, protocol))
        finish_transport(ip, frame + found.transport, length, protocol);
}

u32 cutter_next(struct cutter *cutter, u8 *segment)
{
    u32 carried = RTE_MIN(cutter->segment_payload, cutter->size - cutter->at), length = cutter->payload + carried;
    u8 *transport = segment + cutter->transport;
    memcpy(segment, cutter->frame, cutter->payload);
    memcpy(segment + cutter->payload, cutter->frame + cutter->at, carried);
    for (u32 layer = 0; layer < cutter->n_layers; layer++)
        finish_ip(segment + cutter->layers[layer], length - cutter->layers[layer], cutter->n_cut);
    if (cutter->protocol == IPPROTO_TCP) {
        u32 sequence = get16(transport + TCP_SEQUENCE) << 16 | get16(transport + TCP_SEQUENCE + 2);
        sequence += cutter->at - cutter->payload;
        put16(transport + TCP_SEQUENCE, sequence >> 16);
        put16(transport + TCP_SEQUENCE + 2, sequence);
        transport[TCP_FLAGS] &= ~((cutter->n_cut ? CWR : 0) | (cutter->at + carried < cutter->size ? FIN | PSH : 0));
    } else {
        put16(transport + UDP_LENGTH, length - cutter->transport);
    }
    const u8 *innermost = segment + cutter->layers[cutter->n_layers - 1];
    finish_transport(innermost, transport, length - cutter->transport, cutter->protocol);
    cutter->at += carried;
    cutter->n_cut++;
    return length;
}
