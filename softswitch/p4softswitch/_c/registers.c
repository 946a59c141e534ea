#include "registers.h"

#include <string.h>

enum { BITSTRING = 1, LAST_DATA_KIND = 12 };

void registers_init(const struct pipeline *pipeline)
{
    for (const struct bank *bank = pipeline->banks; bank < pipeline->banks + pipeline->n_banks; bank++)
        *bank->rows = map_zeros((size_t)bank->n_rows * bank->stride);
}

void registers_free(const struct pipeline *pipeline)
{
    for (const struct bank *bank = pipeline->banks; bank < pipeline->banks + pipeline->n_banks; bank++)
        unmap(*bank->rows, (size_t)bank->n_rows * bank->stride);
}

void registers_share(const struct pipeline *pipeline)
{
    if (!pipeline->shared->locking) {
        RELEASE(pipeline->shared->locking, true);
        workers_synchronize();
    }
}

void registers_unshare(const struct pipeline *pipeline)
{
    if (pipeline->shared->locking && !pipeline->shared->several_workers)
        RELEASE(pipeline->shared->locking, false);
}

/* Copies a cell, which is little-endian, to or from `value`. */
static void transfer(const struct pipeline *pipeline, size_t number, size_t index, u128 *value, bool writing)
{
    const struct register_spec *spec = &pipeline->register_specs[number];
    const struct bank *bank = &pipeline->banks[spec->bank];
    u8 *row = *bank->rows + index * bank->stride, *cell = row + spec->offset;
    bool *lock = (bool *)(bank->locks_by_row ? row : *bank->rows);
    spin_lock(lock);
    memcpy(writing ? cell : (u8 *)value, writing ? (u8 *)value : cell, (spec->bits + 7) / 8);
    spin_unlock(lock);
}

struct status register_write(const struct pipeline *pipeline, size_t number, size_t index, struct span data)
{
    struct field given = last_field(data, BITSTRING, LAST_DATA_KIND);
    if (given.number != BITSTRING)
        return FAILURE(INVALID_ARGUMENT, "a register's data is a bitstring");
    u128 value;
    TRY(parse_bitstring(given.span, pipeline->register_specs[number].bits, &value));
    transfer(pipeline, number, index, &value, true);
    return SUCCESS;
}

void register_encode(struct buffer *out, u32 field, const struct pipeline *pipeline, size_t number, size_t index)
{
    u128 value = 0;
    transfer(pipeline, number, index, &value, false);
    size_t start = begin_message(out, field);
    put_bitstring(out, BITSTRING, value);
    end_message(out, start);
}
