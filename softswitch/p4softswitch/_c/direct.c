#include "direct.h"

#include <string.h>

#include "table.h"

u32 direct_cell(const struct table *table, const u8 *entry)
{
    return table->spec->cell_at ? row_cell(entry, table->spec->cell_at) : 0;
}

static struct count tally_of(const struct table_spec *spec, const u8 *entry)
{
    const struct count *tally = (const struct count *)(entry + spec->tally_at);
    return spec->tally_at ? (struct count){ACQUIRE(tally->packets), ACQUIRE(tally->bytes)} : (struct count){0};
}

static void collect(struct store *store, const u8 *entry)
{
    const struct table *table = (const struct table *)((u8 *)store - offsetof(struct table, rows));
    counter_add(table->direct.counters, table->spec->first_count + direct_cell(table, entry),
                tally_of(table->spec, entry));
}

void direct_init(struct table *table, struct counters *counters)
{
    const struct table_spec *spec = table->spec;
    table->direct = (struct direct){.counters = counters, .released = map_zeros(spec->n_cells * sizeof(u32))};
    spec->view->meters = map_zeros(spec->metered * spec->n_cells * sizeof(struct meter));
    if (spec->tally_at) {
        table->rows.tally_bytes = sizeof(struct count);
        table->rows.collect = collect;
    }
}

void direct_free(struct table *table)
{
    const struct table_spec *spec = table->spec;
    unmap(table->direct.released, spec->n_cells * sizeof(u32));
    unmap(spec->view->meters, spec->metered * spec->n_cells * sizeof(struct meter));
}

/* Cell 0 is no row's. */
static u32 take_cell(struct table *table)
{
    struct direct *direct = &table->direct;
    if (direct->first == direct->settled) {
        if (direct->n_used + 1 < table->spec->n_cells)
            return ++direct->n_used;
        table_commit(table);
    }
    return direct->released[direct->first++ % table->spec->n_cells];
}

/* Returns the word that the row's entry is to have. */
static u32 set_meter(const struct table *table, u32 cell, const struct meter *wanted)
{
    if (table->spec->metered)
        meter_set(&table->spec->view->meters[cell], wanted);
    return cell | (wanted->configured ? ROW_METERED : 0);
}

void direct_attach(struct table *table, u8 *entry, const struct direct_values *values)
{
    const struct table_spec *spec = table->spec;
    if (!spec->cell_at)
        return;
    u32 cell = take_cell(table), word = set_meter(table, cell, &values->meter);
    if (spec->counted)
        counter_set(table->direct.counters, spec->first_count + cell, values->count);
    memcpy(entry + spec->cell_at, &word, sizeof word);
}

void direct_inherit(const struct table *table, const u64 *key, u8 *entry)
{
    unsigned at = table->spec->cell_at;
    if (at)
        memcpy(entry + at, store_find(&table->rows, key) + at, sizeof(u32));
}

void direct_release(struct table *table, u32 cell)
{
    if (cell)
        table->direct.released[table->direct.end++ % table->spec->n_cells] = cell;
}

void direct_write(struct table *table, const u64 *key, const struct direct_values *values)
{
    const struct table_spec *spec = table->spec;
    if (values->has_count && spec->tally_at)
        store_settle(&table->rows); /* The tally of an earlier copy of the row would be added afterwards. */
    const u8 *entry = store_find(&table->rows, key);
    u32 cell = direct_cell(table, entry);
    if (values->has_count) {
        struct count tally = tally_of(spec, entry);
        struct count rest = {values->count.packets - tally.packets, values->count.bytes - tally.bytes};
        counter_set(table->direct.counters, spec->first_count + cell, rest);
    }
    if (!values->has_meter)
        return;
    u32 word = set_meter(table, cell, &values->meter);
    if (word != row_word(entry, spec->cell_at)) {
        u8 changed[MAX_ENTRY_BYTES];
        memcpy(changed, entry, spec->cell_at);
        memcpy(changed + spec->cell_at, &word, sizeof word);
        memset(changed + spec->cell_at + sizeof word, 0, spec->entry_bytes - spec->cell_at - sizeof word);
        table_put(table, key, changed);
    }
}

struct count direct_count(const struct table *table, const u8 *entry)
{
    struct count tally = tally_of(table->spec, entry);
    struct count rest = counter_total(table->direct.counters, table->spec->first_count + direct_cell(table, entry));
    return (struct count){rest.packets + tally.packets, rest.bytes + tally.bytes};
}

const struct meter *direct_meter(const struct table *table, const u8 *entry)
{
    return &table->spec->view->meters[direct_cell(table, entry)];
}
