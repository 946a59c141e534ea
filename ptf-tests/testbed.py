"""One switch and the real controller, on a thread of their own, for tests that are not asynchronous.

Every pass through the pipeline ends in one counted verdict, so the counters say when all frames have
settled and how many came out. No test waits for a timer to learn that nothing did. The slow path's
clock stands still until a test moves it.
"""

import asyncio
import contextlib
import signal
import threading
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

from lwaftr._domain import (
    BindingTable,
    Edit,
    FilterSlot,
    Records,
    Settings,
    Softwire,
    SwitchError,
    Target,
    on_a_stick,
)
from lwaftr._switches import Session, Wiring, launch, read_balance
from lwaftr._tables import Balance, Intent, make_intent

_T = TypeVar("_T")
SETTLE_SECONDS = 60


@dataclass(frozen=True)
class Setup:
    """All that a test can ask of the controller. The default punt rate is too high to be met."""

    settings: Settings
    softwires: tuple[Softwire, ...]
    on_a_stick: bool = False
    punt_rate: int = 10_000_000
    announce: bool = False
    host: bool = False
    records: tuple[Edit, ...] = ()

    @property
    def of_target(self) -> tuple[object, ...]:
        """What only a new controller can change."""
        return self.on_a_stick, self.punt_rate, self.host

    def intent(self, target: Target) -> Intent:
        intent = make_intent(target, self.settings, BindingTable(self.softwires))
        return replace(intent, records=Records().changed(self.records))


class Testbed:
    current: ClassVar["Testbed"]

    def __init__(self, target: Target, devices: Sequence[str]) -> None:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._process, self._connection = contextlib.AsyncExitStack(), contextlib.AsyncExitStack()
        wiring = Wiring(devices=devices[:2], host=devices[2:])
        self._switch = self._call(self._process.enter_async_context(launch(target, wiring)))
        self._setup: Setup | None = None
        self._session: Session
        self._settled_balance = Balance(0, 0, 0)
        self._reported: dict[str, int] = {}

    def close(self) -> None:
        """Raises if the switch did not live to the end and stop cleanly, which is how a sanitiser speaks."""
        self._call(self._close())

    def start_applying(self, setup: Setup) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(self._apply(setup), self._loop)

    def advance(self, seconds: float) -> None:
        """Move the slow path's clock, and wait until it has acted on the new time."""
        self._call(self._advance(seconds))

    def settle(self, sent: int, received: Callable[[], int]) -> None:
        """Wait until `sent` more frames have settled. `received` counts what the wires gave meanwhile."""
        self._call(self._settle(sent, received))

    def counted(self) -> dict[str, int]:
        """The counters that have moved since the last call, and by how much."""
        before, self._reported = self._reported, self._call(self._session.counters())
        moved = {name: value - before.get(name, 0) for name, value in self._reported.items()}
        return {name: step for name, step in moved.items() if step}

    def filter_hits(self, slot: FilterSlot) -> list[int]:
        return self._call(self._session.filter_hits(slot))

    def ask(self, question: Callable[[Session], Coroutine[Any, Any, _T]]) -> _T:
        return self._call(question(self._session))

    def restart_controller(self) -> int:
        """Gives how many rows the new one wrote."""
        assert self._setup
        self._call(self._connect(self._setup))
        return self._session.updates_written

    def _call(self, coroutine: Coroutine[Any, Any, _T]) -> _T:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close(self) -> None:
        async with self._process:
            await self._connection.aclose()
            lived = self._switch.process.returncode is None
            await self._switch.stop()
            if not lived or self._switch.process.returncode not in (0, -signal.SIGTERM):
                raise await self._switch.ended()

    async def _advance(self, seconds: float) -> None:
        self._session.slow_path.seconds += seconds
        await self._balance()

    async def _apply(self, setup: Setup) -> None:
        if self._switch.process.returncode is not None:
            raise await self._switch.ended()
        # Until this has succeeded nothing is known, and the next test connects anew.
        before, self._setup = self._setup, None
        if before is None or before.of_target != setup.of_target:
            await self._connect(setup)
        elif before != setup:
            session, settings = self._session, setup.settings
            session.slow_path.announce = setup.announce
            intent = setup.intent(session.target)
            session.change_intent(intent, settings.instances[0])
            await session.flush()
        self._setup = setup

    async def _connect(self, setup: Setup) -> None:
        """A new controller takes the running switch over, as it does after a restart."""
        await self._connection.aclose()
        target = on_a_stick(self._switch.target) if setup.on_a_stick else self._switch.target
        if not setup.host:
            target = replace(target, ports=replace(target.ports, host_ipv4=None, host_ipv6=None))
        rate = setup.punt_rate
        target = replace(target, limits=replace(target.limits, punt_rate=rate, slow_path_rate=rate))
        intent = setup.intent(target)
        instance = setup.settings.instances[0]
        self._session = Session(self._switch.endpoint, target, intent, instance, replay=True)
        self._session.slow_path.announce = setup.announce
        await self._connection.enter_async_context(self._session.once())
        self._settled_balance = await self._balance()
        self._reported = await self._session.counters()

    async def _balance(self) -> Balance:
        deadline = time.monotonic() + SETTLE_SECONDS
        while (balance := await read_balance(self._session)) is None:
            if time.monotonic() > deadline:
                raise SwitchError("the slow path does not answer")
        return balance

    async def _settle(self, sent: int, received: Callable[[], int]) -> None:
        arrived, punted, left = self._settled_balance
        deadline = time.monotonic() + SETTLE_SECONDS
        while (balance := await self._balance()) != (wanted := (arrived + sent, punted, left + received())):
            if time.monotonic() > deadline:
                self._setup = None
                raise SwitchError(f"frames were lost: (arrived, punted, left) is {balance}, not {wanted}")
            await asyncio.sleep(0.002)
        self._settled_balance = balance
        await self._session.flush()
