/* PCI NICs that DPDK drives, with a queue for each worker. */
#include <rte_ethdev.h>
#include <rte_spinlock.h>

#include "port.h"

enum { RX_DESCRIPTORS = 4096, TX_DESCRIPTORS = 1024, JUMBO_MTU = 9216 };

struct dpdk_port {
    u16 id, n_queues;
    rte_spinlock_t send_lock; /* Taken when there are fewer queues than workers. */
};

static unsigned dpdk_receive(struct queue *queue, struct rte_mbuf **packets)
{
    const struct dpdk_port *driver = queue->port->driver;
    unsigned n = rte_eth_rx_burst(driver->id, queue->number % driver->n_queues, packets, BURST), kept = 0;
    for (unsigned i = 0; i < n; i++) {
        struct rte_mbuf *packet = packets[i];
        if (UNLIKELY(packet->pkt_len > MAX_FRAME || rte_pktmbuf_linearize(packet))) {
            queue->stats.rx_dropped++;
            rte_pktmbuf_free(packet);
            continue;
        }
        rte_prefetch0(rte_pktmbuf_mtod(packet, void *));
        queue->stats.rx_bytes += packet->data_len;
        packets[kept++] = packet;
    }
    return kept;
}

static void dpdk_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct dpdk_port *driver = queue->port->driver;
    bool shared = driver->n_queues < queue->port->n_queues;
    u64 bytes = total_bytes(packets, n);
    if (shared)
        rte_spinlock_lock(&driver->send_lock);
    unsigned sent = rte_eth_tx_burst(driver->id, queue->number % driver->n_queues, packets, n);
    if (shared)
        rte_spinlock_unlock(&driver->send_lock);
    queue->stats.tx_packets += sent;
    queue->stats.tx_bytes += bytes - total_bytes(packets + sent, n - sent);
    queue->stats.tx_dropped += n - sent;
    rte_pktmbuf_free_bulk(packets + sent, n - sent);
}

static u64 dpdk_missed(struct port *port)
{
    struct rte_eth_stats stats = {0};
    rte_eth_stats_get(((struct dpdk_port *)port->driver)->id, &stats);
    return stats.imissed + stats.ierrors;
}

static void dpdk_close(struct port *port)
{
    u16 id = ((struct dpdk_port *)port->driver)->id;
    rte_eth_dev_stop(id);
    rte_eth_dev_close(id);
}

static void check(const struct port *port, int result, const char *step)
{
    if (result < 0)
        fatal("cannot %s %s: %s", step, port->name, rte_strerror(-result));
}

static void start(struct port *port, u16 id)
{
    struct dpdk_port *driver = port->driver = allocate(sizeof *driver);
    struct rte_eth_dev_info info;
    struct rte_eth_conf conf = {0};
    u16 n_rx = RX_DESCRIPTORS, n_tx = TX_DESCRIPTORS;
    *driver = (struct dpdk_port){.id = id, .n_queues = 1, .send_lock = RTE_SPINLOCK_INITIALIZER};
    port->receive = dpdk_receive;
    port->send = dpdk_send;
    port->missed = dpdk_missed;
    port->close = dpdk_close;
    port->must_poll = true;

    check(port, rte_eth_dev_info_get(id, &info), "query");
    u64 hashed = info.flow_type_rss_offloads & (RTE_ETH_RSS_IP | RTE_ETH_RSS_TCP | RTE_ETH_RSS_UDP);
    conf.rxmode.mtu = RTE_MIN(JUMBO_MTU, info.max_mtu);
    conf.rxmode.mtu = RTE_MIN(conf.rxmode.mtu, info.max_rx_pktlen - RTE_ETHER_HDR_LEN - 12);
    if (hashed && port->n_queues > 1) {
        u16 most = RTE_MIN(info.max_rx_queues, info.max_tx_queues);
        driver->n_queues = RTE_MIN(port->n_queues, most);
        conf.rxmode.mq_mode = RTE_ETH_MQ_RX_RSS;
        conf.rx_adv_conf.rss_conf.rss_hf = hashed;
    }
    check(port, rte_eth_dev_configure(id, driver->n_queues, driver->n_queues, &conf), "configure");
    check(port, rte_eth_dev_adjust_nb_rx_tx_desc(id, &n_rx, &n_tx), "size the queues of");
    for (unsigned q = 0; q < driver->n_queues; q++) {
        int node = rte_eth_dev_socket_id(id);
        check(port, rte_eth_rx_queue_setup(id, q, n_rx, node, NULL, packet_pool), "set up a queue of");
        check(port, rte_eth_tx_queue_setup(id, q, n_tx, node, NULL), "set up a queue of");
        port->queues[driver->n_queues == 1 ? port->number % port->n_queues : q].receives = true;
    }
    check(port, rte_eth_dev_start(id), "start");
    rte_eth_promiscuous_enable(id); /* A virtual function may refuse, and still gets its own frames. */
}

void port_open_pci(struct port *port, const char *address)
{
    u16 id;
    if (rte_eth_dev_get_port_by_name(address, &id))
        fatal("DPDK cannot drive %s: bind it to vfio-pci (dpdk-devbind.py -b vfio-pci %s) and install its "
              "librte-net driver package", address, address);
    start(port, id);
}
