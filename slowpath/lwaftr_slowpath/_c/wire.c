#include "wire.h"

#include <endian.h>

bool read_ipv4(struct bytes from, enum extent extent, struct ipv4 *packet)
{
    const u8 *p = from.at;
    if (from.size < IPV4_HEADER || p[0] < 0x45 || p[0] > 0x4f)
        return false;
    size_t length = get16(p + 2);
    *packet = (struct ipv4){p, MIN(length, from.size), (p[0] & 15) * 4, length, get16(p + 6), p[9],
                            get32(p + 12), get32(p + 16)};
    return packet->size >= packet->header && (packet->size == length || extent == QUOTED);
}

bool read_ipv6(struct bytes from, enum extent extent, struct ipv6 *packet)
{
    if (from.size < IPV6_HEADER || from.at[0] >> 4 != 6)
        return false;
    size_t length = IPV6_HEADER + get16(from.at + 4);
    *packet = (struct ipv6){from.at, MIN(length, from.size), from.at + 8, from.at + 24};
    return packet->size == length || extent == QUOTED;
}

bool skip_options(const struct ipv6 *packet, struct chain *chain)
{
    *chain = (struct chain){6, IPV6_HEADER};
    for (;;) {
        u8 type = packet->at[chain->type_at];
        if (type != HOP_BY_HOP && type != ROUTING && type != DESTINATION)
            return chain->at <= packet->size;
        if (chain->at + 8 > packet->size)
            return false;
        *chain = (struct chain){chain->at, chain->at + 8 + 8 * packet->at[chain->at + 1]};
    }
}

bool read_tunnel(struct bytes frame, enum extent extent, struct ipv6 *outer, struct ipv4 *inner)
{
    struct chain chain;
    return read_ipv6(after(frame, ETHERNET), extent, outer) && skip_options(outer, &chain) &&
           outer->at[chain.type_at] == IPV4 && read_ipv4(after(BYTES_OF(*outer), chain.at), extent, inner);
}

bool find_ipv4(struct bytes frame, enum extent extent, struct ipv4 *packet)
{
    struct ipv6 outer;
    return is_ipv6_frame(frame) ? read_tunnel(frame, extent, &outer, packet)
                                : read_ipv4(after(frame, ETHERNET), extent, packet);
}

int icmp_type(const struct ipv4 *packet)
{
    bool shown = packet->protocol == ICMP && !(packet->fragment & OFFSET) && packet->size > packet->header;
    return shown ? packet->at[packet->header] : NONE;
}

bool quotes_a_packet(int type)
{
    return type == UNREACHABLE || type == TIME_EXCEEDED || type == BAD_PARAMETER;
}

bool is_ipv4_host(u32 address)
{
    u8 first = address >> 24;
    return first && first < 224 && first != 127;
}

bool is_zero(const u8 *p, size_t size)
{
    u8 any = 0;
    while (size--)
        any |= *p++;
    return !any;
}

bool is_ipv6_host(const u8 *address)
{
    return address[0] != 0xff && !is_zero(address, 16);
}

static u16 fold(u64 sum)
{
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    return sum;
}

static u16 sum_words(struct bytes data)
{
    u64 sum = 0;
    size_t at = 0;
    for (u32 word; at + 4 <= data.size; at += 4) {
        memcpy(&word, data.at + at, 4);
        sum += word;
    }
    u32 last = 0;
    memcpy(&last, data.at + at, data.size - at);
    return be16toh(fold(sum + last));
}

u16 checksum(struct bytes data)
{
    return ~sum_words(data);
}

bool may_be_intact(const struct ipv4 *packet)
{
    struct bytes payload = after(BYTES_OF(*packet), packet->header);
    u8 protocol = packet->protocol;
    size_t at = protocol == TCP ? 16 : protocol == UDP ? 6 : protocol == ICMP ? 2 : payload.size;
    if (payload.size < at + 2 || !get16(payload.at + at))
        return true;
    u64 pseudo_header = sum_words((struct bytes){packet->at + 12, 8}) + payload.size + protocol;
    return fold((protocol == ICMP ? 0 : pseudo_header) + sum_words(payload)) == 0xffff;
}

u16 icmpv6_checksum(const u8 *src, const u8 *dst, struct bytes message)
{
    u64 addresses = sum_words((struct bytes){src, 16}) + sum_words((struct bytes){dst, 16});
    return ~fold(addresses + message.size + ICMPV6 + sum_words(message));
}

/* RFC 1624, equation 3. */
void replace_byte(u8 *summed, size_t at, u8 value, size_t checksum_at)
{
    unsigned shift = at % 2 ? 0 : 8;
    u16 without_old = ~(summed[at] << shift), old_sum = ~get16(summed + checksum_at);
    summed[at] = value;
    put16(summed + checksum_at, ~fold(old_sum + without_old + (value << shift)));
}

void seal_ipv4(u8 *header)
{
    put16(header + 10, 0);
    put16(header + 10, checksum((struct bytes){header, (header[0] & 15) * 4}));
}

u8 *write_ethernet(u8 *to, const u8 *dst, const u8 *src, u16 type)
{
    memcpy(to, dst, MAC);
    memcpy(to + MAC, src, MAC);
    put16(to + 2 * MAC, type);
    return to + ETHERNET;
}

u8 *write_ipv4(u8 *to, u32 src, u32 dst, u8 protocol, size_t payload)
{
    put16(to, 0x4500);
    put16(to + 2, IPV4_HEADER + payload);
    put32(to + 4, 0);
    put16(to + 8, 255 << 8 | protocol);
    put32(to + 12, src);
    put32(to + 16, dst);
    seal_ipv4(to);
    return to + IPV4_HEADER;
}

u8 *write_ipv6(u8 *to, const u8 *src, const u8 *dst, u8 next_header, size_t payload)
{
    put32(to, 6u << 28);
    put16(to + 4, payload);
    put16(to + 6, next_header << 8 | 255);
    memcpy(to + 8, src, 16);
    memcpy(to + 24, dst, 16);
    return to + IPV6_HEADER;
}

void seal_icmpv6(u8 *packet, u8 *message)
{
    struct bytes summed = {message, packet + IPV6_HEADER + get16(packet + 4) - message};
    put16(message + 2, 0);
    put16(message + 2, icmpv6_checksum(packet + 8, packet + 24, summed));
}
