"""Listing and editing the bindings."""

import asyncio

from aiohttp import web

from lwaftr._domain import (
    BindingTable,
    Softwire,
    Step,
)
from lwaftr._formats import format_bindings, parse_ipv4, parse_ipv6
from lwaftr._service import documents, edits
from lwaftr._service.routes.common import (
    JSON,
    Query,
    Routes,
    body,
    counts_of,
    differences_of,
    head_of,
    status_of,
    stream,
)


class BindingRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [web.route("GET", "/v1/bindings", self._list), web.route("PATCH", "/v1/bindings", self._edit)]

    async def _list(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "format", "ipv4", "b4")
        form = query.choice("format", "json", "csv", "snabb") or "json"
        async with self._quota.taken(request):
            wanted = query.get("ipv4", parse_ipv4), query.get("b4", parse_ipv6)
            softwires = await asyncio.to_thread(_listing, self._transactions.table, *wanted)
            response = web.StreamResponse(headers={"X-Total-Count": str(len(softwires))})
            if form == "json":
                items = map(documents.softwire_json, softwires)
                lines = documents.with_list({"count": len(softwires)}, "bindings", items)
            else:
                lines = format_bindings(softwires, "csv" if form == "csv" else "snabb")
            response.content_type = {"json": JSON, "csv": "text/csv", "snabb": "text/plain"}[form]
            return await stream(request, response, lines)

    async def _edit(self, request: web.Request) -> web.Response:
        dry_run = Query(request, "dry_run").flag("dry_run")
        removals, additions, overwrite = documents.read_edit(await body(request))
        outcome = await self._transactions.edit(
            lambda table, _: Step(edits.edit(table, removals, additions, overwrite)), dry_run
        )
        head = head_of(outcome, dry_run) | counts_of(outcome.change)
        text = "".join(documents.with_list(head, "differences", differences_of(outcome.change)))
        return web.Response(text=text, status=status_of(outcome), content_type=JSON)


def _listing(table: BindingTable, ipv4: int | None, b4: int | None) -> list[Softwire]:
    addresses = sorted(table.addresses) if ipv4 is None else [ipv4]
    return [s for each in addresses for s in sorted(table.on_address(each)) if b4 in (None, s.b4)]
