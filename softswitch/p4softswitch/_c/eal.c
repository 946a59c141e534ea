#include "eal.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_log.h>

#include "port.h"

enum {
    /* Room to grow a frame of the largest size. */
    DATA_ROOM = RTE_PKTMBUF_HEADROOM + MAX_FRAME + 128,
    POOL_CACHE = 4 * BURST,
    MBUFS_PER_WORKER = 3 * POOL_CACHE,
    MBUFS_PER_NIC_QUEUE = 4096 + 1024,
};

struct rte_mempool *packet_pool;
/* LeakSanitizer does not look into DPDK's memory, so this shows it that the buffers are in use. */
void *packet_memory;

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

void eal_start(char **pci_addresses, unsigned n_pci, unsigned n_workers)
{
    char lcores[32], *arguments[16 + 2 * MAX_PORTS] = {"p4softswitch", "--no-telemetry", "--lcores", lcores};
    int n = 4;
    snprintf(lcores, sizeof lcores, "0@%d", sched_getcpu());
    if (n_pci) {
        arguments[n++] = "--in-memory";
    } else {
        arguments[n++] = "--no-shconf";
        arguments[n++] = "--no-huge";
        arguments[n++] = "--no-pci";
        arguments[n++] = "-m64";
    }
    for (unsigned i = 0; i < n_pci; i++) {
        arguments[n++] = "-a";
        arguments[n++] = pci_addresses[i];
    }
    /* DPDK makes a runtime folder that it will not use, and carries on if it cannot. */
    setenv("RUNTIME_DIRECTORY", "/dev/null", 1);
    if (!getenv("LWAFTR_DPDK_LOG"))
        rte_openlog_stream(fopen("/dev/null", "w"));

    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    if (rte_eal_init(n, arguments) < 0)
        fatal("cannot start DPDK: %s%s (LWAFTR_DPDK_LOG=1 shows its log)", rte_strerror(rte_errno),
              n_pci ? "; PCI ports need root and huge pages" : "");
    sched_setaffinity(0, sizeof allowed, &allowed); /* DPDK has pinned this thread. */

    unsigned n_mbufs = n_workers * (MBUFS_PER_WORKER + n_pci * MBUFS_PER_NIC_QUEUE);
    packet_pool = n_pci ? rte_pktmbuf_pool_create("packets", n_mbufs, POOL_CACHE, 0, DATA_ROOM, SOCKET_ID_ANY)
                        : software_pool(n_mbufs);
    if (!packet_pool)
        fatal("cannot allocate %u MB of %s for packets", n_mbufs / (1000000 / DATA_ROOM),
              n_pci ? "huge pages" : "memory");
}
