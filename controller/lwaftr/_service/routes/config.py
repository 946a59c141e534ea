"""What `lwaftr config` asks of a running controller, in the terms of `snabb config`."""

import asyncio
import contextlib
import json
import os
import secrets
import signal
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import chain

from aiohttp import web

from lwaftr import _management
from lwaftr._domain import ConflictError, InputError, LwaftrError
from lwaftr._formats import limits, text, unknown
from lwaftr._management import (
    DEFAULT_SCHEMA,
    FORMATS,
    SNABB,
    Amendment,
    Path,
    Schema,
    Verb,
    parse_path,
    schema_named,
)
from lwaftr._service import guards
from lwaftr._service.documents import MAX_EDITS, Document
from lwaftr._service.management import Management, Printing
from lwaftr._service.routes.common import (
    IDLE_SECONDS,
    JSON,
    Query,
    Routes,
    body,
    head_of,
    large_outcome,
    receive,
    status_of,
    stream,
)
from lwaftr._service.transactions import Receipt, Transactions

_PLACE = ("schema", "revision", "path")
_CHANGES: tuple[Verb, ...] = ("set", "add", "remove")
_POLL_SECONDS = 0.1


class ConfigRoutes(Routes):
    def __init__(self, transactions: Transactions, quota: guards.Quota) -> None:
        super().__init__(transactions, quota)
        self._management = Management(transactions)
        self._listener: tuple[str, web.Request] | None = None

    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/config", partial(self._get, False)),
            web.route("GET", "/v1/config/state", partial(self._get, True)),
            web.route("PUT", "/v1/config", partial(self._change, "set")),
            web.route("POST", "/v1/config", partial(self._change, "add")),
            web.route("DELETE", "/v1/config", partial(self._change, "remove")),
            web.route("GET", "/v1/config/names", self._names),
            web.route("GET", "/v1/config/stored", self._stored),
            web.route("DELETE", "/v1/config/stored", self._unset),
            web.route("POST", "/v1/config/listener", self._attach),
            web.route("POST", "/v1/config/requests", self._requests),
            web.route("POST", "/v1/shutdown", self._shut_down),
        ]

    async def _get(self, state: bool, request: web.Request) -> web.StreamResponse:
        query = Query(request, *_PLACE, "format", "print_default")
        printing = Printing(query.choice("format", *FORMATS) or "yang", query.flag("print_default"))
        read = self._management.get_state if state else self._management.get
        lines, warnings = await read(path := _path(query, state), printing)
        response = web.StreamResponse(headers={"X-Warnings": json.dumps(warnings)})
        response.content_type = JSON if printing.form == "json" else "text/plain"
        async with self._quota.taken(request) if path.spans_table and not state else contextlib.nullcontext():
            return await stream(request, response, lines)

    async def _change(self, verb: Verb, request: web.Request) -> web.StreamResponse:
        query = Query(request, *_PLACE, "name", "listener", "dry_run")
        path, dry_run, store = _path(query), query.flag("dry_run"), self._transactions.store.path
        self._check_turn(query)
        name, length = query.get("name", str) or "the value", request.content_length
        if verb == "remove":
            amendment = self._management.read(verb, path, None)
        elif length is not None and length <= limits.MAX_INLINE_VALUE:
            async with guards.clients_turn(request, IDLE_SECONDS):
                amendment = self._management.read(verb, path, text.decode(await request.read(), name, length))
        else:
            async with self._quota.taken(request):
                with tempfile.TemporaryFile(dir=store and store.parent, buffering=0) as file:
                    await receive(request, file)
                    amendment = await self._management.read_file(verb, path, file, name)
        await self._management.prepare(path)
        outcome = await self._management.amend(amendment, dry_run)
        return await large_outcome(request, outcome, _head(outcome, dry_run), False)

    async def _names(self, request: web.Request) -> web.Response:
        Query(request)
        names = self._transactions.intent.settings.name, self._transactions.source.name
        return web.json_response({"names": list(dict.fromkeys(filter(None, names))), "pid": os.getpid()})

    async def _stored(self, request: web.Request) -> web.Response:
        Query(request)
        stored = _management.stored_settings(self._transactions.head.in_file, self._transactions.records)
        return web.json_response({"settings": [each._asdict() for each in stored]})

    async def _unset(self, request: web.Request) -> web.Response:
        query = Query(request, "path", "dry_run")
        self._check_turn(query)
        path, dry_run = parse_path(SNABB, _required(query)), query.flag("dry_run")
        outcome = await self._management.unset(path, dry_run)
        document = head_of(outcome, dry_run) | {"unset": sorted(edit.key for edit in outcome.step.edits)}
        return web.json_response(document, status=status_of(outcome))

    async def _shut_down(self, request: web.Request) -> web.Response:
        Query(request)
        asyncio.get_running_loop().call_soon(signal.raise_signal, signal.SIGTERM)
        return web.json_response({"pid": os.getpid()})

    def _attached(self) -> str | None:
        token, request = self._listener or (None, None)
        return token if request and request.transport else None

    def _check_turn(self, query: Query) -> None:
        given = query.get("listener", str)
        if given != self._attached():
            lost = "this listener is no longer attached"
            raise ConflictError(
                lost if given else "`lwaftr config listen` is attached, and alone may do this"
            )

    async def _attach(self, request: web.Request) -> web.StreamResponse:
        """The answer is one line. Its client is the only one to change things here until it hangs up."""
        Query(request)
        if self._attached():
            raise ConflictError("a listener is attached already")
        self._listener = (token := secrets.token_hex(8)), request
        response = web.StreamResponse(headers={"Content-Type": JSON})
        await stream(request, response, [json.dumps({"listener": token}) + "\n"])
        while request.transport:
            await asyncio.sleep(_POLL_SECONDS)
        return response

    async def _requests(self, request: web.Request) -> web.StreamResponse:
        """Small changes that follow one another share an append. Anything else waits for those before it."""
        query = Query(request, "schema", "revision", "listener")
        self._check_turn(query)
        requests = await body(request)
        if not isinstance(requests, list) or len(requests) > MAX_EDITS:
            raise InputError(f"the body must be a list of at most {MAX_EDITS:,} requests")
        defaults = {"schema": query.get("schema", str), "revision": query.get("revision", str)}
        replies: list[asyncio.Task[Iterator[str]]] = []
        sharing: Schema | None = None
        for each in requests:
            wanted: Amendment | Path | LwaftrError
            try:
                wanted = self._read_request(each, defaults)
            except LwaftrError as error:
                wanted = error
            schema = wanted.path.schema if isinstance(wanted, Amendment) and wanted.is_small else None
            if not (isinstance(wanted, LwaftrError) or (schema and schema is sharing)):
                for reply in replies:
                    await reply
                if isinstance(wanted, Amendment):
                    await self._management.prepare(wanted.path)
                sharing = schema
            identity = {"id": each.get("id") if isinstance(each, dict) else None}
            replies.append(asyncio.create_task(self._reply(identity, wanted)))
        lines = chain.from_iterable(await asyncio.gather(*replies))
        return await stream(request, web.StreamResponse(headers={"Content-Type": "application/jsonl"}), lines)

    def _read_request(self, request: object, defaults: dict[str, str | None]) -> Amendment | Path:
        if not isinstance(request, dict) or request.get("id") is None:
            raise InputError("a request is an object with an id and a verb")
        if "schema" in request:
            defaults = {}
        given = {key: request.get(key, defaults.get(key)) for key in ("verb", "value", *_PLACE)}
        if type(given["value"]) in (int, bool):
            given["value"] = json.dumps(given["value"])
        for key, value in given.items():
            if not isinstance(value, str | None):
                raise InputError(f"{key} must be a string")
        verb, value = given["verb"] or "", given["value"]
        schema = schema_named(given["schema"] or DEFAULT_SCHEMA, given["revision"])
        if verb not in ("get", "get-state", *_CHANGES):
            raise InputError(unknown("verb", verb, ("get", "get-state", *_CHANGES)))
        path = parse_path(schema, given["path"] or "/", verb == "get-state")
        if verb not in _CHANGES:
            return path
        if value is not None and len(value) > limits.MAX_INLINE_VALUE:
            raise InputError(
                f"a value of over {limits.MAX_INLINE_VALUE:,} characters needs a request of its own"
            )
        return self._management.read(verb, path, None if value is None else text.Source("the value", value))

    async def _reply(self, identity: Document, wanted: Amendment | Path | LwaftrError) -> Iterator[str]:
        try:
            if isinstance(wanted, LwaftrError):
                raise wanted
            if isinstance(wanted, Amendment):
                outcome = await self._management.amend(wanted)
                lacking = [
                    f"{each.switch} lacks it so far: {each.error}"
                    for each in outcome.holdings
                    if not each.held
                ]
                return _line(identity | {"status": "ok"}, outcome.warnings + lacking)
            read = self._management.get_state if wanted.root is wanted.schema.state else self._management.get
            pieces, warnings = await read(wanted, Printing())
            return _line(identity | {"status": "ok"}, warnings, pieces)
        except LwaftrError as error:
            return _line(identity | {"status": "error", "error": str(error)}, [])


def _line(reply: Document, warnings: list[str], value: Iterator[str] | None = None) -> Iterator[str]:
    yield json.dumps(reply | ({"warnings": warnings} if warnings else {}), separators=(",", ":"))[:-1]
    if value is not None:
        yield ',"value":"'
        yield from (json.dumps(piece)[1:-1] for piece in value)
        yield '"'
    yield "}\n"


def _required(query: Query) -> str:
    if not (path := query.get("path", str)):
        raise InputError("give a path")
    return path


def _path(query: Query, state: bool = False) -> Path:
    schema = schema_named(query.get("schema", str) or DEFAULT_SCHEMA, query.get("revision", str))
    return parse_path(schema, _required(query), state)


def _head(outcome: Receipt, dry_run: bool) -> Document:
    changed = {"settings_changed": outcome.settings_changed, "filters_changed": outcome.filters}
    return head_of(outcome, dry_run) | changed
