"""What the controller's half of an optional stage of p4src/extras/ looks like."""

from collections.abc import Sequence
from typing import Any, ClassVar

from lwaftr._domain import Extra, Instance, Target
from lwaftr._p4runtime import Step, Table, Tables
from lwaftr._tables import Intent


class Stage:
    """Keeps one stage's tables on one switch. It lives for one connection, and only until a write fails."""

    EXTRA: ClassVar[Extra]
    TABLES: ClassVar[Sequence[Table[Any, Any]]] = ()
    """They are checked against the P4Info before anything is written."""

    behind = False
    """Whether `hold` has left work for its next call."""

    def __init__(self, tables: Tables, target: Target) -> None:
        self._tables, self._target = tables, target

    async def survey(self) -> None:
        """Learn what a switch that is not empty holds."""
        for table in self.TABLES:
            await self._tables.load(table)

    async def counters(self) -> dict[str, int]:
        """Those that the verdicts do not give, by name."""
        return {}

    async def hold(self, intent: Intent, instance: Instance) -> None:
        """Write what differs. This follows every round of bindings, so it must be quick when nothing does.

        An empty switch forwards nothing until the first call has returned.
        """
        raise NotImplementedError

    async def before_binding(self, intent: Intent, binds: Step) -> Step:
        """These softwires are about to be written. Returns what to write in their place."""
        return binds

    async def after_bindings(self, intent: Intent) -> None:
        """The switch holds the intent's softwires, and no others."""

    def receive(self, punt: bytes) -> None:
        """A packet-in from any stage."""
