#include "xdp_socket.h"

#include <errno.h>
#include <linux/if_ether.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <xdp/xsk.h>

#include "sockets.h"

enum { BUFFER = 2048, TX_SLOTS = 1024, TAG_BYTES = 4 };
enum { USE_SG = 1 << 4, CONTINUED = 1 }; /* Older headers lack them. */

struct xdp_socket {
    struct xsk_socket *socket;
    struct xsk_umem *umem;
    u8 *memory; /* The buffers for sending, and then those for receiving. */
    size_t bytes;
    u64 overflows;

    struct xsk_ring_cons rx;
    struct xsk_ring_prod fill;
    struct rte_mbuf *partial; /* A frame whose further buffers are still to come. */

    _Alignas(64) pthread_mutex_t lock; /* Guards what follows it. */
    struct xsk_ring_prod tx;
    struct xsk_ring_cons completed;
    u32 n_free;
    u64 free[TX_SLOTS];
};

struct xdp_socket *xdp_socket_open(const char *interface, unsigned queue, u32 rx_slots, bool long_frames)
{
    struct xdp_socket *xs = allocate(sizeof *xs);
    /* The kernel is slow to say what it has taken from the fill ring, so that has room to spare. */
    struct xsk_umem_config buffers = {.fill_size = 2 * rx_slots, .comp_size = TX_SLOTS, .frame_size = BUFFER};
    struct xsk_socket_config rings = {
        .rx_size = rx_slots,
        .tx_size = TX_SLOTS,
        .libxdp_flags = XSK_LIBXDP_FLAGS__INHIBIT_PROG_LOAD,
        .bind_flags = XDP_USE_NEED_WAKEUP | (long_frames ? USE_SG : 0),
    };
    pthread_mutex_init(&xs->lock, NULL);
    xs->bytes = (size_t)(TX_SLOTS + rx_slots) * BUFFER;
    xs->memory = mmap(NULL, xs->bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int error = xs->memory == MAP_FAILED ? errno : 0;
    if (!error)
        error = -xsk_umem__create(&xs->umem, xs->memory, xs->bytes, &xs->fill, &xs->completed, &buffers);
    if (!error)
        error = -xsk_socket__create(&xs->socket, interface, queue, xs->umem, &xs->rx, &xs->tx, &rings);
    if (error) {
        xdp_socket_close(xs);
        errno = error;
        return NULL;
    }
    socket_enlarge_buffers(xdp_socket_fd(xs));
    for (; xs->n_free < TX_SLOTS; xs->n_free++)
        xs->free[xs->n_free] = (u64)xs->n_free * BUFFER;
    u32 slot = 0;
    xsk_ring_prod__reserve(&xs->fill, rx_slots, &slot);
    for (u32 i = 0; i < rx_slots; i++)
        *xsk_ring_prod__fill_addr(&xs->fill, slot + i) = (u64)(TX_SLOTS + i) * BUFFER;
    xsk_ring_prod__submit(&xs->fill, rx_slots);
    return xs;
}

void xdp_socket_close(struct xdp_socket *xs)
{
    xsk_socket__delete(xs->socket);
    xsk_umem__delete(xs->umem);
    if (xs->memory != MAP_FAILED)
        munmap(xs->memory, xs->bytes);
    rte_pktmbuf_free(xs->partial);
    free(xs);
}

int xdp_socket_fd(const struct xdp_socket *xs)
{
    return xsk_socket__fd(xs->socket);
}

/* Adds a buffer to the frame that is being gathered, and returns that once it is whole. */
static struct rte_mbuf *gather(struct xdp_socket *xs, const struct xdp_desc *part, struct port_stats *stats)
{
    struct rte_mbuf *packet = xs->partial;
    if (packet->pkt_len + part->len <= MAX_FRAME)
        memcpy(rte_pktmbuf_mtod_offset(packet, u8 *, packet->pkt_len), xs->memory + part->addr, part->len);
    packet->pkt_len += part->len;
    if (part->options & CONTINUED)
        return NULL;
    if (packet->pkt_len > MAX_FRAME) {
        stats->lost[RX_TOO_LONG]++;
        packet->pkt_len = 0;
        return NULL;
    }
    stats->rx_bytes += packet->data_len = packet->pkt_len;
    xs->partial = NULL;
    return packet;
}

unsigned xdp_socket_receive(struct xdp_socket *xs, struct port_stats *stats, struct rte_mbuf **packets, unsigned room)
{
    u32 first = 0, slot = 0, taken = 0, n = 0, waiting = xsk_ring_cons__peek(&xs->rx, room, &first);
    if (!waiting)
        return 0;
    for (u32 i = 0; i < waiting; i++)
        __builtin_prefetch(xs->memory + xsk_ring_cons__rx_desc(&xs->rx, first + i)->addr);
    for (; taken < waiting && (xs->partial || (xs->partial = rte_pktmbuf_alloc(packet_pool))); taken++)
        n += (packets[n] = gather(xs, xsk_ring_cons__rx_desc(&xs->rx, first + taken), stats)) != NULL;
    xsk_ring_prod__reserve(&xs->fill, taken, &slot);
    for (u32 i = 0; i < taken; i++)
        *xsk_ring_prod__fill_addr(&xs->fill, slot + i) = xsk_ring_cons__rx_desc(&xs->rx, first + i)->addr;
    xsk_ring_cons__cancel(&xs->rx, waiting - taken);
    xsk_ring_cons__release(&xs->rx, taken);
    xsk_ring_prod__submit(&xs->fill, taken);
    if (xsk_ring_prod__needs_wakeup(&xs->fill))
        recv(xdp_socket_fd(xs), NULL, 0, MSG_DONTWAIT);
    return n;
}

static void reclaim(struct xdp_socket *xs)
{
    u32 first = 0, n = xsk_ring_cons__peek(&xs->completed, TX_SLOTS, &first);
    for (u32 i = 0; i < n; i++)
        xs->free[xs->n_free++] = *xsk_ring_cons__comp_addr(&xs->completed, first + i);
    xsk_ring_cons__release(&xs->completed, n);
}

/* The kernel checks no length here. These are the limits of a packet socket. */
static void enqueue(struct xdp_socket *xs, struct port_stats *stats, u32 mtu, const struct rte_mbuf *packet)
{
    const u8 *frame = rte_pktmbuf_mtod(packet, u8 *);
    u32 size = packet->data_len, parts = (size + BUFFER - 1) / BUFFER, slot = 0;
    enum loss loss = TX_QUEUE_FULL;
    if (size < ETH_HLEN) {
        loss = TX_ERROR;
    } else if (size > mtu + ETH_HLEN + ((frame[12] << 8 | frame[13]) == ETH_P_8021Q ? TAG_BYTES : 0)) {
        loss = TX_TOO_LONG;
    } else if (xs->n_free >= parts && xsk_ring_prod__reserve(&xs->tx, parts, &slot)) {
        for (u32 at = 0; at < size; at += BUFFER) {
            struct xdp_desc part = {xs->free[--xs->n_free], RTE_MIN(size - at, (u32)BUFFER), 0};
            part.options = at + BUFFER < size ? CONTINUED : 0;
            memcpy(xs->memory + part.addr, frame + at, part.len);
            *xsk_ring_prod__tx_desc(&xs->tx, slot++) = part;
        }
        stats->tx_packets++;
        stats->tx_bytes += size;
        return;
    }
    stats->lost[loss]++;
}

/* Where the kernel copies, a call sends one batch, and ends early at a frame that the device drops. */
static void kick(struct xdp_socket *xs, struct port_stats *stats)
{
    for (u32 room, last = UINT32_MAX; (room = xsk_prod_nb_free(&xs->tx, TX_SLOTS)) < TX_SLOTS && room != last;) {
        if (!xsk_ring_prod__needs_wakeup(&xs->tx) || send(xdp_socket_fd(xs), NULL, 0, MSG_DONTWAIT) >= 0)
            return;
        stats->lost[TX_ERROR] += errno == EBUSY;
        last = room;
    }
}

void xdp_socket_send(struct xdp_socket *xs, struct port_stats *stats, u32 mtu, struct rte_mbuf **packets, unsigned n)
{
    pthread_mutex_lock(&xs->lock);
    reclaim(xs);
    u32 before = xs->n_free;
    for (unsigned i = 0; i < n; i++)
        enqueue(xs, stats, mtu, packets[i]);
    xsk_ring_prod__submit(&xs->tx, before - xs->n_free);
    kick(xs, stats);
    pthread_mutex_unlock(&xs->lock);
    free_packets(packets, n);
}

void xdp_socket_flush(struct xdp_socket *xs, struct port_stats *stats)
{
    pthread_mutex_lock(&xs->lock);
    kick(xs, stats);
    pthread_mutex_unlock(&xs->lock);
}

u64 xdp_socket_overflows(struct xdp_socket *xs)
{
    struct xdp_statistics totals = {0};
    getsockopt(xdp_socket_fd(xs), SOL_XDP, XDP_STATISTICS, &totals, &(socklen_t){sizeof totals});
    u64 before = xs->overflows;
    xs->overflows = RTE_MAX(before, (u64)(totals.rx_dropped + totals.rx_ring_full));
    return xs->overflows - before;
}

u64 xdp_socket_unread(struct xdp_socket *xs)
{
    u64 frames = 0;
    for (u32 slot; xsk_ring_cons__peek(&xs->rx, 1, &slot);)
        frames += !(xsk_ring_cons__rx_desc(&xs->rx, slot)->options & CONTINUED);
    return frames;
}

u64 xdp_socket_unsent(struct xdp_socket *xs)
{
    u64 frames = 0;
    for (u32 slot = ACQUIRE(*xs->tx.consumer); slot != *xs->tx.producer; slot++)
        frames += !(xsk_ring_prod__tx_desc(&xs->tx, slot)->options & CONTINUED);
    return frames;
}
