/* A memif client (protocol 2.0) that copies nothing.
 *
 * DPDK's own client copies each frame in and out of rings that the other core has just touched, and
 * waits on every cache line, which leaves one core short of 10 Gbps each way. The client owns the shared
 * memory, so this one points descriptors straight at the frame store, and reads answers where they land.
 * The server must therefore not write to the frames that it receives, and neither DPDK's nor the softswitch's does. */
#include "generator.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "memif_protocol.h"

#define SLOTS (1 << MEMIF_MAX_LOG2_SLOTS) /* 7 ms of 550-byte frames at 10 Gbps */
#define RING_BYTES (sizeof(struct memif_ring) + SLOTS * sizeof(struct memif_descriptor))
#define HANDSHAKE_SECONDS 30

enum { RING_REGION, FRAME_REGION };

/* The region holds the two rings, then a buffer for each slot of `in`, then one for each slot of `out`. */
struct memif {
    struct region region;
    struct memif_ring *out, *in;
    unsigned buffer_size;
    uint16_t sent, taken; /* the head of `out`, and its tail when last read */
    uint16_t read, posted; /* how far `in` has been read, and given buffers */
    bool in_chain;
    int control, doorbell;
};

static uint32_t buffer_offset(const struct memif *memif, bool outgoing, uint16_t slot)
{
    return 2 * RING_BYTES + (outgoing * SLOTS + slot % SLOTS) * memif->buffer_size;
}

static unsigned send_in_place(struct port *port, const struct packet *packets, unsigned count)
{
    struct memif *memif = port->driver;
    if ((uint16_t)(memif->sent - memif->taken) + count > SLOTS) {
        memif->taken = __atomic_load_n(&memif->out->tail, __ATOMIC_ACQUIRE);
        unsigned room = SLOTS - (uint16_t)(memif->sent - memif->taken);
        count = count < room ? count : room;
    }
    for (unsigned i = 0; i < count; i++, memif->sent++) {
        uintptr_t stored = (uintptr_t)packets[i].bytes - (uintptr_t)frame_store.bytes;
        struct memif_descriptor slot = {.region = FRAME_REGION, .length = packets[i].length, .offset = stored};
        if (stored >= frame_store.size) {
            slot.region = RING_REGION;
            slot.offset = buffer_offset(memif, true, memif->sent);
            memcpy(memif->region.bytes + slot.offset, packets[i].bytes, slot.length);
        }
        memif->out->slots[memif->sent % SLOTS] = slot;
    }
    __atomic_store_n(&memif->out->head, memif->sent, __ATOMIC_RELEASE);
    if (!(__atomic_load_n(&memif->out->flags, __ATOMIC_RELAXED) & MEMIF_POLLED))
        eventfd_write(memif->doorbell, 1);
    return count;
}

static void post_buffers(struct memif *memif)
{
    for (; memif->posted != (uint16_t)(memif->read + SLOTS); memif->posted++)
        memif->in->slots[memif->posted % SLOTS] = (struct memif_descriptor){
            .length = memif->buffer_size, .offset = buffer_offset(memif, false, memif->posted)};
    __atomic_store_n(&memif->in->head, memif->posted, __ATOMIC_RELEASE);
}

static unsigned receive(struct port *port, struct packet *packets)
{
    struct memif *memif = port->driver;
    uint16_t tail = __atomic_load_n(&memif->in->tail, __ATOMIC_ACQUIRE);
    /* In batches, since each takes a cache line from the server. */
    uint16_t unposted = memif->read + SLOTS - memif->posted;
    if (unposted >= 4 * BURST)
        post_buffers(memif);
    unsigned count = 0;
    for (; memif->read != tail && count < BURST; memif->read++) {
        struct memif_descriptor slot = memif->in->slots[memif->read % SLOTS];
        /* A frame that needs several buffers is longer than any answer, and its first will fail the check. */
        if (!memif->in_chain)
            packets[count++] = (struct packet){memif->region.bytes + buffer_offset(memif, false, memif->read),
                                               slot.length < memif->buffer_size ? slot.length : memif->buffer_size};
        memif->in_chain = slot.flags & MEMIF_MORE_FOLLOWS;
    }
    return count;
}

/* After the handshake, a server has only its leaving to tell. */
static bool has_link(struct port *port)
{
    struct pollfd control = {.fd = ((struct memif *)port->driver)->control, .events = POLLIN};
    return poll(&control, 1, 0) <= 0;
}

static void expect(const struct port *port, unsigned type)
{
    struct memif_message reply = {0};
    recv(((struct memif *)port->driver)->control, &reply, sizeof reply, 0);
    if (reply.type == MEMIF_DISCONNECT)
        fail("%s: the device refuses the connection: %.96s", port->label, reply.disconnect.reason);
    if (reply.type != type)
        fail("%s: what listens on the socket does not answer as a memif server", port->label);
}

/* Sends a message, with a file descriptor unless that is negative, and awaits its acceptance. */
static void request(const struct port *port, struct memif_message message, int fd)
{
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof fd)] = {0};
    struct msghdr header = {.msg_iov = &(struct iovec){&message, sizeof message}, .msg_iovlen = 1};
    if (fd >= 0) {
        header.msg_control = space;
        header.msg_controllen = sizeof space;
        struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
        *rights = (struct cmsghdr){CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS};
        memcpy(CMSG_DATA(rights), &fd, sizeof fd);
    }
    sendmsg(((struct memif *)port->driver)->control, &header, MSG_NOSIGNAL);
    expect(port, message.type == MEMIF_CONNECT ? MEMIF_CONNECTED : MEMIF_ACK);
}

static void shake_hands(const struct port *port, uint32_t id)
{
    const struct memif *memif = port->driver;
    const struct region *regions[] = {[RING_REGION] = &memif->region, [FRAME_REGION] = &frame_store};
    struct memif_message message;
    expect(port, MEMIF_HELLO);
    message = (struct memif_message){.type = MEMIF_INIT, .all = {0}};
    message.init.version = MEMIF_VERSION;
    message.init.id = id;
    request(port, message, -1);
    for (unsigned index = 0; index < 2; index++) {
        message = (struct memif_message){.type = MEMIF_ADD_REGION, .all = {0}};
        message.region.index = index;
        message.region.size = regions[index]->size;
        request(port, message, regions[index]->fd);
    }
    for (unsigned incoming = 0; incoming < 2; incoming++) {
        message = (struct memif_message){.type = MEMIF_ADD_RING, .all = {0}};
        message.ring.flags = incoming ? 0 : MEMIF_TO_SERVER;
        message.ring.offset = incoming * RING_BYTES;
        message.ring.log2_slots = MEMIF_MAX_LOG2_SLOTS;
        request(port, message, incoming ? eventfd(0, EFD_NONBLOCK) : memif->doorbell);
    }
    request(port, (struct memif_message){.type = MEMIF_CONNECT, .all = {0}}, -1);
}

void memif_open(struct port *port, const char *path, uint32_t id, unsigned longest)
{
    struct memif *memif = port->driver = allocate(1, sizeof *memif);
    memif->buffer_size = (longest + 63) & ~63u;
    memif->region = region_create(2 * (RING_BYTES + SLOTS * memif->buffer_size), true);
    memif->out = (struct memif_ring *)memif->region.bytes;
    memif->in = (struct memif_ring *)(memif->region.bytes + RING_BYTES);
    memif->out->cookie = memif->in->cookie = MEMIF_COOKIE;
    memif->in->flags = MEMIF_POLLED;
    memif->doorbell = eventfd(0, EFD_NONBLOCK);

    struct sockaddr_un address = {.sun_family = AF_UNIX};
    struct timeval patience = {.tv_sec = HANDSHAKE_SECONDS};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    memif->control = socket(AF_UNIX, SOCK_SEQPACKET, 0);
    setsockopt(memif->control, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(memif->control, (struct sockaddr *)&address, sizeof address))
        fail("%s: no device is listening on the socket: %s", port->label, strerror(errno));
    shake_hands(port, id);
    post_buffers(memif); /* only now, because the server resets the rings as it connects */
    port->send = send_in_place;
    port->receive = receive;
    port->has_link = has_link;
}
