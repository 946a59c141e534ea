"""The head of the log: the last revision, and what it comes to. The sessions follow it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lwaftr._domain import BindingTable, Edit, NotFoundError, Revision, Settings, Target
from lwaftr._formats import MAX_BINDINGS
from lwaftr._service import intents
from lwaftr._service.documents import Document
from lwaftr._service.edits import Usage
from lwaftr._service.worker import in_worker
from lwaftr._state import Entry, FileNotes, Store
from lwaftr._switches import Fleet, Holding
from lwaftr._tables import Intent


class FileState(NamedTuple):
    """The configuration file as it has just been read. `None` stands for what has not been edited."""

    settings: Settings
    port_rule: bool | None
    notes: FileNotes
    bindings: bytes | None


class Settled(NamedTuple):
    switches: list[Holding]
    other_nodes: list[Holding]


class Head:
    """`intent` and `revision` are replaced together, and only by whoever has the `turn`."""

    def __init__(
        self,
        target: Target,
        store: Store,
        in_file: Settings,
        intent: Intent,
        revision: Revision,
        fleet: Fleet,
    ) -> None:
        self.store, self.fleet, self._target = store, fleet, target
        self.in_file, self.intent, self.revision = in_file, intent, revision
        self.tried = asyncio.Event()
        """Set once a shared store has been reached, or found not to answer."""
        self._lock = asyncio.Lock()
        self._store_thread = ThreadPoolExecutor(1, "store")
        fleet.follow(intent, revision)

    def close(self) -> None:
        self._store_thread.shutdown(cancel_futures=True)

    @property
    def held_everywhere(self) -> int:
        """The last revision that every switch is known to hold whole."""
        return min(member.session.held for member in self.fleet.members)

    @property
    def room(self) -> Usage:
        """What every switch has room for."""
        sizes = self._target.sizes
        return Usage(min(sizes.softwires, MAX_BINDINGS), sizes.addresses, sizes.br_addresses // 2)

    async def settle(self, rows: int, urgent: bool = False) -> Settled:
        """Wait for the last revision to be held, for as long as `rows` may reasonably take."""
        return Settled(await self.fleet.settle(rows, urgent), [])

    def with_own_node(self, switches: Sequence[Holding], others: Sequence[Holding]) -> list[Holding]:
        return []

    def describe(self) -> Document:
        """The store, for the status."""
        return {"store": self.store.path and str(self.store.path.absolute())}

    async def run(self) -> None:
        """Follow what others append."""
        self.tried.set()

    async def forget(self, name: str) -> None:
        raise NotFoundError("there are no nodes, since this controller has no --store")

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Meanwhile nobody else appends."""
        async with self._lock:
            yield

    async def derive(
        self,
        intent: Intent,
        table: BindingTable,
        edits: Sequence[Edit],
        compiled: intents.Compiled | None = None,
        file: FileState | None = None,
    ) -> Intent:
        """What follows `intent`. A filter that neither it nor `compiled` has is compiled."""
        records = intent.records.changed(edits)
        if not file and not any(edit.kind in intents.SETTING_KINDS for edit in edits):
            return replace(intent, bindings=table, records=records)
        in_file = file.settings if file else self.in_file
        rule = file.port_rule if file and file.port_rule is not None else intent.rfc_port_exclusion
        known = {**intents.compiled_in(intent), **(compiled or {})}
        settings = intents.settings_in_force(in_file, rule, records)
        if fresh := intents.uncompiled(settings, known):
            known |= await in_worker(partial(intents.compile_filters, self._target, settings, fresh))
        self.fleet.choice.instances(settings)
        return intents.make(self._target, in_file, rule, table, records, known)

    async def append(
        self,
        entries: Sequence[Entry],
        intent: Intent,
        urgent: Collection[int] | None = None,
        file: FileState | None = None,
    ) -> None:
        """`urgent` are the addresses of small changes."""
        self.revision = await self._write(entries, file)
        self.intent, self.in_file = intent, file.settings if file else self.in_file
        self.fleet.follow(intent, self.revision, urgent)

    async def _write(self, entries: Sequence[Entry], file: FileState | None) -> Revision:
        append = partial(self.store.append, entries, *(file[2:] if file else ()))
        return await asyncio.get_running_loop().run_in_executor(self._store_thread, append)
