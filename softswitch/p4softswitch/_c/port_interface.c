/* A port on a Linux interface. It follows the name: whichever interface has it is set up and taken.
 *
 * Setting up happens when an interface is taken and when the wishes change. What an operator changes after that
 * is reported and left alone. Each worker's descriptor keeps its number, and new sockets are put in its place. */
#include <errno.h>
#include <unistd.h>

#include "netdev.h"
#include "packet_socket.h"

struct interface {
    bool running, has_queue; /* Workers read these. */
    struct packet_reader *readers[MAX_WORKERS];
    int index; /* Of the interface that the sockets are on, or 0. */
    u32 wished_mtu, former_mtu, raised_mtu;
    int mtu_error;
    unsigned offloads_turned_off;
    struct netdev seen; /* At the last check. */
    u64 refusals_matched;
    u64 sent_at_last_check, sent_before_that; /* The kernel's counts and the workers' are not read at one moment. */
};

static unsigned interface_receive(struct queue *queue, struct rte_mbuf **packets)
{
    return packet_receive(((struct interface *)queue->port->driver)->readers[queue->number], queue, packets);
}

/* Without a carrier, the kernel discards frames and says that it has sent them. */
static void interface_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct interface *interface = queue->port->driver;
    if (LIKELY(ACQUIRE(interface->running)) || netdev_running(queue->port->name)) {
        packet_send(queue, ACQUIRE(interface->has_queue) ? TX_QUEUE_FULL : TX_ERROR, packets, n);
    } else {
        queue->stats.lost[TX_LINK_DOWN] += n;
        free_packets(packets, n);
    }
}

/* Gives each worker a new socket, on that interface or, with index 0, on none. */
static int replace_sockets(struct port *port, int index)
{
    int fds[MAX_WORKERS], error = 0;
    unsigned n = 0;
    while (n < port->n_queues && (fds[n] = packet_socket()) >= 0)
        n++;
    if (n < port->n_queues)
        error = errno;
    else if (index)
        error = packet_sockets_bind(fds, n, index);
    for (unsigned w = 0; w < n; w++) {
        if (!error)
            dup2(fds[w], port->queues[w].fd);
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

static int take(struct port *port, const struct netdev *netdev)
{
    struct interface *interface = port->driver;
    unsigned merging = netdev_offloads(port->name);
    if (merging && !netdev_set_offloads(port->name, merging, false))
        interface->offloads_turned_off |= merging;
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

static void forget(struct port *port)
{
    struct interface *interface = port->driver;
    RELEASE(interface->running, false);
    replace_sockets(port, 0);
    interface->index = interface->raised_mtu = interface->offloads_turned_off = 0;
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
    unsigned merging = netdev_offloads(name);
    for (unsigned o = 0; o < N_MERGING_OFFLOADS; o++)
        if (merging >> o & 1)
            remark(state->notes, "an offload merges frames, which the switch must cut apart; run: ethtool -K %s %s off",
                   name, merging_offloads[o]);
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
        state->lost[RX_OVERLOAD] += packet_socket_overflows(port->queues[w].fd);

    bool gone = interface->index && !packet_socket_is_on(port->queues[0].fd, netdev.index);
    if (gone)
        forget(port);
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
    RELEASE(interface->has_queue, netdev.has_queue);
    RELEASE(interface->running, state->link);
    return gone || taking;
}

/* The interface stays up, since a link takes seconds to come back and a switch is usually started again. */
static void interface_close(struct port *port)
{
    const struct interface *interface = port->driver;
    struct netdev netdev;
    if (netdev_query(port->name, &netdev) || netdev.index != interface->index)
        return;
    if (netdev.mtu == interface->raised_mtu)
        netdev_set_mtu(port->name, interface->former_mtu);
    if (interface->offloads_turned_off)
        netdev_set_offloads(port->name, interface->offloads_turned_off, true);
}

void port_open_interface(struct port *port, const char *name)
{
    struct interface *interface = port->driver = allocate(sizeof *interface);
    for (unsigned w = 0; w < port->n_queues; w++) {
        if ((port->queues[w].fd = packet_socket()) < 0)
            fatal("cannot open interface %s: %s (that needs root or CAP_NET_RAW)", name, strerror(errno));
        port->queues[w].receives = true;
        interface->readers[w] = packet_reader_create();
    }
    port->receive = interface_receive;
    port->send = interface_send;
    port->check = interface_check;
    port->close = interface_close;
}
