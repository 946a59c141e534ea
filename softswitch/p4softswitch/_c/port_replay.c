/* A port for benchmarks: it receives a capture over and over, and counts and frees what is sent to it.
 * Every frame is copied whole into a fresh buffer, as a NIC's would be. */
#include <errno.h>
#include <pcap/pcap.h>
#include <stdio.h>
#include <stdlib.h>

#include "port.h"

enum { LINE = 64 };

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
    free_packets(packets, n);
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

static pcap_t *open_capture(const char *path)
{
    char error[PCAP_ERRBUF_SIZE];
    FILE *file = fopen(path, "rb");
    pcap_t *reader = file ? pcap_fopen_offline(file, error) : NULL;
    if (!reader)
        fatal("%s: %s", path, file ? error : strerror(errno));
    if (pcap_datalink(reader) != DLT_EN10MB)
        fatal("%s: not an Ethernet capture", path);
    return reader;
}

/* The capture's next frame, or one without bytes at its end. */
static struct frame next_frame(pcap_t *reader, const char *path, size_t number)
{
    struct pcap_pkthdr *header;
    const u8 *bytes;
    int result = pcap_next_ex(reader, &header, &bytes);
    if (result == PCAP_ERROR_BREAK)
        return (struct frame){0};
    if (result == PCAP_ERROR)
        fatal("%s: frame %zu: %s", path, number, pcap_geterr(reader));
    if (header->caplen > MAX_FRAME)
        fatal("%s: frame %zu is longer than %d bytes", path, number, MAX_FRAME);
    return (struct frame){bytes, header->caplen};
}

/* One pass measures the frames, so that the second can lay them out in one block. */
static void load_capture(struct capture *capture, const char *path)
{
    size_t n = 0, room = 0;
    pcap_t *reader = open_capture(path);
    for (struct frame frame; (frame = next_frame(reader, path, n + 1)).bytes; n++)
        room += RTE_ALIGN_CEIL(frame.size, LINE);
    pcap_close(reader);

    *capture = (struct capture){.n_frames = n, .frames = allocate(n * sizeof *capture->frames)};
    u8 *next = allocate(room), *end = next + room;
    reader = open_capture(path);
    for (size_t i = 0; i < n; i++) {
        struct frame frame = next_frame(reader, path, i + 1);
        if (!frame.bytes || next + frame.size > end)
            fatal("%s: the capture changed while it was read", path);
        capture->frames[i] = (struct frame){memcpy(next, frame.bytes, frame.size), frame.size};
        next += RTE_ALIGN_CEIL(frame.size, LINE);
    }
    pcap_close(reader);
}

void port_open_replay(struct port *port, const char *path)
{
    load_capture(port->driver = allocate(sizeof(struct capture)), path);
    port->receive = replay_receive;
    port->send = replay_send;
    for (unsigned w = 0; w < port->n_queues; w++)
        port->queues[w].receives = true;
}
