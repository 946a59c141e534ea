/* What the kernel knows of a Linux interface, and the settings that the switch changes.
 * Those that return an int return 0 or an errno. */
#pragma once

#include <linux/if_link.h>

#include "support.h"

struct netdev {
    int index;
    u32 mtu, carrier_changes;
    bool up, running; /* As the operator has set it, and as the cable has it. */
    bool has_queue;   /* Without one, the sender learns of each frame that the driver drops. */
    u8 mac[6];
    char kind[16];    /* Such as "veth", or empty for hardware. */
    struct rtnl_link_stats64 stats;
};

int netdev_query(const char *name, struct netdev *netdev);
/* Cheaper than a query. */
bool netdev_running(const char *name);
/* A socket that becomes readable when any interface changes, or -1. */
int netdev_subscribe(void);

int netdev_set_up(const char *name);
int netdev_set_mtu(const char *name, u32 mtu);
int netdev_set_mac(const char *name, const u8 *mac);

/* The digit in /proc/sys/net/FAMILY/conf/NAME/OPTION, or -1. */
int netdev_option(const char *family, const char *name, const char *option);
void netdev_set_option(const char *family, const char *name, const char *option, int value);

/* An IPv4 address has its four bytes first. The prefix is that of `peer`, which may be the address itself. */
struct netdev_address {
    u8 family, prefix_length, local[16], peer[16];
};

/* Adds or removes one. It is usable at once, without duplicate address detection. */
int netdev_set_address(int index, const struct netdev_address *address, bool present);

/* Its receive queues. */
unsigned netdev_queues(const char *name);

/* The receive offloads that change frames, by ethtool's names. A set of them has a bit for each. */
enum { N_OFFLOADS = 4, MERGING = 7, VLAN_STRIPPING = 8 };
extern const char *const offload_names[N_OFFLOADS];

/* Those that are on. */
unsigned netdev_offloads(const char *name);
int netdev_set_offloads(const char *name, unsigned set, bool on);
