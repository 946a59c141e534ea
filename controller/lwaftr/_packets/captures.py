"""Capture files of Ethernet frames: classic pcap and pcapng are read, classic pcap is written."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from lwaftr._domain import InputError

MAX_FILE_BYTES = 2 << 30
_SNAP_LENGTH = 262_144
_ETHERNET = 1
_CLASSIC_ORDER = {
    b"\xd4\xc3\xb2\xa1": "<",
    b"\x4d\x3c\xb2\xa1": "<",
    b"\xa1\xb2\xc3\xd4": ">",
    b"\xa1\xb2\x3c\x4d": ">",
}
_SECTION = b"\x0a\x0d\x0d\x0a"
_INTERFACE_BLOCK, _SIMPLE_BLOCK, _PACKET_BLOCK = 1, 3, 6


def read_frames(path: Path) -> list[bytes]:
    """Every frame of a capture. One that was cut short, by a snap length too, is an error."""
    frames: list[bytes] = []
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"the capture is over the limit of {MAX_FILE_BYTES >> 30} GiB")
        data = path.read_bytes()
        for frame, length in _pcapng(data) if data[:4] == _SECTION else _classic(data):
            if len(frame) < length:
                raise InputError(f"packet {len(frames) + 1} is truncated: {len(frame)} of {length} bytes")
            frames.append(frame)
    except OSError as error:
        raise InputError(f"cannot read the capture: {error.strerror}", path) from None
    except struct.error:
        raise InputError(f"the capture is truncated after {len(frames)} packets", path) from None
    except InputError as error:
        raise InputError(error.cause, path) from None
    return frames


def write_frames(path: Path, frames: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, _SNAP_LENGTH, _ETHERNET))
            for frame in frames:
                file.write(struct.pack("<4I", 0, 0, len(frame), len(frame)) + frame)
    except OSError as error:
        raise InputError(f"cannot write the capture: {error.strerror}", path) from None


def _require_ethernet(link_type: int) -> None:
    if link_type != _ETHERNET:
        raise InputError(f"the link type is {link_type}, not Ethernet")


def _classic(data: bytes) -> Iterator[tuple[bytes, int]]:
    order = _CLASSIC_ORDER.get(data[:4])
    if order is None:
        raise InputError("not a pcap or pcapng file" if data else "the file is empty, not a capture")
    _require_ethernet(struct.unpack_from(order + "I", data, 20)[0] & 0xFFFF)
    at = 24
    while at < len(data):
        captured, length = struct.unpack_from(order + "II", data, at + 8)
        yield data[at + 16 : at + 16 + captured], max(captured, length)
        at += 16 + captured


def _pcapng(data: bytes) -> Iterator[tuple[bytes, int]]:
    at, order = 0, "<"
    while at < len(data):
        if data[at : at + 4] == _SECTION:
            order = "<" if data[at + 8 : at + 9] == b"\x4d" else ">"
        kind, size = struct.unpack_from(order + "II", data, at)
        if size < 12 or at + size > len(data):
            raise struct.error
        body = data[at + 8 : at + size - 4]
        if kind == _INTERFACE_BLOCK:
            _require_ethernet(struct.unpack_from(order + "H", body)[0])
        elif kind == _PACKET_BLOCK:
            captured, length = struct.unpack_from(order + "II", body, 12)
            yield body[20 : 20 + captured], length
        elif kind == _SIMPLE_BLOCK:
            (length,) = struct.unpack_from(order + "I", body)
            yield body[4 : 4 + length], length
        at += size
