"""The stage `counters` on one switch: gives each new softwire an account, and reads what is counted there.

The controller does not remember whose an account is: the softwire's row says so. Accounts are given out in
order, and the switch records how far that has gone. Once all have been, the rows say which are free again.
"""

import asyncio
import contextlib
import struct
import time
from collections.abc import AsyncIterator, Collection, Iterator
from itertools import islice
from typing import NamedTuple

from lwaftr._domain import BindingTable, Extra, Instance, Softwire, Target, Traffic, is_counting
from lwaftr._p4runtime import Inserts, Tables, Write
from lwaftr._slowpath import Injection
from lwaftr._switches.stage import Stage
from lwaftr._tables import Intent, Side, Step, accounts, settings, softwires

_RESERVED_AHEAD = 1024
# BMv2's queues hold 64 packets.
_QUESTIONS, _ANSWER_SECONDS = 32, 1.0


class Usage(NamedTuple):
    """`last_seen` is when its B4 last sent a packet, in seconds of Unix time."""

    down: Traffic = Traffic()
    up: Traffic = Traffic()
    last_seen: float | None = None


class Accounts(Stage):
    EXTRA, TABLES = Extra.COUNTERS, (accounts.SWITCH, accounts.RESERVED, accounts.SOFTWIRES)

    def __init__(self, tables: Tables, target: Target) -> None:
        super().__init__(tables, target)
        self._capacity = accounts.capacity(target.sizes)
        self._next = self._reserved = 1
        self._free: Iterator[int] = iter(())
        self._asking, self._answered = asyncio.Lock(), asyncio.Event()
        self._seen: dict[int, float | None] = {}

    async def survey(self) -> None:
        await self._tables.load(accounts.SWITCH)
        rows = await self._tables.load(accounts.RESERVED)
        self._next = self._reserved = max((row.first_unused for row in rows.values()), default=1)

    async def hold(self, intent: Intent, instance: Instance) -> None:
        sides = (0, 1) if is_counting(intent.records) else ()
        await self._tables.hold(accounts.SWITCH, {settings.Key(side): accounts.Count() for side in sides})

    async def before_binding(self, intent: Intent, binds: Inserts | list[Write]) -> Inserts | list[Write]:
        given = list(range(self._next, min(self._next + len(binds), self._capacity)))
        self._next += len(given)
        if self._next > self._reserved:
            self._reserved = min(self._next + _RESERVED_AHEAD, self._capacity)
            row = {settings.Key(0): accounts.Reserve(self._reserved)}
            await self._tables.hold(accounts.RESERVED, row, counted=False)
        if missing := len(binds) - len(given):
            given += await self._reuse(missing, given)
        if isinstance(binds, Inserts):
            column = struct.pack(f"!{len(given)}I", *given)
            return Inserts(accounts.SOFTWIRES, len(binds), [*binds.columns, column])
        return [
            Write(kind, accounts.SOFTWIRES, key, accounts.Bind(b4, br, account))
            for (kind, _, key, (b4, br)), account in zip(binds, given, strict=True)
        ]

    async def _reuse(self, count: int, promised: Collection[int]) -> list[int]:
        found = list(islice(self._free, count))
        if len(found) < count:
            used = bytearray(self._capacity)
            for account in promised:
                used[account] = True
            async for rows in self._tables.read(accounts.SOFTWIRES):
                for _, bind in rows:
                    used[bind.account] = True
            self._free = (account for account in range(1, self._capacity) if not used[account])
            found = list(islice(self._free, count))
        await self._tables.clear_counter(
            accounts.COUNTER, (c for each in found for c in accounts.cells(each))
        )
        # Only a round with more softwires than there are spare accounts leaves any uncounted.
        return found + [0] * (count - len(found))

    async def usage(self, wanted: Collection[Softwire]) -> dict[Softwire, Usage]:
        """A softwire that the switch does not hold yet is left out, since its row is another holder's."""
        by_key, found = {softwires.key(each): each for each in wanted}, dict[Softwire, Usage]()
        async for rows in self._tables.read(accounts.SOFTWIRES, by_key):
            held = {bind.account: by_key[key] for key, bind in rows if bind.b4 == by_key[key].b4}
            cells = [cell for account in held for cell in accounts.cells(account)]
            counted = await self._tables.read_counter(accounts.COUNTER, cells)
            traffic = {account: accounts.traffic(account, counted) for account in held}
            # The time in an account that has counted nothing from its B4 is an earlier holder's.
            seen = await self._last_seen([account for account, (_, up) in traffic.items() if any(up)])
            found |= {held[account]: Usage(*ways, seen.get(account)) for account, ways in traffic.items()}
        return found

    async def forwarded(self, bindings: BindingTable) -> AsyncIterator[tuple[Softwire, int]]:
        """The softwires that have forwarded anything, with their bytes both ways."""
        async for rows in self._tables.read(accounts.SOFTWIRES):
            cells = [cell for _, bind in rows for cell in accounts.cells(bind.account)[::2]]
            counted = await self._tables.read_counter(accounts.COUNTER, cells)
            octets = [counted[cell][1] if cell in counted else 0 for cell in cells]
            for (key, bind), down, up in zip(rows, octets[::2], octets[1::2], strict=True):
                softwire = bindings.get(key.address, softwires.psid(key)) if down or up else None
                if softwire and softwire.b4 == bind.b4:
                    yield softwire, down + up

    async def _last_seen(self, asked: list[int]) -> dict[int, float | None]:
        seen: dict[int, float | None] = {}
        for start in range(0, len(asked), _QUESTIONS):
            async with self._asking:
                self._seen = dict.fromkeys(asked[start : start + _QUESTIONS])
                self._answered.clear()
                for account in self._seen:
                    question = accounts.question(account)
                    self._tables.send(
                        Injection(question, Side.IPV4, Step.MESSAGE, accounts.QUESTION_PORT).pack()
                    )
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._answered.wait(), _ANSWER_SECONDS)
                seen |= self._seen
        return seen

    def receive(self, punt: bytes) -> None:
        if (answer := accounts.answer(punt)) and answer[0] in self._seen:
            self._seen[answer[0]] = time.time() - answer[1]
            if None not in self._seen.values():
                self._answered.set()
