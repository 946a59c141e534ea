"""Brings one connected switch's softwire, address and BR tables to the newest bindings, in rounds.

All that it keeps is which addresses are behind, and what the switch holds for each. A round takes some of
them straight to the newest revision, so a small change overtakes a large one.

Before a round the switch's record names the revision that is about to be written, so a later connection
knows which rows are in doubt, and reads only those.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from itertools import chain, count

from lwaftr._domain import BindingTable, Revision, Sizes
from lwaftr._p4runtime import Step, Tables, difference
from lwaftr._state import Store
from lwaftr._switches.survey import survey
from lwaftr._tables import BINDS, AddressRows, Intent, address_rows, brs, plan_writes, record

_ROUND = 4000
# While an empty switch is filled, no small change waits for a round to end.
_FILLING_ROUNDS = 8


class BindingWriter:
    """Lives for one connection, and only until a write fails. It starts from an empty switch."""

    def __init__(self, tables: Tables, sizes: Sizes) -> None:
        self._tables, self._sizes = tables, sizes
        self._bindings, self._rule = BindingTable(), True
        self._revision: Revision | None = None
        # For each address, what the switch holds and its share of `remaining`.
        self._behind: OrderedDict[int, tuple[AddressRows, int]] = OrderedDict()
        self._urgent: dict[int, None] = {}
        self._writing: list[int] = []
        self._touched: set[int] | None = None  # since `check` began
        self._rows = self._addresses = 0
        self._filling = True
        self._caught_up = False  # by the last round
        self._br_addresses: dict[brs.Index, brs.Address] = {}
        self._br_indices: dict[int, int] = {}
        self._record: dict[brs.Index, brs.Address] = {}
        self._whole: int | None = None  # the last revision that the switch is known to hold whole
        self.remaining = 0
        """The softwires on the addresses that are behind."""
        self.unchecked = False
        """The switch's record was believed, and `check` has not compared the tables with it yet."""

    async def adopt(
        self, intent: Intent, revision: Revision | None, store: Store | None, by_key: int
    ) -> None:
        """Learn what a switch holds: from its record and the log of `store`, or else by reading all of it.

        `by_key` is how many rows in doubt may be read by their keys.
        """
        self._filling = False
        self._br_addresses = dict(await self._tables.load(brs.ADDRESSES))
        await self._tables.load(brs.INDICES)
        if noted := self._br_addresses.pop(record.KEY, None):
            self._record = {record.KEY: noted}
        self._br_indices = {row.address: key.br for key, row in self._br_addresses.items()}
        self._bindings, self._rule, doubtful = intent.bindings, intent.rfc_port_exclusion, None
        if noted and store and revision:
            newest, whole = record.decode(noted)
            trail = await asyncio.to_thread(store.trail, whole, newest, revision.number, by_key)
            if trail:
                self._bindings = await asyncio.to_thread(intent.bindings.changed, *trail.way_back)
                self._rule, doubtful = trail.rfc_port_exclusion, trail.doubtful
                self._whole, self.unchecked = whole, True
        found = await survey(self._tables, self._bindings, self._rule, self._br_indices, doubtful)
        self._rows, self._addresses = len(self._bindings), len(self._bindings.addresses)
        for ipv4, held in found.items():
            expected = len(self._bindings.on_address(ipv4))
            self._rows += held.size - expected
            self._addresses += any(held.sharing) - bool(expected)
            self._fall_behind(ipv4, held, expected)

    def want(self, intent: Intent, revision: Revision | None, urgent: Iterable[int] | None = None) -> None:
        """`urgent` are the addresses of a small change, which must be all that differ."""
        old, new = self._bindings, intent.bindings
        if urgent is not None:
            self._urgent |= (changed := dict.fromkeys(urgent))
        elif self._rule != intent.rfc_port_exclusion:
            changed = dict.fromkeys(chain(old.addresses, new.addresses))
        else:
            changed = dict.fromkeys(old.addresses_changed_in(new))
        for ipv4 in changed:
            if ipv4 not in self._behind:
                self._fall_behind(ipv4, address_rows(old, self._rule, ipv4), len(new.on_address(ipv4)))
        if self._touched is not None:
            self._touched.update(changed)
        self._bindings, self._rule, self._revision = new, intent.rfc_port_exclusion, revision

    def _fall_behind(self, ipv4: int, held: AddressRows, wanted: int) -> None:
        self._behind[ipv4] = held, (weight := max(1, held.size, wanted))
        self.remaining += weight

    async def write_round(
        self, before_binding: Callable[[Step], Awaitable[Step]] | None = None
    ) -> tuple[bool, bool]:
        """Say whether the switch now holds the small changes that it was told before this call, and all."""
        bindings, revision, room = self._bindings, self._revision, self._sizes.softwires - self._rows
        moves = self._take()
        urgent_done, all_done = not self._urgent, not self._behind
        in_transit = self._br_indices.keys() | bindings.br_addresses
        await self._note(revision, len(in_transit))
        await self._hold_brs(in_transit)
        steps = plan_writes(moves, self._br_indices, room)
        if before_binding and steps[BINDS]:
            steps[BINDS] = await before_binding(steps[BINDS])
        await self._tables.carry_out(steps)
        self._writing = []
        if all_done:
            self._filling = False
            await self._hold_brs(bindings.br_addresses)
            self._whole = revision and revision.number
            # After a single round little is in doubt, and the next round's record will do.
            if not self._caught_up:
                await self._note(revision, len(self._br_indices))
        self._caught_up = all_done
        return urgent_done, all_done

    async def write_all(self) -> None:
        while not (await self.write_round())[1]:
            pass

    async def rest(self) -> None:
        """With nothing to write, leave a record that has nothing in doubt."""
        await self._note(self._revision, len(self._br_indices))

    def _take(self) -> list[tuple[int, AddressRows, AddressRows]]:
        """An address that needs more room than there is waits for those that make some."""
        moves = []

        def take(ipv4: int) -> int:
            held, weight = self._behind[ipv4]
            wanted = address_rows(self._bindings, self._rule, ipv4)
            rows, addresses = wanted.size - held.size, any(wanted.sharing) - any(held.sharing)
            no_row = rows > 0 and self._rows + rows > self._sizes.softwires
            if no_row or (addresses > 0 and self._addresses >= self._sizes.addresses):
                self._behind.move_to_end(ipv4)
                return 1
            del self._behind[ipv4]
            self._urgent.pop(ipv4, None)
            self._rows, self._addresses = self._rows + rows, self._addresses + addresses
            self.remaining -= weight
            moves.append((ipv4, held, wanted))
            return weight

        for ipv4 in list(self._urgent):
            take(ipv4)
        taken, most = 0, _ROUND * (_FILLING_ROUNDS if self._filling else 1)
        while self._behind and taken < most:
            taken += take(next(iter(self._behind)))
        self._writing = [ipv4 for ipv4, _, _ in moves]
        return moves

    async def _note(self, revision: Revision | None, br_count: int) -> None:
        """A switch without a record is read whole, so it is safe to give the row up to a BR address."""
        wanted = {}
        if revision and br_count < self._tables.schema.codec(brs.ADDRESSES).size:
            wanted[record.KEY] = record.encode(record.Record(revision, self._whole))
        await self._tables.carry_out(difference(brs.ADDRESSES, self._record, wanted), counted=False)
        self._record = wanted

    async def _hold_brs(self, wanted: Iterable[int]) -> None:
        """An index is given again only after a round that left no softwire referring to it."""
        tables, indices = self._tables, self._br_indices
        if wanted == indices.keys() and len(tables.held(brs.INDICES)) == len(indices):
            return
        free = (index for index in count(1) if brs.Index(index) not in self._br_addresses)
        indices = {address: indices.get(address) or next(free) for address in wanted}
        rows = {brs.Index(index): brs.Address(address) for address, index in indices.items()}
        gone, new = difference(brs.ADDRESSES, self._br_addresses, rows)
        # `br_addresses` says which indices are taken, so it gains a row first and loses one last.
        await tables.carry_out([new])
        await tables.hold(brs.INDICES, {address: index for index, address in rows.items()})
        await tables.carry_out([gone])
        self._br_addresses, self._br_indices = rows, indices

    async def check(self) -> Mapping[int, AddressRows]:
        """Read all the tables while rounds go on, and return the addresses that are not as they should be."""
        self._touched = touched = {*self._behind, *self._writing}
        found = await survey(self._tables, self._bindings, self._rule, self._br_indices)
        self._touched, self.unchecked = None, False
        return {ipv4: held for ipv4, held in found.items() if ipv4 not in touched}
