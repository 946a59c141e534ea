/* The generator's ports: one queue each way, no offloads, and every frame accepted. */
#include "generator.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <rte_ethdev.h>

#define DESCRIPTORS 4096
#define LINK_WAIT_MS 10000

struct port ports[MAX_STREAMS];
unsigned port_count;
struct rte_mempool *pool;

static void require(int status, const struct port *port, const char *action)
{
	if (status < 0)
		fail("%s: cannot %s: %s", port->label, action, rte_strerror(-status));
}

static struct rte_eth_link link_of(const struct port *port)
{
	struct rte_eth_link link = {0};
	require(rte_eth_link_get_nowait(port->id, &link), port, "read the link");
	return link;
}

/* When a memif server goes, DPDK's control thread unmaps the rings under a burst in progress. */
static void on_fault(int number)
{
	usleep(100000);
	ports_require_links();
	signal(number, SIG_DFL);
}

static void start(const struct port *port, unsigned buffer_size)
{
	struct rte_eth_conf conf = {0};
	uint16_t rx = DESCRIPTORS, tx = DESCRIPTORS;
	if (port->kind == PORT_NIC)
		conf.rxmode.mtu = buffer_size - 64;
	require(rte_eth_dev_configure(port->id, 1, 1, &conf), port, "configure the port");
	require(rte_eth_dev_adjust_nb_rx_tx_desc(port->id, &rx, &tx), port, "size the queues");
	int socket = rte_eth_dev_socket_id(port->id);
	require(rte_eth_rx_queue_setup(port->id, 0, rx, socket, NULL, pool), port, "set up receiving");
	require(rte_eth_tx_queue_setup(port->id, 0, tx, socket, NULL), port, "set up sending");
	if (rte_eth_dev_start(port->id) < 0)
		fail("%s: %s", port->label,
		     port->kind == PORT_MEMIF ? "no device is listening on the socket" : "the port does not start");
	if (port->kind != PORT_MEMIF)
		require(rte_eth_promiscuous_enable(port->id), port, "accept every address");
	/* Pause frames would let a slow device hide its loss. A NIC without flow control refuses, harmlessly. */
	struct rte_eth_fc_conf flow_control;
	if (port->kind == PORT_NIC && !rte_eth_dev_flow_ctrl_get(port->id, &flow_control)) {
		flow_control.mode = RTE_ETH_FC_NONE;
		rte_eth_dev_flow_ctrl_set(port->id, &flow_control);
	}
}

void ports_start(unsigned buffer_size)
{
	unsigned buffers = 2047;
	for (unsigned p = 0; p < port_count; p++)
		buffers += ports[p].kind == PORT_NIC ? 2 * DESCRIPTORS : 0;
	pool = rte_pktmbuf_pool_create("frames", buffers, 256, 0, RTE_PKTMBUF_HEADROOM + buffer_size, rte_socket_id());
	if (!pool)
		fail("cannot allocate packet buffers: %s", rte_strerror(rte_errno));
	for (unsigned p = 0; p < port_count; p++)
		start(&ports[p], buffer_size);
	for (unsigned p = 0, waited = 0; p < port_count; p++)
		while (!link_of(&ports[p]).link_status) {
			if ((waited += 10) > LINK_WAIT_MS)
				fail("%s: no link after %d s", ports[p].label, LINK_WAIT_MS / 1000);
			usleep(10000);
		}
	signal(SIGSEGV, on_fault);
}

void ports_require_links(void)
{
	for (unsigned p = 0; p < port_count; p++)
		if (!link_of(&ports[p]).link_status)
			fail("%s: the link went down, so the device has stopped", ports[p].label);
}

void ports_stop(void)
{
	for (unsigned p = 0; p < port_count; p++) {
		if (ports[p].kind == PORT_KERNEL)
			rte_eth_promiscuous_disable(ports[p].id);
		if (ports[p].kind == PORT_NIC && !rte_eth_dev_stop(ports[p].id))
			rte_eth_dev_close(ports[p].id);
	}
}

/* Bits a second, or 0 where DPDK's figure is only nominal. */
uint64_t port_line_rate(const struct port *port)
{
	uint32_t megabits = link_of(port).link_speed;
	return port->kind == PORT_NIC && megabits != RTE_ETH_SPEED_NUM_UNKNOWN ? megabits * UINT64_C(1000000) : 0;
}

/* Arrivals that our own port had no room for. */
uint64_t port_missed(const struct port *port)
{
	struct rte_eth_stats stats;
	return rte_eth_stats_get(port->id, &stats) ? 0 : stats.imissed;
}
