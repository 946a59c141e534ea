/* The control plane's half of registers. _translate/registers.py has their layout. */
#pragma once

#include "support.h"
#include "wire.h"

void registers_init(const struct pipeline *pipeline);
void registers_free(const struct pipeline *pipeline);

/* A lone worker takes no locks, until it is told to. Call this before a read or write, and the other when done. */
void registers_share(const struct pipeline *pipeline);
void registers_unshare(const struct pipeline *pipeline);

/* `number` is the register's place among the pipeline's, and `data` a P4Data. */
struct status register_write(const struct pipeline *pipeline, size_t number, size_t index, struct span data);
void register_encode(struct buffer *out, u32 field, const struct pipeline *pipeline, size_t number, size_t index);
