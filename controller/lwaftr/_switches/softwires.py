"""Makes a switch's softwire, address and BR tables hold a set of bindings.

Writes are not atomic, and the controller can die between any two. Their order keeps one promise at every
moment: a port belongs to the subscriber who held it before, to the one who holds it after, or to nobody.

1. New BR addresses get unused indices, and addresses that exclude more ports start doing so.
2. Old softwires go, except under a port mask that is about to be replaced.
3. New softwires come. Those with a new mask are in no packet's way yet, as the mask is part of the key.
4. The addresses change, each in one write that moves all its ports from the old softwires to the new.
5. The softwires under replaced masks go, and then the BR addresses that nothing refers to.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice
from typing import Any

from lwaftr._domain import Change, PortLayout, Settings, Softwire
from lwaftr._p4runtime import DELETE, INSERT, MODIFY, Tables, Write
from lwaftr._tables import addresses as address_tables
from lwaftr._tables import brs
from lwaftr._tables import softwires as rows

Key = rows.Key
softwire_key = rows.key
_ADDRESS_TABLES = address_tables.TABLES
_CHUNK = 10_000

Parameters = tuple[int, int]


@dataclass(slots=True)
class _Plan:
    inserts: list[Softwire] = field(default_factory=list)
    modifies: list[Softwire] = field(default_factory=list)
    deletes: list[Key] = field(default_factory=list)
    # The port mask and first port of every address that may change, or None if it goes.
    addresses: dict[int, Parameters | None] = field(default_factory=dict)


class SoftwireTables:
    """One connection's knowledge of those tables. After a failed write, start again with a new one."""

    def __init__(self, tables: Tables, capacity: int) -> None:
        self._tables, self._capacity = tables, capacity
        self._rows = 0
        self._addresses: dict[object, dict[int, Parameters]] = {name: {} for name in _ADDRESS_TABLES}
        self._address_users: Counter[int] = Counter()
        self._br_indices: dict[int, int] = {}
        self._br_users: Counter[int] = Counter()
        self.remaining = 0
        """How many softwire rows are still to be written."""

    async def reconcile(self, softwires: list[Softwire], settings: Settings, empty: bool) -> None:
        """Compare all that the switch holds with `softwires`, and write what differs."""
        plan = _Plan()
        wanted: dict[int, Softwire] = {}
        parameters = _parameters_by_layout(settings)
        self.remaining = len(softwires)
        for start in range(0, len(softwires), _CHUNK):
            chunk = softwires[start : start + _CHUNK]
            self._count_users(chunk, 1)
            plan.addresses.update({s.ipv4: parameters(s) for s in chunk})
            if not empty:
                wanted.update({_packed(*softwire_key(s)): s for s in chunk})
            await asyncio.sleep(0)
        if empty:
            plan.inserts = softwires
        else:
            await self._read_back(wanted, plan)
        await self._carry_out(plan)

    async def apply(self, change: Change, settings: Settings) -> None:
        plan = _Plan()
        parameters = _parameters_by_layout(settings)
        self._count_users(change.removed, -1)
        self._count_users(change.added, 1)
        leaving = {_packed(*softwire_key(softwire)): softwire for softwire in change.removed}
        for softwire in change.removed:
            if not self._address_users[softwire.ipv4]:
                plan.addresses[softwire.ipv4] = None
                del self._address_users[softwire.ipv4]
        for done, softwire in enumerate(change.added, 1):
            plan.addresses[softwire.ipv4] = parameters(softwire)
            replaced = leaving.pop(_packed(*softwire_key(softwire)), None) if leaving else None
            (plan.modifies if replaced else plan.inserts).append(softwire)
            if not done % _CHUNK:
                await asyncio.sleep(0)
        plan.deletes = [softwire_key(softwire) for softwire in leaving.values()]
        await self._carry_out(plan)

    def _count_users(self, softwires: Iterable[Softwire], step: int) -> None:
        addresses, brs = self._address_users, self._br_users
        for softwire in softwires:
            addresses[softwire.ipv4] += step
            brs[softwire.br] += step

    async def _read_back(self, wanted: dict[int, Softwire], plan: _Plan) -> None:
        br_addresses = {
            key.br: action.address for key, action in (await self._tables.load(brs.ADDRESSES)).items()
        }
        self._br_indices = {address: index for index, address in br_addresses.items()}
        await self._tables.load(brs.INDICES)
        for table in _ADDRESS_TABLES:
            held = self._addresses[table]
            async for found in self._tables.read(table):
                for (address,), action in found:
                    held[address] = action
                    plan.addresses.setdefault(address, None)
        async for chunk in self._tables.read(rows.TABLE):
            self._rows += len(chunk)
            for key, (b4, br_index) in chunk:
                softwire = wanted.pop(_packed(*key), None)
                if softwire is None:
                    plan.deletes.append(key)
                elif softwire.b4 != b4 or self._br_indices.get(softwire.br) != br_index:
                    plan.modifies.append(softwire)
        plan.inserts = list(wanted.values())

    async def _carry_out(self, plan: _Plan) -> None:
        self.remaining = len(plan.inserts) + len(plan.modifies) + len(plan.deletes)
        await self._set_br_addresses(self._br_indices.keys() | set(+self._br_users))
        await self._forget_settled_addresses(plan)
        await self._set_addresses(plan, lambda old, new: new is not None and _narrows(old, new))

        late: list[Key] = []
        early: list[Key] = []
        for done, key in enumerate(plan.deletes, 1):
            (late if self._under_replaced_mask(key, plan) else early).append(key)
            if not done % _CHUNK:
                await asyncio.sleep(0)
        if self._rows - len(early) + len(plan.inserts) > self._capacity:
            # There is no room for both layouts at once, so those addresses pause instead.
            early, late = plan.deletes, []
        await self._tables.write(self._deletes(early))
        await self._tables.write(chain(self._binds(MODIFY, plan.modifies), self._binds(INSERT, plan.inserts)))
        await self._set_addresses(plan, lambda _, new: new is None)
        await self._set_addresses(plan, lambda _, new: new is not None)
        await self._tables.write(self._deletes(late))
        self._rows += len(plan.inserts) - len(plan.deletes)

        self._br_users = +self._br_users
        await self._set_br_addresses(set(self._br_users))

    async def _forget_settled_addresses(self, plan: _Plan) -> None:
        destinations, sources = self._addresses.values()
        due: dict[int, Parameters | None] = {}
        for done, (address, new) in enumerate(plan.addresses.items(), 1):
            if destinations.get(address) != new or sources.get(address) != new:
                due[address] = new
            if not done % _CHUNK:
                await asyncio.sleep(0)
        plan.addresses = due

    def _under_replaced_mask(self, key: Key, plan: _Plan) -> bool:
        address, _, mask = key
        new = plan.addresses.get(address)
        in_use = any(held.get(address, (None,))[0] == mask for held in self._addresses.values())
        return in_use and new is not None and new[0] != mask

    def _deletes(self, keys: list[Key]) -> Iterator[bytes]:
        for key in keys:
            self.remaining -= 1
            yield self._tables.schema.update(Write(DELETE, rows.TABLE, key))

    def _binds(self, kind: Any, softwires: list[Softwire]) -> Iterator[bytes]:
        update, indices = self._tables.schema.update, self._br_indices
        for softwire in softwires:
            self.remaining -= 1
            yield update(Write(kind, rows.TABLE, softwire_key(softwire), rows.bind(softwire, indices)))

    async def _set_addresses(
        self, plan: _Plan, due: Callable[[Parameters | None, Parameters | None], bool]
    ) -> None:
        def updates(chunk: list[tuple[int, Parameters | None]]) -> Iterator[bytes]:
            update = self._tables.schema.update
            for table in _ADDRESS_TABLES:
                held = self._addresses[table]
                for address, new in chunk:
                    old = held.get(address)
                    if old == new or not due(old, new):
                        continue
                    if new is None:
                        del held[address]
                        yield update(Write(DELETE, table, address_tables.Key(address)))
                    else:
                        held[address] = new
                        yield update(
                            Write(MODIFY if old else INSERT, table, address_tables.Key(address), new)
                        )

        addresses = iter(plan.addresses.items())
        while chunk := list(islice(addresses, _CHUNK)):
            await self._tables.write(updates(chunk))
            await asyncio.sleep(0)

    async def _set_br_addresses(self, addresses: set[int]) -> None:
        """Index 0 is never given out: the pipeline reads it as "no softwire"."""
        held = self._tables.held
        if addresses == self._br_indices.keys() and len(held(brs.INDICES)) == len(addresses):
            return
        taken = set(self._br_indices.values())
        free = (index for index in count(1) if index not in taken)
        self._br_indices = {address: self._br_indices.get(address) or next(free) for address in addresses}
        pairs = self._br_indices.items()
        # `br_addresses` is the record, so it is the first to gain a row and the last to lose one.
        by_index = {brs.Index(index): brs.Address(address) for address, index in pairs}
        await self._tables.hold(brs.ADDRESSES, {**held(brs.ADDRESSES), **by_index})
        await self._tables.hold(
            brs.INDICES, {brs.Address(address): brs.Index(index) for address, index in pairs}
        )
        await self._tables.hold(brs.ADDRESSES, by_index)


def _packed(address: int, port: int, mask: int) -> int:
    return address << 32 | port << 16 | mask


def _narrows(old: Parameters | None, new: Parameters) -> bool:
    return old is not None and old[0] == new[0] and old[1] < new[1]


def _parameters_by_layout(settings: Settings) -> Callable[[Softwire], Parameters]:
    known: dict[tuple[int, ...], Parameters] = {}

    def parameters(softwire: Softwire) -> Parameters:
        layout = softwire[2:4]
        if layout not in known:
            known[layout] = address_tables.sharing(PortLayout(*layout), settings.behaviour.rfc_port_exclusion)
        return known[layout]

    return parameters
