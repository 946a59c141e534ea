/* An AF_XDP socket on one queue of an interface, with buffers of its own. Frames are copied to and from those. */
#pragma once

#include "port.h"

/* A longer frame takes several buffers, which needs Linux 6.6. */
enum { XDP_ONE_BUFFER = 1792 };

struct xdp_socket;

/* NULL with errno if it fails. `rx_slots` is a power of two. */
struct xdp_socket *xdp_socket_open(const char *interface, unsigned queue, u32 rx_slots, bool long_frames);
void xdp_socket_close(struct xdp_socket *);
int xdp_socket_fd(const struct xdp_socket *);

/* For one thread only. Returns up to `room` frames. */
unsigned xdp_socket_receive(struct xdp_socket *, struct port_stats *, struct rte_mbuf **packets, unsigned room);

/* For any thread. */
void xdp_socket_send(struct xdp_socket *, struct port_stats *, u32 mtu, struct rte_mbuf **packets, unsigned n);
/* Sends what the device was too busy for. */
void xdp_socket_flush(struct xdp_socket *, struct port_stats *);

/* The frames that it had no room for since it was last asked. */
u64 xdp_socket_overflows(struct xdp_socket *);
/* Those that still wait in it, each way, once no worker uses it. */
u64 xdp_socket_unread(struct xdp_socket *);
u64 xdp_socket_unsent(struct xdp_socket *);
