/* A frame sits in one mbuf, or is on loan: the mbuf has only its start, and the rest lies where it arrived.
 *
 * Most packets need nothing but their headers, so a loan lets the payload be copied once, from port to port.
 * `pkt_len` is the frame's length and `data_len` what the mbuf holds. A loan ends with its burst. */
#pragma once

#include <string.h>

#include <rte_mbuf_core.h>

#include "pipeline.h"

/* What the mbuf gets of a frame on loan. The translator's common paths read no further. */
enum { FRAME_HEAD = 128 };

/* The address of the rest is kept in the field that DPDK leaves to the application. */
INLINE void frame_set_rest(struct rte_mbuf *packet, const u8 *rest)
{
    _Static_assert(sizeof packet->hash >= sizeof rest, "an address must fit");
    memcpy(&packet->hash, &rest, sizeof rest);
}

INLINE const u8 *frame_rest(const struct rte_mbuf *packet)
{
    const u8 *rest;
    memcpy(&rest, &packet->hash, sizeof rest);
    return rest;
}

/* Ends the loan, if there is one. */
INLINE void frame_complete(struct rte_mbuf *packet)
{
    if (packet->data_len < packet->pkt_len) {
        u8 *end = (u8 *)packet->buf_addr + packet->data_off + packet->data_len;
        memcpy(end, frame_rest(packet), packet->pkt_len - packet->data_len);
        packet->data_len = packet->pkt_len;
    }
}
