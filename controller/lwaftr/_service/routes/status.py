"""The status, the health, the counters and the metrics."""

import os
import time
from collections import Counter
from http import HTTPStatus
from importlib.metadata import version

from aiohttp import web

from lwaftr._domain import (
    SwitchError,
    format_time,
)
from lwaftr._service import documents, edits, metrics
from lwaftr._service.documents import Document
from lwaftr._service.routes.common import Query, Routes
from lwaftr._service.routes.filters import describe_filters
from lwaftr._switches import Health, Session

_STARTED, _VERSION = format_time(time.time_ns() // 1000), version("p4-lwaftr")


class StatusRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/status", self._get_status),
            web.route("GET", "/v1/counters", self._get_counters),
            web.route("GET", "/metrics", self._get_metrics),
            web.route("GET", "/healthz", self.get_health),
        ]

    def _status(self) -> Document:
        transactions = self._transactions
        used = edits.usage(transactions.table)
        tables = {
            name: {"used": count, "capacity": room}
            for name, count, room in zip(used._fields, used, transactions.room, strict=True)
        }
        for slot, each in describe_filters(self._target, transactions.intent).items():
            tables[slot] = {"used": each["rows"], "capacity": each["capacity"]}
        return {
            "version": _VERSION,
            "pid": os.getpid(),
            "started": _STARTED,
            "target": self._target.name,
            "configuration": str(transactions.source.path.absolute()),
            **transactions.head.describe(),
            "changes": transactions.changes,
            "revision": transactions.revision.number,
            "busy": transactions.stage,
            "tables": tables,
            "switches": [documents.member(member) for member in self._fleet.members],
            "routes": self._fleet.offer and documents.routes(self._fleet.offer),
            **documents.health(self._fleet.members),
        }

    async def get_health(self, _: web.Request) -> web.Response:
        document = documents.health(self._fleet.members)
        status = HTTPStatus.OK if document["health"] == Health.HEALTHY else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response(document, status=status)

    async def _get_status(self, request: web.Request) -> web.Response:
        Query(request)
        return web.json_response(self._status())

    async def _get_counters(self, request: web.Request) -> web.Response:
        Query(request)
        total: Counter[str] = Counter()
        switches = []
        for member, answer in zip(self._fleet.members, await self._fleet.ask(Session.counters), strict=True):
            counted, error = ({}, str(answer)) if isinstance(answer, SwitchError) else (answer, None)
            total.update(counted)
            switches.append({"name": member.name, "counters": counted, "error": error})
        return web.json_response({"counters": dict(sorted(total.items())), "switches": switches})

    async def metrics(self) -> bytes:
        answers = await self._fleet.ask(Session.counters)
        counters = [{} if isinstance(answer, SwitchError) else answer for answer in answers]
        return metrics.render(self._status(), counters)

    async def _get_metrics(self, _: web.Request) -> web.Response:
        return web.Response(body=await self.metrics(), headers={"Content-Type": metrics.CONTENT_TYPE})
