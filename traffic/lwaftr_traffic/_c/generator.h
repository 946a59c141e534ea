/* The host generator: replays frames at a paced rate on DPDK ports and counts the right answers.
 *
 * One thread does everything. main.c speaks to the driver (_host.py), ports.c owns the ports,
 * answers.c knows what each frame must come back as, and step.c is the timed loop. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <rte_mbuf.h>

#define MAX_STREAMS 8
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

enum port_kind { PORT_NIC, PORT_MEMIF, PORT_KERNEL };

struct port {
	enum port_kind kind;
	const char *label;
	uint16_t id;
	uint64_t strays; /* arrivals that answer nothing */
};

extern struct stream streams[MAX_STREAMS];
extern struct port ports[MAX_STREAMS];
extern unsigned stream_count, port_count;
extern struct rte_mempool *pool;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *allocate(size_t count, size_t size);

void ports_start(unsigned buffer_size);
void ports_require_links(void);
void ports_stop(void);
uint64_t port_line_rate(const struct port *port);
uint64_t port_missed(const struct port *port);

void answers_index(void);
void answers_forget(void);
void answers_mark_probe(struct frame *frame, uint8_t *copy, uint64_t now);
/* The frame that this arrival answers, or NULL. `sent_at` is set for a probe, and zero otherwise. */
struct frame *answers_claim(const struct rte_mbuf *arrival, unsigned port, uint64_t *sent_at);

/* Offers pps[i] on stream i, and prints the counts as one line of JSON. */
void step_run(double seconds, const double *pps);
