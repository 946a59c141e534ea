/* The datapath process. Its parent serves P4Runtime and commands it over a socket; _datapath.py is the other
 * end. It lives exactly as long as that socket is open.
 *
 * Arguments: CONTROL_FD BUSY_POLL N_WORKERS, a CPU for each worker, then NUMBER KIND DETAIL for each port.
 * Both directions carry frames of a kind, a size and that many bytes. A request is answered with any number
 * of PIECE frames and then one whose kind is a status code. */
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "eal.h"
#include "entities.h"
#include "worker.h"

enum request { LOAD, WRITE, READ, REPLAY, STATS, SAVE, COMMIT };
enum { PIECE = 255 };

struct frame_header {
    u32 kind, size;
};

static int control_fd;
static struct port *ports[MAX_PORTS];
static unsigned n_ports, n_workers;

static void send_frame(u32 kind, struct span payload)
{
    struct frame_header header = {kind, payload.size};
    struct iovec parts[] = {{&header, sizeof header}, {(void *)payload.bytes, payload.size}};
    /* If the parent has gone, the next read says so. */
    sendmsg(control_fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
}

static void send_piece(struct span payload)
{
    send_frame(PIECE, payload);
}

static void send_status(struct status status)
{
    send_frame(status.code, (struct span){(const u8 *)status.message, strlen(status.message)});
}

static void shut_down(void)
{
    workers_stop();
    for (unsigned p = 0; p < n_ports; p++)
        if (ports[p]->close)
            ports[p]->close(ports[p]);
}

static void report_failure(const char *message)
{
    shut_down();
    send_status(FAILURE(INTERNAL, message));
}

/* The time, whether a replay is under way, and each port's counts. */
static void send_stats(void)
{
    struct {
        u64 now_ns, replaying;
        struct port_stats ports[MAX_PORTS];
    } report = {0};
    for (unsigned p = 0; p < n_ports; p++) {
        report.replaying |= replay_running(ports[p]);
        report.ports[p].rx_dropped = ports[p]->missed ? ports[p]->missed(ports[p]) : 0;
    }
    workers_synchronize();
    report.now_ns = monotonic_ns();
    for (unsigned p = 0; p < n_ports; p++) {
        struct port_stats *total = &report.ports[p];
        for (unsigned w = 0; w < n_workers; w++) {
            const struct port_stats *share = &ports[p]->queues[w].stats;
            total->rx_packets += ACQUIRE(share->rx_packets);
            total->rx_bytes += ACQUIRE(share->rx_bytes);
            total->tx_packets += ACQUIRE(share->tx_packets);
            total->tx_bytes += ACQUIRE(share->tx_bytes);
            total->rx_dropped += ACQUIRE(share->rx_dropped);
            total->tx_dropped += ACQUIRE(share->tx_dropped);
        }
    }
    send_piece((struct span){(const u8 *)&report, 2 * sizeof(u64) + n_ports * sizeof *report.ports});
}

/* The payload has a zero byte after it. */
static struct status serve(enum request request, struct span payload)
{
    if ((request == WRITE || request == READ) && !addressed_device())
        return FAILURE(INTERNAL, "no program is loaded");
    switch (request) {
    case LOAD:
        return device_load((const char *)payload.bytes, n_workers);
    case SAVE:
        return device_save((const char *)payload.bytes, n_workers);
    case COMMIT:
        device_commit();
        break;
    case WRITE:
        entities_write(addressed_device(), payload, send_piece);
        break;
    case READ:
        entities_read(addressed_device(), payload, send_piece);
        break;
    case REPLAY:
        for (unsigned p = 0; p < n_ports; p++)
            replay_start(ports[p], strtoull((const char *)payload.bytes, NULL, 10));
        workers_wake();
        break;
    case STATS:
        send_stats();
        break;
    }
    return SUCCESS;
}

static bool receive(void *bytes, size_t size)
{
    for (ssize_t got; size; size -= got, bytes = (u8 *)bytes + got)
        if ((got = recv(control_fd, bytes, size, MSG_WAITALL)) <= 0)
            return false;
    return true;
}

int main(int argc, char **argv)
{
    /* Signals to the whole process group are the parent's to act on. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    mallopt(M_MMAP_THRESHOLD, 1 << 20); /* Outgrown tables go back to the system. */
    umask(0077); /* For memif sockets. */

    control_fd = atoi(argv[1]);
    on_fatal(report_failure);
    bool busy_poll = atoi(argv[2]);
    n_workers = atoi(argv[3]);
    int cpus[MAX_WORKERS];
    for (unsigned w = 0; w < n_workers; w++)
        cpus[w] = atoi(argv[4 + w]);
    char *pci_addresses[MAX_PORTS];
    unsigned n_pci = 0;
    for (int i = 4 + n_workers; i < argc; i += 3)
        if (!strcmp(argv[i + 1], "pci"))
            pci_addresses[n_pci++] = argv[i + 2];

    eal_start(pci_addresses, n_pci, n_workers);
    for (int i = 4 + n_workers; i < argc; i += 3) {
        struct port *port = port_open(atoi(argv[i]), argv[i + 1], argv[i + 2], n_workers);
        ports[n_ports++] = port;
    }
    workers_start(ports, n_ports, cpus, n_workers, busy_poll);
    send_status(SUCCESS);

    for (struct frame_header header; receive(&header, sizeof header);) {
        u8 *payload = allocate(header.size + 1);
        if (receive(payload, header.size))
            send_status(serve(header.kind, (struct span){payload, header.size}));
        free(payload);
    }
    shut_down();
    device_unload();
    return 0;
}
