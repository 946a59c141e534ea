"""The head of a node that shares its log with others. docs/shared-store.md says how it behaves.

A node takes its turn by the database's lock, and first applies what the others have appended. So a change is
always planned against the last revision of the whole cluster.
"""

import asyncio
import contextlib
import gc
import logging
import time
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace

from lwaftr._domain import LwaftrError, Revision, Settings, StoreError, Target, UnavailableError
from lwaftr._service.cluster.nodes import Nodes, own_report
from lwaftr._service.documents import Document
from lwaftr._service.edits import Usage
from lwaftr._service.head import FileState, Head, Settled
from lwaftr._shared import Node, SharedLog, catch_up, give_back
from lwaftr._state import Entry, Store
from lwaftr._switches import Fleet, Holding, patience
from lwaftr._tables import Intent

_log = logging.getLogger(__name__)
_BEAT_SECONDS = 0.5
_SMALL = 200


class SharedHead(Head):
    def __init__(
        self,
        target: Target,
        store: Store,
        in_file: Settings,
        intent: Intent,
        revision: Revision,
        fleet: Fleet,
        nodes: Nodes,
    ) -> None:
        super().__init__(target, store, in_file, intent, revision, fleet)
        self.nodes = nodes
        self._shared: SharedLog | None = None
        self._unwritten: list[Entry] = []
        self._behind, self._moved = asyncio.Event(), asyncio.Event()
        for member in fleet.members:
            member.monitor.of_node, member.session.on_held = nodes.findings, self._moved.set
        self._review_routes()

    @property
    def held_everywhere(self) -> int:
        return min([super().held_everywhere, *(node.held for node in self.nodes.others.values())])

    @property
    def room(self) -> Usage:
        rooms = [super().room, *(node.report["room"] for node in self.nodes.others.values())]
        return Usage(*map(min, zip(*rooms, strict=False)))

    def _connected(self) -> SharedLog:
        if not self._shared:
            raise UnavailableError(f"changes are refused, since {self.nodes.cut_off}")
        return self._shared

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self._connected()
        async with self._lock, (shared := self._connected()).locked():
            await catch_up(shared, self.store, self.revision, self._take)
            await self._write_rest()
            if self.nodes.unwritable:
                raise StoreError(f"nothing was changed, since {self.nodes.unwritable}")
            yield

    async def append(
        self,
        entries: Sequence[Entry],
        intent: Intent,
        urgent: Collection[int] | None = None,
        file: FileState | None = None,
    ) -> None:
        shared = self._connected()
        entries = await shared.insert(self.revision.number, entries, intent.rfc_port_exclusion)
        try:
            await shared.commit()
        except UnavailableError as error:
            raise UnavailableError(f"the change may or may not have been made: {error}") from None
        await super().append(entries, intent, urgent, file)
        self._moved.set()

    async def _write(self, entries: Sequence[Entry], file: FileState | None) -> Revision:
        """A node whose disk is full must still follow the others, so its copy may fall behind."""
        self._unwritten += entries
        try:
            await super()._write(self._unwritten, file)
            self._unwritten, self.nodes.unwritable = [], None
        except StoreError as error:
            self.nodes.unwritable = str(error).replace(", so nothing was changed", "")
        if not entries:
            return self.revision
        return Revision(self.revision.store, self.revision.number + len(entries), entries[-1].stamp or 0)

    async def _write_rest(self) -> None:
        if self.nodes.unwritable:
            await self._write([], None)

    async def _take(self, entries: Sequence[Entry]) -> None:
        """Apply other nodes' revisions."""

        def apply() -> Intent:
            return replace(
                self.intent, bindings=self.intent.bindings.changed(*(e.step().change for e in entries))
            )

        addresses = {ipv4 for entry in entries for ipv4 in entry.change}
        small = len(addresses) <= _SMALL
        intent = apply() if small else await asyncio.to_thread(apply)
        edits = [edit for entry in entries for edit in entry.edits]
        if (rule := bool(entries[-1].rfc_port_exclusion)) != intent.rfc_port_exclusion:
            behaviour = replace(intent.settings.behaviour, rfc_port_exclusion=rule)
            intent, small = replace(intent, settings=replace(intent.settings, behaviour=behaviour)), False
        try:
            derived = await self.derive(intent, intent.bindings, edits)
            if derived.settings is not intent.settings:
                self.nodes.unusable = None
        except LwaftrError as error:
            # Whatever this node cannot do, it must not keep a softwire that has changed hands.
            derived = replace(intent, records=intent.records.changed(edits))
            self.nodes.unusable = f"this node keeps its earlier filters and settings: {error}"
        await super().append(entries, derived, addresses if small else None)
        self._moved.set()
        if len(addresses) > 10 * _SMALL:
            gc.freeze()

    async def settle(self, rows: int, urgent: bool = False) -> Settled:
        others = self.nodes.settle(self.revision.number, patience(rows))
        return Settled(*await asyncio.gather(self.fleet.settle(rows, urgent), others))

    def with_own_node(self, switches: Sequence[Holding], others: Sequence[Holding]) -> list[Holding]:
        cause = next((each.error for each in switches if not each.held), None)
        return sorted([Holding(self.nodes.name, cause is None, cause), *others])

    def describe(self) -> Document:
        nodes = self.nodes
        return {
            "store": str(nodes.address),
            "store_error": nodes.cut_off,
            "nodes": nodes.describe(self._own(), self.revision.number),
        }

    async def forget(self, name: str) -> None:
        self.nodes.check_gone(name)
        await self._connected().forget(name)
        self.nodes.others.pop(name, None)

    async def run(self) -> None:
        await asyncio.gather(self._stay_connected(), self._withdraw_when_stale())

    def _review_routes(self) -> None:
        limit = self.nodes.withdraw_after
        stale = limit is not None and self.nodes.seconds_cut_off > limit
        self.fleet.withhold(
            "store", f"the shared store has not been reached for {limit:g} s" if stale else None
        )

    async def _withdraw_when_stale(self) -> None:
        while True:
            self._review_routes()
            await asyncio.sleep(_BEAT_SECONDS)

    async def _stay_connected(self) -> None:
        while True:
            async with contextlib.aclosing(SharedLog(self.nodes.address)) as shared:
                try:
                    await self._serve(shared)
                except LwaftrError as error:
                    self.nodes.cut_off, self.nodes.joining = str(error), False
                    self.tried.set()
            await asyncio.sleep(_BEAT_SECONDS)

    async def _serve(self, shared: SharedLog) -> None:
        """The other tasks end this one by cutting the connections, so that no revision is half applied."""

        def end(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                failures.append(error)
            shared.cut()
            self._behind.set()

        await shared.open(self.nodes.name)
        failures: list[BaseException] = []
        duties = self._listen, self._beat, self._keep_lock, self._report_progress
        tasks = [asyncio.create_task(duty(shared)) for duty in duties]
        try:
            for task in tasks:
                task.add_done_callback(end)
            await self._follow(shared)
        except UnavailableError as error:
            raise failures[0] if failures else error from None
        finally:
            self._shared = None
            shared.cut()
            await asyncio.wait(tasks, timeout=0.1)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _follow(self, shared: SharedLog) -> None:
        async with self._lock:
            if count := await give_back(shared, self.store):
                _log.warning("the shared store had lost %d revisions, and has them back from here", count)
            await catch_up(shared, self.store, self.revision, self._take)
        await shared.report(self._own())
        self.nodes.hear_all(await shared.nodes())
        self._shared, self.nodes.cut_off = shared, None
        self.tried.set()
        while await self._behind.wait():
            async with self._lock:
                self._behind.clear()
                await catch_up(shared, self.store, self.revision, self._take)
                await self._write_rest()

    async def _listen(self, shared: SharedLog) -> None:
        async for node in shared.news():
            self.nodes.hear(node) if node else self._behind.set()

    def _own(self) -> Node:
        report = own_report(self.fleet, self.revision.number, super().room)
        return Node(self.nodes.name, super().held_everywhere, report, time.monotonic())

    async def _beat(self, shared: SharedLog) -> None:
        while True:
            self.nodes.hear_all(await shared.nodes())
            if self._shared:
                await shared.report(self._own())
                self.nodes.note_contact()
                self._behind.set()
            await asyncio.sleep(_BEAT_SECONDS)

    async def _keep_lock(self, shared: SharedLog) -> None:
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            await shared.keep_lock()

    async def _report_progress(self, shared: SharedLog) -> None:
        """Others wait for this before they answer their clients."""
        reported = None
        while await self._moved.wait():
            self._moved.clear()
            if self._shared and reported != (held := super().held_everywhere):
                reported = held
                await shared.report(self._own())
