/* Ports that DPDK drives, NICs and Linux interfaces: one queue each way, no offloads, every frame accepted. */
#include "generator.h"

#include <rte_ethdev.h>
#include <rte_memcpy.h>

#define DESCRIPTORS 4096

struct ethdev {
    uint16_t id, held;
    struct rte_mempool *pool;
    struct rte_mbuf *arrivals[BURST];
};

static unsigned send_copies(struct port *port, const struct packet *packets, unsigned count)
{
    struct ethdev *dev = port->driver;
    struct rte_mbuf *burst[BURST];
    if (rte_pktmbuf_alloc_bulk(dev->pool, burst, count))
        return 0;
    for (unsigned i = 0; i < count; i++) {
        burst[i]->pkt_len = burst[i]->data_len = packets[i].length;
        rte_memcpy(rte_pktmbuf_mtod(burst[i], void *), packets[i].bytes, packets[i].length);
    }
    unsigned taken = rte_eth_tx_burst(dev->id, 0, burst, count);
    rte_pktmbuf_free_bulk(burst + taken, count - taken);
    return taken;
}

static unsigned receive(struct port *port, struct packet *packets)
{
    struct ethdev *dev = port->driver;
    rte_pktmbuf_free_bulk(dev->arrivals, dev->held);
    dev->held = rte_eth_rx_burst(dev->id, 0, dev->arrivals, BURST);
    for (unsigned i = 0; i < dev->held; i++)
        packets[i] = (struct packet){rte_pktmbuf_mtod(dev->arrivals[i], uint8_t *), dev->arrivals[i]->data_len};
    return dev->held;
}

static void require(int status, const struct port *port, const char *action)
{
    if (status < 0)
        fail("%s: cannot %s: %s", port->label, action, rte_strerror(-status));
}

static bool has_link(struct port *port)
{
    struct rte_eth_link link = {0};
    require(rte_eth_link_get_nowait(((struct ethdev *)port->driver)->id, &link), port, "read the link");
    /* DPDK's figure for a Linux interface is only nominal. */
    if (port->kind == PORT_NIC && link.link_speed != RTE_ETH_SPEED_NUM_UNKNOWN)
        port->line_rate = link.link_speed * UINT64_C(1000000);
    return link.link_status;
}

static uint64_t missed(struct port *port)
{
    struct rte_eth_stats stats;
    return rte_eth_stats_get(((struct ethdev *)port->driver)->id, &stats) ? 0 : stats.imissed;
}

static void stop(struct port *port)
{
    uint16_t id = ((struct ethdev *)port->driver)->id;
    /* Stopping a Linux interface would take it down. */
    if (port->kind == PORT_KERNEL)
        rte_eth_promiscuous_disable(id);
    else if (!rte_eth_dev_stop(id))
        rte_eth_dev_close(id);
}

/* No call tells of vmxnet3's second ring. */
static unsigned receive_rings(const struct port *port)
{
    struct rte_eth_dev_info info;
    require(rte_eth_dev_info_get(((struct ethdev *)port->driver)->id, &info), port, "query the port");
    return strcmp(info.driver_name, "net_vmxnet3") ? 1 : 2;
}

void ethdev_open(struct port *port, const char *name, unsigned longest)
{
    struct ethdev *dev = port->driver = allocate(1, sizeof *dev);
    bool is_nic = port->kind == PORT_NIC;
    if (rte_eth_dev_get_port_by_name(name, &dev->id))
        fail("%s: DPDK cannot open it; %s", port->label,
             is_nic ? "it may be in use, or its librte-net package may be missing"
                    : "a Linux interface needs CAP_NET_RAW");
    int node = rte_eth_dev_socket_id(dev->id);
    uint16_t rx = DESCRIPTORS, tx = DESCRIPTORS;
    require(rte_eth_dev_adjust_nb_rx_tx_desc(dev->id, &rx, &tx), port, "size the queues");
    unsigned room = RTE_MAX(2048u, RTE_ALIGN_CEIL(longest + 128, 1024u));
    unsigned buffers = 1023 + (is_nic ? receive_rings(port) * rx + tx : 0);
    dev->pool = rte_pktmbuf_pool_create(name, buffers, 256, 0, RTE_PKTMBUF_HEADROOM + room, node);
    if (!dev->pool)
        fail("%s: cannot allocate %u MB for packets%s", port->label, buffers * (room + 384) / 1000000 + 1,
             is_nic ? ": it needs that much in free huge pages on its NUMA node" : "");

    /* No more than the traffic needs: a virtual function whose host refuses its MTU receives nothing. */
    unsigned mtu = longest - RTE_ETHER_HDR_LEN - RTE_VLAN_HLEN;
    struct rte_eth_conf conf = {.rxmode.mtu = is_nic && mtu > RTE_ETHER_MTU ? mtu : 0};
    require(rte_eth_dev_configure(dev->id, 1, 1, &conf), port, "configure the port");
    require(rte_eth_rx_queue_setup(dev->id, 0, rx, node, NULL, dev->pool), port, "set up receiving");
    require(rte_eth_tx_queue_setup(dev->id, 0, tx, node, NULL), port, "set up sending");
    require(rte_eth_dev_start(dev->id), port, "start the port");
    /* A virtual function may refuse these two, and still gets its own frames. Pause frames are
     * turned off because they would let a slow device hide its loss. */
    rte_eth_promiscuous_enable(dev->id);
    struct rte_eth_fc_conf flow_control;
    if (!rte_eth_dev_flow_ctrl_get(dev->id, &flow_control)) {
        flow_control.mode = RTE_ETH_FC_NONE;
        rte_eth_dev_flow_ctrl_set(dev->id, &flow_control);
    }
    port->send = send_copies;
    port->receive = receive;
    port->has_link = has_link;
    port->missed = missed;
    port->stop = stop;
}
