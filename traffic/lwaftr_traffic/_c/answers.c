/* What counts as a right answer.
 *
 * An lwAFTR hands on the IPv4 packet, in or out of a tunnel. So an arrival is right when it comes on
 * the expected port, in the expected wrapping, and holds a packet that was sent and is still
 * unanswered, changed in nothing but ECN, one TTL and the matching checksum.
 *
 * A latency probe is an ordinary frame under a fresh IPv4 identification, which survives the tunnel. */
#include "generator.h"

#include <string.h>

#include <rte_hash_crc.h>
#include <rte_ip.h>

enum { TOS = 1, LENGTH = 2, ID = 4, FRAGMENT = 6, TTL = 8, PROTOCOL = 9, CHECKSUM = 10, SOURCE = 12, HEADER = 20 };
enum { IPV6_NEXT = 6, IPV6_ENDS = 8, IPV6_HEADER = 40 };

struct arrival {
    const uint8_t *inner, *ends;
    unsigned length, port;
};

static struct frame **buckets;
static uint32_t bucket_mask;
static struct probe {
    struct frame *frame;
    uint64_t sent_at;
} probes[1 << 16];

static inline unsigned get16(const uint8_t *at)
{
    return at[0] << 8 | at[1];
}

static inline void put16(uint8_t *at, unsigned value)
{
    at[0] = value >> 8;
    at[1] = value;
}

static inline const uint8_t *inner_of(const struct frame *frame)
{
    return frame->bytes + frame->record.inner_offset;
}

static inline unsigned header_sum(const uint8_t *ip)
{
    return rte_raw_cksum(ip, (ip[0] & 15) * 4);
}

static inline struct frame **bucket_of(const uint8_t *ip, unsigned length)
{
    /* Length, identification, addresses, and as much again as a UDP header. */
    uint32_t seed = get16(ip + LENGTH) << 16 | get16(ip + ID);
    uint64_t key[2] = {0}; /* rte_hash_crc reads whole words, which a frame does not align. */
    memcpy(key, ip + SOURCE, RTE_MIN((size_t)length - SOURCE, sizeof key));
    return &buckets[rte_hash_crc(key, sizeof key, seed) & bucket_mask];
}

static bool same_answer(const struct frame *a, const struct frame *b)
{
    return a->stream == b->stream && !memcmp(&a->record, &b->record, sizeof a->record) &&
           !memcmp(inner_of(a), inner_of(b), a->record.inner_length);
}

void answers_index(void)
{
    uint32_t total = 0;
    for (unsigned s = 0; s < stream_count; s++)
        total += streams[s].frame_count;
    bucket_mask = rte_align32pow2(2 * total) - 1;
    buckets = allocate(bucket_mask + 1, sizeof *buckets);
    for (unsigned s = 0; s < stream_count; s++)
        for (uint32_t i = 0; i < streams[s].frame_count; i++) {
            struct frame *frame = &streams[s].frames[i];
            struct frame **link = bucket_of(inner_of(frame), frame->record.inner_length);
            while (*link && !same_answer(*link, frame))
                link = &(*link)->next;
            if (!*link)
                *link = frame;
            frame->twin = *link;
        }
}

void answers_forget(void)
{
    memset(probes, 0, sizeof probes);
    for (unsigned s = 0; s < stream_count; s++)
        for (uint32_t i = 0; i < streams[s].frame_count; i++)
            streams[s].frames[i].owed = 0;
}

void answers_mark_probe(struct frame *frame, uint8_t *copy, uint64_t now)
{
    static uint16_t id;
    uint8_t *ip = copy + frame->record.inner_offset;
    unsigned old_id = get16(ip + ID);
    if (get16(ip + FRAGMENT) & 0x3fff)
        return; /* a fragment needs its identification */
    if (++id == old_id)
        id++;
    /* RFC 1624: HC' = ~(~HC + ~m + m') */
    unsigned sum = (get16(ip + CHECKSUM) ^ 0xffff) + (old_id ^ 0xffff) + id;
    sum = (sum & 0xffff) + (sum >> 16);
    put16(ip + CHECKSUM, ~(sum + (sum >> 16)));
    put16(ip + ID, id);
    probes[id] = (struct probe){frame->twin, now};
}

static inline bool unwrap(struct packet packet, struct arrival *arrival)
{
    const uint8_t *at = packet.bytes, *end = at + packet.length;
    if (end - at < 14 + HEADER)
        return false;
    at += get16(at + 12) == 0x8100 ? 18 : 14;
    unsigned type = get16(at - 2);
    arrival->ends = NULL;
    if (type == 0x86dd) {
        if (end - at < IPV6_HEADER + HEADER || at[0] >> 4 != 6 || get16(at + 4) > end - at - IPV6_HEADER)
            return false;
        unsigned next = at[IPV6_NEXT];
        arrival->ends = at + IPV6_ENDS;
        end = at + IPV6_HEADER + get16(at + 4);
        at += IPV6_HEADER;
        if (next == IPPROTO_DSTOPTS && at[1] == 0) {
            next = at[0];
            at += 8;
        }
        if (next != IPPROTO_IPIP)
            return false;
    } else if (type != 0x0800) {
        return false;
    }
    if (end - at < HEADER)
        return false;
    arrival->inner = at;
    arrival->length = get16(at + LENGTH);
    return arrival->length >= HEADER && arrival->length <= end - at;
}

/* Compares all but the identification. */
static inline bool settles(const struct arrival *arrival, const struct frame *frame)
{
    const struct record *record = &frame->record;
    const uint8_t *got = arrival->inner, *sent = inner_of(frame);
    if (!frame->owed || arrival->port != record->answer_port || arrival->length != record->inner_length ||
        (arrival->ends ? 6 : 4) != record->answer_version)
        return false;
    if (arrival->ends && record->ends_known && memcmp(arrival->ends, record->ends, sizeof record->ends))
        return false;
    if (got[0] != sent[0] || (got[TOS] ^ sent[TOS]) >> 2 || get16(got + FRAGMENT) != get16(sent + FRAGMENT) ||
        (uint8_t)(sent[TTL] - got[TTL]) > 1 || got[PROTOCOL] != sent[PROTOCOL] ||
        memcmp(got + SOURCE, sent + SOURCE, arrival->length - SOURCE))
        return false;
    return header_sum(got) == 0xffff || header_sum(sent) != 0xffff;
}

struct frame *answers_claim(struct packet packet, unsigned port, uint64_t *sent_at)
{
    struct arrival arrival = {.port = port};
    if (!unwrap(packet, &arrival))
        return NULL;
    unsigned id = get16(arrival.inner + ID);
    struct frame *frame = *bucket_of(arrival.inner, arrival.length);
    while (frame && !(get16(inner_of(frame) + ID) == id && settles(&arrival, frame)))
        frame = frame->next;
    *sent_at = 0;
    if (!frame) {
        frame = probes[id].frame;
        if (!frame || !settles(&arrival, frame))
            return NULL;
        *sent_at = probes[id].sent_at;
        probes[id].frame = NULL;
    }
    frame->owed--;
    return frame;
}
