"""Questions about the past, and undoing it."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from sqlite3 import Connection

from aiohttp import web

from lwaftr._domain import BindingTable, Edit, InputError, Records, format_time, parse_time
from lwaftr._formats import parse_ipv4, parse_ipv6, within
from lwaftr._service import authors, documents, past, references, undo
from lwaftr._service.documents import Document
from lwaftr._service.routes.common import JSON, Query, Routes, differences_of, head_of, large_outcome, stream
from lwaftr._service.transactions import Transactions
from lwaftr._state import audit, history

_LISTED, MAX_LISTED = 20, 10_000
_revision = within((1, (1 << 63) - 1))


class HistoryRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/holders", self._holders),
            web.route("GET", "/v1/history", self._list),
            web.route("GET", "/v1/history/{revision}", self._show),
            web.route("POST", "/v1/history/{revision}/undo", self._undo),
        ]

    async def _holders(self, request: web.Request) -> web.StreamResponse:
        def ask(database: Connection) -> tuple[int, list[history.Holder]]:
            last, begins = history.revision_at(database, until), history.date(database, 1).time
            first = last if since is None else history.revision_by(database, since)
            return begins, history.holders(database, ipv4, port, b4, (first, last), references.KIND)

        query = Query(request, "ipv4", "port", "b4", "at", "since", "until")
        (ipv4, port, b4), (since, until), at = _subject(query), _span(query), query.get("at", _past)
        if ipv4 is None and b4 is None:
            raise InputError("give an IPv4 address, with or without a port, or else a B4 address")
        if at is not None and (since, until) != (None, None):
            raise InputError("give either a moment or a span of time")
        now = time.time_ns() // 1000
        since, until = (since, at) if until is None else (since or 0, min(until, now))
        begins, holders = await past.ask(self._transactions, ask)
        head = {"at": format_time(now if until is None else until)}
        if since is not None:
            head |= {"since": format_time(max(since, begins)), "history_begins": format_time(begins)}
        return await _answer(request, documents.with_list(head, "holders", map(_holder_json, holders)))

    async def _list(self, request: web.Request) -> web.StreamResponse:
        def ask(database: Connection) -> tuple[list[str], list[audit.Logged]]:
            return audit.kinds(database), audit.search(database, wanted)

        query = Query(request, "ipv4", "port", "b4", "since", "until", "before", "author", "kind", "limit")
        limit = query.get("limit", within((1, MAX_LISTED))) or _LISTED
        names = query.get("author", str), query.get("kind", str)
        wanted = audit.Search(
            limit + 1, *_span(query), query.get("before", _revision), *names, *_subject(query)
        )
        async with self._quota.taken(request):
            kinds, found = await past.ask(self._transactions, ask)
            items = ("".join(_change_json(each, audit.SAMPLE)).replace("\n", "") for each in found[:limit])
            head = {"more": len(found) > limit, "kinds": kinds}
            return await _answer(request, documents.with_list(head, "changes", items))

    async def _show(self, request: web.Request) -> web.StreamResponse:
        Query(request)
        revision = _revision(request.match_info["revision"])
        async with self._quota.taken(request):
            logged = await past.ask(self._transactions, lambda database: audit.whole(database, revision))
            return await _answer(request, _change_json(logged))

    async def _undo(self, request: web.Request) -> web.StreamResponse:
        query = Query(request, "dry_run", "partly")
        dry_run, partly = query.flag("dry_run"), query.flag("partly")
        revision = _revision(request.match_info["revision"])
        authors.act(f"undo {'--partly ' * partly}{revision}")
        async with self._quota.taken(request):
            outcome = await undo.undo(self._transactions, revision, partly, dry_run)
            edits = outcome.step.edits
            head = head_of(outcome, dry_run) | {
                "revision": outcome.revision,
                "record_counts": await asyncio.to_thread(Counter, (edit.kind for edit in edits)),
                "records": [_edit(edit, audit.SAMPLE_BYTES) for edit in edits[: audit.SAMPLE]],
            }
            return await large_outcome(request, outcome, head, False)


async def state_asked_for(query: Query, transactions: Transactions) -> tuple[BindingTable, Records]:
    """That of the parameter `at` or `revision`, or else the present."""
    at, revision = query.get("at", _past), query.get("revision", _revision)
    if at is not None:
        if revision:
            raise InputError("give either a time or a revision")
        revision = await past.ask(transactions, lambda database: history.revision_at(database, at))
    return (
        await past.state_at(transactions, revision)
        if revision
        else (transactions.table, transactions.records)
    )


def _past(text: str) -> int:
    if (moment := parse_time(text)) > (now := time.time_ns() // 1000):
        raise InputError(f"{format_time(moment)} is in the future: it is {format_time(now)}")
    return moment


def _span(query: Query) -> tuple[int | None, int | None]:
    since, until = query.get("since", _past), query.get("until", parse_time)
    if since is not None and until is not None and since > until:
        raise InputError("the span of time ends before it begins")
    return since, until


def _subject(query: Query) -> tuple[int | None, int | None, int | None]:
    ipv4, b4 = query.get("ipv4", parse_ipv4), query.get("b4", parse_ipv6)
    port = query.get("port", within((0, 0xFFFF)))
    if (ipv4 is not None and b4 is not None) or (ipv4 is None and port is not None):
        raise InputError("give an IPv4 address, with or without a port, or else a B4 address")
    return ipv4, port, b4


async def _answer(request: web.Request, lines: Iterable[str]) -> web.StreamResponse:
    return await stream(request, web.StreamResponse(headers={"Content-Type": JSON}), lines)


def _holder_json(holder: history.Holder) -> str:
    (softwire, since, until), rule, values = holder
    more: Document = {
        "since": format_time(since),
        "until": None if until is None else format_time(until),
        "ports": documents.port_ranges(softwire, rule),
    }
    *earlier, reference = (value and value.decode() for value in values)
    if reference:
        more["reference"] = reference
    if any(earlier):
        more["earlier_references"] = list(filter(None, earlier))
    return f"{documents.softwire_json(softwire)[:-1]}, {json.dumps(more)[1:]}"


def _edit(edit: Edit, most_bytes: int | None = None) -> Document:
    before, after = (
        None if value is None else value[:most_bytes].decode(errors="backslashreplace") for value in edit[2:]
    )
    return {"kind": edit.kind, "key": edit.key, "before": before, "after": after}


def _change_json(logged: audit.Logged, most: int | None = None) -> Iterator[str]:
    head = {
        "revision": logged.revision,
        "time": format_time(logged.time),
        "author": logged.author.name or None,
        "action": logged.author.action or None,
        "added": logged.added,
        "removed": logged.removed,
        "changed": logged.changed,
        "record_counts": logged.records,
        "port_rule_changed": logged.rule_changed,
    }
    records = (json.dumps(_edit(edit)) for edit in islice(logged.step.edits, most))
    differences = islice(differences_of(logged.step.change), most)
    return chain(
        [f'{json.dumps(head)[:-1]}, "records": ['],
        documents.list_items(records),
        ['\n], "differences": ['],
        documents.list_items(differences),
        ["\n]}\n"],
    )
