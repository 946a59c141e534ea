#include "monitor.h"

#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include "netdev.h"
#include "worker.h"

enum { CHECK_INTERVAL_MS = 250 };

static struct port **ports;
static unsigned n_ports;
static pthread_t thread;
static int wake_fd;
static bool stopping;

/* The lock guards what follows it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t round_ended = PTHREAD_COND_INITIALIZER;
static u64 rounds_begun, rounds_ended;
static struct finding findings[MAX_PORTS];
static struct port_wishes wishes[MAX_PORTS];

static void check_port(unsigned index)
{
    struct port *port = ports[index];
    pthread_mutex_lock(&lock);
    struct port_state state = findings[index].state;
    port->wishes = wishes[index];
    pthread_mutex_unlock(&lock);

    state.link = true;
    state.troubles[0] = state.notes[0] = 0;
    if (port->check && port->check(port, &state))
        workers_wake();

    pthread_mutex_lock(&lock);
    findings[index] = (struct finding){state, monotonic_ns(), memcmp(&port->wishes, &wishes[index], sizeof *wishes)};
    pthread_mutex_unlock(&lock);
}

static void check_ports(void)
{
    pthread_mutex_lock(&lock);
    rounds_begun++;
    pthread_mutex_unlock(&lock);
    for (unsigned p = 0; p < n_ports; p++)
        check_port(p);
    pthread_mutex_lock(&lock);
    rounds_ended++;
    pthread_cond_broadcast(&round_ended);
    pthread_mutex_unlock(&lock);
}

static void *watch(void *unused)
{
    struct pollfd events[] = {{.fd = wake_fd, .events = POLLIN}, {.fd = netdev_subscribe(), .events = POLLIN}};
    while (poll(events, RTE_DIM(events), CHECK_INTERVAL_MS), !ACQUIRE(stopping)) {
        eventfd_read(wake_fd, &(eventfd_t){0});
        while (recv(events[1].fd, NULL, 0, MSG_DONTWAIT | MSG_TRUNC) > 0)
            continue;
        check_ports();
    }
    return unused;
}

void monitor_start(struct port **list, unsigned n)
{
    ports = list;
    n_ports = n;
    for (unsigned p = 0; p < n_ports; p++)
        wishes[p] = ports[p]->wishes;
    check_ports();
    wake_fd = eventfd(0, EFD_NONBLOCK);
    thread = start_thread("p4-monitor", watch, NULL);
}

void monitor_stop(void)
{
    if (!thread || pthread_equal(thread, pthread_self()))
        return;
    RELEASE(stopping, true);
    eventfd_write(wake_fd, 1);
    pthread_join(thread, NULL);
}

void monitor_refresh(unsigned milliseconds)
{
    u64 end_ns = monotonic_ns() + milliseconds * 1000000ull;
    struct timespec end = {end_ns / 1000000000, end_ns % 1000000000};
    pthread_mutex_lock(&lock);
    u64 wanted = rounds_begun + 1;
    eventfd_write(wake_fd, 1);
    while (rounds_ended < wanted && !pthread_cond_clockwait(&round_ended, &lock, CLOCK_MONOTONIC, &end))
        continue;
    pthread_mutex_unlock(&lock);
}

void monitor_wish(unsigned index, const struct port_wishes *wanted)
{
    pthread_mutex_lock(&lock);
    findings[index].wishes_pending |= memcmp(&wishes[index], wanted, sizeof *wanted) != 0;
    wishes[index] = *wanted;
    pthread_mutex_unlock(&lock);
}

struct finding monitor_finding(unsigned index)
{
    pthread_mutex_lock(&lock);
    struct finding finding = findings[index];
    pthread_mutex_unlock(&lock);
    return finding;
}
