#include "cells.h"

#include <stdlib.h>

enum { BYTE_COUNT = 1, PACKET_COUNT = 2 };
enum { COMMITTED_RATE = 1, COMMITTED_BURST = 2, PEAK_RATE = 3, PEAK_BURST = 4, EXCESS_BURST = 5 };

void counters_init(struct counters *counters, unsigned n_workers, size_t n_cells)
{
    counters->n_workers = n_workers;
    counters->n_cells = n_cells;
    counters->copies = allocate((n_workers + 1) * sizeof *counters->copies);
    for (unsigned i = 0; i <= n_workers; i++)
        counters->copies[i] = map_zeros(n_cells * sizeof(struct count));
}

void counters_free(struct counters *counters)
{
    for (unsigned i = 0; i <= counters->n_workers; i++)
        unmap(counters->copies[i], counters->n_cells * sizeof(struct count));
    free(counters->copies);
}

struct count counter_total(const struct counters *counters, size_t cell)
{
    struct count total = {0};
    for (unsigned i = 0; i <= counters->n_workers; i++) {
        total.packets += ACQUIRE(counters->copies[i][cell].packets);
        total.bytes += ACQUIRE(counters->copies[i][cell].bytes);
    }
    return total;
}

/* Here and for meters, a cell that stays as it is must not be written, or it would take memory. */
void counter_add(struct counters *counters, size_t cell, struct count more)
{
    struct count *written = &counters->copies[counters->n_workers][cell];
    if (more.packets || more.bytes)
        *written = (struct count){written->packets + more.packets, written->bytes + more.bytes};
}

void counter_set(struct counters *counters, size_t cell, struct count wanted)
{
    struct count total = counter_total(counters, cell);
    counter_add(counters, cell, (struct count){wanted.packets - total.packets, wanted.bytes - total.bytes});
}

struct count count_parse(struct span data)
{
    struct message given;
    decode(data, &given);
    return (struct count){given.at[PACKET_COUNT].integer, given.at[BYTE_COUNT].integer};
}

void count_encode(struct buffer *out, u32 field, struct count count)
{
    size_t start = begin_message(out, field);
    put_integer(out, BYTE_COUNT, count.bytes);
    put_integer(out, PACKET_COUNT, count.packets);
    end_message(out, start);
}

static void refill(struct bucket *bucket, u64 elapsed_ns)
{
    bucket->tokens += 1e-9 * elapsed_ns * bucket->rate;
    if (bucket->tokens > bucket->burst)
        bucket->tokens = bucket->burst;
}

static bool take(struct bucket *bucket, u32 amount)
{
    if (bucket->tokens < amount)
        return false;
    bucket->tokens -= amount;
    return true;
}

/* The colour-blind two-rate marker of RFC 2698. */
enum colour meter_execute(struct meter *meter, u32 amount, u64 now_ns)
{
    spin_lock(&meter->locked);
    if (now_ns > meter->updated_ns) { /* Another worker's burst may have begun later. */
        refill(&meter->peak, now_ns - meter->updated_ns);
        refill(&meter->committed, now_ns - meter->updated_ns);
        meter->updated_ns = now_ns;
    }
    enum colour colour = !take(&meter->peak, amount) ? RED : !take(&meter->committed, amount) ? YELLOW : GREEN;
    spin_unlock(&meter->locked);
    return colour;
}

struct status meter_parse(const struct field *config, struct meter *wanted)
{
    *wanted = (struct meter){.configured = config->number};
    if (!wanted->configured)
        return SUCCESS;
    struct message given;
    decode(config->span, &given);
    const struct field *at = given.at;
    for (unsigned number = COMMITTED_RATE; number <= PEAK_BURST; number++)
        if ((i64)at[number].integer < 0)
            return FAILURE(INVALID_ARGUMENT, "a meter's rates and bursts cannot be negative");
    if (at[EXCESS_BURST].integer)
        return FAILURE(INVALID_ARGUMENT, "a meter of two rates has no excess burst");
    if (at[COMMITTED_RATE].integer > at[PEAK_RATE].integer)
        return FAILURE(INVALID_ARGUMENT, "a meter's committed rate cannot exceed its peak rate");
    u64 committed_burst = at[COMMITTED_BURST].integer, peak_burst = at[PEAK_BURST].integer;
    wanted->committed = (struct bucket){at[COMMITTED_RATE].integer, committed_burst, committed_burst};
    wanted->peak = (struct bucket){at[PEAK_RATE].integer, peak_burst, peak_burst};
    return SUCCESS;
}

void meter_set(struct meter *meter, const struct meter *wanted)
{
    if (wanted->configured) {
        spin_lock(&meter->locked);
        meter->committed = wanted->committed;
        meter->peak = wanted->peak;
        meter->updated_ns = monotonic_ns();
        spin_unlock(&meter->locked);
    }
    if (meter->configured != wanted->configured)
        RELEASE(meter->configured, wanted->configured);
}

void meter_encode(struct buffer *out, u32 field, const struct meter *meter)
{
    if (!meter->configured)
        return;
    size_t start = begin_message(out, field);
    put_integer(out, COMMITTED_RATE, meter->committed.rate);
    put_integer(out, COMMITTED_BURST, meter->committed.burst);
    put_integer(out, PEAK_RATE, meter->peak.rate);
    put_integer(out, PEAK_BURST, meter->peak.burst);
    end_message(out, start);
}
