/* The list of ports. */
#include "generator.h"

#include <string.h>
#include <unistd.h>

#define LINK_WAIT_MS 10000

struct port ports[MAX_STREAMS];
unsigned port_count;

void port_add(const char *kind, const char *name, uint32_t id, const char *label, unsigned longest)
{
    struct port *port = &ports[port_count++];
    port->kind = !strcmp(kind, "memif") ? PORT_MEMIF : !strcmp(kind, "kernel") ? PORT_KERNEL : PORT_NIC;
    port->label = label;
    if (port->kind == PORT_MEMIF)
        memif_open(port, name, id, longest);
    else
        ethdev_open(port, name, longest);
}

void ports_await_links(void)
{
    for (unsigned p = 0, waited = 0; p < port_count; p++)
        while (!ports[p].has_link(&ports[p])) {
            if ((waited += 10) > LINK_WAIT_MS)
                fail("%s: no link after %d s", ports[p].label, LINK_WAIT_MS / 1000);
            usleep(10000);
        }
}

void ports_stop(void)
{
    for (unsigned p = 0; p < port_count; p++)
        if (ports[p].stop)
            ports[p].stop(&ports[p]);
}
