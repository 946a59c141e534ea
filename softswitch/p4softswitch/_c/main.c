/* The datapath process. Its parent serves P4Runtime and commands it over two sockets; _datapath.py is the other
 * end. It lives exactly as long as the control socket is open. The health socket has a thread of its own, which
 * answers even while a long write or a stuck worker holds up the control socket.
 *
 * Arguments: CONTROL_FD HEALTH_FD BUSY_POLL MTU N_WORKERS, a CPU for each worker, then NUMBER KIND DETAIL for
 * each port. Both directions carry frames of a kind, a size and that many bytes. A request is answered with any
 * number of PIECE frames and then one whose kind is a status code. */
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "eal.h"
#include "entities.h"
#include "monitor.h"
#include "pools.h"
#include "stats.h"
#include "worker.h"

enum argument { CONTROL_FD = 1, HEALTH_FD, BUSY_POLL, MTU, N_WORKERS, FIRST_CPU };
enum request { LOAD, WRITE, READ, REPLAY, STATS, SAVE, COMMIT, GLANCE, WISH };
enum { PIECE = 255 };
enum { STATS_PATIENCE_MS = 2000, GLANCE_PATIENCE_MS = 200, EXIT_PATIENCE_SECONDS = 15 };

struct frame_header {
    u32 kind, size;
};

static int control_fd, health_fd;
static struct port *ports[MAX_PORTS];
static unsigned n_ports, n_workers;

static void send_frame(int fd, u32 kind, struct span payload)
{
    struct frame_header header = {kind, payload.size};
    struct iovec parts[] = {{&header, sizeof header}, {(void *)payload.bytes, payload.size}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
    /* A stop and a continue can cut a call short. If the parent has gone, the next read says so. */
    for (ssize_t sent; parts[0].iov_len + parts[1].iov_len && (sent = sendmsg(fd, &message, MSG_NOSIGNAL)) > 0;) {
        for (struct iovec *part = parts; part < parts + 2 && sent; part++) {
            size_t share = RTE_MIN((size_t)sent, part->iov_len);
            *part = (struct iovec){(u8 *)part->iov_base + share, part->iov_len - share};
            sent -= share;
        }
    }
}

static void send_piece(struct span payload)
{
    send_frame(control_fd, PIECE, payload);
}

static void send_status(int fd, struct status status)
{
    send_frame(fd, status.code, (struct span){(const u8 *)status.message, strlen(status.message)});
}

static void send_stats_now(int fd, bool replaying)
{
    char *text = stats_json(ports, n_ports, n_workers, replaying);
    send_frame(fd, PIECE, (struct span){(const u8 *)text, strlen(text)});
    free(text);
}

/* The counts hold every burst that had begun. */
static void send_stats(void)
{
    bool replaying = false;
    for (unsigned p = 0; p < n_ports; p++)
        replaying |= replay_running(ports[p]);
    monitor_refresh(STATS_PATIENCE_MS);
    workers_synchronize();
    send_stats_now(control_fd, replaying);
}

/* The payload has a zero byte after it. */
static struct status serve_control(enum request request, struct span payload)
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
        return SUCCESS;
    case WRITE:
        entities_write(addressed_device(), payload, send_piece);
        return SUCCESS;
    case READ:
        entities_read(addressed_device(), payload, send_piece);
        return SUCCESS;
    case REPLAY:
        for (unsigned p = 0; p < n_ports; p++)
            replay_start(ports[p], strtoull((const char *)payload.bytes, NULL, 10));
        workers_wake();
        return SUCCESS;
    case STATS:
        send_stats();
        return SUCCESS;
    default:
        return FAILURE(INTERNAL, "no such request");
    }
}

static struct status serve_health(enum request request, struct span payload)
{
    struct {
        u16 index;
        struct port_wishes wishes;
    } wish;
    if (request == WISH && payload.size == sizeof wish) {
        memcpy(&wish, payload.bytes, sizeof wish);
        monitor_wish(wish.index, &wish.wishes);
    } else if (request == GLANCE) {
        monitor_refresh(GLANCE_PATIENCE_MS);
        send_stats_now(health_fd, false);
    } else {
        return FAILURE(INTERNAL, "no such request");
    }
    return SUCCESS;
}

static bool receive(int fd, void *bytes, size_t size)
{
    for (ssize_t got; size; size -= got, bytes = (u8 *)bytes + got)
        if ((got = recv(fd, bytes, size, MSG_WAITALL)) <= 0)
            return false;
    return true;
}

static void answer_requests(int fd, struct status (*serve)(enum request, struct span))
{
    for (struct frame_header header; receive(fd, &header, sizeof header);) {
        u8 *payload = allocate(header.size + 1);
        if (receive(fd, payload, header.size))
            send_status(fd, serve(header.kind, (struct span){payload, header.size}));
        free(payload);
    }
}

static void *answer_health(void *unused)
{
    answer_requests(health_fd, serve_health);
    /* The parent has gone. A thread that is stuck must not keep the ports from the next switch. */
    alarm(EXIT_PATIENCE_SECONDS);
    return unused;
}

static void shut_down(void)
{
    monitor_stop();
    workers_stop();
    for (unsigned p = 0; p < n_ports; p++)
        if (ports[p]->close)
            ports[p]->close(ports[p]);
}

static void report_failure(const char *message)
{
    alarm(EXIT_PATIENCE_SECONDS);
    shut_down();
    send_status(control_fd, FAILURE(INTERNAL, message));
}

/* `words` has a number, a kind and a detail for each port, and ends in NULL. */
static void open_ports(char **words, u16 mtu)
{
    char *pci_addresses[MAX_PORTS];
    unsigned n_pci = 0, held = 0;
    for (char **word = words; *word; word += 3) {
        if (!strcmp(word[1], "pci"))
            pci_addresses[n_pci++] = word[2];
        held += strcmp(word[1], "plugin") ? BURST : PLUGIN_BACKLOG;
    }
    eal_start(pci_addresses, n_pci);
    pools_create(pci_addresses, n_pci, n_workers, held);
    for (char **word = words; *word; word += 3) {
        struct port *port = port_open(atoi(word[0]), word[1], word[2], n_workers, mtu);
        ports[n_ports++] = port;
    }
}

int main(int argc, char **argv)
{
    /* Signals to the whole process group are the parent's to act on. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGCONT);   /* If it is stopped, it wakes to find that it should end. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20); /* Outgrown tables go back to the system. */
    umask(0077);                        /* For memif sockets. */
    if (argc <= FIRST_CPU)
        return 2;

    control_fd = atoi(argv[CONTROL_FD]);
    health_fd = atoi(argv[HEALTH_FD]);
    n_workers = atoi(argv[N_WORKERS]);
    int cpus[MAX_WORKERS];
    for (unsigned w = 0; w < n_workers; w++)
        cpus[w] = atoi(argv[FIRST_CPU + w]);
    on_fatal(report_failure);
    open_ports(argv + FIRST_CPU + n_workers, atoi(argv[MTU]));
    workers_start(ports, n_ports, cpus, n_workers, atoi(argv[BUSY_POLL]));
    monitor_start(ports, n_ports);
    pthread_detach(start_thread("p4-health", answer_health, NULL));
    send_status(control_fd, SUCCESS);

    answer_requests(control_fd, serve_control);
    shut_down();
    device_unload();
    return 0;
}
