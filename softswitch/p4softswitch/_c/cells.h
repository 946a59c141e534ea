/* Indexed counters and meters, and P4Runtime's entries for them. */
#pragma once

#include "support.h"
#include "wire.h"

/* Each worker adds to its own copy of the cells. Copy `n_workers` holds what writes have added or taken. */
struct counters {
    unsigned n_workers;
    struct count **copies;
};

void counters_init(struct counters *counters, unsigned n_workers, size_t n_cells);
void counters_free(struct counters *counters);
void counter_write(struct counters *counters, size_t cell, struct span data);
void counter_encode(struct buffer *out, const struct counters *counters, size_t cell);

/* Without a configuration, a meter marks everything green. */
struct status meter_write(struct meter *meter, const struct field *config);
void meter_encode(struct buffer *out, const struct meter *meter);

/* CounterEntry and MeterEntry are numbered alike. */
enum { CELL_ARRAY_ID = 1, CELL_INDEX = 2, CELL_CONTENT = 3, CELL_COLOUR_COUNTS = 4 };

#define NO_COLOUR_COUNTS FAILURE(UNIMPLEMENTED, "meters do not count by colour")
