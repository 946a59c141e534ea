/* Reading and writing headers. Frames are Ethernet without a VLAN tag, and packets start at IP.
 *
 * Every length in a packet is checked by a reader here before anything else relies on it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { MAC = 6, ETHERNET = 14, IPV4_HEADER = 20, IPV6_HEADER = 40, ICMP_HEADER = 8, FRAGMENT_HEADER = 8 };
enum { LONGEST_FRAME = ETHERNET + IPV6_HEADER + 0xffff };
enum { TYPE_IPV4 = 0x0800, TYPE_ARP = 0x0806, TYPE_IPV6 = 0x86dd };
enum { HOP_BY_HOP = 0, ICMP = 1, IPV4 = 4, TCP = 6, UDP = 17, DCCP = 33, ROUTING = 43, FRAGMENT = 44, ICMPV6 = 58,
       DESTINATION = 60, SCTP = 132, UDP_LITE = 136, EXPERIMENT = 253 };
enum { ECHO_REPLY = 0, UNREACHABLE = 3, SOURCE_QUENCH = 4, REDIRECT = 5, ECHO_REQUEST = 8, TIME_EXCEEDED = 11,
       BAD_PARAMETER = 12 };
enum { UNREACHABLE6 = 1, TOO_BIG6 = 2, TIME_EXCEEDED6 = 3, BAD_PARAMETER6 = 4, ECHO6_REQUEST = 128,
       ECHO6_REPLY = 129, LISTENER_QUERY = 130, SOLICIT = 135, ADVERTISE = 136 };
enum { DONT_FRAGMENT = 0x4000, MORE_FRAGMENTS = 0x2000, OFFSET = 0x1fff, ECN = 3, CONGESTED = 3 };
/* Stands for an ICMP type or a port that a packet does not show. */
enum { NONE = -1 };

struct bytes {
    const u8 *at;
    size_t size;
};

/* A packet without its padding. If it is quoted in an error, `size` may be less than `length`. */
struct ipv4 {
    const u8 *at;
    size_t size, header, length;
    u16 fragment; /* Flags and offset. */
    u8 protocol;
    u32 src, dst;
};

struct ipv6 {
    const u8 *at;
    size_t size;
    const u8 *src, *dst;
};

/* The end of an IPv6 packet's option headers: where the next header's type stands, and where it starts. */
struct chain {
    size_t type_at, at;
};

enum extent { WHOLE, QUOTED };

static inline u16 get16(const u8 *p)
{
    return p[0] << 8 | p[1];
}

static inline u32 get32(const u8 *p)
{
    return (u32)get16(p) << 16 | get16(p + 2);
}

static inline u64 get64(const u8 *p)
{
    return (u64)get32(p) << 32 | get32(p + 4);
}

static inline void put16(u8 *p, u16 value)
{
    p[0] = value >> 8;
    p[1] = value;
}

static inline void put32(u8 *p, u32 value)
{
    put16(p, value >> 16);
    put16(p + 2, value);
}

static inline void put64(u8 *p, u64 value)
{
    put32(p, value >> 32);
    put32(p + 4, value);
}

static inline struct bytes after(struct bytes bytes, size_t skipped)
{
    skipped = MIN(skipped, bytes.size);
    return (struct bytes){bytes.at + skipped, bytes.size - skipped};
}

#define BYTES_OF(packet) ((struct bytes){(packet).at, (packet).size})

static inline bool is_ipv6_frame(struct bytes frame)
{
    return get16(frame.at + 2 * MAC) == TYPE_IPV6;
}

/* Each is false if a header is cut short, or contradicts itself. */
bool read_ipv4(struct bytes, enum extent, struct ipv4 *);
bool read_ipv6(struct bytes, enum extent, struct ipv6 *);
bool skip_options(const struct ipv6 *, struct chain *);
bool read_tunnel(struct bytes frame, enum extent, struct ipv6 *outer, struct ipv4 *inner);
/* The IPv4 packet of a frame, in a tunnel or not. */
bool find_ipv4(struct bytes frame, enum extent, struct ipv4 *);

int icmp_type(const struct ipv4 *);
bool quotes_a_packet(int icmp_type);
/* False for "this network", loopback, multicast, and the reserved block with broadcast in it. */
bool is_ipv4_host(u32 address);
bool is_ipv6_host(const u8 *address);
bool is_zero(const u8 *, size_t);

/* The Internet checksum, which is 0 for data that holds its own. */
u16 checksum(struct bytes);
/* False if the packet is TCP, UDP or ICMP, and has a checksum that is wrong. */
bool may_be_intact(const struct ipv4 *);
u16 icmpv6_checksum(const u8 *src, const u8 *dst, struct bytes message);
/* Changes a byte and adjusts a checksum by the difference, so that a wrong one stays wrong. */
void replace_byte(u8 *summed, size_t at, u8 value, size_t checksum_at);
void seal_ipv4(u8 *header);

/* Each returns what follows its header. Hop limit and TTL are 255. */
u8 *write_ethernet(u8 *to, const u8 *dst, const u8 *src, u16 type);
u8 *write_ipv4(u8 *to, u32 src, u32 dst, u8 protocol, size_t payload);
u8 *write_ipv6(u8 *to, const u8 *src, const u8 *dst, u8 next_header, size_t payload);
/* Fills in the checksum of the message that ends a packet. */
void seal_icmpv6(u8 *packet, u8 *message);
