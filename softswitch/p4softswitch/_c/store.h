/* A hash table that one thread changes while workers read it with slots_find().
 *
 * A live slot is never rewritten. A removed one is dying until the readers have moved on, and only then free
 * for reuse. A replacement goes further along the probe sequence before the original dies, so a reader finds
 * one or the other. Growth builds a new array and swaps it in. */
#pragma once

#include "lookup.h"

struct store {
    struct slots *slots;
    const void **published; /* Where workers find `slots`; NULL if they do not read this store. */
    unsigned words, entry_bytes;
    size_t live, used; /* `used` counts every slot that is not empty. */
    size_t n_dying, dying[1024];
};

void store_init(struct store *store, unsigned words, unsigned entry_bytes, const void **published);
const u8 *store_find(const struct store *store, const u64 *key);
/* Inserts or replaces. */
void store_put(struct store *store, const u64 *key, const u8 *entry);
void store_remove(struct store *store, const u64 *key);
/* Waits until no worker can see what was removed, and makes its slots reusable. */
void store_settle(struct store *store);
/* The next live slot's key, which its entry follows, or NULL. Start with a cursor of zero. */
const u64 *store_next(const struct store *store, size_t *cursor);
