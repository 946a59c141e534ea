/* The state and the counts of every port and worker, as JSON for the parent process. */
#pragma once

#include "port.h"

/* Returns text for the caller to free. It waits for nobody, so it works while a worker is stuck. */
char *stats_json(struct port **ports, unsigned n_ports, unsigned n_workers, bool replaying);
