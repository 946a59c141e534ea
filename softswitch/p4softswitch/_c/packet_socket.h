/* AF_PACKET sockets that give frames as a wire carries them: with their tags and checksums, and not merged.
 *
 * DPDK's own AF_PACKET driver has the kernel reassemble fragments, and cannot be waited on. */
#pragma once

#include "port.h"

/* What one worker has read from its socket and not yet handed on. */
struct packet_reader;

struct packet_reader *packet_reader_create(void);
unsigned packet_receive(struct packet_reader *reader, int fd, struct port_stats *stats, struct rte_mbuf **packets);
bool packet_reader_is_empty(const struct packet_reader *reader);

/* A socket that is on no interface yet, or -1. */
int packet_socket(void);

/* Puts sockets on an interface, which they share by flow hash. Returns 0 or an errno. */
int packet_sockets_bind(const int *fds, unsigned n, int interface_index);

/* False once the interface has gone, even if another has come with the same index. */
bool packet_socket_is_on(int fd, int interface_index);

void packet_send(int fd, struct port_stats *stats, enum loss no_buffers, struct rte_mbuf **packets, unsigned n);

/* The frames that the socket had no room for since it was last asked. */
u64 packet_socket_overflows(int fd);
