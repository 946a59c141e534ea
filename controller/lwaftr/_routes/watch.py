"""Finds out whether a switch forwards, by asking it. It only reads, so it needs no part in the election."""

import asyncio
import contextlib
import json
import time

from finsy.proto import p4r

from lwaftr._domain import SwitchError
from lwaftr._p4runtime import PORTS_METHOD, Client
from lwaftr._routes.messages import SwitchCheck

UNLOADED = "the switch's table is not loaded, or a next hop is not resolved"
_POLL_SECONDS, _READ_SECONDS = 0.25, 0.5
_STILL_SECONDS = 2.0


class SwitchWatch:
    def __init__(self, check: SwitchCheck) -> None:
        self.check = check
        self._moved = time.monotonic()
        self._fault: str | None = "the switch has not answered yet"
        self._loaded: bool | None = None

    @property
    def still_seconds(self) -> float:
        return time.monotonic() - self._moved

    @property
    def cause(self) -> str | None:
        """Why the switch cannot be seen to forward."""
        if self._fault:
            return self._fault
        if self.still_seconds > _STILL_SECONDS:
            return "the switch stands still"
        return {None: "the switch's table has not been read yet", False: UNLOADED, True: None}[self._loaded]

    async def run(self) -> None:
        while True:
            async with contextlib.aclosing(Client(self.check.endpoint)) as client:
                # A read may wait behind a large write, so only the report has a deadline.
                reading = asyncio.create_task(self._read_rows(client))
                try:
                    await self._read_reports(client)
                except SwitchError as error:
                    self._fault, self._loaded = str(error), None
                finally:
                    reading.cancel()
            await asyncio.sleep(_POLL_SECONDS)

    async def _read_reports(self, client: Client) -> None:
        """A switch that has no report to give shows by saying so that its server is alive."""
        clock = None
        while True:
            raw = await client.call(PORTS_METHOD, b"", _STILL_SECONDS)
            if raw is None:
                self._moved, self._fault = time.monotonic(), None
            elif (report := json.loads(raw))["time"] != clock:
                if clock is not None:
                    stalled = max(worker["stalled_seconds"] for worker in report["workers"])
                    self._moved = time.monotonic() - stalled
                    ports = (report["ports"].get(str(n), {"name": f"port {n}"}) for n in self.check.ports)
                    self._fault = next((f"{p['name']} has no link" for p in ports if not p.get("link")), None)
                clock = report["time"]
            await asyncio.sleep(_POLL_SECONDS)

    async def _read_rows(self, client: Client) -> None:
        rows = [p4r.Entity.FromString(row) for row in self.check.rows]
        while True:
            try:
                running = await client.running_cookie()
                found = [len(part) async for part in client.read(*rows)] if running else []
                self._loaded = sum(found) == len(rows)
            except SwitchError:
                self._loaded = False
            await asyncio.sleep(_READ_SECONDS)
