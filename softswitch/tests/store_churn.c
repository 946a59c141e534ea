/* Changes a store at random, checks it against an array, and prints what its lookups cost beside those of a
 * store that was filled with the same keys only once. Arguments: N_KEYS N_CHANGES CHANGES_PER_COMMIT. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "store.h"
#include "support.h"

enum { ENTRY_BYTES = 8, STRIDE = 8 + ENTRY_BYTES };

void workers_synchronize(void)
{
}

static void put(struct store *store, u64 key, u8 value)
{
    store_put(store, &key, (u8[ENTRY_BYTES]){[ENTRY_ACTION] = value});
}

/* The slots that a miss reads, summed over every place where it can start; and the same for every hit. */
static void print_costs(const struct store *store)
{
    const struct slots *slots = store->slots;
    size_t misses = 0, hits = 0, cursor = 0;
    for (size_t start = 0; start <= slots->mask; start++)
        for (size_t i = start; slots->bytes[(i & slots->mask) * STRIDE + 8] != SLOT_EMPTY; i++)
            misses++;
    for (const u64 *key; (key = store_next(store, &cursor));)
        hits += (cursor - 1 - (hash_key(key, 1) >> slots->shift)) & slots->mask;
    printf("%zu %zu\n", misses, hits);
}

int main(int argc, char **argv)
{
    assert(argc == 4);
    u64 n_keys = atoi(argv[1]), n_changes = atoi(argv[2]), per_commit = atoi(argv[3]);
    u64 *keys = allocate(n_keys * sizeof *keys);
    u8 *values = allocate(n_keys);
    const void *published[2];
    struct store aged, fresh;
    store_init(&aged, 1, ENTRY_BYTES, &published[0]);
    store_init(&fresh, 1, ENTRY_BYTES, &published[1]);
    for (u64 k = 0; k < n_keys; k++)
        put(&aged, keys[k] = k, 0);

    /* Half of the changes go to one key, and a third of the others put a new key in the place of an old one. */
    for (u64 change = 1; change <= n_changes; change++) {
        u64 k = random() % 2 ? 0 : random() % n_keys;
        if (k && random() % 3 == 0) {
            store_remove(&aged, &keys[k]);
            assert(!store_find(&aged, &keys[k]));
            keys[k] = change << 32 | random();
        }
        put(&aged, keys[k], values[k] = random());
        if (change % per_commit == 0 || change == n_changes)
            store_settle(&aged);
    }

    assert(aged.live == n_keys);
    for (u64 k = 0; k < n_keys; k++) {
        assert(store_find(&aged, &keys[k])[ENTRY_ACTION] == values[k]);
        put(&fresh, keys[k], values[k]);
    }
    print_costs(&aged);
    print_costs(&fresh);
    free(aged.slots);
    free(fresh.slots);
    free(keys);
    free(values);
    return 0;
}
