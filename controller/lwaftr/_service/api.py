"""The routes of the HTTP API. They read a request, ask the transactions, and write the answer."""

import asyncio
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from http import HTTPStatus
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import IO, TypeVar

from aiohttp import web

from lwaftr._domain import (
    BindingTable,
    Change,
    FilterSlot,
    InputError,
    Softwire,
    StoreError,
    SwitchError,
    format_time,
    parse_time,
)
from lwaftr._formats import MAX_FILE_BYTES, format_bindings, parse_ipv4, parse_ipv6, quote, unknown, within
from lwaftr._service import documents, edits, guards, metrics
from lwaftr._service.documents import Document
from lwaftr._service.transactions import Receipt, Transactions
from lwaftr._state import backups
from lwaftr._switches import Health, Session
from lwaftr._tables import Intent, filter_capacity

_T = TypeVar("_T")
_S = TypeVar("_S", bound=str)

DESCRIPTION = Path(__file__).with_name("openapi.json")
_JSON = "application/json"
_DIFFERENCES = 100
_SLICE_SECONDS = 0.005
_IDLE_SECONDS, _BODY_SECONDS = 300, 30
_CHUNK_BYTES = 1 << 16


class _Query:
    """An unknown parameter is refused: a misspelt `dry_run` must not become a real run."""

    def __init__(self, request: web.Request, *names: str) -> None:
        self._values = request.query
        for name in self._values:
            if name not in names:
                raise InputError(unknown("parameter", name, names) if names else "this takes no parameter")
            if len(self._values.getall(name)) > 1:
                raise InputError(f"the parameter {name} is repeated")

    def get(self, name: str, parse: Callable[[str], _T]) -> _T | None:
        try:
            return parse(self._values[name]) if name in self._values else None
        except InputError as error:
            raise InputError(f"{name}: {error.cause}") from None

    def choice(self, name: str, *choices: _S) -> _S | None:
        given = self._values.get(name)
        if given is not None and given not in choices:
            raise InputError(f"{name}: {quote(given)} is not one of {', '.join(choices)}")
        return next((choice for choice in choices if choice == given), None)

    def flag(self, name: str) -> bool:
        return self.choice(name, "true", "false") == "true"


class Routes:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions, self._fleet = transactions, transactions.fleet
        self._target = transactions.source.target
        self._quota = guards.Quota()
        self._started, self._version = format_time(time.time_ns() // 1000), version("p4-lwaftr")

    def application(self, token: str | None = None) -> web.Application:
        app = web.Application(middlewares=[guards.guard(token)], client_max_size=guards.MAX_JSON_BYTES)
        for method, path, handler in (
            ("GET", "/v1/status", self._get_status),
            ("GET", "/v1/counters", self._get_counters),
            ("GET", "/v1/bindings", self._list),
            ("PATCH", "/v1/bindings", self._edit),
            ("POST", "/v1/bindings/import", self._import),
            ("GET", "/v1/holders", self._holders),
            ("GET", "/v1/filters", self._get_filters),
            ("PATCH", "/v1/filters", self._set_filters),
            ("POST", "/v1/reload", self._reload),
            ("GET", "/v1/store/backup", self._back_up),
            ("GET", "/v1/store/check", self._check_store),
            ("GET", "/v1/openapi.json", self._describe),
            ("GET", "/metrics", self._get_metrics),
            ("GET", "/healthz", self.get_health),
        ):
            app.router.add_route(method, path, handler)
        return app

    def _status(self) -> Document:
        transactions = self._transactions
        used = edits.usage(transactions.table)
        tables = {
            name: {"used": count, "capacity": room}
            for name, count, room in zip(used._fields, used, transactions.room, strict=True)
        }
        for slot, each in self._filters(transactions.intent).items():
            tables[slot] = {"used": each["rows"], "capacity": each["capacity"]}
        return {
            "version": self._version,
            "pid": os.getpid(),
            "started": self._started,
            "target": self._target.name,
            "configuration": str(transactions.source.path.absolute()),
            "store": transactions.store.path and str(transactions.store.path.absolute()),
            "changes": transactions.changes,
            "revision": transactions.revision.number,
            "busy": transactions.stage,
            "tables": tables,
            "switches": [documents.member(member) for member in self._fleet.members],
            **documents.health(self._fleet.members),
        }

    async def get_health(self, _: web.Request) -> web.Response:
        document = documents.health(self._fleet.members)
        status = HTTPStatus.OK if document["health"] == Health.HEALTHY else HTTPStatus.SERVICE_UNAVAILABLE
        return web.json_response(document, status=status)

    async def _get_status(self, request: web.Request) -> web.Response:
        _Query(request)
        return web.json_response(self._status())

    async def _get_counters(self, request: web.Request) -> web.Response:
        _Query(request)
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

    async def _describe(self, _: web.Request) -> web.Response:
        return web.Response(body=DESCRIPTION.read_bytes(), content_type=_JSON)

    async def _list(self, request: web.Request) -> web.StreamResponse:
        query = _Query(request, "format", "ipv4", "b4")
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
            response.content_type = {"json": _JSON, "csv": "text/csv", "snabb": "text/plain"}[form]
            return await _stream(request, response, lines)

    async def _holders(self, request: web.Request) -> web.StreamResponse:
        query = _Query(request, "ipv4", "port", "b4", "at")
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
        return await _stream(request, web.StreamResponse(headers={"Content-Type": _JSON}), lines)

    async def _edit(self, request: web.Request) -> web.Response:
        dry_run = _Query(request, "dry_run").flag("dry_run")
        removals, additions, overwrite = documents.read_edit(await _body(request))
        planner = partial(edits.edit, removals=removals, additions=additions, overwrite=overwrite)
        outcome = await self._transactions.edit(planner, dry_run)
        head = _head(outcome, dry_run) | _counts(outcome.change)
        text = "".join(documents.with_list(head, "differences", _differences(outcome.change)))
        return web.Response(text=text, status=_status_of(outcome), content_type=_JSON)

    async def _import(self, request: web.Request) -> web.StreamResponse:
        query = _Query(request, "mode", "allow_empty", "dry_run", "name", "differences")
        whole, dry_run = query.choice("mode", "merge", "replace") == "replace", query.flag("dry_run")
        every, allow_empty = query.choice("differences", "first", "all") == "all", query.flag("allow_empty")
        store = self._transactions.store.path
        async with self._quota.taken(request):
            with tempfile.TemporaryFile(dir=store and store.parent, buffering=0) as file:
                await _receive(request, file)
                name = query.get("name", str) or "the upload"
                outcome = await self._transactions.import_bindings(
                    file.fileno(), name, whole=whole, allow_empty=allow_empty, dry_run=dry_run
                )
            return await _large_outcome(request, outcome, _head(outcome, dry_run), every)

    async def _reload(self, request: web.Request) -> web.StreamResponse:
        query = _Query(request, "dry_run", "prefer")
        dry_run = query.flag("dry_run")
        prefer: edits.Preference | None = query.choice("prefer", "file", "store")
        async with self._quota.taken(request):
            outcome = await self._transactions.reload(prefer, dry_run)
            changed = {"settings_changed": outcome.settings_changed, "filters_changed": outcome.filters}
            return await _large_outcome(request, outcome, _head(outcome, dry_run) | changed, False)

    async def _back_up(self, request: web.Request) -> web.StreamResponse:
        _Query(request)
        async with self._quota.taken(request):
            with await asyncio.to_thread(backups.snapshot, self._transactions.store) as file:
                response = web.StreamResponse(headers={"Content-Type": "application/vnd.sqlite3"})
                response.content_length = os.fstat(file.fileno()).st_size
                await response.prepare(request)
                while chunk := file.read(_CHUNK_BYTES):
                    async with guards.clients_turn(request, _IDLE_SECONDS):
                        await response.write(chunk)
                    await asyncio.sleep(0)
        return response

    async def _check_store(self, request: web.Request) -> web.Response:
        _Query(request)
        async with self._quota.taken(request):
            return web.json_response((await asyncio.to_thread(self._transactions.store.check))._asdict())

    def _filters(self, intent: Intent) -> Document:
        sources = intent.settings.filters
        return {
            slot.value: {
                "expression": sources[slot].text if slot in sources else None,
                "rows": len(intent.filters[slot].rows) if slot in sources else 0,
                "capacity": filter_capacity(self._target, slot),
            }
            for slot in FilterSlot
        }

    async def _get_filters(self, request: web.Request) -> web.Response:
        async def read_hits(session: Session) -> list[list[int]]:
            return [await session.filter_hits(slot) for slot in FilterSlot]

        _Query(request)
        answers = await self._fleet.ask(read_hits)
        intent = self._transactions.intent
        filters = self._filters(intent)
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
        query = _Query(request, "dry_run", "name")
        dry_run = query.flag("dry_run")
        wanted = documents.read_filters(await _body(request), query.get("name", str))
        async with self._quota.taken(request):
            outcome, intent = await self._transactions.set_filters(wanted, dry_run)
        filters = {slot: each for slot, each in self._filters(intent).items() if slot in wanted}
        document = _head(outcome, dry_run) | {"filters_changed": outcome.filters, "filters": filters}
        return web.json_response(document, status=_status_of(outcome))


def _listing(table: BindingTable, ipv4: int | None, b4: int | None) -> list[Softwire]:
    addresses = sorted(table.addresses) if ipv4 is None else [ipv4]
    return [s for each in addresses for s in sorted(table.on_address(each)) if b4 in (None, s.b4)]


def _too_large(limit: int) -> web.HTTPException:
    return web.HTTPRequestEntityTooLarge(limit, 0, text=f"the body is over the limit of {limit >> 20:,} MiB")


async def _body(request: web.Request) -> object:
    if (request.content_length or 0) > guards.MAX_JSON_BYTES:
        raise _too_large(guards.MAX_JSON_BYTES)
    async with guards.clients_turn(request, _BODY_SECONDS):
        return documents.parse(await request.read())


async def _receive(request: web.Request, file: IO[bytes]) -> None:
    size = 0
    while max(size, request.content_length or 0) <= MAX_FILE_BYTES:
        async with guards.clients_turn(request, _IDLE_SECONDS):
            chunk = await request.content.readany()
        if not chunk:
            return
        size += len(chunk)
        try:
            while chunk:
                chunk = chunk[file.write(chunk) :]
        except OSError as error:
            raise StoreError(f"there is nowhere to keep the upload: {error.strerror}") from None
    raise _too_large(MAX_FILE_BYTES)


def _head(outcome: Receipt, dry_run: bool) -> Document:
    switches = [documents.holding(each) for each in outcome.holdings]
    return {"dry_run": dry_run, "warnings": outcome.warnings, "switches": switches}


def _status_of(outcome: Receipt) -> int:
    return HTTPStatus.OK if all(each.held for each in outcome.holdings) else HTTPStatus.ACCEPTED


def _counts(change: Change) -> Document:
    leaving = {s.ipv4 << 16 | s.psid for s in change.removed}
    both = sum(s.ipv4 << 16 | s.psid in leaving for s in change.added)
    return {"added": len(change.added) - both, "removed": len(change.removed) - both, "changed": both}


def _differences(change: Change) -> Iterator[str]:
    for before, after in edits.pairs(change):
        yield f'{{"before": {documents.softwire_json(before)}, "after": {documents.softwire_json(after)}}}'


async def _large_outcome(
    request: web.Request, outcome: Receipt, head: Document, every: bool
) -> web.StreamResponse:
    def begin() -> tuple[Document, Sequence[str]]:
        return _counts(outcome.change), list(islice(differences, _DIFFERENCES))

    def items() -> Iterator[str]:
        yield from first
        if every:
            yield from differences

    differences = _differences(outcome.change)
    counts, first = await asyncio.to_thread(begin)
    response = web.StreamResponse(status=_status_of(outcome), headers={"Content-Type": _JSON})
    return await _stream(request, response, documents.with_list(head | counts, "differences", items()))


async def _stream(
    request: web.Request, response: web.StreamResponse, lines: Iterable[str]
) -> web.StreamResponse:
    """Make the text a few milliseconds at a time, and no faster than the client reads it."""

    async def send(pieces: list[str]) -> None:
        async with guards.clients_turn(request, _IDLE_SECONDS):
            await response.write("".join(pieces).encode())
        await asyncio.sleep(0)

    try:
        await response.prepare(request)
        pieces, due = [], time.monotonic() + _SLICE_SECONDS
        for line in lines:
            pieces.append(line)
            if time.monotonic() > due:
                await send(pieces)
                pieces, due = [], time.monotonic() + _SLICE_SECONDS
        await send(pieces)
    except (ConnectionError, TimeoutError):
        if request.transport:
            request.transport.abort()
    return response
