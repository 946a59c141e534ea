/* A port on a Linux interface. It follows the name: whichever interface has it is set up and taken.
 *
 * Setting up happens when an interface is taken and when the wishes change. What an operator changes after that
 * is reported and left alone. Each worker's descriptor keeps its number, and new sockets are put in its place.
 *
 * With AF_XDP the packet sockets stay. They keep the interface promiscuous, and take whatever AF_XDP does not:
 * everything, for as long as it cannot be used. A worker then waits on an epoll descriptor that has both. */
#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "netdev.h"
#include "packet_socket.h"
#include "xdp.h"

struct interface {
    bool running, has_queue; /* Workers read these, and the next three. */
    struct xdp *xdp;
    int sockets[MAX_WORKERS];
    struct packet_reader *readers[MAX_WORKERS];
    int index; /* Of the interface that the sockets are on, or 0. */
    u32 wished_mtu, former_mtu, raised_mtu;
    int mtu_error;
    unsigned offloads_turned_off;
    bool tapped, arp_confined; /* As last wished, and whether that took a change. */
    struct netdev seen; /* At the last check. */
    u64 refusals_matched;
    u64 sent_at_last_check, sent_before_that; /* The kernel's counts and the workers' are not read at one moment. */
    bool wants_xdp;
    struct xdp_conditions tried;
    char obstacle[256]; /* Why that try failed. */
};

static unsigned interface_receive(struct queue *queue, struct rte_mbuf **packets)
{
    struct interface *interface = queue->port->driver;
    struct xdp *xdp = ACQUIRE(interface->xdp);
    unsigned w = queue->number, n = 0;
    if (xdp && packet_reader_is_empty(interface->readers[w])) /* No descriptor tells of what a reader holds. */
        n = xdp_receive(xdp, queue, packets);
    return n ? n : packet_receive(interface->readers[w], interface->sockets[w], &queue->stats, packets);
}

/* Without a carrier, the kernel discards frames and says that it has sent them. */
static void interface_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct interface *interface = queue->port->driver;
    struct xdp *xdp = ACQUIRE(interface->xdp);
    if (UNLIKELY(!ACQUIRE(interface->running)) && !netdev_running(queue->port->name)) {
        queue->stats.lost[TX_LINK_DOWN] += n;
        free_packets(packets, n);
    } else if (xdp) {
        xdp_send(xdp, queue, packets, n);
    } else {
        enum loss no_buffers = ACQUIRE(interface->has_queue) ? TX_QUEUE_FULL : TX_ERROR;
        packet_send(interface->sockets[queue->number], &queue->stats, no_buffers, packets, n);
    }
}

/* Gives each worker a new socket, on that interface or, with index 0, on none. */
static int replace_sockets(struct port *port, int index)
{
    const struct interface *interface = port->driver;
    int fds[MAX_WORKERS] = {0}, error = 0;
    unsigned n = 0;
    while (n < port->n_queues && (fds[n] = packet_socket()) >= 0)
        n++;
    if (n < port->n_queues)
        error = errno;
    else if (index)
        error = packet_sockets_bind(fds, n, index);
    for (unsigned w = 0; w < n; w++) {
        if (!error)
            dup2(fds[w], interface->sockets[w]);
        if (!error && interface->wants_xdp)
            epoll_ctl(port->queues[w].fd, EPOLL_CTL_ADD, interface->sockets[w], &(struct epoll_event){EPOLLIN, {0}});
        close(fds[w]);
    }
    return error;
}

static void raise_mtu(struct port *port, const struct netdev *netdev)
{
    struct interface *interface = port->driver;
    interface->wished_mtu = port->wishes.mtu;
    interface->mtu_error = 0;
    if (netdev->mtu >= port->wishes.mtu || (interface->mtu_error = netdev_set_mtu(port->name, port->wishes.mtu)))
        return;
    if (netdev->mtu != interface->raised_mtu)
        interface->former_mtu = netdev->mtu;
    interface->raised_mtu = port->wishes.mtu;
}

static void turn_off(struct port *port, unsigned offloads)
{
    struct interface *interface = port->driver;
    offloads &= netdev_offloads(port->name);
    if (offloads && !netdev_set_offloads(port->name, offloads, false))
        interface->offloads_turned_off |= offloads;
}

/* Linux answers ARP on any interface for the addresses of all, so routers would learn this one's MAC for a TAP's. */
static void confine_arp(struct port *port, bool tapped)
{
    struct interface *interface = port->driver;
    if (tapped == interface->tapped)
        return;
    if (tapped ? !netdev_option("ipv4", port->name, "arp_ignore") : interface->arp_confined) {
        netdev_set_option("ipv4", port->name, "arp_ignore", tapped);
        interface->arp_confined = tapped;
    }
    interface->tapped = tapped;
}

static int take(struct port *port, const struct netdev *netdev)
{
    struct interface *interface = port->driver;
    turn_off(port, MERGING | (interface->wants_xdp && !netdev->kind[0] ? VLAN_STRIPPING : 0));
    raise_mtu(port, netdev);
    if (!netdev->up)
        netdev_set_up(port->name);
    int error = replace_sockets(port, netdev->index);
    if (!error) {
        interface->index = netdev->index;
        interface->seen = *netdev;
        interface->refusals_matched = port_totals(port).lost[TX_ERROR];
    }
    return error;
}

static void drop_xdp(struct interface *interface, struct port_state *state)
{
    struct xdp *xdp = interface->xdp;
    interface->tried = (struct xdp_conditions){0};
    if (!xdp)
        return;
    RELEASE(interface->xdp, NULL);
    workers_synchronize();
    xdp_detach(xdp, state);
}

/* Attaching can reset a NIC, so it is tried again only when something has changed that could help. */
static void hold_xdp(struct port *port, const struct netdev *netdev, struct port_state *state)
{
    struct interface *interface = port->driver;
    struct xdp_conditions now = xdp_conditions(port, netdev), tried = interface->tried;
    if (now.index != tried.index || now.n_queues != tried.n_queues || now.long_frames != tried.long_frames ||
        now.needs_tags != tried.needs_tags || (!interface->xdp && now.up > tried.up)) {
        drop_xdp(interface, state);
        RELEASE(interface->xdp, xdp_attach(port, netdev, now, interface->obstacle, sizeof interface->obstacle));
    }
    interface->tried = now;
    if (!interface->xdp) {
        remark(state->notes, "AF_PACKET stands in for AF_XDP: %s", interface->obstacle);
        return;
    }
    xdp_check(interface->xdp, netdev->mtu, state);
    if (now.n_queues < port->n_queues)
        remark(state->notes, "only %u of the %u workers can receive here, one for each queue; see: ethtool -l %s",
               now.n_queues, port->n_queues, port->name);
}

static void forget(struct port *port, struct port_state *state)
{
    struct interface *interface = port->driver;
    RELEASE(interface->running, false);
    drop_xdp(interface, state);
    replace_sockets(port, 0);
    interface->index = interface->raised_mtu = interface->offloads_turned_off = 0;
    interface->tapped = interface->arp_confined = false;
}

static void count_missed(const struct rtnl_link_stats64 *seen, const struct rtnl_link_stats64 *now,
                         struct port_state *state)
{
    /* Drivers put a full ring under one or several of these names. */
    u64 missed = growth(seen->rx_missed_errors, now->rx_missed_errors);
    u64 overruns = growth(seen->rx_fifo_errors, now->rx_fifo_errors);
    state->lost[RX_OVERLOAD] += RTE_MAX(missed, overruns);
    state->lost[RX_DAMAGED] += growth(seen->rx_crc_errors, now->rx_crc_errors) +
                               growth(seen->rx_frame_errors, now->rx_frame_errors) +
                               growth(seen->rx_length_errors, now->rx_length_errors);
    state->kernel_rx_dropped += growth(seen->rx_dropped, now->rx_dropped);
}

/* The kernel drops some frames after it has told a worker that they were sent, as just when a link changes. Its count
 * also has those that it refused openly, which the workers have counted, and frames of the host's own. */
static void count_late_drops(struct port *port, const struct netdev *netdev, struct port_state *state)
{
    struct interface *interface = port->driver;
    struct port_stats totals = port_totals(port);
    u64 dropped = growth(interface->seen.stats.tx_dropped, netdev->stats.tx_dropped) +
                  growth(interface->seen.stats.tx_errors, netdev->stats.tx_errors);
    u64 refused = RTE_MIN(dropped, totals.lost[TX_ERROR] - interface->refusals_matched);
    u64 late = RTE_MIN(dropped - refused, totals.tx_packets - interface->sent_before_that);
    if (!interface->running || !netdev->running || interface->seen.carrier_changes != netdev->carrier_changes)
        state->lost[TX_LINK_DOWN] += late;
    else if (netdev->has_queue)
        state->lost[TX_ERROR] += late;
    interface->refusals_matched += refused;
    interface->sent_before_that = interface->sent_at_last_check;
    interface->sent_at_last_check = totals.tx_packets;
}

/* Beside AF_PACKET, Linux gets its own copy of each frame. */
static void describe_bypasses(const struct port *port, const struct netdev *netdev, struct port_state *state)
{
    const char *name = port->name;
    if (!netdev_option("ipv4", name, "arp_ignore"))
        remark(state->troubles, "Linux answers ARP for a TAP here; run: sysctl net/ipv4/conf/%s/arp_ignore=1", name);
    for (unsigned m = 0; m < port->wishes.n_macs; m++)
        if (!memcmp(port->wishes.macs[m], netdev->mac, MAC_BYTES))
            remark(state->troubles, "the interface has the program's MAC, so Linux takes frames that are meant for "
                                    "a TAP unchecked; give either another MAC, or use --xdp");
}

static void describe(const struct port *port, const struct netdev *netdev, struct port_state *state)
{
    const struct interface *interface = port->driver;
    const char *name = port->name;
    state->link = netdev->running;
    state->mtu = netdev->mtu;
    if (!netdev->up)
        remark(state->troubles, "the interface is down; run: ip link set %s up", name);
    else if (!netdev->running)
        remark(state->troubles, "the link is down: there is no carrier");
    if (netdev->mtu < port->wishes.mtu)
        remark(state->troubles, "the MTU is %u and must be %u%s%s; run: ip link set %s mtu %u", netdev->mtu,
               port->wishes.mtu, interface->mtu_error ? ", but raising it failed: " : "",
               interface->mtu_error ? strerror(interface->mtu_error) : "", name, port->wishes.mtu);
    if (port->wishes.tapped && !interface->xdp)
        describe_bypasses(port, netdev, state);
    unsigned offloads = netdev_offloads(name), merging = interface->xdp ? 0 : offloads & MERGING;
    if (interface->xdp && !netdev->kind[0] && offloads & VLAN_STRIPPING)
        remark(state->troubles, "the NIC strips VLAN tags; run: ethtool -K %s rxvlan off", name);
    for (unsigned o = 0; o < N_OFFLOADS; o++)
        if (merging >> o & 1)
            remark(state->notes, "an offload merges frames, which the switch must cut apart; run: ethtool -K %s %s off",
                   name, offload_names[o]);
}

static bool interface_check(struct port *port, struct port_state *state)
{
    struct interface *interface = port->driver;
    struct netdev netdev = {0};
    int error = netdev_query(port->name, &netdev);
    if (error && error != ENODEV) {
        remark(state->troubles, "the kernel does not tell the interface's state: %s", strerror(error));
        return false;
    }
    for (unsigned w = 0; w < port->n_queues; w++)
        state->lost[RX_OVERLOAD] += packet_socket_overflows(interface->sockets[w]);

    bool gone = interface->index && !packet_socket_is_on(interface->sockets[0], netdev.index);
    if (gone)
        forget(port, state);
    bool taking = !error && !interface->index;
    if (taking)
        error = take(port, &netdev);
    else if (!error && interface->wished_mtu != port->wishes.mtu)
        raise_mtu(port, &netdev);
    if (!error && (taking || netdev.mtu < port->wishes.mtu))
        error = netdev_query(port->name, &netdev);

    if (!error) {
        count_missed(&interface->seen.stats, &netdev.stats, state);
        count_late_drops(port, &netdev, state);
        interface->seen = netdev;
        confine_arp(port, port->wishes.tapped);
        if (interface->wants_xdp)
            hold_xdp(port, &netdev, state);
        describe(port, &netdev, state);
    } else {
        state->link = false;
        state->mtu = 0;
        if (error == ENODEV)
            remark(state->troubles, "there is no interface of this name; it will be taken when it appears");
        else if (!netdev.up)
            describe(port, &netdev, state);
        else
            remark(state->troubles, "the interface cannot be opened: %s", strerror(error));
    }
    state->uses_xdp = interface->xdp;
    RELEASE(interface->has_queue, netdev.has_queue);
    RELEASE(interface->running, state->link);
    return gone || taking;
}

/* The interface stays up, since a link takes seconds to come back and a switch is usually started again. */
static void interface_close(struct port *port)
{
    struct interface *interface = port->driver;
    struct netdev netdev;
    drop_xdp(interface, &(struct port_state){0});
    if (netdev_query(port->name, &netdev) || netdev.index != interface->index)
        return;
    confine_arp(port, false);
    if (netdev.mtu == interface->raised_mtu)
        netdev_set_mtu(port->name, interface->former_mtu);
    if (interface->offloads_turned_off)
        netdev_set_offloads(port->name, interface->offloads_turned_off, true);
}

void port_open_interface(struct port *port, const char *name)
{
    struct interface *interface = port->driver = allocate(sizeof *interface);
    for (unsigned w = 0; w < port->n_queues; w++) {
        if ((port->queues[w].fd = interface->sockets[w] = packet_socket()) < 0)
            fatal("cannot open interface %s: %s (that needs root or CAP_NET_RAW)", name, strerror(errno));
        port->queues[w].receives = true;
        interface->readers[w] = packet_reader_create();
    }
    port->receive = interface_receive;
    port->send = interface_send;
    port->check = interface_check;
    port->close = interface_close;
}

void port_open_xdp(struct port *port, const char *name)
{
    port_open_interface(port, name);
    ((struct interface *)port->driver)->wants_xdp = true;
    for (unsigned w = 0; w < port->n_queues; w++)
        if ((port->queues[w].fd = epoll_create1(0)) < 0)
            fatal("cannot open interface %s: %s", name, strerror(errno));
}
