"""Gives a B4 the next free port set of a pool, or the one that it has.

The choice is made by a planner, at the head of the log and under its lock, so no two nodes make the same.
To be quick there, the allocator keeps an index of the B4s and each pool's stock, which follow the log.
Nothing is built before the first request, and long work is done in a thread before the planner is queued.
"""

import asyncio
import threading
import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from ipaddress import IPv6Network
from typing import NamedTuple

from lwaftr._domain import (
    BindingTable,
    Change,
    ConflictError,
    Pool,
    Records,
    Softwire,
    Step,
    b4_in,
    derived_from,
)
from lwaftr._service import pools, references
from lwaftr._service.stock import Counts, Stock
from lwaftr._service.transactions import Receipt, Transactions
from lwaftr._state import Touch


class Wish(NamedTuple):
    """`b4` is an address, as a /128, or else the prefix from which the B4 makes its address."""

    b4: IPv6Network
    pool: str | None
    reference: str | None

    def fits(self, softwire: Softwire) -> bool:
        return softwire.b4 == b4_in(self.b4, softwire.ipv4, softwire.psid)


class _Moment(NamedTuple):
    table: BindingTable
    records: Records
    rfc_port_exclusion: bool
    revision: int
    held_everywhere: int


class _B4Index:
    """By the prefix that a B4's address is made from, or else by the address. Few B4s have two softwires."""

    def __init__(self) -> None:
        self._first: dict[int, Softwire] = {}
        self._others: dict[int, set[Softwire]] = {}

    def apply(self, change: Change) -> None:
        for softwire in change.removed:
            key = derived_from(softwire) or softwire.b4
            if not (others := self._others.get(key)):
                del self._first[key]
            elif softwire in others:
                others.remove(softwire)
            else:
                self._first[key] = others.pop()
        for softwire in change.added:
            key = derived_from(softwire) or softwire.b4
            if self._first.setdefault(key, softwire) is not softwire:
                self._others.setdefault(key, set()).add(softwire)

    def near(self, b4: int) -> Iterator[Softwire]:
        """All that a B4 with this address, or with a prefix that begins at it, can hold."""
        for key in {b4, b4 >> 64 << 64}:
            if key in self._first:
                yield self._first[key]
                yield from self._others.get(key, ())


class Allocator:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._preparing, self._lock = asyncio.Lock(), threading.Lock()
        self._at = _Moment(BindingTable(), Records(), True, 0, 0)
        self._index = _B4Index()
        self._stocks: list[Stock] = []

    async def allocate(self, wish: Wish, dry_run: bool) -> tuple[Softwire, Receipt]:
        def plan(table: BindingTable, records: Records) -> Step:
            with self._lock:
                self._follow(self._present()._replace(records=records))
                held = self._held(wish, table, records)
                chosen.append(softwire := held or self._next(wish, table, records))
            edits = references.setting(table, records, softwire, wish.reference, overwrite=False)
            return Step(Change([], [] if held else [softwire]), edits)

        def prepare(moment: _Moment) -> None:
            with self._lock:
                self._follow(moment)

        chosen: list[Softwire] = []
        async with self._preparing:
            if self._is_behind(moment := self._present()):
                await asyncio.to_thread(prepare, moment)
        receipt = await self._transactions.edit(plan, dry_run)
        return chosen[-1], receipt

    async def survey(self) -> list[tuple[Pool, Counts]]:
        def count(moment: _Moment) -> list[tuple[Pool, Counts]]:
            with self._lock:
                self._follow(moment)
                table, stocks = self._at.table, [(each, each.resting()) for each in self._stocks]
            return [(each.pool, each.count(table, resting)) for each, resting in stocks]

        async with self._preparing:
            return await asyncio.to_thread(count, self._present())

    def _present(self) -> _Moment:
        head = self._transactions
        rule = head.intent.rfc_port_exclusion
        return _Moment(head.table, head.records, rule, head.revision.number, head.held_everywhere)

    def _is_behind(self, moment: _Moment) -> bool:
        return moment.revision > self._at.revision or self._needs_new_stocks(moment)

    def _needs_new_stocks(self, moment: _Moment) -> bool:
        """A switch that comes back with old rows makes port sets rest again."""
        at = self._at
        return (
            moment.records.of(pools.KIND) is not at.records.of(pools.KIND)
            or moment.rfc_port_exclusion != at.rfc_port_exclusion
            or moment.held_everywhere < at.held_everywhere
        )

    def _follow(self, moment: _Moment) -> None:
        at, store, now = self._at, self._transactions.store, time.time_ns() // 1000
        if moment.revision < at.revision:
            return
        touches = (
            store.touches(at.revision, None, moment.revision) if 0 < at.revision < moment.revision else []
        )
        changed = {each.ipv4 for each in touches}
        change = at.table.change_to(moment.table, changed) if at.revision else Change([], list(moment.table))
        if self._needs_new_stocks(moment):
            stocks = [Stock(pool, moment.rfc_port_exclusion) for pool in pools.stored(moment.records)]
            since = now - max((each.pool.rest for each in stocks), default=0) * 1_000_000
            touches = store.touches(moment.held_everywhere, since, moment.revision)
            self._stocks = stocks
        self._index.apply(change)
        self._note(touches)
        for stock in self._stocks:
            stock.release(now, moment.held_everywhere, moment.table)
        self._at = moment

    def _note(self, touches: Iterable[Touch]) -> None:
        for touch in touches:
            if touch.removed and (stock := self._stock_of(touch.ipv4)):
                stock.note(touch)

    def _stock_of(self, ipv4: int) -> Stock | None:
        after = bisect_right(self._stocks, ipv4, key=lambda each: each.pool.addresses.start)
        return self._stocks[after - 1] if after and ipv4 in self._stocks[after - 1].pool.addresses else None

    def _held(self, wish: Wish, table: BindingTable, records: Records) -> Softwire | None:
        b4, pending = int(wish.b4.network_address), table.altered
        found = [s for s in self._index.near(b4) if s.ipv4 not in pending]
        found += [s for ipv4 in pending for s in table.on_address(ipv4) if s.b4 >> 64 == b4 >> 64]
        held = sorted(filter(wish.fits, found))
        if held and wish.pool is not None:
            addresses = pools.named(records, wish.pool).addresses
            if not (inside := [s for s in held if s.ipv4 in addresses]):
                raise ConflictError(f"the B4 has {held[0].label} already, outside the pool {wish.pool}")
            return inside[0]
        return held[0] if held else None

    def _next(self, wish: Wish, table: BindingTable, records: Records) -> Softwire:
        if wish.pool is not None:
            pools.named(records, wish.pool)
        elif not self._stocks:
            raise ConflictError("there is no pool: add one with `lwaftr pool add`")
        stocks = [each for each in self._stocks if wish.pool in (None, each.pool.name)]
        for stock in stocks:
            if place := stock.next_free(self._at.table, table):
                return Softwire(*place, *stock.pool.layout, b4_in(wish.b4, *place), stock.pool.br)
        where = "any pool" if wish.pool is None else f"the pool {wish.pool}"
        resting = ": freed ones are still resting" if any(each.is_resting for each in stocks) else ""
        raise ConflictError(f"there is no free port set in {where}{resting}")
