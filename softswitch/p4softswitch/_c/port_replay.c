/* A port for benchmarks: it receives a capture over and over, and counts and frees what is sent to it.
 * Every frame is copied whole into a fresh buffer, as a NIC's would be. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "port.h"

enum { LINE = 64, PCAP_HEADER = 24, RECORD_HEADER = 16, LINKTYPE_ETHERNET = 1 };

struct frame {
    const u8 *bytes; /* Starts on a cache line and is padded to one. */
    u32 size;
};

struct capture {
    bool on;
    size_t n_frames;
    struct frame *frames;
};

typedef u8 chunk __attribute__((vector_size(32), may_alias));

static unsigned replay_receive(struct queue *queue, struct rte_mbuf **packets)
{
    const struct capture *capture = queue->port->driver;
    if (!ACQUIRE(capture->on))
        return 0;
    unsigned n = RTE_MIN((u64)BURST, queue->replay_left);
    if (!n || rte_mempool_get_bulk(packet_pool, (void **)packets, n))
        return 0;
    const struct frame *frame = capture->frames + queue->replay_next, *end = capture->frames + capture->n_frames;
    u64 bytes = 0;
    for (unsigned i = 0; i < n; i++) {
        struct rte_mbuf *packet = packets[i];
        const chunk *from = (const chunk *)frame->bytes;
        chunk *to = (chunk *)((u8 *)packet->buf_addr + RTE_PKTMBUF_HEADROOM);
        u32 size = frame->size;
        packet->data_off = RTE_PKTMBUF_HEADROOM;
        packet->pkt_len = packet->data_len = size;
        bytes += size;
        for (const chunk *last = to + (size + LINE - 1) / LINE * 2; to < last; to += 2, from += 2) {
            to[0] = from[0];
            to[1] = from[1];
            __asm__("" : "+r"(to)); /* Keeps this from becoming a call to memcpy. */
        }
        if (++frame == end)
            frame = capture->frames;
    }
    queue->replay_next = frame - capture->frames;
    queue->stats.rx_bytes += bytes;
    RELEASE(queue->replay_left, queue->replay_left - n);
    return n;
}

static void replay_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    queue->stats.tx_packets += n;
    queue->stats.tx_bytes += total_bytes(packets, n);
    /* Every mbuf of this switch is a single unshared segment of the one pool. */
    rte_mempool_put_bulk(packet_pool, (void **)packets, n);
}

void replay_start(struct port *port, u64 passes)
{
    struct capture *capture = port->driver;
    if (port->receive != replay_receive)
        return;
    RELEASE(capture->on, false);
    workers_synchronize();
    for (unsigned w = 0; w < port->n_queues; w++) {
        struct queue *queue = &port->queues[w];
        u64 share = passes / port->n_queues + (w < passes % port->n_queues);
        if (__builtin_mul_overflow(share, capture->n_frames, &queue->replay_left))
            queue->replay_left = UINT64_MAX;
        queue->replay_next = 0;
    }
    RELEASE(capture->on, true);
}

bool replay_running(const struct port *port)
{
    for (unsigned w = 0; w < port->n_queues; w++)
        if (ACQUIRE(port->queues[w].replay_left))
            return true;
    return false;
}

static u8 *read_file(const char *path, size_t *size)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status))
        fatal("%s: %s", path, strerror(errno));
    u8 *bytes = allocate(status.st_size);
    *size = fread(bytes, 1, status.st_size, file);
    fclose(file);
    return bytes;
}

static u32 read32(const u8 *bytes, bool swapped)
{
    u32 value;
    memcpy(&value, bytes, sizeof value);
    return swapped ? __builtin_bswap32(value) : value;
}

static bool is_pcap_magic(u32 magic)
{
    return magic == 0xa1b2c3d4 || magic == 0xa1b23c4d;
}

static void load_capture(struct capture *capture, const char *path)
{
    size_t size, padded = 0;
    u8 *file = read_file(path, &size);
    bool swapped = size >= PCAP_HEADER && is_pcap_magic(read32(file, true));
    if (size < PCAP_HEADER || !is_pcap_magic(read32(file, swapped)))
        fatal("%s: not a classic pcap file", path);
    if ((read32(file + 20, swapped) & 0xffff) != LINKTYPE_ETHERNET)
        fatal("%s: not an Ethernet capture", path);
    for (size_t at = PCAP_HEADER; at < size;) {
        capture->n_frames++;
        if (size - at < RECORD_HEADER || read32(file + at + 8, swapped) > size - at - RECORD_HEADER)
            fatal("%s: the capture is cut off in frame %zu", path, capture->n_frames);
        u32 length = read32(file + at + 8, swapped);
        if (length > MAX_FRAME)
            fatal("%s: frame %zu is longer than %d bytes", path, capture->n_frames, MAX_FRAME);
        padded += RTE_ALIGN_CEIL(length, LINE);
        at += RECORD_HEADER + length;
    }
    capture->frames = allocate(capture->n_frames * sizeof *capture->frames);
    u8 *next = allocate(padded);
    for (size_t i = 0, at = PCAP_HEADER; i < capture->n_frames; i++) {
        u32 length = read32(file + at + 8, swapped);
        capture->frames[i] = (struct frame){memcpy(next, file + at + RECORD_HEADER, length), length};
        next += RTE_ALIGN_CEIL(length, LINE);
        at += RECORD_HEADER + length;
    }
    free(file);
}

void port_open_replay(struct port *port, const char *path)
{
    load_capture(port->driver = allocate(sizeof(struct capture)), path);
    port->receive = replay_receive;
    port->send = replay_send;
    for (unsigned w = 0; w < port->n_queues; w++)
        port->queues[w].receives = true;
}
