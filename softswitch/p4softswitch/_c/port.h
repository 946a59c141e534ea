/* Ports of every kind behind one interface. */
#pragma once

#include <rte_mbuf.h>

#include "frame.h"
#include "netdev.h"
#include "support.h"

enum { BURST = 32, MAX_FRAME = 10240, MAX_WORKERS = 64, MAX_PORTS = 64, PLUGIN_BACKLOG = 2048 };
enum { MAC_BYTES = 6, MAX_MACS = 32, MAX_VLANS = 32, MAX_ADDRESSES = 8, REMARK_BYTES = 1024 };

/* Every way in which a frame is lost other than by the program's choice. stats.c names them. */
enum loss {
    RX_OVERLOAD,  /* The kernel or the NIC had no room. */
    RX_TOO_LONG,  /* Over MAX_FRAME. */
    RX_DAMAGED,   /* A bad CRC, length or descriptor. */
    RX_MERGED,    /* Merged by an offload, and not to be cut apart. */
    NO_PROGRAM,   /* These two count at the port of arrival. */
    NO_SUCH_PORT,
    TX_LINK_DOWN,
    TX_TOO_LONG,  /* Over the port's MTU. */
    TX_QUEUE_FULL,
    TX_ERROR,     /* The device refused it for another reason. */
    N_LOSSES
};

struct port_stats {
    u64 rx_packets, rx_bytes, tx_packets, tx_bytes, lost[N_LOSSES];
};

/* What a port is asked to carry. _datapath.py packs this. */
struct port_wishes {
    u16 mtu; /* At least this, or 0. */
    u16 tapped; /* Linux has the program's addresses on a TAP, and must not answer for them here. */
    u16 n_macs, n_vlans, n_addresses, vlans[MAX_VLANS];
    u8 macs[MAX_MACS][MAC_BYTES];
    struct netdev_address addresses[MAX_ADDRESSES];
};

/* What a check of a port found. */
struct port_state {
    bool link, uses_xdp;
    u32 mtu; /* Or 0, if it has none. */
    /* Running totals: frames that the kernel or the NIC lost, and the kernel's own count of unwanted ones. */
    u64 lost[N_LOSSES], kernel_rx_dropped;
    /* Lines for the operator. A trouble loses frames until it is mended, and a note may not. */
    char troubles[REMARK_BYTES], notes[REMARK_BYTES];
};

/* One worker's share of a port. */
struct queue {
    struct port *port;
    unsigned number;
    bool receives;
    int fd; /* Readable when frames wait, or -1. With one, a short burst means that `receive` holds no more. */
    unsigned backlog; /* Frames that wait on a port that `answers`. */
    struct forecast forecast;        /* For the next frames that are sent here, if the port can tell. */
    const struct queue *destination; /* Where most of the last large burst received here went, or NULL. */
    u32 banks_read;                  /* Of the last burst received here. */
    size_t replay_next;
    u64 replay_left;
    struct port_stats stats;
} __rte_cache_aligned;

struct port {
    u16 number;
    u16 n_queues; /* One for each worker. */
    const char *name;
    /* Returns up to BURST frames. */
    unsigned (*receive)(struct queue *, struct rte_mbuf **);
    /* Consumes every frame, and counts it as sent or lost. */
    void (*send)(struct queue *, struct rte_mbuf **, unsigned n);
    /* Optional, and called only by the monitor's thread: mends what it can, and updates the state, which comes
     * with the link up and no remarks. It returns true if a queue's `fd` now stands for another socket. */
    bool (*check)(struct port *, struct port_state *);
    /* Optional: what to undo at exit. */
    void (*close)(struct port *);
    bool must_poll; /* Nothing signals an arrival. */
    bool lends;     /* Its frames may be on loan until its next `receive`, and it can send such frames. */
    bool answers;   /* A `send` may add to the `backlog` of its queue. */
    void *driver;
    struct port_wishes wishes; /* For `open` and `check` to read. */
    struct queue queues[MAX_WORKERS];
};

/* Opens a port of one of the kinds that port.c lists. */
struct port *port_open(u16 number, const char *kind, const char *detail, unsigned n_queues, u16 mtu);

/* The sum of the workers' counts. */
struct port_stats port_totals(const struct port *port);

/* Adds a line to `troubles` or `notes`. */
void remark(char *lines, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Each fills in a port whose queues know their numbers, or ends the process with the reason. */
void port_open_fd(struct port *port, const char *descriptor);
void port_open_interface(struct port *port, const char *name);
void port_open_memif(struct port *port, const char *arguments);
void port_open_pci(struct port *port, const char *address);
void port_open_plugin(struct port *port, const char *path);
void port_open_replay(struct port *port, const char *path);
void port_open_tap(struct port *port, const char *arguments);
void port_open_xdp(struct port *port, const char *name);

/* Replay ports; the other kinds ignore these. UINT64_MAX passes never end. */
void replay_start(struct port *port, u64 passes);
bool replay_running(const struct port *port);

/* Where every port but a NIC gets its buffers. It is the only pool unless NICs lie on several NUMA nodes. */
extern struct rte_mempool *packet_pool;
extern bool several_pools;

/* Faster than rte_pktmbuf_free_bulk, since every mbuf of this switch is a single unshared segment. */
static inline void free_packets(struct rte_mbuf **packets, unsigned n)
{
    if (UNLIKELY(several_pools))
        rte_pktmbuf_free_bulk(packets, n);
    else
        rte_mempool_put_bulk(packet_pool, (void **)packets, n);
}

static inline u64 total_bytes(struct rte_mbuf **packets, unsigned n)
{
    u64 bytes = 0;
    for (unsigned i = 0; i < n; i++)
        bytes += packets[i]->data_len;
    return bytes;
}

/* How far a device's counter has moved since `last`. A device may start its counters afresh. */
static inline u64 growth(u64 last, u64 now)
{
    return now >= last ? now - last : now;
}
