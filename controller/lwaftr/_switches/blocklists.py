"""Keeps a switch's blocklists in step with the log's.

A change takes four steps: the rows' idle copy, the one write that makes it live, the other copy, and the
digest. The live copy is whole wherever that stops, so a controller that dies leaves no gap. Its successor
reads the rows only if the digest is not that of its own lists.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from hashlib import blake2b
from itertools import islice

from lwaftr._domain import Blocklist, Edit, Extra, Instance, Match, Records, Target, blocklists, make_prefix
from lwaftr._p4runtime import Tables, Write
from lwaftr._switches.stage import Stage
from lwaftr._tables import Intent, blocked, settings

_ROWS_A_ROUND, _FEW_BUCKETS = 10_000, 1000
_ENDS = {Match.SOURCE: (0,), Match.DESTINATION: (1,), Match.BOTH: (0, 1)}


def _digest(edits: Iterable[Edit]) -> int:
    """What the edits do to the digest, which is the exclusive or of each record's."""
    digest = 0
    for _, key, *values in edits:
        for value in filter(None, values):
            digest ^= int.from_bytes(blake2b(key.encode() + b"\0" + value, digest_size=16).digest())
    return digest


def _places(lists: dict[str, Blocklist], name: str) -> list[tuple[int, int]]:
    """The end of a packet and the bit, for each place in which a list has rows."""
    return [(end, 1 << lists[name].slot) for end in _ENDS[lists[name].match]] if name in lists else []


class Blocklists(Stage):
    EXTRA, TABLES = Extra.BLOCKLISTS, (blocked.GATE, *blocked.PREFIXES)

    def __init__(self, tables: Tables, target: Target) -> None:
        super().__init__(tables, target)
        self._ends = blocked.Rows(0), blocked.Rows(1)
        self._records, self._digest = Records(), 0
        self._names: dict[int, str] = {}
        """The lists whose hits the switch is counting, by their slots."""
        self._forwarding = self._unread = False
        self._job: AsyncIterator[None] | None = None

    async def survey(self) -> None:
        """The gate's row is there for as long as any other is. A first load writes the settings after us."""
        self._unread = bool(await self._tables.load(blocked.GATE))
        self._forwarding = bool(self._tables.held(settings.TABLE))

    async def hold(self, intent: Intent, instance: Instance) -> None:
        """A large change goes on over many rounds, so that bindings do not wait for it."""
        records = intent.records
        if self._unread or any(
            records.of(kind) is not self._records.of(kind) for kind in (blocklists.LISTS, blocklists.BUCKETS)
        ):
            await self._finish()
            edits = await asyncio.to_thread(self._records.edits_to, records, blocklists.BUCKETS)
            is_large = self._unread or len(edits) > _FEW_BUCKETS
            self._job = self._change(self._records, records, edits)
            self._records = records
            if not (is_large and self._forwarding):
                await self._finish()
        if self._job and await anext(self._job, self) is self:
            self._job = None
        self._forwarding, self.behind = True, self._job is not None

    async def hits(self) -> dict[str, int]:
        """The packets that each list has dropped."""
        names = self._names
        cells = await self._tables.read_counter(
            blocked.HITS, (blocked.FIRST_HIT_CELL + slot for slot in names)
        )
        return {name: cells.get(blocked.FIRST_HIT_CELL + slot, (0, 0))[0] for slot, name in names.items()}

    async def _finish(self) -> None:
        if self._job:
            async for _ in self._job:
                pass
        self._job = None

    async def _change(self, old: Records, new: Records, edits: list[Edit]) -> AsyncIterator[None]:
        """It yields wherever other work may come between."""
        gate, unread = self._tables.held(blocked.GATE).get(blocked.Only(), blocked.Block()), self._unread
        self._unread = False
        names = {each.slot: name for name, each in blocklists.lists_in(new).items()}
        if unread:
            self._names = {slot: name for slot, name in names.items() if gate.enabled >> slot & 1}
            yield
        self._digest ^= await asyncio.to_thread(_digest, [*edits, *old.edits_to(new, blocklists.LISTS)])
        wanted = await asyncio.to_thread(self._wanted, old, new, edits)
        plans: list[blocked.Plan] = []
        for rows, lists in zip(self._ends, wanted, strict=True):
            if not unread:
                plans.append(await asyncio.to_thread(rows.change, lists))
            elif gate.contents == self._digest != 0:
                await asyncio.to_thread(rows.adopt, lists)
            else:
                held: dict[int, blocked.Listed] = {}
                for ipv6, table in enumerate(rows.tables):
                    async for found in self._tables.read(table):
                        held.update((make_prefix(key[0], key[1], ipv6 == 1), row) for key, row in found)
                        yield
                plans.append(await asyncio.to_thread(rows.repair, held, gate, lists))
        if plans:
            async for _ in self._write(plans, gate, names):
                yield

    def _wanted(self, old: Records, new: Records, edits: list[Edit]) -> list[dict[int, int]]:
        """For each end, the lists that are to name the prefixes that the edits touch."""
        before, after = blocklists.lists_in(old), blocklists.lists_in(new)
        moved = {
            name for name in before.keys() & after.keys() if _places(before, name) != _places(after, name)
        }
        same = {key: value for name in moved for key, value in blocklists.buckets_of(old, name).items()}
        buckets = {key: (value, value) for key, value in same.items()} | {e.key: e[2:] for e in edits}
        wanted: list[dict[int, int]] = [{}, {}]
        # All bits go before any comes, since a new list may have the slot of a deleted one.
        coming: list[tuple[int, int, Iterable[int]]] = []
        for key, values in buckets.items():
            name, (had, has) = (
                blocklists.list_name(key),
                (blocklists.unpack(value).keys() for value in values),
            )
            for end, bit in _places(before, name):
                held, lists = self._ends[end].lists, wanted[end]
                for prefix in had if name in moved else had - has:
                    lists[prefix] = lists.get(prefix, held[prefix]) & ~bit
            coming += ((*place, list(has if name in moved else has - had)) for place in _places(after, name))
        for end, bit, prefixes in coming:
            held, lists = self._ends[end].lists, wanted[end]
            for prefix in prefixes:
                lists[prefix] = lists.get(prefix, held.get(prefix, 0)) | bit
        return wanted

    async def _write(
        self, plans: list[blocked.Plan], gate: blocked.Block, names: dict[int, str]
    ) -> AsyncIterator[None]:
        def rounds(finishing: bool) -> Iterator[list[Write]]:
            for rows, plan in zip(self._ends, plans, strict=True):
                writes = rows.writes(plan, gate, after.enabled, finishing=finishing)
                while some := list(islice(writes, _ROWS_A_ROUND)):
                    yield some

        tables = self._tables
        after = blocked.Block(
            sum(1 << slot for slot in names), gate.live ^ 1, sum(r.table_bits for r in self._ends)
        )
        await tables.hold(blocked.GATE, {blocked.Only(): gate._replace(contents=0)})
        for writes in rounds(finishing=False):
            await tables.carry_out([writes])
            yield
        fresh = (slot for slot, name in names.items() if name != self._names.get(slot))
        await tables.clear_counter(blocked.HITS, (blocked.FIRST_HIT_CELL + slot for slot in fresh))
        await tables.hold(blocked.GATE, {blocked.Only(): after})
        self._names = names
        for writes in rounds(finishing=True):
            await tables.carry_out([writes])
            yield
        await tables.hold(
            blocked.GATE, {blocked.Only(): after._replace(contents=self._digest)} if names else {}
        )
