/* Keeps the workers' form of a prefix table, which changes a row at a time while they read it. */
#pragma once

#include "prefix_lookup.h"

/* Sets the table's view. */
struct prefixes *prefixes_new(const struct table_spec *spec);
void prefixes_free(struct prefixes *table);

/* Inserts or replaces a row, whose key is as in a ternary table. Without an entry, removes one that is there. */
void prefixes_put(struct prefixes *table, const u64 *row, const u8 *entry);
/* Frees what no worker can see any more, and fits the screen to this many rows. */
void prefixes_commit(struct prefixes *table, size_t n_rows);
