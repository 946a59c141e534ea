"""Keeps one switch in step with the intent, through every reconnection."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from lwaftr._domain import Change, FilterSlot, Instance, Softwire, SwitchError, Target
from lwaftr._p4runtime import Client, Endpoint, Tables
from lwaftr._switches.reconciler import Reconciler
from lwaftr._switches.slow_path import SlowPathHost
from lwaftr._tables import (
    ALWAYS_REPORTED,
    Intent,
    Tally,
    checked_schema,
    load_pipeline,
    name_counters,
    tallies,
)

_HEARTBEAT_SECONDS = 2.0
# A backlog is written in rounds of this many softwires, so that a new next hop need not wait for all of it.
_ROUND = 5000
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 2.0


class Session:
    def __init__(
        self,
        endpoint: Endpoint,
        target: Target,
        intent: Intent,
        instance: Instance,
        *,
        metered: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.endpoint, self.target, self.instance = endpoint, target, instance
        self._intent = intent
        self._pipeline = load_pipeline(target)
        self._schema = checked_schema(self._pipeline.p4info)
        self._client: Client | None = None
        self._tables: Tables | None = None
        self._reconciler: Reconciler | None = None
        # What the switch has not been told yet.
        self._changes: deque[Change] = deque()
        self._queued_rows = self._changes_told = 0
        self._settings_stale = self._softwires_stale = False
        self._work = asyncio.Event()
        self.slow_path = SlowPathHost(target, intent, instance, self._work.set, metered=metered, clock=clock)
        # Each with how many changes had been told when it began to wait.
        self._waiters: deque[tuple[int, asyncio.Future[None]]] = deque()
        self.loaded = False
        """Connected, and reconciled since then."""
        self.error: SwitchError | None = None
        """Why the last connection ended, until the next one is loaded."""
        self.last_error: SwitchError | None = None
        self.failures = self._earlier_updates = 0

    @property
    def updates_written(self) -> int:
        return self._earlier_updates + (self._client.updates_written if self._client else 0)

    @property
    def connected(self) -> bool:
        return self._client is not None

    @property
    def remaining(self) -> int:
        """How many softwire rows are still to be written."""
        return self._queued_rows + self._reconciler.remaining if self._reconciler else 0

    def change_bindings(self, change: Change) -> None:
        """Call this with no `await` between it and the same change to the intent's bindings."""
        if self.connected:
            self._changes.append(change)
            self._queued_rows += change.size
            self._changes_told += 1
            self._work.set()

    def change_intent(self, intent: Intent, instance: Instance) -> None:
        """Take new settings or filters. Another binding table means a full comparison."""
        before, after = self._intent.settings.behaviour, intent.settings.behaviour
        if (
            intent.bindings is not self._intent.bindings
            or before.rfc_port_exclusion != after.rfc_port_exclusion
        ):
            self._softwires_stale = True
        self._intent, self.instance, self._settings_stale = intent, instance, True
        self.slow_path.reconfigure(intent, instance)
        self._work.set()

    async def flush(self) -> None:
        """Wait until the switch holds all that it has been told. Raise if the connection fails first."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.append((self._changes_told, waiter))
        self._work.set()
        await waiter

    async def tallies(self) -> list[Tally]:
        if self._tables is None:
            raise self._down()
        tables = self._tables
        denials = await tables.read_counter("egress_denials")
        return list(tallies(await tables.read_counter("verdicts"), denials))

    async def counters(self) -> dict[str, int]:
        counters = name_counters(await self.tallies())
        counters += self.slow_path.counters
        return dict(sorted((dict.fromkeys(ALWAYS_REPORTED, 0) | counters).items()))

    async def filter_hits(self, slot: FilterSlot) -> list[int]:
        if self._reconciler is None:
            raise self._down()
        return await self._reconciler.filter_hits(slot)

    async def run(self) -> None:
        """Connect, and connect again after every failure, until cancelled."""
        delay = _FIRST_RETRY_SECONDS
        while True:
            try:
                await self.run_once()
            except SwitchError as error:
                delay = _FIRST_RETRY_SECONDS if self.error is None else min(delay * 2, _LAST_RETRY_SECONDS)
                self.error = self.last_error = error
                self.failures += 1
            await asyncio.sleep(delay)

    async def run_once(self) -> None:
        """Serve one connection. It ends by raising `SwitchError`, or by being cancelled."""
        failure = SwitchError(f"the connection to {self.endpoint.address} was closed")
        try:
            async with Client(self.endpoint) as client:
                empty = await client.install(self._pipeline)
                self._client, self._tables = client, Tables(client, self._schema)
                self._reconciler = reconciler = Reconciler(self._tables, self.target)
                if not empty:
                    await reconciler.survey()
                await self.slow_path.attach(self._tables, empty)
                await _until_one_fails(
                    self._write(client, self._tables, reconciler, empty),
                    *self.slow_path.tasks(client, self._schema, self.flush),
                )
        except SwitchError as error:
            failure = error
            raise
        except Exception as error:
            failure = SwitchError(f"the controller failed while serving {self.endpoint.address}: {error!r}")
            raise failure from error
        finally:
            self._earlier_updates = self.updates_written
            self._client = self._tables = self._reconciler = None
            self.loaded = False
            self._take_changes(everything=True)
            waiters, self._waiters = self._waiters, deque()
            for _, waiter in waiters:
                if not waiter.done():
                    waiter.set_exception(failure)

    @contextlib.asynccontextmanager
    async def once(self) -> AsyncIterator[None]:
        """Hold one connection, loaded, for the length of a `with` block."""

        async def serve() -> None:
            try:
                await self.run_once()
            except SwitchError as error:
                self.error = error

        task = asyncio.create_task(serve())
        try:
            await self.flush()
            yield
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    def _down(self) -> SwitchError:
        return self.error or SwitchError(f"the switch at {self.endpoint.address} is not connected")

    def _take_changes(self, everything: bool) -> list[Change]:
        taken: list[Change] = []
        leave = self._queued_rows - _ROUND
        while self._changes and (everything or self._queued_rows > leave):
            taken.append(self._changes.popleft())
            self._queued_rows -= taken[-1].size
        return taken

    async def _write(self, client: Client, tables: Tables, reconciler: Reconciler, empty: bool) -> None:
        self._settings_stale = self._softwires_stale = True
        while True:
            self._work.clear()
            waiting, changes = len(self._waiters), self._take_changes(self._softwires_stale)
            written = self._changes_told - len(self._changes)
            intent, instance = self._intent, self.instance
            settings_stale, softwires_stale = self._settings_stale, self._softwires_stale
            self._settings_stale = self._softwires_stale = False
            if softwires_stale:
                await reconciler.hold_softwires(intent, list(intent.bindings), empty)
                empty = False
            elif changes:
                await reconciler.change_softwires(intent, _merged(changes))
            if settings_stale:
                await reconciler.hold_settings(intent, instance)
            await self.slow_path.hold_dispatch(tables, intent, instance)
            self.loaded, self.error = True, None
            for _ in range(waiting):
                if self._waiters[0][0] <= written and not (waiter := self._waiters.popleft()[1]).done():
                    waiter.set_result(None)
            if not self._changes:
                await self._idle(client)

    async def _idle(self, client: Client) -> None:
        """Wait for work. A switch that loses power says nothing, so it is asked now and then."""
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._work.wait()
                return
            await client.ping()


def _merged(changes: list[Change]) -> Change:
    """One change with the effect of several in a row."""
    if len(changes) == 1:
        return changes[0]
    removed: dict[Softwire, None] = {}
    added: dict[Softwire, None] = {}
    for change in changes:
        for softwires, undone, done in ((change.removed, added, removed), (change.added, removed, added)):
            for softwire in softwires:
                if softwire in undone:
                    del undone[softwire]
                else:
                    done[softwire] = None
    return Change(list(removed), list(added))


async def _until_one_fails(*coroutines: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
