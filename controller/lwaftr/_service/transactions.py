"""The one place where bindings, filters and settings change.

A change is planned and checked, then stored, and only then put in the table and told to the switches. So
no switch ever forwards by a softwire that the history lacks. One lock covers those steps, and nobody holds
it while waiting for a switch. Small changes that arrive during a write share the next one. Large ones are
planned in a thread, and put in the table a few addresses at a time.
"""

import asyncio
import contextlib
import gc
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from lwaftr._domain import (
    BindingTable,
    BusyError,
    Change,
    ConflictError,
    FilterSlot,
    FilterSource,
    InputError,
    LwaftrError,
    RolledBackError,
    Settings,
    Softwire,
)
from lwaftr._formats import MAX_BINDINGS
from lwaftr._service import edits, source
from lwaftr._service.edits import Preference, Usage
from lwaftr._service.worker import in_worker, read_upload
from lwaftr._state import Rules, Store, Tenure, unpack
from lwaftr._switches import Fleet, Holding
from lwaftr._tables import Intent

_T = TypeVar("_T")
Planner = Callable[[BindingTable], Change]

MAX_WAITING_CHANGES = 10_000
_STEP = 2000
_NOTHING = Change([], [])


@dataclass(frozen=True, slots=True)
class Receipt:
    change: Change
    holdings: list[Holding] = field(default_factory=list)
    filters: list[FilterSlot] = field(default_factory=list)
    settings_changed: bool = False
    warnings: list[str] = field(default_factory=list)


class _RulesChange(NamedTuple):
    """All but the softwires. `file_bindings` is `None` where it stays as it is."""

    intent: Intent
    rules: Rules
    file_bindings: bytes | None = None


_Queued = tuple[Change, asyncio.Task[list[Holding]]]


class Transactions:
    def __init__(
        self, file: source.ConfigurationFile, store: Store, intent: Intent, rules: Rules, fleet: Fleet
    ) -> None:
        self.source, self.store, self.intent, self.rules, self.fleet = file, store, intent, rules, fleet
        self.table, sizes = intent.bindings, file.target.sizes
        self.room = Usage(min(sizes.softwires, MAX_BINDINGS), sizes.addresses, sizes.br_addresses // 2)
        self.changes = 0
        self.stage: str | None = None
        """What the long job in progress is doing."""
        self._lock, self._long_job = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[tuple[Planner, asyncio.Future[_Queued]]] = []
        self._arrived = asyncio.Event()
        self._store_thread = ThreadPoolExecutor(1, "store")

    def close(self) -> None:
        self._store_thread.shutdown(cancel_futures=True)

    async def _in_store(self, function: Callable[..., _T], *arguments: object) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._store_thread, function, *arguments)

    async def tenures(self, ipv4: int | None, b4: int | None, at: int | None) -> tuple[list[Tenure], bool]:
        if self.store.path:
            return await asyncio.to_thread(self.store.tenures, ipv4, b4, at)
        return await self._in_store(self.store.tenures, ipv4, b4, at)

    async def snapshot(self, ipv4: int | None, b4: int | None) -> list[Softwire]:
        """The softwires at one moment, in order."""

        def take() -> list[Softwire]:
            if ipv4 is None and b4 is None:
                return [
                    s for each in sorted(self.table.addresses) for s in sorted(self.table.on_address(each))
                ]
            candidates = self.table if ipv4 is None else self.table.on_address(ipv4)
            return sorted(s for s in candidates if b4 in (None, s.b4))

        async with self._lock:
            return await asyncio.to_thread(take) if ipv4 is None else take()

    async def edit(self, planner: Planner, dry_run: bool) -> Receipt:
        """Make a small change."""
        if dry_run:
            async with self._lock:
                return Receipt(self._planned(planner))
        change, settling = await self._queue(planner)
        holdings = await asyncio.shield(settling)
        if change and any(holding.refused for holding in holdings):
            # If a later change builds on this one, it has to stay.
            with contextlib.suppress(InputError):
                await self._queue(partial(_undoing, change))
                raise await self._rolled_back(holdings)
        return Receipt(change, holdings)

    def _planned(self, planner: Planner) -> Change:
        change = planner(self.table)
        edits.check_fit(self.table, change, self.room)
        return change

    def _queue(self, planner: Planner) -> asyncio.Future[_Queued]:
        if len(self._waiting) >= MAX_WAITING_CHANGES:
            raise BusyError(f"{MAX_WAITING_CHANGES:,} changes are waiting already")
        receipt = asyncio.get_running_loop().create_future()
        self._waiting.append((planner, receipt))
        self._arrived.set()
        return receipt

    async def run(self) -> None:
        """Commit the small changes, for ever."""
        while await self._arrived.wait():
            async with self._lock:
                await self._commit_group()
            if not self._waiting:
                self._arrived.clear()
            await asyncio.sleep(0)

    async def _commit_group(self) -> None:
        group: list[tuple[asyncio.Future[_Queued], Change | LwaftrError]] = []
        changes: list[Change] = []
        size = 0
        # Each is planned on top of those before it, but the table must not show them until they are stored.
        for planner, receipt in self._waiting:
            try:
                change = self._planned(planner)
            except LwaftrError as error:
                group.append((receipt, error))
                size += 1
            else:
                group.append((receipt, change))
                size += 1 + change.size
                if change:
                    self.table.apply(change)
                    changes.append(change)
            if size >= _STEP:
                break
        del self._waiting[: len(group)]
        for change in reversed(changes):
            self.table.apply(change.reversed())
        try:
            if changes:
                await self._in_store(self.store.write, changes)
        except LwaftrError as error:
            group, changes = [(receipt, error) for receipt, _ in group], []
        for change in changes:
            self._publish(change)
        self.changes += len(changes)
        settling = asyncio.create_task(self.fleet.settle(self.fleet.marks(), size))
        for receipt, result in group:
            if receipt.cancelled():
                continue
            if isinstance(result, LwaftrError):
                receipt.set_exception(result)
            else:
                receipt.set_result((result, settling))

    def _publish(self, change: Change) -> None:
        self.table.apply(change)
        self.fleet.change_bindings(change)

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
            return Receipt(*await self._carry_out(plan, None, dry_run))

    async def set_filters(
        self, wanted: Mapping[FilterSlot, FilterSource | None], dry_run: bool
    ) -> tuple[Receipt, Intent]:
        async with self._job("compiling filters"):
            before = self.intent
            fresh = {slot: each for slot, each in wanted.items() if each}
            work = partial(source.compile_filters, self.source.target, before.settings, fresh)
            compiled = await in_worker(work) if fresh else {}
            sources = {slot: each for slot, each in (before.settings.filters | dict(wanted)).items() if each}
            filters = {slot: compiled[slot] if slot in fresh else before.filters[slot] for slot in sources}
            intent = Intent(replace(before.settings, filters=sources), self.table, filters)
            rules = replace(self.rules, filters={slot: each.text for slot, each in sources.items()})
            _, holdings = await self._carry_out(lambda _: _NOTHING, _RulesChange(intent, rules), dry_run)
        warnings = [warning for each in compiled.values() for warning in each.warnings]
        return Receipt(_NOTHING, holdings, _changed_filters(before, intent), warnings=warnings), intent

    async def reload(self, prefer: Preference | None, dry_run: bool) -> Receipt:
        def plan(table: BindingTable) -> Change:
            change, _, contest = source.weigh(self.source, reading, table, prefer == "file")
            if contest:
                if prefer is None:
                    raise ConflictError(f"{contest}: nothing was reloaded; give --prefer file or store")
                warnings.append(f"{contest}: the {prefer} wins")
            return change

        async with self._job("reading the file"):
            before, last_read = self.intent, await self._in_store(self.store.file_bindings)
            reading = await in_worker(partial(source.read, self.source, self.rules, last_read, prefer))
            warnings = reading.warnings + self._rewirings(reading.settings)
            intent = Intent(reading.settings, self.table, reading.filters)
            rules_change = _RulesChange(
                intent, reading.rules, None if reading.packed == last_read else reading.packed
            )
            change, holdings = await self._carry_out(plan, rules_change, dry_run, last_read)
        settings_changed = replace(before.settings, filters={}) != replace(intent.settings, filters={})
        return Receipt(change, holdings, _changed_filters(before, intent), settings_changed, warnings)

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
        rules_change: _RulesChange | None,
        dry_run: bool,
        last_read: bytes | None = None,
    ) -> tuple[Change, list[Holding]]:
        old = _RulesChange(self.intent, self.rules, last_read)
        change, marks = await self._commit_large(planner, rules_change, dry_run)
        if dry_run:
            return change, []
        self.stage = "writing to the switches"
        rows = change.size
        if rules_change:
            rows += sum(len(each.rows) for each in rules_change.intent.filters.values())
            rows += len(self.table) * (rules_change.rules.rfc_port_exclusion != old.rules.rfc_port_exclusion)
        holdings = await self.fleet.settle(marks, rows)
        if any(holding.refused for holding in holdings):
            with contextlib.suppress(InputError):
                await self._commit_large(partial(_undoing, change), old if rules_change else None, False)
                raise await self._rolled_back(holdings)
        return change, holdings

    async def _commit_large(
        self, planner: Planner, rules_change: _RulesChange | None, dry_run: bool
    ) -> tuple[Change, list[int | None]]:
        async with self._lock:
            self.stage = "comparing"
            change = await asyncio.to_thread(self._planned, planner)
            if dry_run or not (change or rules_change):
                return change, self.fleet.marks()
            self.stage = "storing"
            steps = await asyncio.to_thread(edits.in_steps, change, _STEP)
            await self._in_store(self.store.write, [change], *(rules_change[1:] if rules_change else ()))
            self.changes += 1
            marks = self.fleet.marks()
            if rules_change:
                self.intent, self.rules = rules_change.intent, rules_change.rules
                self.fleet.change_intent(self.intent)
            for step in steps:
                self._publish(step)
                await asyncio.sleep(0)
            if len(steps) > 10:
                gc.collect(1)
                gc.freeze()
        return change, marks

    async def _rolled_back(self, holdings: list[Holding]) -> RolledBackError:
        await self.fleet.recover(holdings)
        causes = "; ".join(str(holding.error) for holding in holdings if holding.refused)
        return RolledBackError(f"the change was rolled back: {causes}")


def _undoing(change: Change, table: BindingTable) -> Change:
    edits.check(table, change.reversed())
    return change.reversed()


def _changed_filters(before: Intent, after: Intent) -> list[FilterSlot]:
    return [
        slot for slot in FilterSlot if before.settings.filters.get(slot) != after.settings.filters.get(slot)
    ]
