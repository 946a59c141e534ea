"""The one place where bindings, filters and settings change.

A change is planned and checked, then appended to the store's log, and only then made the head that the
sessions follow. So no switch ever forwards by a softwire that the history lacks. One lock covers the append,
and nobody holds it while waiting for a switch. Small changes that arrive during an append share the next one.
A large one is drafted without the lock, and laid over the small ones that came meanwhile.
"""

import asyncio
import contextlib
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from lwaftr._domain import (
    BindingTable,
    BusyError,
    Change,
    ConflictError,
    FilterSlot,
    FilterSource,
    InputError,
    LwaftrError,
    Revision,
    RolledBackError,
    Settings,
)
from lwaftr._formats import MAX_BINDINGS
from lwaftr._service import edits, source
from lwaftr._service.draft import Planner, make_draft, rebase
from lwaftr._service.edits import Preference, Usage
from lwaftr._service.worker import in_worker, read_upload
from lwaftr._state import PackedChange, Rules, Store, pack_change, unpack
from lwaftr._switches import Fleet, Holding
from lwaftr._tables import Intent, is_to_blame

MAX_WAITING_CHANGES = 10_000
_GROUP = 2000
_REPAIRS = 5
_NOTHING = Change([], [])


@dataclass(frozen=True, slots=True)
class Receipt:
    change: Change
    holdings: list[Holding] = field(default_factory=list)
    filters: list[FilterSlot] = field(default_factory=list)
    settings_changed: bool = False
    warnings: list[str] = field(default_factory=list)


class _Configured(NamedTuple):
    """All but the softwires: the intent's own are ignored. `file_bindings` is `None` where it stays."""

    intent: Intent
    rules: Rules
    file_bindings: bytes | None = None


_Stored = asyncio.Future[tuple[Change, asyncio.Task[list[Holding]]]]


class Transactions:
    """`intent`, `rules` and `revision` are the head of the log. They are replaced together, never altered."""

    def __init__(
        self,
        file: source.ConfigurationFile,
        store: Store,
        intent: Intent,
        rules: Rules,
        revision: Revision,
        fleet: Fleet,
    ) -> None:
        self.source, self.store, self.fleet = file, store, fleet
        self.intent, self.rules, self.revision = intent, rules, revision
        sizes = file.target.sizes
        self.room = Usage(min(sizes.softwires, MAX_BINDINGS), sizes.addresses, sizes.br_addresses // 2)
        self.changes = 0
        self.stage: str | None = None
        """What the long job in progress is doing."""
        self._lock, self._long_job = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[tuple[Planner, _Stored]] = []
        self._arrived = asyncio.Event()
        self._store_thread = ThreadPoolExecutor(1, "store")
        fleet.follow(intent, revision)

    @property
    def table(self) -> BindingTable:
        return self.intent.bindings

    def close(self) -> None:
        self._store_thread.shutdown(cancel_futures=True)

    async def _append(
        self,
        changes: Sequence[PackedChange],
        table: BindingTable,
        configured: _Configured | None = None,
        urgent: Collection[int] | None = None,
    ) -> None:
        append = partial(self.store.append, changes, *(configured[1:] if configured else ()))
        self.revision = await asyncio.get_running_loop().run_in_executor(self._store_thread, append)
        self.intent = replace(configured.intent if configured else self.intent, bindings=table)
        self.rules = configured.rules if configured else self.rules
        self.changes += len(changes)
        self.fleet.follow(self.intent, self.revision, urgent)

    async def edit(self, planner: Planner, dry_run: bool) -> Receipt:
        """Make a small change."""
        if dry_run:
            return Receipt(self._try(planner, self.table.changed()))
        change, settling = await self._queue(planner)
        undo = partial(self._queue, partial(_undoing, change))
        holdings = await asyncio.shield(settling)
        return Receipt(change, await self._confirm(holdings, change, self.intent, self.intent, undo))

    def _try(self, planner: Planner, table: BindingTable) -> Change:
        """Apply a plan to a table of the caller's own, if it fits."""
        table.apply(change := planner(table))
        try:
            edits.check_fit(table, self.room)
        except ConflictError:
            table.apply(change.reversed())
            raise
        return change

    def _queue(self, planner: Planner) -> _Stored:
        if len(self._waiting) >= MAX_WAITING_CHANGES:
            raise BusyError(f"{MAX_WAITING_CHANGES:,} changes are waiting already")
        self._waiting.append((planner, stored := asyncio.get_running_loop().create_future()))
        self._arrived.set()
        return stored

    async def run(self) -> None:
        """Commit the small changes, for ever."""
        while await self._arrived.wait():
            async with self._lock:
                await self._commit_group()
            if not self._waiting:
                self._arrived.clear()
            await asyncio.sleep(0)

    async def _commit_group(self) -> None:
        table, size = self.table.changed(), 0
        group: list[tuple[_Stored, Change | LwaftrError]] = []
        for planner, stored in self._waiting:
            try:
                group.append((stored, change := self._try(planner, table)))
                size += change.size
            except LwaftrError as error:
                group.append((stored, error))
            if size + len(group) >= _GROUP:
                break
        del self._waiting[: len(group)]
        try:
            if packed := [pack_change(each) for _, each in group if isinstance(each, Change) and each]:
                await self._append(packed, table, urgent={ipv4 for each in packed for ipv4 in each})
        except LwaftrError as error:
            group = [(stored, error) for stored, _ in group]
        settling = asyncio.create_task(self.fleet.settle(size, urgent=True))
        for stored, result in group:
            if stored.cancelled():
                continue
            if isinstance(result, LwaftrError):
                stored.set_exception(result)
            else:
                stored.set_result((result, settling))

    async def import_bindings(
        self, descriptor: int, name: str, *, whole: bool, allow_empty: bool, dry_run: bool
    ) -> Receipt:
        """Merge an open file's bindings into the table, or with `whole` replace the table by them."""

        def plan(table: BindingTable) -> Change:
            softwires = unpack(packed)
            return table.change_to(BindingTable(softwires)) if whole else edits.merge(table, softwires)

        async with self._job("reading the file"):
            packed = await in_worker(partial(read_upload, descriptor, name), [descriptor])
            if whole and not packed and not allow_empty:
                raise InputError("this has no softwire and would empty the table: give --allow-empty", name)
            return await self._carry_out(plan, None, dry_run, name, "file")

    async def set_filters(
        self, wanted: Mapping[FilterSlot, FilterSource | None], dry_run: bool
    ) -> tuple[Receipt, Intent]:
        async with self._job("compiling filters"):
            settings, kept = self.intent.settings, self.intent.filters
            fresh = {slot: each for slot, each in wanted.items() if each}
            work = partial(source.compile_filters, self.source.target, settings, fresh)
            compiled = await in_worker(work) if fresh else {}
            sources = {slot: each for slot, each in (settings.filters | dict(wanted)).items() if each}
            filters = {slot: compiled[slot] if slot in fresh else kept[slot] for slot in sources}
            intent = Intent(replace(settings, filters=sources), self.table, filters)
            rules = replace(self.rules, filters={slot: each.text for slot, each in sources.items()})
            receipt = await self._carry_out(lambda _: _NOTHING, _Configured(intent, rules), dry_run)
        return replace(receipt, warnings=[w for each in compiled.values() for w in each.warnings]), intent

    async def reload(self, prefer: Preference | None, dry_run: bool) -> Receipt:
        def plan(table: BindingTable) -> Change:
            change, _, contest = source.weigh(self.source, reading, table, prefer == "file")
            warnings.extend(_settled(contest, prefer))
            return change

        async with self._job("reading the file"):
            last_read = await asyncio.to_thread(self.store.file_bindings)
            reading = await in_worker(partial(source.read, self.source, self.rules, last_read, prefer))
            warnings = reading.warnings + self._rewirings(reading.settings)
            intent = Intent(reading.settings, self.table, reading.filters)
            configured = _Configured(
                intent, reading.rules, None if reading.packed == last_read else reading.packed
            )
            receipt = await self._carry_out(
                plan, configured, dry_run, str(self.source.path), prefer, last_read
            )
        return replace(receipt, warnings=warnings + receipt.warnings)

    def _rewirings(self, settings: Settings) -> list[str]:
        try:
            instances = self.fleet.choice.instances(settings)
        except InputError as error:
            raise InputError(error.cause, self.source.path) from None
        return [
            f"the devices of the instance {new.name} change only with a restart"
            for old, new in zip((m.session.instance for m in self.fleet.members), instances, strict=True)
            if (old.ipv4.device, old.ipv6.device) != (new.ipv4.device, new.ipv6.device)
        ]

    @contextlib.asynccontextmanager
    async def _job(self, stage: str) -> AsyncIterator[None]:
        async with self._long_job:
            self.stage = stage
            try:
                yield
            finally:
                self.stage = None

    async def _carry_out(
        self,
        planner: Planner,
        configured: _Configured | None,
        dry_run: bool,
        name: str = "",
        prefer: Preference | None = None,
        last_read: bytes | None = None,
    ) -> Receipt:
        """Make a large change. `prefer` settles a collision of the file `name` with a small change."""
        old = _Configured(self.intent, self.rules, last_read)
        before, after = old.intent, (configured or old).intent
        change, warnings = await self._commit_large(planner, configured, dry_run, name, prefer)
        holdings: list[Holding] = []
        if not dry_run:
            self.stage = "writing to the switches"
            rows = change.size + sum(len(each.rows) for each in after.filters.values())
            rows += len(self.table) * (before.rfc_port_exclusion != after.rfc_port_exclusion)
            undo = partial(
                self._commit_large, partial(_undoing, change), configured and old, False, name, None
            )
            holdings = await self._confirm(await self.fleet.settle(rows), change, before, after, undo)
        was, now = before.settings, after.settings
        filters = [slot for slot in FilterSlot if was.filters.get(slot) != now.filters.get(slot)]
        return Receipt(
            change, holdings, filters, replace(was, filters={}) != replace(now, filters={}), warnings
        )

    async def _commit_large(
        self,
        planner: Planner,
        configured: _Configured | None,
        dry_run: bool,
        name: str,
        prefer: Preference | None,
    ) -> tuple[Change, list[str]]:
        self.stage = "comparing"
        draft = await asyncio.to_thread(make_draft, self.table, planner)
        # Once without the lock, so that little is left to do with it.
        draft = await asyncio.to_thread(rebase, draft, self.table, prefer == "file")
        async with self._lock:
            draft = await asyncio.to_thread(rebase, draft, self.table, prefer == "file")
            warnings = _settled(source.describe_contest(name, draft.contested), prefer)
            edits.check_fit(draft.after, self.room)
            if not dry_run and (draft.change or configured):
                self.stage = "storing"
                await self._append([draft.packed], draft.after, configured)
                if draft.change.size > 10 * _GROUP:
                    gc.collect(1)
                    gc.freeze()
        return draft.change, warnings

    async def _confirm(
        self,
        holdings: list[Holding],
        change: Change,
        before: Intent,
        after: Intent,
        undo: Callable[[], Awaitable[object]],
    ) -> list[Holding]:
        """Undo a change whose own rows a switch refuses even in a repair. Any other waits for that."""
        undone = None
        for _ in range(_REPAIRS):
            if not (refusals := [each.refusal for each in holdings if each.refusal]):
                break
            if not undone and any(is_to_blame(each.writes, change, before, after) for each in refusals):
                try:
                    await undo()
                except InputError:
                    break  # A later change builds on this one, so it has to stay.
                undone = RolledBackError(f"the change was rolled back: {'; '.join(map(str, refusals))}")
            holdings = await self.fleet.repair(holdings)
        if undone:
            raise undone
        return holdings


def _undoing(change: Change, table: BindingTable) -> Change:
    edits.check(table, change.reversed())
    return change.reversed()


def _settled(contest: str | None, prefer: Preference | None) -> list[str]:
    if contest and prefer is None:
        raise ConflictError(f"{contest}: nothing was reloaded; give --prefer file or store")
    return [f"{contest}: the {prefer} wins"] if contest else []
