"""`lwaftr config listen`: JSON objects in, and one line out for each.

Whatever has arrived goes to the controller as one batch, so a client that does not wait is served fastest.
"""

import contextlib
import json
import os
import re
import select
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import click

from lwaftr._client import Api, Query, listening
from lwaftr._domain import InputError, LwaftrError
from lwaftr._formats import limits

_BATCH_REQUESTS, _BATCH_BYTES = 1000, 1 << 18
_METHODS = {"set": "PUT", "add": "POST"}
_OUTSIDE, _INSIDE = re.compile(rb'["{}]'), re.compile(rb'(?:[^"\\]++|\\.)*+', re.S)
_NOT_SPACE = re.compile(rb"[^\s\xef\xbb\xbf]")


class Splitter:
    """Cuts a stream into JSON objects. Nothing need stand between them, and each may span lines."""

    def __init__(self) -> None:
        self.rest = bytearray()
        self._at = self._depth = 0
        self._in_string = False

    def feed(self, data: bytes) -> Iterator[bytes]:
        self.rest += data
        limits.check_size(len(self.rest), limits.MAX_FILE_BYTES, "a request")
        while end := self._end():
            yield bytes(self.rest[:end])
            del self.rest[:end]
            self._at = 0

    def _end(self) -> int | None:
        text = self.rest
        if not self._depth:
            del text[: first.start() if (first := _NOT_SPACE.search(text)) else len(text)]
            if text and not text.startswith(b"{"):
                raise InputError(f"expected a JSON object, found {text[:40].decode(errors='replace')!r}")
        while True:
            if self._in_string:
                inside = _INSIDE.match(text, self._at)
                assert inside
                self._at = inside.end()
                if not text.startswith(b'"', self._at):
                    return None
                self._at, self._in_string = self._at + 1, False
            if not (mark := _OUTSIDE.search(text, self._at)):
                self._at = len(text)
                return None
            self._at, self._in_string = mark.end(), mark[0] == b'"'
            self._depth += (mark[0] == b"{") - (mark[0] == b"}")
            if not self._depth:
                return self._at


def listen_to(api: Api, query: Query, socket: Path | None) -> None:
    with (
        api.open("POST", "/v1/config/listener") as attached,
        contextlib.suppress(KeyboardInterrupt, ConnectionError),
    ):
        query = {**query, **json.loads(attached.readline())}
        if not socket:
            return _relay(api, query, sys.stdin.fileno(), sys.stdout.buffer)
        # Snabb leaves its socket behind, and scripts remove it themselves.
        with listening(socket, remove=False) as door:
            click.echo(f"Listening for clients on socket: {socket}")
            client, _ = door.accept()
        with client, client.makefile("wb") as replies:
            _relay(api, query, client.fileno(), replies)


def _relay(api: Api, query: Query, source: int, replies: BinaryIO) -> None:
    batch: list[Any] = []
    splitter, size = Splitter(), 0

    def send() -> None:
        nonlocal size
        if batch:
            body, size = json.dumps(batch).encode(), 0
            batch.clear()
            with api.open("POST", "/v1/config/requests", query, body) as response:
                while chunk := response.read(1 << 16):
                    replies.write(chunk)
            replies.flush()

    try:
        while data := os.read(source, _BATCH_BYTES):
            for text in splitter.feed(data):
                request = _parsed(text)
                is_long = len(text) > limits.MAX_INLINE_VALUE
                if is_long or len(batch) == _BATCH_REQUESTS or size >= _BATCH_BYTES:
                    send()
                if is_long and request.get("verb") in _METHODS and isinstance(request.get("value"), str):
                    replies.write(json.dumps(_alone(api, query, request)).encode() + b"\n")
                    replies.flush()
                else:
                    batch.append(request)
                    size += len(text)
            # A pipe holds only a third of a batch.
            if not select.select([source], [], [], 0)[0]:
                send()
    except InputError:
        send()
        raise
    send()
    if splitter.rest:
        raise InputError("the input ends in the middle of a request")


def _parsed(text: bytes) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"a request is not JSON: {error}") from None


def _alone(api: Api, query: Query, request: dict[str, Any]) -> dict[str, Any]:
    """A long value, such as a whole table, goes as a file does."""
    place = {**query, "revision": None} if "schema" in request else query
    place = {**place, "path": "/"} | {k: request[k] for k in ("schema", "revision", "path") if k in request}
    body = [request["value"].encode(errors="replace")]
    try:
        with api.open(_METHODS[request["verb"]], "/v1/config", place, body) as response:
            warnings = json.load(response)["warnings"]
    except LwaftrError as error:
        return {"id": request.get("id"), "status": "error", "error": str(error)}
    return {"id": request.get("id"), "status": "ok"} | ({"warnings": warnings} if warnings else {})
