"""Keeps one switch in step with the log, through every reconnection.

The same code fills an empty switch and takes over one that is forwarding. Nothing is forwarded until
`dispatch` has rows, and they are written last, so no packet slips past a filter that is still loading.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from functools import partial
from ipaddress import IPv4Address
from typing import Any

from lwaftr._domain import Extra, FilterSlot, Instance, Revision, SwitchError, Target
from lwaftr._p4runtime import Client, Endpoint, Heartbeat, Tables, WriteRefusedError
from lwaftr._state import Store
from lwaftr._switches.bindings import BindingWriter
from lwaftr._switches.blocklists import Blocklists
from lwaftr._switches.ports import PortWatch, needs
from lwaftr._switches.reconciler import Reconciler, S, check_stages
from lwaftr._switches.slow_path import SlowPathLink
from lwaftr._tables import (
    ALWAYS_REPORTED,
    HEARTBEAT_CELL,
    Intent,
    Reason,
    Tally,
    brs,
    checked_schema,
    dispatch,
    load_pipeline,
    name_counters,
    record,
    tallies,
)

_log = logging.getLogger(__name__)
STANDING_BY = "another controller is its primary, and this one stands by"
_FORWARDED = Reason.ENCAPSULATED, Reason.DECAPSULATED
_PING_SECONDS, _VET_SECONDS = 2.0, 5.0
# Only on the softswitch: servers built on p4lang's PI may fetch the whole table for each key.
_READ_BY_KEY = 20_000
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 2.0


class AheadOfStoreError(SwitchError):
    """The switch holds a revision that the store lacks."""


class Session:
    """Without a `store` whose revisions it is told, it leaves no record, and reads a switch whole.

    A `standby` waits while the switch has a primary that is alive, also after it has been the primary itself.
    """

    def __init__(
        self,
        endpoint: Endpoint,
        target: Target,
        intent: Intent,
        instance: Instance,
        *,
        store: Store | None = None,
        metered: bool = True,
        replay: bool = False,
        standby: bool = False,
    ) -> None:
        self.endpoint, self.target, self.instance = endpoint, target, instance
        self._intent, self._store = intent, store
        self._standby, self.standing_by = standby, False
        self.revision: Revision | None = None
        self._held, self._shares_store = 0, False
        self.on_held: Callable[[], None] = lambda: None
        """Called when `held` may have risen."""
        self._pipeline = load_pipeline(target)
        self._schema = checked_schema(self._pipeline.p4info)
        check_stages(self._schema, target)
        self._client: Client | None = None
        self._tables: Tables | None = None
        self._reconciler: Reconciler | None = None
        self._writer: BindingWriter | None = None
        self._believe_record, self._may_overrule = True, bool(store and store.accepted)
        self._cells: dict[str, dict[int, tuple[int, int]]] = {"egress_denials": {}, "verdicts": {}}
        self._work = asyncio.Event()
        self.slow_path = SlowPathLink(target, self._work.set, metered=metered, replay=replay)
        self.ports = PortWatch(endpoint, target.ports)
        # Those who wait for the small changes, and those who wait for all.
        self._waiters: tuple[list[asyncio.Future[None]], ...] = [], []
        self.loaded = False
        """Connected, and reconciled since then."""
        self.error: SwitchError | None = None
        """Why the last connection ended, until the next one is loaded."""
        self.last_error: SwitchError | None = None
        self.failures = self._earlier_updates = 0

    @property
    def updates_written(self) -> int:
        return self._earlier_updates + (self._tables.rows_written if self._tables else 0)

    @property
    def left_to_primary(self) -> bool:
        """The primary is a node of the same cluster, and reports what the switch holds."""
        return self.standing_by and self._shares_store

    @property
    def held(self) -> int:
        """The number of the last revision that the switch is known to have held whole."""
        return self.revision.number if self.left_to_primary and self.revision else self._held

    @property
    def connected(self) -> bool:
        return self._client is not None

    @property
    def remaining(self) -> int:
        return self._writer.remaining if self._writer else 0

    @property
    def checking(self) -> bool:
        return bool(self._writer and self._writer.unchecked)

    def change_intent(
        self,
        intent: Intent,
        instance: Instance,
        revision: Revision | None = None,
        urgent: Iterable[int] | None = None,
    ) -> None:
        """Follow the log to `revision`. A small change names its IPv4 addresses as `urgent`."""
        self._intent, self.instance, self.revision = intent, instance, revision
        if self._writer:
            self._writer.want(intent, revision, urgent)
        self._work.set()

    async def flush(self, urgent: bool = False) -> None:
        """Wait until the switch holds all it was told, or all that was urgent. Raise if it fails first."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters[not urgent].append(waiter)
        self._work.set()
        await waiter

    def wake(self) -> None:
        """Ask for a round, in which the optional stages write what has changed."""
        self._work.set()

    async def tallies(self, only_known: bool = False) -> list[Tally]:
        """It is far quicker to read only the cells that had counted before, and may leave passes out."""
        if (tables := self._tables) is None:
            raise self._down()
        for name, known in self._cells.items():
            self._cells[name] = await tables.read_counter(name, known if only_known else None)
        return list(tallies(self._cells["verdicts"], self._cells["egress_denials"]))

    async def counters(self) -> dict[str, int]:
        counters = name_counters(await self.tallies())
        counters += await self.slow_path.counters()
        counters.update(self.ports.counters())
        counters.update(await self._reconciler.stage_counters() if self._reconciler else {})
        counters.update(
            {f"blocklist-hits-{name}": hits for name, hits in (await self.blocklist_hits()).items()}
        )
        return dict(sorted((dict.fromkeys(ALWAYS_REPORTED, 0) | counters).items()))

    async def blocklist_hits(self) -> dict[str, int]:
        return await self.stage(Blocklists).hits() if Extra.BLOCKLISTS in self.target.extras else {}

    async def forwarded(self) -> int:
        """The subscribers' packets so far. It asks on a connection of its own, so a standby can ask too."""
        async with contextlib.aclosing(Client(self.endpoint)) as client:
            if not await client.running_cookie():
                return 0
            cells = await Tables(client, self._schema).read_counter("verdicts")
        reasons = *_FORWARDED, Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6
        return sum(tally.packets for tally in tallies(cells, {}) if tally.reason in reasons)

    def forwarding_rows(self) -> tuple[bytes, ...]:
        """The encoded keys of the rows that are written last, and only once both next hops are known."""
        codec = self._schema.codec(dispatch.TABLE)
        return tuple(codec.entity(dispatch.Key(reason)).SerializeToString() for reason in _FORWARDED)

    async def filter_hits(self, slot: FilterSlot) -> list[int]:
        if self._reconciler is None:
            raise self._down()
        return await self._reconciler.filter_hits(slot)

    def stage(self, kind: type[S]) -> S:
        """An optional stage of the connected switch, to read from."""
        if self._reconciler is None:
            raise self._down()
        return self._reconciler.stage(kind)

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
            async with Client(self.endpoint, await self._stand_by() if self._standby else 1) as client:
                empty = await client.install(self._pipeline)
                beats = [self._heartbeat(client).run()] if self._store else []
                await _until_one_fails(self._serve(client, empty), *beats)
        except SwitchError as error:
            failure = error
            if isinstance(error, WriteRefusedError) and not self.loaded:
                self._believe_record = False
            raise
        except Exception as error:
            failure = SwitchError(f"the controller failed while serving {self.endpoint.address}: {error!r}")
            raise failure from error
        finally:
            self._earlier_updates = self.updates_written
            self._client = self._tables = self._reconciler = self._writer = None
            self.loaded = False
            self._fail_waiters(failure)

    def _fail_waiters(self, failure: SwitchError) -> None:
        for waiters in self._waiters:
            _release(waiters, len(waiters), failure)

    def _heartbeat(self, client: Client) -> Heartbeat:
        return Heartbeat(client, self._schema.id_of("verdicts"), HEARTBEAT_CELL)

    async def _stand_by(self) -> int:
        def waiting() -> None:
            self.standing_by, self.error = True, None
            self._fail_waiters(SwitchError(STANDING_BY))

        self._shares_store = bool(self._store and await asyncio.to_thread(self._store.is_shared))
        try:
            async with contextlib.aclosing(Client(self.endpoint)) as client:
                election_id = await self._heartbeat(client).stand_by(self._pipeline, waiting)
            if self.standing_by:
                _log.warning("the primary of %s is gone or silent: taking over", self.endpoint.address)
            return election_id
        finally:
            self.standing_by = False

    async def _serve(self, client: Client, empty: bool) -> None:
        self._client, self._tables = client, Tables(client, self._schema)
        self._reconciler = reconciler = Reconciler(self._tables, self.target)
        self.slow_path.to_stages = reconciler.receive
        writer = BindingWriter(self._tables, self.target.sizes)
        if not empty:
            await self._check_record(self._tables)
            await reconciler.survey()
            store = self._store if self._believe_record else None
            by_key = _READ_BY_KEY * (self.target.launcher == "softswitch")
            await writer.adopt(self._intent, self.revision, store, by_key)
        writer.want(self._intent, self.revision)
        self._writer = writer
        await self.slow_path.attach(self._tables, empty)
        await _until_one_fails(
            self._write(client, self._tables, reconciler, writer),
            self._check(writer),
            *self.slow_path.tasks(client, self._schema, self.flush),
        )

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

    async def vet(self) -> None:
        """Before anything is written, refuse a switch that is ahead of the store, if it answers."""
        # It makes no bid, which the switch might still remember when the session connects.
        try:
            async with asyncio.timeout(_VET_SECONDS), contextlib.aclosing(Client(self.endpoint)) as client:
                if await client.runs(self._pipeline):
                    await self._check_record(Tables(client, self._schema))
        except AheadOfStoreError:
            raise
        except (SwitchError, TimeoutError):
            pass

    async def _check_record(self, tables: Tables) -> None:
        noted = (await tables.load(brs.ADDRESSES)).get(record.KEY)
        if not (noted and self._store):
            return
        newest = record.decode(noted).newest
        if (
            self._standby
            and not self.connected
            and (head := self._store.head())
            and head.store == newest.store
        ):
            return  # The primary may be a moment ahead in the same log.
        if gap := await asyncio.to_thread(self._store.lacks, newest):
            cause = f"the switch at {self.endpoint.address} holds {gap}"
            if not self._may_overrule:
                raise AheadOfStoreError(
                    f"{cause}, so ports could go back to their former holders: give the right --state, bring "
                    "a newer backup back with `lwaftr store restore`, or start once with --accept-store to "
                    "make the switch follow this store"
                )
            if self.connected:
                _log.warning("%s; the store overrules it", cause)

    def _down(self) -> SwitchError:
        cause = f": {STANDING_BY}" if self.standing_by else " is not connected"
        return self.error or SwitchError(f"the switch at {self.endpoint.address}{cause}")

    async def _write(
        self, client: Client, tables: Tables, reconciler: Reconciler, writer: BindingWriter
    ) -> None:
        settled = asked = None
        while True:
            self._work.clear()
            intent, instance, waiting = self._intent, self.instance, [len(each) for each in self._waiters]
            revision = self.revision
            urgent_done, all_done = await writer.write_round(partial(reconciler.before_binding, intent))
            if all_done or self.loaded:
                await reconciler.hold_stages(intent, instance, all_done)
                all_done &= not reconciler.behind
                if settled != (settings := (intent.settings, intent.filters, instance)):
                    await reconciler.hold_settings(intent, instance)
                    settled = settings
                if asked != (wanted := needs(self.target.ports, intent, instance)):
                    await self.ports.ask_for(client, asked := wanted)
                await self.slow_path.hold_dispatch(tables, intent, instance)
                if not self.loaded:
                    self.loaded, self.error, self._believe_record = True, None, True
                    self._may_overrule = False
                if all_done and revision:
                    self._held = revision.number
                    self.on_held()
                for waiters, count, done in zip(self._waiters, waiting, (urgent_done, all_done), strict=True):
                    _release(waiters, count * done)
            await (self._idle(client, writer) if all_done else asyncio.sleep(0))

    async def _idle(self, client: Client, writer: BindingWriter) -> None:
        """Wait for work. A switch that loses power says nothing, so it is asked now and then."""
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await self._work.wait()
                return
            await client.ping()
            if not self._work.is_set():
                await writer.rest()

    async def _check(self, writer: BindingWriter) -> None:
        """A switch is taken at its record's word. If that proves wrong, the next connection mends it."""
        if writer.unchecked:
            await self.flush()
            if wrong := await writer.check():
                self._believe_record = False
                raise SwitchError(
                    f"the switch at {self.endpoint.address} does not hold what it recorded, "
                    f"on {len(wrong):,} addresses such as {IPv4Address(min(wrong))}"
                )


def _release(waiters: list[asyncio.Future[None]], count: int, failure: SwitchError | None = None) -> None:
    for waiter in waiters[:count]:
        if not waiter.done():
            waiter.set_exception(failure) if failure else waiter.set_result(None)
    del waiters[:count]


async def _until_one_fails(*coroutines: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
