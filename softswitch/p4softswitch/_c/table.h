/* The control plane's half of a table. Its rows live in a store. Workers read a hashed table's store itself,
 * and for the other kinds a form that is derived from it at each commit. */
#pragma once

#include "direct.h"
#include "store.h"
#include "support.h"
#include "wire.h"

struct row {
    /* Value words. In a ternary or prefix table, mask words and a priority follow. */
    u64 key[2 * MAX_KEY_WORDS + 1];
    u8 entry[MAX_ENTRY_BYTES];
};

struct table {
    const struct table_spec *spec;
    struct store rows;
    struct store notes;      /* The controller's opaque metadata, for the rows that have any. */
    struct buffer miss_note; /* Likewise for the default entry. */
    struct prefixes *prefixes; /* Of a prefix table, whose workers' form follows each change. */
    struct direct direct;
    bool stale;
};

INLINE bool has_masks(const struct table_spec *spec)
{
    return spec->kind == TABLE_TERNARY || spec->kind == TABLE_PREFIX;
}

void table_init(struct table *table, const struct table_spec *spec, struct counters *counters);
void table_free(struct table *table);

struct status table_insert(struct table *table, struct row *row, struct span note, const struct direct_values *values);
struct status table_modify(struct table *table, struct row *row, struct span note, const struct direct_values *values);
struct status table_delete(struct table *table, const struct row *row);
/* Inserts or replaces, with no checks, and leaves the row's note as it is. */
void table_put(struct table *table, const u64 *key, const u8 *entry);
void table_set_default(struct table *table, const u8 *entry, struct span note);
struct span table_note(const struct table *table, const u64 *key);

/* Makes every change so far visible to the workers. */
void table_commit(struct table *table);
