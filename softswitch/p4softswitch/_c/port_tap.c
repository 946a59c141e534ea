/* A port whose other end is Linux itself, through a TAP.
 *
 * The switch makes the TAP, which then ends with it, or attaches to a lasting one of that name. It gets the MAC,
 * MTU and addresses that are wished for it, and one that is deleted is made again. */
#include <errno.h>
#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "port.h"

struct tap {
    char name[IFNAMSIZ];
    int fd, idle[2];     /* Workers use the first, which keeps its number. */
    int namespace, home; /* The TAP's network namespace and the switch's, or -1 if they are one. */
    struct netdev seen;  /* At the last check. Its index is 0 while there is no TAP. */
    struct port_wishes applied;
    bool added[MAX_ADDRESSES]; /* By us, so ours to remove. */
    char failures[REMARK_BYTES];
};

static unsigned tap_receive(struct queue *queue, struct rte_mbuf **packets)
{
    unsigned n = 0;
    for (struct rte_mbuf *packet; n < BURST && (packet = rte_pktmbuf_alloc(packet_pool));) {
        ssize_t size = read(queue->fd, rte_pktmbuf_mtod(packet, void *), MAX_FRAME + 1);
        if (size > 0 && size <= MAX_FRAME) {
            queue->stats.rx_bytes += packet->pkt_len = packet->data_len = size;
            packets[n++] = packet;
            continue;
        }
        free_packets(&packet, 1);
        if (size <= 0)
            break;
        queue->stats.lost[RX_TOO_LONG]++;
    }
    return n;
}

static void tap_send(struct queue *queue, struct rte_mbuf **packets, unsigned n)
{
    const struct tap *tap = queue->port->driver;
    for (unsigned i = 0; i < n; i++) {
        if (write(tap->fd, rte_pktmbuf_mtod(packets[i], void *), packets[i]->data_len) < 0) {
            queue->stats.lost[errno == EIO || errno == EBADFD || errno == EBADF ? TX_LINK_DOWN : TX_ERROR]++;
        } else {
            queue->stats.tx_packets++;
            queue->stats.tx_bytes += packets[i]->data_len;
        }
    }
    free_packets(packets, n);
}

static void enter(int namespace)
{
    if (namespace >= 0 && setns(namespace, CLONE_NEWNET))
        fatal("cannot enter a TAP's network namespace: %s", strerror(errno));
}

static int attach(struct tap *tap)
{
    /* A TAP that was renamed or moved goes now. Until there is another, workers have a pipe that stays empty. */
    dup2(tap->idle[0], tap->fd);
    tap->seen = (struct netdev){0};
    tap->applied = (struct port_wishes){0};

    struct ifreq request = {.ifr_flags = IFF_TAP | IFF_NO_PI};
    memcpy(request.ifr_name, tap->name, IFNAMSIZ);
    int fd = open("/dev/net/tun", O_RDWR | O_NONBLOCK);
    if (fd < 0)
        return errno;
    if (ioctl(fd, TUNSETIFF, &request) || ioctl(fd, TUNSETOFFLOAD, 0)) {
        int error = errno;
        close(fd);
        return error;
    }
    dup2(fd, tap->fd);
    close(fd);
    /* Linux is to have no address and no route here that nobody asked for. */
    netdev_set_option("ipv6", tap->name, "addr_gen_mode", 1);
    netdev_set_option("ipv6", tap->name, "accept_ra", 0);
    netdev_set_up(tap->name);
    return netdev_query(tap->name, &tap->seen);
}

static const char *explain(int error)
{
    return error == EINVAL   ? "an interface of that name exists, and is not a TAP with one queue"
           : error == EBUSY  ? "another process has it"
           : error == EPERM  ? "that needs root or CAP_NET_ADMIN"
           : error == ENOENT ? "there is no /dev/net/tun; run: modprobe tun"
                             : strerror(error);
}

/* An address that stays is not touched, since Linux would end its connections. */
static void hold_addresses(struct tap *tap, const struct port_wishes *wanted)
{
    bool added[MAX_ADDRESSES] = {0};
    for (unsigned old = 0; old < tap->applied.n_addresses; old++) {
        const struct netdev_address *address = &tap->applied.addresses[old];
        unsigned a = 0;
        while (a < wanted->n_addresses && memcmp(address, &wanted->addresses[a], sizeof *address))
            a++;
        if (a < wanted->n_addresses)
            added[a] = tap->added[old];
        else if (tap->added[old])
            netdev_set_address(tap->seen.index, address, false);
    }
    for (unsigned a = 0; a < wanted->n_addresses; a++) {
        int error = netdev_set_address(tap->seen.index, &wanted->addresses[a], true);
        if (error && error != EEXIST)
            remark(tap->failures, "an IPv%d address cannot be added: %s",
                   wanted->addresses[a].family == AF_INET ? 4 : 6,
                   error == EACCES ? "IPv6 is turned off on this interface" : strerror(error));
        tap->added[a] = added[a] || !error;
    }
}

static void apply(struct tap *tap, const struct port_wishes *wanted)
{
    int error;
    tap->failures[0] = 0;
    if (wanted->mtu && (error = netdev_set_mtu(tap->name, wanted->mtu)))
        remark(tap->failures, "the MTU cannot be set to %u: %s", wanted->mtu, strerror(error));
    /* Setting even the same one would make Linux forget its neighbours. */
    if (wanted->n_macs && memcmp(wanted->macs[0], tap->applied.macs[0], MAC_BYTES) &&
        (error = netdev_set_mac(tap->name, wanted->macs[0])))
        remark(tap->failures, "the MAC cannot be set: %s", strerror(error));
    hold_addresses(tap, wanted);
    tap->applied = *wanted;
}

static bool tap_check(struct port *port, struct port_state *state)
{
    struct tap *tap = port->driver;
    struct netdev netdev = {0};
    enter(tap->namespace);
    int error = netdev_query(tap->name, &netdev);
    bool gone = error == ENODEV || (!error && netdev.index != tap->seen.index);
    if (gone && !(error = attach(tap)))
        netdev = tap->seen;
    /* An interface that goes down loses its IPv6 addresses. */
    if (!error && (netdev.up > tap->seen.up || memcmp(&tap->applied, &port->wishes, sizeof port->wishes))) {
        apply(tap, &port->wishes);
        error = netdev_query(tap->name, &netdev);
    }
    enter(tap->home);

    state->link = !error && netdev.up;
    state->mtu = error ? 0 : netdev.mtu;
    if (error) {
        remark(state->troubles, "the TAP is gone and cannot be made again: %s", explain(error));
        return gone;
    }
    state->lost[RX_OVERLOAD] += growth(tap->seen.stats.tx_dropped, netdev.stats.tx_dropped);
    tap->seen = netdev;
    if (!netdev.up)
        remark(state->troubles, "the interface is down; run: ip link set %s up", tap->name);
    if (tap->failures[0])
        remark(state->troubles, "%s", tap->failures);
    return gone;
}

static void tap_close(struct port *port)
{
    struct tap *tap = port->driver;
    enter(tap->namespace);
    hold_addresses(tap, &(struct port_wishes){0});
    enter(tap->home);
}

void port_open_tap(struct port *port, const char *arguments)
{
    static const char NETNS[] = ",netns=";
    struct tap *tap = port->driver = allocate(sizeof *tap);
    const char *namespace = strstr(arguments, NETNS);
    snprintf(tap->name, sizeof tap->name, "%.*s", (int)strcspn(arguments, ","), arguments);
    tap->namespace = tap->home = -1;
    if (namespace && ((tap->namespace = open(namespace += strlen(NETNS), O_RDONLY)) < 0 ||
                      (tap->home = open("/proc/thread-self/ns/net", O_RDONLY)) < 0))
        fatal("cannot open the network namespace %s: %s", namespace, strerror(errno));

    struct queue *queue = &port->queues[port->number % port->n_queues];
    if (pipe2(tap->idle, O_NONBLOCK) || (queue->fd = tap->fd = dup(tap->idle[0])) < 0)
        fatal("cannot make the TAP %s: %s", tap->name, strerror(errno));
    queue->receives = true;
    enter(tap->namespace);
    int error = attach(tap);
    enter(tap->home);
    if (error)
        fatal("cannot make the TAP %s: %s", tap->name, explain(error));
    port->receive = tap_receive;
    port->send = tap_send;
    port->check = tap_check;
    port->close = tap_close;
}
