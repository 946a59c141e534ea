"""The API's client, on the standard library alone so that commands start quickly."""

import contextlib
import http.client
import json
import socket
import struct
from collections.abc import Iterable, Iterator, Mapping
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from lwaftr._client.address import VARIABLE
from lwaftr._domain import InputError, LwaftrError, NotFoundError, UnconfirmedError

Query = Mapping[str, object]

REMOVAL_HEADER = "Allow-Removal"
_SECONDS, _EDIT_SECONDS, _LONG_SECONDS = 30, 120, 1800
_ERRORS: dict[int, type[LwaftrError]] = {
    HTTPStatus.BAD_REQUEST: InputError,
    HTTPStatus.NOT_FOUND: NotFoundError,
    HTTPStatus.CONFLICT: InputError,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: InputError,
}


class Api:
    """`timeout` is for how many seconds the controller may be silent, in place of each route's own.

    `removal` is how many softwires a change may remove, or "ask" to have a large removal refused for now.
    """

    def __init__(self, path: Path, timeout: int | None = None, removal: int | str | None = None) -> None:
        self.path, self._timeout = path, timeout
        self._headers = {} if removal is None else {REMOVAL_HEADER: str(removal)}

    def call(self, method: str, route: str, query: Query | None = None, document: object = None) -> Any:
        """Send a JSON document, if any, and return the one that comes back."""
        body = None if document is None else json.dumps(document).encode()
        with self.open(method, route, query, body) as response:
            return json.load(response)

    @contextlib.contextmanager
    def open(
        self, method: str, route: str, query: Query | None = None, body: bytes | Iterable[bytes] | None = None
    ) -> Iterator[http.client.HTTPResponse]:
        """The response to a request that succeeded. A value of `None` in the query is left out."""
        given = {
            name: str(value).lower() if isinstance(value, bool) else value
            for name, value in (query or {}).items()
            if value is not None
        }
        kind = "application/json" if isinstance(body, bytes) else "application/octet-stream"
        is_long = route.startswith(("/v1/store/", "/v1/subscribers/busiest")) or (
            method != "GET" and route != "/v1/bindings"
        )
        seconds = self._timeout or (
            _LONG_SECONDS if is_long else _SECONDS if method == "GET" else _EDIT_SECONDS
        )
        with contextlib.closing(self._connect(seconds)) as connection:
            try:
                # The service may refuse a body before all of it is sent, and then its answer says why.
                with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                    url = f"{route}?{urlencode(given, errors='replace')}"
                    connection.request(
                        method, url, body, self._headers | ({"Content-Type": kind} if body else {})
                    )
                response = connection.getresponse()
                if response.status >= HTTPStatus.BAD_REQUEST:
                    raise _error(response)
                yield response
            except (http.client.HTTPException, ConnectionResetError):
                unsure = "" if method == "GET" else ": the change was made either whole or not at all"
                raise LwaftrError(f"the controller at {self.path} stopped while answering{unsure}") from None
            except TimeoutError:
                unsure = "" if method == "GET" else ", and may still make the whole change"
                raise LwaftrError(
                    f"the controller at {self.path} was silent for {seconds} s{unsure}"
                ) from None
            except KeyboardInterrupt:
                if method == "GET" or given.get("dry_run") == "true":
                    raise
                raise LwaftrError("interrupted: the controller may still make the whole change") from None

    def _connect(self, seconds: int) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("lwaftr")
        connection.sock = socket.socket(socket.AF_UNIX)
        try:
            # With Python's own time-out, a full queue of connections would not be waited for.
            connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", seconds, 0))
            connection.sock.connect(str(self.path))
            connection.sock.settimeout(seconds)
        except (FileNotFoundError, ConnectionRefusedError):
            connection.close()
            raise LwaftrError(
                f"no controller is serving {self.path}: start `lwaftr run`, or name the running one with "
                f"--state, --socket or {VARIABLE}"
            ) from None
        except OSError as error:
            connection.close()
            raise LwaftrError(f"cannot open {self.path}: {error.strerror or error}") from None
        return connection


def _error(response: http.client.HTTPResponse) -> LwaftrError:
    kind = _ERRORS.get(response.status, LwaftrError)
    try:
        answer = json.load(response)
        message = str(answer["error"])
        return UnconfirmedError(message, answer["removes"]) if "removes" in answer else kind(message)
    except (ValueError, KeyError, TypeError):
        return kind(f"the controller answered {response.status} {response.reason}")
