/* Opens a PCI port on a stand-in for a virtual function's driver, and prints what the NIC is left with.
 *
 * Usage: nic-driver DRIVER RINGS NODE MTU HOST_MTU. The functions below take the place of DPDK's own.
 */
#include <stdio.h>
#include <stdlib.h>

#include <rte_eal.h>
#include <rte_ethdev.h>

#include "eal.h"
#include "pools.h"
#include "worker.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static const char *driver;
static int rings, node, host_mtu, mtu;
static struct rte_mempool *pool;
static unsigned slots;

int rte_eth_dev_get_port_by_name(const char *name, u16 *id) { return *id = 0; }
int rte_eth_dev_adjust_nb_rx_tx_desc(u16 id, u16 *rx, u16 *tx) { return 0; }
int rte_eth_dev_socket_id(u16 id) { return node; }
int rte_eth_dev_stop(u16 id) { return 0; }
int rte_eth_dev_close(u16 id) { return 0; }
int rte_eth_dev_set_mtu(u16 id, u16 wanted) { return wanted > host_mtu ? -EINVAL : 0; }
int rte_eth_promiscuous_enable(u16 id) { return -ENOTSUP; }
int rte_eth_allmulticast_enable(u16 id) { return puts("admits all-multicast") < 0; }
int rte_eth_dev_vlan_filter(u16 id, u16 vlan, int on) { return on && printf("admits vlan-%u\n", vlan) < 0; }
int rte_eth_tx_queue_setup(u16 id, u16 queue, u16 n, unsigned on, const struct rte_eth_txconf *conf) { return 0; }
int rte_eth_dev_callback_register(u16 id, enum rte_eth_event_type type, rte_eth_dev_cb_fn call, void *p) { return 0; }

int rte_eth_dev_info_get(u16 id, struct rte_eth_dev_info *info)
{
    *info = (struct rte_eth_dev_info){.driver_name = driver, .max_mtu = 9702, .max_rx_pktlen = 9728,
                                      .rx_offload_capa = RTE_ETH_RX_OFFLOAD_VLAN_FILTER};
    return 0;
}

int rte_eth_macaddr_get(u16 id, struct rte_ether_addr *mac)
{
    *mac = (struct rte_ether_addr){{0x52, 0x54, 0, 0, 0, 1}};
    return 0;
}

int rte_eth_dev_mac_addr_add(u16 id, struct rte_ether_addr *mac, u32 group)
{
    printf("admits " RTE_ETHER_ADDR_PRT_FMT "\n", RTE_ETHER_ADDR_BYTES(mac));
    return 0;
}

int rte_eth_dev_set_mc_addr_list(u16 id, struct rte_ether_addr *macs, u32 n)
{
    for (u32 i = 0; i < n; i++)
        rte_eth_dev_mac_addr_add(id, &macs[i], 0);
    return 0;
}

int rte_eth_dev_configure(u16 id, u16 n_rx, u16 n_tx, const struct rte_eth_conf *conf)
{
    mtu = conf->rxmode.mtu;
    return 0;
}

int rte_eth_rx_queue_setup(u16 id, u16 queue, u16 n, unsigned on, const struct rte_eth_rxconf *conf,
                           struct rte_mempool *buffers)
{
    pool = buffers;
    slots = n;
    return 0;
}

/* It fills its rings as far as it can, and starts whatever the MTU. */
int rte_eth_dev_start(u16 id)
{
    for (unsigned i = 0; i < rings * slots && rte_pktmbuf_alloc(pool); i++)
        continue;
    printf("mtu %d\nnode %d\nspare %u\n", mtu, pool->socket_id, rte_mempool_avail_count(pool));
    return 0;
}

/* What the rest of the switch would supply. */
const char *eal_complaint(void) { return ""; }
void workers_synchronize(void) {}
void remark(char *lines, const char *format, ...) { printf("remark %s\n", format); }

static void complain(const char *message) { fputs(message, stderr); }

int main(int argc, char **argv)
{
    static struct port port = {
        .n_queues = 1,
        .wishes = {.n_macs = 2, .macs = {{2, 0, 0, 0, 6, 1}, {0x33, 0x33, 0xff, 0, 0, 1}}, .n_vlans = 1, .vlans = {66}},
    };
    char *options[] = {"nic-driver", "--no-huge", "--no-pci", "--no-shconf", "--no-telemetry", "-m256", "--log-level=1"};
    char *address = "0000:01:00.0";
    driver = argv[1];
    rings = atoi(argv[2]);
    node = atoi(argv[3]);
    port.wishes.mtu = atoi(argv[4]);
    host_mtu = atoi(argv[5]);
    on_fatal(complain);
    setenv("RUNTIME_DIRECTORY", "/dev/null", 1);
    if (rte_eal_init(RTE_DIM(options), options) < 0)
        fatal("cannot start DPDK");
    pools_create(&address, 1, 1, 0);
    port_open_pci(&port, address);
    return 0;
}
