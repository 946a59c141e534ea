/* Ternary matching whose cost follows the number of distinct masks, not of rows.
 *
 * Rows with one mask form a group, which is a hash table. A search takes the groups by their best priority
 * and stops when none can win. In front stands one bit filter: each group sets a bit for each row, from the
 * single key word that tells its rows apart best. Groups share such a probe where a coarser mask still
 * discriminates. The translated program tests the probes, reading only the words that have any, and most
 * packets end there without a key ever being built.
 *
 * Key word 0 holds the narrow exact fields, if any. Each of its values has a classifier of its own. */
#include "classifier.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { FILTER_BITS_PER_ROW = 256, SAMPLED_ROWS = 32, MIN_SHARED_BITS = 16 };

/* The entry follows the values. */
struct member {
    u64 priority;
    u64 values[];
};

struct group {
    struct probe own, shared;
    u64 best_priority;
    unsigned n_words, shift;
    size_t slot_mask;
    const struct member **slots;
    u8 words[MAX_KEY_WORDS]; /* The key words that the mask touches. */
    u64 masks[MAX_KEY_WORDS];
    const u64 **rows; /* Valid only during the build. */
    size_t n_rows;
};

static const struct member **group_slot(const struct group *group, const u64 *key)
{
    u64 hash = 0;
    for (unsigned w = 0; w < group->n_words; w++)
        hash = hash_step(hash, key[group->words[w]] & group->masks[w]);
    for (size_t i = hash >> group->shift;; i = (i + 1) & group->slot_mask) {
        const struct member *member = group->slots[i];
        u64 difference = 0;
        for (unsigned w = 0; member && w < group->n_words; w++)
            difference |= (key[group->words[w]] & group->masks[w]) ^ member->values[w];
        if (!difference)
            return &group->slots[i];
    }
}

const u8 *classifier_search(const struct classifier *c, const u64 *key)
{
    const u8 *entry = c->fallback;
    u64 priority = 0;
    const struct group *end = c->groups + c->n_groups;
    for (const struct group *group = c->groups; group < end && group->best_priority > priority; group++) {
        if (!filter_test(c, &group->own, key[group->own.word]))
            continue;
        const struct member *member = *group_slot(group, key);
        if (member && member->priority > priority) {
            priority = member->priority;
            entry = (const u8 *)(member->values + group->n_words);
        }
    }
    return entry;
}

static int descending(u64 a, u64 b)
{
    return (a < b) - (a > b);
}

static int by_mask_then_priority(const void *left, const void *right, void *words)
{
    const u64 *a = *(const u64 *const *)left, *b = *(const u64 *const *)right;
    unsigned n = *(unsigned *)words;
    for (unsigned w = n; w <= 2 * n; w++)
        if (a[w] != b[w])
            return descending(a[w], b[w]);
    return 0;
}

static int by_priority(const void *a, const void *b)
{
    return descending(((const struct group *)a)->best_priority, ((const struct group *)b)->best_priority);
}

static int coarsest_first(const void *a, const void *b)
{
    return __builtin_popcountll(((const struct group *)a)->own.mask) -
           __builtin_popcountll(((const struct group *)b)->own.mask);
}

/* How many different values a probe sees in a sample of the group. */
static unsigned variety(const struct group *group, struct probe probe)
{
    u64 seen[SAMPLED_ROWS];
    unsigned n = 0;
    for (size_t r = 0; r < group->n_rows; r += group->n_rows / SAMPLED_ROWS + 1) {
        unsigned i = 0;
        seen[n] = group->rows[r][probe.word] & probe.mask;
        while (seen[i] != seen[n])
            i++;
        n += i == n;
    }
    return n;
}

static void group_build(struct group *group, unsigned words, unsigned entry_bytes)
{
    const u64 *mask = group->rows[0] + words;
    unsigned best_score = 0;
    for (unsigned w = 1; w < words; w++) {
        if (!mask[w])
            continue;
        group->words[group->n_words] = w;
        group->masks[group->n_words++] = mask[w];
        struct probe probe = {w, mask[w]};
        unsigned score = 8 * variety(group, probe) + __builtin_popcountll(mask[w]) / 4;
        if (score > best_score) {
            best_score = score;
            group->own = probe;
        }
    }
    group->best_priority = group->rows[0][2 * words];
    group->shift = __builtin_clzll(4 * group->n_rows - 1);
    group->slot_mask = ~0ull >> group->shift;

    size_t member_bytes = sizeof(struct member) + 8 * group->n_words + entry_bytes;
    group->slots = allocate((group->slot_mask + 1) * sizeof *group->slots + group->n_rows * member_bytes);
    u8 *next = (u8 *)(group->slots + group->slot_mask + 1);
    for (size_t r = 0; r < group->n_rows; r++, next += member_bytes) {
        const u64 *row = group->rows[r];
        const struct member **slot = group_slot(group, row);
        if (*slot)
            continue; /* A row of higher priority has the same match. */
        struct member *member = (struct member *)next;
        member->priority = row[2 * words];
        for (unsigned w = 0; w < group->n_words; w++)
            member->values[w] = row[group->words[w]];
        memcpy(member->values + group->n_words, row + 2 * words + 1, entry_bytes);
        *slot = member;
    }
}

static bool can_share(const struct group *group, struct probe probe, unsigned words)
{
    if (probe.mask & ~group->rows[0][words + probe.word])
        return false;
    int bits = __builtin_popcountll(probe.mask);
    if (bits < MIN_SHARED_BITS && bits < __builtin_popcountll(group->own.mask))
        return false;
    return 2 * variety(group, probe) >= variety(group, group->own);
}

/* Gives every group its shared probe, and lists the distinct ones. */
static void choose_probes(struct group *groups, size_t n_groups, unsigned words, struct probe *probes)
{
    enum { MAX_CANDIDATES = 256 }; /* Keeps the build linear when every row has its own mask. */
    size_t n_probes = 0;
    qsort(groups, n_groups, sizeof *groups, coarsest_first);
    for (struct group *group = groups; group < groups + n_groups; group++) {
        size_t p = n_probes > MAX_CANDIDATES ? n_probes - MAX_CANDIDATES : 0;
        while (p < n_probes && !can_share(group, probes[p], words))
            p++;
        if (p == n_probes)
            probes[n_probes++] = group->own;
        group->shared = probes[p];
    }
}

static void filter_add(struct classifier *c, const struct group *group, struct probe probe)
{
    for (size_t r = 0; r < group->n_rows; r++) {
        u64 hash = filter_hash(&probe, group->rows[r][probe.word]);
        c->filter[hash >> c->filter_shift] |= 1ull << (hash & 63);
    }
}

/* Lists the rows that can win against the best catch-all, sorted into groups, and returns their number. */
static size_t contenders(const struct store *store, u64 first_word, const u64 **rows, const u64 **catch_all)
{
    unsigned words = store->words / 2;
    static const u64 no_mask[MAX_KEY_WORDS];
    size_t n = 0, kept = 0, cursor = 0;
    for (const u64 *row; (row = store_next(store, &cursor));) {
        if (row[0] != first_word)
            continue;
        if (memcmp(row + words + 1, no_mask, 8 * (words - 1)))
            rows[n++] = row;
        else if (!*catch_all || row[2 * words] > (*catch_all)[2 * words])
            *catch_all = row;
    }
    for (size_t r = 0; r < n; r++)
        if (!*catch_all || rows[r][2 * words] > (*catch_all)[2 * words])
            rows[kept++] = rows[r];
    qsort_r(rows, kept, sizeof *rows, by_mask_then_priority, &words);
    return kept;
}

struct classifier *classifier_build(const struct store *store, u64 first_word)
{
    unsigned words = store->words / 2;
    const u64 **rows = allocate(store->live * sizeof *rows), *catch_all = NULL;
    size_t n_rows = contenders(store, first_word, rows, &catch_all), n_groups = 0;
    for (size_t r = 0; r < n_rows; r++)
        n_groups += r == 0 || memcmp(rows[r] + words, rows[r - 1] + words, 8 * words);

    struct group *groups = allocate(n_groups * sizeof *groups);
    for (size_t g = 0, r = 0; g < n_groups; g++) {
        groups[g].rows = &rows[r];
        for (; r < n_rows && !memcmp(rows[r] + words, groups[g].rows[0] + words, 8 * words); r++)
            groups[g].n_rows++;
        group_build(&groups[g], words, store->entry_bytes);
    }
    struct classifier *c = allocate(sizeof *c + (n_groups + 1) * sizeof *c->probes + store->entry_bytes);
    choose_probes(groups, n_groups, words, c->probes);
    qsort(groups, n_groups, sizeof *groups, by_priority);
    if (catch_all)
        c->fallback = memcpy(c->probes + n_groups + 1, catch_all + store->words, store->entry_bytes);
    c->groups = groups;
    c->n_groups = n_groups;

    unsigned log_filter_words = 6;
    while ((64ull << log_filter_words) < n_rows * FILTER_BITS_PER_ROW && log_filter_words < 20)
        log_filter_words++;
    c->filter = allocate(8ull << log_filter_words);
    c->filter_shift = 32 - log_filter_words;
    for (size_t g = 0; g < n_groups; g++) {
        filter_add(c, &groups[g], groups[g].own);
        filter_add(c, &groups[g], groups[g].shared);
    }
    free(rows);
    return c;
}

void classifier_free(struct classifier *c)
{
    for (size_t g = 0; g < c->n_groups; g++)
        free(c->groups[g].slots);
    free(c->groups);
    free(c->filter);
    free(c);
}
