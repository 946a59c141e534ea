/* Changes a prefix table at random and checks it against a list. Meanwhile another thread looks up keys whose
 * answer no change touches. Arguments: BITS, of 32 or 128, and N_CHANGES. */
#include <assert.h>
#include <sched.h>
#include <stdlib.h>

#include "prefixes.h"
#include "support.h"

enum { ENTRY_BYTES = 8, N_PREFIXES = 300, N_STEADY = 20 };

static struct prefix {
    u128 value;
    unsigned length;
    u64 entry; /* 0 while it is not in the table */
} list[N_PREFIXES];
static struct table_view view;
static unsigned bits;
static u64 bursts, done;

void workers_synchronize(void)
{
    for (u64 seen = __atomic_fetch_add(&bursts, 0, __ATOMIC_SEQ_CST); seen & 1 && ACQUIRE(bursts) == seen;)
        sched_yield();
}

static u128 open_bits(unsigned length)
{
    return length == bits ? 0 : ~(u128)0 >> (128 - bits + length);
}

/* A key that shares a random number of its first bits with `model`. */
static u128 near(u128 model)
{
    u128 noise = (u128)random() << 97 ^ (u128)random() << 66 ^ (u128)random() << 40 ^ random() << 20 ^ random();
    return model ^ (noise & open_bits(random() % (bits + 1)));
}

static u64 look_up(u128 key)
{
    const struct prefix_index *index = ACQUIRE(view.index);
    u64 words[] = {bits > 64 ? key >> 64 : key, key};
    const u8 *entry = prefixes_may_match(index, words[0]) ? prefixes_search(index, words) : NULL;
    return entry ? *(const u64 *)entry : 0;
}

static u64 longest(u128 key)
{
    const struct prefix *best = NULL;
    for (const struct prefix *p = list; p < list + N_PREFIXES; p++)
        if (p->entry && (key & ~open_bits(p->length)) == p->value && (!best || p->length > best->length))
            best = p;
    return best ? best->entry : 0;
}

static void set(struct prefixes *table, struct prefix *p, u64 entry)
{
    u64 row[5] = {p->value, p->value >> 64};
    row[bits > 64 ? 4 : 2] = p->length + 1;
    if (entry || p->entry)
        prefixes_put(table, row, entry ? (const u8 *)&entry : NULL);
    p->entry = entry;
}

static void *read_steadily(void *unused)
{
    while (!ACQUIRE(done)) {
        __atomic_fetch_add(&bursts, 1, __ATOMIC_SEQ_CST);
        for (u64 i = 0; i < N_STEADY; i++)
            assert(look_up(list[i].value) == i + 1);
        __atomic_fetch_add(&bursts, 1, __ATOMIC_SEQ_CST);
        sched_yield();
    }
    return unused;
}

static void choose_prefixes(void)
{
    for (unsigned n = 0; n < N_PREFIXES;) {
        unsigned length = n < N_STEADY ? bits : random() % (bits + 1), same = 0;
        list[n] = (struct prefix){near(list[random() % (n + 1)].value) & ~open_bits(length), length, 0};
        while (list[same].value != list[n].value || list[same].length != length)
            same++;
        n += same == n;
    }
}

int main(int argc, char **argv)
{
    assert(argc == 3);
    bits = atoi(argv[1]);
    struct key_field field = {.match = MATCH_LPM, .bits = bits};
    struct table_spec spec = {.n_fields = 1, .key_words = bits > 64 ? 2 : 1, .entry_bytes = ENTRY_BYTES,
                              .index_bits = bits > 64 ? 64 : bits, .fields = &field, .view = &view};
    struct prefixes *table = prefixes_new(&spec);
    choose_prefixes();
    for (u64 i = 0; i < N_STEADY; i++)
        set(table, &list[i], i + 1);
    pthread_t reader = start_thread("reader", read_steadily, NULL);
    for (int change = 1, n = atoi(argv[2]); change <= n; change++) {
        struct prefix *p = &list[N_STEADY + random() % (N_PREFIXES - N_STEADY)];
        set(table, p, random() % 5 <= change / 1000 % 3 ? change : 0);
        for (int i = 0; i < 4; i++) {
            u128 key = near(p->value);
            assert(look_up(key) == longest(key));
        }
        /* The largest screen comes last, and briefly, since a short prefix rewrites much of it. */
        if (change % 100 == 0)
            prefixes_commit(table, change < n - 100 ? random() % 2 * 1000 : 1000000);
    }
    RELEASE(done, 1);
    pthread_join(reader, NULL);

    for (struct prefix *p = list; p < list + N_PREFIXES; p++)
        set(table, p, 0);
    prefixes_commit(table, 0);
    const struct prefix_index *index = view.index;
    assert(!index->root && !index->screen[0] && spec.index_bits - index->shift <= 11);
    prefixes_free(table);
    return 0;
}
