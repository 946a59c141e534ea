/* The server's side of memif, protocol 2.0, with one queue each way. The client owns the shared memory. */
#pragma once

#include <rte_spinlock.h>

#include "memif_protocol.h"
#include "support.h"

enum { MEMIF_MAX_REGIONS = 256 };

struct memif_queue {
    struct memif_ring *ring;
    u16 mask;
    u16 head, tail; /* Ours, so that a burst need not touch the client's cache lines. */
    int doorbell;
};

struct memif_link {
    struct {
        u8 *bytes;
        u64 size;
    } regions[MEMIF_MAX_REGIONS];
    _Alignas(64) struct memif_queue in;
    u16 returned; /* The tail of `in` as the client knows it. */
    _Alignas(64) struct memif_queue out;
};

struct memif {
    char *path;
    u32 id;
    bool taken;
    struct memif_link *link; /* NULL without a client. A worker may use it until its burst ends. */
    rte_spinlock_t send_lock;
    int client;              /* The socket of the client that has taken it. */
    bool shrunk;             /* Whether the last client was sent away for shrinking a region. */
    struct memif_link offer; /* What that client has set up so far. */
};

/* Lets clients of `path` that ask for `id` connect. Several may share a path. Returns 0 or an errno. */
int memif_listen(struct memif *memif);

/* Keeps a client that shrinks a region from ending the process. */
void memif_guard(struct memif *memif);

/* False if the client has pointed outside its regions. */
INLINE bool memif_holds(const struct memif_link *link, u16 region, u64 offset, u64 length)
{
    return region < MEMIF_MAX_REGIONS && offset + length <= link->regions[region].size;
}

/* Where `length` bytes lie in a region, or NULL. */
INLINE u8 *memif_place(const struct memif_link *link, u16 region, u64 offset, u64 length)
{
    return length && memif_holds(link, region, offset, length) ? link->regions[region].bytes + offset : NULL;
}
