/* Longest-prefix matching: a trie of bitmaps, behind a screen.
 *
 * The key is its exact fields and then the prefix field, in words. A node branches on a chunk of six bits of one
 * word. It holds the prefixes that end in its chunk, and only those children that exist. A node with one child
 * and no prefix is left out, unless it ends a word, so each node checks the bits above its chunk: its stem.
 *
 * A change touches one path. A node that gains or loses anything is copied, and the copy is linked in with one
 * store, so a worker sees the table either before the change or after it.
 *
 * The screen has a bit for each value of the key's top bits, set if any prefix overlaps it. It grows with the
 * table, so that most misses in a million IPv4 prefixes cost one load and a branch that is easy to predict. */
#include "prefixes.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { CHUNK = 6, MAX_RETIRED = 4096, MAX_SCREEN_BITS = 26, LOG_SCREEN_BITS_PER_ROW = 11 };

struct prefix_node {
    u64 stem, shift;
    u64 branches, covered;          /* The chunks that have a child, and those that a prefix here matches. */
    u128 places;                    /* The prefixes here, numbered by place_of(). */
    struct prefix_node *children[]; /* The prefixes' entries follow. */
};

struct prefixes {
    const struct table_spec *spec;
    struct prefix_index *index;
    unsigned prefix_bits;
    size_t n_retired;
    void *retired[MAX_RETIRED];
};

/* A prefix ends in one word of its key, of which it leaves the low `open` bits open. */
struct change {
    u64 key[MAX_KEY_WORDS];
    unsigned word, open;
    const u8 *entry;
};

static unsigned place_of(u64 chunk, unsigned open)
{
    return (64 | chunk) >> open;
}

static size_t child_number(const struct prefix_node *node, u64 chunk)
{
    return __builtin_popcountll(node->branches & ((1ull << chunk) - 1));
}

/* From the start of the node. */
static size_t entry_offset(const struct prefix_node *node, u128 earlier_places, size_t entry_bytes)
{
    u128 earlier = node->places & earlier_places;
    return sizeof *node + __builtin_popcountll(node->branches) * sizeof *node->children +
           (__builtin_popcountll(earlier) + __builtin_popcountll(earlier >> 64)) * entry_bytes;
}

static struct prefix_node *child_of(const struct prefix_node *node, u64 chunk)
{
    return node->branches >> chunk & 1 ? ACQUIRE(node->children[child_number(node, chunk)]) : NULL;
}

const u8 *prefixes_search(const struct prefix_index *index, const u64 *key)
{
    const struct prefix_node *best = NULL;
    u64 best_chunk = 0;
    for (const struct prefix_node *node = ACQUIRE(index->root); node;) {
        u64 path = *key >> node->shift, chunk = path & 63;
        if (path >> CHUNK != node->stem)
            break;
        if (node->covered >> chunk & 1) {
            best = node;
            best_chunk = chunk;
        }
        key += !node->shift;
        node = child_of(node, chunk);
    }
    if (!best)
        return NULL;
    unsigned place = place_of(best_chunk, 0);
    while (!(best->places >> place & 1))
        place >>= 1;
    return (const u8 *)best + entry_offset(best, ((u128)1 << place) - 1, index->entry_bytes);
}

static void free_retired(struct prefixes *table)
{
    workers_synchronize();
    while (table->n_retired)
        free(table->retired[--table->n_retired]);
}

static void retire(struct prefixes *table, void *memory)
{
    table->retired[table->n_retired++] = memory;
}

/* Nodes are many and small, so they are not aligned as allocate() would. */
static struct prefix_node *new_node(size_t bytes)
{
    struct prefix_node *node = malloc(bytes);
    if (!node)
        fatal("out of memory");
    return node;
}

/* A copy of the node without the item at `offset` if it `had` one, and with `item` there if that is given. */
static struct prefix_node *spliced(struct prefixes *table, struct prefix_node *old, size_t offset, bool had,
                                   const void *item, size_t item_bytes)
{
    size_t from = offset + had * item_bytes, to = offset + (item ? item_bytes : 0);
    size_t rest = entry_offset(old, ~(u128)0, table->spec->entry_bytes) - from;
    u8 *copy = memcpy(new_node(to + rest), old, offset);
    if (item)
        memcpy(copy + offset, item, item_bytes);
    memcpy(copy + to, (u8 *)old + from, rest);
    retire(table, old);
    return (struct prefix_node *)copy;
}

static struct prefix_node *with_child(struct prefixes *table, struct prefix_node *node, u64 chunk,
                                      struct prefix_node *child)
{
    size_t number = child_number(node, chunk);
    bool had = node->branches >> chunk & 1;
    if (had && child) {
        if (node->children[number] != child)
            RELEASE(node->children[number], child);
        return node;
    }
    node = spliced(table, node, sizeof *node + number * sizeof child, had, child ? &child : NULL, sizeof child);
    node->branches ^= 1ull << chunk;
    return node;
}

static struct prefix_node *with_entry(struct prefixes *table, struct prefix_node *node, unsigned place,
                                      const u8 *entry)
{
    u128 bit = (u128)1 << place;
    size_t bytes = table->spec->entry_bytes;
    node = spliced(table, node, entry_offset(node, bit - 1, bytes), node->places & bit, entry, bytes);
    node->places = entry ? node->places | bit : node->places & ~bit;
    node->covered = node->places >> 64;
    for (u64 shorter = node->places; shorter; shorter &= shorter - 1) {
        u64 other = __builtin_ctzll(shorter), open = __builtin_clzll(other) - (63 - CHUNK);
        node->covered |= ((1ull << (1 << open)) - 1) << (other << open & 63);
    }
    return node;
}

/* The node at `lowest`, or the first above it at which the key and `below` part. It may be `below` itself. */
static struct prefix_node *fork_above(struct prefixes *table, struct prefix_node *below, u64 key, unsigned lowest)
{
    unsigned shift = below && below->shift > lowest ? below->shift : lowest;
    while (below && key >> shift >> CHUNK != below->stem >> (shift - below->shift))
        shift += CHUNK;
    if (below && shift == below->shift)
        return below;
    struct prefix_node *node = new_node(sizeof *node);
    *node = (struct prefix_node){.stem = key >> shift >> CHUNK, .shift = shift};
    return below ? with_child(table, node, below->stem >> (shift - below->shift - CHUNK) & 63, below) : node;
}

/* What takes the place of a subtree that starts in key word `word`. */
static struct prefix_node *changed(struct prefixes *table, struct prefix_node *node, unsigned word,
                                   const struct change *change)
{
    unsigned lowest = word == change->word ? change->open / CHUNK * CHUNK : 0;
    node = fork_above(table, node, change->key[word], lowest);
    u64 chunk = change->key[word] >> node->shift & 63;
    if (word == change->word && node->shift == lowest)
        node = with_entry(table, node, place_of(chunk, change->open - lowest), change->entry);
    else
        node = with_child(table, node, chunk, changed(table, child_of(node, chunk), word + !node->shift, change));
    if (node->places || __builtin_popcountll(node->branches) > (node->shift ? 1 : 0))
        return node;
    retire(table, node);
    return node->branches ? node->children[0] : NULL;
}

/* Word `number` of the screen, which is as a node with that stem and the screen's shift would be. */
static u64 screen_word(const struct prefix_index *index, u64 number)
{
    const struct prefix_node *node = index->root;
    while (node && node->shift > index->shift) {
        u64 path = number >> (node->shift - index->shift - CHUNK);
        if (path >> CHUNK != node->stem)
            return 0;
        if (node->covered >> (path & 63) & 1)
            return ~0ull;
        node = child_of(node, path & 63);
    }
    if (!node)
        return 0;
    u64 path = node->stem << CHUNK >> (index->shift - node->shift);
    if (path >> CHUNK != number)
        return 0;
    return node->shift == index->shift ? node->covered | node->branches : 1ull << (path & 63);
}

/* How many words of a screen the low `bits` of the key's first word span. */
static size_t screen_words(unsigned bits, unsigned shift)
{
    return bits > shift + CHUNK ? (size_t)1 << (bits - shift - CHUNK) : 1;
}

static void screen_update(struct prefix_index *index, u64 first_word, unsigned open)
{
    u64 first = first_word >> index->shift >> CHUNK;
    for (u64 number = first; number < first + screen_words(open, index->shift); number++)
        RELEASE(index->screen[number], screen_word(index, number));
}

static unsigned screen_shift(const struct prefixes *table, size_t n_rows)
{
    unsigned bits = LOG_SCREEN_BITS_PER_ROW + 63 - __builtin_clzll(n_rows | 1), shift = 0;
    while (table->spec->index_bits > shift + (bits < MAX_SCREEN_BITS ? bits : MAX_SCREEN_BITS))
        shift += CHUNK;
    return shift;
}

static void publish_index(struct prefixes *table, struct prefix_node *root, unsigned shift)
{
    struct prefix_index *index = allocate(sizeof *index + 8 * screen_words(table->spec->index_bits, shift));
    *index = (struct prefix_index){root, table->spec->entry_bytes, shift};
    screen_update(index, 0, table->spec->index_bits);
    RELEASE(table->spec->view->index, index);
    retire(table, table->index);
    table->index = index;
}

void prefixes_put(struct prefixes *table, const u64 *row, const u8 *entry)
{
    unsigned words = table->spec->key_words, length = row[2 * words] - 1;
    struct change change = {.word = words - 1, .open = table->prefix_bits - length, .entry = entry};
    memcpy(change.key, row, 8 * words);
    if (table->prefix_bits > 64) {
        change.key[words - 2] = row[words - 1];
        change.key[words - 1] = row[words - 2];
        if (change.open >= 64) {
            change.word--;
            change.open -= 64;
        }
    }
    /* One change retires a few nodes for each word. They are still linked until it ends. */
    if (table->n_retired > MAX_RETIRED / 2)
        free_retired(table);
    RELEASE(table->index->root, changed(table, table->index->root, 0, &change));
    screen_update(table->index, change.key[0], change.word ? 0 : change.open);
}

void prefixes_commit(struct prefixes *table, size_t n_rows)
{
    /* It shrinks late, so that one row that comes and goes does not rebuild it each time. */
    unsigned shift = table->index->shift, wanted = screen_shift(table, n_rows);
    if (wanted < shift || screen_shift(table, 4 * n_rows) > shift)
        publish_index(table, table->index->root, wanted);
    free_retired(table);
}

struct prefixes *prefixes_new(const struct table_spec *spec)
{
    struct prefixes *table = allocate(sizeof *table);
    table->spec = spec;
    for (const struct key_field *field = spec->fields; field < spec->fields + spec->n_fields; field++)
        if (field->match == MATCH_LPM)
            table->prefix_bits = field->bits;
    publish_index(table, NULL, screen_shift(table, 0));
    return table;
}

static void free_subtree(struct prefix_node *node)
{
    for (int i = 0; node && i < __builtin_popcountll(node->branches); i++)
        free_subtree(node->children[i]);
    free(node);
}

void prefixes_free(struct prefixes *table)
{
    free_subtree(table->index->root);
    free(table->index);
    free_retired(table);
    free(table);
}
