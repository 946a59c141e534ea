/* AF_XDP on a whole interface: a socket on each of its queues, and a program that sends every frame to them.
 *
 * The program is attached through a descriptor, so the kernel takes it off however the process ends.
 * libxdp's own would stay. */
#pragma once

#include "port.h"

struct xdp;

/* What decides whether AF_XDP can be used on an interface, and how. */
struct xdp_conditions {
    int index;
    unsigned n_queues;
    bool up, long_frames, needs_tags;
};

struct xdp_conditions xdp_conditions(const struct port *, const struct netdev *);

/* Adds the sockets to their workers' epoll descriptors. NULL, with the reason in `obstacle`, if it cannot be used. */
struct xdp *xdp_attach(const struct port *, const struct netdev *, struct xdp_conditions, char *obstacle, size_t size);
/* No worker may still be using it. Frames that wait in its sockets are counted as lost. */
void xdp_detach(struct xdp *, struct port_state *);

unsigned xdp_receive(struct xdp *, struct queue *, struct rte_mbuf **packets);
void xdp_send(struct xdp *, struct queue *, struct rte_mbuf **packets, unsigned n);

/* Counts what the sockets have lost, and follows the MTU. */
void xdp_check(struct xdp *, u32 mtu, struct port_state *);
