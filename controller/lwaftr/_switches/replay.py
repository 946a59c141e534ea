"""Runs frames through a real switch and the real controller, and knows when they have settled.

Every pass through the pipeline ends in one counted verdict. So the counters say exactly how many frames
must come out and how many must reach the slow path, and nothing here has to guess with a timer.
"""

import asyncio
import contextlib
import itertools
import socket
import struct
import time
from collections.abc import AsyncIterator, Sequence

from lwaftr._domain import SwitchError, Target
from lwaftr._switches.processes import Switch, Wiring, launch
from lwaftr._switches.session import Session
from lwaftr._tables import Balance, Intent, Side, balance

_SETTLE_SECONDS = 20
_SOL_PACKET, _PACKET_AUXDATA = 263, 8
_AUXDATA = struct.Struct("=IIIHHHH")
_VLAN_VALID = 0x10

Outputs = tuple[list[bytes], list[bytes]]


def receive_frame(wire: socket.socket) -> bytes:
    """One frame, with the VLAN tag back in place if the kernel took it off."""
    frame, notes, _, _ = wire.recvmsg(1 << 16, socket.CMSG_SPACE(_AUXDATA.size))
    for level, kind, note in notes:
        if (level, kind) == (_SOL_PACKET, _PACKET_AUXDATA):
            status, *_, tag, tag_type = _AUXDATA.unpack(note)
            if status & _VLAN_VALID:
                return frame[:12] + struct.pack("!HH", tag_type or 0x8100, tag) + frame[12:]
    return frame


async def read_balance(session: Session, only_known: bool = False) -> Balance | None:
    status = await session.slow_path.refresh()
    return balance(await session.tallies(only_known), status.received, status.emitted) if status else None


class Replay:
    """A loaded switch whose wires end here. `session` changes its filters and bindings, and has counters."""

    def __init__(self, switch: Switch, session: Session) -> None:
        self.session, self._wires = session, switch.sockets
        self._sent = self._received = 0
        self._outputs: Outputs = ([], [])

    async def send(self, frames: Sequence[tuple[Side, bytes]], after: float = 0) -> Outputs:
        """Send frames at once, `after` so many seconds, and return what has come out since the last call.

        BMv2's queues hold 64 packets, so send at most 32 a call.
        """
        loop = asyncio.get_running_loop()
        if after:
            self.session.slow_path.seconds += after
            await self.session.slow_path.refresh()
        for side, frame in frames:
            try:
                await loop.sock_sendall(self._wires[side % len(self._wires)], frame)
            except OSError as error:
                raise SwitchError(f"the switch took no frame: {error.strerror}") from None
            self._sent += 1
        deadline, handled = time.monotonic() + _SETTLE_SECONDS, 0
        # A pass that is left out upsets the balance, so the known cells cannot say too soon that it holds.
        only_known = itertools.cycle((True, True, False))
        while await read_balance(self.session, next(only_known)) != (self._sent, 0, self._received):
            # A search through thousands of port sets takes long by packet-in.
            received = self.session.slow_path.status.received
            if received != handled:
                deadline, handled = time.monotonic() + _SETTLE_SECONDS, received
            if time.monotonic() > deadline:
                raise SwitchError(f"the switch lost a frame: it had not settled after {_SETTLE_SECONDS} s")
            await asyncio.sleep(0.001)
        await self.session.flush()
        outputs, self._outputs = self._outputs, ([], [])
        return outputs

    def collect(self, index: int) -> None:
        """Take what is waiting on one wire."""
        wire = self._wires[index]
        with contextlib.suppress(OSError):
            while frame := receive_frame(wire):
                self._received += 1
                self._outputs[index if len(self._wires) > 1 else _is_ipv6(frame)].append(frame)
            asyncio.get_running_loop().remove_reader(wire)


def _is_ipv6(frame: bytes) -> bool:
    return (frame[16:18] if frame[12:14] == b"\x81\x00" else frame[12:14]) == b"\x86\xdd"


@contextlib.asynccontextmanager
async def start_replay(
    target: Target, intent: Intent, *, on_a_stick: bool = False, metered: bool = False
) -> AsyncIterator[Replay]:
    """The slow path's clock moves only when told, so an unmetered replay always ends the same."""
    loop = asyncio.get_running_loop()
    async with launch(target, Wiring(sockets=1 if on_a_stick else 2)) as switch:
        instance = intent.settings.instances[0]
        session = Session(switch.endpoint, switch.target, intent, instance, metered=metered, replay=True)
        replay = Replay(switch, session)
        with contextlib.ExitStack() as readers:
            for index, wire in enumerate(switch.sockets):
                wire.setblocking(False)
                loop.add_reader(wire, replay.collect, index)
                readers.callback(loop.remove_reader, wire)
            async with session.once():
                yield replay
