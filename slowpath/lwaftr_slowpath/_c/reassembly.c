/* Puts fragments together, for either IP version, in bounded memory.
 *
 * A datagram is a sorted list of pieces that never overlap, so it is whole when their sizes add up to its end.
 * Any contradiction discards all of it (RFC 5722), except an exact copy of a piece, which networks make by
 * accident. Once half of the room is taken, a sender that is over its share loses its own oldest datagram.
 * When many senders fill the room together, a network that has half of it gives way, or else the oldest of all.
 *
 * DPDK's ip_frag library would not do: it takes eight fragments at most, and knows nothing of senders. */
#include <stdlib.h>

#include "state.h"

enum { MAX_BYTES = 64 << 20, SHARES = 16, SMALLEST_SHARE = 16, ALLOCATOR_COST = 16, FEWEST_BUCKETS = 64 };
enum { IPV4_SECONDS = 30, IPV6_SECONDS = 60, REASSEMBLY_TIME = 1 };
enum { ALL, NETWORK, SENDER, OWNERS };
/* No sender's share of the work lets it count through every identification in this time. */
#define QUICKLY (SECOND / 10)

struct datagram {
    u8 key[KEY_BYTES];
    LIST_ENTRY(datagram) bucket;
    TAILQ_ENTRY(datagram) links[OWNERS];
    struct holdings *owners[OWNERS];
    struct piece *pieces;
    u64 hash, started;
    size_t n_pieces, received, end, cost; /* `end` is zero until the last piece has come. */
    bool congested;
};

enum fit { FITS, REPEATS, CONTRADICTS };

void reassembly_init(struct reassembler *reassembler)
{
    TAILQ_INIT(&reassembler->all.by_age);
    for (size_t i = 0; i < REASSEMBLY_SENDERS; i++) {
        TAILQ_INIT(&reassembler->networks[i].by_age);
        TAILQ_INIT(&reassembler->senders[i].by_age);
    }
}

void pieces_free(struct piece *piece)
{
    for (struct piece *next; piece; piece = next) {
        next = piece->next;
        free(piece);
    }
}

static void charge(struct datagram *datagram, size_t bytes)
{
    datagram->cost += bytes + ALLOCATOR_COST;
    for (unsigned i = 0; i < OWNERS; i++)
        datagram->owners[i]->bytes += bytes + ALLOCATOR_COST;
}

/* Forgets a datagram, and returns its pieces. */
static struct piece *take_out(struct datagram *datagram)
{
    struct piece *pieces = datagram->pieces;
    LIST_REMOVE(datagram, bucket);
    for (unsigned i = 0; i < OWNERS; i++) {
        TAILQ_REMOVE(&datagram->owners[i]->by_age, datagram, links[i]);
        datagram->owners[i]->n--;
        datagram->owners[i]->bytes -= datagram->cost;
    }
    free(datagram);
    return pieces;
}

static void discard(struct slow_path *sp, enum side side, struct datagram *datagram, enum counter cause)
{
    pieces_free(take_out(datagram));
    count(sp, for_side(cause, side), 0);
}

void reassembly_clear(struct reassembler *reassembler)
{
    while (reassembler->all.n)
        pieces_free(take_out(TAILQ_FIRST(&reassembler->all.by_age)));
}

void reassembly_expire(struct slow_path *sp, enum side side)
{
    u64 patience = (side == SIDE_IPV6 ? IPV6_SECONDS : IPV4_SECONDS) * SECOND;
    struct datagram *oldest;
    while ((oldest = TAILQ_FIRST(&sp->reassemblers[side].all.by_age)) && oldest->started + patience <= sp->now) {
        const struct piece *first = oldest->pieces;
        struct ipv6 packet;
        if (side == SIDE_IPV6 && !first->offset &&
            read_ipv6(after((struct bytes){first->bytes, first->head + first->size}, ETHERNET), WHOLE, &packet))
            report_ipv6_fault(sp, &packet, TIME_EXCEEDED6, REASSEMBLY_TIME, 0);
        discard(sp, side, oldest, EXPIRED_DATAGRAM4);
    }
}

static void put_in_bucket(struct reassembler *reassembler, struct datagram *datagram)
{
    LIST_INSERT_HEAD(&reassembler->buckets[datagram->hash & (reassembler->n_buckets - 1)], datagram, bucket);
}

static void fit_buckets(struct reassembler *reassembler)
{
    if (!reassembler->all.n) {
        reassembler->n_buckets = FEWEST_BUCKETS;
    } else if (reassembler->all.n > reassembler->n_buckets && reassembler->n_buckets < DATAGRAM_BUCKETS) {
        reassembler->n_buckets *= 2;
        struct datagram *datagram;
        TAILQ_FOREACH(datagram, &reassembler->all.by_age, links[ALL]) {
            LIST_REMOVE(datagram, bucket);
            put_in_bucket(reassembler, datagram);
        }
    }
}

static struct datagram *find_or_add(struct slow_path *sp, enum side side, const struct fragment *fragment)
{
    struct reassembler *reassembler = &sp->reassemblers[side];
    u64 hash = keyed_hash(sp, (struct bytes){fragment->key, KEY_BYTES});
    fit_buckets(reassembler);
    struct datagram *datagram;
    LIST_FOREACH(datagram, &reassembler->buckets[hash & (reassembler->n_buckets - 1)], bucket)
        if (datagram->hash == hash && !memcmp(datagram->key, fragment->key, KEY_BYTES))
            return datagram;
    if (!(datagram = malloc(sizeof *datagram)))
        return NULL;
    *datagram = (struct datagram){
        .owners = {&reassembler->all, &reassembler->networks[fragment->network % REASSEMBLY_SENDERS],
                   &reassembler->senders[fragment->sender % REASSEMBLY_SENDERS]},
        .hash = hash,
        .started = sp->now,
    };
    memcpy(datagram->key, fragment->key, KEY_BYTES);
    put_in_bucket(reassembler, datagram);
    for (unsigned i = 0; i < OWNERS; i++) {
        TAILQ_INSERT_TAIL(&datagram->owners[i]->by_age, datagram, links[i]);
        datagram->owners[i]->n++;
    }
    charge(datagram, sizeof *datagram);
    return datagram;
}

static const u8 *payload_of(const struct fragment *fragment)
{
    return fragment->frame.at + fragment->frame.size - fragment->size;
}

static struct piece *piece_new(const struct fragment *fragment)
{
    size_t head = fragment->offset ? 0 : fragment->frame.size - fragment->size;
    struct piece *piece = malloc(sizeof *piece + head + fragment->size);
    if (piece) {
        *piece = (struct piece){NULL, fragment->offset, fragment->size, head};
        memcpy(piece->bytes, payload_of(fragment) - head, head + fragment->size);
    }
    return piece;
}

/* Leaves `place` at the link before which the fragment belongs. */
static enum fit find_place(struct datagram *datagram, const struct fragment *fragment, struct piece ***place)
{
    size_t start = fragment->offset, end = start + fragment->size;
    if (start == end || end > 0xffff || (fragment->more && end % 8) || (datagram->end && end > datagram->end))
        return CONTRADICTS;
    for (*place = &datagram->pieces; **place && (**place)->offset < start; *place = &(**place)->next)
        if ((**place)->offset + (**place)->size > start)
            return CONTRADICTS;
    const struct piece *next = **place;
    if (!next)
        return FITS;
    if (next->offset == start && next->size == fragment->size && fragment->more == (end != datagram->end) &&
        !memcmp(next->bytes + next->head, payload_of(fragment), fragment->size))
        return REPEATS;
    return next->offset < end || !fragment->more ? CONTRADICTS : FITS;
}

static void make_room(struct slow_path *sp, enum side side, const struct datagram *latest, size_t most)
{
    struct holdings *all = latest->owners[ALL], *network = latest->owners[NETWORK], *sender = latest->owners[SENDER];
    while ((all->n > most / 2 && sender->n > MAX(most / SHARES, (size_t)SMALLEST_SHARE)) ||
           (all->bytes > MAX_BYTES / 2 && sender->bytes > MAX_BYTES / SHARES))
        discard(sp, side, TAILQ_FIRST(&sender->by_age), EVICTED_DATAGRAM4);
    while (all->n > most || all->bytes > MAX_BYTES) {
        bool has_half = network->n > most / 2 || network->bytes > MAX_BYTES / 2;
        discard(sp, side, TAILQ_FIRST(&(has_half ? network : all)->by_age), EVICTED_DATAGRAM4);
    }
}

struct whole reassembly_add(struct slow_path *sp, enum side side, const struct fragment *fragment)
{
    const struct interface *policy = &sp->config.sides[side == SIDE_IPV6];
    count(sp, for_side(IN_FRAGMENT4, side), 0);
    __builtin_prefetch(&sp->reassemblers[side].senders[fragment->sender % REASSEMBLY_SENDERS], 1);
    struct piece *piece = piece_new(fragment), **place;
    /* An atomic fragment has nothing to do with others of its identification (RFC 6946). */
    if (piece && !fragment->offset && !fragment->more)
        return (struct whole){piece, fragment->size, fragment->congested, false};
    struct datagram *datagram = piece ? find_or_add(sp, side, fragment) : NULL;
    enum fit fit = datagram ? find_place(datagram, fragment, &place) : CONTRADICTS;
    if (fit != FITS || datagram->n_pieces >= policy->max_fragments) {
        free(piece);
        if (!datagram)
            drop(sp, NO_MEMORY, side, fragment->frame.size);
        else if (fit == REPEATS)
            count(sp, for_side(REPEATED_FRAGMENT4, side), 0);
        else
            discard(sp, side, datagram, INVALID_DATAGRAM4);
        return (struct whole){0};
    }
    piece->next = *place;
    *place = piece;
    datagram->n_pieces++;
    datagram->received += piece->size;
    datagram->congested |= fragment->congested;
    if (!fragment->more)
        datagram->end = piece->offset + piece->size;
    if (datagram->received == datagram->end) {
        struct whole whole = {NULL, datagram->end, datagram->congested, sp->now > datagram->started + QUICKLY};
        whole.pieces = take_out(datagram);
        return whole;
    }
    charge(datagram, sizeof *piece + piece->head + piece->size);
    make_room(sp, side, datagram, policy->max_reassemblies);
    return (struct whole){0};
}
