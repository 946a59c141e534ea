"""A subscriber's live packets."""

import asyncio
import time
from collections import Counter

from aiohttp import web

from lwaftr._domain import Extra, InputError, NotFoundError, Selector, SwitchError
from lwaftr._explain import describe_copy
from lwaftr._formats import parse_seconds, within
from lwaftr._packets import pcapng
from lwaftr._service import guards
from lwaftr._service.capture import Capture
from lwaftr._service.routes.common import Query, Routes
from lwaftr._service.routes.subscribers import find, named
from lwaftr._tables import captures

DEFAULT_SECONDS, MAX_SECONDS = 60, 3600
_WAITING_PACKETS = 4096
_TICK_SECONDS, _REPORT_SECONDS, _CLIENT_SECONDS = 0.05, 1, 30


class _Buffer:
    """The blocks that wait for the client. What it is too slow for is counted, and nobody waits for it."""

    def __init__(self, wanted: int) -> None:
        self.wanted, self._blocks, self.lost = wanted, list[bytes](), Counter[int]()

    def add(self, switch: int, copy: captures.Copy) -> None:
        if len(self._blocks) >= _WAITING_PACKETS:
            self.lost[switch] += 1
        elif self.wanted:
            self.wanted -= 1
            self._blocks.append(pcapng.packet(switch, _now(), copy.frame, describe_copy(copy), copy.leaving))

    def take(self) -> bytes:
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)


class CaptureRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/subscribers/capture", self._capture),
        ]

    async def _selection(self, selector: Selector, leaving: bool) -> captures.Selection:
        """A B4 need not hold a softwire, since that may be just what is wrong with it."""
        try:
            softwires = await find(self._transactions.intent, selector)
        except NotFoundError:
            if selector.b4 is None:
                raise
            softwires = []
        if selector.ipv4 is not None and selector.port is None and softwires[0].psid_length:
            return captures.Selection(address=selector.ipv4, leaving=leaving)
        if len(softwires) > captures.MAX_SOFTWIRES:
            raise InputError(f"{selector} holds over {captures.MAX_SOFTWIRES} softwires: give IPV4:PORT")
        return captures.Selection(softwires, softwires[0].b4 if softwires else selector.b4, leaving=leaving)

    async def _capture(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "subscriber", "seconds", "packets", "leaving")
        self._target.require(Extra.CAPTURE, "a capture")
        selector = named(query)
        if (seconds := query.get("seconds", parse_seconds) or DEFAULT_SECONDS) > MAX_SECONDS:
            raise InputError(f"a capture lasts at most {MAX_SECONDS:,} seconds")
        buffer = _Buffer(query.get("packets", within((1, 1 << 32))) or 1 << 32)
        capture = Capture(self._fleet, await self._selection(selector, query.flag("leaving")), buffer.add)
        response = web.StreamResponse(headers={"Content-Type": "application/x-pcapng"})

        async def send(data: bytes) -> None:
            async with guards.clients_turn(request, _CLIENT_SECONDS):
                await response.write(data)

        try:
            if len(errors := await capture.refresh()) == len(self._fleet.members):
                raise SwitchError("; ".join(map(str, errors)))
            await response.prepare(request)
            await send(pcapng.header([each.name for each in self._fleet.members], f"subscriber {selector}"))
            end = time.monotonic() + seconds
            while buffer.wanted and time.monotonic() < end:
                due = min(end, time.monotonic() + _REPORT_SECONDS)
                while buffer.wanted and time.monotonic() < due:
                    await asyncio.sleep(_TICK_SECONDS)
                    await send(buffer.take())
                await capture.refresh()
                # These also show a client that has gone, and tell one that waits that the service has not.
                missed = enumerate(capture.missed)
                reports = (pcapng.statistics(n, _now(), count + buffer.lost[n]) for n, count in missed)
                await send(buffer.take() + b"".join(reports))
            await send(buffer.take())
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            capture.close()
        return response


def _now() -> int:
    return time.time_ns() // 1000
