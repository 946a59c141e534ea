"""The controller's side of a node's routes: which prefixes, whether they are wanted, and the drain.

Whether the switch forwards is for the route agent to see, since it must see that without a controller.
"""

import asyncio
import contextlib
import logging
import os
import socket
import subprocess
import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from lwaftr._domain import BindingTable, LwaftrError, StoreError, SwitchError
from lwaftr._routes import DISMISSAL, MAIN_TABLE, Order, Pool, Prefix, Report, SwitchCheck, read_report
from lwaftr._switches.session import Session

_log = logging.getLogger(__name__)
_SOCKET = "routes.sock"
_DRAINED = "the node is drained"
_POLL_SECONDS, _RETRY_SECONDS, _STOP_SECONDS = 0.05, 0.25, 2.0
_QUIET_SECONDS = 1.0
_REPEAT_SECONDS, _RESTART_SECONDS = 1.0, 10


@dataclass(frozen=True, slots=True)
class Routing:
    """`folder` has the drain's mark, and the files of an agent of our own where `agent` names none."""

    table: int
    folder: Path
    lasts: bool
    agent: Path | None = None
    withdraw_after: float | None = None
    """A node whose controller is dead or frozen is cut off from the shared store too."""


class Offer:
    def __init__(self, session: Session, routing: Routing) -> None:
        self._session, self.routing = session, routing
        self._mark = routing.folder / "drained"
        self.drained = self._mark.exists()
        self.report = Report(None, "the route agent has not answered yet")
        self.prefixes: set[Prefix] = set()
        self.br_count = 0
        """How many of the prefixes are BR addresses."""
        self._causes: dict[str, str] = {}
        self._table = BindingTable()
        self._addresses: set[int] | None = None  # that may have come or gone, if they are known
        self._unsent: set[Prefix] = set()
        self._ready = False
        self._table_changed, self._order_changed = asyncio.Event(), asyncio.Event()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def offered(self) -> bool:
        return self.report.cause is None

    @property
    def withheld(self) -> str | None:
        return _DRAINED if self.drained else next(iter(self._causes.values()), None)

    def withhold(self, name: str, cause: str | None) -> None:
        """Withdraw the routes, until this is called with the same `name` and no cause."""
        before = self.withheld
        if cause:
            self._causes[name] = cause
        else:
            self._causes.pop(name, None)
        if self.withheld != before:
            self._order_changed.set()

    def follow(self, table: BindingTable, addresses: Collection[int] | None) -> None:
        self._table = table
        if addresses is None:
            self._addresses = None
        elif self._addresses is not None:
            self._addresses.update(addresses)
        self._table_changed.set()

    async def run(self) -> None:
        await asyncio.gather(self._follow_table(), self._keep_agent())

    async def withdraw_for_good(self) -> None:
        """For a controller that is about to stop its switch."""
        self.withhold("stop", "the node is stopping")
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                await self._until(offered=False)

    async def drain(self, seconds: float) -> None:
        """Return once the routes are gone, and the switch has then forwarded nothing for a while."""
        self._set_drained(True)
        try:
            async with asyncio.timeout(seconds):
                await self._until(offered=False)
                last = None
                while self.drained and last != (last := await self._forwarded()):
                    await asyncio.sleep(_QUIET_SECONDS)
        except TimeoutError:
            raise LwaftrError(
                f"the node stays drained, but after {seconds:g} s its traffic has not been seen to leave: "
                "a router may have a static route to it, or its switch does not answer"
            ) from None
        if not self.drained:
            raise LwaftrError("the node was undrained meanwhile")

    async def undrain(self, seconds: float) -> None:
        self._set_drained(False)
        try:
            async with asyncio.timeout(seconds):
                await self._until(offered=True)
        except TimeoutError:
            raise LwaftrError(
                f"the drain is over, but after {seconds:g} s no routes are offered: {self.report.cause}"
            ) from None

    async def _forwarded(self) -> int:
        """A switch that does not answer may be forwarding all the same, so it is asked until it does."""
        while True:
            with contextlib.suppress(SwitchError):
                return await self._session.forwarded()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _until(self, offered: bool) -> None:
        while self.offered != offered:
            await asyncio.sleep(_POLL_SECONDS)

    def _set_drained(self, drained: bool) -> None:
        try:
            self._mark.touch() if drained else self._mark.unlink(missing_ok=True)
            folder = os.open(self._mark.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        except OSError as error:
            raise StoreError(f"cannot note the drain in {self._mark}: {error.strerror}") from None
        self.drained = drained
        self._order_changed.set()

    async def _follow_table(self) -> None:
        pool = Pool()
        while await self._table_changed.wait():
            self._table_changed.clear()
            table, addresses, self._addresses = self._table, self._addresses, set()
            changed = await asyncio.to_thread(pool.follow, table, addresses)
            if changed or not self._ready:
                await self._switch_holds_it()
                self.prefixes ^= changed
                self._unsent ^= changed
                self._ready, self.br_count = True, len(table.br_addresses)
                self._order_changed.set()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _switch_holds_it(self) -> None:
        """Otherwise a new prefix would draw packets away from the nodes that can serve them already."""
        while not self._session.standing_by:
            with contextlib.suppress(SwitchError):
                return await self._session.flush()
            await asyncio.sleep(_POLL_SECONDS)

    async def _keep_agent(self) -> None:
        path = self.routing.agent or self.routing.folder / _SOCKET
        while True:
            try:
                reader, writer = await asyncio.open_unix_connection(path)
            except OSError as error:
                self._note(Report(None, f"no route agent answers at {path}: {error.strerror}"))
                if not self.routing.agent:
                    self._start_agent(path)
            else:
                sending = asyncio.create_task(self._send_orders(writer))
                try:
                    with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
                        while True:
                            self._note(read_report(await reader.readuntil()))
                    self._note(Report(None, "the route agent has ended"))
                finally:
                    sending.cancel()
                    writer.close()
            await asyncio.sleep(_RETRY_SECONDS)

    def _start_agent(self, path: Path) -> None:
        if self._process and self._process.poll() is None:
            return
        command = [sys.executable, "-P", "-m", "lwaftr", "route-agent", str(path.absolute())]
        with contextlib.suppress(OSError), path.with_suffix(".log").open("ab") as log:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )

    async def _send_orders(self, writer: asyncio.StreamWriter) -> None:
        """Until the switch is loaded the agent keeps its last order, so that a restart withdraws nothing."""
        session, ports = self._session, self._session.target.ports
        check = SwitchCheck(session.endpoint, (ports.ipv4, ports.ipv6), session.forwarding_rows())
        limit = self.routing.withdraw_after
        patience = None if limit is None else limit + _RESTART_SECONDS
        order = Order(self.routing.table, check, None, self.routing.lasts, patience)
        self._unsent = set(self.prefixes)
        while True:
            self._order_changed.clear()
            if self._ready or self.withheld:
                changed, self._unsent = self._unsent, set()
                add, remove = list(changed & self.prefixes), list(changed - self.prefixes)
                writer.write(replace(order, withheld=self.withheld, add=add, remove=remove).encode())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience and _REPEAT_SECONDS):
                    await self._order_changed.wait()

    def _note(self, report: Report) -> None:
        """A withdrawal is a finding, and is logged as one."""
        if report.cause is None and not self.offered:
            table = "main" if self.routing.table == MAIN_TABLE else self.routing.table
            _log.info("the routes are offered in the kernel's table %s, by the agent %s", table, report.pid)
        self.report = report


def dismiss_agent(folder: Path) -> None:
    """An agent that an earlier controller left would offer its last prefixes for ever."""
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as agent:
        agent.settimeout(_STOP_SECONDS)
        agent.connect(str(folder / _SOCKET))
        agent.sendall(DISMISSAL)
        agent.recv(1)
