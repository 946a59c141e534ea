/* A loaded program with its state, and P4Runtime's Write and Read on it. */
#pragma once

#include "cells.h"
#include "table.h"

struct device {
    void *library;
    const struct pipeline *pipeline;
    struct table *tables;
    struct counters counters;
};

/* What the workers run. NULL drops everything. */
extern struct device *running_device;

/* Replaces the running program with a fresh one: empty tables, zero counters, green meters. */
struct status device_load(const char *path, unsigned n_workers);
void device_unload(void);

/* Applies a WriteRequest's updates in order, and reports each one that fails. */
void device_write(struct span request, void (*failed)(u32 index, struct status));

/* Answers a ReadRequest with ReadResponses of bounded size. */
struct status device_read(struct span request, void (*respond)(struct span));
