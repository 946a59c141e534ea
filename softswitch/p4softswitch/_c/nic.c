#include "nic.h"

#include <rte_ethdev.h>

#include "eal.h"

enum { RX_SLOTS = 4096, TX_SLOTS = 1024, LINK_OVERHEAD = RTE_ETHER_HDR_LEN + RTE_ETHER_CRC_LEN + 2 * RTE_VLAN_HLEN };

#define TRUST_IT "; on a virtual function's host, run: ip link set PF vf N trust on spoofchk off"

struct nic nic_find(const char *address, unsigned n_workers)
{
    struct nic nic = {.n_queues = 1, .rx_slots = RX_SLOTS, .tx_slots = TX_SLOTS};
    struct rte_eth_dev_info info;
    if (rte_eth_dev_get_port_by_name(address, &nic.id))
        fatal("DPDK cannot drive %s: it may be in use, or its librte-net package may be missing%s", address,
              eal_complaint());
    if (rte_eth_dev_info_get(nic.id, &info) || rte_eth_dev_adjust_nb_rx_tx_desc(nic.id, &nic.rx_slots, &nic.tx_slots))
        fatal("cannot query %s%s", address, eal_complaint());
    int node = rte_eth_dev_socket_id(nic.id);
    nic.node = node < 0 ? rte_socket_id_by_idx(0) : node;
    /* No call tells of vmxnet3's second ring. */
    nic.rx_rings = strcmp(info.driver_name, "net_vmxnet3") ? 1 : 2;
    nic.max_mtu = RTE_MIN(info.max_rx_pktlen, (u32)MAX_FRAME) - LINK_OVERHEAD;
    nic.max_mtu = RTE_MIN(nic.max_mtu, info.max_mtu);
    nic.max_mtu = RTE_MAX(nic.max_mtu, RTE_MIN(info.max_mtu, RTE_ETHER_MTU));
    nic.can_filter_vlans = info.rx_offload_capa & RTE_ETH_RX_OFFLOAD_VLAN_FILTER;
    nic.hashed = info.flow_type_rss_offloads & (RTE_ETH_RSS_IP | RTE_ETH_RSS_TCP | RTE_ETH_RSS_UDP);
    if (nic.hashed) {
        u16 most = RTE_MIN(info.max_rx_queues, info.max_tx_queues);
        nic.n_queues = RTE_MIN(n_workers, most);
    }
    /* These start only with a power of two. */
    if (!strcmp(info.driver_name, "net_ixgbe_vf") || !strcmp(info.driver_name, "net_vmxnet3"))
        nic.n_queues = rte_align32prevpow2(nic.n_queues);
    return nic;
}

static bool done(int result, const char *step, char *troubles)
{
    if (result < 0)
        remark(troubles, "cannot %s: %s%s", step, rte_strerror(-result), eal_complaint());
    return result >= 0;
}

bool nic_start(const struct nic *nic, struct rte_mempool *pool, u16 mtu, bool filter_vlans, char *troubles)
{
    struct rte_eth_conf conf = {.rxmode = {.mtu = mtu, .offloads = filter_vlans ? RTE_ETH_RX_OFFLOAD_VLAN_FILTER : 0}};
    if (nic->n_queues > 1) {
        conf.rxmode.mq_mode = RTE_ETH_MQ_RX_RSS;
        conf.rx_adv_conf.rss_conf.rss_hf = nic->hashed;
    }
    eal_complaint();
    if (!done(rte_eth_dev_configure(nic->id, nic->n_queues, nic->n_queues, &conf), "configure the NIC", troubles))
        return false;
    for (unsigned q = 0; q < nic->n_queues; q++) {
        int result = rte_eth_rx_queue_setup(nic->id, q, nic->rx_slots, nic->node, NULL, pool);
        result = result ? result : rte_eth_tx_queue_setup(nic->id, q, nic->tx_slots, nic->node, NULL);
        if (!done(result, "set up a queue", troubles))
            return false;
    }
    /* An 82599's virtual function starts even if its host refuses the MTU, and then receives nothing.
     * Only this call passes the refusal on. */
    int result = mtu > RTE_ETHER_MTU ? rte_eth_dev_set_mtu(nic->id, mtu) : 0;
    if (result != -ENOTSUP && !done(result, "raise the MTU, which a virtual function's host must do first", troubles))
        return false;
    return done(rte_eth_dev_start(nic->id), "start the NIC", troubles);
}

static struct rte_ether_addr mac_at(const struct port_wishes *wishes, unsigned index)
{
    struct rte_ether_addr mac;
    memcpy(mac.addr_bytes, wishes->macs[index], MAC_BYTES);
    return mac;
}

static bool is_own(const struct nic *nic, const struct rte_ether_addr *mac)
{
    struct rte_ether_addr own;
    return !rte_eth_macaddr_get(nic->id, &own) && rte_is_same_ether_addr(&own, mac);
}

void nic_admit(const struct nic *nic, const struct port_wishes *wishes, char *troubles, char *notes)
{
    /* In this order, since an 82599's virtual function keeps only the last mode that it was given. */
    bool all_groups = !rte_eth_allmulticast_enable(nic->id);
    bool promiscuous = !rte_eth_promiscuous_enable(nic->id);
    struct rte_ether_addr groups[MAX_MACS];
    unsigned n_groups = 0;
    for (unsigned i = 0; i < wishes->n_macs; i++) {
        struct rte_ether_addr mac = mac_at(wishes, i);
        /* Even if it is promiscuous: a host may grant that mode in name only. */
        if (rte_is_multicast_ether_addr(&mac))
            groups[n_groups++] = mac;
        else if (!is_own(nic, &mac) && rte_eth_dev_mac_addr_add(nic->id, &mac, 0) && !promiscuous)
            remark(troubles, "the NIC refuses the address " RTE_ETHER_ADDR_PRT_FMT TRUST_IT,
                   RTE_ETHER_ADDR_BYTES(&mac));
    }
    if (n_groups && rte_eth_dev_set_mc_addr_list(nic->id, groups, n_groups) && !all_groups && !promiscuous)
        remark(troubles, "the NIC refuses multicast, so it misses neighbour solicitations" TRUST_IT);
    for (unsigned i = 0; nic->can_filter_vlans && i < wishes->n_vlans; i++)
        if (rte_eth_dev_vlan_filter(nic->id, wishes->vlans[i], 1))
            remark(troubles, "the NIC refuses VLAN %u; a virtual function's host may have given it another",
                   wishes->vlans[i]);
    if (!promiscuous)
        remark(notes, "the NIC refuses to be promiscuous, and takes only the addresses that it was given" TRUST_IT);
}

void nic_withdraw(const struct nic *nic, const struct port_wishes *wishes)
{
    for (unsigned i = 0; i < wishes->n_macs; i++) {
        struct rte_ether_addr mac = mac_at(wishes, i);
        if (rte_is_multicast_ether_addr(&mac))
            rte_eth_dev_set_mc_addr_list(nic->id, NULL, 0);
        else if (!is_own(nic, &mac))
            rte_eth_dev_mac_addr_remove(nic->id, &mac);
    }
    for (unsigned i = 0; nic->can_filter_vlans && i < wishes->n_vlans; i++)
        rte_eth_dev_vlan_filter(nic->id, wishes->vlans[i], 0);
}
