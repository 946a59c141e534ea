"""Packet-in and packet-out: frames on the CPU port, whose first bytes are P4Info's controller headers."""

from finsy.proto import p4i, p4r


class MetadataError(Exception):
    """A packet-out's metadata does not match the P4Info."""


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

    def frame(self, packet: p4r.PacketOut) -> bytes:
        """Metadata that is left out is zero."""
        header, unset = 0, self._layout.copy()
        for metadata in packet.metadata:
            identifier, given = metadata.metadata_id, metadata.value
            if identifier not in unset:
                raise MetadataError(f"metadata {identifier} is unknown or repeated")
            shift, mask = unset.pop(identifier)
            value = int.from_bytes(given)
            if not given or value > mask:
                raise MetadataError(f"metadata {identifier} is empty or does not fit its field")
            header |= value << shift
        return header.to_bytes(self._size) + packet.payload
