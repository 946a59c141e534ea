/* The contract between the runtime and a translated program.
 *
 * A program is a shared object that exports one `struct pipeline`: numbers that describe its tables,
 * counters, meters and registers, and a function that takes a burst through parser, controls and deparser. */
#pragma once

#include <sched.h>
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
    bool has_rows;
    u64 fields_in_use; /* Of a ternary table: a bit for each key field that some row looks at. */
    struct meter *meters; /* The direct ones, by cell. */
};

struct table_spec {
    u32 id, size;
    enum table_kind kind;
    bool has_priority, const_entries, const_default;
    u16 n_fields, n_actions, key_words, entry_bytes;
    u16 index_bits; /* Of key word 0, which indexes a direct table's entries, classifiers or a prefix screen. */
    /* Direct resources, which direct.h explains. The offsets are into an entry, and 0 if it has no such part. */
    bool counted, metered;
    u16 cell_at, tally_at;
    u32 n_cells, first_count;
    const struct key_field *fields;
    const struct action *actions;
    const u8 *initial_default;
    u32 n_initial;
    const u64 *initial_keys; /* Each as in `struct row`. */
    const u8 *initial_entries;
    struct table_view *view;
};

/* An entry's word has its cell, and says whether the meter there is configured, so that no other need be read. */
#define ROW_METERED (1u << 31)

INLINE u32 row_word(const u8 *entry, unsigned cell_at)
{
    u32 word;
    __builtin_memcpy(&word, entry + cell_at, sizeof word);
    return word;
}

INLINE u32 row_cell(const u8 *entry, unsigned cell_at)
{
    return row_word(entry, cell_at) & ~ROW_METERED;
}

struct count {
    u64 packets, bytes;
};

/* Counters and meters are slices of one array each. A register's `first` is 0. */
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

enum colour { GREEN, YELLOW, RED };

/* Registers that are used together. A row is a lock, and a cell of each of them. */
struct bank {
    u8 **rows;
    u32 n_rows, stride;
    bool locks_by_row; /* Otherwise the first row's lock serves for all. */
};

struct register_spec {
    u32 bank, offset, bits;
};

/* MAX_COPIES is for one packet, and includes the copies of its copies. */
enum { MAX_SESSIONS = 1 << 15, MAX_COPIES = 64 };

struct replica {
    u16 port, instance;
};

/* A clone session. It is replaced and never changed. The message that made it follows. */
struct clone_session {
    u32 longest, n_replicas, written_size;
    struct replica replicas[MAX_COPIES];
};

/* What the runtime keeps up to date for all workers. */
struct shared {
    u64 started_ns;
    bool several_workers, locking;
    u32 n_sessions;
    struct clone_session *sessions[MAX_SESSIONS];
};

/* Something that a common path has done for a packet and cannot undo, or has postponed. See externs.h. */
struct effect {
    u128 value;
    void *cell;
    u16 packet;
    u16 postponed;  /* 0, or the size of a register's cell that is still to be written. */
    u32 row_offset; /* Of that cell. */
};

struct late_count {
    struct count *cell;
    u64 size;
};

/* The runtime gives the first three, and zeros in the rest, which is the program's. */
struct burst {
    struct queue *source;
    u16 in_port;
    u32 banks_read_before; /* `banks_read`, as the source's last burst left it. */
    u32 banks_read;        /* A bit for each large bank of registers. */
    u64 now_ns, timestamp; /* Zero until somebody asks. */
    struct effect *effects, *effects_end;
    size_t packet, copies_left;
    struct late_count late;
};

/* Where a burst's frames will probably be written, each `stride` bytes after the last. It is only ever
 * prefetched, so it may be wrong. `first` is zero if nothing is known. */
struct forecast {
    uintptr_t first, stride;
};

struct rte_mbuf;

struct pipeline {
    u32 n_tables, n_counters, n_meters, n_registers, n_banks, counter_cells;
    const struct table_spec *tables;
    const struct array_spec *counters, *meters, *registers;
    const struct register_spec *register_specs;
    const struct bank *banks;
    struct meter *meter_cells;
    struct shared *shared;
    /* Rewrites each packet in place and stores its egress port, or DROP_PORT. */
    void (*run)(struct rte_mbuf **packets, unsigned n, u16 *out_ports, struct count *counts,
                struct forecast forecast, struct burst *burst);
};

INLINE void spin_lock(bool *lock)
{
    /* Whoever holds it for longer than this is waiting for a CPU, perhaps for this one. */
    enum { PATIENCE = 2000 };
    while (UNLIKELY(__atomic_test_and_set(lock, __ATOMIC_ACQUIRE)))
        for (unsigned looks = 0; __atomic_load_n(lock, __ATOMIC_RELAXED); looks++)
            if (looks > PATIENCE)
                sched_yield();
}

INLINE void spin_unlock(bool *lock)
{
    __atomic_clear(lock, __ATOMIC_RELEASE);
}

/* The runtime has these for the program. */
u64 monotonic_ns(void);
/* Takes `amount` tokens. */
enum colour meter_execute(struct meter *meter, u32 amount, u64 now_ns);
/* The frame at the same place in a new buffer. Without a buffer it gives NULL, and counts a loss at that port. */
struct rte_mbuf *burst_copy(struct burst *burst, const struct rte_mbuf *packet, u16 port);
/* Sends a copy at once, or drops it. */
void burst_send(struct burst *burst, struct rte_mbuf *copy, u16 port);
