/* The cells of counters and meters, and P4Runtime's messages for what they hold. */
#pragma once

#include "support.h"
#include "wire.h"

/* Each worker adds to its own copy of the cells. Copy `n_workers` holds what writes have added or taken. */
struct counters {
    unsigned n_workers;
    size_t n_cells;
    struct count **copies;
};

void counters_init(struct counters *counters, unsigned n_workers, size_t n_cells);
void counters_free(struct counters *counters);
struct count counter_total(const struct counters *counters, size_t cell);
void counter_add(struct counters *counters, size_t cell, struct count more);
void counter_set(struct counters *counters, size_t cell, struct count wanted);
struct count count_parse(struct span data);
void count_encode(struct buffer *out, u32 field, struct count count);

/* Without a configuration, a meter marks everything green, and is not encoded. */
struct status meter_parse(const struct field *config, struct meter *wanted);
void meter_set(struct meter *meter, const struct meter *wanted);
void meter_encode(struct buffer *out, u32 field, const struct meter *meter);

/* CounterEntry, MeterEntry and RegisterEntry are numbered alike. */
enum { CELL_ARRAY_ID = 1, CELL_INDEX = 2, CELL_CONTENT = 3, CELL_COLOUR_COUNTS = 4 };

#define NO_COLOUR_COUNTS FAILURE(UNIMPLEMENTED, "meters do not count by colour")
