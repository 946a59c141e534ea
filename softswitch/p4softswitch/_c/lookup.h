/* The workers' half of every table: lookups that take no lock and are inlined with constant sizes. */
#pragma once

#include "pipeline.h"

INLINE u64 hash_step(u64 hash, u64 word)
{
    u128 product = (u128)(hash ^ word) * 0x9e3779b97f4a7c15;
    return (u64)product ^ (u64)(product >> 64);
}

INLINE u64 hash_key(const u64 *key, unsigned words)
{
    u64 hash = 0;
    for (unsigned i = 0; i < words; i++)
        hash = hash_step(hash, key[i]);
    return hash * 0xd6e8feb86659fd93;
}

/* An open-addressed hash table. A slot is a key followed by its entry, so a hit costs one cache miss. */
struct slots {
    u64 mask, shift;
    bool large; /* Too large for a core's own caches, so worth a prefetch pass. */
    _Alignas(64) u8 bytes[];
};

/* A lookup for a mere hint needs no ordering, which lets the compiler drop it if the result goes unused. */
INLINE const u8 *slots_find(const struct slots *slots, const u64 *key, unsigned words, unsigned entry_bytes,
                            bool is_hint)
{
    for (u64 i = hash_key(key, words) >> slots->shift;; i = (i + 1) & slots->mask) {
        const u64 *slot = (const u64 *)(slots->bytes + i * (8 * words + entry_bytes));
        const u8 *entry = (const u8 *)(slot + words);
        u8 state = is_hint ? entry[ENTRY_STATE] : ACQUIRE(entry[ENTRY_STATE]);
        if (LIKELY(state == SLOT_LIVE)) {
            u64 difference = 0;
            for (unsigned w = 0; w < words; w++)
                difference |= slot[w] ^ key[w];
            if (LIKELY(!difference))
                return entry;
        } else if (state == SLOT_EMPTY) {
            return NULL;
        }
    }
}

INLINE void slots_prefetch(const struct slots *slots, const u64 *key, unsigned words, unsigned entry_bytes)
{
    unsigned stride = 8 * words + entry_bytes;
    const u8 *slot = slots->bytes + (hash_key(key, words) >> slots->shift) * stride;
    __builtin_prefetch(slot);
    __builtin_prefetch(slot + 2 * stride - 1);
}

struct probe {
    u64 word, mask;
};

/* The rows of a ternary table that have one value in key word 0; classifier.c has the theory. */
struct classifier {
    const u8 *fallback; /* The best row that matches everything, if there is one. */
    u64 *filter;
    u32 filter_shift, n_groups;
    struct group *groups;
    struct probe probes[]; /* Ends with one for word 0. */
};

INLINE u64 filter_hash(const struct probe *probe, u64 word)
{
#if defined(__SSE4_2__) && defined(__x86_64__)
    return __builtin_ia32_crc32di(probe->word, word | ~probe->mask);
#else
    return (u32)hash_step(probe->word, word | ~probe->mask);
#endif
}

/* False means that no row under this probe can match a key with this word. */
INLINE bool filter_test(const struct classifier *c, const struct probe *probe, u64 word)
{
    u64 hash = filter_hash(probe, word);
    return c->filter[hash >> c->filter_shift] >> (hash & 63) & 1;
}

/* The entry of the best matching row, or NULL. */
const u8 *classifier_search(const struct classifier *c, const u64 *key);
