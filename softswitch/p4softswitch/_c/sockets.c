#include "sockets.h"

#include <errno.h>
#include <sys/socket.h>

enum { SOCKET_BUFFER = 16 << 20 };

int socket_option(int fd, int level, int option, int value)
{
    return setsockopt(fd, level, option, &value, sizeof value);
}

/* Without CAP_NET_ADMIN, the system's limit applies. */
void socket_enlarge_buffers(int fd)
{
    if (socket_option(fd, SOL_SOCKET, SO_SNDBUFFORCE, SOCKET_BUFFER))
        socket_option(fd, SOL_SOCKET, SO_SNDBUF, SOCKET_BUFFER);
    if (socket_option(fd, SOL_SOCKET, SO_RCVBUFFORCE, SOCKET_BUFFER))
        socket_option(fd, SOL_SOCKET, SO_RCVBUF, SOCKET_BUFFER);
}

static enum loss cause_of(int error, enum loss no_buffers)
{
    switch (error) {
    case EAGAIN:
        return TX_QUEUE_FULL;
    case ENOBUFS:
        return no_buffers;
    case EMSGSIZE:
        return TX_TOO_LONG;
    case ENETDOWN:
    case ENXIO:
    case EPIPE:
    case ECONNRESET:
        return TX_LINK_DOWN;
    default:
        return TX_ERROR;
    }
}

void socket_send(int fd, struct iovec prefix, enum loss no_buffers, struct port_stats *stats,
                 struct rte_mbuf **packets, unsigned n)
{
    struct iovec parts[BURST][2];
    struct mmsghdr messages[BURST];
    for (unsigned i = 0; i < n; i++) {
        parts[i][0] = prefix;
        parts[i][1] = (struct iovec){rte_pktmbuf_mtod(packets[i], void *), packets[i]->data_len};
        messages[i].msg_hdr = (struct msghdr){.msg_iov = parts[i], .msg_iovlen = 2};
    }
    for (unsigned done = 0; done < n;) {
        int sent = sendmmsg(fd, messages + done, n - done, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent > 0) {
            stats->tx_packets += sent;
            stats->tx_bytes += total_bytes(packets + done, sent);
            done += sent;
        } else {
            unsigned lost = errno == EAGAIN ? n - done : 1;
            stats->lost[cause_of(errno, no_buffers)] += lost;
            done += lost;
        }
    }
    free_packets(packets, n);
}
