"""The one place where bindings, filters and settings change.

A change is planned and checked, then appended to the store's log, and only then made the head that the
sessions follow. So no switch ever forwards by a softwire that the history lacks. One lock covers the append,
and nobody holds it while waiting for a switch. Small changes that arrive during an append share the next one.
A large one is drafted without the lock, and laid over the small ones that came meanwhile.
"""

import asyncio
import contextlib
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from lwaftr._domain import (
    ATTACHED,
    Author,
    BindingTable,
    BusyError,
    Change,
    ConflictError,
    Edit,
    FilterSlot,
    FilterSource,
    InputError,
    LwaftrError,
    Records,
    Revision,
    RolledBackError,
    Settings,
    Step,
    attached_place,
)
from lwaftr._management import laid_over, overruled
from lwaftr._service import edits, intents, references, source
from lwaftr._service.authors import AUTHOR, act, log_revisions
from lwaftr._service.draft import Draft, Planner, make_draft, rebase
from lwaftr._service.edits import Preference, Usage
from lwaftr._service.head import FileState, Head, Settled
from lwaftr._service.screening import Screening
from lwaftr._service.steps import completed, undoing
from lwaftr._service.worker import in_worker, read_upload
from lwaftr._state import Entry, pack_change, unpack
from lwaftr._switches import Holding
from lwaftr._tables import Intent, is_to_blame

MAX_WAITING_CHANGES = 10_000
_GROUP = 2000
_REPAIRS = 5
# So many bytes of records are about one row's work for a switch.
_ROW_BYTES = 20


@dataclass(frozen=True, slots=True)
class Receipt:
    """`intent` is what the change leads to. `revision` is its own, or the last one if it made none."""

    step: Step
    intent: Intent
    revision: int
    holdings: list[Holding] = field(default_factory=list)
    nodes: list[Holding] = field(default_factory=list)
    filters: list[FilterSlot] = field(default_factory=list)
    settings_changed: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def change(self) -> Change:
        return self.step.change


class _Large(NamedTuple):
    """With a `name` it comes from that file, and is drafted while small changes go on.

    `prefer` then settles a collision with one of them.
    """

    planner: Planner
    name: str | None = None
    prefer: Preference | None = None
    compiled: intents.Compiled | None = None
    file: FileState | None = None


class _Committed(NamedTuple):
    before: Intent
    receipt: Receipt


_Stored = asyncio.Future[tuple[_Committed, asyncio.Task[Settled]]]


class Transactions:
    def __init__(self, file: source.ConfigurationFile, head: Head) -> None:
        self.source, self.head, self.store, self.fleet = file, head, head.store, head.fleet
        self.changes = 0
        self.stage: str | None = None
        """What the long job in progress is doing."""
        self._long_job = asyncio.Lock()
        self._waiting: list[tuple[Planner, Author, _Stored]] = []
        self._arrived = asyncio.Event()

    @property
    def intent(self) -> Intent:
        return self.head.intent

    @property
    def table(self) -> BindingTable:
        return self.intent.bindings

    @property
    def records(self) -> Records:
        return self.intent.records

    @property
    def revision(self) -> Revision:
        return self.head.revision

    @property
    def room(self) -> Usage:
        return self.head.room

    @property
    def held_everywhere(self) -> int:
        """The last revision that every switch of every node is known to hold whole."""
        return self.head.held_everywhere

    async def edit(self, planner: Planner, dry_run: bool) -> Receipt:
        """Make a small change. Its planner runs in the event loop, so it must be quick."""
        screening = Screening(planner, self.source.max_removal, dry_run)
        if dry_run:
            step, intent = await self._try(
                screening.plan, replace(self.intent, bindings=self.table.changed())
            )
            return Receipt(step, intent, self.revision.number, warnings=screening.warnings(0))
        committed, settling = await self._queue(screening.plan)
        committed.receipt.warnings.extend(screening.warnings(committed.receipt.revision))
        undo = partial(self._queue, partial(undoing, committed.receipt.step))
        return await self._confirm(await asyncio.shield(settling), committed, undo)

    async def _try(self, planner: Planner, intent: Intent) -> tuple[Step, Intent]:
        """Apply a plan to an intent whose table is the caller's own, if it fits."""
        table = intent.bindings
        table.apply((step := planner(table, intent.records)).change)
        try:
            edits.check_fit(table, self.room)
            step = completed(step, table, intent.records)
            return step, await self.head.derive(intent, table, step.edits)
        except LwaftrError:
            table.apply(step.change.reversed())
            raise

    def _queue(self, planner: Planner) -> _Stored:
        if len(self._waiting) >= MAX_WAITING_CHANGES:
            raise BusyError(f"{MAX_WAITING_CHANGES:,} changes are waiting already")
        self._waiting.append((planner, AUTHOR.get(), stored := asyncio.get_running_loop().create_future()))
        self._arrived.set()
        return stored

    async def run(self) -> None:
        """Commit the small changes, for ever."""
        while await self._arrived.wait():
            group: list[_Committed | LwaftrError] = []
            try:
                async with self.head.turn():
                    await self._commit_group(group)
            except LwaftrError as error:
                group = [error] * len(group or self._waiting)
            size = sum(each.receipt.change.size for each in group if isinstance(each, _Committed))
            settling = asyncio.create_task(self.head.settle(size, urgent=True))
            for (_, _, stored), result in zip(self._waiting, group, strict=False):
                if stored.cancelled():
                    continue
                if isinstance(result, LwaftrError):
                    stored.set_exception(result)
                else:
                    stored.set_result((result, settling))
            del self._waiting[: len(group)]
            if not self._waiting:
                self._arrived.clear()
            await asyncio.sleep(0)

    async def _commit_group(self, group: list[_Committed | LwaftrError]) -> None:
        intent, size = replace(self.intent, bindings=self.table.changed()), 0
        entries: list[Entry] = []
        for planner, author, _ in self._waiting:
            try:
                before, (step, intent) = intent, await self._try(planner, intent)
            except LwaftrError as error:
                group.append(error)
            else:
                if step:
                    entries.append(Entry(pack_change(step.change), step.edits, author))
                group.append(_Committed(before, Receipt(step, intent, self.revision.number + len(entries))))
                size += step.change.size + len(step.edits)
            if size + len(group) >= _GROUP:
                break
        if entries:
            await self.head.append(entries, intent, {ipv4 for each in entries for ipv4 in each.change})
            log_revisions(entries, self.revision.number)
            self.changes += len(entries)

    async def edit_large(self, planner: Planner, dry_run: bool) -> Receipt:
        """Make a change whose planner takes long. It runs in a thread, and other changes wait for it."""
        async with self._job("comparing"):
            return await self._carry_out(_Large(planner), dry_run)

    async def import_bindings(
        self,
        descriptor: int,
        name: str,
        *,
        whole: bool,
        allow_empty: bool,
        dry_run: bool,
        reference_column: str | None = None,
    ) -> Receipt:
        """Merge an open file's bindings into the table, or with `whole` replace the table by them."""

        def plan(table: BindingTable, records: Records) -> Step:
            if whole:
                (wanted := BindingTable()).add_records(packed)
                change = table.change_to(wanted)
            else:
                change = edits.merge(table, unpack(packed))
            return Step(change, references.importing(table, records, unpack(packed), texts) if texts else ())

        async with self._job("reading the file"):
            packed, texts = await in_worker(
                partial(read_upload, descriptor, name, reference_column), [descriptor]
            )
            if whole and not packed and not allow_empty:
                raise InputError("this has no softwire and would empty the table: give --allow-empty", name)
            return await self._carry_out(_Large(plan, name, "file"), dry_run)

    async def set_filters(self, wanted: Mapping[FilterSlot, FilterSource | None], dry_run: bool) -> Receipt:
        async with self._job("compiling filters"):
            fresh = {slot: each for slot, each in wanted.items() if each}
            work = partial(intents.compile_filters, self.source.target, self.intent.settings, fresh)
            compiled = await in_worker(work) if fresh else {}
            step = Step(edits=[intents.filter_edit(s, fresh[s].text if s in fresh else None) for s in wanted])
            receipt = await self._carry_out(_Large(lambda *_: step, compiled=compiled), dry_run)
        return replace(receipt, warnings=[w for each in compiled.values() for w in each.warnings])

    async def reload(self, prefer: Preference | None, dry_run: bool) -> Receipt:
        def plan(table: BindingTable, _: Records) -> Step:
            change, _contested, contest = source.weigh(self.source, reading, table, prefer == "file")
            warnings.extend(_settled(contest, prefer))
            return Step(change, reading.filter_edits)

        async with self._job("reading the file"):
            notes, texts = await asyncio.to_thread(self.store.file_notes), intents.filter_texts(self.records)
            last_read = await asyncio.to_thread(self.store.file_bindings)
            reading = await in_worker(partial(source.read, self.source, texts, notes, last_read, prefer))
            warnings = reading.warnings + overruled(self.source.path, reading.settings, self.records)
            warnings += self._rewirings(laid_over(reading.settings, self.records))
            rule = reading.port_rule(notes)
            packed = None if reading.packed == last_read else reading.packed
            large = _Large(
                plan,
                str(self.source.path),
                prefer,
                reading.compiled,
                FileState(reading.settings, rule, reading.notes, packed),
            )
            former = None if rule is None else self.intent.rfc_port_exclusion
            earlier = FileState(self.head.in_file, former, notes, last_read)
            receipt = await self._carry_out(large, dry_run, earlier)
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

    async def _carry_out(self, large: _Large, dry_run: bool, earlier: FileState | None = None) -> Receipt:
        """`earlier` is the file that an undoing goes back to."""
        # Reading the configuration has doubted its softwires already.
        screening = Screening(large.planner, self.source.max_removal, dry_run, doubting=not large.file)
        before, receipt = committed = await self._commit_large(
            large._replace(planner=screening.plan), dry_run
        )
        receipt.warnings.extend(screening.warnings(receipt.revision))
        after = receipt.intent
        if not dry_run:
            self.stage = "writing to the switches"
            rows = receipt.change.size + sum(len(each.rows) for each in after.filters.values())
            rows += len(self.table) * (before.rfc_port_exclusion != after.rfc_port_exclusion)
            rows += sum(len(value or b"") for each in receipt.step.edits for value in each[2:]) // _ROW_BYTES
            back = _Large(partial(undoing, receipt.step), compiled=intents.compiled_in(before), file=earlier)
            undo = partial(self._commit_large, back, False)
            receipt = await self._confirm(await self.head.settle(rows), committed, undo)
        was, now = before.settings, after.settings
        return replace(
            receipt,
            filters=[slot for slot in FilterSlot if was.filters.get(slot) != now.filters.get(slot)],
            settings_changed=replace(was, filters={}) != replace(now, filters={}),
        )

    async def _commit_large(self, large: _Large, dry_run: bool) -> _Committed:
        def first_draft(intent: Intent) -> tuple[Draft, Sequence[Edit]]:
            step = large.planner(intent.bindings, intent.records)
            return make_draft(intent.bindings, step.change), step.edits

        def final_step(records: Records) -> Step:
            """What was meant for a softwire is not for one that took its place meanwhile."""
            kept = [
                each
                for each in wanted
                if not each.kind.startswith(ATTACHED)
                or draft.after.get(*(place := attached_place(each.key))) == first.after.get(*place)
            ]
            return completed(Step(draft.change, kept), draft.after, records)

        self.stage, wins = "comparing", large.prefer == "file"
        if large.name:
            first, wanted = await asyncio.to_thread(first_draft, self.intent)
            # Once without the lock, so that little is left to do with it.
            draft = await asyncio.to_thread(rebase, first, self.table, wins)
        async with contextlib.nullcontext() if dry_run else self.head.turn():
            before = self.intent
            if large.name:
                draft = await asyncio.to_thread(rebase, draft, before.bindings, wins)
            else:
                draft, wanted = first, _ = await asyncio.to_thread(first_draft, before)
            warnings = _settled(source.describe_contest(large.name, draft.contested), large.prefer)
            edits.check_fit(draft.after, self.room)
            step = await asyncio.to_thread(final_step, before.records)
            after = await self.head.derive(before, draft.after, step.edits, large.compiled, large.file)
            rule = after.rfc_port_exclusion
            logged = bool(step) or rule != before.rfc_port_exclusion
            if not dry_run and (logged or large.file):
                self.stage = "storing"
                entries = [Entry(draft.packed, step.edits, AUTHOR.get(), rule)] * logged
                await self.head.append(entries, after, file=large.file)
                log_revisions(entries, self.revision.number)
                self.changes += 1
                if step.change.size > 10 * _GROUP:
                    gc.collect(1)
                    gc.freeze()
            return _Committed(before, Receipt(step, after, self.revision.number, warnings=warnings))

    async def _confirm(
        self, settled: Settled, committed: _Committed, undo: Callable[[], Awaitable[object]]
    ) -> Receipt:
        """Undo a change whose own rows a switch refuses even in a repair. Any other waits for that."""
        undone, (holdings, nodes), (before, receipt) = None, settled, committed
        for _ in range(_REPAIRS):
            if not (refusals := [each.refusal for each in holdings if each.refusal]):
                break
            if not undone and any(
                is_to_blame(r.writes, receipt.change, before, receipt.intent) for r in refusals
            ):
                act(f"rollback of {receipt.revision}")
                try:
                    await undo()
                except InputError:
                    break  # A later change builds on this one, so it has to stay.
                undone = RolledBackError(f"the change was rolled back: {'; '.join(map(str, refusals))}")
            holdings = await self.fleet.repair(holdings)
        if undone:
            raise undone
        return replace(receipt, holdings=holdings, nodes=self.head.with_own_node(holdings, nodes))


def _settled(contest: str | None, prefer: Preference | None) -> list[str]:
    if contest and prefer is None:
        raise ConflictError(f"{contest}: nothing was reloaded; give --prefer file or store")
    return [f"{contest}: the {prefer} wins"] if contest else []
