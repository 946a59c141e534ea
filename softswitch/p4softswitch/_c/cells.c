#include "cells.h"

#include <sched.h>
#include <stdlib.h>

enum { BYTE_COUNT = 1, PACKET_COUNT = 2 };
enum { COMMITTED_RATE = 1, COMMITTED_BURST = 2, PEAK_RATE = 3, PEAK_BURST = 4, EXCESS_BURST = 5 };
enum { GREEN, YELLOW, RED };

void counters_init(struct counters *counters, unsigned n_workers, size_t n_cells)
{
    counters->n_workers = n_workers;
    counters->copies = allocate((n_workers + 1) * sizeof *counters->copies);
    for (unsigned i = 0; i <= n_workers; i++)
        counters->copies[i] = allocate(n_cells * sizeof(struct count));
}

void counters_free(struct counters *counters)
{
    for (unsigned i = 0; i <= counters->n_workers; i++)
        free(counters->copies[i]);
    free(counters->copies);
}

static struct count counter_total(const struct counters *counters, size_t cell)
{
    struct count total = {0};
    for (unsigned i = 0; i <= counters->n_workers; i++) {
        total.packets += ACQUIRE(counters->copies[i][cell].packets);
        total.bytes += ACQUIRE(counters->copies[i][cell].bytes);
    }
    return total;
}

void counter_write(struct counters *counters, size_t cell, struct span data)
{
    struct message wanted;
    decode(data, &wanted);
    struct count total = counter_total(counters, cell), *written = &counters->copies[counters->n_workers][cell];
    written->packets += wanted.at[PACKET_COUNT].integer - total.packets;
    written->bytes += wanted.at[BYTE_COUNT].integer - total.bytes;
}

void counter_encode(struct buffer *out, const struct counters *counters, size_t cell)
{
    struct count total = counter_total(counters, cell);
    size_t start = begin_message(out, CELL_CONTENT);
    put_integer(out, BYTE_COUNT, total.bytes);
    put_integer(out, PACKET_COUNT, total.packets);
    end_message(out, start);
}

static void meter_lock(struct meter *meter)
{
    while (__atomic_test_and_set(&meter->locked, __ATOMIC_ACQUIRE))
        sched_yield();
}

static void meter_unlock(struct meter *meter)
{
    __atomic_clear(&meter->locked, __ATOMIC_RELEASE);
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
unsigned meter_execute(struct meter *meter, u32 amount)
{
    if (!ACQUIRE(meter->configured))
        return GREEN;
    meter_lock(meter);
    u64 now = monotonic_ns();
    refill(&meter->peak, now - meter->updated_ns);
    refill(&meter->committed, now - meter->updated_ns);
    meter->updated_ns = now;
    unsigned colour = !take(&meter->peak, amount) ? RED : !take(&meter->committed, amount) ? YELLOW : GREEN;
    meter_unlock(meter);
    return colour;
}

struct status meter_write(struct meter *meter, const struct field *config)
{
    if (!config->number) {
        RELEASE(meter->configured, false);
        return SUCCESS;
    }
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
    meter_lock(meter);
    meter->committed = (struct bucket){at[COMMITTED_RATE].integer, committed_burst, committed_burst};
    meter->peak = (struct bucket){at[PEAK_RATE].integer, peak_burst, peak_burst};
    meter->updated_ns = monotonic_ns();
    RELEASE(meter->configured, true);
    meter_unlock(meter);
    return SUCCESS;
}

void meter_encode(struct buffer *out, const struct meter *meter)
{
    if (!meter->configured)
        return;
    size_t start = begin_message(out, CELL_CONTENT);
    put_integer(out, COMMITTED_RATE, meter->committed.rate);
    put_integer(out, COMMITTED_BURST, meter->committed.burst);
    put_integer(out, PEAK_RATE, meter->peak.rate);
    put_integer(out, PEAK_BURST, meter->peak.burst);
    end_message(out, start);
}
