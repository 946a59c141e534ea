#include "worker.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <rte_rcu_qsbr.h>

#include "device.h"

enum {
    /* A system call costs as much as a small burst, so a busy worker asks about quiet sockets only so often. */
    ROUNDS_PER_SOCKET_CHECK = 128,
    /* Ports that cannot signal are polled: flat out just after traffic, then between ever longer naps. */
    EMPTY_ROUNDS_BEFORE_NAP = 64,
    SHORT_NAPS = 2000,
    SHORT_NAP_NS = 20000,
    LONG_NAP_NS = 1000000,
    /* A plug-in and the program can keep each other busy, so the wires get their turn after this many. */
    BACKLOG_BURSTS = 256,
};

struct worker {
    pthread_t thread;
    unsigned number, n_queues, n_answering;
    bool must_poll;
    int wake_fd;
    u64 probed_ns; /* Zero once it has answered. */
    struct queue *queues[MAX_PORTS], *answering[MAX_PORTS];
    bool quiet[MAX_PORTS]; /* A socket that had nothing when it was last asked. */
} __rte_cache_aligned;

static struct worker workers[MAX_WORKERS];
static unsigned n_workers;
static struct port *port_by_number[DROP_PORT + 1];
static struct rte_rcu_qsbr *readers;
static bool stopping, never_sleep;

void workers_synchronize(void)
{
    struct rte_rcu_qsbr *started = ACQUIRE(readers);
    if (!started)
        return;
    u64 token = rte_rcu_qsbr_start(started);
    /* A worker that takes this long is waiting for a CPU, perhaps for this one. */
    for (u64 patience = monotonic_ns() + 20000; !rte_rcu_qsbr_check(started, token, false);)
        if (monotonic_ns() > patience)
            usleep(20);
}

static void send_batch(struct queue *source, struct port *port, struct rte_mbuf **packets, unsigned n)
{
    struct queue *destination = &port->queues[source->number];
    if (source->port->lends && !port->lends)
        for (unsigned i = 0; i < n; i++)
            frame_complete(packets[i]);
    if (n > BURST / 2)
        source->destination = destination;
    port->send(destination, packets, n);
}

/* Sends the packets port by port, each port's in their order of arrival. */
static void dispatch(struct queue *source, struct rte_mbuf **packets, u16 *out_ports, unsigned n)
{
    while (n) {
        struct rte_mbuf *sorted[BURST], **batch = packets;
        u16 number = out_ports[0], others = 0;
        unsigned n_batch = n, n_left = 0;
        for (unsigned i = 0; i < n; i++)
            others |= out_ports[i] ^ number;
        if (others) {
            batch = sorted;
            n_batch = 0;
            /* Without a branch, which would be mispredicted for every other packet. */
            for (unsigned i = 0; i < n; i++) {
                u16 port = out_ports[i];
                batch[n_batch] = packets[n_left] = packets[i];
                out_ports[n_left] = port;
                n_batch += port == number;
                n_left += port != number;
            }
        }
        if (port_by_number[number]) {
            send_batch(source, port_by_number[number], batch, n_batch);
        } else {
            source->stats.lost[NO_SUCH_PORT] += number == DROP_PORT ? 0 : n_batch;
            free_packets(batch, n_batch);
        }
        n = n_left;
    }
}

struct rte_mbuf *burst_copy(struct burst *burst, const struct rte_mbuf *packet, u16 port)
{
    struct rte_mbuf *copy = rte_pktmbuf_alloc(packet_pool);
    if (copy) {
        copy->data_off = packet->data_off;
        copy->pkt_len = copy->data_len = packet->data_len;
        memcpy(rte_pktmbuf_mtod(copy, u8 *), rte_pktmbuf_mtod(packet, u8 *), packet->data_len);
    } else if (port_by_number[port]) {
        port_by_number[port]->queues[burst->source->number].stats.lost[TX_QUEUE_FULL]++;
    } else {
        burst->source->stats.lost[NO_SUCH_PORT]++;
    }
    return copy;
}

void burst_send(struct burst *burst, struct rte_mbuf *copy, u16 port)
{
    dispatch(burst->source, &copy, &port, 1);
}

static unsigned forward_burst(const struct worker *worker, struct queue *queue)
{
    struct rte_mbuf *packets[BURST];
    u16 out_ports[BURST];
    unsigned n = queue->port->receive(queue, packets);
    if (!n)
        return 0;
    queue->stats.rx_packets += n;
    const struct device *device = ACQUIRE(running_device);
    if (device) {
        struct count *counts = device->counters.copies[worker->number];
        struct forecast forecast = queue->destination ? queue->destination->forecast : (struct forecast){0};
        struct burst burst = {.source = queue, .in_port = queue->port->number, .banks_read_before = queue->banks_read};
        device->pipeline->run(packets, n, out_ports, counts, forecast, &burst);
        queue->banks_read = burst.banks_read;
        dispatch(queue, packets, out_ports, n);
    } else {
        queue->stats.lost[NO_PROGRAM] += n;
        rte_pktmbuf_free_bulk(packets, n);
    }
    return n;
}

static unsigned forward_backlogs(const struct worker *worker)
{
    unsigned n = 0;
    for (unsigned q = 0; q < worker->n_answering; q++)
        for (unsigned bursts = 0; worker->answering[q]->backlog && bursts < BACKLOG_BURSTS; bursts++)
            n += forward_burst(worker, worker->answering[q]);
    return n;
}

/* Waits for a socket or a wake-up, without end if `timeout` is NULL, and notes which sockets have frames. */
static void check_sockets(struct worker *worker, const struct timespec *timeout)
{
    struct pollfd fds[MAX_PORTS + 1];
    unsigned n = worker->n_queues;
    for (unsigned q = 0; q < n; q++)
        fds[q] = (struct pollfd){.fd = worker->queues[q]->fd, .events = POLLIN};
    fds[n] = (struct pollfd){.fd = worker->wake_fd, .events = POLLIN};
    rte_rcu_qsbr_thread_offline(readers, worker->number);
    ppoll(fds, n + 1, timeout, NULL);
    rte_rcu_qsbr_thread_online(readers, worker->number);
    for (unsigned q = 0; q < n; q++)
        worker->quiet[q] &= !fds[q].revents;
    if (fds[n].revents) {
        eventfd_read(worker->wake_fd, &(eventfd_t){0});
        RELEASE(worker->probed_ns, 0);
    }
}

static void *work(void *argument)
{
    static const struct timespec no_wait, short_nap = {0, SHORT_NAP_NS}, long_nap = {0, LONG_NAP_NS};
    struct worker *worker = argument;
    rte_thread_register(); /* For a mempool cache of its own. */
    rte_rcu_qsbr_thread_register(readers, worker->number);
    rte_rcu_qsbr_thread_online(readers, worker->number);
    for (u64 round = 1, empty_rounds = 0; !ACQUIRE(stopping); round++) {
        unsigned forwarded = forward_backlogs(worker);
        for (unsigned q = 0; q < worker->n_queues; q++) {
            if (worker->quiet[q])
                continue;
            unsigned n = forward_burst(worker, worker->queues[q]);
            worker->quiet[q] = n < BURST && worker->queues[q]->fd >= 0;
            forwarded += n + forward_backlogs(worker);
        }
        rte_rcu_qsbr_quiescent(readers, worker->number);
        empty_rounds = forwarded ? 0 : empty_rounds + 1;
        if (empty_rounds && !worker->must_poll)
            check_sockets(worker, never_sleep ? &no_wait : NULL);
        else if (empty_rounds > EMPTY_ROUNDS_BEFORE_NAP && !never_sleep)
            check_sockets(worker, empty_rounds < SHORT_NAPS ? &short_nap : &long_nap);
        else if (round % ROUNDS_PER_SOCKET_CHECK == 0)
            check_sockets(worker, &no_wait);
    }
    rte_rcu_qsbr_thread_offline(readers, worker->number);
    return NULL;
}

static void worker_start(struct worker *worker, int cpu)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (cpu >= 0) {
        cpu_set_t set;
        CPU_ZERO(&set);
        CPU_SET(cpu, &set);
        pthread_attr_setaffinity_np(&attributes, sizeof set, &set);
    }
    int error = pthread_create(&worker->thread, &attributes, work, worker);
    if (error && cpu >= 0)
        fatal("cannot run a worker on CPU %d: %s", cpu, strerror(error));
    if (error)
        fatal("cannot start a worker: %s", strerror(error));
    pthread_setname_np(worker->thread, "p4-worker");
    pthread_attr_destroy(&attributes);
}

void workers_start(struct port **ports, unsigned n_ports, const int *cpus, unsigned n_cpus, bool busy_poll)
{
    n_workers = n_cpus;
    struct rte_rcu_qsbr *state = allocate(rte_rcu_qsbr_get_memsize(n_workers));
    rte_rcu_qsbr_init(state, n_workers);
    RELEASE(readers, state);
    never_sleep = busy_poll;
    for (unsigned p = 0; p < n_ports; p++)
        port_by_number[ports[p]->number] = ports[p];
    for (unsigned w = 0; w < n_workers; w++) {
        struct worker *worker = &workers[w];
        *worker = (struct worker){.number = w, .wake_fd = eventfd(0, EFD_NONBLOCK)};
        for (unsigned p = 0; p < n_ports; p++) {
            if (ports[p]->answers)
                worker->answering[worker->n_answering++] = &ports[p]->queues[w];
            if (ports[p]->queues[w].receives) {
                worker->queues[worker->n_queues++] = &ports[p]->queues[w];
                worker->must_poll |= ports[p]->must_poll;
            }
        }
        worker_start(worker, cpus[w]);
    }
}

void workers_wake(void)
{
    for (unsigned w = 0; w < n_workers; w++)
        if (workers[w].thread)
            eventfd_write(workers[w].wake_fd, 1);
}

u64 worker_probe(unsigned number)
{
    u64 since = ACQUIRE(workers[number].probed_ns), now = monotonic_ns();
    if (!since)
        RELEASE(workers[number].probed_ns, since = now);
    eventfd_write(workers[number].wake_fd, 1);
    return now - since;
}

void workers_stop(void)
{
    RELEASE(stopping, true);
    workers_wake();
    for (unsigned w = 0; w < n_workers; w++)
        if (workers[w].thread)
            pthread_join(workers[w].thread, NULL);
}
