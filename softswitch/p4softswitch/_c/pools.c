#include "pools.h"

#include <stdio.h>

#include "nic.h"

enum {
    /* Room to grow a frame of the largest size. */
    DATA_ROOM = RTE_PKTMBUF_HEADROOM + MAX_FRAME + 128,
    POOL_CACHE = 4 * BURST,
    MBUFS_PER_THREAD = 3 * POOL_CACHE,
    /* What DPDK, the rings and the ends of pages take besides, in MB. */
    HUGE_PAGE_OVERHEAD = 16,
};

struct rte_mempool *packet_pool;
bool several_pools;
/* LeakSanitizer does not look into DPDK's memory, so this shows it that the buffers are in use. */
void *packet_memory;

static struct rte_mempool *node_pools[RTE_MAX_NUMA_NODES];
static unsigned reserve;

/* DPDK's memory without huge pages is shared, which gets no transparent ones, so the pool brings its own. */
static struct rte_mempool *software_pool(unsigned n)
{
    struct rte_pktmbuf_pool_private layout = {.mbuf_data_room_size = DATA_ROOM};
    struct rte_mempool *pool = rte_mempool_create_empty("packets", n, sizeof(struct rte_mbuf) + DATA_ROOM,
                                                        POOL_CACHE, sizeof layout, SOCKET_ID_ANY, 0);
    if (!pool || rte_mempool_set_ops_byname(pool, "ring_mp_mc", NULL))
        return NULL;
    size_t bytes = (size_t)(n + 1) * (pool->header_size + pool->elt_size + pool->trailer_size);
    pool->flags |= RTE_MEMPOOL_F_NO_IOVA_CONTIG;
    rte_pktmbuf_pool_init(pool, &layout);
    if (rte_mempool_populate_iova(pool, packet_memory = allocate(bytes), RTE_BAD_IOVA, bytes, NULL, NULL) < (int)n)
        return NULL;
    rte_mempool_obj_iter(pool, rte_pktmbuf_init, NULL);
    return pool;
}

static struct rte_mempool *huge_pool(unsigned node, unsigned n)
{
    char name[RTE_MEMPOOL_NAMESIZE];
    snprintf(name, sizeof name, "packets%u", node);
    struct rte_mempool *pool = rte_pktmbuf_pool_create(name, n, POOL_CACHE, 0, DATA_ROOM, node);
    u32 each = rte_mempool_calc_obj_size(sizeof(struct rte_mbuf) + DATA_ROOM, 0, NULL);
    unsigned megabytes = RTE_ALIGN_CEIL(((u64)n * each >> 20) + HUGE_PAGE_OVERHEAD, 16);
    if (!pool)
        fatal("the NICs on NUMA node %u need %u MB of free huge pages there; run: dpdk-hugepages.py -p 2M -n %u -r %uM",
              node, megabytes, node, megabytes);
    return pool;
}

void pools_create(char **pci_addresses, unsigned n_pci, unsigned n_workers, unsigned held)
{
    reserve = n_workers * MBUFS_PER_THREAD;
    unsigned working = reserve + n_workers * held;
    if (!n_pci && !(packet_pool = software_pool(working)))
        fatal("cannot allocate memory for packets");
    /* A NIC's receive rings are filled from its own pool, but any pool may fill its send rings. */
    unsigned receiving[RTE_MAX_NUMA_NODES] = {0}, sending = 0;
    for (unsigned i = 0; i < n_pci; i++) {
        struct nic nic = nic_find(pci_addresses[i], n_workers);
        receiving[nic.node] += nic.n_queues * nic.rx_rings * nic.rx_slots;
        sending += nic.n_queues * nic.tx_slots;
    }
    for (unsigned node = 0; node < RTE_MAX_NUMA_NODES; node++) {
        if (receiving[node]) {
            several_pools = packet_pool;
            /* This thread keeps some in its cache when it fills the rings. */
            packet_pool = node_pools[node] = huge_pool(node, receiving[node] + sending + working + MBUFS_PER_THREAD);
        }
    }
}

struct rte_mempool *pool_on_node(unsigned node)
{
    return node_pools[node];
}

bool pool_has_reserve(const struct rte_mempool *pool)
{
    return rte_mempool_avail_count(pool) >= reserve;
}
