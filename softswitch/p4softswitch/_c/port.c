#include "port.h"

static const struct {
    const char *name;
    void (*open)(struct port *, const char *detail);
} kinds[] = {
    {"fd", port_open_fd},
    {"interface", port_open_interface},
    {"memif", port_open_memif},
    {"pci", port_open_pci},
    {"replay", port_open_replay},
};

struct port *port_open(u16 number, const char *kind, const char *detail, unsigned n_queues)
{
    struct port *port = allocate(sizeof *port);
    port->number = number;
    port->name = detail;
    port->n_queues = n_queues;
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
