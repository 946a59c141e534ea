"""What stands before the API's routes: the token, the limits, and the one form that every error takes."""

import asyncio
import contextlib
import hmac
import logging
import math
import time
from collections.abc import AsyncIterator
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from lwaftr._domain import (
    Author,
    BusyError,
    ConflictError,
    InputError,
    LwaftrError,
    NotFoundError,
    RolledBackError,
    UnavailableError,
)
from lwaftr._service.authors import AUTHOR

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


def _failure(status: int, message: str) -> web.Response:
    headers: dict[int, dict[str, str]] = {
        HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "1"},
        HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    }
    return web.json_response({"error": message}, status=status, headers=headers.get(status))


def guard(token: str | None, rate: int = REQUESTS_A_SECOND) -> Middleware:
    """A request without the token is turned away first, so that it uses up nobody's rate."""
    allowance, refilled = float(rate), time.monotonic()

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal allowance, refilled
        if token is not None and not _bears(request, token):
            return _failure(HTTPStatus.UNAUTHORIZED, "the token is missing or wrong")
        now = time.monotonic()
        allowance, refilled = min(rate, allowance + (now - refilled) * rate), now
        if allowance < 1:
            return _failure(HTTPStatus.TOO_MANY_REQUESTS, f"the limit is {rate:,} requests a second")
        allowance -= 1
        AUTHOR.set(Author("", f"{request.method} {request.path}"))
        try:
            return await handler(request)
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
        except MemoryError:
            _log.warning("out of memory in %s %s", request.method, request.path)
            return _failure(HTTPStatus.SERVICE_UNAVAILABLE, "the controller is out of memory")
        except ConnectionError:
            return _failure(HTTPStatus.BAD_REQUEST, "the connection was lost")

    return middleware


def _bears(request: web.Request, token: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.encode(errors="replace"), token.encode())
