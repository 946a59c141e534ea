/* P4Runtime's Write and Read on a device. The last response of each is its report; see report.h. */
#pragma once

#include "device.h"

/* Applies a WriteRequest's updates in order. */
void entities_write(struct device *device, struct span request, void (*respond)(struct span));

/* Answers a ReadRequest with ReadResponses of bounded size. */
void entities_read(const struct device *device, struct span request, void (*respond)(struct span));
