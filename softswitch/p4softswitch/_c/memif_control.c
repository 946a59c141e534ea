/* memif's control socket: a thread for each client maps its memory, and unmaps it when the client goes. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "memif.h"
#include "port.h"

/* A socket, and for a client also the port that it has taken. */
struct session {
    int socket;
    const char *path;
    struct memif *memif;
};

static struct memif *memifs[MAX_PORTS];

static void reply(const struct session *session, struct memif_message message)
{
    send(session->socket, &message, sizeof message, MSG_NOSIGNAL);
}

/* False once the client has gone. `fd` is the descriptor that came with the message, or -1. */
static bool hear(const struct session *session, struct memif_message *message, int *fd)
{
    _Alignas(struct cmsghdr) char space[CMSG_LEN(sizeof *fd)];
    struct iovec part = {message, sizeof *message};
    struct msghdr header = {.msg_iov = &part, .msg_iovlen = 1, .msg_control = space, .msg_controllen = sizeof space};
    *message = (struct memif_message){0};
    *fd = -1;
    if (recvmsg(session->socket, &header, MSG_CMSG_CLOEXEC) <= 0)
        return false;
    struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
    if (rights && rights->cmsg_type == SCM_RIGHTS)
        memcpy(fd, CMSG_DATA(rights), sizeof *fd);
    return true;
}

/* These return the reason for a refusal, or NULL. */

static const char *choose_port(struct session *session, const struct memif_message *message)
{
    if (message->init.version != MEMIF_VERSION || message->init.mode)
        return "only Ethernet over protocol 2.0 is spoken";
    for (unsigned i = 0; i < MAX_PORTS; i++) {
        struct memif *memif = ACQUIRE(memifs[i]);
        if (!memif || memif->id != message->init.id || strcmp(memif->path, session->path))
            continue;
        if (__atomic_exchange_n(&memif->taken, true, __ATOMIC_ACQUIRE))
            return "the port is already connected";
        session->memif = memif;
        memif->client = session->socket;
        memif->offer.in = memif->offer.out = (struct memif_queue){.doorbell = -1};
        memif->offer.returned = 0;
        RELEASE(memif->shrunk, false);
        return NULL;
    }
    return "no port has this id";
}

static const char *add_region(struct memif_link *link, u16 index, u64 size, int fd)
{
    struct stat file;
    if (index >= MEMIF_MAX_REGIONS || link->regions[index].size || fstat(fd, &file) || (u64)file.st_size < size)
        return "a region has a wrong number or size";
    /* Page faults would hold up the worker on its first lap of a ring. Filling a sparse file would waste memory. */
    int populate = (u64)file.st_blocks * S_BLKSIZE >= size ? MAP_POPULATE : 0;
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | populate, fd, 0);
    if (bytes == MAP_FAILED)
        return "a region cannot be mapped";
    link->regions[index].bytes = bytes;
    RELEASE(link->regions[index].size, size);
    return NULL;
}

static const char *add_ring(struct memif_link *link, const struct memif_message *message, int fd)
{
    struct memif_queue *queue = message->ring.flags & MEMIF_TO_SERVER ? &link->in : &link->out;
    if (message->ring.index || queue->ring || message->ring.log2_slots > MEMIF_MAX_LOG2_SLOTS)
        return "one ring each way is taken, of up to 16384 slots";
    unsigned slots = 1u << message->ring.log2_slots;
    u64 size = sizeof(struct memif_ring) + slots * sizeof(struct memif_descriptor);
    struct memif_ring *ring = (void *)memif_place(link, message->ring.region, message->ring.offset, size);
    if (!ring || message->ring.offset % _Alignof(struct memif_ring))
        return "a ring is outside its region, or off a cache line";
    *queue = (struct memif_queue){.ring = ring, .mask = slots - 1, .doorbell = dup(fd)};
    fcntl(fd, F_SETFL, O_NONBLOCK); /* A client that never answers the bell must not hold up a worker. */
    return NULL;
}

static const char *connect_rings(struct session *session)
{
    struct memif_ring *in = session->memif->offer.in.ring, *out = session->memif->offer.out.ring;
    if (!in || !out || in->cookie != MEMIF_COOKIE || out->cookie != MEMIF_COOKIE)
        return "a ring is missing";
    in->head = in->tail = out->head = out->tail = 0;
    in->flags = MEMIF_POLLED;
    RELEASE(session->memif->link, &session->memif->offer);
    return NULL;
}

static const char *obey(struct session *session, const struct memif_message *message, int fd)
{
    if (!session->memif && message->type == MEMIF_INIT)
        return choose_port(session, message);
    if (session->memif && !session->memif->link && !session->memif->shrunk) {
        if (message->type == MEMIF_ADD_REGION)
            return add_region(&session->memif->offer, message->region.index, message->region.size, fd);
        if (message->type == MEMIF_ADD_RING)
            return add_ring(&session->memif->offer, message, fd);
        if (message->type == MEMIF_CONNECT)
            return connect_rings(session);
    }
    return message->type == MEMIF_DISCONNECT ? "goodbye" : "a message is out of order";
}

static void release_port(struct memif *memif)
{
    struct memif_link *link = &memif->offer;
    RELEASE(memif->link, NULL);
    workers_synchronize();
    for (unsigned i = 0; i < MEMIF_MAX_REGIONS; i++) {
        u64 size = __atomic_exchange_n(&link->regions[i].size, 0, __ATOMIC_ACQ_REL);
        if (size)
            munmap(link->regions[i].bytes, size);
    }
    close(link->in.doorbell);
    close(link->out.doorbell);
    RELEASE(memif->taken, false);
}

static void end_session(struct session *session)
{
    if (session->memif)
        release_port(session->memif);
    close(session->socket);
    free(session);
}

static void *serve_client(void *argument)
{
    struct session *session = argument;
    struct memif_message message = {
        .type = MEMIF_HELLO,
        .hello = {"p4softswitch", MEMIF_VERSION, MEMIF_VERSION, MEMIF_MAX_REGIONS - 1, {0, 0}, MEMIF_MAX_LOG2_SLOTS},
    };
    reply(session, message);
    const char *refusal = NULL;
    for (int fd; !refusal && hear(session, &message, &fd); close(fd)) {
        refusal = obey(session, &message, fd);
        u16 consent = message.type == MEMIF_CONNECT ? MEMIF_CONNECTED : MEMIF_ACK;
        message = (struct memif_message){.type = refusal ? MEMIF_DISCONNECT : consent};
        if (refusal)
            snprintf(message.disconnect.reason, sizeof message.disconnect.reason, "%s", refusal);
        reply(session, message);
    }
    end_session(session);
    return NULL;
}

static int start_session(void *(*serve)(void *), int socket, const char *path)
{
    struct session *session = allocate(sizeof *session);
    session->socket = socket;
    session->path = path;
    pthread_t thread;
    int error = pthread_create(&thread, NULL, serve, session);
    error ? end_session(session) : (void)pthread_detach(thread);
    return error;
}

static void *accept_clients(void *argument)
{
    for (const struct session *listener = argument;;) {
        int client = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);
        if (client < 0 || start_session(serve_client, client, listener->path))
            usleep(100000); /* Out of descriptors or threads, for now. */
    }
    return NULL;
}

int memif_listen(struct memif *memif)
{
    unsigned n = 0;
    bool listening = false;
    for (; memifs[n]; n++) {
        bool same_path = !strcmp(memifs[n]->path, memif->path);
        if (same_path && memifs[n]->id == memif->id)
            return EADDRINUSE;
        listening |= same_path;
    }
    memif_guard(memif);
    RELEASE(memifs[n], memif);
    if (listening)
        return 0;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", memif->path);
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) || listen(fd, MAX_PORTS))
        return errno;
    return start_session(accept_clients, fd, memif->path);
}
