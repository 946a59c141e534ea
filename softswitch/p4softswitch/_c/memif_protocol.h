/* memif, protocol 2.0: the messages on its control socket, and its rings in shared memory.
 *
 * The softswitch's server and the load generator's client both use this file. DPDK installs no header for it. */
#pragma once

#include <stdint.h>

enum { MEMIF_VERSION = 0x200, MEMIF_COOKIE = 0x3e31f20 };
enum { MEMIF_MAX_LOG2_SLOTS = 14 }; /* The most that DPDK takes. */

enum memif_message_type {
    MEMIF_ACK = 1,
    MEMIF_HELLO,
    MEMIF_INIT,
    MEMIF_ADD_REGION,
    MEMIF_ADD_RING,
    MEMIF_CONNECT,
    MEMIF_CONNECTED,
    MEMIF_DISCONNECT,
};

/* Flags of MEMIF_ADD_RING, of a descriptor, and of a ring. */
enum { MEMIF_TO_SERVER = 1, MEMIF_MORE_FOLLOWS = 1, MEMIF_POLLED = 1 };

#pragma pack(push, 1)
struct memif_message {
    uint16_t type;
    union {
        uint8_t all[126];
        struct {
            char name[32];
            uint16_t min_version, max_version, max_region, max_rings[2];
            uint8_t max_log2_slots;
        } hello;
        struct { uint16_t version; uint32_t id; uint8_t mode; } init;
        struct { uint16_t index; uint64_t size; } region;
        struct { uint16_t flags, index, region; uint32_t offset; uint8_t log2_slots; } ring;
        struct { uint32_t code; char reason[96]; } disconnect;
    };
};
#pragma pack(pop)

struct memif_descriptor {
    uint16_t flags, region;
    uint32_t length, offset, metadata;
};

/* In both directions the client moves `head`, and the server follows with `tail`. */
struct memif_ring {
    uint32_t cookie;
    uint16_t flags, head;
    _Alignas(64) uint16_t tail;
    _Alignas(64) struct memif_descriptor slots[];
};
