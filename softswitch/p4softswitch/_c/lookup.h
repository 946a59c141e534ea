/* The workers' half of every table: lookups that take no lock and are inlined with constant sizes. */
#pragma once

#include "pipeline.h"

INLINE u64 hash_step(u64 hash, u64 word)
{
    u128 product = (u128)(hash ^ word) * 0x9e3779b97f4a7c15;
    return (u64)product ^ (u64)(product >> 64);
}

#if defined(__SSE4_2__) && defined(__x86_64__)
#define MIX(hash, word) __builtin_ia32_crc32di(hash, word)
#else
#define MIX(hash, word) (u32)hash_step(hash, word)
#endif

/* The top bits are the good ones. A CRC alone is linear, and would make whole blocks of keys collide. */
INLINE u32 hash_key(const u64 *key, unsigned words)
{
    u64 hash = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < words; i++)
        hash = MIX(hash, key[i]);
    return (u32)hash * 0x9e3779b1u;
}

/* An open-addressed hash table. A slot is a key followed by its entry, so a hit costs one cache miss. */
struct slots {
    u64 mask, shift;
    bool large; /* Too large for a core's own caches, so worth a prefetch pass. */
    u64 *taken; /* If `has_bitmap`: a bit for each slot that is not empty. */
    _Alignas(64) u8 bytes[];
};

/* Small slots make a set, in which misses are common. A miss reads a cache line that nothing else needs, so
 * the frames that stream through the caches have displaced it. The bitmap is small enough to stay. */
INLINE bool has_bitmap(unsigned words, unsigned entry_bytes)
{
    return 8 * words + entry_bytes <= 16;
}

/* Reads a slot's state before anything else of it. Where loads keep their order anyway, a dependency is
 * enough, and unlike an acquire it does not make the compiler forget what it has read of the packet. */
INLINE u8 slot_state(const u64 **slot, unsigned words)
{
#ifdef __x86_64__
    u8 state = *(const volatile u8 *)(*slot + words);
    __asm__("" : "+r"(*slot) : "r"(state));
    return state;
#else
    return ACQUIRE(*(const u8 *)(*slot + words));
#endif
}

/* A `guess` may be wrong while the table changes, and the compiler leaves it out if nothing needs its result. */
INLINE const u8 *slots_search(const struct slots *slots, const u64 *key, unsigned words, unsigned entry_bytes,
                              bool guess)
{
    u64 i = hash_key(key, words) >> slots->shift;
    if (has_bitmap(words, entry_bytes) && !(slots->taken[i / 64] >> i % 64 & 1))
        return NULL;
    for (;; i = (i + 1) & slots->mask) {
        const u64 *slot = (const u64 *)(slots->bytes + i * (8 * words + entry_bytes));
        u8 state = guess ? *(const u8 *)(slot + words) : slot_state(&slot, words);
        if (LIKELY(state == SLOT_LIVE)) {
            u64 difference = 0;
#pragma GCC unroll 8
            for (unsigned w = 0; w < words; w++)
                difference |= slot[w] ^ key[w];
            if (LIKELY(!difference))
                return (const u8 *)(slot + words);
        } else if (state == SLOT_EMPTY) {
            return NULL;
        }
    }
}

INLINE const u8 *slots_find(const struct slots *slots, const u64 *key, unsigned words, unsigned entry_bytes)
{
    return slots_search(slots, key, words, entry_bytes, false);
}

INLINE void slots_prefetch(const struct slots *slots, const u64 *key, unsigned words, unsigned entry_bytes)
{
    unsigned stride = 8 * words + entry_bytes;
    const u8 *slot = slots->bytes + (hash_key(key, words) >> slots->shift) * stride;
    for (unsigned at = 0; at < 2 * stride - 1 && at < 256; at += 64)
        __builtin_prefetch(slot + at);
    __builtin_prefetch(slot + 2 * stride - 1);
}

enum { SCREEN_BYTES = 1 << 16 };

/* The byte of a screen for a field of up to 64 bits, of which the low 32 count, or for a longer one. */
INLINE u32 screen_index(u32 low)
{
    return low * 0x9e3779b1u >> 16;
}

INLINE u32 screen_index_wide(u64 low, u64 high)
{
    return (u16)MIX(MIX(0, low), high);
}

/* The rows of a ternary table that have one value in key word 0; classifier.c has the theory. */
struct classifier {
    const u8 *fallback; /* The best row that matches everything, if there is one. */
    u8 *screen;         /* SCREEN_BYTES, or NULL if no row needs it. */
    u32 probed_words;   /* A bit for each. */
    u32 filter_shift, n_groups;
    struct group *groups;
    /* For each probed word, the bits that each of its probes ignores. A list ends with all ones. */
    const u64 *probes[MAX_KEY_WORDS];
    u64 filter[];
};

INLINE u64 filter_hash(unsigned word_number, u64 ignored, u64 word)
{
    return MIX(word_number, word | ignored);
}

/* False means that no row under this probe can match a key with this word. */
INLINE bool filter_test(const struct classifier *c, unsigned word_number, u64 ignored, u64 word)
{
    u64 hash = filter_hash(word_number, ignored, word);
    return c->filter[hash >> c->filter_shift] >> (hash & 63) & 1;
}

INLINE bool probes_test(const struct classifier *c, unsigned word_number, u64 word)
{
    const u64 *ignored = c->probes[word_number];
    do
        if (UNLIKELY(filter_test(c, word_number, *ignored, word)))
            return true;
    while (UNLIKELY(~*++ignored));
    return false;
}

/* The entry of the best matching row, or NULL. */
const u8 *classifier_search(const struct classifier *c, const u64 *key) __attribute__((pure));
