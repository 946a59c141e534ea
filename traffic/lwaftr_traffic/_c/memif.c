/* A memif client (protocol 2.0) that copies nothing.
 *
 * DPDK's own client copies each frame in and out of rings that the other core has just touched, and
 * waits on every cache line, which leaves one core short of 10 Gbps each way. The client owns the shared
 * memory, so this one points descriptors straight at the frame store, and reads answers where they land.
 * The server must therefore not write to the frames that it receives, and neither DPDK's nor the softswitch's does. */
#include "generator.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>

#define VERSION 0x200
#define COOKIE 0x3e31f20
#define LOG2_SLOTS 14 /* the most that DPDK takes: 7 ms of 550-byte frames at 10 Gbps */
#define SLOTS (1 << LOG2_SLOTS)
#define HANDSHAKE_SECONDS 30

enum { ACK = 1, HELLO, INIT, ADD_REGION, ADD_RING, CONNECT, CONNECTED, DISCONNECT };
enum { TO_SERVER = 1, MORE_FOLLOWS = 1, POLLED = 1 }; /* flags of ADD_RING, a descriptor and a ring */
enum { RING_REGION, FRAME_REGION };

#pragma pack(push, 1)
struct message {
    uint16_t type;
    union {
        struct { uint16_t version; uint32_t id; uint8_t mode; } init;
        struct { uint16_t index; uint64_t size; } region;
        struct { uint16_t flags, index, region; uint32_t offset; uint8_t log2_slots; } ring;
        struct { uint32_t code; char reason[96]; } disconnect;
        uint8_t all[126];
    };
};
#pragma pack(pop)

struct descriptor {
    uint16_t flags, region;
    uint32_t length, offset, metadata;
};

/* In both directions the client moves `head`, and the server follows with `tail`. */
struct ring {
    uint32_t cookie;
    _Atomic uint16_t flags, head;
    _Alignas(64) _Atomic uint16_t tail;
    _Alignas(64) struct descriptor slots[SLOTS];
};

/* The region holds the two rings, then a buffer for each slot of `in`, then one for each slot of `out`. */
struct memif {
    struct region region;
    struct ring *out, *in;
    unsigned buffer_size;
    uint16_t sent, taken; /* the head of `out`, and its tail when last read */
    uint16_t read, posted; /* how far `in` has been read, and given buffers */
    bool in_chain;
    int control, doorbell;
};

static uint32_t buffer_offset(const struct memif *memif, bool outgoing, uint16_t slot)
{
    return 2 * sizeof(struct ring) + (outgoing * SLOTS + slot % SLOTS) * memif->buffer_size;
}

static unsigned send_in_place(struct port *port, const struct packet *packets, unsigned count)
{
    struct memif *memif = port->driver;
    if ((uint16_t)(memif->sent - memif->taken) + count > SLOTS) {
        memif->taken = atomic_load_explicit(&memif->out->tail, memory_order_acquire);
        unsigned room = SLOTS - (uint16_t)(memif->sent - memif->taken);
        count = count < room ? count : room;
    }
    for (unsigned i = 0; i < count; i++, memif->sent++) {
        uintptr_t stored = (uintptr_t)packets[i].bytes - (uintptr_t)frame_store.bytes;
        struct descriptor slot = {.region = FRAME_REGION, .length = packets[i].length, .offset = stored};
        if (stored >= frame_store.size) {
            slot.region = RING_REGION;
            slot.offset = buffer_offset(memif, true, memif->sent);
            memcpy(memif->region.bytes + slot.offset, packets[i].bytes, slot.length);
        }
        memif->out->slots[memif->sent % SLOTS] = slot;
    }
    atomic_store_explicit(&memif->out->head, memif->sent, memory_order_release);
    if (!(atomic_load_explicit(&memif->out->flags, memory_order_relaxed) & POLLED))
        eventfd_write(memif->doorbell, 1);
    return count;
}

static void post_buffers(struct memif *memif)
{
    for (; memif->posted != (uint16_t)(memif->read + SLOTS); memif->posted++)
        memif->in->slots[memif->posted % SLOTS] = (struct descriptor){
            .length = memif->buffer_size, .offset = buffer_offset(memif, false, memif->posted)};
    atomic_store_explicit(&memif->in->head, memif->posted, memory_order_release);
}

static unsigned receive(struct port *port, struct packet *packets)
{
    struct memif *memif = port->driver;
    uint16_t tail = atomic_load_explicit(&memif->in->tail, memory_order_acquire);
    /* In batches, since each takes a cache line from the server. */
    uint16_t unposted = memif->read + SLOTS - memif->posted;
    if (unposted >= 4 * BURST)
        post_buffers(memif);
    unsigned count = 0;
    for (; memif->read != tail && count < BURST; memif->read++) {
        struct descriptor slot = memif->in->slots[memif->read % SLOTS];
        /* A frame that needs several buffers is longer than any answer, and its first will fail the check. */
        if (!memif->in_chain)
            packets[count++] = (struct packet){memif->region.bytes + buffer_offset(memif, false, memif->read),
                                               slot.length < memif->buffer_size ? slot.length : memif->buffer_size};
        memif->in_chain = slot.flags & MORE_FOLLOWS;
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
    struct message reply = {0};
    recv(((struct memif *)port->driver)->control, &reply, sizeof reply, 0);
    if (reply.type == DISCONNECT)
        fail("%s: the device refuses the connection: %.96s", port->label, reply.disconnect.reason);
    if (reply.type != type)
        fail("%s: what listens on the socket does not answer as a memif server", port->label);
}

/* Sends a message, with a file descriptor unless that is negative, and awaits its acceptance. */
static void request(const struct port *port, struct message message, int fd)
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
    expect(port, message.type == CONNECT ? CONNECTED : ACK);
}

static void shake_hands(const struct port *port, uint32_t id)
{
    const struct memif *memif = port->driver;
    const struct region *regions[] = {[RING_REGION] = &memif->region, [FRAME_REGION] = &frame_store};
    struct message message;
    expect(port, HELLO);
    message = (struct message){.type = INIT, .all = {0}};
    message.init.version = VERSION;
    message.init.id = id;
    request(port, message, -1);
    for (unsigned index = 0; index < 2; index++) {
        message = (struct message){.type = ADD_REGION, .all = {0}};
        message.region.index = index;
        message.region.size = regions[index]->size;
        request(port, message, regions[index]->fd);
    }
    for (unsigned incoming = 0; incoming < 2; incoming++) {
        message = (struct message){.type = ADD_RING, .all = {0}};
        message.ring.flags = incoming ? 0 : TO_SERVER;
        message.ring.offset = incoming * sizeof(struct ring);
        message.ring.log2_slots = LOG2_SLOTS;
        request(port, message, incoming ? eventfd(0, EFD_NONBLOCK) : memif->doorbell);
    }
    request(port, (struct message){.type = CONNECT, .all = {0}}, -1);
}

void memif_open(struct port *port, const char *path, uint32_t id, unsigned longest)
{
    struct memif *memif = port->driver = allocate(1, sizeof *memif);
    memif->buffer_size = (longest + 63) & ~63u;
    memif->region = region_create(2 * (sizeof(struct ring) + SLOTS * memif->buffer_size), true);
    memif->out = (struct ring *)memif->region.bytes;
    memif->in = memif->out + 1;
    memif->out->cookie = memif->in->cookie = COOKIE;
    memif->in->flags = POLLED;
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
