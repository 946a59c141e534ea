/* Ports of every kind behind one interface. */
#pragma once

#include <rte_mbuf.h>

#include "frame.h"
#include "support.h"

enum { BURST = 32, MAX_FRAME = 10240, MAX_WORKERS = 64, MAX_PORTS = 64 };

/* `rx_dropped` counts what the switch itself could not take in. */
struct port_stats {
    u64 rx_packets, rx_bytes, tx_packets, tx_bytes, rx_dropped, tx_dropped;
};

/* One worker's share of a port. */
struct queue {
    struct port *port;
    unsigned number;
    bool receives;
    int fd; /* Readable when frames wait, or -1. */
    struct port_stats stats;
    struct forecast forecast;        /* For the next frames that are sent here, if the port can tell. */
    const struct queue *destination; /* Where most of the last large burst received here went, or NULL. */
    size_t replay_next;
    u64 replay_left;
} __rte_cache_aligned;

struct port {
    u16 number;
    u16 n_queues; /* One for each worker. */
    const char *name;
    /* Returns up to BURST frames. */
    unsigned (*receive)(struct queue *, struct rte_mbuf **);
    /* Consumes every frame, and counts it as sent or dropped. */
    void (*send)(struct queue *, struct rte_mbuf **, unsigned n);
    /* Optional: frames lost before the switch saw them, and what to undo at exit. */
    u64 (*missed)(struct port *);
    void (*close)(struct port *);
    bool must_poll; /* Nothing signals an arrival. */
    bool lends;     /* Its frames may be on loan until its next `receive`, and it can send such frames. */
    void *driver;
    struct queue queues[MAX_WORKERS];
};

extern struct rte_mempool *packet_pool;

/* Opens a port of one of the kinds that port.c lists. */
struct port *port_open(u16 number, const char *kind, const char *detail, unsigned n_queues);

/* Each fills in a port whose queues know their numbers, or ends the process with the reason. */
void port_open_fd(struct port *port, const char *descriptor);
void port_open_interface(struct port *port, const char *name);
void port_open_memif(struct port *port, const char *arguments);
void port_open_pci(struct port *port, const char *address);
void port_open_replay(struct port *port, const char *path);

/* Replay ports; the other kinds ignore these. UINT64_MAX passes never end. */
void replay_start(struct port *port, u64 passes);
bool replay_running(const struct port *port);

static inline u64 total_bytes(struct rte_mbuf **packets, unsigned n)
{
    u64 bytes = 0;
    for (unsigned i = 0; i < n; i++)
        bytes += packets[i]->data_len;
    return bytes;
}
