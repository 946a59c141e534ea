/* Ternary matching whose cost follows the number of distinct masks, not of rows.
 *
 * Rows with one mask form a group, which is a hash table. Two cheap tests stand in front, which the translated
 * program makes inline, so that most packets end there without a key ever being built:
 *
 * - The screen, for groups that match a whole address: a byte for each hash, with a bit for each long field.
 * - The bit filter, for the others. Each group sets a bit for each row, from the single key word that tells
 *   its rows apart best. Groups share such a probe where a nearby mask still discriminates.
 *
 * A search skips all the groups behind a probe that fails.
 * Key word 0 holds the narrow exact fields, if any. Each of its values has a classifier of its own. */
#include "classifier.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { FILTER_BITS_PER_ROW = 256, SAMPLED_ROWS = 32, MIN_SHARED_BITS = 16, MAX_EXPANDED_BITS = 5 };

struct probe {
    u64 word, mask;
};

/* The entry follows the values. */
struct member {
    u64 priority;
    u64 values[];
};

struct group {
    struct probe own, shared;
    const struct key_field *screened;
    size_t n_sharing; /* This group and those after it that have the same shared probe. */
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

static bool passes(const struct classifier *c, struct probe probe, const u64 *key)
{
    return filter_test(c, probe.word, ~probe.mask, key[probe.word]);
}

const u8 *classifier_search(const struct classifier *c, const u64 *key)
{
    const u8 *entry = c->fallback;
    u64 priority = 0;
    const struct group *end = c->groups + c->n_groups;
    for (const struct group *first = c->groups; first < end; first += first->n_sharing) {
        if (!passes(c, first->shared, key))
            continue;
        for (const struct group *group = first; group < first + first->n_sharing; group++) {
            if (group->best_priority <= priority || !passes(c, group->own, key))
                continue;
            const struct member *member = *group_slot(group, key);
            if (member && member->priority > priority) {
                priority = member->priority;
                entry = (const u8 *)(member->values + group->n_words);
            }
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

static int by_probe_then_priority(const void *left, const void *right)
{
    const struct group *a = left, *b = right;
    return memcmp(&a->shared, &b->shared, sizeof a->shared) ?: descending(a->best_priority, b->best_priority);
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

/* The long field that the group matches whole and that tells its rows apart, if there is one. */
static const struct key_field *screened_field(const struct table_spec *spec, const struct group *group)
{
    const u64 *mask = group->rows[0] + spec->key_words;
    const struct key_field *best = NULL;
    unsigned most = (variety(group, group->own) - 1) / 2;
    for (const struct key_field *field = spec->fields; field < spec->fields + spec->n_fields; field++) {
        bool wide = field->bits > 64;
        struct probe low = {field->word, wide ? ~0ull : UINT32_MAX};
        struct probe high = {field->word + wide, wide ? ~0ull >> (128 - field->bits) : 0};
        if (!field->screen_bit || low.mask & ~mask[low.word] || high.mask & ~mask[high.word])
            continue;
        unsigned seen = variety(group, low), seen_high = variety(group, high);
        if (seen > most || seen_high > most) {
            most = seen > seen_high ? seen : seen_high;
            best = field;
        }
    }
    return best;
}

static void screen_add(struct classifier *c, const struct group *group)
{
    const struct key_field *field = group->screened;
    c->screen = c->screen ?: allocate(SCREEN_BYTES);
    for (size_t r = 0; r < group->n_rows; r++) {
        const u64 *word = group->rows[r] + field->word;
        c->screen[field->bits > 64 ? screen_index_wide(word[0], word[1]) : screen_index(*word)] |= field->screen_bit;
    }
}

/* The bits of a probe that the group's rows leave open. A row sets a filter bit for each value of them. */
static u64 open_bits(const struct group *group, struct probe probe, unsigned words)
{
    return probe.mask & ~group->rows[0][words + probe.word];
}

static bool can_expand(const struct group *group, struct probe probe, unsigned words)
{
    return probe.word == group->own.word && !(group->own.mask & ~probe.mask) &&
           __builtin_popcountll(probe.mask) <= MIN_SHARED_BITS &&
           __builtin_popcountll(open_bits(group, probe, words)) <= MAX_EXPANDED_BITS;
}

static bool can_share(const struct group *group, struct probe probe, unsigned words)
{
    if (open_bits(group, probe, words))
        return can_expand(group, probe, words);
    int bits = __builtin_popcountll(probe.mask);
    if (bits < MIN_SHARED_BITS && bits < __builtin_popcountll(group->own.mask))
        return false;
    return 2 * variety(group, probe) >= variety(group, group->own);
}

/* Gives every group its shared probe, lists those that packets must try, and returns their number. */
static size_t choose_probes(struct group *groups, size_t n_groups, unsigned words, struct probe *probes)
{
    enum { MAX_CANDIDATES = 256 }; /* Keeps the build linear when every row has its own mask. */
    size_t n_probes = 0;
    qsort(groups, n_groups, sizeof *groups, coarsest_first);
    for (struct group *group = groups; group < groups + n_groups; group++) {
        group->shared = group->own;
        if (group->screened)
            continue;
        size_t p = n_probes > MAX_CANDIDATES ? n_probes - MAX_CANDIDATES : 0;
        while (p < n_probes && !can_share(group, probes[p], words))
            p++;
        if (p == n_probes) {
            probes[n_probes++] = group->own;
            for (struct group *finer = group; finer < groups + n_groups && finer < group + MAX_CANDIDATES; finer++)
                if (can_expand(group, finer->own, words))
                    probes[p] = finer->own;
        }
        group->shared = probes[p];
    }
    return n_probes;
}

/* Sorts the probes into one list for each key word, from `next` on. */
static void list_probes(struct classifier *c, const struct probe *probes, size_t n, unsigned words, u64 *next)
{
    for (unsigned w = 1; w < words; w++) {
        const u64 *first = next;
        for (size_t p = 0; p < n; p++)
            if (probes[p].word == w)
                *next++ = ~probes[p].mask;
        if (next != first) {
            c->probes[w] = first;
            c->probed_words |= 1u << w;
            *next++ = ~0ull;
        }
    }
}

static void filter_add(struct classifier *c, const struct group *group, struct probe probe, unsigned words)
{
    u64 open = open_bits(group, probe, words), filling = 0;
    do {
        for (size_t r = 0; r < group->n_rows; r++) {
            u64 hash = filter_hash(probe.word, ~probe.mask, group->rows[r][probe.word] | filling);
            c->filter[hash >> c->filter_shift] |= 1ull << (hash & 63);
        }
    } while ((filling = (filling - open) & open));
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

struct classifier *classifier_build(const struct table_spec *spec, const struct store *store, u64 first_word)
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
        groups[g].screened = screened_field(spec, &groups[g]);
    }
    struct probe *probes = allocate(n_groups * sizeof *probes);
    size_t n_probes = choose_probes(groups, n_groups, words, probes);
    qsort(groups, n_groups, sizeof *groups, by_probe_then_priority);
    size_t n_marks = 0;
    for (size_t g = n_groups; g--;) {
        bool shares = g + 1 < n_groups && !memcmp(&groups[g].shared, &groups[g + 1].shared, sizeof(struct probe));
        groups[g].n_sharing = 1 + (shares ? groups[g + 1].n_sharing : 0);
        n_marks += groups[g].n_rows << __builtin_popcountll(open_bits(&groups[g], groups[g].shared, words));
    }

    unsigned log_filter_words = 6;
    while ((64ull << log_filter_words) < n_marks * FILTER_BITS_PER_ROW && log_filter_words < 20)
        log_filter_words++;
    /* The lists of probes and the fallback follow the filter. */
    size_t filter_words = 1ull << log_filter_words, list_words = n_probes + words;
    struct classifier *c = allocate(sizeof *c + 8 * (filter_words + list_words) + store->entry_bytes);
    list_probes(c, probes, n_probes, words, c->filter + filter_words);
    free(probes);
    if (catch_all)
        c->fallback = memcpy(c->filter + filter_words + list_words, catch_all + store->words, store->entry_bytes);
    c->groups = groups;
    c->n_groups = n_groups;
    c->filter_shift = 32 - log_filter_words;
    for (size_t g = 0; g < n_groups; g++) {
        filter_add(c, &groups[g], groups[g].own, words);
        filter_add(c, &groups[g], groups[g].shared, words);
        if (groups[g].screened)
            screen_add(c, &groups[g]);
    }
    free(rows);
    return c;
}

void classifier_free(struct classifier *c)
{
    for (size_t g = 0; g < c->n_groups; g++)
        free(c->groups[g].slots);
    free(c->groups);
    free(c->screen);
    free(c);
}
