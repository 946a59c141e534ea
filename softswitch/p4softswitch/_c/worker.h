/* The forwarding threads. Each takes a burst from a queue, runs the program on it and sends it, to completion. */
#pragma once

#include "port.h"

/* `cpus` has a CPU for each worker, or -1 to leave it to the scheduler. */
void workers_start(struct port **ports, unsigned n_ports, const int *cpus, unsigned n_cpus, bool busy_poll);
/* Has sleeping workers look at their queues again. */
void workers_wake(void);
/* Asks a worker for a sign of life, and returns for how many nanoseconds it has owed one. */
u64 worker_probe(unsigned number);
void workers_stop(void);
