/* Sets up a NIC that DPDK drives: its queues, its MTU, and the addresses that it lets in. */
#pragma once

#include "port.h"

struct nic {
    u16 id, node, n_queues;
    u16 rx_rings, rx_slots, tx_slots; /* Of each queue. */
    u16 max_mtu;
    u64 hashed; /* What RSS looks at. */
    bool can_filter_vlans;
};

/* Asks the driver, or ends the process with the reason. */
struct nic nic_find(const char *address, unsigned n_workers);

/* Starts a stopped NIC. If it cannot, it adds the reason to `troubles` and returns false. */
bool nic_start(const struct nic *nic, struct rte_mempool *pool, u16 mtu, bool filter_vlans, char *troubles);

/* Lets in every frame if it may, and at least those that are wished for. It remarks on what the NIC refuses. */
void nic_admit(const struct nic *nic, const struct port_wishes *wishes, char *troubles, char *notes);
/* Takes those wishes back. */
void nic_withdraw(const struct nic *nic, const struct port_wishes *wishes);
