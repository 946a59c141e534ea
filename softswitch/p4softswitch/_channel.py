"""Requests to the datapath process over one socket, answered in order; `_c/main.c` describes the frames."""

import asyncio
import collections
import socket
import struct

from p4softswitch._ports import StartError

_FRAME = struct.Struct("=II")
_PIECE = 255


class DatapathError(Exception):
    """A refused command, with its gRPC status code."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class Channel:
    def __init__(self) -> None:
        self._socket, self.far_end = socket.socketpair()
        self._waiting: collections.deque[asyncio.Future[list[bytes]]] = collections.deque()

    async def open(self) -> None:
        self._reader, self._writer = await asyncio.open_unix_connection(sock=self._socket.dup())

    def close(self) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def ask(self, request: int, payload: bytes = b"") -> "asyncio.Future[list[bytes]]":
        self._writer.write(_FRAME.pack(request, len(payload)) + payload)
        self._waiting.append(asyncio.get_running_loop().create_future())
        return self._waiting[-1]

    async def next_answer(self) -> list[bytes]:
        pieces: list[bytes] = []
        while True:
            try:
                kind, size = _FRAME.unpack(await self._reader.readexactly(_FRAME.size))
                payload = await self._reader.readexactly(size)
            except (asyncio.IncompleteReadError, ConnectionError):
                raise StartError("the datapath process ended unexpectedly") from None
            if kind == 0:
                return pieces
            if kind != _PIECE:
                raise DatapathError(kind, payload.decode(errors="replace"))
            pieces.append(payload)

    async def deliver_answers(self) -> None:
        """Runs until the process ends, and then fails."""
        while True:
            try:
                pieces = await self.next_answer()
            except DatapathError as error:
                if not self._waiting:
                    raise StartError(str(error)) from None
                if not (waiter := self._waiting.popleft()).done():
                    waiter.set_exception(error)
            else:
                if not (waiter := self._waiting.popleft()).done():
                    waiter.set_result(pieces)
                del pieces, waiter
