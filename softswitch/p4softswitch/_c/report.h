/* The outcome of a Write or Read, as P4Runtime reports it: a google.rpc.Status with a p4.v1.Error for each
 * element of the batch, or nothing if none failed. */
#pragma once

#include "support.h"
#include "wire.h"

struct report {
    struct buffer status;
    u32 n_elements, n_failed;
};

/* Adds the outcome of the next element. */
void report_add(struct report *report, struct status outcome);
/* Sends the report, and frees it. */
void report_send(struct report *report, void (*respond)(struct span));
