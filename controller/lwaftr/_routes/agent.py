"""The route agent: a process that keeps a node's routes in the kernel for as long as its switch forwards.

The controller says what to offer. The agent watches the switch by itself, so it withdraws while the
controller is down, and has no reason to when the controller merely restarts.
"""

import asyncio
import contextlib
import logging
import os
import socket
import time

from lwaftr._routes.kernel import KernelRoutes
from lwaftr._routes.messages import DISMISSAL, MAX_LINE_BYTES, Order, Report, read_order
from lwaftr._routes.prefixes import Prefix
from lwaftr._routes.watch import UNLOADED, SwitchWatch

_log = logging.getLogger(__name__)
_TICK_SECONDS, _RETRY_SECONDS = 0.1, 2.0
# BGP may send a withdrawal ahead of the prefixes that take its place, and packets would be lost between them.
_OVERLAP_SECONDS = 2.0
_GONE_SECONDS = 60
_NO_ORDER = "the controller has not loaded the switch yet"


async def serve(listener: socket.socket) -> None:
    """Return once the controller has left, and nothing could be offered again without one."""
    agent = _Agent()
    async with await asyncio.start_unix_server(agent.take_orders, sock=listener, limit=MAX_LINE_BYTES):
        await agent.run()


class _Agent:
    def __init__(self) -> None:
        self._kernel = KernelRoutes()
        self._controller: asyncio.StreamWriter | None = None
        self._order: Order | None = None
        self._ordered_at = 0.0
        self._wanted: set[Prefix] = set()
        self._changed = self._visited = False
        self._watch: SwitchWatch | None = None
        self._watching: asyncio.Task[None] | None = None
        self._holding: asyncio.Task[None] | None = None
        self._report = Report(os.getpid(), _NO_ORDER)

    async def take_orders(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._controller:
            self._controller.close()
        self._controller, self._visited = writer, True
        writer.write(self._report.encode())
        wanted: set[Prefix] = set()
        try:
            with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
                while (line := await reader.readuntil()) != DISMISSAL:
                    order = read_order(line)
                    wanted.update(order.add)
                    wanted.difference_update(order.remove)
                    self._changed |= bool(order.add or order.remove or self._wanted is not wanted)
                    self._order, self._ordered_at, self._wanted = order, time.monotonic(), wanted
                self._order = None
        finally:
            writer.close()
            if self._controller is writer:
                self._controller = None

    async def run(self) -> None:
        try:
            while not self._is_over():
                self._kernel.keep_alive()
                if self._order:
                    self._decide(self._order)
                await asyncio.sleep(_TICK_SECONDS)
            _log.info("the controller has left, and there is nothing to offer")
        finally:
            self._withdraw("the route agent has ended")
            if self._controller:
                self._controller.close()

    def _is_over(self) -> bool:
        if self._controller or not self._visited:
            return False
        if not (self._order and self._order.lasts) or self._order.withheld:
            return True
        watch = self._watch
        return bool(watch and (watch.cause == UNLOADED or watch.still_seconds > _GONE_SECONDS))

    def _decide(self, order: Order) -> None:
        for task in (self._watching, self._holding):
            if task and task.done():
                task.result()
        if not self._watch or self._watch.check != order.check:
            if self._watching:
                self._watching.cancel()
            self._watch = SwitchWatch(order.check)
            self._watching = asyncio.create_task(self._watch.run())
        if cause := order.withheld or self._watch.cause:
            self._withdraw(cause)
        elif order.patience and time.monotonic() - self._ordered_at > order.patience:
            self._withdraw(f"the controller has been silent for {order.patience:g} s, so the table is stale")
        elif self._kernel.table not in (None, order.table):
            self._withdraw("they move to another table")
        elif not self._holding:
            self._holding = asyncio.create_task(self._hold(order.table))

    def _withdraw(self, cause: str) -> None:
        if self._holding:
            self._holding.cancel()
            self._holding = None
        self._kernel.close()
        self._say(cause)

    async def _hold(self, table: int) -> None:
        while True:
            try:
                await self._kernel.open(table)
                await self._follow()
            except OSError as error:
                self._kernel.close()
                self._say(str(error))
            await asyncio.sleep(_RETRY_SECONDS)

    async def _follow(self) -> None:
        kernel, self._changed = self._kernel, True
        leaving: dict[Prefix, float] = {}
        while True:
            now = time.monotonic()
            if self._changed or any(due <= now for due in leaving.values()):
                self._changed = False
                leaving = {p: leaving.get(p, now + _OVERLAP_SECONDS) for p in kernel.held - self._wanted}
                await kernel.change(self._wanted - kernel.held, [p for p in leaving if leaving[p] <= now])
                self._say(None)
            await asyncio.sleep(_TICK_SECONDS)

    def _say(self, cause: str | None) -> None:
        if cause != self._report.cause:
            self._report = Report(self._report.pid, cause)
            _log.info("the routes are %s", f"withdrawn: {cause}" if cause else "offered")
            if self._controller:
                self._controller.write(self._report.encode())
