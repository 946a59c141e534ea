"""Writes pcapng a block at a time, and splits such a stream again. Times are microseconds of Unix time."""

import struct
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

_SECTION, _INTERFACE, _STATISTICS, _PACKET = 0x0A0D0D0A, 1, 5, 6
_COMMENT, _NAME, _FLAGS, _DROPPED = 1, 2, 2, 5
_ETHERNET, _SNAP_LENGTH = 1, 262_144
_INBOUND, _OUTBOUND = 1, 2


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _block(kind: int, body: bytes, options: dict[int, bytes]) -> bytes:
    listed = (struct.pack("<HH", code, len(value)) + _padded(value) for code, value in options.items())
    body = _padded(body) + b"".join(listed) + bytes(4)
    return struct.pack("<II", kind, len(body) + 12) + body + struct.pack("<I", len(body) + 12)


def header(interfaces: Sequence[str], comment: str) -> bytes:
    section = _block(_SECTION, struct.pack("<IHHq", 0x1A2B3C4D, 1, 0, -1), {_COMMENT: comment.encode()})
    link = struct.pack("<HHI", _ETHERNET, 0, _SNAP_LENGTH)
    names = (name.encode(errors="replace") for name in interfaces)
    return section + b"".join(_block(_INTERFACE, link, {_NAME: name}) for name in names)


def packet(interface: int, time: int, frame: bytes, comment: str, outbound: bool) -> bytes:
    body = struct.pack("<5I", interface, *divmod(time, 1 << 32), len(frame), len(frame)) + frame
    flags = struct.pack("<I", _OUTBOUND if outbound else _INBOUND)
    return _block(_PACKET, body, {_COMMENT: comment.encode(), _FLAGS: flags})


def statistics(interface: int, time: int, missed: int) -> bytes:
    body = struct.pack("<3I", interface, *divmod(time, 1 << 32))
    return _block(_STATISTICS, body, {_DROPPED: struct.pack("<Q", missed)})


class Block(NamedTuple):
    data: bytes

    @property
    def comment(self) -> str | None:
        """Only a packet has one."""
        if self.data[0] != _PACKET:
            return None
        (size,) = struct.unpack_from("<I", self.data, 20)
        (length,) = struct.unpack_from("<H", self.data, (at := 28 + size + -size % 4) + 2)
        return self.data[at + 4 : at + 4 + length].decode()

    @property
    def missed(self) -> dict[int, int]:
        """By interface, if these are statistics."""
        return dict([struct.unpack_from("<I12xQ", self.data, 8)]) if self.data[0] == _STATISTICS else {}


def blocks(stream: BinaryIO) -> Iterator[Block]:
    """The whole blocks of what this module wrote."""
    while len(start := stream.read(8)) == 8:
        size = int.from_bytes(start[4:], "little")
        if len(data := start + stream.read(size - 8)) == size:
            yield Block(data)
