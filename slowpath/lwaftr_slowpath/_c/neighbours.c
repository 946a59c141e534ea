/* ARP (RFC 826) and neighbour discovery (RFC 4861).
 *
 * Each side has one neighbour that matters, its next hop, so there is no cache to fill. The next hop is asked
 * for by broadcast, which also finds a router that was replaced, and is learnt from its own questions and
 * announcements too. Only an answer shows that it hears us. While it is silent its last MAC stays in use. */
#include <stdlib.h>

#include "state.h"

/* The timers of RFC 4861 section 10, in seconds, and the pace once they have run out. */
enum { REACHABLE_TIME = 30, DELAY_FIRST_PROBE = 5, RETRANS_TIMER = 1, MAX_SOLICIT = 3, WHILE_SILENT = 3 };
enum { ANNOUNCEMENTS = 3 };
enum { ARP_BYTES = 28, ARP_REQUEST = 1, ARP_REPLY = 2 };
enum { NDP_BYTES = 24, MAC_OPTION = 8, SOURCE_MAC = 1, TARGET_MAC = 2 };
enum { ROUTER = 0x80, SOLICITED = 0x40, OVERRIDE = 0x20 };

const u8 SOLICITED_NODES[13] = {0xff, 2, [11] = 1, 0xff};
static const u8 ALL_NODES[16] = {0xff, 2, [15] = 1};
static const u8 BROADCAST[MAC] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff}, NO_MAC[MAC];
static const u8 ARP_FORMAT[6] = {0, 1, 8, 0, MAC, 4}; /* Ethernet and IPv4, with their address lengths. */

static int compare_addresses(const void *a, const void *b)
{
    return memcmp(a, b, 16);
}

/* It is made of the MAC (RFC 4291 appendix A). */
void link_local(const struct slow_path *sp, u8 *address)
{
    const u8 *mac = sp->config.sides[SIDE_IPV6].mac;
    const u8 made[16] = {0xfe, 0x80, [8] = mac[0] ^ 2, mac[1], mac[2], 0xff, 0xfe, mac[3], mac[4], mac[5]};
    memcpy(address, made, sizeof made);
}

bool owns_ipv6(const struct slow_path *sp, const u8 *address)
{
    const struct config *config = &sp->config;
    return !memcmp(address, config->sides[SIDE_IPV6].ip, 16) || is_hosts_ipv6(sp, address) ||
           (config->answer_for_br_addresses &&
            bsearch(address, config->br_addresses, config->n_br_addresses, 16, compare_addresses));
}

bool is_for_us(const struct slow_path *sp, const struct punt *punt, const struct ipv6 *packet)
{
    return punt->to_br || !memcmp(packet->dst, sp->config.sides[SIDE_IPV6].ip, 16) || is_hosts_ipv6(sp, packet->dst);
}

bool is_silent(const struct next_hop *hop)
{
    return hop->unanswered > MAX_SOLICIT;
}

bool is_due(struct repeat *repeat, u64 now)
{
    if (!repeat->left || now < repeat->at)
        return false;
    *repeat = (struct repeat){repeat->left - 1, now + RETRANS_TIMER * SECOND};
    return true;
}

void solicited_node(u8 *group, const u8 *address)
{
    memcpy(mempcpy(group, SOLICITED_NODES, sizeof SOLICITED_NODES), address + sizeof SOLICITED_NODES, 3);
}

u8 *write_to_group(const struct slow_path *sp, u8 *frame, const u8 *group)
{
    const u8 mac[MAC] = {0x33, 0x33, group[12], group[13], group[14], group[15]};
    return write_ethernet(frame, mac, sp->config.sides[SIDE_IPV6].mac, TYPE_IPV6);
}

static void send_arp(struct slow_path *sp, u16 operation, const u8 *sender, const u8 *target_mac, const u8 *target)
{
    const u8 *own = sp->config.sides[SIDE_IPV4].mac;
    u8 frame[ETHERNET + ARP_BYTES];
    u8 *body = write_ethernet(frame, operation == ARP_REQUEST ? BROADCAST : target_mac, own, TYPE_ARP);
    put16(mempcpy(body, ARP_FORMAT, sizeof ARP_FORMAT), operation);
    memcpy(mempcpy(mempcpy(mempcpy(body + 8, own, MAC), sender, 4), target_mac, MAC), target, 4);
    count(sp, operation == ARP_REQUEST ? OUT_ARP_REQUEST : OUT_ARP_REPLY, sizeof frame);
    send_frame(sp, (struct bytes){frame, sizeof frame});
}

/* An advertisement comes from its target. Without a MAC to send it to, `dst` is a group. */
static void send_ndp(struct slow_path *sp, u8 type, u8 flags, const u8 *target, const u8 *dst, const u8 *mac)
{
    const struct interface *own = &sp->config.sides[SIDE_IPV6];
    u8 frame[ETHERNET + IPV6_HEADER + NDP_BYTES + MAC_OPTION];
    u8 *packet = mac ? write_ethernet(frame, mac, own->mac, TYPE_IPV6) : write_to_group(sp, frame, dst);
    u8 *message = write_ipv6(packet, type == SOLICIT ? own->ip : target, dst, ICMPV6, NDP_BYTES + MAC_OPTION);
    put32(message, (u32)type << 24);
    put32(message + 4, (u32)flags << 24);
    put16(mempcpy(message + 8, target, 16), (type == SOLICIT ? SOURCE_MAC : TARGET_MAC) << 8 | 1);
    memcpy(message + NDP_BYTES + 2, own->mac, MAC);
    seal_icmpv6(packet, message);
    count(sp, type == SOLICIT ? OUT_NDP_NS : OUT_NDP_NA, sizeof frame);
    send_frame(sp, (struct bytes){frame, sizeof frame});
}

static bool must_resolve(const struct interface *side)
{
    return !is_zero(side->next_hop_ip, 16);
}

void neighbours_configure(struct slow_path *sp, const struct config *before)
{
    for (enum side side = SIDE_IPV4; side <= SIDE_IPV6; side++) {
        const struct interface *old = &before->sides[side], *new = &sp->config.sides[side];
        struct next_hop *hop = &sp->next_hops[side];
        if (!must_resolve(new) || memcmp(old->next_hop_ip, new->next_hop_ip, 16))
            *hop = (struct next_hop){0};
        if (!hop->known && (hop->known = !is_zero(new->next_hop_mac, MAC) || !must_resolve(new)))
            memcpy(hop->mac, new->next_hop_mac, MAC);
        if (!sp->config.announce)
            sp->announcements[side].left = 0;
        else if (!before->announce || memcmp(old->mac, new->mac, MAC) || memcmp(old->ip, new->ip, 16))
            sp->announcements[side] = (struct repeat){ANNOUNCEMENTS, sp->now};
    }
}

static bool is_time_to_ask(struct slow_path *sp, enum side side)
{
    struct next_hop *hop = &sp->next_hops[side];
    if (!must_resolve(&sp->config.sides[side]) || sp->now < hop->ask_at)
        return false;
    if (!is_silent(hop) && (hop->unanswered++, is_silent(hop))) {
        hop->heard = false;
        sp->next_hops_changed = true;
    }
    hop->ask_at = sp->now + (is_silent(hop) ? WHILE_SILENT : RETRANS_TIMER) * SECOND;
    return true;
}

void neighbours_tick(struct slow_path *sp)
{
    const struct interface *ipv4 = &sp->config.sides[SIDE_IPV4], *ipv6 = &sp->config.sides[SIDE_IPV6];
    if (is_due(&sp->announcements[SIDE_IPV4], sp->now))
        send_arp(sp, ARP_REQUEST, ipv4->ip, NO_MAC, ipv4->ip);
    if (is_due(&sp->announcements[SIDE_IPV6], sp->now))
        send_ndp(sp, ADVERTISE, ROUTER | OVERRIDE, ipv6->ip, ALL_NODES, NULL);
    if (is_time_to_ask(sp, SIDE_IPV4))
        send_arp(sp, ARP_REQUEST, ipv4->ip, NO_MAC, ipv4->next_hop_ip);
    if (is_time_to_ask(sp, SIDE_IPV6)) {
        u8 group[16];
        solicited_node(group, ipv6->next_hop_ip);
        send_ndp(sp, SOLICIT, 0, ipv6->next_hop_ip, group, NULL);
    }
}

/* The next hop, if it has this address and is ours to resolve. */
static struct next_hop *hop_at(struct slow_path *sp, enum side side, const u8 *address)
{
    const struct interface *interface = &sp->config.sides[side];
    bool is_it = must_resolve(interface) && !memcmp(address, interface->next_hop_ip, side == SIDE_IPV6 ? 16 : 4);
    return is_it ? &sp->next_hops[side] : NULL;
}

static void doubt(struct slow_path *sp, struct next_hop *hop)
{
    hop->ask_at = MIN(hop->ask_at, sp->now + DELAY_FIRST_PROBE * SECOND);
}

static void learn(struct slow_path *sp, struct next_hop *hop, const u8 *mac, bool is_answer)
{
    if (!hop || is_zero(mac, MAC) || mac[0] & 1)
        return;
    if (!hop->known || memcmp(hop->mac, mac, MAC)) {
        memmove(hop->mac, mac, MAC);
        sp->next_hops_changed = true;
        doubt(sp, hop);
    }
    hop->known = hop->heard = true;
    if (is_answer) {
        sp->next_hops_changed |= is_silent(hop);
        hop->unanswered = 0;
        hop->ask_at = sp->now + REACHABLE_TIME * SECOND;
    }
}

enum counter receive_arp(struct slow_path *sp, const struct punt *punt)
{
    struct bytes body = after(punt->frame, ETHERNET);
    if (body.size < ARP_BYTES || memcmp(body.at, ARP_FORMAT, sizeof ARP_FORMAT))
        return malformed(punt);
    const u8 *sender_mac = body.at + 8, *sender = body.at + 14, *target = body.at + 24;
    u16 operation = get16(body.at + 6);
    if ((operation != ARP_REQUEST && operation != ARP_REPLY) || sender_mac[0] & 1)
        return malformed(punt);
    count(sp, operation == ARP_REQUEST ? IN_ARP_REQUEST : IN_ARP_REPLY, punt->frame.size);
    bool to_us = get32(target) == own_ipv4(sp);
    learn(sp, hop_at(sp, SIDE_IPV4, sender), sender_mac, operation == ARP_REPLY && to_us);
    /* A request for the sender's own address is an announcement, and not a question. */
    bool proxied = sp->config.proxy_arp && punt->to_pool && get32(sender) != get32(target);
    if (operation == ARP_REQUEST && (to_us || proxied))
        send_arp(sp, ARP_REPLY, target, sender_mac, sender);
    else if (to_us || (get32(sender) == get32(target) && !punt->to_pool))
        hand_to_host(sp, punt);
    return DONE;
}

static bool find_mac_option(struct bytes options, u8 kind, const u8 **mac)
{
    for (*mac = NULL; options.size; options = after(options, 8 * options.at[1])) {
        if (options.size < 2 || !options.at[1] || 8u * options.at[1] > options.size)
            return false;
        if (options.at[0] == kind && options.at[1] == 1)
            *mac = options.at + 2;
    }
    return true;
}

/* RFC 4861 section 7.2.5. A next hop that has not been `heard` is in the state INCOMPLETE. */
static void receive_advertisement(struct slow_path *sp, struct next_hop *hop, u8 flags, const u8 *mac, const u8 *from)
{
    bool strict = sp->config.ndp_override, is_answer = flags & SOLICITED;
    if (!mac && is_answer && (hop->heard || !strict))
        learn(sp, hop, hop->known ? hop->mac : from, true);
    else if (mac && strict && hop->heard && !(flags & OVERRIDE) && memcmp(mac, hop->mac, MAC))
        doubt(sp, hop);
    else if (mac)
        learn(sp, hop, mac, is_answer);
}

/* Takes a solicitation or advertisement that is valid by RFC 4861 section 7.1. */
enum counter receive_ndp(struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 packet;
    if (!read_ipv6(after(punt->frame, ETHERNET), WHOLE, &packet) || packet.at[6] != ICMPV6 || packet.at[7] != 255 ||
        packet.size < IPV6_HEADER + NDP_BYTES)
        return MALFORMED6;
    struct bytes message = after(BYTES_OF(packet), IPV6_HEADER);
    const u8 *target = message.at + 8, *from = punt->frame.at + MAC, *mac;
    u8 type = message.at[0], flags = message.at[4];
    if ((type != SOLICIT && type != ADVERTISE) || message.at[1] || target[0] == 0xff || packet.src[0] == 0xff ||
        icmpv6_checksum(packet.src, packet.dst, message) ||
        !find_mac_option(after(message, NDP_BYTES), type == SOLICIT ? SOURCE_MAC : TARGET_MAC, &mac))
        return MALFORMED6;

    if (type == ADVERTISE) {
        if (flags & SOLICITED && packet.dst[0] == 0xff)
            return MALFORMED6;
        count(sp, IN_NDP_NA, punt->frame.size);
        struct next_hop *hop = hop_at(sp, SIDE_IPV6, target);
        if (hop)
            receive_advertisement(sp, hop, flags, mac, from);
        if (is_hosts_ipv6(sp, packet.dst) || !memcmp(packet.dst, ALL_NODES, 16))
            hand_to_host(sp, punt);
        return DONE;
    }

    bool probing = is_zero(packet.src, 16); /* Duplicate address detection. */
    if (probing && (mac || memcmp(packet.dst, SOLICITED_NODES, sizeof SOLICITED_NODES)))
        return MALFORMED6;
    count(sp, IN_NDP_NS, punt->frame.size);
    if (!owns_ipv6(sp, target))
        return DONE;
    if (mac)
        learn(sp, hop_at(sp, SIDE_IPV6, packet.src), mac, false);
    flags = ROUTER | (sp->config.ndp_override ? OVERRIDE : 0);
    if (probing)
        send_ndp(sp, ADVERTISE, flags, target, ALL_NODES, NULL);
    else
        send_ndp(sp, ADVERTISE, flags | SOLICITED, target, packet.src, from);
    return DONE;
}
