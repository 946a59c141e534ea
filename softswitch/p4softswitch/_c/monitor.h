/* A thread that checks every port a few times a second, and at once when the kernel tells of a changed link.
 *
 * A check can block for seconds, as when a NIC restarts, so other threads see only copies of what it found. */
#pragma once

#include "port.h"

struct finding {
    struct port_state state;
    u64 checked_ns;
    bool wishes_pending;
};

void monitor_start(struct port **ports, unsigned n_ports);
void monitor_stop(void);

/* Has every port checked afresh, and waits for that for a bounded time. */
void monitor_refresh(unsigned milliseconds);

/* These take a port's place in the list. */
void monitor_wish(unsigned index, const struct port_wishes *wishes);
struct finding monitor_finding(unsigned index);
