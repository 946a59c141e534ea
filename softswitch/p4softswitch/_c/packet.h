/* What translated programs are written in: bit access, checksums and hashes.
 *
 * A header is a pointer to its bytes. Offsets and widths are constants at every call, so that each function
 * here shrinks to a few instructions. */
#pragma once

#include <endian.h>
#include <string.h>

#include "externs.h"
#include "frame.h"
#include "lookup.h"
#include "prefix_lookup.h"

/* A packet that still asks to recirculate after this many passes is dropped. */
enum { MAX_PASSES = 64 };
/* Stands for the port on both sides of a recirculation. */
enum { RECIRCULATE = DROP_PORT + 1 };
/* Stands for the port of a packet that the common paths have left to the general code. */
enum { RARE = DROP_PORT + 2 };

/* Further common paths may take the packets that are RARE, unless they would repeat an effect on one. */
INLINE bool start_afresh(struct burst *burst, const u16 *out_ports)
{
    for (const struct effect *note = burst->effects; note < burst->effects_end; note++)
        if (out_ports[note->packet] == RARE)
            return false;
    burst->effects_end = burst->effects;
    return true;
}

/* Where headers that were never valid point. */
static const u8 zeros[MAX_ENTRY_BYTES];
#define ABSENT ((u8 *)zeros)

#define UNUSED __attribute__((unused))
#ifdef __clang__
#define COLD_LABEL
#else
#define COLD_LABEL __attribute__((cold))
#endif

typedef u8 any8;
typedef u16 __attribute__((may_alias, aligned(1))) any16;
typedef u32 __attribute__((may_alias, aligned(1))) any32;
typedef u64 __attribute__((may_alias, aligned(1))) any64;
typedef u8 __attribute__((vector_size(16), may_alias, aligned(1))) any128;

INLINE u64 low_bits(unsigned bits)
{
    return bits >= 64 ? ~0ull : (1ull << bits) - 1;
}

/* Loads and stores split odd sizes alike, so that a load can be served from the store before it. */
INLINE u64 load_bytes(const u8 *p, unsigned n)
{
    if (n == 8)
        return be64toh(*(const any64 *)p);
    u64 value = 0;
    if (n & 4)
        value = be32toh(*(const any32 *)p);
    if (n & 2)
        value = value << 16 | be16toh(*(const any16 *)(p + (n & 4)));
    if (n & 1)
        value = value << 8 | p[n - 1];
    return value;
}

INLINE void store_bytes(u8 *p, unsigned n, u64 value)
{
    if (n == 8)
        *(any64 *)p = htobe64(value);
    if (n & 4)
        *(any32 *)p = htobe32(value >> 8 * (n & 3));
    if (n & 2)
        *(any16 *)(p + (n & 4)) = htobe16(value >> 8 * (n & 1));
    if (n & 1)
        p[n - 1] = value;
}

/* The bits must lie within eight bytes. */
INLINE u64 load_bits(const u8 *p, unsigned offset, unsigned bits)
{
    unsigned n = (offset % 8 + bits + 7) / 8;
    return load_bytes(p + offset / 8, n) >> (8 * n - offset % 8 - bits) & low_bits(bits);
}

INLINE void store_bits(u8 *p, unsigned offset, unsigned bits, u64 value)
{
    unsigned n = (offset % 8 + bits + 7) / 8, shift = 8 * n - offset % 8 - bits;
    u64 mask = low_bits(bits) << shift;
    u64 kept = bits == 8 * n ? 0 : load_bytes(p + offset / 8, n) & ~mask;
    store_bytes(p + offset / 8, n, kept | (value << shift & mask));
}

INLINE void copy_bytes(u8 *to, const u8 *from, unsigned n)
{
    u8 bytes[16];
    memcpy(bytes, from, n);
    memcpy(to, bytes, n);
}

/* Asks for a frame's payload, and for the buffer that it will be sent in, so that they arrive while the
 * program runs. Asked for when they are needed, they would keep the core waiting for a third of its time. */
INLINE void fetch_buffers(struct forecast *forecast, const struct rte_mbuf *packet, u64 size)
{
    if (LIKELY(!forecast->first)) /* Out of line, the rest costs other kinds of port nothing. */
        return;
    uintptr_t from = (uintptr_t)frame_rest(packet) - FRAME_HEAD, to = forecast->first;
    __builtin_prefetch((void *)to, 1);
    __builtin_prefetch((void *)(to + 64), 1);
    for (u64 at = FRAME_HEAD; at < size; at += 256) {
#pragma GCC unroll 4
        for (unsigned line = 0; line < 256; line += 64) {
            __builtin_prefetch((void *)(to + at + line), 1);
            __builtin_prefetch((void *)(from + at + line));
        }
    }
    forecast->first += forecast->stride;
}

INLINE u64 csum16_finish(u64 sum)
{
    u32 half = (u32)sum + (u32)(sum >> 32);
    half += half < (u32)sum;
    return (u16)~((half + (half << 16 | half >> 16)) >> 16);
}

/* The sum of big-endian 16-bit words, for data that starts at an even or an odd byte. */
static UNUSED u64 csum16_bytes(const u8 *p, u32 n, bool odd)
{
    u64 sum = 0;
    for (; n >= 4; p += 4, n -= 4)
        sum += le32toh(*(const any32 *)p);
    for (u32 i = 0; i < n; i++)
        sum += (u32)p[i] << 8 * i;
    u16 folded = ~csum16_finish(sum);
    return odd ? folded : __builtin_bswap16(folded);
}

/* Reflected CRCs, several bytes at a step: table[n][b] is the remainder of byte b followed by n zeros.
 * table[8] holds the polynomial's inverse modulo x^64 and the polynomial, for carry-less multiplication. */
typedef u32 crc_table[9][256];

static UNUSED void crc_prepare(crc_table table, u32 polynomial)
{
    for (u32 byte = 0; byte < 256; byte++) {
        u32 remainder = byte;
        for (unsigned bit = 0; bit < 64; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
            if (bit % 8 == 7)
                table[bit / 8][byte] = remainder;
        }
    }
    u64 whole = (u64)polynomial << 1 | 1, inverse = 0, rest = 1;
    for (unsigned bit = 0; bit < 64; bit++) {
        if (rest >> bit & 1) {
            inverse |= 1ull << bit;
            rest ^= whole << bit;
        }
    }
    __builtin_memcpy(table[8], (u64[]){inverse, whole}, 2 * sizeof(u64));
}

INLINE u32 crc_step(crc_table table, u32 crc, u64 big_endian, unsigned n)
{
    u64 bytes = __builtin_bswap64(big_endian << (64 - 8 * n)) ^ crc;
#ifdef __PCLMUL__
    if (n >= 4) { /* The multiple of the polynomial that cancels these bytes leaves the remainder above them. */
        typedef long long pair __attribute__((vector_size(16)));
        pair constants;
        __builtin_memcpy(&constants, table[8], sizeof constants);
        pair quotient = __builtin_ia32_pclmulqdq128((pair){bytes << (64 - 8 * n), 0}, constants, 0x00);
        return __builtin_ia32_pclmulqdq128(quotient, constants, 0x10)[1];
    }
#endif
    crc = n < 4 ? crc >> 8 * n : 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < n; i++)
        crc ^= table[n - 1 - i][bytes >> 8 * i & 255];
    return crc;
}

static UNUSED u32 crc_bytes(crc_table table, u32 crc, const u8 *p, u32 n)
{
    while (n--)
        crc = crc_step(table, crc, *p++, 1);
    return crc;
}

/* Adds to a zeroed bit string and returns its new length, for hash inputs whose layout varies. */
static UNUSED __attribute__((noinline)) u32 append_bits(u8 *string, u32 length, u64 value, unsigned bits)
{
    for (; bits--; length++)
        string[length / 8] |= (value >> bits & 1) << (7 - length % 8);
    return length;
}
