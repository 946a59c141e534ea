"""The stage `capture` on one switch: writes the rows of the captures, and hands out the copies."""

from collections import deque
from collections.abc import Callable

from lwaftr._domain import BusyError, Extra, Instance, Target
from lwaftr._p4runtime import Tables
from lwaftr._switches.stage import Stage
from lwaftr._tables import Intent, captures

Sink = Callable[[captures.Copy], None]


def capture_rate(target: Target) -> int:
    """Packets a second for one capture. All together then need no more than the slow path may."""
    return max(1, target.limits.punt_rate // captures.SLOTS)


class Captures(Stage):
    """It starts with no capture, so those of a controller that died end with the next connection."""

    EXTRA, TABLES = Extra.CAPTURE, captures.TABLES

    def __init__(self, tables: Tables, target: Target) -> None:
        super().__init__(tables, target)
        self._wanted: dict[int, captures.Selection] = {}
        self._held: dict[int, captures.Selection] | None = None
        self._sinks: dict[int, Sink] = {}
        # Copies may still be on their way for the slot that was freed last, so it is taken last.
        self._free = deque(range(captures.SLOTS))
        self._prepared = False

    def open(self, selection: captures.Selection, sink: Sink) -> int:
        """Take a slot, whose rows the session's next round writes."""
        if not self._free:
            raise BusyError(f"{captures.SLOTS} captures are in progress already")
        slot = self._free.popleft()
        self._wanted[slot], self._sinks[slot] = selection, sink
        return slot

    def close(self, slot: int) -> None:
        """Free a slot, once the session has written that it has no rows."""
        del self._wanted[slot], self._sinks[slot]

    async def misses(self, slot: int) -> int:
        """The packets that have ever been over this slot's rate."""
        cells = await self._tables.read_counter(captures.MISSES)
        return sum(packets for cell, (packets, _) in cells.items() if cell >> slot & 1)

    async def hold(self, intent: Intent, instance: Instance) -> None:
        wanted = dict(self._wanted)
        if self._held != wanted:
            await self._write(wanted)
        self._free += set(range(captures.SLOTS)).difference(self._free, wanted, self._wanted)

    async def _write(self, wanted: dict[int, captures.Selection]) -> None:
        if wanted and not self._prepared:
            rates = dict.fromkeys(range(1 << captures.SLOTS), capture_rate(self._target))
            await self._tables.set_meter(captures.METER, rates, captures.BURST)
            await self._tables.set_clone_session(captures.SESSION, self._target.ports.cpu)
            self._prepared = True
        for table, rows in captures.rows(wanted).items():
            await self._tables.hold(table, rows)
        self._held = wanted

    def receive(self, punt: bytes) -> None:
        if copy := captures.Copy.unpack(punt):
            for slot, sink in self._sinks.items():
                if copy.captures >> slot & 1:
                    sink(copy)
