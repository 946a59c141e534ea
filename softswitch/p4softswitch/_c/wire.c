#include "wire.h"

#include <stdlib.h>
#include <string.h>

enum { VARINT = 0, FIXED64 = 1, DELIMITED = 2, FIXED32 = 5, MAX_VARINT_BYTES = 10 };

static bool take_varint(struct span *message, u64 *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 64 && message->size; shift += 7) {
        u8 byte = *message->bytes++;
        message->size--;
        *value |= (u64)(byte & 127) << shift;
        if (byte < 128)
            return true;
    }
    return false;
}

bool next_field(struct span *message, struct field *field)
{
    u64 tag, size;
    if (!take_varint(message, &tag))
        return false;
    *field = (struct field){.number = tag >> 3};
    unsigned type = tag & 7;
    if (type == VARINT)
        return take_varint(message, &field->integer);
    if (type == FIXED64 || type == FIXED32)
        size = type == FIXED64 ? 8 : 4;
    else if (type != DELIMITED || !take_varint(message, &size))
        return false;
    if (size > message->size)
        return false;
    if (type == DELIMITED)
        field->span = (struct span){message->bytes, size};
    message->bytes += size;
    message->size -= size;
    return true;
}

void decode(struct span bytes, struct message *message)
{
    *message = (struct message){0};
    for (struct field field; next_field(&bytes, &field);)
        if (field.number < sizeof message->at / sizeof *message->at)
            message->at[field.number] = field;
}

struct field last_field(struct span bytes, u32 low, u32 high)
{
    struct field last = {0};
    for (struct field field; next_field(&bytes, &field);)
        if (field.number >= low && field.number <= high)
            last = field;
    return last;
}

struct status parse_bitstring(struct span bytes, unsigned bits, u128 *value)
{
    if (!bytes.size)
        return FAILURE(INVALID_ARGUMENT, "a value cannot be an empty string");
    bool overflow = false;
    *value = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        overflow |= *value >> 120 != 0;
        *value = *value << 8 | bytes.bytes[i];
    }
    overflow |= bits < 128 && *value >> bits;
    return overflow ? FAILURE(INVALID_ARGUMENT, "a value does not fit its field") : SUCCESS;
}

static void reserve(struct buffer *out, size_t more)
{
    if (out->size + more <= out->capacity)
        return;
    out->capacity = 2 * (out->size + more);
    out->bytes = realloc(out->bytes, out->capacity);
    if (!out->bytes)
        fatal("out of memory");
}

static size_t write_varint(u8 *to, u64 value)
{
    size_t n = 0;
    for (; value >= 128; value >>= 7)
        to[n++] = value | 128;
    to[n++] = value;
    return n;
}

static void put_varint(struct buffer *out, u64 value)
{
    reserve(out, MAX_VARINT_BYTES);
    out->size += write_varint(out->bytes + out->size, value);
}

void put_raw(struct buffer *out, struct span bytes)
{
    if (!bytes.size)
        return;
    reserve(out, bytes.size);
    memcpy(out->bytes + out->size, bytes.bytes, bytes.size);
    out->size += bytes.size;
}

void put_integer(struct buffer *out, u32 number, u64 value)
{
    if (!value)
        return;
    put_varint(out, number << 3 | VARINT);
    put_varint(out, value);
}

void put_bytes(struct buffer *out, u32 number, struct span bytes)
{
    put_varint(out, number << 3 | DELIMITED);
    put_varint(out, bytes.size);
    put_raw(out, bytes);
}

void put_bitstring(struct buffer *out, u32 number, u128 value)
{
    u8 bytes[16];
    size_t start = sizeof bytes;
    do
        bytes[--start] = value;
    while (value >>= 8);
    put_bytes(out, number, (struct span){bytes + start, sizeof bytes - start});
}

size_t begin_message(struct buffer *out, u32 number)
{
    put_bytes(out, number, (struct span){0});
    return out->size;
}

void end_message(struct buffer *out, size_t start)
{
    u8 length[MAX_VARINT_BYTES];
    size_t size = out->size - start, n = write_varint(length, size);
    if (n > 1) {
        reserve(out, n - 1);
        memmove(out->bytes + start + n - 1, out->bytes + start, size);
        out->size += n - 1;
    }
    memcpy(out->bytes + start - 1, length, n);
}
