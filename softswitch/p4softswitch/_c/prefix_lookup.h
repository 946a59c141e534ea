/* The workers' half of a prefix table; prefixes.c has the theory. */
#pragma once

#include "pipeline.h"

struct prefix_index {
    struct prefix_node *root;
    u32 entry_bytes, shift;
    u64 screen[]; /* A bit for each value of the key's first word without its low `shift` bits. */
};

/* False means that no prefix matches a key that starts with this word. */
INLINE bool prefixes_may_match(const struct prefix_index *index, u64 first_word)
{
    u64 top = first_word >> index->shift;
    return *(const volatile u64 *)&index->screen[top >> 6] >> (top & 63) & 1;
}

/* Whether the screen is too large for a core's own caches. `bits` are those of the key's first word. */
INLINE bool prefixes_are_large(const struct prefix_index *index, unsigned bits)
{
    return bits >= index->shift + 23;
}

INLINE void prefixes_prefetch(const struct prefix_index *index, u64 first_word)
{
    __builtin_prefetch(&index->screen[first_word >> index->shift >> 6]);
}

/* The entry of the longest matching prefix, or NULL. A wide prefix field has its high word first in `key`. */
const u8 *prefixes_search(const struct prefix_index *index, const u64 *key) __attribute__((pure));
