"""The health model's findings, as Snabb's alarms."""

import asyncio
import json
import math
import time
from collections import deque

from aiohttp import web

from lwaftr._management import ALARMS, FORMATS, Alarms, Condition, parse_path, render
from lwaftr._service import documents, guards
from lwaftr._service.routes.common import JSON, Query, Routes, stream
from lwaftr._service.transactions import Transactions

_WATCH_SECONDS = 0.2
_BACKLOG = 1000


class AlarmRoutes(Routes):
    def __init__(self, transactions: Transactions, quota: guards.Quota) -> None:
        super().__init__(transactions, quota)
        self._alarms = Alarms()
        self._unsent: dict[int, deque[str]] = {}

    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/alarms", self._get),
            web.route("GET", "/v1/alarms/notifications", self._notify),
        ]

    async def watch(self) -> None:
        while True:
            self._observe()
            await asyncio.sleep(_WATCH_SECONDS)

    def _observe(self) -> None:
        findings = documents.health(self._fleet.members)["findings"]
        conditions = [Condition(*(each[field] or "" for field in Condition._fields)) for each in findings]
        for notification in self._alarms.observe(conditions, time.time_ns() // 1000):
            for lines in self._unsent.values():
                lines.append(json.dumps(notification) + "\n")

    async def _get(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "path", "format")
        path = parse_path(ALARMS, query.get("path", str) or "/", state=True)
        form = query.choice("format", *FORMATS) or "yang"
        self._observe()
        lines = render(path, self._alarms.at(path), form)
        return web.Response(text="".join(lines), content_type=JSON if form == "json" else "text/plain")

    async def _notify(self, request: web.Request) -> web.StreamResponse:
        Query(request)
        response = web.StreamResponse(headers={"Content-Type": "application/jsonl"})
        lines = self._unsent[id(request)] = deque(maxlen=_BACKLOG)
        try:
            while request.transport:
                await stream(request, response, [lines.popleft() for _ in range(len(lines))])
                # So that, when all connections are taken, a newcomer may be given this one's place.
                async with guards.clients_turn(request, math.inf):
                    while request.transport and not lines:
                        await asyncio.sleep(_WATCH_SECONDS)
        finally:
            del self._unsent[id(request)]
        return response
