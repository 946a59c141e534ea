/* A loaded program with its state. One runs, and another may be saved to take its place. */
#pragma once

#include "cells.h"
#include "table.h"

struct device {
    void *library;
    int copy; /* The file of a saved program's own copy of the library, or -1. */
    const struct pipeline *pipeline;
    struct table *tables;
    struct counters counters;
};

/* What the workers run. NULL drops everything. */
extern struct device *running_device;

/* Replaces the running program with a fresh one: empty tables, zero counters and registers, green meters,
 * and no clone session. */
struct status device_load(const char *path, unsigned n_workers);
/* Loads a fresh program beside the running one, which goes on until device_commit(). */
struct status device_save(const char *path, unsigned n_workers);
void device_commit(void);
void device_unload(void);

/* What writes and reads refer to: the saved program, or else the running one, or else NULL. */
struct device *addressed_device(void);
