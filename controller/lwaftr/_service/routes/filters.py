"""Showing and setting the filters."""

from aiohttp import web

from lwaftr._domain import (
    FilterSlot,
    SwitchError,
    Target,
)
from lwaftr._service import documents
from lwaftr._service.documents import Document
from lwaftr._service.routes.common import Query, Routes, body, head_of, status_of
from lwaftr._switches import Session
from lwaftr._tables import Intent, filter_capacity


def describe_filters(target: Target, intent: Intent) -> Document:
    sources = intent.settings.filters
    return {
        slot.value: {
            "expression": sources[slot].text if slot in sources else None,
            "rows": len(intent.filters[slot].rows) if slot in sources else 0,
            "capacity": filter_capacity(target, slot),
        }
        for slot in FilterSlot
    }


class FilterRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/filters", self._get_filters),
            web.route("PATCH", "/v1/filters", self._set_filters),
        ]

    async def _get_filters(self, request: web.Request) -> web.Response:
        async def read_hits(session: Session) -> list[list[int]]:
            return [await session.filter_hits(slot) for slot in FilterSlot]

        Query(request)
        answers = await self._fleet.ask(read_hits)
        intent = self._transactions.intent
        filters = describe_filters(self._target, intent)
        for index, slot in enumerate(FilterSlot):
            rows = intent.filters[slot].rows if slot in intent.filters else ()
            # A switch that is still taking a new filter has the old one's rows.
            counted = [a[index] for a in answers if isinstance(a, list) and len(a[index]) == len(rows)]
            hits = [sum(each[row] for each in counted) for row in range(len(rows))]
            passed = sum(count for count, row in zip(hits, rows, strict=True) if row.permit)
            filters[slot] |= {"passed": passed, "denied": sum(hits) - passed, "hits": hits}
        warnings = [str(answer) for answer in answers if isinstance(answer, SwitchError)]
        return web.json_response({"filters": filters, "warnings": warnings})

    async def _set_filters(self, request: web.Request) -> web.Response:
        query = Query(request, "dry_run", "name")
        dry_run = query.flag("dry_run")
        wanted = documents.read_filters(await body(request), query.get("name", str))
        async with self._quota.taken(request):
            outcome = await self._transactions.set_filters(wanted, dry_run)
        filters = {
            slot: each
            for slot, each in describe_filters(self._target, outcome.intent).items()
            if slot in wanted
        }
        document = head_of(outcome, dry_run) | {"filters_changed": outcome.filters, "filters": filters}
        return web.json_response(document, status=status_of(outcome))
