"""Capture files. pcap and pcapng are read, gzipped too, and classic pcap is written.

Whatever link it was captured on, a packet comes out as an Ethernet frame. One that cannot is left out, with a
warning, and the others keep the numbers that Wireshark gives them.
"""

import gzip
import io
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lwaftr._domain import InputError

MAX_FILE_BYTES = 2 << 30
MAX_UNPACKED_BYTES = 1 << 30
MAX_PACKETS = 10_000_000
_SNAP_LENGTH = 262_144
_NUMBERS_SHOWN = 5
_OTHER_LINK = "left out: link type {} gives no Ethernet frame here; capture on an Ethernet interface"

_ETHERNET = 1
# Where the two cooked headers of Linux end, and hold the kind of destination, the sender and the protocol.
_COOKED = {113: (16, 1, 6, 14), 276: (20, 10, 12, 0)}
_GROUP_DESTINATIONS = (b"\1", b"\2")
# Loopback and raw IP, with the bytes before the IP header.
_BARE_IP = {0: 4, 108: 4, 12: 0, 14: 0, 101: 0, 228: 0, 229: 0}
_TYPE_OF_VERSION = {4: b"\x08\x00", 6: b"\x86\xdd"}


@dataclass(frozen=True, slots=True)
class Packet:
    """A packet of a capture. `data` is an Ethernet frame, or its start if the snap length cut it."""

    number: int  # in the file, from 1
    time: float  # in seconds; the previous packet's, if the file gives none
    data: bytes
    length: int  # of the frame on the wire
    cooked: bool = False  # captured with no Ethernet header: an unknown MAC is zero, and a tag may be lost


@dataclass(frozen=True, slots=True)
class Capture:
    path: Path
    packets: tuple[Packet, ...]
    count: int  # with those that were left out
    warnings: tuple[str, ...] = ()

    @property
    def frames(self) -> list[bytes]:
        return [packet.data for packet in self.packets]

    @property
    def paced_frames(self) -> list[tuple[float, bytes]]:
        """Each frame with its distance in seconds from the one before, even if the clock went back."""
        before = self.packets[:1] + self.packets
        return [
            (abs(this.time - last.time), this.data) for last, this in zip(before, self.packets, strict=False)
        ]


def read_capture(path: Path) -> Capture:
    """A file is refused only if it is no capture, is over a limit, or has packets and none can be read."""
    from lwaftr._packets.records import Damaged, read_records

    packets: list[Packet] = []
    left_out: defaultdict[str, list[int]] = defaultdict(list)
    count, time = 0, 0.0
    try:
        data, whole = _contents(path)
        for count, (link_type, stamp, captured, length) in enumerate(read_records(data), 1):
            if count > MAX_PACKETS:
                raise InputError(f"the capture is over the limit of {MAX_PACKETS:,} packets")
            time = time if stamp is None else stamp
            frame = captured if link_type == _ETHERNET else _with_ethernet(link_type, captured)
            if frame is None:
                left_out[_OTHER_LINK.format(link_type)].append(count)
            else:
                length += len(frame) - len(captured)
                packets.append(Packet(count, time, frame, length, link_type != _ETHERNET))
    except Damaged:
        whole = False
    except OSError as error:
        raise InputError(f"cannot read the capture: {error.strerror}", path) from None
    except InputError as error:
        raise InputError(error.cause, path) from None
    faults = remarks(left_out)
    if not whole:
        advice = "stop the capture before copying it"
        faults.append(f"packet {count + 1} is truncated or damaged, and ends the reading; {advice}")
    if faults and not packets:
        raise InputError(faults[0], path)
    return Capture(path, tuple(packets), count, tuple(f"{path}: {fault}" for fault in faults))


def remarks(numbers_by_remark: Mapping[str, list[int]]) -> list[str]:
    """One line for each remark, such as `packets 2, 5 are left out: ...`."""
    lines = []
    for remark, numbers in numbers_by_remark.items():
        shown, rest = ", ".join(map(str, numbers[:_NUMBERS_SHOWN])), len(numbers) - _NUMBERS_SHOWN
        shown += f" and {rest:,} more" if rest > 0 else ""
        lines.append(f"packets {shown} are {remark}" if numbers[1:] else f"packet {shown} is {remark}")
    return lines


def write_frames(path: Path, frames: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, _SNAP_LENGTH, _ETHERNET))
            for frame in frames:
                file.write(struct.pack("<4I", 0, 0, len(frame), len(frame)) + frame)
    except OSError as error:
        raise InputError(f"cannot write the capture: {error.strerror}", path) from None


def _contents(path: Path) -> tuple[bytes, bool]:
    """The file, unpacked as far as it can be, and whether that is all of it."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"the capture is over the limit of {MAX_FILE_BYTES >> 30} GiB")
    data = path.read_bytes()
    if not data.startswith(b"\x1f\x8b"):
        return data, True
    # It is measured first, so that one over the limit takes no memory.
    packed, size, whole = gzip.GzipFile(fileobj=io.BytesIO(data)), 0, True
    try:
        while piece := packed.read1(1 << 16):
            if (size := size + len(piece)) > MAX_UNPACKED_BYTES:
                raise InputError(f"the capture unpacks to over the limit of {MAX_UNPACKED_BYTES >> 30} GiB")
    except EOFError:
        whole = False
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"the gzip data is damaged: {error}") from None
    packed.seek(0)
    return packed.read(size), whole


def _with_ethernet(link_type: int, data: bytes) -> bytes | None:
    if link_type in _COOKED:
        end, kind, sender, protocol = _COOKED[link_type]
        destination = (b"\xff" if data[kind : kind + 1] in _GROUP_DESTINATIONS else b"\0") * 6
        header = destination + data[sender : sender + 6] + data[protocol : protocol + 2]
        return header + data[end:] if len(data) >= end else None
    if link_type in _BARE_IP:
        packet = data[_BARE_IP[link_type] :]
        if ether_type := _TYPE_OF_VERSION.get(int.from_bytes(packet[:1]) >> 4):
            return bytes(12) + ether_type + packet
    return None
