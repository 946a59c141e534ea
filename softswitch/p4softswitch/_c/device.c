#include "device.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "table_entry.h"

enum { WRITE_UPDATES = 4, UPDATE_TYPE = 1, UPDATE_ENTITY = 2, READ_ENTITIES = 2, RESPONSE_ENTITIES = 1 };
enum entity { TABLE_ENTRY = 2, METER_ENTRY = 5, COUNTER_ENTRY = 7 };
enum { RESPONSE_BYTES = 256 << 10 };

#define NO_SUCH_ID FAILURE(INVALID_ARGUMENT, "no such P4 id")
#define NO_SUCH_ENTITY FAILURE(UNIMPLEMENTED, "only table, counter and meter entries are supported")

struct device *running_device;

void device_unload(void)
{
    struct device *device = running_device;
    if (!device)
        return;
    RELEASE(running_device, NULL);
    workers_synchronize();
    for (u32 t = 0; t < device->pipeline->n_tables; t++)
        table_free(&device->tables[t]);
    counters_free(&device->counters);
    dlclose(device->library);
    free(device->tables);
    free(device);
}

struct status device_load(const char *path, unsigned n_workers)
{
    void *library = dlopen(path, RTLD_NOW);
    const struct pipeline *pipeline = library ? dlsym(library, "pipeline") : NULL;
    if (!pipeline)
        return FAILURE(INTERNAL, dlerror());
    /* The old program goes first because it may be the same library, whose variables the two would share. */
    device_unload();
    struct device *device = allocate(sizeof *device);
    *device = (struct device){library, pipeline, allocate(pipeline->n_tables * sizeof(struct table)), {0}};
    for (u32 t = 0; t < pipeline->n_tables; t++)
        table_init(&device->tables[t], &pipeline->tables[t]);
    for (u32 m = 0; m < pipeline->n_meters; m++)
        for (u32 i = 0; i < pipeline->meters[m].size; i++)
            pipeline->meter_cells[pipeline->meters[m].first + i].configured = false;
    counters_init(&device->counters, n_workers, pipeline->counter_cells);
    RELEASE(running_device, device);
    return SUCCESS;
}

/* Every entry that is supported has its object's id as field 1. */
static u64 object_id(struct span entry)
{
    u64 id = 0;
    for (struct field field; next_field(&entry, &field);)
        if (field.number == 1)
            id = field.integer;
    return id;
}

static struct table *find_table(u64 id)
{
    for (u32 t = 0; id && t < running_device->pipeline->n_tables; t++)
        if (running_device->tables[t].spec->id == id)
            return &running_device->tables[t];
    return NULL;
}

static const struct array_spec *arrays_of(enum entity kind, u32 *n)
{
    const struct pipeline *pipeline = running_device->pipeline;
    *n = kind == COUNTER_ENTRY ? pipeline->n_counters : pipeline->n_meters;
    return kind == COUNTER_ENTRY ? pipeline->counters : pipeline->meters;
}

static const struct array_spec *find_array(enum entity kind, u64 id)
{
    u32 n;
    const struct array_spec *arrays = arrays_of(kind, &n);
    for (u32 i = 0; id && i < n; i++)
        if (arrays[i].id == id)
            return &arrays[i];
    return NULL;
}

static struct status parse_index(const struct array_spec *array, const struct message *entry, u64 *index)
{
    *index = decode_oneof(entry->at[CELL_INDEX].span).integer;
    if ((i64)*index < 0)
        return FAILURE(INVALID_ARGUMENT, "an index cannot be negative");
    return *index < array->size ? SUCCESS : FAILURE(UNKNOWN, "the index is past the end of the array");
}

static struct status write_cell(enum entity kind, enum update_type type, struct span bytes)
{
    struct message entry;
    decode(bytes, &entry);
    const struct array_spec *array = find_array(kind, entry.at[CELL_ARRAY_ID].integer);
    if (!array)
        return NO_SUCH_ID;
    if (!entry.at[CELL_INDEX].number)
        return FAILURE(UNIMPLEMENTED, "a write needs an index");
    if (type == INSERT || (type == DELETE && kind == METER_ENTRY))
        return FAILURE(INVALID_ARGUMENT, "counters and meters can only be modified");
    u64 index;
    TRY(parse_index(array, &entry, &index));
    size_t cell = array->first + index;
    if (kind == METER_ENTRY)
        return meter_write(&running_device->pipeline->meter_cells[cell], &entry.at[CELL_CONTENT]);
    counter_write(&running_device->counters, cell, type == DELETE ? (struct span){0} : entry.at[CELL_CONTENT].span);
    return SUCCESS;
}

/* `open` is the table with uncommitted changes. Committing it before another is touched keeps the order. */
static struct status write_update(struct span bytes, struct table **open)
{
    struct message update;
    decode(bytes, &update);
    struct field entity = decode_oneof(update.at[UPDATE_ENTITY].span);
    u64 type = update.at[UPDATE_TYPE].integer;
    if (!entity.number)
        return FAILURE(UNKNOWN, "the update has no entity");
    if (type < INSERT || type > DELETE)
        return FAILURE(INVALID_ARGUMENT, "the update has no valid type");
    if (entity.number == COUNTER_ENTRY || entity.number == METER_ENTRY)
        return write_cell(entity.number, type, entity.span);
    if (entity.number != TABLE_ENTRY)
        return NO_SUCH_ENTITY;
    struct table *table = find_table(object_id(entity.span));
    if (!table)
        return NO_SUCH_ID;
    if (*open && *open != table)
        table_commit(*open);
    *open = table;
    return table_entry_write(table, type, entity.span);
}

void device_write(struct span request, void (*failed)(u32 index, struct status))
{
    struct table *open = NULL;
    u32 index = 0;
    for (struct field field; next_field(&request, &field);) {
        if (field.number != WRITE_UPDATES)
            continue;
        struct status status = write_update(field.span, &open);
        if (status.code != OK)
            failed(index, status);
        index++;
    }
    if (open)
        table_commit(open);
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

static struct status read_array(const struct array_spec *array, struct span request)
{
    static struct buffer out;
    struct message entry;
    decode(request, &entry);
    u64 index = 0, end = array->size;
    if (entry.at[CELL_INDEX].number) {
        TRY(parse_index(array, &entry, &index));
        end = index + 1;
    }
    for (; index < end; index++) {
        out.size = 0;
        put_integer(&out, CELL_ARRAY_ID, array->id);
        size_t start = begin_message(&out, CELL_INDEX);
        put_integer(&out, 1, index);
        end_message(&out, start);
        if (reading.kind == COUNTER_ENTRY)
            counter_encode(&out, &running_device->counters, array->first + index);
        else
            meter_encode(&out, &running_device->pipeline->meter_cells[array->first + index]);
        found((struct span){out.bytes, out.size});
    }
    return SUCCESS;
}

/* An id of zero selects every object that P4Info lists. */
static struct status read_entity(struct field entity)
{
    u64 id = object_id(entity.span);
    reading.kind = entity.number;
    if (entity.number == TABLE_ENTRY) {
        if (id && !find_table(id))
            return NO_SUCH_ID;
        for (u32 t = 0; t < running_device->pipeline->n_tables; t++) {
            const struct table *table = &running_device->tables[t];
            if (table->spec->id && (!id || table->spec->id == id))
                TRY(table_entry_read(table, entity.span, found));
        }
    } else if (entity.number == COUNTER_ENTRY || entity.number == METER_ENTRY) {
        if (id && !find_array(entity.number, id))
            return NO_SUCH_ID;
        u32 n;
        const struct array_spec *arrays = arrays_of(entity.number, &n);
        for (u32 i = 0; i < n; i++)
            if (arrays[i].id && (!id || arrays[i].id == id))
                TRY(read_array(&arrays[i], entity.span));
    } else {
        return NO_SUCH_ENTITY;
    }
    return SUCCESS;
}

struct status device_read(struct span request, void (*respond)(struct span))
{
    reading.respond = respond;
    reading.response.size = 0;
    for (struct field field; next_field(&request, &field);)
        if (field.number == READ_ENTITIES)
            TRY(read_entity(decode_oneof(field.span)));
    flush_response();
    return SUCCESS;
}
