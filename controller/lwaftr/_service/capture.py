"""One capture, on all of a node's switches and through their reconnections."""

from collections.abc import Callable
from functools import partial

from lwaftr._domain import SwitchError
from lwaftr._switches import Captures, Fleet, Session
from lwaftr._tables import captures


class Capture:
    """`sink` gets each copy, after the number of the switch that made it."""

    def __init__(
        self, fleet: Fleet, selection: captures.Selection, sink: Callable[[int, captures.Copy], None]
    ) -> None:
        self._fleet, self._selection, self._sink = fleet, selection, sink
        self._sessions = [member.session for member in fleet.members]
        self._slots: dict[Session, tuple[Captures, int]] = {}
        self._misses: dict[Session, int] = {}
        self.missed = [0] * len(self._sessions)
        """For each switch, the packets that were over the rate."""

    async def refresh(self) -> list[SwitchError]:
        """Start on each switch that has connected since the last call. Gives the errors of the others."""
        return [error for error in await self._fleet.ask(self._refresh) if error]

    async def _refresh(self, session: Session) -> None:
        stage, number = session.stage(Captures), self._sessions.index(session)
        if is_new := session not in self._slots or self._slots[session][0] is not stage:
            self._slots[session] = stage, stage.open(self._selection, partial(self._sink, number))
            self._misses.pop(session, None)
        misses = await stage.misses(self._slots[session][1])
        self.missed[number] += misses - self._misses.get(session, misses)
        self._misses[session] = misses
        if is_new:
            await session.flush(urgent=True)

    def close(self) -> None:
        for session, (stage, slot) in self._slots.items():
            stage.close(slot)
            session.wake()
        self._slots.clear()
