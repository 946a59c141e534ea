"""Starts the service, runs it until it is told to stop, and takes down all that it set up.

What can be refused is refused first: a state or socket in use, a switch with a controller, a bad file or
device. Only then is the store written, and after it the switches.
"""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lwaftr._client import listening, named_socket
from lwaftr._domain import InputError, Instance, LwaftrError, StoreError, on_a_stick
from lwaftr._p4runtime import Endpoint
from lwaftr._service import blocking, monitoring, source
from lwaftr._service.api import Api
from lwaftr._service.connections import Connections
from lwaftr._service.head import Head
from lwaftr._service.mirror import Mirror
from lwaftr._service.remote import Remote
from lwaftr._service.transactions import Transactions
from lwaftr._state import Store, open_store
from lwaftr._switches import (
    Fleet,
    InstanceChoice,
    Member,
    Routing,
    Scheduling,
    Session,
    Supervisor,
    Wiring,
    dismiss_agent,
    probe,
)
from lwaftr._tables import Intent

_log = logging.getLogger(__name__)
_SHUTDOWN_SECONDS, _KEEP_ALIVE_SECONDS = 2, 120
_LONG_JOB_SECONDS = 3

Listener = socket.socket
# A stage, how much of it is done, and its total if that is known.
Progress = Callable[[str, int, int | None], None]


class Membership(NamedTuple):
    """A shared store's URL, this node's name, and for how many seconds it offers routes while cut off."""

    url: str
    node: str
    withdraw_after: float | None


@dataclass(frozen=True, slots=True)
class Options:
    """Without `switches`, one is started: on `devices`, else on the configuration's, else on veths."""

    source: source.ConfigurationFile
    socket: Path
    state: Path | None = None
    remote: Remote | None = None
    monitoring: Listener | None = None
    instances: Sequence[str] = ()
    switches: Sequence[Endpoint] = ()
    wait: bool = False
    devices: Sequence[str] = ()
    veths: bool = False
    host: Sequence[str] = ()
    stick: bool = False
    scheduling: Scheduling = Scheduling()  # noqa: RUF009
    duration: float | None = None
    accept_store: bool = False
    shared: Membership | None = None
    standby: bool = False
    route_table: int | None = None
    route_agent: Path | None = None
    mirror_tap: int | None = None


def run(options: Options, progress: Progress, announce: Callable[[str], None]) -> None:
    """`progress` follows the start, and `announce` gets one line when it is over."""
    hangup = asyncio.Event()
    signal.signal(signal.SIGHUP, lambda *_: hangup.set())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        open_store(options.state, options.accept_store) as store,
        listening(options.socket) as listener,
        _named(options.source.name, options.socket) as named,
        asyncio.Runner() as runner,
    ):
        if options.switches:
            runner.run(probe(options.switches, options.wait, options.standby))
        daemon = _Daemon(options, store, progress, runner)
        daemon.named = named
        runner.run(daemon.serve(listener, hangup, announce))


def _named(name: str | None, main: Path) -> contextlib.AbstractContextManager[Listener | None]:
    """A second socket for the API, at which `lwaftr config` finds the controller by its name."""
    return listening(path) if name and (path := named_socket(name)) != main else contextlib.nullcontext()


class _Daemon:
    named: Listener | None = None

    def __init__(self, options: Options, store: Store, progress: Progress, runner: asyncio.Runner) -> None:
        self._options, self._progress = options, progress
        self._cleanup = contextlib.AsyncExitStack()
        self._child: Supervisor | None = None
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        progress(f"reading {options.source.path}", 0, None)
        gc.disable()
        make_head = _join(options, store, runner)
        start = source.start(options.source, store)
        # A node's edits to its file must take their turn with the other nodes' changes.
        self._must_reload = bool(options.shared and start.entry)
        if self._must_reload:
            start = source.deferred(options.source, store, start.settings)
        choice = InstanceChoice(len(options.switches) or 1, options.instances)
        try:
            instances = choice.instances(start.intent.settings)
        except InputError as error:
            raise InputError(error.cause, options.source.path) from None
        self._fleet = Fleet(self._members(start.intent, instances, store), choice)
        if options.state:
            runner.run(self._fleet.vet())
        progress("storing", 0, None)
        intent, warnings = start.intent, start.warnings
        try:
            revision = start.write(store)
        except StoreError as error:
            if not (last := store.head()):
                raise
            revision, intent = last, source.deferred(options.source, store, start.settings).intent
            warnings = [f"{error}; the edits to the file's bindings and filters wait for `lwaftr reload`"]
        for warning in warnings:
            _log.warning("%s", warning)
        head = make_head(options.source.target, store, start.settings, intent, revision, self._fleet)
        self._transactions = Transactions(options.source, head)
        # The table holds no cycles, and a collection that walked it would stall the slow path.
        gc.freeze()
        gc.set_threshold(20_000, 10, 100)
        gc.enable()
        # A thread that plans a large change must hand over to the event loop soon.
        sys.setswitchinterval(0.0005)

    def _members(self, intent: Intent, instances: Sequence[Instance], store: Store) -> list[Member]:
        options, target = self._options, self._options.source.target
        if not options.state and (options.route_table or not options.switches):
            self._folder = tempfile.TemporaryDirectory(prefix="lwaftr-")
        folder, routing = Path(self._folder.name) if self._folder else options.state, None
        if folder and options.route_table:
            lasts = bool(options.state or options.route_agent)
            limit = options.shared.withdraw_after if options.shared else None
            routing = Routing(options.route_table, folder, lasts, options.route_agent, limit)
        if not options.switches:
            assert folder
            wiring = replace(_wiring(options, instances[0]), host=options.host)
            try:
                child = Supervisor(target, wiring, options.scheduling, folder, outlives=bool(options.state))
            except InputError as error:
                if options.devices or not wiring.devices or error.file:
                    raise
                cause = f"{error.cause}: name the devices with --v4 and --v6, or try it out with --veths"
                raise InputError(cause, options.source.path) from None
            self._child = child
            session = Session(child.endpoint, child.target, intent, instances[0], store=store)
            return [Member("local", session, routing)]
        target = on_a_stick(target) if options.stick else target
        return [
            Member(
                each.address,
                Session(each, target, intent, instance, store=store, standby=options.standby),
                routing,
            )
            for each, instance in zip(options.switches, instances, strict=True)
        ]

    async def serve(
        self, listener: socket.socket, hangup: asyncio.Event, announce: Callable[[str], None]
    ) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number, event in ((signal.SIGINT, stop), (signal.SIGTERM, stop), (signal.SIGHUP, hangup)):
            loop.add_signal_handler(number, event.set)
        async with self._cleanup:
            if self._folder:
                self._cleanup.enter_context(self._folder)
            self._cleanup.callback(self._transactions.head.close)
            self._ended: asyncio.Future[None] = loop.create_future()
            main = asyncio.create_task(self._main(listener, hangup, announce))
            stopped = asyncio.create_task(stop.wait())
            endings: list[asyncio.Future[Any]] = [main, stopped, self._ended]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            await _end(stopped)
            await _end(main)
            for outcome in (main, self._ended):
                if outcome.done() and not outcome.cancelled():
                    outcome.result()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` until the service stops. If it fails, so does the service."""

        def report(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()) and not self._ended.done():
                self._ended.set_exception(error)

        task = asyncio.create_task(work)
        task.add_done_callback(report)
        self._cleanup.push_async_callback(_end, task)

    async def _main(
        self, listener: socket.socket, hangup: asyncio.Event, announce: Callable[[str], None]
    ) -> None:
        options = self._options
        if self._child:
            self._progress("starting the switch", 0, None)
            self._cleanup.push_async_callback(self._child.stop)
            await self._child.start()
            self._spawn(self._child.keep_running())
        if options.state and (options.route_agent or not options.route_table):
            dismiss_agent(options.state)
        self._spawn(self._fleet.run())
        if self._child and self._fleet.offer:
            self._cleanup.push_async_callback(self._fleet.offer.withdraw_for_good)
        self._spawn(self._transactions.run())
        self._spawn(self._transactions.head.run())
        self._spawn(blocking.expire(self._transactions))
        await self._open_api(listener)
        self._spawn(self._reload_on(hangup))
        self._spawn(self._log_long_jobs())
        if options.wait:
            self._spawn(self._fleet.narrate())
        total = len(self._transactions.table)
        self._progress("connecting, and installing the pipeline where it is missing", 0, None)
        await self._fleet.loaded(options.wait, lambda left: self._progress("loading", total - left, total))
        await self._transactions.head.tried.wait()
        if self._must_reload:
            await self._reload()
        announce(self._summary())
        if not options.wait:
            self._spawn(self._fleet.narrate())
        await (asyncio.Event().wait() if options.duration is None else asyncio.sleep(options.duration))

    async def _open_api(self, listener: socket.socket) -> None:
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        tap = self._options.mirror_tap
        if mirror := None if tap is None else Mirror(self._fleet, tap):
            self._spawn(mirror.run())
        api, remote = Api(self._transactions, mirror), self._options.remote
        doors = [
            (listener, None, api.application()),
            *([(remote.listener, remote.context, api.application(remote.tokens))] if remote else []),
        ]
        if not self._options.source.name:
            try:
                name = self._transactions.intent.settings.name
                self.named = self._cleanup.enter_context(_named(name, self._options.socket))
            except LwaftrError as error:
                _log.warning("`lwaftr config` cannot find this controller by its name: %s", error)
        if self.named:
            doors.append((self.named, None, api.application()))
        self._spawn(api.alarms.watch())
        if watchers := self._options.monitoring:
            doors.append((watchers, None, monitoring.application(api.status)))
            _log.info("/metrics and /healthz are at http://%s", _address(watchers))
        for door, context, application in doors:
            connections = Connections(application)
            runner = web.AppRunner(
                application,
                access_log=None,
                auto_decompress=False,
                keepalive_timeout=_KEEP_ALIVE_SECONDS,
                shutdown_timeout=_SHUTDOWN_SECONDS,
            )
            await runner.setup()
            self._cleanup.push_async_callback(runner.cleanup)
            assert runner.server
            self._spawn(connections.accept(door, runner.server, context))

    async def _log_long_jobs(self) -> None:
        while True:
            earlier = self._transactions.stage
            await asyncio.sleep(_LONG_JOB_SECONDS)
            if earlier and (stage := self._transactions.stage):
                left = max(member.session.remaining for member in self._fleet.members)
                _log.info("still %s%s", stage, f": {left:,} softwires are left" if left else "")

    async def _reload_on(self, hangup: asyncio.Event) -> None:
        while await hangup.wait():
            hangup.clear()
            await self._reload()

    async def _reload(self) -> None:
        try:
            outcome = await self._transactions.reload(None, dry_run=False)
        except LwaftrError as error:
            _log.warning("the reload failed: %s", error)
            return
        for warning in outcome.warnings:
            _log.warning("%s", warning)
        counts = len(outcome.change.removed), len(outcome.change.added), len(outcome.filters)
        _log.info("reloaded: %d softwires went, %d came, %d filters changed", *counts)

    def _summary(self) -> str:
        options, members = self._options, self._fleet.members
        if self._child:
            wiring = self._child.wiring
            devices = " and ".join(wiring.devices or wiring.veths)
            place = f"{options.source.target.name} (pid {self._child.pid}), on {devices}"
        else:
            place = f"{sum(member.session.loaded for member in members)} of {len(members)} switches"
        doors = str(options.socket)
        if options.remote:
            doors += f" and https://{_address(options.remote.listener)}"
        if all(member.state == "standby" for member in members):
            return f"standing by with {len(self._transactions.table):,} softwires; the API is at {doors}"
        return f"forwarding for {len(self._transactions.table):,} softwires on {place}; the API is at {doors}"


def _join(options: Options, store: Store, runner: asyncio.Runner) -> Callable[..., Head]:
    """Bring a node's copy up to date. Returns what makes the head."""
    if not options.shared:
        if store.is_shared() and not store.accepted:
            raise InputError(
                "this is a node's copy of a shared store, and changing it alone could give one port set to "
                "two subscribers: give --store, or start once with --accept-store to leave the cluster",
                store.path,
            )
        if store.is_shared():
            store.share(None)
        return Head
    from lwaftr._service.cluster import Nodes, SharedHead, join
    from lwaftr._shared import Address

    url, node, withdraw_after = options.shared
    nodes = Nodes(Address(url), node, options.state, withdraw_after)
    nodes.joining = runner.run(join(nodes.address, options.source, store))
    return partial(SharedHead, nodes=nodes)


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client that does not speak HTTP is answered with 400, and needs no traceback in the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


async def _end(task: asyncio.Task[Any]) -> None:
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


def _devices(instance: Instance) -> list[str]:
    """One device for a stick, else the IPv4 side's and the IPv6 side's, if the configuration names both."""
    ipv4, ipv6 = instance.ipv4.device, instance.ipv6.device
    return list(dict.fromkeys((ipv4, ipv6))) if ipv4 and ipv6 else []


def _wiring(options: Options, instance: Instance) -> Wiring:
    if options.devices:
        return Wiring(devices=options.devices)
    if not options.veths:
        if devices := _devices(instance):
            if options.stick and len(devices) > 1:
                raise InputError("the file names two devices: say which is the stick", options.source.path)
            return Wiring(devices=devices)
        if instance.ipv4.device or instance.ipv6.device:
            raise InputError("only one side has a device: give both, or --v4 and --v6", options.source.path)
    names = ["lwaftr0"] if options.stick else ["lwaftr-v4", "lwaftr-v6"]
    _log.info("with no device to use, the switch is behind veths: send to %s", " and ".join(names))
    return Wiring(veths=names)
