"""Puts fragments together, for either IP version, in bounded memory.

A datagram is a sorted list of pieces that never overlap, so it is whole when their sizes add up to its
end. Any contradiction discards all of it (RFC 5722), except an exact copy of a piece, which networks
make by accident. Datagrams are kept in order of age, and the oldest gives way when a limit is reached.
"""

from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from lwaftr._domain import Policy
from lwaftr._slowpath.context import Tally

MAX_BYTES = 64 << 20
# About what Python spends on keeping one datagram and one piece, so that tiny fragments are not free.
_DATAGRAM_COST, _PIECE_COST = 600, 160


class Piece(NamedTuple):
    """One fragment. `head` is all that comes before its share of the payload."""

    key: Hashable
    head: bytes
    offset: int
    payload: bytes
    more: bool
    congested: bool


class Whole(NamedTuple):
    """The first fragment's head, the whole payload, and whether any fragment had a congestion mark."""

    head: bytes
    payload: bytes
    congested: bool


@dataclass(slots=True)
class _Datagram:
    deadline: float
    pieces: list[tuple[int, bytes]] = field(default_factory=list)
    head: bytes = b""
    end: int | None = None
    received: int = 0
    cost: int = 0
    congested: bool = False

    def take(self, piece: Piece) -> bool:
        """Add a piece, unless it contradicts the others."""
        pieces, start, end = self.pieces, piece.offset, piece.offset + len(piece.payload)
        if start == end or end > 0xFFFF or (piece.more and end % 8):
            return False
        at = bisect_left(pieces, (start,))
        if at < len(pieces) and pieces[at] == (start, piece.payload):
            return piece.more == (end != self.end)
        if at and pieces[at - 1][0] + len(pieces[at - 1][1]) > start:
            return False
        if at < len(pieces) and (pieces[at][0] < end or not piece.more):
            return False
        if self.end is not None and end > self.end:
            return False
        pieces.insert(at, (start, piece.payload))
        if not start:
            self.head = piece.head
        if not piece.more:
            self.end = end
        self.received += end - start
        self.congested |= piece.congested
        return True


class Reassembler:
    """The unfinished datagrams of one side."""

    def __init__(self, version: str, timeout: float, tally: Tally, max_bytes: int = MAX_BYTES) -> None:
        self._datagrams: OrderedDict[Hashable, _Datagram] = OrderedDict()
        self._version, self._timeout, self._tally, self._max_bytes = version, timeout, tally, max_bytes
        self.bytes_held = 0

    def add(self, piece: Piece, policy: Policy, now: float) -> Whole | None:
        self._tally.event(f"in-{self._version}-frag-needs-reassembly")
        if not piece.offset and not piece.more:
            # An atomic fragment has nothing to do with others of its identification (RFC 6946).
            return Whole(piece.head, piece.payload, piece.congested)
        datagram = self._datagrams.get(piece.key)
        if datagram is None:
            datagram = self._datagrams[piece.key] = _Datagram(now + self._timeout)
        if not datagram.take(piece) or len(datagram.pieces) > policy.max_fragments:
            self._discard(piece.key, "invalid-reassembly")
            return None
        if datagram.received == datagram.end:
            self.bytes_held -= self._datagrams.pop(piece.key).cost
            return Whole(datagram.head, b"".join([data for _, data in datagram.pieces]), datagram.congested)
        cost = _DATAGRAM_COST + len(datagram.head) + datagram.received + _PIECE_COST * len(datagram.pieces)
        self.bytes_held += cost - datagram.cost
        datagram.cost = cost
        while len(self._datagrams) > policy.max_reassemblies or self.bytes_held > self._max_bytes:
            self._discard(next(iter(self._datagrams)), "random-evicted")
        return None

    def expire(self, now: float) -> None:
        while self._datagrams:
            key, oldest = next(iter(self._datagrams.items()))
            if oldest.deadline > now:
                return
            self._discard(key, "timed-out")

    def _discard(self, key: Hashable, cause: str) -> None:
        self.bytes_held -= self._datagrams.pop(key).cost
        self._tally.event(f"drop-{self._version}-frag-{cause}")
