"""The C process that forwards, and the commands that it takes; `_c/main.c` describes the other end.

It is a process of its own so that nothing Python does can hold up a packet. It ends when its control socket
closes, so it cannot outlive this one. To it, the CPU port is one more socket port.
"""

import asyncio
import contextlib
import enum
import json
import socket
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cached_build import build, read_sources
from p4softswitch._channel import Channel, DatapathError
from p4softswitch._ports import Port, StartError
from p4softswitch._wishes import MAX_ADDRESSES, MAX_MACS, MAX_VLANS, Wishes

SOURCES = Path(__file__).with_name("_c")
_ADDRESS = struct.Struct("BB16s16s")
_WISH = struct.Struct(f"=6H{MAX_VLANS}H{6 * MAX_MACS}s{_ADDRESS.size * MAX_ADDRESSES}s")
_ENDLESS = 2**64 - 1


class _Request(enum.IntEnum):
    LOAD = 0
    WRITE = 1
    READ = 2
    REPLAY = 3
    STATS = 4
    SAVE = 5
    COMMIT = 6
    GLANCE = 7
    WISH = 8


@dataclass(frozen=True)
class PortStats:
    """`troubles` and `notes` are lines of text, and `mtu` is 0 on a port that has none."""

    link: bool
    uses_xdp: bool
    mtu: int
    wishes_pending: bool
    unchecked_seconds: float
    troubles: str
    notes: str
    rx_packets: int
    rx_bytes: int
    tx_packets: int
    tx_bytes: int
    kernel_rx_dropped: int
    lost: dict[str, int]

    def dropped(self, direction: str) -> int:
        return sum(count for cause, count in self.lost.items() if cause.startswith(direction))


@dataclass(frozen=True)
class Stats:
    time: float
    replaying: bool
    ports: dict[int, PortStats]
    stalled_seconds: list[float]


def executable() -> Path:
    return build("datapath", read_sources(SOURCES), flags=["-rdynamic", "-ldl", "-lpcap", "-lxdp", "-lbpf"])


class Datapath:
    def __init__(
        self,
        ports: Sequence[Port],
        cpu_port: int,
        cpus: Sequence[int | None],
        *,
        busy_poll: bool,
        mtu: int,
        held: Sequence[socket.socket],
    ) -> None:
        """Starts the process, with a worker for each of `cpus`, and does not wait for it.

        It keeps the sockets in `held` open for as long as it lives.
        """
        program = executable()
        self._control, self._health, self._mtu = Channel(), Channel(), mtu
        self.cpu_socket, cpu_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self.ports = [*ports, Port(cpu_port, "fd", str(cpu_socket.fileno()))]
        with self._control.far_end as control, self._health.far_end as health, cpu_socket:
            arguments = [program, control.fileno(), health.fileno(), int(busy_poll), mtu, len(cpus)]
            arguments += [-1 if cpu is None else cpu for cpu in cpus]
            for port in self.ports:
                arguments += [port.number, "xdp" if port.xdp else port.kind, port.detail]
            self._process = subprocess.Popen(
                [str(argument) for argument in arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[
                    *(end.fileno() for end in (control, health, *held)),
                    *(int(port.detail) for port in self.ports if port.kind == "fd"),
                ],
            )

    @property
    def pid(self) -> int:
        return self._process.pid

    async def connect(self) -> "asyncio.Task[None]":
        """Waits until the ports are open. The task that it returns fails if the process ever ends."""
        await self._control.open()
        await self._health.open()
        try:
            await self._control.next_answer()
        except DatapathError as error:
            raise StartError(str(error)) from None
        return asyncio.create_task(self._deliver_answers())

    async def _deliver_answers(self) -> None:
        async def health() -> None:
            # The control socket has the process's last words.
            with contextlib.suppress(StartError):
                await self._health.deliver_answers()

        await asyncio.gather(self._control.deliver_answers(), health())

    def kill(self) -> None:
        self._process.kill()

    def __enter__(self) -> "Datapath":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._health.close()
        self._control.close()
        self.cpu_socket.close()
        try:
            status = self._process.wait(timeout=20)
        except subprocess.TimeoutExpired:
            self._process.kill()
            status = self._process.wait()
        if status and failure is None:
            raise StartError(f"the datapath process ended with status {status}")

    async def load(self, program: Path) -> None:
        await self._control.ask(_Request.LOAD, bytes(program))

    async def save(self, program: Path) -> None:
        """Loads a program that takes the writes and reads from now on, and the packets after `commit`."""
        await self._control.ask(_Request.SAVE, bytes(program))

    async def commit(self) -> None:
        await self._control.ask(_Request.COMMIT)

    async def write(self, request: bytes) -> bytes:
        """Applies a WriteRequest, and returns its report: a google.rpc.Status if any update failed."""
        (report,) = await self._control.ask(_Request.WRITE, request)
        return report

    async def read(self, request: bytes) -> list[bytes]:
        """The ReadResponses to a ReadRequest, all taken at one moment, and then its report."""
        return await self._control.ask(_Request.READ, request)

    async def replay(self, passes: int | None) -> None:
        """Restarts every replay port; zero passes stop them, and None is without end."""
        await self._control.ask(_Request.REPLAY, b"%d" % (_ENDLESS if passes is None else passes))

    async def stats(self) -> Stats:
        """Waits for earlier commands, and for every burst that is under way."""
        return self._decode(await self._control.ask(_Request.STATS))

    async def glance(self) -> Stats:
        """Waits for neither, and does not tell of replays."""
        return self._decode(await self._health.ask(_Request.GLANCE))

    def wish(self, number: int, wishes: Wishes) -> None:
        """Takes effect in the background, and `wishes_pending` tells when."""
        index = [port.number for port in self.ports].index(number)
        vlans = [*wishes.vlans, *[0] * (MAX_VLANS - len(wishes.vlans))]
        settings = max(wishes.mtu, self._mtu), wishes.tapped
        counts = len(wishes.macs), len(wishes.vlans), len(wishes.addresses)
        addresses = b"".join(
            _ADDRESS.pack(socket.AF_INET if len(each.local) == 4 else socket.AF_INET6, *each)
            for each in wishes.addresses
        )
        packed = _WISH.pack(index, *settings, *counts, *vlans, b"".join(wishes.macs), addresses)
        self._health.ask(_Request.WISH, packed)

    def _decode(self, pieces: list[bytes]) -> Stats:
        report = json.loads(pieces[0].decode(errors="replace"))
        rows = zip(self.ports, report.pop("ports"), strict=True)
        return Stats(ports={port.number: PortStats(**row) for port, row in rows}, **report)
