#include "packet_socket.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <linux/virtio_net.h>
#include <stdlib.h>
#include <sys/socket.h>

#include <rte_ip.h>

#include "segment.h"
#include "sockets.h"

enum { BOTH_MACS = 2 * MAC_BYTES, TAG_BYTES = 4, MAX_MERGED = 68 << 10 };
enum { GSO_UDP_L4 = 5 }; /* Older headers lack it. */

/* A frame is read into an mbuf, and whatever does not fit there goes on in `merged`, at the same offset. */
struct arrival {
    struct rte_mbuf *packet;
    struct iovec parts[3];
    struct virtio_net_hdr offloads;
    struct sockaddr_ll from;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct tpacket_auxdata))];
    u8 *merged;
};

struct packet_reader {
    unsigned next, n_read;
    struct cutter cutter; /* At work on the arrival before `next`. */
    struct mmsghdr messages[BURST];
    struct arrival arrivals[BURST];
};

struct packet_reader *packet_reader_create(void)
{
    struct packet_reader *reader = allocate(sizeof *reader);
    for (unsigned i = 0; i < BURST; i++)
        if (!(reader->arrivals[i].merged = malloc(MAX_MERGED))) /* Untouched, it takes no memory. */
            fatal("out of memory");
    return reader;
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
    if (!control || control->cmsg_type != PACKET_AUXDATA || packet->data_len < BOTH_MACS)
        return;
    memcpy(&aux, CMSG_DATA(control), sizeof aux);
    if (!(aux.tp_status & TP_STATUS_VLAN_VALID))
        return;
    u16 type = aux.tp_status & TP_STATUS_VLAN_TPID_VALID ? aux.tp_vlan_tpid : ETH_P_8021Q;
    u16 tag[2] = {htons(type), htons(aux.tp_vlan_tci)};
    packet->data_off -= TAG_BYTES;
    packet->pkt_len = packet->data_len += TAG_BYTES;
    u8 *frame = rte_pktmbuf_mtod(packet, u8 *);
    memmove(frame, frame + TAG_BYTES, BOTH_MACS);
    memcpy(frame + BOTH_MACS, tag, TAG_BYTES);
}

static void read_socket(struct packet_reader *reader, int fd, struct port_stats *stats)
{
    struct rte_mbuf *packets[BURST];
    reader->next = reader->n_read = 0;
    if (rte_pktmbuf_alloc_bulk(packet_pool, packets, BURST))
        return;
    for (unsigned i = 0; i < BURST; i++) {
        struct arrival *arrival = &reader->arrivals[i];
        arrival->packet = packets[i];
        arrival->parts[0] = (struct iovec){&arrival->offloads, sizeof arrival->offloads};
        arrival->parts[1] = (struct iovec){rte_pktmbuf_mtod(packets[i], void *), MAX_FRAME};
        arrival->parts[2] = (struct iovec){arrival->merged + MAX_FRAME, MAX_MERGED - MAX_FRAME};
        reader->messages[i].msg_hdr = (struct msghdr){
            .msg_name = &arrival->from,
            .msg_namelen = sizeof arrival->from,
            .msg_iov = arrival->parts,
            .msg_iovlen = RTE_DIM(arrival->parts),
            .msg_control = arrival->control,
            .msg_controllen = sizeof arrival->control,
        };
    }
    int n = recvmmsg(fd, reader->messages, BURST, MSG_DONTWAIT, NULL);
    if (n < 0 && errno == EINVAL) /* The kernel discards a merged frame of a kind that it cannot describe. */
        stats->lost[RX_MERGED]++;
    reader->n_read = RTE_MAX(n, 0);
    free_packets(packets + reader->n_read, BURST - reader->n_read);
}

static bool start_cutting(struct cutter *cutter, const struct arrival *arrival, u32 size)
{
    const struct virtio_net_hdr *offloads = &arrival->offloads;
    u8 type = offloads->gso_type & ~VIRTIO_NET_HDR_GSO_ECN;
    bool is_tcp = type == VIRTIO_NET_HDR_GSO_TCPV4 || type == VIRTIO_NET_HDR_GSO_TCPV6;
    if (!is_tcp && type != GSO_UDP_L4)
        return false;
    struct cutter started;
    memcpy(arrival->merged, arrival->parts[1].iov_base, RTE_MIN(size, (u32)MAX_FRAME));
    if (!cutter_start(&started, arrival->merged, size, is_tcp ? IPPROTO_TCP : IPPROTO_UDP, offloads->gso_size,
                      MAX_FRAME))
        return false;
    /* In a UDP tunnel, what was merged lies deeper than the header that we found. */
    if (offloads->flags & VIRTIO_NET_HDR_F_NEEDS_CSUM && offloads->csum_start != started.transport)
        return false;
    *cutter = started;
    return true;
}

/* The next arrival as a frame, or NULL if it is lost or goes to the cutter. */
static struct rte_mbuf *take_arrival(struct packet_reader *reader, struct port_stats *stats)
{
    const struct mmsghdr *message = &reader->messages[reader->next];
    const struct arrival *arrival = &reader->arrivals[reader->next++];
    struct rte_mbuf *packet = arrival->packet;
    u32 size = message->msg_len - sizeof arrival->offloads;
    if (arrival->from.sll_pkttype == PACKET_OUTGOING) {
        /* Our own, from a kernel that lacks PACKET_IGNORE_OUTGOING. */
    } else if (arrival->offloads.gso_type) {
        if (message->msg_hdr.msg_flags & MSG_TRUNC || !start_cutting(&reader->cutter, arrival, size))
            stats->lost[RX_MERGED]++;
    } else if (size > MAX_FRAME) {
        stats->lost[RX_TOO_LONG]++;
    } else {
        packet->pkt_len = packet->data_len = size;
        finish_checksum(packet, &arrival->offloads);
        return packet;
    }
    free_packets(&packet, 1);
    return NULL;
}

static struct rte_mbuf *take_segment(struct cutter *cutter, struct port_stats *stats)
{
    struct rte_mbuf *packet = rte_pktmbuf_alloc(packet_pool);
    if (packet) {
        packet->pkt_len = packet->data_len = cutter_next(cutter, rte_pktmbuf_mtod(packet, u8 *));
    } else {
        stats->lost[RX_OVERLOAD]++;
        *cutter = (struct cutter){0};
    }
    return packet;
}

bool packet_reader_is_empty(const struct packet_reader *reader)
{
    return reader->next == reader->n_read && cutter_done(&reader->cutter);
}

unsigned packet_receive(struct packet_reader *reader, int fd, struct port_stats *stats, struct rte_mbuf **packets)
{
    unsigned n = 0;
    if (packet_reader_is_empty(reader))
        read_socket(reader, fd, stats);
    while (n < BURST && !packet_reader_is_empty(reader)) {
        struct rte_mbuf *packet = cutter_done(&reader->cutter) ? take_arrival(reader, stats)
                                                               : take_segment(&reader->cutter, stats);
        if (packet) {
            restore_tag(packet, &reader->messages[reader->next - 1].msg_hdr);
            stats->rx_bytes += packet->data_len;
            packets[n++] = packet;
        }
    }
    return n;
}

void packet_send(int fd, struct port_stats *stats, enum loss no_buffers, struct rte_mbuf **packets, unsigned n)
{
    struct virtio_net_hdr no_offloads = {0};
    socket_send(fd, (struct iovec){&no_offloads, sizeof no_offloads}, no_buffers, stats, packets, n);
}

int packet_socket(void)
{
    int fd = socket(AF_PACKET, SOCK_RAW, 0);
    if (fd < 0)
        return -1;
    socket_enlarge_buffers(fd);
    socket_option(fd, SOL_PACKET, PACKET_IGNORE_OUTGOING, 1);
    if (socket_option(fd, SOL_PACKET, PACKET_AUXDATA, 1) || socket_option(fd, SOL_PACKET, PACKET_VNET_HDR, 1))
        fatal("this kernel's packet sockets lack an option: %s", strerror(errno));
    return fd;
}

int packet_sockets_bind(const int *fds, unsigned n, int index)
{
    struct sockaddr_ll address = {.sll_family = AF_PACKET, .sll_protocol = htons(ETH_P_ALL), .sll_ifindex = index};
    struct packet_mreq promiscuous = {.mr_ifindex = index, .mr_type = PACKET_MR_PROMISC};
    /* Until a socket has joined the others it would get copies of their frames, so it takes none. */
    struct sock_fprog nothing = {1, &(struct sock_filter)BPF_STMT(BPF_RET | BPF_K, 0)};
    int fanout = (PACKET_FANOUT_HASH | PACKET_FANOUT_FLAG_UNIQUEID) << 16;
    for (unsigned i = 0; i < n; i++) {
        if (n > 1 && setsockopt(fds[i], SOL_SOCKET, SO_ATTACH_FILTER, &nothing, sizeof nothing))
            return errno;
        if (setsockopt(fds[i], SOL_PACKET, PACKET_ADD_MEMBERSHIP, &promiscuous, sizeof promiscuous) ||
            bind(fds[i], (struct sockaddr *)&address, sizeof address))
            return errno;
        if (n > 1 && (socket_option(fds[i], SOL_PACKET, PACKET_FANOUT, fanout) ||
                      getsockopt(fds[i], SOL_PACKET, PACKET_FANOUT, &fanout, &(socklen_t){sizeof fanout}) ||
                      socket_option(fds[i], SOL_SOCKET, SO_DETACH_FILTER, 0)))
            return errno;
        fanout = PACKET_FANOUT_HASH << 16 | (fanout & 0xffff);
    }
    return 0;
}

bool packet_socket_is_on(int fd, int index)
{
    struct sockaddr_ll address = {0};
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return address.sll_ifindex == index;
}

u64 packet_socket_overflows(int fd)
{
    struct tpacket_stats since_last = {0};
    getsockopt(fd, SOL_PACKET, PACKET_STATISTICS, &since_last, &(socklen_t){sizeof since_last});
    return since_last.tp_drops;
}
