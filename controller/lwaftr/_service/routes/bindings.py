"""Listing and editing the bindings."""

import asyncio
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Network, IPv6Network

from aiohttp import web

from lwaftr._domain import BindingTable, Records, Softwire, Step
from lwaftr._formats import (
    format_bindings,
    format_with_references,
    parse_ipv4_prefix,
    parse_ipv6_prefix,
    parse_reference,
)
from lwaftr._service import documents, edits, references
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
from lwaftr._service.routes.history import state_asked_for


class BindingRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [web.route("GET", "/v1/bindings", self._list), web.route("PATCH", "/v1/bindings", self._edit)]

    async def _list(self, request: web.Request) -> web.StreamResponse:
        def select() -> tuple[int, Iterable[Softwire]]:
            """Most of a table may be asked for, which is then unpacked only as it is sent."""
            addresses = _addresses(table, ipv4)
            found = (s for each in addresses for s in sorted(table.on_address(each)))
            if b4 is None and wanted is None:
                return sum(len(table.on_address(each)) for each in addresses), found
            lowest, highest = _span(b4 or IPv6Network("::/0"))
            found = (s for s in found if lowest <= s.b4 <= highest)
            chosen = list(found) if wanted is None else references.bearing(records, wanted, found)
            return len(chosen), chosen

        query = Query(request, "format", "ipv4", "b4", "reference", "at", "revision")
        form = query.choice("format", "json", "csv", "snabb") or "json"
        ipv4, b4 = query.get("ipv4", parse_ipv4_prefix), query.get("b4", parse_ipv6_prefix)
        wanted = query.get("reference", parse_reference)
        async with self._quota.taken(request):
            table, records = await state_asked_for(query, self._transactions)
            count, softwires = await asyncio.to_thread(select)
            reference_of = references.lookup(records)
            response = web.StreamResponse(headers={"X-Total-Count": str(count)})
            if form == "json":
                items = (documents.softwire_json(s, reference_of and reference_of(s)) for s in softwires)
                lines = documents.with_list({"count": count}, "bindings", items)
            elif form == "csv" and reference_of:
                lines = format_with_references(softwires, reference_of)
            else:
                lines = format_bindings(softwires, "csv" if form == "csv" else "snabb")
                if reference_of:
                    response.headers["X-Warning"] = "Snabb's format cannot hold references: they are left out"
            response.content_type = {"json": JSON, "csv": "text/csv", "snabb": "text/plain"}[form]
            response.charset = "utf-8" if form == "csv" and reference_of else None
            return await stream(request, response, lines)

    async def _edit(self, request: web.Request) -> web.Response:
        def plan(table: BindingTable, records: Records) -> Step:
            change = edits.edit(table, removals, additions, overwrite)
            return Step(change, references.adding(table, records, additions, overwrite))

        dry_run = Query(request, "dry_run").flag("dry_run")
        removals, additions, overwrite = documents.read_edit(await body(request))
        outcome = await self._transactions.edit(plan, dry_run)
        head = head_of(outcome, dry_run) | counts_of(outcome.change)
        text = "".join(documents.with_list(head, "differences", differences_of(outcome.change)))
        return web.Response(text=text, status=status_of(outcome), content_type=JSON)


def _span(prefix: IPv4Network | IPv6Network) -> tuple[int, int]:
    return int(prefix.network_address), int(prefix.broadcast_address)


def _addresses(table: BindingTable, within: IPv4Network | None) -> Sequence[int]:
    first, last = _span(within or IPv4Network("0.0.0.0/0"))
    narrow = last - first < len(table.addresses)
    return range(first, last + 1) if narrow else sorted(a for a in table.addresses if first <= a <= last)
