#include "xdp.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <linux/if_ether.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "segment.h"
#include "xdp_socket.h"

enum { TAG_BYTES = 4, ALL_RX_SLOTS = 8192, FEWEST_RX_SLOTS = 1024, BUSY_TRIES = 100, BUSY_PAUSE_US = 20000 };

struct xdp {
    int map, program, link;
    u32 mtu;
    bool is_veth, long_frames;
    unsigned n_workers, n_sockets, shift;
    struct {
        _Alignas(64) unsigned next; /* So that a worker's sockets take turns. */
    } workers[MAX_WORKERS];
    struct xdp_socket *sockets[];
};

struct xdp_conditions xdp_conditions(const struct port *port, const struct netdev *netdev)
{
    return (struct xdp_conditions){
        .index = netdev->index,
        .n_queues = netdev_queues(port->name),
        .up = netdev->up,
        .long_frames = netdev->mtu + ETH_HLEN + TAG_BYTES > XDP_ONE_BUFFER,
        .needs_tags = port->wishes.n_vlans,
    };
}

/* return bpf_redirect_map(map, context->rx_queue_index, XDP_PASS); */
static int load_program(int map)
{
    const struct bpf_insn program[] = {
        {BPF_LDX | BPF_MEM | BPF_W, BPF_REG_2, BPF_REG_1, offsetof(struct xdp_md, rx_queue_index), 0},
        {BPF_LD | BPF_IMM | BPF_DW, BPF_REG_1, BPF_PSEUDO_MAP_FD, 0, map},
        {0},
        {BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_3, 0, 0, XDP_PASS},
        {BPF_JMP | BPF_CALL, 0, 0, 0, BPF_FUNC_redirect_map},
        {BPF_JMP | BPF_EXIT, 0, 0, 0, 0},
    };
    LIBBPF_OPTS(bpf_prog_load_opts, options, .prog_flags = BPF_F_XDP_HAS_FRAGS);
    return bpf_prog_load(BPF_PROG_TYPE_XDP, "p4softswitch", "", program, RTE_DIM(program), &options);
}

/* Queues go to the workers in turn. Ports start at different workers, since many have only one queue. */
static unsigned first_socket(const struct xdp *xdp, unsigned worker)
{
    return (worker + xdp->n_workers - xdp->shift) % xdp->n_workers;
}

static int open_sockets(struct xdp *xdp, const struct port *port, unsigned n_queues)
{
    u32 rx_slots = RTE_MAX(ALL_RX_SLOTS / rte_align32pow2(n_queues), (u32)FEWEST_RX_SLOTS);
    for (u32 q = 0, tries = 0; q < n_queues; q++) {
        struct xdp_socket *socket;
        /* The kernel frees a queue a moment after its last socket has closed. */
        while (!(socket = xdp_socket_open(port->name, q, rx_slots, xdp->long_frames))) {
            if (errno != EBUSY || ++tries > BUSY_TRIES)
                return errno;
            usleep(BUSY_PAUSE_US);
        }
        xdp->sockets[xdp->n_sockets++] = socket;
        int fd = xdp_socket_fd(socket), waiter = port->queues[(q + xdp->shift) % xdp->n_workers].fd;
        if (bpf_map_update_elem(xdp->map, &q, &fd, BPF_ANY) ||
            epoll_ctl(waiter, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN}))
            return errno;
    }
    return 0;
}

/* What AF_PACKET is told beside a frame, AF_XDP is not. */
static const char *unsuitable(const struct port *port, const struct netdev *netdev, bool is_veth, bool needs_tags)
{
    if (is_veth)
        return needs_tags ? "the port has VLANs, and on a veth AF_XDP may not see their tags" : NULL;
    if (netdev->kind[0])
        return "it is neither a NIC nor a veth, so AF_XDP would get frames merged or without their tags";
    return netdev_offloads(port->name) & VLAN_STRIPPING ? "the NIC strips VLAN tags, and will not stop" : NULL;
}

static const char *attach(struct xdp *xdp, const struct port *port, struct xdp_conditions conditions, int *error)
{
    LIBBPF_OPTS(bpf_link_create_opts, in_driver, .flags = XDP_FLAGS_DRV_MODE);
    xdp->map = bpf_map_create(BPF_MAP_TYPE_XSKMAP, NULL, sizeof(u32), sizeof(int), conditions.n_queues, NULL);
    if (xdp->map < 0 || (xdp->program = load_program(xdp->map)) < 0) {
        *error = errno;
        return errno == EPERM ? "it needs root, or CAP_BPF and CAP_NET_ADMIN" : "it needs Linux 5.18 with AF_XDP";
    }
    /* Until its queue has a socket, a frame passes on to AF_PACKET. */
    if ((xdp->link = bpf_link_create(xdp->program, conditions.index, BPF_XDP, &in_driver)) < 0) {
        *error = errno;
        return errno == EBUSY || errno == EEXIST ? "another XDP program is attached"
                                                 : "the driver has no XDP, or none with this MTU and these queues";
    }
    if (!(*error = open_sockets(xdp, port, conditions.n_queues)))
        return NULL;
    return *error == ENOBUFS                      ? "it needs CAP_IPC_LOCK, or a higher `ulimit -l`"
           : *error == EINVAL && xdp->long_frames ? "an MTU over 1774 needs Linux 6.6"
                                                  : "a queue's socket cannot be opened";
}

struct xdp *xdp_attach(const struct port *port, const struct netdev *netdev, struct xdp_conditions conditions,
                       char *obstacle, size_t size)
{
    struct xdp *xdp = allocate(sizeof *xdp + conditions.n_queues * sizeof *xdp->sockets);
    xdp->map = xdp->program = xdp->link = -1;
    xdp->mtu = netdev->mtu;
    xdp->is_veth = !strcmp(netdev->kind, "veth");
    xdp->long_frames = conditions.long_frames;
    xdp->n_workers = port->n_queues;
    xdp->shift = port->number % port->n_queues;
    int error = 0;
    const char *cause = unsuitable(port, netdev, xdp->is_veth, conditions.needs_tags);
    if (!cause && !(cause = attach(xdp, port, conditions, &error)))
        return xdp;
    snprintf(obstacle, size, "%s%s%s", cause, error ? ": " : "", error ? strerror(error) : "");
    xdp_detach(xdp, &(struct port_state){0});
    return NULL;
}

void xdp_detach(struct xdp *xdp, struct port_state *state)
{
    close(xdp->link);
    close(xdp->program);
    close(xdp->map);
    for (unsigned s = 0; s < xdp->n_sockets; s++) {
        state->lost[RX_OVERLOAD] += xdp_socket_overflows(xdp->sockets[s]) + xdp_socket_unread(xdp->sockets[s]);
        state->lost[TX_QUEUE_FULL] += xdp_socket_unsent(xdp->sockets[s]);
        xdp_socket_close(xdp->sockets[s]);
    }
    free(xdp);
}

unsigned xdp_receive(struct xdp *xdp, struct queue *queue, struct rte_mbuf **packets)
{
    unsigned first = first_socket(xdp, queue->number), *next = &xdp->workers[queue->number].next, n = 0;
    for (unsigned turn = first; turn < xdp->n_sockets && n < BURST; turn += xdp->n_workers) {
        *next = *next < first || *next + xdp->n_workers >= xdp->n_sockets ? first : *next + xdp->n_workers;
        n += xdp_socket_receive(xdp->sockets[*next], &queue->stats, packets + n, BURST - n);
    }
    for (unsigned i = 0; xdp->is_veth && i < n; i++)
        finish_checksum_if_begun(rte_pktmbuf_mtod(packets[i], u8 *), packets[i]->data_len);
    return n;
}

void xdp_send(struct xdp *xdp, struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct xdp_socket *socket = xdp->sockets[first_socket(xdp, queue->number) % xdp->n_sockets];
    xdp_socket_send(socket, &queue->stats, ACQUIRE(xdp->mtu), packets, n);
}

void xdp_check(struct xdp *xdp, u32 mtu, struct port_state *state)
{
    struct port_stats late = {0};
    for (unsigned s = 0; s < xdp->n_sockets; s++) {
        state->lost[RX_OVERLOAD] += xdp_socket_overflows(xdp->sockets[s]);
        xdp_socket_flush(xdp->sockets[s], &late);
    }
    state->lost[TX_ERROR] += late.lost[TX_ERROR];
    RELEASE(xdp->mtu, mtu);
}
