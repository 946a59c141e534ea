/* A port on a PCI NIC, with a queue for each worker. A new MTU, or a reset that the NIC asks for, restarts it. */
#include <rte_ethdev.h>
#include <rte_spinlock.h>

#include "nic.h"
#include "pools.h"

enum { RETRY_NS = 2000000000 };

struct pci_port {
    /* What the workers read. They keep off a NIC that is not started. */
    struct nic nic;
    bool started, link;
    u16 mtu;
    rte_spinlock_t send_lock; /* Taken when there are fewer queues than workers. */

    _Alignas(64) struct port_wishes granted;
    bool must_reset;
    u64 retry_ns;
    struct rte_eth_stats seen;
    char troubles[REMARK_BYTES], notes[REMARK_BYTES]; /* From setting it up. */
};

static unsigned pci_receive(struct queue *queue, struct rte_mbuf **packets)
{
    const struct pci_port *driver = queue->port->driver;
    if (UNLIKELY(!ACQUIRE(driver->started)))
        return 0;
    unsigned n = rte_eth_rx_burst(driver->nic.id, queue->number % driver->nic.n_queues, packets, BURST), kept = 0;
    for (unsigned i = 0; i < n; i++) {
        struct rte_mbuf *packet = packets[i];
        if (UNLIKELY(packet->pkt_len > MAX_FRAME || rte_pktmbuf_linearize(packet))) {
            queue->stats.lost[RX_TOO_LONG]++;
            rte_pktmbuf_free(packet);
            continue;
        }
        rte_prefetch0(rte_pktmbuf_mtod(packet, void *));
        queue->stats.rx_bytes += packet->data_len;
        packets[kept++] = packet;
    }
    return kept;
}

static bool fits(const struct rte_mbuf *packet, unsigned mtu)
{
    const u16 *type = rte_pktmbuf_mtod_offset(packet, const u16 *, 2 * MAC_BYTES);
    unsigned room = RTE_ETHER_HDR_LEN + mtu;
    for (unsigned tags = 0; tags < 2 && packet->data_len > room; tags++, type += 2) {
        u16 value;
        memcpy(&value, type, sizeof value);
        if (value != RTE_BE16(RTE_ETHER_TYPE_VLAN) && value != RTE_BE16(RTE_ETHER_TYPE_QINQ))
            break;
        room += RTE_VLAN_HLEN;
    }
    return packet->data_len <= room;
}

/* A NIC may send what is too long, or discard it without a count. Returns how many frames are left. */
static unsigned keep_fitting(struct queue *queue, struct rte_mbuf **packets, unsigned n, unsigned mtu)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < n; i++) {
        if (fits(packets[i], mtu))
            packets[kept++] = packets[i];
        else
            rte_pktmbuf_free(packets[i]);
    }
    queue->stats.lost[TX_TOO_LONG] += n - kept;
    return kept;
}

static void pci_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct pci_port *driver = queue->port->driver;
    if (UNLIKELY(!ACQUIRE(driver->link))) {
        queue->stats.lost[TX_LINK_DOWN] += n;
        free_packets(packets, n);
        return;
    }
    u64 bytes = 0;
    unsigned longest = 0;
    for (unsigned i = 0; i < n; i++) {
        bytes += packets[i]->data_len;
        longest = RTE_MAX(longest, packets[i]->data_len);
    }
    if (UNLIKELY(longest > RTE_ETHER_HDR_LEN + (unsigned)driver->mtu)) {
        n = keep_fitting(queue, packets, n, driver->mtu);
        bytes = total_bytes(packets, n);
    }
    bool shared = driver->nic.n_queues < queue->port->n_queues;
    if (shared)
        rte_spinlock_lock(&driver->send_lock);
    unsigned sent = rte_eth_tx_burst(driver->nic.id, queue->number % driver->nic.n_queues, packets, n);
    if (shared)
        rte_spinlock_unlock(&driver->send_lock);
    queue->stats.tx_packets += sent;
    queue->stats.tx_bytes += bytes - total_bytes(packets + sent, n - sent);
    if (UNLIKELY(sent < n)) {
        queue->stats.lost[TX_QUEUE_FULL] += n - sent;
        free_packets(packets + sent, n - sent);
    }
}

static u16 mtu_for(const struct nic *nic, const struct port_wishes *wishes)
{
    u16 wanted = RTE_MAX(wishes->mtu, RTE_ETHER_MTU);
    return RTE_MIN(wanted, nic->max_mtu);
}

static bool filters_vlans(const struct nic *nic, const struct port_wishes *wishes)
{
    return nic->can_filter_vlans && wishes->n_vlans;
}

static void stop(struct pci_port *driver)
{
    RELEASE(driver->started, false);
    RELEASE(driver->link, false);
    workers_synchronize();
    rte_eth_dev_stop(driver->nic.id);
}

/* With an MTU that the NIC refuses, it is better to carry ordinary frames than none. */
static void start(struct pci_port *driver, const struct port_wishes *wishes)
{
    const struct nic *nic = &driver->nic;
    struct rte_mempool *pool = pool_on_node(nic->node);
    bool vlans = filters_vlans(nic, wishes);
    bool started = nic_start(nic, pool, driver->mtu = mtu_for(nic, wishes), vlans, driver->troubles);
    if (!started && driver->mtu > RTE_ETHER_MTU)
        started = nic_start(nic, pool, driver->mtu = RTE_ETHER_MTU, vlans, driver->troubles);
    driver->retry_ns = monotonic_ns() + RETRY_NS;
    RELEASE(driver->started, started);
}

static void set_up(struct pci_port *driver, const struct port_wishes *wishes)
{
    const struct nic *nic = &driver->nic;
    bool resets = __atomic_exchange_n(&driver->must_reset, false, __ATOMIC_ACQUIRE);
    driver->troubles[0] = driver->notes[0] = 0;
    if (driver->started) {
        nic_withdraw(nic, &driver->granted);
        if (resets || mtu_for(nic, wishes) != driver->mtu ||
            filters_vlans(nic, wishes) != filters_vlans(nic, &driver->granted))
            stop(driver);
    }
    driver->granted = *wishes;
    int result = resets ? rte_eth_dev_reset(nic->id) : 0;
    if (result && result != -ENOTSUP) {
        remark(driver->troubles, "the NIC needs a reset, which failed: %s", rte_strerror(-result));
        RELEASE(driver->must_reset, true);
        driver->retry_ns = monotonic_ns() + RETRY_NS;
        return;
    }
    if (!driver->started)
        start(driver, wishes);
    if (driver->started)
        nic_admit(nic, wishes, driver->troubles, driver->notes);
}

/* A virtual function asks for this when its host's side has been reset. */
static int note_reset(u16 id, enum rte_eth_event_type event, void *driver, void *detail)
{
    (void)id, (void)event, (void)detail;
    RELEASE(((struct pci_port *)driver)->must_reset, true);
    return 0;
}

static void count_nic_losses(struct pci_port *driver, struct port_state *state)
{
    struct rte_eth_stats now, *seen = &driver->seen;
    if (rte_eth_stats_get(driver->nic.id, &now))
        return;
    state->lost[RX_OVERLOAD] += growth(seen->imissed, now.imissed);
    state->lost[RX_DAMAGED] += growth(seen->ierrors, now.ierrors);
    state->lost[TX_ERROR] += growth(seen->oerrors, now.oerrors);
    if (growth(seen->rx_nombuf, now.rx_nombuf))
        remark(state->troubles, "the NIC has run out of packet buffers");
    *seen = now;
}

static bool pci_check(struct port *port, struct port_state *state)
{
    struct pci_port *driver = port->driver;
    bool due = driver->started ? ACQUIRE(driver->must_reset) : monotonic_ns() > driver->retry_ns;
    if (due || memcmp(&driver->granted, &port->wishes, sizeof port->wishes))
        set_up(driver, &port->wishes);
    memcpy(state->troubles, driver->troubles, REMARK_BYTES);
    memcpy(state->notes, driver->notes, REMARK_BYTES);
    struct rte_eth_link link = {0};
    if (driver->started) {
        rte_eth_link_get_nowait(driver->nic.id, &link);
        count_nic_losses(driver, state);
        if (!link.link_status)
            remark(state->troubles, "the link is down: there is no carrier");
        if (driver->mtu < port->wishes.mtu)
            remark(state->troubles, "the MTU is %u and must be %u, which the NIC does not allow", driver->mtu,
                   port->wishes.mtu);
    }
    state->mtu = driver->mtu;
    RELEASE(driver->link, state->link = link.link_status);
    return false;
}

static void pci_close(struct port *port)
{
    u16 id = ((struct pci_port *)port->driver)->nic.id;
    rte_eth_dev_stop(id);
    rte_eth_dev_close(id);
}

void port_open_pci(struct port *port, const char *address)
{
    struct pci_port *driver = port->driver = allocate(sizeof *driver);
    const struct nic *nic = &driver->nic;
    driver->nic = nic_find(address, port->n_queues);
    rte_eth_dev_callback_register(nic->id, RTE_ETH_EVENT_INTR_RESET, note_reset, driver);
    set_up(driver, &port->wishes);
    if (!driver->started)
        fatal("%s: %.*s", address, (int)strcspn(driver->troubles, "\n"), driver->troubles);
    if (!pool_has_reserve(pool_on_node(nic->node))) {
        pci_close(port);
        fatal("%s: its driver takes more packet buffers than its rings were said to hold", address);
    }
    for (unsigned q = 0; q < nic->n_queues; q++)
        port->queues[nic->n_queues == 1 ? port->number % port->n_queues : q].receives = true;
    port->receive = pci_receive;
    port->send = pci_send;
    port->check = pci_check;
    port->close = pci_close;
    port->must_poll = true;
}
