/* Frames that wait while the pipeline looks at a part of them, in bounded memory.
 *
 * Each has a cookie, which goes round in the payload. It is random, so a late or forged answer finds nothing,
 * and never another subscriber's frame. The oldest frame gives way to the newest. */
#include <stdlib.h>

#include "state.h"

enum { MAX_BYTES = 16 << 20, PATIENCE_SECONDS = 2 };

struct parked *parked_new(struct slow_path *sp, enum purpose purpose, const u8 *frame, size_t size)
{
    struct parked *parked = malloc(sizeof *parked + size);
    if (!parked) {
        count(sp, NO_MEMORY, size);
        return NULL;
    }
    *parked = (struct parked){.purpose = purpose, .size = size};
    if (frame)
        memcpy(parked->frame, frame, size);
    return parked;
}

struct parked *unpark(struct slow_path *sp, u64 cookie)
{
    struct parked **slot = &sp->parking.slots[cookie % PARKING_SLOTS], *parked = *slot;
    if (!parked || parked->cookie != cookie)
        return NULL;
    *slot = NULL;
    sp->parking.bytes -= parked->size;
    return parked;
}

static void evict_oldest(struct slow_path *sp)
{
    struct parked *parked = sp->parking.slots[sp->parking.oldest++ % PARKING_SLOTS];
    if (!parked)
        return;
    /* A long frame stays behind whenever the pipeline drops its head, and that has been counted. */
    if (parked->purpose != LONG_FRAME)
        count(sp, UNANSWERED, parked->size);
    free(unpark(sp, parked->cookie));
}

void park(struct slow_path *sp, struct parked *parked)
{
    struct parking *parking = &sp->parking;
    while (parking->next - parking->oldest == PARKING_SLOTS || parking->bytes + parked->size > MAX_BYTES)
        evict_oldest(sp);
    size_t slot = parking->next++ % PARKING_SLOTS;
    parked->cookie = random_in_private(sp) * PARKING_SLOTS + slot;
    parked->deadline = sp->now + PATIENCE_SECONDS * SECOND;
    parking->slots[slot] = parked;
    parking->bytes += parked->size;
}

void parking_expire(struct slow_path *sp, u64 until)
{
    struct parking *parking = &sp->parking;
    while (parking->oldest != parking->next) {
        const struct parked *parked = parking->slots[parking->oldest % PARKING_SLOTS];
        if (parked && parked->deadline > until)
            return;
        evict_oldest(sp);
    }
}
