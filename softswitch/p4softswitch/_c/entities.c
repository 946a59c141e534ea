#include "entities.h"

#include "report.h"
#include "table_entry.h"

enum { WRITE_UPDATES = 4, UPDATE_TYPE = 1, UPDATE_ENTITY = 2, READ_ENTITIES = 2, RESPONSE_ENTITIES = 1 };
enum entity { TABLE_ENTRY = 2, METER_ENTRY = 5, DIRECT_METER_ENTRY, COUNTER_ENTRY, DIRECT_COUNTER_ENTRY };
enum { LAST_ENTITY = 12, RESPONSE_BYTES = 256 << 10 };

#define NO_SUCH_ID FAILURE(INVALID_ARGUMENT, "no such P4 id")
#define NO_ENTITY FAILURE(INVALID_ARGUMENT, "the entity is not set")
#define NO_DIRECT_RESOURCE FAILURE(INVALID_ARGUMENT, "no table has a direct meter or counter")

/* An entry has its object's id as field 1. */
static u64 object_id(struct span entry)
{
    return last_field(entry, 1, 1).integer;
}

static struct table *find_table(const struct device *device, u64 id)
{
    for (u32 t = 0; id && t < device->pipeline->n_tables; t++)
        if (device->tables[t].spec->id == id)
            return &device->tables[t];
    return NULL;
}

static const struct array_spec *arrays_of(const struct pipeline *pipeline, enum entity kind, u32 *n)
{
    *n = kind == COUNTER_ENTRY ? pipeline->n_counters : pipeline->n_meters;
    return kind == COUNTER_ENTRY ? pipeline->counters : pipeline->meters;
}

/* The cells of one array that a CounterEntry or MeterEntry names: one, or without an index all. */
struct selection {
    const struct array_spec *array;
    u64 start, end;
};

static struct status select_cells(const struct device *device, enum entity kind, const struct message *entry,
                                  struct selection *cells)
{
    u32 n;
    u64 id = entry->at[CELL_ARRAY_ID].integer;
    const struct array_spec *arrays = arrays_of(device->pipeline, kind, &n), *array = arrays;
    while (n && array->id != id)
        array++, n--;
    if (!id || !n)
        return NO_SUCH_ID;
    *cells = (struct selection){array, 0, array->size};
    if (!entry->at[CELL_INDEX].number)
        return SUCCESS;
    u64 index = last_field(entry->at[CELL_INDEX].span, 1, 1).integer;
    if ((i64)index < 0)
        return FAILURE(INVALID_ARGUMENT, "an index cannot be negative");
    *cells = (struct selection){array, index, index + 1};
    return index < array->size ? SUCCESS : FAILURE(OUT_OF_RANGE, "the index is past the end of the array");
}

static struct status decode_cell(struct field entity, struct message *entry)
{
    decode(entity.span, entry);
    return entity.number == METER_ENTRY && entry->at[CELL_COLOUR_COUNTS].number ? NO_COLOUR_COUNTS : SUCCESS;
}

static struct status write_cells(struct device *device, enum update_type type, struct field entity)
{
    if (type != MODIFY)
        return FAILURE(INVALID_ARGUMENT, "counters and meters can only be modified");
    struct message entry;
    struct selection cells;
    TRY(decode_cell(entity, &entry));
    TRY(select_cells(device, entity.number, &entry, &cells));
    const struct field *content = &entry.at[CELL_CONTENT];
    for (size_t cell = cells.array->first + cells.start; cell < cells.array->first + cells.end; cell++)
        if (entity.number == METER_ENTRY)
            TRY(meter_write(&device->pipeline->meter_cells[cell], content));
        else if (content->number)
            counter_write(&device->counters, cell, content->span);
    return SUCCESS;
}

/* `open` is the table with uncommitted changes. Committing it before another is touched keeps the order. */
static struct status write_update(struct device *device, struct span bytes, struct table **open)
{
    struct message update;
    decode(bytes, &update);
    struct field entity = last_field(update.at[UPDATE_ENTITY].span, 1, LAST_ENTITY);
    u64 type = update.at[UPDATE_TYPE].integer;
    if (!entity.number)
        return NO_ENTITY;
    if (type < INSERT || type > DELETE)
        return FAILURE(INVALID_ARGUMENT, "the update has no valid type");
    if (entity.number == COUNTER_ENTRY || entity.number == METER_ENTRY)
        return write_cells(device, type, entity);
    if (entity.number == DIRECT_COUNTER_ENTRY || entity.number == DIRECT_METER_ENTRY)
        return NO_DIRECT_RESOURCE;
    if (entity.number != TABLE_ENTRY)
        return FAILURE(UNIMPLEMENTED, "only table, counter and meter entries are supported");
    struct table *table = find_table(device, object_id(entity.span));
    if (!table)
        return NO_SUCH_ID;
    if (*open && *open != table)
        table_commit(*open);
    *open = table;
    return table_entry_write(table, type, entity.span);
}

void entities_write(struct device *device, struct span request, void (*respond)(struct span))
{
    struct report report = {0};
    struct table *open = NULL;
    for (struct field field; next_field(&request, &field);)
        if (field.number == WRITE_UPDATES)
            report_add(&report, write_update(device, field.span, &open));
    if (open)
        table_commit(open);
    report_send(&report, respond);
}

/* The Read in progress. */
static struct {
    struct buffer response;
    enum entity kind;
    void (*respond)(struct span);
} reading;

static void flush_response(void)
{
    reading.respond((struct span){reading.response.bytes, reading.response.size});
    reading.response.size = 0;
}

static void found(struct span entry)
{
    if (reading.response.size >= RESPONSE_BYTES)
        flush_response();
    size_t start = begin_message(&reading.response, RESPONSE_ENTITIES);
    put_bytes(&reading.response, reading.kind, entry);
    end_message(&reading.response, start);
}

static void read_selection(const struct device *device, struct selection cells)
{
    static struct buffer out;
    for (u64 index = cells.start; index < cells.end; index++) {
        out.size = 0;
        put_integer(&out, CELL_ARRAY_ID, cells.array->id);
        size_t start = begin_message(&out, CELL_INDEX);
        put_integer(&out, 1, index);
        end_message(&out, start);
        if (reading.kind == COUNTER_ENTRY)
            counter_encode(&out, &device->counters, cells.array->first + index);
        else
            meter_encode(&out, &device->pipeline->meter_cells[cells.array->first + index]);
        found((struct span){out.bytes, out.size});
    }
}

/* Here and for tables, an id of zero selects every object that P4Info lists. */
static struct status read_cells(const struct device *device, struct field entity)
{
    struct message entry;
    TRY(decode_cell(entity, &entry));
    if (entry.at[CELL_ARRAY_ID].integer) {
        struct selection cells;
        TRY(select_cells(device, entity.number, &entry, &cells));
        read_selection(device, cells);
        return SUCCESS;
    }
    u32 n;
    const struct array_spec *arrays = arrays_of(device->pipeline, entity.number, &n);
    for (u32 i = 0; i < n; i++)
        if (arrays[i].id)
            read_selection(device, (struct selection){&arrays[i], 0, arrays[i].size});
    return SUCCESS;
}

static struct status read_tables(const struct device *device, struct span request)
{
    u64 id = object_id(request);
    if (id && !find_table(device, id))
        return NO_SUCH_ID;
    for (u32 t = 0; t < device->pipeline->n_tables; t++) {
        const struct table *table = &device->tables[t];
        if (table->spec->id && (!id || table->spec->id == id))
            TRY(table_entry_read(table, request, found));
    }
    return SUCCESS;
}

/* No program that loads has an object of any other kind, so a wildcard for those finds nothing. */
static struct status read_entity(const struct device *device, struct field entity)
{
    reading.kind = entity.number;
    switch (entity.number) {
    case 0:
        return NO_ENTITY;
    case TABLE_ENTRY:
        return read_tables(device, entity.span);
    case COUNTER_ENTRY:
    case METER_ENTRY:
        return read_cells(device, entity);
    case DIRECT_COUNTER_ENTRY:
    case DIRECT_METER_ENTRY:
        return object_id(last_field(entity.span, 1, 1).span) ? NO_DIRECT_RESOURCE : SUCCESS;
    default:
        return object_id(entity.span) ? NO_SUCH_ID : SUCCESS;
    }
}

void entities_read(const struct device *device, struct span request, void (*respond)(struct span))
{
    struct report report = {0};
    reading.respond = respond;
    for (struct field field; next_field(&request, &field);)
        if (field.number == READ_ENTITIES)
            report_add(&report, read_entity(device, last_field(field.span, 1, LAST_ENTITY)));
    flush_response();
    report_send(&report, respond);
}
