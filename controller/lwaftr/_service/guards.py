"""What stands before the API's routes: the token, the limits, and the one form that every error takes."""

import contextlib
import hmac
import logging
import time
from collections.abc import Iterator
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from lwaftr._domain import BusyError, ConflictError, InputError, LwaftrError, NotFoundError, RolledBackError

MAX_JSON_BYTES = 4 << 20
REQUESTS_A_SECOND = 10_000
MAX_LONG_REQUESTS = 8

_log = logging.getLogger(__name__)
_STATUSES = (
    (ConflictError, HTTPStatus.CONFLICT),
    (InputError, HTTPStatus.BAD_REQUEST),
    (NotFoundError, HTTPStatus.NOT_FOUND),
    (BusyError, HTTPStatus.TOO_MANY_REQUESTS),
    (RolledBackError, HTTPStatus.BAD_GATEWAY),
    (LwaftrError, HTTPStatus.INTERNAL_SERVER_ERROR),
)


class Quota:
    """Bounds the requests in progress that each hold a file or a copy of the table."""

    def __init__(self) -> None:
        self._taken = 0

    @contextlib.contextmanager
    def taken(self) -> Iterator[None]:
        if self._taken >= MAX_LONG_REQUESTS:
            raise BusyError(f"{MAX_LONG_REQUESTS} long requests are in progress already")
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1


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
        except ConnectionError:
            return _failure(HTTPStatus.BAD_REQUEST, "the connection was lost")

    return middleware


def _bears(request: web.Request, token: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.encode(errors="replace"), token.encode())
