"""What the routes share: reading a request, and writing an answer of any length."""

import abc
import asyncio
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from http import HTTPStatus
from itertools import islice
from typing import IO, TypeVar

from aiohttp import web

from lwaftr._domain import (
    Change,
    InputError,
    StoreError,
)
from lwaftr._formats import MAX_FILE_BYTES, quote, unknown
from lwaftr._service import documents, edits, guards, references
from lwaftr._service.documents import Document
from lwaftr._service.transactions import Receipt, Transactions

_T = TypeVar("_T")
_S = TypeVar("_S", bound=str)

JSON = "application/json"
_DIFFERENCES = 100
_SLICE_SECONDS = 0.005
IDLE_SECONDS, _BODY_SECONDS = 300, 30
CHUNK_BYTES = 1 << 16


class Query:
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


class Routes(abc.ABC):
    """One feature's routes."""

    def __init__(self, transactions: Transactions, quota: guards.Quota) -> None:
        self._transactions, self._fleet, self._quota = transactions, transactions.fleet, quota
        self._target = transactions.source.target

    @abc.abstractmethod
    def table(self) -> list[web.RouteDef]: ...


def _too_large(limit: int) -> web.HTTPException:
    return web.HTTPRequestEntityTooLarge(limit, 0, text=f"the body is over the limit of {limit >> 20:,} MiB")


async def body(request: web.Request) -> object:
    if (request.content_length or 0) > guards.MAX_JSON_BYTES:
        raise _too_large(guards.MAX_JSON_BYTES)
    async with guards.clients_turn(request, _BODY_SECONDS):
        return documents.parse(await request.read())


async def receive(request: web.Request, file: IO[bytes]) -> None:
    size = 0
    while max(size, request.content_length or 0) <= MAX_FILE_BYTES:
        async with guards.clients_turn(request, IDLE_SECONDS):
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


def head_of(outcome: Receipt, dry_run: bool) -> Document:
    switches = [documents.holding(each) for each in outcome.holdings]
    nodes = {"nodes": [documents.holding(each) for each in outcome.nodes]} if outcome.nodes else {}
    head = {"dry_run": dry_run, "warnings": outcome.warnings, "switches": switches} | nodes
    edited = sum(each.kind == references.KIND for each in outcome.step.edits)
    return head | ({"references_changed": edited} if edited else {})


def status_of(outcome: Receipt) -> int:
    return (
        HTTPStatus.OK if all(each.held for each in outcome.holdings + outcome.nodes) else HTTPStatus.ACCEPTED
    )


def counts_of(change: Change) -> Document:
    leaving = {s.ipv4 << 16 | s.psid for s in change.removed}
    both = sum(s.ipv4 << 16 | s.psid in leaving for s in change.added)
    return {"added": len(change.added) - both, "removed": len(change.removed) - both, "changed": both}


def differences_of(change: Change) -> Iterator[str]:
    for before, after in edits.pairs(change):
        yield f'{{"before": {documents.softwire_json(before)}, "after": {documents.softwire_json(after)}}}'


async def large_outcome(
    request: web.Request, outcome: Receipt, head: Document, every: bool
) -> web.StreamResponse:
    def begin() -> tuple[Document, Sequence[str]]:
        return counts_of(outcome.change), list(islice(differences, _DIFFERENCES))

    def items() -> Iterator[str]:
        yield from first
        if every:
            yield from differences

    differences = differences_of(outcome.change)
    counts, first = await asyncio.to_thread(begin)
    response = web.StreamResponse(status=status_of(outcome), headers={"Content-Type": JSON})
    return await stream(request, response, documents.with_list(head | counts, "differences", items()))


async def stream(
    request: web.Request, response: web.StreamResponse, lines: Iterable[str]
) -> web.StreamResponse:
    """Make the text a few milliseconds at a time, and no faster than the client reads it."""

    async def send(pieces: list[str]) -> None:
        async with guards.clients_turn(request, IDLE_SECONDS):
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
