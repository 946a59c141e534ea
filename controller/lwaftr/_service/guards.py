"""What stands before the API's routes: the tokens, the limits, and the one form that every error takes."""

import asyncio
import contextlib
import errno
import logging
import math
import socket
import time
from collections.abc import AsyncIterator
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from lwaftr._client import REMOVAL_HEADER
from lwaftr._domain import (
    BusyError,
    ConflictError,
    InputError,
    LwaftrError,
    NotFoundError,
    OutOfMemoryError,
    RolledBackError,
    UnavailableError,
    UnconfirmedError,
)
from lwaftr._formats import MAX_BINDINGS, within
from lwaftr._service import authors, screening
from lwaftr._service.tokens import Token, Tokens

MAX_JSON_BYTES = 4 << 20
REQUESTS_A_SECOND = 10_000
MAX_LONG_REQUESTS = 8

_SILENT_SECONDS = 1
_waiting: dict[int, float] = {}  # by the id of each request
_log = logging.getLogger(__name__)
_STATUSES = (
    (ConflictError, HTTPStatus.CONFLICT),
    (InputError, HTTPStatus.BAD_REQUEST),
    (NotFoundError, HTTPStatus.NOT_FOUND),
    (BusyError, HTTPStatus.TOO_MANY_REQUESTS),
    (UnavailableError, HTTPStatus.SERVICE_UNAVAILABLE),
    (OutOfMemoryError, HTTPStatus.SERVICE_UNAVAILABLE),
    (RolledBackError, HTTPStatus.BAD_GATEWAY),
    (LwaftrError, HTTPStatus.INTERNAL_SERVER_ERROR),
)


@contextlib.asynccontextmanager
async def clients_turn(request: web.Request, seconds: float) -> AsyncIterator[None]:
    """Wait for the client to send or to read. Meanwhile another may be given its place."""
    _waiting[id(request)] = time.monotonic()
    try:
        async with asyncio.timeout(seconds):
            yield
    finally:
        del _waiting[id(request)]


def waiting_since(request: web.Request) -> float:
    return _waiting.get(id(request), math.inf)


class Quota:
    """Bounds the requests in progress that each hold a file or a copy of the table."""

    def __init__(self) -> None:
        self._holders: dict[int, web.Request] = {}

    @contextlib.asynccontextmanager
    async def taken(self, request: web.Request) -> AsyncIterator[None]:
        """If no place is free, it is that of a client that stays silent for a while."""
        arrived = time.monotonic()
        since = [waiting_since(each) for each in self._holders.values()]
        if len(since) >= MAX_LONG_REQUESTS and min(since) <= arrived:
            await asyncio.sleep(_SILENT_SECONDS)
        if len(self._holders) >= MAX_LONG_REQUESTS:
            silent = min(self._holders.values(), key=waiting_since)
            if waiting_since(silent) > arrived:
                raise BusyError(f"{MAX_LONG_REQUESTS} long requests are in progress already")
            del self._holders[id(silent)]
            if silent.transport:
                silent.transport.abort()
        self._holders[id(request)] = request
        try:
            yield
        finally:
            self._holders.pop(id(request), None)


def _failure(status: int, message: str, **more: int) -> web.Response:
    headers: dict[int, dict[str, str]] = {
        HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "1"},
        HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    }
    return web.json_response({"error": message, **more}, status=status, headers=headers.get(status))


def guard(tokens: Tokens | None, rate: int = REQUESTS_A_SECOND) -> Middleware:
    """A request without a token is turned away first, so that it uses up nobody's rate."""
    allowance, refilled = float(rate), time.monotonic()

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal allowance, refilled
        token = _token_of(request, tokens) if tokens else None
        if tokens and not token:
            return _failure(HTTPStatus.UNAUTHORIZED, "the token is missing or wrong")
        if token and token.read_only and not _only_reads(request):
            return _failure(HTTPStatus.FORBIDDEN, f"the token {token.name} may only read")
        now = time.monotonic()
        allowance, refilled = min(rate, allowance + (now - refilled) * rate), now
        if allowance < 1:
            return _failure(HTTPStatus.TOO_MANY_REQUESTS, f"the limit is {rate:,} requests a second")
        allowance -= 1
        _note_author(request, token)
        try:
            screening.CONSENT.set(_consent(request))
            return await handler(request)
        except UnconfirmedError as error:
            return _failure(HTTPStatus.PRECONDITION_REQUIRED, str(error), removes=error.removes)
        except LwaftrError as error:
            status = next(status for kind, status in _STATUSES if isinstance(error, kind))
            if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                _log.warning("%s", error)
            return _failure(status, str(error))
        except web.HTTPRequestEntityTooLarge as error:
            return _failure(error.status, error.text or error.reason)
        except web.HTTPException as error:
            return _failure(error.status, f"{request.method} {request.path}: {error.reason.lower()}")
        except TimeoutError:
            return _failure(HTTPStatus.REQUEST_TIMEOUT, "the request's body stalled, so nothing was changed")
        except ConnectionError:
            return _failure(HTTPStatus.BAD_REQUEST, "the connection was lost")
        except Exception as error:
            if not _is_lack_of_memory(error):
                raise
            _log.warning("out of memory in %s %s", request.method, request.path)
            return _failure(HTTPStatus.SERVICE_UNAVAILABLE, "the controller is out of memory")

    return middleware


def _is_lack_of_memory(error: Exception) -> bool:
    """Python has no class of error for a thread that gets no stack."""
    if isinstance(error, RuntimeError):
        return str(error) == "can't start new thread"
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)


def _only_reads(request: web.Request) -> bool:
    """A capture changes the switch, and shows a subscriber's traffic. Kea's reservations are an export."""
    path = resource.canonical if (resource := request.match_info.route.resource) else None
    return path != "/v1/subscribers/capture" if request.method == "GET" else path == "/v1/bindings/kea"


def _token_of(request: web.Request, tokens: Tokens) -> Token | None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return tokens.find(given) if scheme.lower() == "bearer" else None


def _note_author(request: web.Request, token: Token | None) -> None:
    """Without a token, only the Unix socket has routes that change anything."""
    name = f"token {token.name}" if token else ""
    door = request.transport and request.transport.get_extra_info("socket")
    if not token and door and door.family == socket.AF_UNIX:
        name = authors.peer(door)
    authors.act(f"{request.method} {request.path}", name)


def _consent(request: web.Request) -> screening.Consent:
    given = request.headers.get(REMOVAL_HEADER)
    try:
        return None if given is None else "ask" if given == "ask" else within((0, MAX_BINDINGS))(given)
    except InputError as error:
        raise InputError(f"{REMOVAL_HEADER}: {error.cause}") from None
