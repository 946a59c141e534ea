/* Direct counters and meters: the resources that a table's rows own.
 *
 * Rows are copied whenever a table changes, so a row's entry holds only the number of its cell, which stays. A
 * cell is used again only once no worker can see the row that had it. In a table that may outgrow the caches, the
 * entry also has a tally, so that counting reads no second cache line. The store hands over each tally that it
 * leaves behind, and a row's count is its cell plus its present tally. */
#pragma once

#include "cells.h"

struct table;

struct direct {
    struct counters *counters;
    u32 n_used;
    /* A ring of the cells of deleted rows. Those from `first` to `settled` can be taken. */
    u32 *released;
    u64 first, settled, end;
};

/* What a write asks of a row's resources. */
struct direct_values {
    bool has_count, has_meter;
    struct count count;
    struct meter meter;
};

void direct_init(struct table *table, struct counters *counters);
void direct_free(struct table *table);

/* Gives a cell to an entry that is about to be inserted. */
void direct_attach(struct table *table, u8 *entry, const struct direct_values *values);
/* Passes the cell of a row on to the entry that is about to replace it. */
void direct_inherit(const struct table *table, const u64 *key, u8 *entry);
/* Takes back the cell of a row that is being removed. */
void direct_release(struct table *table, u32 cell);
u32 direct_cell(const struct table *table, const u8 *entry);
/* The row must exist. */
void direct_write(struct table *table, const u64 *key, const struct direct_values *values);

/* These two are for a table that has the resource, and has been committed. */
struct count direct_count(const struct table *table, const u8 *entry);
const struct meter *direct_meter(const struct table *table, const u8 *entry);
