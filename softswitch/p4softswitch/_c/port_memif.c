/* memif ports. Every buffer was last in another core's cache, so each is asked for some frames ahead.
 * DPDK's own driver waits for them one by one, which leaves a core short of 10 Gbps each way. */
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "memif.h"
#include "port.h"

enum { FRAMES_AHEAD = 4, DESCRIPTORS_AHEAD = 32, CACHE_LINE = 64 };

/* A copy, since the client could change a descriptor after it has been checked. */
INLINE struct memif_descriptor descriptor_at(const struct memif_queue *queue, u16 slot)
{
    return *(volatile struct memif_descriptor *)&queue->ring->slots[slot & queue->mask];
}

/* The slots that the client has handed over. Its cache line is read only when those known run short. */
INLINE unsigned slots_ready(struct memif_queue *queue, unsigned wanted)
{
    if ((u16)(queue->head - queue->tail) < wanted)
        queue->head = ACQUIRE(queue->ring->head);
    return (u16)(queue->head - queue->tail);
}

static unsigned memif_receive(struct queue *queue, struct rte_mbuf **packets)
{
    struct memif_link *link = ACQUIRE(((struct memif *)queue->port->driver)->link);
    if (!link)
        return 0;
    struct memif_queue *in = &link->in;
    unsigned ready = slots_ready(in, BURST), allocated = RTE_MIN(ready, (unsigned)BURST), n = 0;
    if (!ready || rte_pktmbuf_alloc_bulk(packet_pool, packets, allocated))
        return 0;
    u16 slot = in->tail;
    for (unsigned frame = 0; frame < allocated && slot != in->head; frame++) {
        if ((u16)(in->head - slot) > DESCRIPTORS_AHEAD)
            __builtin_prefetch(&in->ring->slots[(slot + DESCRIPTORS_AHEAD) & in->mask]);
        if ((u16)(in->head - slot) > FRAMES_AHEAD) {
            struct memif_descriptor later = descriptor_at(in, slot + FRAMES_AHEAD);
            const u8 *bytes = memif_place(link, later.region, later.offset, later.length);
            for (unsigned at = 0; bytes && at < later.length && at < MAX_FRAME; at += CACHE_LINE)
                __builtin_prefetch(bytes + at);
        }
        u64 length = 0;
        bool whole = true;
        struct memif_descriptor piece;
        do {
            piece = descriptor_at(in, slot++);
            const u8 *bytes = memif_place(link, piece.region, piece.offset, piece.length);
            whole &= bytes && length + piece.length <= MAX_FRAME;
            if (LIKELY(whole))
                memcpy(rte_pktmbuf_mtod_offset(packets[n], u8 *, length), bytes, piece.length);
            length += piece.length;
        } while (UNLIKELY(piece.flags & MEMIF_MORE_FOLLOWS) && slot != in->head);
        if (UNLIKELY(!whole || !length || piece.flags & MEMIF_MORE_FOLLOWS)) {
            queue->stats.rx_dropped++;
            continue;
        }
        packets[n]->pkt_len = packets[n]->data_len = length;
        queue->stats.rx_bytes += length;
        n++;
    }
    in->tail = slot;
    RELEASE(in->ring->tail, slot);
    rte_pktmbuf_free_bulk(packets + n, allocated - n);
    return n;
}

/* Writes a frame to as many buffers as it takes, or to none. */
INLINE bool put_frame(struct memif_link *link, const struct rte_mbuf *packet)
{
    struct memif_queue *out = &link->out;
    const u8 *from = rte_pktmbuf_mtod(packet, const u8 *);
    u32 left = packet->data_len;
    u16 slot = out->tail;
    u32 room = 0;
    for (; room < left; slot++) {
        if (slot == out->head)
            return false;
        struct memif_descriptor buffer = descriptor_at(out, slot);
        room += RTE_MIN(buffer.length, left);
    }
    for (; out->tail != slot; out->tail++) {
        struct memif_descriptor buffer = descriptor_at(out, out->tail), *shared;
        u32 length = RTE_MIN(buffer.length, left);
        u8 *to = memif_place(link, buffer.region, buffer.offset, length);
        if (LIKELY(to))
            memcpy(to, from, length);
        from += length;
        left -= length;
        shared = &out->ring->slots[out->tail & out->mask];
        shared->length = to ? length : 0;
        shared->flags = left ? MEMIF_MORE_FOLLOWS : 0;
    }
    return true;
}

static unsigned put_frames(struct memif_link *link, struct rte_mbuf **packets, unsigned n)
{
    struct memif_queue *out = &link->out;
    slots_ready(out, 2 * BURST + DESCRIPTORS_AHEAD);
    unsigned sent = 0;
    for (; sent < n; sent++) {
        if ((u16)(out->head - out->tail) > DESCRIPTORS_AHEAD) {
            __builtin_prefetch(&out->ring->slots[(out->tail + DESCRIPTORS_AHEAD) & out->mask], 1);
            /* The frames to come are taken to be as long as this one. */
            struct memif_descriptor later = descriptor_at(out, out->tail + FRAMES_AHEAD);
            unsigned length = RTE_MIN(later.length, (u32)packets[sent]->data_len);
            u8 *bytes = memif_place(link, later.region, later.offset, length);
            for (unsigned at = 0; bytes && at < length; at += CACHE_LINE)
                __builtin_prefetch(bytes + at, 1);
        }
        if (!put_frame(link, packets[sent]))
            break;
    }
    RELEASE(out->ring->tail, out->tail);
    if (sent && !(ACQUIRE(out->ring->flags) & MEMIF_POLLED))
        eventfd_write(out->doorbell, 1);
    return sent;
}

static void memif_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct memif *memif = queue->port->driver;
    struct memif_link *link = ACQUIRE(memif->link);
    if (n_workers > 1)
        rte_spinlock_lock(&memif->send_lock);
    unsigned sent = link ? put_frames(link, packets, n) : 0;
    if (n_workers > 1)
        rte_spinlock_unlock(&memif->send_lock);
    queue->stats.tx_packets += sent;
    queue->stats.tx_bytes += total_bytes(packets, sent);
    queue->stats.tx_dropped += n - sent;
    rte_pktmbuf_free_bulk(packets, n);
}

static void memif_close(struct port *port)
{
    unlink(((struct memif *)port->driver)->path);
}

void port_open_memif(struct port *port, const char *arguments)
{
    struct memif *memif = port->driver = allocate(sizeof *memif);
    const char *id = strstr(arguments, ",id=");
    memif->path = strndup(arguments, strcspn(arguments, ","));
    memif->id = id ? strtoul(id + strlen(",id="), NULL, 10) : 0;
    int error = memif_listen(memif);
    if (error)
        fatal("cannot create the memif port at %s: %s", arguments, strerror(error));
    port->receive = memif_receive;
    port->send = memif_send;
    port->close = memif_close;
    port->must_poll = true;
    port->queues[port->number % n_workers].receives = true;
}
