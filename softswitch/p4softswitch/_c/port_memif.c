/* memif ports. Frames are taken on loan, so that a payload is copied only once. Every buffer was last in
 * another core's cache, so the pipeline is told which to ask for ahead. DPDK's own driver copies twice and
 * waits for the buffers one by one, which leaves a core short of 10 Gbps each way. */
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "memif.h"
#include "port.h"

enum { LINE = 64, DESCRIPTORS_PER_LINE = LINE / sizeof(struct memif_descriptor) };

typedef u8 half_line __attribute__((vector_size(LINE / 2), may_alias, aligned(1)));

INLINE void copy_line(u8 *to, const u8 *from)
{
    half_line first = *(const half_line *)from, second = *(const half_line *)(from + LINE / 2);
    *(half_line *)to = first;
    *(half_line *)(to + LINE / 2) = second;
}

/* A copy, since the client could change a descriptor after it has been checked. */
INLINE struct memif_descriptor read_descriptor(const volatile struct memif_descriptor *shared)
{
    return (struct memif_descriptor){shared->flags, shared->region, shared->length, shared->offset, 0};
}

INLINE struct memif_descriptor *slot_at(const struct memif_queue *queue, unsigned slot)
{
    return &queue->ring->slots[slot & queue->mask];
}

/* The slots that the client has handed over. Its cache line is read only when those known run short. */
INLINE unsigned slots_ready(struct memif_queue *queue, unsigned wanted)
{
    if ((u16)(queue->head - queue->tail) < wanted)
        queue->head = ACQUIRE(queue->ring->head);
    return (u16)(queue->head - queue->tail);
}

/* How many of the next `n` slots lie before the ring's end. */
INLINE unsigned slots_in_a_row(const struct memif_queue *queue, unsigned n)
{
    return RTE_MIN(n, queue->mask + 1u - (queue->tail & queue->mask));
}

/* Takes frames on loan for as long as each has one sound buffer, and returns how many. */
static unsigned borrow_frames(struct memif_link *link, struct rte_mbuf **packets, unsigned n, u64 *bytes)
{
    const struct memif_descriptor *slots = slot_at(&link->in, link->in.tail);
    size_t taken = 0, total = 0;
    for (n = slots_in_a_row(&link->in, n); taken < n; taken++) {
        struct memif_descriptor buffer = read_descriptor(&slots[taken]);
        u32 length = buffer.length;
        if (UNLIKELY(length - 1 >= MAX_FRAME || buffer.flags & MEMIF_MORE_FOLLOWS ||
                     !memif_holds(link, buffer.region, buffer.offset, RTE_MAX(length, (u32)FRAME_HEAD))))
            break;
        const u8 *from = link->regions[buffer.region].bytes + buffer.offset;
        struct rte_mbuf *packet = packets[taken];
        u8 *to = (u8 *)packet->buf_addr + RTE_PKTMBUF_HEADROOM;
        packet->data_off = RTE_PKTMBUF_HEADROOM;
        packet->pkt_len = length;
        packet->data_len = RTE_MIN(length, (u32)FRAME_HEAD);
        frame_set_rest(packet, from + FRAME_HEAD);
        copy_line(to, from);
        if (length > LINE)
            copy_line(to + LINE, from + LINE);
        total += length;
    }
    link->in.tail += taken;
    *bytes += total;
    return taken;
}

/* Copies the next frame whole, from as many buffers as it has. False if it is unsound. */
static bool copy_frame(struct memif_link *link, struct rte_mbuf *packet)
{
    struct memif_queue *in = &link->in;
    struct memif_descriptor piece;
    u64 length = 0;
    bool whole = true;
    packet->data_off = RTE_PKTMBUF_HEADROOM;
    do {
        piece = read_descriptor(slot_at(in, in->tail++));
        if (!piece.length)
            continue;
        const u8 *bytes = memif_place(link, piece.region, piece.offset, piece.length);
        whole &= bytes && length + piece.length <= MAX_FRAME;
        if (whole)
            memcpy(rte_pktmbuf_mtod_offset(packet, u8 *, length), bytes, piece.length);
        length += piece.length;
    } while (piece.flags & MEMIF_MORE_FOLLOWS && in->tail != in->head);
    packet->pkt_len = packet->data_len = length;
    return whole && length && !(piece.flags & MEMIF_MORE_FOLLOWS);
}

static unsigned memif_receive(struct queue *queue, struct rte_mbuf **packets)
{
    struct memif_link *link = ACQUIRE(((struct memif *)queue->port->driver)->link);
    if (!link)
        return 0;
    struct memif_queue *in = &link->in;
    if (link->returned != in->tail) /* The last burst's loans have ended. */
        RELEASE(in->ring->tail, link->returned = in->tail);
    unsigned ready = slots_ready(in, 2 * BURST), allocated = RTE_MIN(ready, (unsigned)BURST);
    if (!ready || rte_mempool_get_bulk(packet_pool, (void **)packets, allocated))
        return 0;
    for (unsigned ahead = BURST; ahead < RTE_MIN(ready, 2u * BURST); ahead += DESCRIPTORS_PER_LINE)
        __builtin_prefetch(slot_at(in, in->tail + ahead));
    unsigned n = borrow_frames(link, packets, allocated, &queue->stats.rx_bytes);
    for (unsigned tries = n; tries < allocated && in->tail != in->head; tries++) {
        if (copy_frame(link, packets[n]))
            queue->stats.rx_bytes += packets[n++]->pkt_len;
        else
            queue->stats.lost[packets[n]->pkt_len > MAX_FRAME ? RX_TOO_LONG : RX_DAMAGED]++;
    }
    if (n < allocated)
        rte_mempool_put_bulk(packet_pool, (void **)packets + n, allocated - n);
    return n;
}

/* Copies a frame that is on loan. Stores are kept to whole cache lines where they can be. */
INLINE void gather(u8 *to, const u8 *head, size_t held, const u8 *rest, size_t length)
{
    const u8 *from = rest - held;
    size_t at = 0;
    do {
        copy_line(to + at, head + at); /* The last may bring too much, which the rest then overwrites. */
        __asm__("" : "+r"(at));        /* Keeps this from becoming a call to memcpy. */
    } while ((at += LINE) < held);
    copy_line(to + held, rest);
    copy_line(to + length - LINE, from + length - LINE);
    for (to += at, from += at, rest += length - held - LINE; from < rest; to += LINE, from += LINE) {
        copy_line(to, from);
        __asm__("" : "+r"(to));
    }
}

/* Writes frames for as long as each fits one sound buffer, and returns how many. */
static __attribute__((noinline)) unsigned put_plain_frames(struct memif_link *link, struct rte_mbuf **packets,
                                                           unsigned n, struct port_stats *stats)
{
    struct memif_queue *out = &link->out;
    struct memif_descriptor *slots = slot_at(out, out->tail);
    size_t sent = 0, total = 0;
    for (n = slots_in_a_row(out, RTE_MIN(n, (unsigned)(u16)(out->head - out->tail))); sent < n; sent++) {
        struct rte_mbuf *packet = packets[sent];
        struct memif_descriptor buffer = read_descriptor(&slots[sent]);
        size_t length = packet->pkt_len, held = packet->data_len;
        if (UNLIKELY(length - 1 >= buffer.length || !memif_holds(link, buffer.region, buffer.offset, length)))
            break;
        u8 *to = link->regions[buffer.region].bytes + buffer.offset;
        if (length - held >= LINE) {
            gather(to, rte_pktmbuf_mtod(packet, u8 *), held, frame_rest(packet), length);
        } else {
            frame_complete(packet);
            memcpy(to, rte_pktmbuf_mtod(packet, u8 *), length);
        }
        slots[sent].length = length;
        slots[sent].flags = 0;
        total += length;
    }
    out->tail += sent;
    stats->tx_packets += sent;
    stats->tx_bytes += total;
    return sent;
}

/* Writes a frame to as many buffers as it takes, and counts it. False if there are too few. */
static bool put_frame(struct memif_link *link, struct rte_mbuf *packet, struct port_stats *stats)
{
    struct memif_queue *out = &link->out;
    frame_complete(packet);
    const u8 *from = rte_pktmbuf_mtod(packet, const u8 *);
    u32 left = packet->data_len;
    u16 slot = out->tail;
    for (u32 room = 0; room < left; slot++) {
        if (slot == out->head)
            return false;
        room += RTE_MIN(read_descriptor(slot_at(out, slot)).length, left);
    }
    bool sound = true;
    for (; out->tail != slot; out->tail++) {
        struct memif_descriptor *shared = slot_at(out, out->tail), buffer = read_descriptor(shared);
        u32 length = RTE_MIN(buffer.length, left);
        u8 *to = memif_place(link, buffer.region, buffer.offset, length);
        if (LIKELY(to))
            memcpy(to, from, length);
        sound &= to || !length;
        from += length;
        left -= length;
        shared->length = to ? length : 0;
        shared->flags = left ? MEMIF_MORE_FOLLOWS : 0;
    }
    stats->tx_packets += sound;
    stats->tx_bytes += sound ? packet->pkt_len : 0;
    stats->lost[TX_ERROR] += !sound;
    return true;
}

static void put_frames(struct memif_link *link, struct rte_mbuf **packets, unsigned n, struct port_stats *stats)
{
    struct memif_queue *out = &link->out;
    slots_ready(out, 4 * BURST);
    for (unsigned ahead = 0; ahead <= n; ahead += DESCRIPTORS_PER_LINE)
        __builtin_prefetch(slot_at(out, out->tail + ahead), 1);
    unsigned sent = 0;
    while ((sent += put_plain_frames(link, packets + sent, n - sent, stats)) < n) {
        if (!put_frame(link, packets[sent], stats)) {
            stats->lost[TX_QUEUE_FULL] += n - sent;
            break;
        }
        sent++;
    }
    RELEASE(out->ring->tail, out->tail);
    if (sent && !(ACQUIRE(out->ring->flags) & MEMIF_POLLED))
        eventfd_write(out->doorbell, 1);
}

/* Clients commonly lay their buffers out in the order of the slots. */
static struct forecast next_buffers(const struct memif_link *link)
{
    const struct memif_queue *out = &link->out;
    if ((u16)(out->head - out->tail) < 2)
        return (struct forecast){0};
    struct memif_descriptor first = read_descriptor(slot_at(out, out->tail));
    u32 stride = read_descriptor(slot_at(out, out->tail + 1)).offset - first.offset;
    if (stride > 2 * MAX_FRAME)
        return (struct forecast){0};
    return (struct forecast){(uintptr_t)memif_place(link, first.region, first.offset, 1), stride};
}

static void memif_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct memif *memif = queue->port->driver;
    struct memif_link *link = ACQUIRE(memif->link);
    bool shared = queue->port->n_queues > 1;
    if (shared)
        rte_spinlock_lock(&memif->send_lock);
    if (LIKELY(link))
        put_frames(link, packets, n, &queue->stats);
    else
        queue->stats.lost[TX_LINK_DOWN] += n;
    queue->forecast = link ? next_buffers(link) : (struct forecast){0};
    if (shared)
        rte_spinlock_unlock(&memif->send_lock);
    free_packets(packets, n);
}

static bool memif_check(struct port *port, struct port_state *state)
{
    struct memif *memif = port->driver;
    if (!(state->link = ACQUIRE(memif->link)))
        remark(state->troubles, "no memif client is connected%s",
               ACQUIRE(memif->shrunk) ? "; the last one was sent away for shrinking its shared memory" : "");
    return false;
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
    port->check = memif_check;
    port->close = memif_close;
    port->must_poll = port->lends = true;
    port->queues[port->number % port->n_queues].receives = true;
}
