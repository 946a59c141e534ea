/* The contract between the runtime and a translated program.
 *
 * A program is a shared object that exports one `struct pipeline`: numbers that describe its tables,
 * counters and meters, and a function that takes a burst through parser, controls and deparser. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define ACQUIRE(x) __atomic_load_n(&(x), __ATOMIC_ACQUIRE)
#define RELEASE(x, value) __atomic_store_n(&(x), (value), __ATOMIC_RELEASE)

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef unsigned __int128 u128;
typedef int64_t i64;
typedef __int128 i128;

enum { DROP_PORT = 511, MAX_KEY_WORDS = 32, MAX_KEY_FIELDS = 64, MAX_ENTRY_BYTES = 1024 };

/* An entry is a state, an index into its table's actions, and the parameters, big-endian in whole bytes. */
enum { ENTRY_STATE, ENTRY_ACTION, ENTRY_PARAMS };
enum { SLOT_EMPTY, SLOT_LIVE, SLOT_DYING };

/* Numbered as the fields of P4Runtime's FieldMatch. */
enum match { MATCH_EXACT = 2, MATCH_TERNARY = 3, MATCH_LPM = 4, MATCH_OPTIONAL = 7 };

/* A key is an array of 64-bit words. A field wider than a word has its high part in the next one. */
struct key_field {
    u32 id;
    enum match match;
    u16 bits, word, shift;
    u8 screen_bit; /* In a classifier's screen, or 0. */
};

struct param {
    u32 id;
    u16 bits, offset;
};

struct action {
    u32 id;
    bool in_entries, as_default;
    u16 n_params;
    const struct param *params;
};

enum table_kind { TABLE_KEYLESS, TABLE_DIRECT, TABLE_HASHED, TABLE_TERNARY, TABLE_PREFIX };

/* What workers see of a table. Either pointer may be replaced at any time. */
struct table_view {
    const void *index; /* An array of entries, a `struct slots`, an array of classifiers or a `prefix_index`. */
    const u8 *miss;
};

struct table_spec {
    u32 id, size;
    enum table_kind kind;
    bool has_priority, const_entries, const_default;
    u16 n_fields, n_actions, key_words, entry_bytes;
    u16 index_bits; /* Of key word 0, which indexes a direct table's entries, classifiers or a prefix screen. */
    const struct key_field *fields;
    const struct action *actions;
    const u8 *initial_default;
    u32 n_initial;
    const u64 *initial_keys; /* Each as in `struct row`. */
    const u8 *initial_entries;
    struct table_view *view;
};

struct count {
    u64 packets, bytes;
};

/* Counters and meters are slices of one array each. */
struct array_spec {
    u32 id, first, size;
};

struct bucket {
    u64 rate, burst;
    double tokens;
};

struct meter {
    bool locked, configured;
    u64 updated_ns;
    struct bucket committed, peak;
};

/* Where a burst's frames will probably be written, each `stride` bytes after the last. It is only ever
 * prefetched, so it may be wrong. `first` is zero if nothing is known. */
struct forecast {
    uintptr_t first, stride;
};

struct rte_mbuf;

struct pipeline {
    u32 n_tables, n_counters, n_meters, counter_cells;
    const struct table_spec *tables;
    const struct array_spec *counters, *meters;
    struct meter *meter_cells;
    /* Rewrites each packet in place and stores its egress port, or DROP_PORT. */
    void (*run)(struct rte_mbuf **packets, unsigned n, u16 in_port, u16 *out_ports, struct count *counts,
                struct forecast forecast);
};

/* Takes `amount` tokens and returns v1model's colour: 0 green, 1 yellow, 2 red. */
unsigned meter_execute(struct meter *meter, u32 amount);
