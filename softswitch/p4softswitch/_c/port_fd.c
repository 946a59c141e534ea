/* A port on an inherited SOCK_SEQPACKET socket, with a frame in each message. */
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "sockets.h"

static int descriptor_of(const struct port *port)
{
    return *(const int *)port->driver;
}

static bool hung_up(int fd)
{
    struct pollfd state = {.fd = fd, .events = POLLRDHUP};
    return poll(&state, 1, 0) > 0;
}

static unsigned fd_receive(struct queue *queue, struct rte_mbuf **packets)
{
    struct iovec parts[BURST];
    struct mmsghdr messages[BURST];
    if (queue->fd < 0 || rte_pktmbuf_alloc_bulk(packet_pool, packets, BURST))
        return 0;
    for (unsigned i = 0; i < BURST; i++) {
        parts[i] = (struct iovec){rte_pktmbuf_mtod(packets[i], void *), MAX_FRAME};
        messages[i].msg_hdr = (struct msghdr){.msg_iov = &parts[i], .msg_iovlen = 1};
    }
    int n = recvmmsg(queue->fd, messages, BURST, MSG_DONTWAIT, NULL);
    unsigned kept = 0;
    for (int i = 0; i < n; i++) {
        struct rte_mbuf *packet = packets[i];
        packet->pkt_len = packet->data_len = messages[i].msg_len;
        if (messages[i].msg_hdr.msg_flags & MSG_TRUNC) {
            queue->stats.lost[RX_TOO_LONG]++;
        } else if (packet->data_len) {
            packets[i] = packets[kept];
            packets[kept++] = packet;
        }
    }
    free_packets(packets + kept, BURST - kept);
    queue->stats.rx_bytes += total_bytes(packets, kept);
    if (n > 0 && !kept && hung_up(queue->fd))
        queue->fd = -1;
    return kept;
}

static void fd_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    socket_send(descriptor_of(queue->port), (struct iovec){0}, TX_QUEUE_FULL, &queue->stats, packets, n);
}

static bool fd_check(struct port *port, struct port_state *state)
{
    if (!(state->link = !hung_up(descriptor_of(port))))
        remark(state->troubles, "the other end of the socket has closed");
    return false;
}

void port_open_fd(struct port *port, const char *descriptor)
{
    int *fd = port->driver = allocate(sizeof *fd);
    struct queue *queue = &port->queues[port->number % port->n_queues];
    queue->fd = *fd = atoi(descriptor);
    queue->receives = true;
    socket_enlarge_buffers(*fd);
    port->receive = fd_receive;
    port->send = fd_send;
    port->check = fd_check;
}
