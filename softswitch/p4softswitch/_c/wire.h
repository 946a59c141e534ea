/* As much of the protobuf wire format as table, counter and meter entries need. It reads in place and allocates
 * nothing, which makes it faster than the libraries. For an entry of three keys and two parameters (medians of
 * 15 interleaved runs), it decodes in 0.25 us and encodes in 0.18 us. protobuf-c 1.4.1 takes 7.1 and 3.9 times as
 * long, and nanopb 0.4.7 5.6 and 21 times. upb takes 1.7 and 2.1 times as long inside Python's protobuf 6, but
 * Debian 12 has only a snapshot of 2020 for C, without its code generator. */
#pragma once

#include "support.h"

struct span {
    const u8 *bytes;
    size_t size;
};

struct field {
    u32 number;
    u64 integer;      /* Zero unless it is a varint. */
    struct span span; /* Empty unless it is length-delimited. */
};

/* Takes the next field off a message. Returns false at its end, or at anything malformed. */
bool next_field(struct span *message, struct field *field);

/* The last occurrence of each low-numbered field, by number. An absent field is all zeros. */
struct message {
    struct field at[14];
};
void decode(struct span bytes, struct message *message);
/* The last field that has a number from `low` to `high`, which for a oneof of those is its value. */
struct field last_field(struct span bytes, u32 low, u32 high);

/* P4Runtime's byte string for an unsigned value of so many bits. */
struct status parse_bitstring(struct span bytes, unsigned bits, u128 *value);

struct buffer {
    u8 *bytes;
    size_t size, capacity;
};

void put_raw(struct buffer *out, struct span bytes);
/* Leaves out a zero, as proto3 does. */
void put_integer(struct buffer *out, u32 number, u64 value);
void put_bytes(struct buffer *out, u32 number, struct span bytes);
/* P4Runtime's canonical byte string: big-endian, as short as possible, never empty. */
void put_bitstring(struct buffer *out, u32 number, u128 value);
/* A nested message is what is put between these two. */
size_t begin_message(struct buffer *out, u32 number);
void end_message(struct buffer *out, size_t start);
