"""Packet-in and packet-out: frames on the CPU port, whose first bytes are P4Info's controller headers."""

from finsy.proto import p4i, p4r


class ControllerHeader:
    def __init__(self, p4info: p4i.P4Info, name: str) -> None:
        headers = [header for header in p4info.controller_packet_metadata if header.preamble.name == name]
        fields = list(headers[0].metadata) if headers else []
        self._size = (sum(field.bitwidth for field in fields) + 7) // 8
        self._layout: dict[int, tuple[int, int]] = {}
        shift = 8 * self._size
        for field in fields:
            shift -= field.bitwidth
            self._layout[field.id] = shift, (1 << field.bitwidth) - 1

    def packet_in(self, frame: bytes) -> bytes | None:
        """The encoded StreamMessageResponse, unless the frame is shorter than the header."""
        if len(frame) < self._size:
            return None
        response = p4r.StreamMessageResponse()
        packet = response.packet
        packet.payload = frame[self._size :]
        header = int.from_bytes(frame[: self._size])
        for identifier, (shift, mask) in self._layout.items():
            value = header >> shift & mask
            packet.metadata.add(
                metadata_id=identifier, value=value.to_bytes((value.bit_length() + 7) // 8 or 1)
            )
        return response.SerializeToString()

    def frame(self, packet: p4r.PacketOut) -> bytes | None:
        """The frame, unless some metadata is unknown or too wide. What is left out is zero."""
        header = 0
        for metadata in packet.metadata:
            shift, mask = self._layout.get(metadata.metadata_id, (0, -1))
            value = int.from_bytes(metadata.value)
            if value > mask:
                return None
            header |= value << shift
        return header.to_bytes(self._size) + packet.payload
