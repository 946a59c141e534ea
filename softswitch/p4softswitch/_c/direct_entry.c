#include "direct_entry.h"

enum { CONTENT = 2, COLOUR_COUNTS = 3 };

bool has_direct(const struct table *table, enum direct_kind kind)
{
    return kind == DIRECT_COUNTER ? table->spec->counted : table->spec->metered;
}

static struct status check(const struct table *table, enum direct_kind kind, const struct message *given)
{
    if (!has_direct(table, kind))
        return NO_SUCH_RESOURCE;
    if (table_entry_is_default(given->at[DIRECT_TABLE_ENTRY].span))
        return NO_DEFAULT_RESOURCE;
    return kind == DIRECT_METER && given->at[COLOUR_COUNTS].number ? NO_COLOUR_COUNTS : SUCCESS;
}

struct status direct_entry_write(struct table *table, enum direct_kind kind, struct span entry)
{
    struct message given;
    struct row row;
    decode(entry, &given);
    TRY(check(table, kind, &given));
    TRY(table_entry_find(table, given.at[DIRECT_TABLE_ENTRY].span, row.key));
    const struct field *content = &given.at[CONTENT];
    struct direct_values values = {.has_meter = kind == DIRECT_METER};
    if (values.has_meter)
        TRY(meter_parse(content, &values.meter));
    else if ((values.has_count = content->number))
        values.count = count_parse(content->span);
    direct_write(table, row.key, &values);
    return SUCCESS;
}

/* The result lasts until the next call. */
static struct span encode(const struct table *table, enum direct_kind kind, const u64 *key, const u8 *entry)
{
    static struct buffer out;
    out.size = 0;
    size_t start = begin_message(&out, DIRECT_TABLE_ENTRY);
    table_entry_encode_key(&out, table->spec, key);
    end_message(&out, start);
    if (kind == DIRECT_COUNTER)
        count_encode(&out, CONTENT, direct_count(table, entry));
    else
        meter_encode(&out, CONTENT, direct_meter(table, entry));
    return (struct span){out.bytes, out.size};
}

struct status direct_entry_read(const struct table *table, enum direct_kind kind, struct span request,
                                void (*found)(struct span))
{
    struct message given;
    decode(request, &given);
    TRY(check(table, kind, &given));
    struct span named = given.at[DIRECT_TABLE_ENTRY].span;
    if (table_entry_has_key(named)) {
        struct row row;
        TRY(table_entry_find(table, named, row.key));
        found(encode(table, kind, row.key, store_find(&table->rows, row.key)));
        return SUCCESS;
    }
    size_t cursor = 0;
    for (const u64 *key; (key = store_next(&table->rows, &cursor));)
        found(encode(table, kind, key, (const u8 *)(key + table->rows.words)));
    return SUCCESS;
}
