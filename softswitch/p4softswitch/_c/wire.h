/* As much of the protobuf wire format as table, counter and meter entries need. Doing this in C is what lets
 * a million entries be written or read in seconds. */
#pragma once

#include "pipeline.h"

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
/* The last field of a message, which for a lone oneof is its value. */
struct field decode_oneof(struct span bytes);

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
