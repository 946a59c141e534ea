"""The switches that one controller keeps in step. Each goes at its own pace, and none waits for another."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from lwaftr._domain import InputError, Instance, Revision, Settings, SwitchError
from lwaftr._p4runtime import AlreadyControlledError, Client, Endpoint, WriteRefusedError
from lwaftr._switches.health import Finding
from lwaftr._switches.monitor import Monitor
from lwaftr._switches.offer import Offer, Routing
from lwaftr._switches.session import STANDING_BY, Session
from lwaftr._tables import Intent

_T = TypeVar("_T")

PATIENCE_SECONDS = 5.0
_ROWS_A_SECOND = 2000
_REPAIR_SECONDS = 600
_POLL_SECONDS = 0.02
_WATCH_SECONDS = 0.2
_PROBES = 5
_SLOW = "it is slow, and takes the change when it catches up"
_TROUBLES = {
    "loading": "it is being loaded",
    "down": "it is not connected",
    "behind": _SLOW,
    "standby": STANDING_BY,
}


@dataclass(frozen=True, slots=True)
class InstanceChoice:
    """Which instance each switch plays: those named, the configuration's in order, or its only one."""

    switches: int
    names: Sequence[str] = ()

    def instances(self, settings: Settings) -> list[Instance]:
        known = {instance.name: instance for instance in settings.instances}
        for name in self.names:
            if name not in known:
                raise InputError(f"there is no instance {name!r}, only {', '.join(known)}")
        chosen = [known[name] for name in self.names] or list(settings.instances)
        if len(chosen) not in (1, self.switches):
            raise InputError(
                f"{len(chosen)} instances ({', '.join(each.name for each in chosen)}) do not match "
                f"{self.switches} switch{'es' * (self.switches > 1)}: choose with --instance, or give a "
                "--switch for each"
            )
        return chosen * (self.switches // len(chosen))


class Holding(NamedTuple):
    """Whether a switch holds a change. `error` with `held` is a write that failed and was repaired.

    `refusal` is that of the repair too.
    """

    switch: str
    held: bool
    error: str | None = None
    refusal: WriteRefusedError | None = None


def patience(rows: int) -> float:
    return PATIENCE_SECONDS + rows / _ROWS_A_SECOND


class Member:
    def __init__(self, name: str, session: Session, routing: Routing | None = None) -> None:
        self.name, self.session = name, session
        self.offer = Offer(session, routing) if routing else None
        self.monitor = Monitor(name, session, self.offer)
        self._overdue: asyncio.Future[None] | None = None

    @property
    def state(self) -> str:
        if self.session.standing_by:
            return "standby"
        if not self.session.loaded:
            return "loading" if self.session.connected else "down"
        return "behind" if self._overdue and not self._overdue.done() else "in-step"

    @property
    def trouble(self) -> str | None:
        if self.session.error:
            return str(self.session.error)
        return None if self.session.left_to_primary else _TROUBLES.get(self.state)

    def findings(self) -> list[Finding]:
        return self.monitor.findings(self.state, self.trouble)

    async def settle(self, urgent: bool, patience: float) -> Holding:
        """A switch that has once been too slow is not waited for again until it has caught up."""
        if self.state != "in-step":
            return Holding(self.name, False, self.trouble)
        flush = asyncio.ensure_future(self.session.flush(urgent))
        flush.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([flush], timeout=patience)
        if not flush.done():
            self._overdue = flush
            return Holding(self.name, False, _SLOW)
        failure = flush.exception()
        if isinstance(failure, WriteRefusedError):
            return await self.repair(str(failure))
        return Holding(self.name, failure is None, str(failure) if failure else None)

    async def repair(self, cause: str | None) -> Holding:
        """Wait for the next connection to be loaded."""
        try:
            await asyncio.wait_for(self.session.flush(), _REPAIR_SECONDS)
        except TimeoutError:
            return Holding(self.name, False, _SLOW)
        except SwitchError as error:
            return Holding(
                self.name, False, str(error), error if isinstance(error, WriteRefusedError) else None
            )
        return Holding(self.name, True, cause)

    async def ask(self, question: Callable[[Session], Awaitable[_T]]) -> _T | SwitchError:
        for finding in self.findings():
            if finding.name in ("switch-unresponsive", "forwarding-stalled"):
                return SwitchError(finding.cause)
        try:
            return await asyncio.wait_for(question(self.session), PATIENCE_SECONDS)
        except TimeoutError:
            return SwitchError(f"the switch at {self.session.endpoint.address} is slow to answer")
        except SwitchError as error:
            return error


class Fleet:
    def __init__(self, members: Sequence[Member], choice: InstanceChoice) -> None:
        self.members, self.choice = members, choice
        self.offer = members[0].offer if members else None
        """Only a node with one switch offers routes."""

    def withhold(self, name: str, cause: str | None) -> None:
        """Withdraw the node's routes, if it has any, until this is called with that `name` and no cause."""
        if self.offer:
            self.offer.withhold(name, cause)

    def follow(self, intent: Intent, revision: Revision, urgent: Collection[int] | None = None) -> None:
        for member, instance in zip(self.members, self.choice.instances(intent.settings), strict=True):
            member.session.change_intent(intent, instance, revision, urgent)
        if self.offer:
            self.offer.follow(intent.bindings, urgent)

    async def settle(self, rows: int, urgent: bool = False) -> list[Holding]:
        """Wait for what the switches have been told, for as long as `rows` may reasonably take."""
        ours = [member for member in self.members if not member.session.left_to_primary]
        return await asyncio.gather(*(member.settle(urgent, patience(rows)) for member in ours))

    async def repair(self, holdings: Sequence[Holding]) -> list[Holding]:
        """Give the switches that refused a repair another try."""
        members = {member.name: member for member in self.members}
        return [await members[each.switch].repair(each.error) if each.refusal else each for each in holdings]

    async def ask(self, question: Callable[[Session], Awaitable[_T]]) -> list[_T | SwitchError]:
        return await asyncio.gather(*(member.ask(question) for member in self.members))

    async def vet(self) -> None:
        await asyncio.gather(*(member.session.vet() for member in self.members))

    async def run(self) -> None:
        sessions = [member.session for member in self.members]
        work = [*(each.run() for each in sessions), *(each.ports.run() for each in sessions)]
        await asyncio.gather(*work, *([self.offer.run()] if self.offer else []))

    async def loaded(self, wait: bool, on_progress: Callable[[int], None]) -> None:
        """Return once one switch forwards, and the rest has had a moment to. Raise if none can."""
        sessions = [member.session for member in self.members]
        while not any(session.loaded or session.standing_by for session in sessions):
            if not wait and all(session.failures >= _PROBES for session in sessions):
                raise SwitchError("; ".join(str(session.error) for session in sessions))
            if remaining := max(session.remaining for session in sessions):
                on_progress(remaining)
            await asyncio.sleep(_POLL_SECONDS)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not all(each.loaded or each.standing_by or each.error for each in sessions):
                    await asyncio.sleep(_POLL_SECONDS)
                while self.offer and not (self.offer.offered or self.offer.withheld):
                    await asyncio.sleep(_POLL_SECONDS)

    async def narrate(self) -> None:
        """Assess each switch again and again, so that findings are dated and logged as they come."""
        for member in self.members:
            member.monitor.start_logging()
        while True:
            for member in self.members:
                member.findings()
            await asyncio.sleep(_WATCH_SECONDS)


async def probe(endpoints: Sequence[Endpoint], wait: bool, standby: bool = False) -> None:
    """Before anything is written: refuse a switch that has a controller, and a fleet that is all down."""
    probes = [asyncio.create_task(_probe(endpoint, standby)) for endpoint in endpoints]
    try:
        done, pending = await asyncio.wait(probes, timeout=2)
        if pending and not wait and all(task.result() for task in done):
            done, pending = await asyncio.wait(probes)
    finally:
        for task in probes:
            task.cancel()
        await asyncio.gather(*probes, return_exceptions=True)
    errors = [task.result() for task in probes if task in done]
    for error in errors:
        if isinstance(error, AlreadyControlledError):
            raise error
    if all(errors) and not wait:
        raise SwitchError("; ".join(map(str, errors)) + " (--wait would keep trying)")


async def _probe(endpoint: Endpoint, standby: bool) -> SwitchError | None:
    for attempt in range(_PROBES):
        # The switch may not have noticed yet that its last controller is dead.
        await asyncio.sleep(attempt * 0.05)
        try:
            async with contextlib.aclosing(Client(endpoint)) if standby else Client(endpoint) as client:
                if standby:
                    await client.ping()
                return None
        except AlreadyControlledError as error:
            refusal = error
        except SwitchError as error:
            return error
    return refusal
