#include "port.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *name;
    void (*open)(struct port *, const char *detail);
} kinds[] = {
    {"fd", port_open_fd},
    {"interface", port_open_interface},
    {"memif", port_open_memif},
    {"pci", port_open_pci},
    {"plugin", port_open_plugin},
    {"replay", port_open_replay},
    {"tap", port_open_tap},
    {"xdp", port_open_xdp},
};

struct port *port_open(u16 number, const char *kind, const char *detail, unsigned n_queues, u16 mtu)
{
    struct port *port = allocate(sizeof *port);
    port->number = number;
    port->name = detail;
    port->n_queues = n_queues;
    port->wishes.mtu = mtu;
    for (unsigned q = 0; q < n_queues; q++)
        port->queues[q] = (struct queue){.port = port, .number = q, .fd = -1};
    for (unsigned k = 0; k < RTE_DIM(kinds); k++) {
        if (!strcmp(kind, kinds[k].name)) {
            kinds[k].open(port, detail);
            return port;
        }
    }
    fatal("there is no kind of port named %s", kind);
}

struct port_stats port_totals(const struct port *port)
{
    struct port_stats total = {0};
    for (unsigned q = 0; q < port->n_queues; q++) {
        const struct port_stats *share = &port->queues[q].stats;
        total.rx_packets += ACQUIRE(share->rx_packets);
        total.rx_bytes += ACQUIRE(share->rx_bytes);
        total.tx_packets += ACQUIRE(share->tx_packets);
        total.tx_bytes += ACQUIRE(share->tx_bytes);
        for (unsigned cause = 0; cause < N_LOSSES; cause++)
            total.lost[cause] += ACQUIRE(share->lost[cause]);
    }
    return total;
}

void remark(char *lines, const char *format, ...)
{
    size_t used = strlen(lines);
    if (used && used < REMARK_BYTES - 1)
        lines[used++] = '\n';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lines + used, REMARK_BYTES - used, format, arguments);
    va_end(arguments);
}
