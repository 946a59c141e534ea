#include "netdev.h"

#include <errno.h>
#include <linux/ethtool.h>
#include <linux/rtnetlink.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <net/if_arp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LOWER_UP = 1 << 16, FEATURE_WORDS = 8 };

const char *const offload_names[N_OFFLOADS] = {"rx-gro", "rx-lro", "rx-gro-hw", "rx-vlan-hw-parse"};

static void read_kind(struct rtattr *information, struct netdev *netdev)
{
    int left = RTA_PAYLOAD(information);
    for (struct rtattr *item = RTA_DATA(information); RTA_OK(item, left); item = RTA_NEXT(item, left))
        if (item->rta_type == IFLA_INFO_KIND)
            snprintf(netdev->kind, sizeof netdev->kind, "%s", (char *)RTA_DATA(item));
}

static void read_attributes(const struct nlmsghdr *message, struct netdev *netdev)
{
    int left = IFLA_PAYLOAD(message);
    for (struct rtattr *item = IFLA_RTA(NLMSG_DATA(message)); RTA_OK(item, left); item = RTA_NEXT(item, left)) {
        size_t size = RTA_PAYLOAD(item);
        if (item->rta_type == IFLA_MTU)
            memcpy(&netdev->mtu, RTA_DATA(item), sizeof netdev->mtu);
        else if (item->rta_type == IFLA_CARRIER_CHANGES)
            memcpy(&netdev->carrier_changes, RTA_DATA(item), sizeof netdev->carrier_changes);
        else if (item->rta_type == IFLA_STATS64)
            memcpy(&netdev->stats, RTA_DATA(item), size < sizeof netdev->stats ? size : sizeof netdev->stats);
        else if (item->rta_type == IFLA_QDISC)
            netdev->has_queue = strcmp(RTA_DATA(item), "noqueue") && strcmp(RTA_DATA(item), "noop");
        else if (item->rta_type == IFLA_ADDRESS && size == sizeof netdev->mac)
            memcpy(netdev->mac, RTA_DATA(item), size);
        else if (item->rta_type == IFLA_LINKINFO)
            read_kind(item, netdev);
    }
}

union answer {
    struct nlmsghdr header;
    char bytes[32768];
};

static int ask_kernel(const struct nlmsghdr *request, union answer *answer)
{
    int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
    if (fd < 0)
        return errno;
    ssize_t size = send(fd, request, request->nlmsg_len, 0) < 0 ? -1 : recv(fd, answer, sizeof *answer, 0);
    int error = size < 0 ? errno : NLMSG_OK(&answer->header, (size_t)size) ? 0 : EMSGSIZE;
    close(fd);
    if (!error && answer->header.nlmsg_type == NLMSG_ERROR)
        return -((struct nlmsgerr *)NLMSG_DATA(&answer->header))->error;
    return error;
}

/* Netlink, since /sys may show another network namespace than ours. */
int netdev_query(const char *name, struct netdev *netdev)
{
    struct {
        struct nlmsghdr header;
        struct ifinfomsg link;
        struct rtattr attribute;
        char name[IFNAMSIZ];
    } request = {
        .header = {.nlmsg_len = sizeof request, .nlmsg_type = RTM_GETLINK, .nlmsg_flags = NLM_F_REQUEST},
        .attribute = {.rta_len = RTA_LENGTH(IFNAMSIZ), .rta_type = IFLA_IFNAME},
    };
    union answer answer;
    snprintf(request.name, sizeof request.name, "%s", name);
    int error = ask_kernel(&request.header, &answer);
    if (error)
        return error;
    const struct ifinfomsg *link = NLMSG_DATA(&answer.header);
    *netdev = (struct netdev){
        .index = link->ifi_index,
        .up = link->ifi_flags & IFF_UP,
        .running = link->ifi_flags & IFF_RUNNING && link->ifi_flags & LOWER_UP,
    };
    read_attributes(&answer.header, netdev);
    return 0;
}

int netdev_set_address(int index, const struct netdev_address *address, bool present)
{
    size_t size = address->family == AF_INET ? 4 : 16;
    struct {
        struct nlmsghdr header;
        struct ifaddrmsg address;
        u8 attributes[2 * RTA_LENGTH(16)];
    } request = {
        .header = {.nlmsg_len = NLMSG_LENGTH(sizeof request.address + 2 * RTA_LENGTH(size)),
                   .nlmsg_type = present ? RTM_NEWADDR : RTM_DELADDR,
                   .nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK | (present ? NLM_F_CREATE | NLM_F_EXCL : 0)},
        .address = {address->family, address->prefix_length, IFA_F_NODAD, RT_SCOPE_UNIVERSE, index},
    };
    struct rtattr local = {RTA_LENGTH(size), IFA_LOCAL}, peer = {RTA_LENGTH(size), IFA_ADDRESS};
    u8 *second = mempcpy(mempcpy(request.attributes, &local, sizeof local), address->local, size);
    memcpy(mempcpy(second, &peer, sizeof peer), address->peer, size);
    union answer answer;
    return ask_kernel(&request.header, &answer);
}

int netdev_subscribe(void)
{
    struct sockaddr_nl groups = {.nl_family = AF_NETLINK, .nl_groups = RTMGRP_LINK};
    int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
    if (fd >= 0 && bind(fd, (struct sockaddr *)&groups, sizeof groups)) {
        close(fd);
        return -1;
    }
    return fd;
}

static int command(const char *name, unsigned long code, struct ifreq *request)
{
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (fd < 0)
        return errno;
    snprintf(request->ifr_name, sizeof request->ifr_name, "%s", name);
    int error = ioctl(fd, code, request) < 0 ? errno : 0;
    close(fd);
    return error;
}

bool netdev_running(const char *name)
{
    struct ifreq request = {0};
    return !command(name, SIOCGIFFLAGS, &request) && request.ifr_flags & IFF_RUNNING;
}

int netdev_set_up(const char *name)
{
    struct ifreq request = {0};
    int error = command(name, SIOCGIFFLAGS, &request);
    request.ifr_flags |= IFF_UP;
    return error ? error : command(name, SIOCSIFFLAGS, &request);
}

int netdev_set_mtu(const char *name, u32 mtu)
{
    return command(name, SIOCSIFMTU, &(struct ifreq){.ifr_mtu = mtu});
}

int netdev_set_mac(const char *name, const u8 *mac)
{
    struct ifreq request = {.ifr_hwaddr.sa_family = ARPHRD_ETHER};
    memcpy(request.ifr_hwaddr.sa_data, mac, ETH_ALEN);
    return command(name, SIOCSIFHWADDR, &request);
}

static FILE *open_option(const char *family, const char *name, const char *option, const char *mode)
{
    char path[96];
    snprintf(path, sizeof path, "/proc/sys/net/%s/conf/%s/%s", family, name, option);
    return fopen(path, mode);
}

int netdev_option(const char *family, const char *name, const char *option)
{
    FILE *file = open_option(family, name, option, "r");
    if (!file)
        return -1;
    int digit = fgetc(file) - '0';
    fclose(file);
    return digit < 0 ? -1 : digit;
}

void netdev_set_option(const char *family, const char *name, const char *option, int value)
{
    FILE *file = open_option(family, name, option, "w");
    if (file) {
        fprintf(file, "%d", value);
        fclose(file);
    }
}

static int ethtool(const char *name, void *request)
{
    return command(name, SIOCETHTOOL, &(struct ifreq){.ifr_data = request});
}

unsigned netdev_queues(const char *name)
{
    struct ethtool_channels channels = {.cmd = ETHTOOL_GCHANNELS};
    unsigned n = ethtool(name, &channels) ? 0 : channels.rx_count + channels.combined_count;
    return n ? n : 1;
}

/* The kernel's numbering of features is the same for every interface, but is not fixed between versions. */
static unsigned feature_words;
static int feature_bits[N_OFFLOADS] = {-1, -1, -1, -1};

static void learn_features(const char *name)
{
    if (feature_words)
        return;
    struct ethtool_gstrings *names = allocate(sizeof *names + FEATURE_WORDS * 32 * ETH_GSTRING_LEN);
    *names = (struct ethtool_gstrings){.cmd = ETHTOOL_GSTRINGS, .string_set = ETH_SS_FEATURES};
    if (!ethtool(name, names)) {
        feature_words = (names->len + 31) / 32;
        for (unsigned bit = 0; bit < names->len; bit++)
            for (unsigned o = 0; o < N_OFFLOADS; o++)
                if (!strncmp((char *)names->data + bit * ETH_GSTRING_LEN, offload_names[o], ETH_GSTRING_LEN))
                    feature_bits[o] = bit;
    }
    free(names);
}

unsigned netdev_offloads(const char *name)
{
    learn_features(name);
    struct ethtool_gfeatures *request = allocate(sizeof *request + feature_words * sizeof *request->features);
    *request = (struct ethtool_gfeatures){.cmd = ETHTOOL_GFEATURES, .size = feature_words};
    unsigned set = 0;
    if (!ethtool(name, request))
        for (unsigned o = 0; o < N_OFFLOADS; o++)
            if (feature_bits[o] >= 0)
                set |= (request->features[feature_bits[o] / 32].active >> feature_bits[o] % 32 & 1) << o;
    free(request);
    return set;
}

int netdev_set_offloads(const char *name, unsigned set, bool on)
{
    learn_features(name);
    struct ethtool_sfeatures *request = allocate(sizeof *request + feature_words * sizeof *request->features);
    *request = (struct ethtool_sfeatures){.cmd = ETHTOOL_SFEATURES, .size = feature_words};
    for (unsigned o = 0; o < N_OFFLOADS; o++) {
        if (set >> o & 1 && feature_bits[o] >= 0) {
            request->features[feature_bits[o] / 32].valid |= 1u << feature_bits[o] % 32;
            request->features[feature_bits[o] / 32].requested |= (u32)on << feature_bits[o] % 32;
        }
    }
    int error = ethtool(name, request);
    free(request);
    return error;
}
