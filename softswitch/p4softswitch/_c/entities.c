#include "entities.h"

#include "direct_entry.h"
#include "registers.h"
#include "report.h"
#include "sessions.h"

enum { WRITE_UPDATES = 4, UPDATE_TYPE = 1, UPDATE_ENTITY = 2, READ_ENTITIES = 2, RESPONSE_ENTITIES = 1 };
enum entity {
    TABLE_ENTRY = 2, METER_ENTRY = 5, DIRECT_METER_ENTRY, COUNTER_ENTRY, DIRECT_COUNTER_ENTRY, REPLICATION_ENTRY,
    REGISTER_ENTRY = 11,
};
enum { LAST_ENTITY = 12, RESPONSE_BYTES = 256 << 10 };

#define NO_SUCH_ID FAILURE(INVALID_ARGUMENT, "no such P4 id")
#define NO_ENTITY FAILURE(INVALID_ARGUMENT, "the entity is not set")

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
    *n = kind == COUNTER_ENTRY ? pipeline->n_counters : kind == METER_ENTRY ? pipeline->n_meters : pipeline->n_registers;
    return kind == COUNTER_ENTRY ? pipeline->counters : kind == METER_ENTRY ? pipeline->meters : pipeline->registers;
}

/* The cells of one array that a CounterEntry, MeterEntry or RegisterEntry names: one, or without an index all. */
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

static struct status write_cells(struct device *device, struct field entity)
{
    const struct pipeline *pipeline = device->pipeline;
    struct message entry;
    struct selection cells;
    struct meter meter;
    TRY(decode_cell(entity, &entry));
    TRY(select_cells(device, entity.number, &entry, &cells));
    const struct field *content = &entry.at[CELL_CONTENT];
    if (entity.number == METER_ENTRY)
        TRY(meter_parse(content, &meter));
    if (entity.number == REGISTER_ENTRY)
        registers_share(pipeline);
    for (size_t cell = cells.array->first + cells.start; cell < cells.array->first + cells.end; cell++)
        if (entity.number == METER_ENTRY)
            meter_set(&pipeline->meter_cells[cell], &meter);
        else if (entity.number == REGISTER_ENTRY)
            TRY(register_write(pipeline, cells.array - pipeline->registers, cell, content->span));
        else if (content->number)
            counter_set(&device->counters, cell, count_parse(content->span));
    return SUCCESS;
}

static enum direct_kind direct_kind_of(struct field entity)
{
    return entity.number == DIRECT_COUNTER_ENTRY ? DIRECT_COUNTER : DIRECT_METER;
}

/* Of a table's entry, or of that of a direct resource. */
static u64 table_id(struct field entity)
{
    bool direct = entity.number != TABLE_ENTRY;
    return object_id(direct ? last_field(entity.span, DIRECT_TABLE_ENTRY, DIRECT_TABLE_ENTRY).span : entity.span);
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
    if (entity.number == REPLICATION_ENTRY)
        return session_write(device->pipeline->shared, type, entity.span);
    bool indexed = entity.number == COUNTER_ENTRY || entity.number == METER_ENTRY || entity.number == REGISTER_ENTRY;
    bool direct = entity.number == DIRECT_COUNTER_ENTRY || entity.number == DIRECT_METER_ENTRY;
    if ((indexed || direct) && type != MODIFY)
        return FAILURE(INVALID_ARGUMENT, "counters, meters and registers can only be modified");
    if (indexed)
        return write_cells(device, entity);
    if (!direct && entity.number != TABLE_ENTRY)
        return FAILURE(UNIMPLEMENTED, "only tables, counters, meters, registers and clone sessions are supported");
    struct table *table = find_table(device, table_id(entity));
    if (!table)
        return NO_SUCH_ID;
    if (*open && *open != table)
        table_commit(*open);
    *open = table;
    if (direct)
        return direct_entry_write(table, direct_kind_of(entity), entity.span);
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
    registers_unshare(device->pipeline);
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
    const struct pipeline *pipeline = device->pipeline;
    if (reading.kind == REGISTER_ENTRY)
        registers_share(pipeline);
    for (u64 index = cells.start; index < cells.end; index++) {
        out.size = 0;
        put_integer(&out, CELL_ARRAY_ID, cells.array->id);
        size_t start = begin_message(&out, CELL_INDEX);
        put_integer(&out, 1, index);
        end_message(&out, start);
        if (reading.kind == COUNTER_ENTRY)
            count_encode(&out, CELL_CONTENT, counter_total(&device->counters, cells.array->first + index));
        else if (reading.kind == METER_ENTRY)
            meter_encode(&out, CELL_CONTENT, &pipeline->meter_cells[cells.array->first + index]);
        else
            register_encode(&out, CELL_CONTENT, pipeline, cells.array - pipeline->registers, index);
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

static struct status read_tables(const struct device *device, struct field entity)
{
    u64 id = table_id(entity);
    if (id && !find_table(device, id))
        return NO_SUCH_ID;
    for (u32 t = 0; t < device->pipeline->n_tables; t++) {
        const struct table *table = &device->tables[t];
        if (!table->spec->id || (id && table->spec->id != id))
            continue;
        if (entity.number == TABLE_ENTRY)
            TRY(table_entry_read(table, entity.span, found));
        else if (id || has_direct(table, direct_kind_of(entity)))
            TRY(direct_entry_read(table, direct_kind_of(entity), entity.span, found));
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
    case DIRECT_COUNTER_ENTRY:
    case DIRECT_METER_ENTRY:
        return read_tables(device, entity);
    case COUNTER_ENTRY:
    case METER_ENTRY:
    case REGISTER_ENTRY:
        return read_cells(device, entity);
    case REPLICATION_ENTRY:
        return sessions_read(device->pipeline->shared, entity.span, found);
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
    registers_unshare(device->pipeline);
    flush_response();
    report_send(&report, respond);
}
