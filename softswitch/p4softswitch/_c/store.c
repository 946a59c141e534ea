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

/* Fills the first reusable slot from `i` on, and returns whether that was empty. */
static bool place(const struct store *store, struct slots *slots, size_t i, const u64 *key, const u8 *entry)
{
    u8 *target = entry_at(store, slots, i);
    while (target[ENTRY_STATE] == SLOT_LIVE || target[ENTRY_STATE] == SLOT_DYING)
        target = entry_at(store, slots, ++i);
    bool was_empty = target[ENTRY_STATE] == SLOT_EMPTY;
    memcpy(key_at(store, slots, i), key, 8 * store->words);
    memcpy(target + ENTRY_ACTION, entry + ENTRY_ACTION, store->entry_bytes - ENTRY_ACTION);
    RELEASE(target[ENTRY_STATE], SLOT_LIVE);
    return was_empty;
}

static void rebuild(struct store *store)
{
    size_t n_slots = MIN_SLOTS;
    while (usable(store, n_slots) <= store->live + store->live / 4)
        n_slots *= 2;
    struct slots *old = store->slots, *slots = allocate(sizeof *slots + n_slots * stride(store));
    slots->mask = n_slots - 1;
    slots->shift = 32 - __builtin_ctzll(n_slots);
    slots->large = store->live >= LARGE_LIVE_ENTRIES;
    size_t cursor = 0;
    for (const u64 *key; old && (key = store_next(store, &cursor));)
        place(store, slots, hash_key(key, store->words) >> slots->shift, key, (const u8 *)(key + store->words));
    store->slots = slots;
    store->used = store->live;
    store->n_dying = 0;
    if (store->published) {
        RELEASE(*store->published, slots);
        workers_synchronize();
    }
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
    RELEASE(entry_at(store, store->slots, i)[ENTRY_STATE], SLOT_DYING);
    store->live--;
    store->dying[store->n_dying++] = i;
    if (store->n_dying == sizeof store->dying / sizeof *store->dying)
        store_settle(store);
}

void store_put(struct store *store, const u64 *key, const u8 *entry)
{
    if (store->used >= usable(store, store->slots->mask + 1))
        rebuild(store);
    const u8 *old = store_find(store, key);
    size_t start = old ? position(store, old) : hash_key(key, store->words) >> store->slots->shift;
    store->used += place(store, store->slots, start, key, entry);
    store->live++;
    if (old)
        retire(store, start);
}

void store_remove(struct store *store, const u64 *key)
{
    const u8 *entry = store_find(store, key);
    if (entry)
        retire(store, position(store, entry));
}

/* Whether some entry after slot `i` has to probe through it. */
static bool is_bridge(const struct store *store, size_t i)
{
    struct slots *slots = store->slots;
    for (size_t distance = 1;; distance++) {
        u8 state = entry_at(store, slots, i + distance)[ENTRY_STATE];
        if (state == SLOT_EMPTY)
            return false;
        if (state != SLOT_LIVE)
            continue;
        size_t home = hash_key(key_at(store, slots, i + distance), store->words) >> slots->shift;
        if (((i + distance - home) & slots->mask) >= distance)
            return true;
    }
}

void store_settle(struct store *store)
{
    struct slots *slots = store->slots;
    if (store->published && store->n_dying)
        workers_synchronize();
    for (size_t n = 0; n < store->n_dying; n++)
        RELEASE(entry_at(store, slots, store->dying[n])[ENTRY_STATE], SLOT_FREE);
    for (size_t n = 0; n < store->n_dying; n++) {
        size_t i = store->dying[n];
        for (; entry_at(store, slots, i)[ENTRY_STATE] == SLOT_FREE && !is_bridge(store, i); i--) {
            RELEASE(entry_at(store, slots, i)[ENTRY_STATE], SLOT_EMPTY);
            store->used--;
        }
    }
    store->n_dying = 0;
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
