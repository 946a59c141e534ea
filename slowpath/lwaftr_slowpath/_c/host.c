/* What the slow path does for Linux, where that shares our addresses through the `host` stage.
 *
 * We alone answer for those addresses. Linux asks for its own neighbours, and is handed what they say. */
#include "state.h"

bool is_hosts_ipv6(const struct slow_path *sp, const u8 *address)
{
    u8 own[16];
    link_local(sp, own);
    return sp->config.has_host && (!memcmp(address, own, 16) || !memcmp(address, sp->config.sides[SIDE_IPV6].ip, 16));
}

void hand_to_host(struct slow_path *sp, const struct punt *punt)
{
    if (sp->config.has_host)
        inject(sp, punt->side, STEP_FOR_HOST, NONE, punt->frame);
}

bool is_error_for_host(const struct slow_path *sp, const struct punt *punt)
{
    struct ipv6 error, quoted;
    if (!read_ipv6(after(punt->frame, ETHERNET), WHOLE, &error) || !is_hosts_ipv6(sp, error.dst) ||
        !read_ipv6(after(BYTES_OF(error), IPV6_HEADER + ICMP_HEADER), QUOTED, &quoted))
        return false;
    u8 protocol = quoted.at[6];
    return !memcmp(quoted.src, error.dst, 16) && (protocol == TCP || protocol == UDP || protocol == ICMPV6);
}
