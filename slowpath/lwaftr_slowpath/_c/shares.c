/* Fairness by sender, in fixed memory.
 *
 * A budget allows so much in a period, and so much of that to one sender. Senders are not stored. Each has
 * two cells, chosen by a hash with a secret key, and has used at most what the smaller of them says. So a
 * sender is held back for another's sake only if it shares both cells with senders that are over their share. */
#include "state.h"

#define UNLIMITED UINT64_MAX

enum {
    WINDOWS_A_SECOND = 10,
    WORK_CELLS = 512,
    /* So many senders can each have a whole limit's worth of ICMP 3/4. */
    TOO_BIG_SENDERS = 8,
    SEARCHING_SENDERS = 4,
};

static u64 mix(u64 a, u64 b)
{
    unsigned __int128 product = (unsigned __int128)a * b;
    return (u64)product ^ (u64)(product >> 64);
}

static u64 scramble(u64 value, u64 secret)
{
    return mix(mix(value ^ secret, 0x9e3779b97f4a7c15) + secret, 0xd6e8feb86659fd93);
}

u64 keyed_hash(const struct slow_path *sp, struct bytes key)
{
    u64 hash = key.size;
    for (; key.size >= 8; key = after(key, 8))
        hash = mix(hash ^ get64(key.at) ^ sp->hash_key, 0xa0761d6478bd642f);
    u64 rest = 0;
    for (size_t i = 0; i < key.size; i++)
        rest = rest << 8 | key.at[i];
    return scramble(hash ^ rest, sp->hash_key);
}

u64 random_for_wire(struct slow_path *sp)
{
    return scramble(sp->draws++, sp->secrets[1]);
}

u64 random_in_private(struct slow_path *sp)
{
    return scramble(sp->draws++, sp->secrets[2]);
}

u64 ipv4_sender(const struct slow_path *sp, u32 address)
{
    u8 bytes[4];
    put32(bytes, address);
    return keyed_hash(sp, (struct bytes){bytes, sizeof bytes});
}

u64 ipv6_sender(const struct slow_path *sp, const u8 *address)
{
    return keyed_hash(sp, (struct bytes){address, 16});
}

u64 ipv4_network(const struct slow_path *sp, u32 address)
{
    return ipv4_sender(sp, address >> 8);
}

u64 ipv6_network(const struct slow_path *sp, const u8 *address)
{
    return keyed_hash(sp, (struct bytes){address, 7});
}

/* A period starts with the first demand after the last one. */
static void renew(struct budget *budget, u64 now, u64 period)
{
    if (now >= budget->ends) {
        if (now >= budget->ends + period)
            budget->last_sender = budget->contended_period = 0; /* A whole period has passed in quiet. */
        budget->ends = now + period;
        budget->used = 0;
        budget->period++;
    }
}

static bool spend(struct budget *budget, u64 sender, u64 total, u64 share)
{
    typeof(budget->cells[0][0]) *cells[] = {&budget->cells[0][sender % BUDGET_CELLS],
                                            &budget->cells[1][(sender >> 32) % BUDGET_CELLS]};
    for (unsigned i = 0; i < 2; i++)
        if (cells[i]->period != budget->period)
            *cells[i] = (typeof(*cells[i])){budget->period, 0};
    u32 used = MIN(cells[0]->used, cells[1]->used);
    if (budget->used >= total || used >= share)
        return false;
    budget->used++;
    for (unsigned i = 0; i < 2; i++)
        cells[i]->used = MAX(cells[i]->used, used + 1);
    return true;
}

bool may_work(struct slow_path *sp, u64 sender)
{
    if (!sp->config.sender_rate)
        return true;
    renew(&sp->work, sp->now, SECOND / WINDOWS_A_SECOND);
    /* One core lets only a few senders exceed this share at once. So few cells are enough, and stay in the cache. */
    u64 cells = (u64)(WORK_CELLS - 1) << 32 | (WORK_CELLS - 1);
    return spend(&sp->work, sender & cells, UNLIMITED, sp->config.sender_rate / WINDOWS_A_SECOND + 1);
}

/* A group may have half of the total. */
static bool spend_nested(struct nested_budget *budget, u64 sender, u64 group, u64 total, u64 share)
{
    return spend(&budget->senders, sender, UNLIMITED, share) && spend(&budget->groups, group, total, total / 2 + 1);
}

static void renew_nested(struct nested_budget *budget, u64 now, u64 period)
{
    renew(&budget->senders, now, period);
    renew(&budget->groups, now, period);
}

bool may_search(struct slow_path *sp, const u8 *b4)
{
    u32 rate = sp->config.search_rate;
    if (!rate)
        return true;
    renew_nested(&sp->searches, sp->now, SECOND);
    return spend_nested(&sp->searches, ipv6_sender(sp, b4), ipv6_network(sp, b4), rate, rate / SEARCHING_SENDERS + 1);
}

/* A sender that is alone may have the operator's whole limit, and otherwise half of it. */
bool may_send_error(struct slow_path *sp, enum side side, u64 sender)
{
    const struct interface *policy = &sp->config.sides[side];
    struct budget *budget = &sp->errors[side];
    renew(budget, sp->now, policy->error_period);
    if (budget->last_sender && budget->last_sender != sender)
        budget->contended_period = budget->period;
    budget->last_sender = sender;
    bool contended = budget->contended_period && budget->period - budget->contended_period <= 1;
    return spend(budget, sender, policy->error_packets, contended ? (policy->error_packets + 1ull) / 2 : UNLIMITED);
}

bool may_send_too_big(struct slow_path *sp, u64 sender)
{
    const struct interface *policy = &sp->config.sides[SIDE_IPV4];
    renew(&sp->too_big, sp->now, policy->error_period);
    return spend(&sp->too_big, sender, (u64)TOO_BIG_SENDERS * policy->error_packets, policy->error_packets);
}

/* One router speaks for many B4s, but the reporter chooses which it names. So it spends only what is its own. */
bool may_relay_too_big(struct slow_path *sp, const u8 *reporter, const u8 *b4)
{
    const struct interface *policy = &sp->config.sides[SIDE_IPV4];
    u64 network = ipv6_network(sp, reporter), pair = ipv6_sender(sp, b4) + 2 * ipv6_sender(sp, reporter);
    renew_nested(&sp->relays, sp->now, policy->error_period);
    return spend_nested(&sp->relays, pair, network, (u64)TOO_BIG_SENDERS * policy->error_packets, policy->error_packets);
}
