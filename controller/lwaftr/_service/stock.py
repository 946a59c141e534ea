"""Which of a pool's port sets may be given out.

One that was removed *rests* until the pool's time has passed and every switch holds its removal. That is
read from the log, so it is the same on every node and after a restart, however the softwire was removed.
Sets of PSIDs are the bits of an integer.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Collection
from functools import reduce
from operator import neg, or_
from typing import NamedTuple

from lwaftr._domain import BindingTable, Pool, Softwire, usable_psids
from lwaftr._state import Touch, unpack

_EVERY_PSID = -1


class Counts(NamedTuple):
    """`softwires` are all those on the pool's addresses. The others count port sets that it may give out."""

    size: int
    softwires: int
    free: int
    resting: int


class Stock:
    def __init__(self, pool: Pool, rfc_port_exclusion: bool) -> None:
        self.pool = pool
        self._usable = sum(1 << psid for psid in usable_psids(pool.layout, rfc_port_exclusion))
        # All that may have a free port set, and the lowest last.
        self._open = list(reversed(pool.addresses))
        self._queue: deque[tuple[int, int, int]] = deque()
        self._resting: dict[int, list[int]] = {}

    def _bits(self, softwires: Collection[Softwire]) -> int:
        """One with another layout could share ports with any of ours."""
        if softwires and next(iter(softwires)).layout != self.pool.layout:
            return _EVERY_PSID
        return sum(1 << softwire.psid for softwire in softwires)

    def note(self, touch: Touch) -> None:
        """A removal. They must come in the log's order."""
        self._queue.append((touch.revision, touch.time, touch.ipv4))
        self._resting.setdefault(touch.ipv4, []).append(self._bits(list(unpack(touch.removed))))

    def release(self, now: int, held_everywhere: int, table: BindingTable) -> None:
        """End the rests that are over, and pass over the lowest addresses while they are full."""
        queue, long_ago = self._queue, now - self.pool.rest * 1_000_000
        reopened = set()
        while queue and queue[0][0] <= held_everywhere and queue[0][1] <= long_ago:
            reopened.add(ipv4 := queue.popleft()[2])
            del self._resting[ipv4][0]
            if not self._resting[ipv4]:
                del self._resting[ipv4]
        for ipv4 in sorted(reopened, reverse=True):
            at = bisect_left(self._open, -ipv4, key=neg)
            if self._open[at : at + 1] != [ipv4]:
                self._open.insert(at, ipv4)
        while self._open and not self._free(self._open[-1], table):
            self._open.pop()

    def _unbound(self, ipv4: int, table: BindingTable) -> int:
        return self._usable & ~self._bits(table.on_address(ipv4))

    def _free(self, ipv4: int, table: BindingTable) -> int:
        return self._unbound(ipv4, table) & ~reduce(or_, self._resting.get(ipv4, ()), 0)

    def next_free(self, stored: BindingTable, pending: BindingTable) -> tuple[int, int] | None:
        """The lowest address and PSID. `pending` also has the changes that are not in the log yet."""
        for ipv4 in reversed(self._open):
            if free := self._free(ipv4, stored) & self._unbound(ipv4, pending):
                return ipv4, (free & -free).bit_length() - 1
        return None

    @property
    def is_resting(self) -> bool:
        return bool(self._queue)

    def resting(self) -> dict[int, int]:
        return {ipv4: reduce(or_, each) for ipv4, each in self._resting.items()}

    def count(self, table: BindingTable, resting: dict[int, int]) -> Counts:
        """It takes long, so it uses nothing that changes: `resting` is what that method gave."""
        addresses = self.pool.addresses
        unbound = sum(self._unbound(ipv4, table).bit_count() for ipv4 in addresses)
        kept = sum((self._unbound(ipv4, table) & bits).bit_count() for ipv4, bits in resting.items())
        softwires = sum(len(table.on_address(ipv4)) for ipv4 in addresses)
        return Counts(len(addresses) * self._usable.bit_count(), softwires, unbound - kept, kept)
