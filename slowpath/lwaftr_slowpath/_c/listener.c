/* Multicast listener reports (RFC 3810), without which a snooping switch delivers no solicitation to us.
 *
 * The groups are the solicited-node groups of the addresses that we answer for. They are reported at the start,
 * when they change and when a router asks, a few at each tick. One that is no longer ours is left to time out. */
#include "state.h"

enum { REPORT_V1 = 131, REPORT_V2 = 143, QUERY_V1_BYTES = 24, QUERY_V2_BYTES = 28 };
enum { MODE_IS_EXCLUDE = 2, CHANGE_TO_EXCLUDE = 4, RECORD_BYTES = 20, ROUTER_ALERT_BYTES = 8 };
enum { ROBUSTNESS = 2, OLD_QUERIER_SECONDS = 260, GROUPS_A_TICK = 60 };

static const u8 ALL_MLDV2_ROUTERS[16] = {0xff, 2, [15] = 0x16};
static const u8 ROUTER_ALERT[ROUTER_ALERT_BYTES] = {ICMPV6, 0, 5, 2, 0, 0, 1, 0};

static size_t n_brs(const struct config *config)
{
    return config->answer_for_br_addresses ? config->n_br_addresses : 0;
}

/* The interface's address, the BR addresses, and the link-local one if the host uses it. */
static size_t n_groups(const struct config *config)
{
    return 1 + n_brs(config) + config->has_host;
}

static void write_group(const struct slow_path *sp, u8 *to, size_t index)
{
    const struct config *config = &sp->config;
    u8 last[16];
    link_local(sp, last);
    if (index > n_brs(config))
        solicited_node(to, last);
    else
        solicited_node(to, index ? config->br_addresses[index - 1] : config->sides[SIDE_IPV6].ip);
}

/* A report must come from a link-local address. */
static void send_report(struct slow_path *sp, const u8 *to, struct bytes report)
{
    u8 from[16];
    link_local(sp, from);
    u8 *packet = write_to_group(sp, sp->scratch, to);
    u8 *options = write_ipv6(packet, from, to, HOP_BY_HOP, ROUTER_ALERT_BYTES + report.size);
    u8 *message = mempcpy(options, ROUTER_ALERT, ROUTER_ALERT_BYTES), *end = mempcpy(message, report.at, report.size);
    packet[7] = 1;
    seal_icmpv6(packet, message);
    count(sp, OUT_MLD_REPORT, end - sp->scratch);
    send_frame(sp, (struct bytes){sp->scratch, end - sp->scratch});
}

static void report_groups(struct slow_path *sp, size_t first, size_t n)
{
    u8 report[ICMP_HEADER + GROUPS_A_TICK * RECORD_BYTES] = {REPORT_V2};
    if (sp->now < sp->old_querier_until) {
        report[0] = REPORT_V1;
        for (size_t i = 0; i < n; i++) {
            write_group(sp, report + ICMP_HEADER, first + i);
            send_report(sp, report + ICMP_HEADER, (struct bytes){report, QUERY_V1_BYTES});
        }
        return;
    }
    put16(report + 6, n);
    for (size_t i = 0; i < n; i++) {
        u8 *record = report + ICMP_HEADER + i * RECORD_BYTES;
        record[0] = sp->was_queried ? MODE_IS_EXCLUDE : CHANGE_TO_EXCLUDE;
        write_group(sp, record + 4, first + i);
    }
    send_report(sp, ALL_MLDV2_ROUTERS, (struct bytes){report, ICMP_HEADER + n * RECORD_BYTES});
}

void listener_configure(struct slow_path *sp, const struct config *before)
{
    const struct config *config = &sp->config;
    size_t n = n_brs(config);
    bool same = before->announce && n == n_brs(before) && config->has_host == before->has_host &&
                !(config->has_host && memcmp(before->sides[SIDE_IPV6].mac, config->sides[SIDE_IPV6].mac, MAC)) &&
                !memcmp(before->sides[SIDE_IPV6].ip, config->sides[SIDE_IPV6].ip, 16) &&
                !memcmp(before->br_addresses, config->br_addresses, 16 * n);
    if (same && config->announce)
        return;
    sp->reports = (struct repeat){config->announce ? ROBUSTNESS : 0, sp->now};
    sp->unreported_groups = 0;
    sp->was_queried = false;
}

void listener_tick(struct slow_path *sp)
{
    if (!sp->unreported_groups && is_due(&sp->reports, sp->now))
        sp->unreported_groups = n_groups(&sp->config);
    size_t n = MIN(sp->unreported_groups, (size_t)GROUPS_A_TICK);
    if (n)
        report_groups(sp, sp->unreported_groups -= n, n);
}

bool receive_query(struct slow_path *sp, const struct ipv6 *packet, struct bytes message)
{
    bool is_link_local = packet->src[0] == 0xfe && (packet->src[1] & 0xc0) == 0x80;
    if (!sp->config.announce || (message.size != QUERY_V1_BYTES && message.size < QUERY_V2_BYTES) ||
        message.at[0] != LISTENER_QUERY || packet->at[7] != 1 || !is_link_local ||
        icmpv6_checksum(packet->src, packet->dst, message))
        return false;
    count(sp, IN_MLD_QUERY, ETHERNET + packet->size);
    if (message.size == QUERY_V1_BYTES)
        sp->old_querier_until = sp->now + OLD_QUERIER_SECONDS * SECOND;
    const u8 *group = message.at + ICMP_HEADER;
    if (!sp->reports.left && (is_zero(group, 16) || !memcmp(group, SOLICITED_NODES, sizeof SOLICITED_NODES))) {
        sp->reports.left = 1;
        sp->was_queried = true;
    }
    return true;
}
