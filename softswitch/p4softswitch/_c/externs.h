/* The workers' half of what keeps state: direct counters, meters, registers, the clock and clone sessions.
 *
 * A common path may yet leave its packet to the general code, which starts over. But a meter's colour or an
 * access to a register cannot be taken back. So a common path notes each such effect, and the general code
 * uses the note in place of doing it again.
 *
 * A store that misses the cache holds up every later one. So where nothing in the burst depends on the result, a
 * common path only prefetches the cell of a large counter or register, and the store waits for the burst's end. */
#pragma once

#include "frame.h"

static __attribute__((unused)) struct shared shared;

INLINE u64 timestamp(struct burst *burst)
{
    if (UNLIKELY(!burst->now_ns)) {
        burst->now_ns = monotonic_ns();
        burst->timestamp = (burst->now_ns - shared.started_ns) / 1000 & ((1ull << 48) - 1);
    }
    return burst->timestamp;
}

INLINE void count_packet(struct count *cell, u32 size)
{
    cell->packets++;
    cell->bytes += size;
}

/* For a row with a tally, which lies in the slot that the lookup has just read. Several workers would fight over
 * the few cache lines of a small table, so there each uses its own `cell`. */
INLINE void count_in_slot(struct count *tally, bool large, struct count *cell, u32 size)
{
    if (!shared.several_workers) {
        count_packet(tally, size);
    } else if (large) {
        __atomic_fetch_add(&tally->packets, 1, __ATOMIC_RELAXED);
        __atomic_fetch_add(&tally->bytes, size, __ATOMIC_RELAXED);
    } else {
        count_packet(cell, size);
    }
}

INLINE u128 note_effect(struct burst *burst, size_t packet, void *cell, u128 value)
{
    *burst->effects_end++ = (struct effect){value, cell, packet, 0, 0};
    return value;
}

INLINE struct late_count postpone_count(struct count *cell, u64 size)
{
    __builtin_prefetch(cell, 1);
    return (struct late_count){cell, size};
}

/* For the general code: makes the count that waits, and lets this one wait in its place, if there is one. */
INLINE void count_later(struct burst *burst, struct count *cell, u64 size)
{
    if (burst->late.cell)
        count_packet(burst->late.cell, burst->late.size);
    burst->late = cell ? postpone_count(cell, size) : (struct late_count){0};
}

INLINE void postpone(struct burst *burst, size_t packet, void *cell, u128 value, u16 what, u32 row_offset)
{
    __builtin_prefetch(cell, 1);
    *burst->effects_end++ = (struct effect){value, cell, packet, what, row_offset};
}

/* Before the general code takes a packet. They come in the order of the burst. */
INLINE void start_over(struct burst *burst, size_t packet)
{
    while (burst->effects < burst->effects_end && burst->effects->packet < packet)
        burst->effects++;
    burst->packet = packet;
    burst->copies_left = MAX_COPIES;
}

/* What a common path has done to this cell for the packet, or NULL. Each note serves once. */
INLINE const struct effect *earlier_effect(struct burst *burst, const void *cell)
{
    for (struct effect *note = burst->effects; note < burst->effects_end && note->packet == burst->packet; note++) {
        if (note->cell == cell) {
            note->cell = NULL;
            return note;
        }
    }
    return NULL;
}

INLINE unsigned colour_now(struct burst *burst, struct meter *meter, u32 amount)
{
    timestamp(burst);
    return meter_execute(meter, amount, burst->now_ns);
}

INLINE unsigned colour_noted(struct burst *burst, size_t packet, struct meter *meter, u32 amount)
{
    return ACQUIRE(meter->configured) ? note_effect(burst, packet, meter, colour_now(burst, meter, amount)) : GREEN;
}

INLINE unsigned colour_once(struct burst *burst, struct meter *meter, u32 amount)
{
    const struct effect *earlier = earlier_effect(burst, meter);
    return earlier ? earlier->value : ACQUIRE(meter->configured) ? colour_now(burst, meter, amount) : GREEN;
}

/* An action takes one lock, at its first access to a register, and keeps it to its end. */
INLINE void hold(bool **held, u8 *lock)
{
    if (__atomic_load_n(&shared.locking, __ATOMIC_RELAXED) && !*held)
        spin_lock(*held = (bool *)lock);
}

INLINE void let_go(bool **held)
{
    if (*held)
        spin_unlock(*held);
    *held = NULL;
}

INLINE void finish_postponed(struct burst *burst, const struct late_count *late, const struct late_count *late_end)
{
    for (; late < late_end; late++)
        count_packet(late->cell, late->size);
    for (const struct effect *note = burst->effects, *end = burst->effects_end; note < end; note++) {
        if (note->postponed) {
            bool *held = NULL;
            hold(&held, (u8 *)note->cell - note->row_offset);
            if (note->postponed == 4)
                *(u32 *)note->cell = note->value;
            else if (note->postponed == 8)
                *(u64 *)note->cell = note->value;
            else
                memcpy(note->cell, &note->value, note->postponed);
            let_go(&held);
        }
    }
}

/* Where a header of `original` is in its copy. One that the program has added lies outside the packet. */
INLINE u8 *header_of_copy(const u8 *header, const struct rte_mbuf *original, struct rte_mbuf *copy, u8 *scratch,
                          size_t size)
{
    uintptr_t offset = (uintptr_t)header - (uintptr_t)original->buf_addr;
    return offset < original->buf_len ? (u8 *)copy->buf_addr + offset : (u8 *)memcpy(scratch, header, size);
}
