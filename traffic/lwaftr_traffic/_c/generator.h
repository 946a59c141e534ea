/* The host generator: replays frames at a paced rate and counts the right answers.
 *
 * One thread does everything. main.c speaks to the driver (_host.py), ethdev.c and memif.c are the two
 * kinds of port, answers.c knows what each frame must come back as, and step.c is the timed loop. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_STREAMS 8
#define MAX_FRAME 9216
#define BURST 32

/* A frame as the plan file holds it, followed by its bytes. Its twin is _RECORD in _host.py. */
struct record {
    uint16_t length;
    uint16_t inner_offset; /* where the IPv4 packet starts */
    uint16_t inner_length;
    uint8_t answer_version; /* 4 for the bare packet, 6 for the packet in a tunnel */
    uint8_t answer_port;
    uint8_t ends_known;
    uint8_t unused;
    uint8_t ends[32]; /* the tunnel's source and destination */
};

struct frame {
    const uint8_t *bytes;
    struct frame *twin; /* the first frame with the same answer, which keeps the account */
    struct frame *next; /* in the hash bucket */
    uint64_t owed;      /* sent and not yet answered */
    unsigned stream;
    struct record record;
};

struct tally {
    uint64_t tx_packets, tx_bytes, rx_packets, rx_bytes;
    uint32_t latencies;
};

struct stream {
    unsigned port;
    struct frame *frames;
    uint32_t frame_count, cursor;
    uint64_t *latency_cycles;
    struct tally tally;
};

struct packet {
    const uint8_t *bytes;
    unsigned length;
};

enum port_kind { PORT_NIC, PORT_MEMIF, PORT_KERNEL };

struct port {
    enum port_kind kind;
    const char *label;
    void *driver;
    uint64_t line_rate; /* bits a second, or 0 */
    uint64_t strays;    /* arrivals that answer nothing */
    /* Returns how many were taken. */
    unsigned (*send)(struct port *port, const struct packet *packets, unsigned count);
    /* Up to BURST arrivals, which stay valid until the next call. */
    unsigned (*receive)(struct port *port, struct packet *packets);
    bool (*has_link)(struct port *port);
    /* Arrivals that the port had no room for, so far. May be NULL, as may `stop`. */
    uint64_t (*missed)(struct port *port);
    void (*stop)(struct port *port);
};

/* Memory that another process can map. */
struct region {
    uint8_t *bytes;
    size_t size;
    int fd;
};

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void finish(void);
/* Both of those make this call first. */
void on_exit_call(void (*call)(void));
void *allocate(size_t count, size_t size);
struct region region_create(size_t size, bool populate);

extern struct stream streams[MAX_STREAMS];
extern unsigned stream_count;
extern struct region frame_store; /* the bytes of every stream's frames */
void streams_init(void);
void stream_add(unsigned port, const char *path);

extern struct port ports[MAX_STREAMS];
extern unsigned port_count;
void port_add(const char *kind, const char *name, uint32_t id, const char *label, unsigned longest);
void ports_await_links(void);
void ports_stop(void);

/* `longest` is the longest frame that is sent or due back. */
void ethdev_open(struct port *port, const char *name, unsigned longest);
void memif_open(struct port *port, const char *path, uint32_t id, unsigned longest);

void answers_index(void);
void answers_forget(void);
void answers_mark_probe(struct frame *frame, uint8_t *copy, uint64_t now);
/* The frame that this arrival answers, or NULL. `sent_at` is set for a probe, and zero otherwise. */
struct frame *answers_claim(struct packet arrival, unsigned port, uint64_t *sent_at);

/* Offers pps[i] on stream i, and prints the counts as one line of JSON. */
void step_run(double seconds, const double *pps);
