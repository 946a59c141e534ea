/* Cuts a frame that an offload has merged (GSO, GRO) into the TCP segments or UDP datagrams that a wire carries.
 *
 * They may lie in IPv4, IPv6, or IP tunnels of either. DPDK's own library has no IPv6 and makes no checksums. */
#pragma once

#include "support.h"

enum { MAX_IP_LAYERS = 3 };

struct cutter {
    const u8 *frame;
    u32 size, at; /* The payload from `at` is still to be cut. */
    u32 segment_payload, n_cut;
    u32 n_layers, layers[MAX_IP_LAYERS], transport, payload; /* Where each starts. */
    u8 protocol;
};

/* False unless the frame holds `protocol` in a way that is understood, and each segment would fit in `room`. */
bool cutter_start(struct cutter *cutter, const u8 *frame, u32 size, u8 protocol, u32 segment_payload, u32 room);

static inline bool cutter_done(const struct cutter *cutter)
{
    return cutter->at >= cutter->size;
}

/* Writes the next segment, with its checksums, and returns its length. */
u32 cutter_next(struct cutter *cutter, u8 *segment);

/* For a frame that comes with no word on its offloads. A sender that leaves a TCP or UDP checksum to hardware
 * puts the pseudo-header's sum in its place. If a right checksum has that value by chance, it stays as it is. */
void finish_checksum_if_begun(u8 *frame, u32 size);
