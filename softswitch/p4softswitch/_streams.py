"""The packets that pass between the CPU port and the primary controllers' stream channels."""

import asyncio
import collections
import socket

from finsy.proto import p4i, p4r, rpc_code

from p4softswitch._elections import Controller, Elections
from p4softswitch._packet_io import ControllerHeader, MetadataError

_MAX_QUEUED_PACKETS = 4096
_LARGEST_FRAME = 16384
_FRAMES_PER_TURN = 256


class Streams:
    def __init__(self, elections: Elections, cpu_socket: socket.socket) -> None:
        self._elections = elections
        self._socket = cpu_socket
        # By cause, as on any port: packet-ins are sent on the CPU port, and packet-outs received.
        self.lost: collections.Counter[str] = collections.Counter()
        self.configure(p4i.P4Info())
        cpu_socket.setblocking(False)
        asyncio.get_running_loop().add_reader(cpu_socket, self._take_packets)

    def configure(self, p4info: p4i.P4Info) -> None:
        self._in_header = ControllerHeader(p4info, "packet_in")
        self._out_header = ControllerHeader(p4info, "packet_out")

    async def packet_out(self, controller: Controller, packet: p4r.PacketOut) -> None:
        """Waits while the datapath is behind, so that no packet-out is lost."""
        if controller not in self._elections.primaries:
            self.lost["rx_damaged"] += 1
            return _drop(controller, packet, rpc_code.PERMISSION_DENIED, "not the primary controller")
        try:
            frame = self._out_header.frame(packet)
        except MetadataError as error:
            self.lost["rx_damaged"] += 1
            return _drop(controller, packet, rpc_code.INVALID_ARGUMENT, str(error))
        if frame:
            await asyncio.get_running_loop().sock_sendall(self._socket, frame[:_LARGEST_FRAME])

    def _take_packets(self) -> None:
        for _ in range(_FRAMES_PER_TURN):
            try:
                frame = self._socket.recv(_LARGEST_FRAME)
            except (BlockingIOError, ConnectionError):
                return
            if not frame:
                return
            takers = [primary for primary in self._elections.primaries if _has_room(primary)]
            if takers and (message := self._in_header.packet_in(frame)):
                for taker in takers:
                    taker.outbox.put_nowait(message)
            elif takers:
                self.lost["tx_error"] += 1
            else:
                self.lost["tx_queue_full" if self._elections.primaries else "tx_link_down"] += 1


def refuse(controller: Controller, request: p4r.StreamMessageRequest) -> None:
    """Answers a message that is neither a bid nor a packet."""
    if request.HasField("digest_ack"):
        error = p4r.StreamError(canonical_code=rpc_code.INVALID_ARGUMENT, message="no such digest")
        error.digest_list_ack.digest_list_ack.CopyFrom(request.digest_ack)
    else:
        code = rpc_code.UNIMPLEMENTED if request.HasField("other") else rpc_code.INVALID_ARGUMENT
        error = p4r.StreamError(canonical_code=code, message="no such kind of message")
        error.other.SetInParent()
    _report(controller, error)


def _drop(controller: Controller, packet: p4r.PacketOut, code: int, message: str) -> None:
    error = p4r.StreamError(canonical_code=code, message=message)
    error.packet_out.SetInParent()
    if packet.ByteSize() <= _LARGEST_FRAME:
        error.packet_out.packet_out.CopyFrom(packet)
    _report(controller, error)


def _report(controller: Controller, error: p4r.StreamError) -> None:
    if _has_room(controller):
        controller.outbox.put_nowait(p4r.StreamMessageResponse(error=error).SerializeToString())


def _has_room(controller: Controller) -> bool:
    return controller.outbox.qsize() < _MAX_QUEUED_PACKETS
