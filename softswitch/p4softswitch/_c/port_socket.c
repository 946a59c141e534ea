/* Ports on kernel sockets: a Linux interface through AF_PACKET, or an inherited SOCK_SEQPACKET socket.
 *
 * DPDK's own AF_PACKET driver has the kernel reassemble fragments, and cannot be waited on. */
#include <errno.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <linux/virtio_net.h>
#include <net/if.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include <rte_ip.h>

#include "port.h"

enum { SOCKET_BUFFER = 16 << 20, MAC_BYTES = 2 * ETH_ALEN, TAG_BYTES = 4 };

struct socket_port {
    int fd; /* Sends for every worker. */
    bool is_interface;
    u64 missed;
};

/* On an interface, every frame is preceded by a header that describes its offloads. */
struct envelope {
    struct iovec parts[2];
    struct virtio_net_hdr offloads;
    struct sockaddr_ll from;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct tpacket_auxdata))];
};

static struct msghdr wrap(struct envelope *envelope, struct rte_mbuf *packet, size_t size, bool is_interface)
{
    envelope->offloads = (struct virtio_net_hdr){0};
    envelope->parts[0] = (struct iovec){&envelope->offloads, is_interface ? sizeof envelope->offloads : 0};
    envelope->parts[1] = (struct iovec){rte_pktmbuf_mtod(packet, void *), size};
    return (struct msghdr){.msg_iov = envelope->parts, .msg_iovlen = 2};
}

/* A sender on this machine may have left its checksum to hardware that the frame never met. */
static void finish_checksum(struct rte_mbuf *packet, const struct virtio_net_hdr *offloads)
{
    size_t start = offloads->csum_start, field = start + offloads->csum_offset;
    if (!(offloads->flags & VIRTIO_NET_HDR_F_NEEDS_CSUM) || field + 2 > packet->data_len)
        return;
    u8 *frame = rte_pktmbuf_mtod(packet, u8 *);
    u16 sum = ~rte_raw_cksum(frame + start, packet->data_len - start);
    sum = sum ? sum : 0xffff;
    memcpy(frame + field, &sum, sizeof sum);
}

/* The kernel takes the outer VLAN tag off every frame. */
static void restore_tag(struct rte_mbuf *packet, struct msghdr *message)
{
    struct cmsghdr *control = CMSG_FIRSTHDR(message);
    struct tpacket_auxdata aux;
    if (!control || control->cmsg_type != PACKET_AUXDATA || packet->data_len < MAC_BYTES)
        return;
    memcpy(&aux, CMSG_DATA(control), sizeof aux);
    if (!(aux.tp_status & TP_STATUS_VLAN_VALID))
        return;
    u16 type = aux.tp_status & TP_STATUS_VLAN_TPID_VALID ? aux.tp_vlan_tpid : ETH_P_8021Q;
    u16 tag[2] = {htons(type), htons(aux.tp_vlan_tci)};
    packet->data_off -= TAG_BYTES;
    packet->pkt_len = packet->data_len += TAG_BYTES;
    u8 *frame = rte_pktmbuf_mtod(packet, u8 *);
    memmove(frame, frame + TAG_BYTES, MAC_BYTES);
    memcpy(frame + MAC_BYTES, tag, TAG_BYTES);
}

static bool hung_up(int fd)
{
    struct pollfd state = {.fd = fd, .events = POLLRDHUP};
    return poll(&state, 1, 0) > 0;
}

static unsigned socket_receive(struct queue *queue, struct rte_mbuf **packets)
{
    bool is_interface = ((struct socket_port *)queue->port->driver)->is_interface;
    struct envelope envelopes[BURST];
    struct mmsghdr messages[BURST];
    if (queue->fd < 0 || rte_pktmbuf_alloc_bulk(packet_pool, packets, BURST))
        return 0;
    for (unsigned i = 0; i < BURST; i++) {
        struct msghdr *message = &messages[i].msg_hdr;
        *message = wrap(&envelopes[i], packets[i], MAX_FRAME, is_interface);
        if (is_interface) {
            message->msg_name = &envelopes[i].from;
            message->msg_namelen = sizeof envelopes[i].from;
            message->msg_control = envelopes[i].control;
            message->msg_controllen = sizeof envelopes[i].control;
        }
    }
    int n = recvmmsg(queue->fd, messages, BURST, MSG_DONTWAIT, NULL);
    unsigned kept = 0;
    for (int i = 0; i < n; i++) {
        struct rte_mbuf *packet = packets[i];
        struct envelope *envelope = &envelopes[i];
        packet->pkt_len = packet->data_len = messages[i].msg_len - envelope->parts[0].iov_len;
        if (!packet->data_len || (is_interface && envelope->from.sll_pkttype == PACKET_OUTGOING))
            continue;
        if (messages[i].msg_hdr.msg_flags & MSG_TRUNC || envelope->offloads.gso_type) {
            queue->stats.rx_dropped++;
            continue;
        }
        if (is_interface) {
            finish_checksum(packet, &envelope->offloads);
            restore_tag(packet, &messages[i].msg_hdr);
        }
        packets[i] = packets[kept];
        packets[kept++] = packet;
    }
    rte_pktmbuf_free_bulk(packets + kept, BURST - kept);
    queue->stats.rx_bytes += total_bytes(packets, kept);
    if (n > 0 && !kept && !is_interface && hung_up(queue->fd))
        queue->fd = -1;
    return kept;
}

static void socket_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    const struct socket_port *driver = queue->port->driver;
    struct envelope envelopes[BURST];
    struct mmsghdr messages[BURST];
    for (unsigned i = 0; i < n; i++)
        messages[i].msg_hdr = wrap(&envelopes[i], packets[i], packets[i]->data_len, driver->is_interface);
    for (unsigned done = 0; done < n;) {
        int sent = sendmmsg(driver->fd, messages + done, n - done, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent > 0) {
            queue->stats.tx_packets += sent;
            queue->stats.tx_bytes += total_bytes(packets + done, sent);
            done += sent;
        } else {
            unsigned lost = errno == EAGAIN ? n - done : 1;
            queue->stats.tx_dropped += lost;
            done += lost;
        }
    }
    rte_pktmbuf_free_bulk(packets, n);
}

static u64 interface_missed(struct port *port)
{
    struct socket_port *driver = port->driver;
    for (unsigned w = 0; w < port->n_queues; w++) {
        struct tpacket_stats since_last = {0};
        getsockopt(port->queues[w].fd, SOL_PACKET, PACKET_STATISTICS, &since_last, &(socklen_t){sizeof since_last});
        driver->missed += since_last.tp_drops;
    }
    return driver->missed;
}

static int set_option(int fd, int level, int option, int value)
{
    return setsockopt(fd, level, option, &value, sizeof value);
}

/* Without CAP_NET_ADMIN, the system's limit applies. */
static void enlarge_buffers(int fd)
{
    if (set_option(fd, SOL_SOCKET, SO_SNDBUFFORCE, SOCKET_BUFFER))
        set_option(fd, SOL_SOCKET, SO_SNDBUF, SOCKET_BUFFER);
    if (set_option(fd, SOL_SOCKET, SO_RCVBUFFORCE, SOCKET_BUFFER))
        set_option(fd, SOL_SOCKET, SO_RCVBUF, SOCKET_BUFFER);
}

static void attach(struct port *port, int fd, bool is_interface)
{
    struct socket_port *driver = port->driver = allocate(sizeof *driver);
    *driver = (struct socket_port){.fd = fd, .is_interface = is_interface};
    port->receive = socket_receive;
    port->send = socket_send;
}

void port_open_fd(struct port *port, const char *descriptor)
{
    int fd = atoi(descriptor);
    struct queue *queue = &port->queues[port->number % port->n_queues];
    enlarge_buffers(fd);
    attach(port, fd, false);
    queue->receives = true;
    queue->fd = fd;
}

static int open_packet_socket(const char *name)
{
    int index = if_nametoindex(name);
    if (!index)
        fatal("there is no interface named %s", name);
    int fd = socket(AF_PACKET, SOCK_RAW, 0);
    if (fd < 0)
        fatal("cannot open interface %s: %s (that needs root or CAP_NET_RAW)", name, strerror(errno));
    struct sockaddr_ll address = {.sll_family = AF_PACKET, .sll_protocol = htons(ETH_P_ALL), .sll_ifindex = index};
    struct packet_mreq promiscuous = {.mr_ifindex = index, .mr_type = PACKET_MR_PROMISC};
    enlarge_buffers(fd);
    set_option(fd, SOL_PACKET, PACKET_IGNORE_OUTGOING, 1); /* Only saves work: they are also skipped above. */
    if (set_option(fd, SOL_PACKET, PACKET_AUXDATA, 1) || set_option(fd, SOL_PACKET, PACKET_VNET_HDR, 1) ||
        setsockopt(fd, SOL_PACKET, PACKET_ADD_MEMBERSHIP, &promiscuous, sizeof promiscuous) ||
        bind(fd, (struct sockaddr *)&address, sizeof address))
        fatal("cannot open interface %s: %s", name, strerror(errno));
    return fd;
}

void port_open_interface(struct port *port, const char *name)
{
    int fanout = (PACKET_FANOUT_HASH | PACKET_FANOUT_FLAG_UNIQUEID) << 16;
    for (unsigned w = 0; w < port->n_queues; w++) {
        int fd = port->queues[w].fd = open_packet_socket(name);
        port->queues[w].receives = true;
        if (port->n_queues == 1)
            break;
        if (set_option(fd, SOL_PACKET, PACKET_FANOUT, fanout) ||
            getsockopt(fd, SOL_PACKET, PACKET_FANOUT, &fanout, &(socklen_t){sizeof fanout}))
            fatal("cannot share interface %s between workers (is it up?): %s", name, strerror(errno));
        fanout = PACKET_FANOUT_HASH << 16 | (fanout & 0xffff);
    }
    attach(port, port->queues[0].fd, true);
    port->missed = interface_missed;
}
