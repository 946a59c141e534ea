"""Loading, editing and showing the blocklists."""

import asyncio
import json
import tempfile
import time
from collections.abc import Iterable
from functools import partial
from itertools import chain

from aiohttp import web

from lwaftr._domain import Extra, InputError, Match, Records, SwitchError, blocklists, format_time
from lwaftr._formats import format_prefix, parse_expiry, parse_list_name, parse_prefix
from lwaftr._service import blocking, documents
from lwaftr._service.documents import MAX_EDITS, Document, Fields
from lwaftr._service.routes.common import JSON, Query, Routes, body, head_of, receive, status_of, stream
from lwaftr._service.transactions import Receipt
from lwaftr._service.worker import in_worker
from lwaftr._switches import Session


def _entry(prefix: int, expiry: int) -> Document:
    return {
        "prefix": format_prefix(prefix),
        "expires": None if expiry == blocklists.NEVER else format_time(expiry * 10**6),
    }


def _settings(query: Query) -> tuple[Match | None, int]:
    expiry = query.get("expires", partial(parse_expiry, now=int(time.time())))
    return query.choice("match", *Match), expiry or blocklists.NEVER


def _prefixes(fields: Fields, key: str) -> list[int]:
    texts = fields.get(key, list) or []
    if len(texts) > MAX_EDITS:
        raise InputError(f"one request can {key} at most {MAX_EDITS:,} prefixes: load more as a file")
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"the body: {key} must be a list of strings")
    return list(dict.fromkeys(parse_prefix(text.strip()) for text in texts))


def _sorted_entries(records: Records, name: str) -> tuple[list[int], blocklists.Entries]:
    entries: blocklists.Entries = {}
    for bucket in blocklists.buckets_of(records, name).values():
        entries |= blocklists.unpack(bucket)
    return sorted(entries), entries


class BlocklistRoutes(Routes):
    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/blocklists", self._show),
            web.route("GET", "/v1/blocklists/{list}", self._list),
            web.route("PUT", "/v1/blocklists/{list}", self._load),
            web.route("PATCH", "/v1/blocklists/{list}", self._edit),
            web.route("DELETE", "/v1/blocklists/{list}", self._delete),
        ]

    async def _show(self, request: web.Request) -> web.Response:
        wanted, records = Query(request, "covering").get("covering", parse_prefix), self._transactions.records
        lists = blocklists.lists_in(records)
        answers = await self._fleet.ask(Session.blocklist_hits) if lists else []
        shown = []
        for name, (_, match, size) in lists.items():
            hits = sum(each.get(name, 0) for each in answers if isinstance(each, dict))
            summary: Document = {"name": name, "match": match, "prefixes": size, "hits": hits}
            if wanted is None:
                shown.append(summary)
            elif found := blocklists.covering(records, name, wanted):
                shown.append(summary | {"entries": [_entry(*each) for each in found.items()]})
        warnings = [str(answer) for answer in answers if isinstance(answer, SwitchError)]
        room = self._target.limits.blocklist_prefixes * (Extra.BLOCKLISTS in self._target.extras)
        return web.json_response({"blocklists": shown, "capacity": room, "warnings": warnings})

    async def _list(self, request: web.Request) -> web.StreamResponse:
        Query(request)
        name, records = parse_list_name(request.match_info["list"]), self._transactions.records
        head = {"name": name, "match": blocking.existing(records, name).match}
        async with self._quota.taken(request):
            order, entries = await asyncio.to_thread(_sorted_entries, records, name)
            items = (json.dumps(_entry(prefix, entries[prefix])) for prefix in order)
            response = web.StreamResponse(headers={"Content-Type": JSON, "X-Total-Count": str(len(order))})
            return await stream(request, response, documents.with_list(head, "entries", items))

    async def _load(self, request: web.Request) -> web.Response:
        query = Query(request, "match", "expires", "allow_empty", "dry_run", "name")
        name, (match, expiry) = parse_list_name(request.match_info["list"]), _settings(query)
        dry_run, allow_empty = query.flag("dry_run"), query.flag("allow_empty")
        file_name, store = query.get("name", str) or "the upload", self._transactions.store.path
        self._target.require(Extra.BLOCKLISTS, "a blocklist")
        async with self._quota.taken(request):
            with tempfile.TemporaryFile(dir=store and store.parent, buffering=0) as file:
                await receive(request, file)
                most = self._target.limits.blocklist_prefixes
                work = partial(blocking.read_upload, file.fileno(), file_name, name, expiry, most)
                buckets = await in_worker(work, [file.fileno()])
            if not (buckets or allow_empty):
                raise InputError("this has no prefix and would empty the list: give --allow-empty", file_name)
            planner = partial(blocking.load, self._target, name, match, buckets)
            receipt = await self._transactions.edit_large(planner, dry_run)
            return await _outcome(
                receipt, name, dry_run, chain.from_iterable(map(blocklists.unpack, buckets.values()))
            )

    async def _edit(self, request: web.Request) -> web.Response:
        query = Query(request, "match", "expires", "dry_run")
        name, (match, expiry) = parse_list_name(request.match_info["list"]), _settings(query)
        fields, dry_run = Fields(await body(request), "the body", ("remove", "add")), query.flag("dry_run")
        if additions := dict.fromkeys(_prefixes(fields, "add"), expiry):
            self._target.require(Extra.BLOCKLISTS, "a blocklist")
        planner = partial(blocking.edit, self._target, name, match, _prefixes(fields, "remove"), additions)
        return await _outcome(await self._transactions.edit(planner, dry_run), name, dry_run, additions)

    async def _delete(self, request: web.Request) -> web.Response:
        name, dry_run = parse_list_name(request.match_info["list"]), Query(request, "dry_run").flag("dry_run")
        async with self._quota.taken(request):
            receipt = await self._transactions.edit_large(partial(blocking.delete, name), dry_run)
        return await _outcome(receipt, name, dry_run, ())


async def _outcome(receipt: Receipt, name: str, dry_run: bool, prefixes: Iterable[int]) -> web.Response:
    def describe() -> Document:
        head = blocklists.lists_in(receipt.intent.records).get(name)
        warnings = [*receipt.warnings, *blocking.warnings(receipt.intent, name, prefixes)]
        summary = {"name": name, "match": head and head.match, "prefixes": head.size if head else 0}
        return summary | blocking.tally(receipt.step) | {"warnings": warnings}

    document = head_of(receipt, dry_run) | await asyncio.to_thread(describe)
    return web.json_response(document, status=status_of(receipt))
