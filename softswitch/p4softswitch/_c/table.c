#include "table.h"

#include <stdlib.h>
#include <string.h>

#include "classifier.h"
#include "prefixes.h"

struct note_entry {
    u8 state;
    struct span note;
};

struct span table_note(const struct table *table, const u64 *key)
{
    const u8 *entry = table->notes.live ? store_find(&table->notes, key) : NULL;
    return entry ? ((const struct note_entry *)entry)->note : (struct span){0};
}

static void set_note(struct table *table, const u64 *key, struct span note)
{
    struct span old = table_note(table, key);
    if (old.size) {
        free((void *)old.bytes);
        store_remove(&table->notes, key);
    }
    if (note.size) {
        struct note_entry entry = {.note = {memcpy(allocate(note.size), note.bytes, note.size), note.size}};
        store_put(&table->notes, key, (const u8 *)&entry);
    }
}

static void follow_row(struct table *table, const u64 *key)
{
    if (table->prefixes)
        prefixes_put(table->prefixes, key, store_find(&table->rows, key));
}

void table_put(struct table *table, const u64 *key, const u8 *entry)
{
    store_put(&table->rows, key, entry);
    follow_row(table, key);
    table->stale = true;
}

static void put(struct table *table, const struct row *row, struct span note)
{
    table_put(table, row->key, row->entry);
    set_note(table, row->key, note);
}

struct status table_insert(struct table *table, struct row *row, struct span note, const struct direct_values *values)
{
    if (store_find(&table->rows, row->key))
        return FAILURE(ALREADY_EXISTS, "the entry exists; use MODIFY to change its action");
    if (table->rows.live >= table->spec->size)
        return FAILURE(RESOURCE_EXHAUSTED, "the table is full");
    direct_attach(table, row->entry, values);
    put(table, row, note);
    return SUCCESS;
}

struct status table_modify(struct table *table, struct row *row, struct span note, const struct direct_values *values)
{
    if (!store_find(&table->rows, row->key))
        return FAILURE(NOT_FOUND, "no such entry");
    direct_write(table, row->key, values);
    direct_inherit(table, row->key, row->entry);
    put(table, row, note);
    return SUCCESS;
}

struct status table_delete(struct table *table, const struct row *row)
{
    const u8 *entry = store_find(&table->rows, row->key);
    if (!entry)
        return FAILURE(NOT_FOUND, "no such entry");
    direct_release(table, direct_cell(table, entry));
    store_remove(&table->rows, row->key);
    follow_row(table, row->key);
    set_note(table, row->key, (struct span){0});
    table->stale = true;
    return SUCCESS;
}

void table_set_default(struct table *table, const u8 *entry, struct span note)
{
    const struct table_spec *spec = table->spec;
    const u8 *old = spec->view->miss;
    u8 *copy = memcpy(allocate(spec->entry_bytes), entry, spec->entry_bytes);
    copy[ENTRY_STATE] = SLOT_EMPTY;
    RELEASE(spec->view->miss, copy);
    workers_synchronize();
    free((void *)old);
    table->miss_note.size = 0;
    put_raw(&table->miss_note, note);
    table->stale = true;
}

/* One entry for every possible key, the default among them, so that a lookup is a single index. */
static u8 *direct_build(const struct table *table)
{
    size_t n = (size_t)1 << table->spec->index_bits, bytes = table->spec->entry_bytes, cursor = 0;
    u8 *entries = allocate(n * bytes);
    for (size_t i = 0; i < n; i++)
        memcpy(entries + i * bytes, table->spec->view->miss, bytes);
    for (const u64 *key; (key = store_next(&table->rows, &cursor));)
        memcpy(entries + *key * bytes, key + 1, bytes);
    return entries;
}

static struct classifier **ternary_build(const struct table *table)
{
    size_t n = (size_t)1 << table->spec->index_bits;
    struct classifier **classifiers = allocate(n * sizeof *classifiers);
    for (size_t i = 0; i < n; i++)
        classifiers[i] = classifier_build(table->spec, &table->rows, i);
    return classifiers;
}

static u64 fields_in_use(const struct table *table)
{
    const struct table_spec *spec = table->spec;
    u64 masks[MAX_KEY_WORDS + 1] = {0}, fields = 0;
    size_t cursor = 0;
    for (const u64 *key; (key = store_next(&table->rows, &cursor));)
        for (unsigned w = 0; w < spec->key_words; w++)
            masks[w] |= key[spec->key_words + w];
    for (unsigned f = 0; f < spec->n_fields; f++) {
        const struct key_field *field = &spec->fields[f];
        u128 mask = ((u128)masks[field->word + 1] << 64 | masks[field->word]) >> field->shift;
        fields |= (u64)(mask << (128 - field->bits) != 0) << f;
    }
    return fields;
}

/* A burst may run code that leaves out the fields not in use. So it must learn of a field before it sees a row. */
static void ternary_publish(struct table *table)
{
    struct table_view *view = table->spec->view;
    u64 fields = fields_in_use(table);
    if (fields & ~view->fields_in_use) {
        RELEASE(view->fields_in_use, view->fields_in_use | fields);
        workers_synchronize();
    }
    RELEASE(view->index, ternary_build(table));
    RELEASE(view->fields_in_use, fields);
}

static void derived_free(const struct table_spec *spec, const void *index)
{
    for (size_t i = 0; index && spec->kind == TABLE_TERNARY && i < (size_t)1 << spec->index_bits; i++)
        classifier_free(((struct classifier *const *)index)[i]);
    if (spec->kind == TABLE_DIRECT || spec->kind == TABLE_TERNARY)
        free((void *)index);
}

void table_commit(struct table *table)
{
    RELEASE(table->spec->view->has_rows, table->rows.live > 0);
    const struct table_spec *spec = table->spec;
    store_settle(&table->rows);
    store_settle(&table->notes);
    if (table->prefixes)
        prefixes_commit(table->prefixes, table->rows.live);
    if (table->stale && (spec->kind == TABLE_DIRECT || spec->kind == TABLE_TERNARY)) {
        const void *old = spec->view->index;
        if (spec->kind == TABLE_DIRECT)
            RELEASE(spec->view->index, direct_build(table));
        else
            ternary_publish(table);
        workers_synchronize();
        derived_free(spec, old);
    }
    table->direct.settled = table->direct.end;
    table->stale = false;
}

void table_init(struct table *table, const struct table_spec *spec, struct counters *counters)
{
    unsigned words = has_masks(spec) ? 2 * spec->key_words + 1 : spec->key_words;
    *table = (struct table){.spec = spec};
    *spec->view = (struct table_view){0};
    store_init(&table->rows, words, spec->entry_bytes, spec->kind == TABLE_HASHED ? &spec->view->index : NULL);
    store_init(&table->notes, words, sizeof(struct note_entry), NULL);
    table->prefixes = spec->kind == TABLE_PREFIX ? prefixes_new(spec) : NULL;
    direct_init(table, counters);
    for (size_t i = 0; i < spec->n_initial; i++) {
        u8 entry[MAX_ENTRY_BYTES];
        memcpy(entry, spec->initial_entries + i * spec->entry_bytes, spec->entry_bytes);
        direct_attach(table, entry, &(struct direct_values){0});
        table_put(table, spec->initial_keys + i * words, entry);
    }
    table_set_default(table, spec->initial_default, (struct span){0});
    table_commit(table);
}

void table_free(struct table *table)
{
    size_t cursor = 0;
    for (const u64 *key; (key = store_next(&table->notes, &cursor));)
        free((void *)table_note(table, key).bytes);
    derived_free(table->spec, table->spec->view->index);
    if (table->prefixes)
        prefixes_free(table->prefixes);
    free((void *)table->spec->view->miss);
    direct_free(table);
    free(table->miss_note.bytes);
    free(table->rows.slots);
    free(table->notes.slots);
}
