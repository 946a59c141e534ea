"""Questions about the past."""

import asyncio
import time

from aiohttp import web

from lwaftr._domain import (
    BindingTable,
    InputError,
    format_time,
    parse_time,
)
from lwaftr._formats import parse_ipv4, parse_ipv6, within
from lwaftr._service import documents
from lwaftr._service.routes.common import (
    JSON,
    Query,
    Routes,
    stream,
)


class HistoryRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [web.route("GET", "/v1/holders", self._holders)]

    async def _holders(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "ipv4", "port", "b4", "at")
        ipv4, b4 = query.get("ipv4", parse_ipv4), query.get("b4", parse_ipv6)
        port, at = query.get("port", within((0, 0xFFFF))), query.get("at", parse_time)
        if (ipv4 is None) == (b4 is None) or (ipv4 is None and port is not None):
            raise InputError("give an IPv4 address, with or without a port, or else a B4 address")
        now = time.time_ns() // 1000
        if at is not None and at > now:
            raise InputError(f"{format_time(at)} is in the future: it is {format_time(now)}")
        tenures, rule = await asyncio.to_thread(self._transactions.store.tenures, ipv4, b4, at)
        if ipv4 is not None and port is not None:
            holder = BindingTable(tenure.softwire for tenure in tenures).holder(ipv4, port, rule)
            tenures = [tenure for tenure in tenures if tenure.softwire == holder]
        items = (documents.tenure_json(tenure, rule) for tenure in tenures)
        lines = documents.with_list({"at": format_time(now if at is None else at)}, "holders", items)
        return await stream(request, web.StreamResponse(headers={"Content-Type": JSON}), lines)
