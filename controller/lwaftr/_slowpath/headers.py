"""Frames as they pass between pipeline and slow path: `punt_t` and `reentry_t` of p4src/core/headers.p4."""

import struct
from typing import NamedTuple

from lwaftr._tables import REENTRY_ETHER_TYPE, Reason, Side, Step

_PUNT, _REENTRY = struct.Struct("!BBxBHHHHH"), struct.Struct("!8xHBBH")


class Punt(NamedTuple):
    """An untagged frame for the slow path."""

    frame: bytes
    reason: Reason
    side: Side = Side.IPV4
    to_pool: bool = False
    port_mask: int = 0
    foreign_port: int = 0
    br: int = 0
    arrived_br: int = 0

    def pack(self) -> bytes:
        return _PUNT.pack(*self[1:], REENTRY_ETHER_TYPE) + self.frame


class Injection(NamedTuple):
    """An untagged frame for the pipeline."""

    frame: bytes
    side: Side
    step: Step
    quoted_port: int = 0

    def pack(self) -> bytes:
        return _REENTRY.pack(self.quoted_port, self.side, self.step, REENTRY_ETHER_TYPE) + self.frame

    @classmethod
    def unpack(cls, data: bytes) -> "Injection":
        quoted_port, side, step, _ = _REENTRY.unpack_from(data)
        return cls(data[_REENTRY.size :], Side(side), Step(step), quoted_port)
