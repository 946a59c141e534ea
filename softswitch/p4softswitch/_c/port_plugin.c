/* A port whose other end is a shared object (plugin.h). It runs on the worker that sends to it, one at a time,
 * and what it makes waits in that worker's backlog, which is forwarded before anything else is received. */
#include <dlfcn.h>
#include <pthread.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "plugin.h"
#include "port.h"

struct backlog {
    struct plugin_host host;
    struct queue *queue;
    unsigned first;
    struct rte_mbuf *packets[PLUGIN_BACKLOG];
} __rte_cache_aligned;

struct plugin_port {
    const struct plugin *plugin;
    void *state;
    pthread_mutex_t lock;
    struct backlog backlogs[];
};

/* A refusal is the plug-in's to count. */
static u8 *reserve(struct plugin_host *host, size_t size)
{
    struct backlog *backlog = (struct backlog *)host;
    struct queue *queue = backlog->queue;
    struct rte_mbuf *packet;
    if (size > MAX_FRAME || queue->backlog == PLUGIN_BACKLOG || rte_mempool_get(packet_pool, (void **)&packet))
        return NULL;
    packet->data_off = RTE_PKTMBUF_HEADROOM;
    packet->pkt_len = packet->data_len = size;
    backlog->packets[(backlog->first + queue->backlog++) % PLUGIN_BACKLOG] = packet;
    return rte_pktmbuf_mtod(packet, u8 *);
}

static struct plugin_host *enter(struct plugin_port *driver, const struct queue *queue)
{
    struct plugin_host *host = &driver->backlogs[queue->number].host;
    pthread_mutex_lock(&driver->lock);
    host->now_ns = monotonic_ns();
    return host;
}

static unsigned plugin_receive(struct queue *queue, struct rte_mbuf **packets)
{
    struct plugin_port *driver = queue->port->driver;
    struct backlog *backlog = &driver->backlogs[queue->number];
    if (!queue->backlog && queue->fd >= 0 && read(queue->fd, &(u64){0}, sizeof(u64)) > 0) {
        driver->plugin->tick(driver->state, enter(driver, queue));
        pthread_mutex_unlock(&driver->lock);
    }
    unsigned n = RTE_MIN(queue->backlog, (unsigned)BURST);
    for (unsigned i = 0; i < n; i++)
        packets[i] = backlog->packets[backlog->first++ % PLUGIN_BACKLOG];
    queue->backlog -= n;
    queue->stats.rx_bytes += total_bytes(packets, n);
    return n;
}

static void plugin_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    struct plugin_port *driver = queue->port->driver;
    struct plugin_host *host = enter(driver, queue);
    for (unsigned i = 0; i < n; i++)
        driver->plugin->frame(driver->state, host, rte_pktmbuf_mtod(packets[i], u8 *), packets[i]->data_len);
    pthread_mutex_unlock(&driver->lock);
    queue->stats.tx_packets += n;
    queue->stats.tx_bytes += total_bytes(packets, n);
    free_packets(packets, n);
}

static void plugin_close(struct port *port)
{
    struct plugin_port *driver = port->driver;
    driver->plugin->close(driver->state);
}

void port_open_plugin(struct port *port, const char *path)
{
    struct plugin_port *driver = port->driver = allocate(sizeof *driver + port->n_queues * sizeof(struct backlog));
    void *library = dlopen(path, RTLD_NOW);
    if (!library || !(driver->plugin = dlsym(library, "plugin")))
        fatal("cannot load the plug-in: %s", dlerror());
    if (driver->plugin->version != PLUGIN_VERSION)
        fatal("%s is a plug-in of version %u, not %u", path, driver->plugin->version, PLUGIN_VERSION);
    struct timespec period = {0, PLUGIN_TICK_MS * 1000000};
    int timer = port->queues[0].fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (timerfd_settime(timer, 0, &(struct itimerspec){period, period}, NULL) ||
        !(driver->state = driver->plugin->open()))
        fatal("cannot start the plug-in %s", path);
    pthread_mutex_init(&driver->lock, NULL);
    for (unsigned q = 0; q < port->n_queues; q++) {
        driver->backlogs[q].host.reserve = reserve;
        driver->backlogs[q].queue = &port->queues[q];
    }
    port->queues[0].receives = port->answers = true;
    port->receive = plugin_receive;
    port->send = plugin_send;
    port->close = plugin_close;
}
