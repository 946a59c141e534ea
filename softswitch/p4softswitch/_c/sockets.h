/* What the ports on kernel sockets share. */
#pragma once

#include <sys/uio.h>

#include "port.h"

int socket_option(int fd, int level, int option, int value);
void socket_enlarge_buffers(int fd);

/* Sends each frame after `prefix`, counts it and frees it. `no_buffers` is what ENOBUFS means on this socket. */
void socket_send(int fd, struct iovec prefix, enum loss no_buffers, struct port_stats *stats,
                 struct rte_mbuf **packets, unsigned n);
