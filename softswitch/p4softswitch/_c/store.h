/* A hash table that one thread changes while workers read it with slots_find().
 *
 * A live slot is never rewritten. A removed one is dying until the readers have moved on. A replacement goes
 * further along the probe sequence before the original dies, so a reader finds one or the other. Settling then
 * moves entries back into the holes, so lookups cost what they would in a table that was just filled, whatever
 * its history. Growth builds a new array and swaps it in. */
#pragma once

#include "lookup.h"

enum { MAX_DYING = 1024 };

struct store {
    struct slots *slots;
    const void **published; /* Where workers find `slots`; NULL if they do not read this store. */
    unsigned words, entry_bytes;
    /* Optional: workers write to the last bytes of an entry. Those are zero in every copy, and `collect` is given
     * each entry that is left behind, once no worker can see it. */
    unsigned tally_bytes;
    void (*collect)(struct store *, const u8 *entry);
    size_t live, n_dying, dying[MAX_DYING];
};

void store_init(struct store *store, unsigned words, unsigned entry_bytes, const void **published);
const u8 *store_find(const struct store *store, const u64 *key);
/* Inserts or replaces. */
void store_put(struct store *store, const u64 *key, const u8 *entry);
void store_remove(struct store *store, const u64 *key);
/* Waits until no worker can see what was removed, and closes the holes. Entries may move. */
void store_settle(struct store *store);
/* The next live slot's key, which its entry follows, or NULL. Start with a cursor of zero. */
const u64 *store_next(const struct store *store, size_t *cursor);
