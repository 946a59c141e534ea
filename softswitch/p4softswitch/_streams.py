"""Controllers' stream channels: who is primary, and the packets that pass between it and the CPU port.

As in simple_switch_grpc, the primary is the connected controller with the highest election id, and there
are no roles.
"""

import asyncio
import socket
from dataclasses import dataclass, field

import grpc
from finsy.proto import U128, p4i, p4r, rpc_code

from p4softswitch._packet_io import ControllerHeader

_MAX_CONTROLLERS = 16
_MAX_QUEUED_PACKETS = 4096
_LARGEST_FRAME = 16384
_FRAMES_PER_TURN = 256


class RpcError(Exception):
    """Ends a call with a status."""

    def __init__(self, code: grpc.StatusCode, message: str, details: bytes = b"") -> None:
        super().__init__(message)
        self.code, self.details = code, details


@dataclass(eq=False)
class Controller:
    election_id: int | None = None
    outbox: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)


class Streams:
    def __init__(self, device_id: int, cpu_socket: socket.socket) -> None:
        self._device_id = device_id
        self._socket = cpu_socket
        self._controllers: set[Controller] = set()
        self._primary: Controller | None = None
        self.packet_in_dropped = 0
        self.configure(p4i.P4Info())
        cpu_socket.setblocking(False)
        asyncio.get_running_loop().add_reader(cpu_socket, self._take_packets)

    def configure(self, p4info: p4i.P4Info) -> None:
        self._in_header = ControllerHeader(p4info, "packet_in")
        self._out_header = ControllerHeader(p4info, "packet_out")

    def require_primary(self, request: p4r.WriteRequest | p4r.SetForwardingPipelineConfigRequest) -> None:
        """While no controller is connected, a request without an election id is allowed too."""
        if self._primary is None:
            allowed = not request.HasField("election_id")
        else:
            allowed = U128.decode(request.election_id) == self._primary.election_id
        if not allowed:
            raise RpcError(grpc.StatusCode.PERMISSION_DENIED, "not the primary controller")

    def arbitrate(self, controller: Controller, election_id: int) -> None:
        if election_id == controller.election_id:
            return
        if any(other.election_id == election_id for other in self._controllers):
            raise RpcError(grpc.StatusCode.INVALID_ARGUMENT, "another controller has this election id")
        if controller not in self._controllers and len(self._controllers) >= _MAX_CONTROLLERS:
            raise RpcError(grpc.StatusCode.RESOURCE_EXHAUSTED, "too many controllers")
        controller.election_id = election_id
        self._controllers.add(controller)
        if not self._elect():
            self._notify(controller)

    def leave(self, controller: Controller) -> None:
        self._controllers.discard(controller)
        self._elect()

    def _elect(self) -> bool:
        """Tells everyone if the primary has changed, and returns whether it has."""
        previous = self._primary
        self._primary = max(self._controllers, key=lambda c: c.election_id or 0, default=None)
        if self._primary is previous:
            return False
        for controller in self._controllers:
            self._notify(controller)
        return True

    def _notify(self, controller: Controller) -> None:
        assert self._primary is not None
        update = p4r.MasterArbitrationUpdate(
            device_id=self._device_id, election_id=U128.encode(self._primary.election_id or 0)
        )
        is_primary = controller is self._primary
        update.status.code = rpc_code.OK if is_primary else rpc_code.ALREADY_EXISTS
        update.status.message = "primary" if is_primary else "backup"
        controller.outbox.put_nowait(p4r.StreamMessageResponse(arbitration=update).SerializeToString())

    async def packet_out(self, controller: Controller, packet: p4r.PacketOut) -> None:
        """Waits while the datapath is behind, so that no packet-out is lost."""
        if controller is self._primary and (frame := self._out_header.frame(packet)):
            await asyncio.get_running_loop().sock_sendall(self._socket, frame[:_LARGEST_FRAME])

    def _take_packets(self) -> None:
        for _ in range(_FRAMES_PER_TURN):
            try:
                frame = self._socket.recv(_LARGEST_FRAME)
            except (BlockingIOError, ConnectionError):
                return
            if not frame:
                return
            outbox = self._primary.outbox if self._primary else None
            if (
                outbox
                and outbox.qsize() < _MAX_QUEUED_PACKETS
                and (message := self._in_header.packet_in(frame))
            ):
                outbox.put_nowait(message)
            else:
                self.packet_in_dropped += 1
