"""A subscriber's counters, limits and suspension."""

import asyncio
import contextlib
import json
from collections.abc import Collection
from functools import partial
from typing import Any

from aiohttp import web

from lwaftr._domain import (
    BindingTable,
    ConflictError,
    Extra,
    InputError,
    NotFoundError,
    Records,
    Restriction,
    Selector,
    Softwire,
    Step,
    SwitchError,
    attached_place,
    counting_edit,
    format_time,
    is_counting,
    restricted_keys,
)
from lwaftr._explain import explain_port
from lwaftr._formats import checked_rate, parse_ipv4, parse_seconds, parse_selector, within
from lwaftr._service import documents, metrics, usage
from lwaftr._service.documents import Document, Fields
from lwaftr._service.routes.common import JSON, Query, Routes, body, head_of, status_of, stream
from lwaftr._switches import Usage
from lwaftr._tables import Intent, limits

MAX_SOFTWIRES, MAX_BUSIEST, MAX_SELECTORS, MAX_SECONDS = 4096, 1000, 100, 300


def named(query: Query) -> Selector:
    if (selector := query.get("subscriber", parse_selector)) is None:
        raise InputError("give a subscriber: IPV4, IPV4:PORT or a B4")
    return selector


async def find(intent: Intent, selector: Selector) -> list[Softwire]:
    """At least one softwire."""
    search = partial(selector.softwires, intent.bindings, intent.rfc_port_exclusion)
    if found := await asyncio.to_thread(search) if selector.ipv4 is None else search():
        return found
    if selector.ipv4 is None:
        raise NotFoundError(f"the B4 {selector} has no softwire")
    raise NotFoundError(explain_port(intent.settings, intent.bindings, selector.ipv4, selector.port).lines[0])


class SubscriberRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/subscribers", self._show),
            web.route("PATCH", "/v1/subscribers", self._restrict),
            web.route("GET", "/v1/subscribers/busiest", self._busiest),
            web.route("GET", "/v1/subscribers/restricted", self._restricted),
            web.route("GET", "/v1/subscribers/metrics", self._metrics),
            web.route("PUT", "/v1/subscribers/counting", self._set_counting),
        ]

    async def _find(self, selector: Selector) -> list[Softwire]:
        return _few(await find(self._transactions.intent, selector))

    async def _report(self, softwires: Collection[Softwire]) -> Document:
        """What is stored about a subscriber is shown even where nothing can be counted."""
        records, usages = self._transactions.records, dict[Softwire, Usage]()
        try:
            self._target.require(Extra.COUNTERS, "counting a subscriber's packets")
            usages, warnings = await usage.read(self._fleet, softwires)
        except (InputError, SwitchError) as error:
            warnings = [str(error)]
        if not is_counting(records):
            warnings.append("the counters stand still: `lwaftr subscriber counting on` starts them")
        subscribers = [_restriction(records, each) | _usage(usages.get(each)) for each in softwires]
        return {"subscribers": subscribers, "warnings": warnings}

    async def _show(self, request: web.Request) -> web.Response:
        selector = named(Query(request, "subscriber"))
        return web.json_response(await self._report(await self._find(selector)))

    async def _rank(self, request: web.Request, count: int, seconds: float | None) -> dict[Softwire, float]:
        self._target.require(Extra.COUNTERS, "finding the busiest subscribers")
        async with self._quota.taken(request):
            return await usage.busiest(self._fleet, self._transactions.table, count, seconds)

    async def _busiest(self, request: web.Request) -> web.Response:
        query = Query(request, "count", "seconds")
        count, seconds = query.get("count", within((1, MAX_BUSIEST))), query.get("seconds", parse_seconds)
        if seconds and seconds > MAX_SECONDS:
            raise InputError(f"seconds: the limit is {MAX_SECONDS}")
        ranked = await self._rank(request, count or 10, seconds)
        report = await self._report(ranked)
        for subscriber, octets in zip(report["subscribers"], ranked.values(), strict=True):
            subscriber["rate"] = round(8 * octets) if seconds else None
        return web.json_response(report)

    async def _metrics(self, request: web.Request) -> web.Response:
        """A subscriber that has gone has no series, and does not fail the scrape."""
        query = Query(request, "subscribers", "busiest")
        self._target.require(Extra.COUNTERS, "counting a subscriber's packets")
        selectors, count = (
            query.get("subscribers", _parse_list),
            query.get("busiest", within((1, MAX_BUSIEST))),
        )
        if not (selectors or count):
            raise InputError("give subscribers, or how many of the busiest")
        softwires = list(await self._rank(request, count, None)) if count else []
        for selector in selectors or ():
            with contextlib.suppress(NotFoundError):
                softwires += await self._find(selector)
        usages, _ = await usage.read(self._fleet, _few(softwires))
        return web.Response(body=usage.as_metrics(usages), headers={"Content-Type": metrics.CONTENT_TYPE})

    async def _restricted(self, request: web.Request) -> web.StreamResponse:
        def listed() -> list[tuple[int, int]]:
            places = map(attached_place, restricted_keys(records))
            return sorted(place for place in places if ipv4 in (None, place[0]))

        ipv4 = Query(request, "ipv4").get("ipv4", parse_ipv4)
        table, records = self._transactions.table, self._transactions.records
        places = await asyncio.to_thread(listed)
        softwires = filter(None, (table.get(*place) for place in places))
        items = (json.dumps(_restriction(records, each)) for each in softwires)
        lines = documents.with_list({"count": len(places)}, "subscribers", items)
        return await stream(request, web.StreamResponse(headers={"Content-Type": JSON}), lines)

    async def _restrict(self, request: web.Request) -> web.Response:
        def plan(table: BindingTable, records: Records) -> Step:
            edits = []
            for softwire in softwires:
                if table.get(softwire.ipv4, softwire.psid) != softwire:
                    raise ConflictError(f"{softwire.label} has changed meanwhile, so nothing was done")
                edits += Restriction.of(records, softwire)._replace(**changes).edits(records, softwire)
            limits.check_room(self._target, records, edits)
            return Step(edits=edits)

        query = Query(request, "subscriber", "dry_run")
        selector, dry_run = named(query), query.flag("dry_run")
        changes = _read_changes(await body(request))
        if any(changes.values()):
            self._target.require(Extra.LIMITS, "a limit or a suspension")
        softwires = await self._find(selector)
        if selector.b4 is None and selector.port is None and softwires[0].psid_length:
            raise InputError(f"{selector} is shared by port: give {selector}:PORT, or the subscriber's B4")
        receipt = await self._transactions.edit(plan, dry_run)
        subscribers = [_restriction(receipt.intent.records, each) for each in softwires]
        document = head_of(receipt, dry_run) | {"changed": bool(receipt.step), "subscribers": subscribers}
        return web.json_response(document, status=status_of(receipt))

    async def _set_counting(self, request: web.Request) -> web.Response:
        dry_run = Query(request, "dry_run").flag("dry_run")
        fields = Fields(await body(request), "the body", ["on"])
        if on := fields.required("on", fields.get("on", bool)):
            self._target.require(Extra.COUNTERS, "counting a subscriber's packets")
        receipt = await self._transactions.edit(
            lambda _, records: Step(edits=[counting_edit(records, on)]), dry_run
        )
        return web.json_response(head_of(receipt, dry_run) | {"on": on}, status=status_of(receipt))


def _few(softwires: list[Softwire]) -> list[Softwire]:
    if len(softwires) > MAX_SOFTWIRES:
        raise InputError(f"that is {len(softwires):,} softwires, and the limit is {MAX_SOFTWIRES:,} at once")
    return softwires


def _parse_list(text: str) -> list[Selector]:
    if len(names := text.replace(",", " ").split()) > MAX_SELECTORS:
        raise InputError(f"the limit is {MAX_SELECTORS} names")
    return [parse_selector(name) for name in names]


def _read_changes(document: object) -> dict[str, Any]:
    """Fields of a `Restriction`. A rate of null lifts that limit."""
    fields = Fields(document, "the body", ("limit_down", "limit_up", "suspended"))
    changes: dict[str, Any] = {}
    for way in ("down", "up"):
        if f"limit_{way}" in fields.values:
            rate = fields.get(f"limit_{way}", int)
            changes[way] = None if rate is None else checked_rate(rate)
    if (suspended := fields.get("suspended", bool)) is not None:
        changes["suspended"] = suspended
    if not changes:
        raise InputError("the body must give limit_down, limit_up or suspended")
    return changes


def _restriction(records: Records, softwire: Softwire) -> Document:
    down, up, suspended = Restriction.of(records, softwire)
    binding: Document = json.loads(documents.softwire_json(softwire))
    return binding | {"limit_down": down, "limit_up": up, "suspended": suspended}


def _usage(counted: Usage | None) -> Document:
    if counted is None:
        return dict.fromkeys(Usage._fields)
    last_seen = counted.last_seen and format_time(round(counted.last_seen * 10) * 100_000)
    return {"down": counted.down._asdict(), "up": counted.up._asdict(), "last_seen": last_seen}
