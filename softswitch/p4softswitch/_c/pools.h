/* The packet buffers: one pool in ordinary memory, or one in huge pages on each NUMA node that has a NIC. */
#pragma once

#include "port.h"

/* `held` is how many frames the ports may keep between bursts, for each worker. It also sets `packet_pool`. */
void pools_create(char **pci_addresses, unsigned n_pci, unsigned n_workers, unsigned held);

struct rte_mempool *pool_on_node(unsigned node);

/* False if so many buffers are taken that the workers could run out. */
bool pool_has_reserve(const struct rte_mempool *pool);
