#include "store.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { MIN_SLOTS = 64, SPARSE_BYTES = 4 << 20, LARGE_LIVE_ENTRIES = 16384 };

static size_t stride(const struct store *store)
{
    return 8 * store->words + store->entry_bytes;
}

static u64 *key_at(const struct store *store, struct slots *slots, size_t i)
{
    return (u64 *)(slots->bytes + (i & slots->mask) * stride(store));
}

static u8 *entry_at(const struct store *store, struct slots *slots, size_t i)
{
    return (u8 *)(key_at(store, slots, i) + store->words);
}

/* A collision costs a worker a mispredicted branch, so its tables stay sparse while that is cheap. */
static size_t usable(const struct store *store, size_t n_slots)
{
    return store->published && n_slots * stride(store) <= SPARSE_BYTES ? n_slots / 8 : n_slots / 2;
}

static size_t home(const struct store *store, const struct slots *slots, const u64 *key)
{
    return hash_key(key, store->words) >> slots->shift;
}

static void set_state(const struct store *store, struct slots *slots, size_t i, u8 state)
{
    RELEASE(entry_at(store, slots, i)[ENTRY_STATE], state);
    if (has_bitmap(store->words, store->entry_bytes)) {
        u64 *word = &slots->taken[(i & slots->mask) / 64], bit = 1ull << i % 64;
        RELEASE(*word, state == SLOT_EMPTY ? *word & ~bit : *word | bit);
    }
}

static void fill(const struct store *store, struct slots *slots, size_t i, const u64 *key, const u8 *entry)
{
    u8 *target = entry_at(store, slots, i);
    memcpy(key_at(store, slots, i), key, 8 * store->words);
    unsigned kept = store->entry_bytes - store->tally_bytes;
    memcpy(target + ENTRY_ACTION, entry + ENTRY_ACTION, kept - ENTRY_ACTION);
    memset(target + kept, 0, store->tally_bytes);
    set_state(store, slots, i, SLOT_LIVE);
}

static void place(const struct store *store, struct slots *slots, const u64 *key, const u8 *entry)
{
    size_t i = home(store, slots, key);
    while (entry_at(store, slots, i)[ENTRY_STATE] != SLOT_EMPTY)
        i++;
    fill(store, slots, i, key, entry);
}

static void wait_for_readers(const struct store *store)
{
    if (store->published)
        workers_synchronize();
}

static void rebuild(struct store *store)
{
    size_t n_slots = MIN_SLOTS;
    while (usable(store, n_slots) <= store->live + store->live / 4)
        n_slots *= 2;
    struct slots *old = store->slots, *slots = allocate(sizeof *slots + n_slots * stride(store) + n_slots / 8);
    slots->taken = (u64 *)(slots->bytes + n_slots * stride(store));
    slots->mask = n_slots - 1;
    slots->shift = 32 - __builtin_ctzll(n_slots);
    slots->large = store->live >= LARGE_LIVE_ENTRIES;
    size_t cursor = 0;
    for (const u64 *key; old && (key = store_next(store, &cursor));)
        place(store, slots, key, (const u8 *)(key + store->words));
    store->slots = slots;
    store->n_dying = 0;
    if (store->published)
        RELEASE(*store->published, slots);
    wait_for_readers(store);
    for (size_t i = 0; store->collect && i <= old->mask; i++)
        if (entry_at(store, old, i)[ENTRY_STATE] != SLOT_EMPTY)
            store->collect(store, entry_at(store, old, i));
    free(old);
}

void store_init(struct store *store, unsigned words, unsigned entry_bytes, const void **published)
{
    *store = (struct store){.words = words, .entry_bytes = entry_bytes, .published = published};
    rebuild(store);
}

const u8 *store_find(const struct store *store, const u64 *key)
{
    return slots_find(store->slots, key, store->words, store->entry_bytes);
}

static size_t position(const struct store *store, const u8 *entry)
{
    return (entry - store->slots->bytes) / stride(store);
}

static void retire(struct store *store, size_t i)
{
    set_state(store, store->slots, i, SLOT_DYING);
    store->live--;
    store->dying[store->n_dying++] = i;
    if (store->n_dying == MAX_DYING)
        store_settle(store);
}

void store_put(struct store *store, const u64 *key, const u8 *entry)
{
    size_t n_slots = store->slots->mask + 1;
    if (store->live >= usable(store, n_slots))
        rebuild(store);
    else if (store->n_dying >= n_slots / 8)
        store_settle(store);
    const u8 *old = store_find(store, key);
    place(store, store->slots, key, entry);
    store->live++;
    if (old)
        retire(store, position(store, old));
}

void store_remove(struct store *store, const u64 *key)
{
    const u8 *entry = store_find(store, key);
    if (entry)
        retire(store, position(store, entry));
}

/* The furthest entry whose lookup passes slot `hole`, or NULL. An entry that has a copy earlier on is passed
 * over, since lookups end at that copy. */
static const u64 *furthest_through(const struct store *store, size_t hole)
{
    struct slots *slots = store->slots;
    const u64 *furthest = NULL;
    for (size_t i = hole + 1; entry_at(store, slots, i)[ENTRY_STATE] != SLOT_EMPTY; i++) {
        const u64 *key = key_at(store, slots, i);
        const u8 *entry = entry_at(store, slots, i);
        if (entry[ENTRY_STATE] == SLOT_LIVE && ((i - home(store, slots, key)) & slots->mask) >= i - hole &&
            store_find(store, key) == entry)
            furthest = key;
    }
    return furthest;
}

/* Copies an entry into each hole that a lookup passes, and empties the others. The originals die in their turn,
 * once no reader that saw the hole is still on its way to them. */
static void close_holes(struct store *store)
{
    struct slots *slots = store->slots;
    size_t n_moved = 0, n_spare = 0, spare[MAX_DYING];
    wait_for_readers(store);
    for (size_t n = 0; n < store->n_dying; n++) {
        size_t hole = store->dying[n];
        if (store->collect)
            store->collect(store, entry_at(store, slots, hole));
        const u64 *key = furthest_through(store, hole);
        if (key) {
            const u8 *entry = (const u8 *)(key + store->words);
            fill(store, slots, hole, key, entry);
            store->dying[n_moved++] = position(store, entry);
        } else {
            spare[n_spare++] = hole;
        }
    }
    if (n_moved)
        wait_for_readers(store);
    for (size_t n = 0; n < n_moved; n++)
        set_state(store, slots, store->dying[n], SLOT_DYING);
    for (size_t n = 0; n < n_spare; n++)
        set_state(store, slots, spare[n], SLOT_EMPTY);
    store->n_dying = n_moved;
}

void store_settle(struct store *store)
{
    while (store->n_dying)
        close_holes(store);
}

const u64 *store_next(const struct store *store, size_t *cursor)
{
    while (*cursor <= store->slots->mask) {
        size_t i = (*cursor)++;
        if (entry_at(store, store->slots, i)[ENTRY_STATE] == SLOT_LIVE)
            return key_at(store, store->slots, i);
    }
    return NULL;
}
