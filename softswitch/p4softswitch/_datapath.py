"""The C process that forwards, and the commands that it takes; `_c/main.c` describes the other end.

It is a process of its own so that nothing Python does can hold up a packet. It ends when its control socket
closes, so it cannot outlive this one. To it, the CPU port is one more socket port.
"""

import asyncio
import collections
import enum
import socket
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cached_build import build, read_sources
from p4softswitch._ports import Port, StartError

_SOURCES = Path(__file__).with_name("_c")
_FRAME = struct.Struct("=II")
_PIECE = 255
_ENDLESS = 2**64 - 1
_PORT_COUNTS = ("rx_packets", "rx_bytes", "tx_packets", "tx_bytes", "rx_dropped", "tx_dropped")


class _Request(enum.IntEnum):
    LOAD = 0
    WRITE = 1
    READ = 2
    REPLAY = 3
    STATS = 4
    SAVE = 5
    COMMIT = 6


class DatapathError(Exception):
    """A refused command, with its gRPC status code."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Stats:
    time: float
    replaying: bool
    ports: dict[int, dict[str, int]]


class Datapath:
    def __init__(
        self, ports: Sequence[Port], cpu_port: int, cpus: Sequence[int | None], busy_poll: bool
    ) -> None:
        """Starts the process, with a worker for each of `cpus`, and does not wait for it."""
        executable = build("datapath", read_sources(_SOURCES), flags=["-rdynamic", "-ldl", "-lpcap"])
        self._control, control = socket.socketpair()
        self.cpu_socket, cpu_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._ports = [*ports, Port(cpu_port, "fd", str(cpu_socket.fileno()))]
        arguments: list[object] = [executable, control.fileno(), int(busy_poll), len(cpus)]
        arguments += [-1 if cpu is None else cpu for cpu in cpus]
        for port in self._ports:
            arguments += [port.number, port.kind, port.detail]
        with control, cpu_socket:
            self._process = subprocess.Popen(
                [str(argument) for argument in arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[control.fileno(), *(int(port.detail) for port in self._ports if port.kind == "fd")],
            )
        self._waiting: collections.deque[asyncio.Future[list[bytes]]] = collections.deque()

    async def connect(self) -> "asyncio.Task[None]":
        """Waits until the ports are open. The task that it returns fails if the process ever ends."""
        self._reader, self._writer = await asyncio.open_unix_connection(sock=self._control.dup())
        try:
            await self._answer()
        except DatapathError as error:
            raise StartError(str(error)) from None
        return asyncio.create_task(self._deliver_answers())

    def __enter__(self) -> "Datapath":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        self.cpu_socket.close()
        try:
            status = self._process.wait(timeout=20)
        except subprocess.TimeoutExpired:
            self._process.kill()
            status = self._process.wait()
        if status and failure is None:
            raise StartError(f"the datapath process ended with status {status}")

    async def _answer(self) -> list[bytes]:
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

    async def _deliver_answers(self) -> None:
        while True:
            try:
                pieces = await self._answer()
            except DatapathError as error:
                if not self._waiting:
                    raise StartError(str(error)) from None
                if not (waiter := self._waiting.popleft()).done():
                    waiter.set_exception(error)
            else:
                if not (waiter := self._waiting.popleft()).done():
                    waiter.set_result(pieces)
                del pieces, waiter

    def _ask(self, request: _Request, payload: bytes = b"") -> "asyncio.Future[list[bytes]]":
        self._writer.write(_FRAME.pack(request, len(payload)) + payload)
        self._waiting.append(asyncio.get_running_loop().create_future())
        return self._waiting[-1]

    async def load(self, program: Path) -> None:
        await self._ask(_Request.LOAD, bytes(program))

    async def save(self, program: Path) -> None:
        """Loads a program that takes the writes and reads from now on, and the packets after `commit`."""
        await self._ask(_Request.SAVE, bytes(program))

    async def commit(self) -> None:
        await self._ask(_Request.COMMIT)

    async def write(self, request: bytes) -> bytes:
        """Applies a WriteRequest, and returns its report: a google.rpc.Status if any update failed."""
        (report,) = await self._ask(_Request.WRITE, request)
        return report

    async def read(self, request: bytes) -> list[bytes]:
        """The ReadResponses to a ReadRequest, all taken at one moment, and then its report."""
        return await self._ask(_Request.READ, request)

    async def replay(self, passes: int | None) -> None:
        """Restarts every replay port; zero passes stop them, and None is without end."""
        await self._ask(_Request.REPLAY, b"%d" % (_ENDLESS if passes is None else passes))

    async def stats(self) -> Stats:
        (report,) = await self._ask(_Request.STATS)
        now_ns, replaying = struct.unpack_from("=QQ", report)
        rows = zip(self._ports, struct.iter_unpack("=6Q", report[16:]), strict=True)
        ports = {port.number: dict(zip(_PORT_COUNTS, counts, strict=True)) for port, counts in rows}
        return Stats(now_ns / 1e9, bool(replaying), ports)
