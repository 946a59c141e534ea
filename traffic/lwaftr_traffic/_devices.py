"""The generator's ends of the cables, as the user names them."""

import fcntl
import re
import socket
import struct
from dataclasses import dataclass
from pathlib import Path

from lwaftr._domain import InputError

_SIOCGIFFLAGS, _SIOCGIFMTU, _IFF_UP = 0x8913, 0x8921, 1
_MAX_SOCKET_PATH = 107


@dataclass(frozen=True, slots=True)
class Device:
    """`kind` is `nic`, `memif`, `kernel` or `trex`. `index` is a memif's id or a TRex port's number."""

    kind: str
    address: str
    index: int = 0

    @classmethod
    def parse(cls, text: str) -> "Device":
        if match := re.fullmatch(r"(?:([0-9a-f]{4}):)?([0-9a-f]{2}:[0-9a-f]{2}\.[0-7])", text.lower()):
            return cls("nic", f"{match[1] or '0000'}:{match[2]}")
        if match := re.fullmatch(r"memif:([^,=\[\]]+)(?:,id=([0-9]{1,9}))?", text):
            path = Path(match[1]).absolute()
            if len(bytes(path)) > _MAX_SOCKET_PATH:
                raise InputError(f"{text}: a socket's path is limited to {_MAX_SOCKET_PATH} bytes")
            return cls("memif", str(path), int(match[2] or 0))
        if match := re.fullmatch(r"trex:([0-9]{1,2})", text):
            return cls("trex", "", int(match[1]))
        if re.fullmatch(r"[A-Za-z0-9_.-]{1,15}", text):
            return cls("kernel", text)
        raise InputError(
            f"{text!r} is not a Linux interface, a PCI address, memif:SOCKET[,id=N] or trex:PORT"
        )

    def __str__(self) -> str:
        if self.kind == "memif":
            return f"memif:{self.address}" + (f",id={self.index}" if self.index else "")
        return f"trex:{self.index}" if self.kind == "trex" else self.address


def require_interface(name: str, packet_length: int) -> None:
    """The kernel would silently discard what is too long for an interface, and it would pass for loss."""
    request = struct.pack("16s24x", name.encode())
    try:
        with socket.socket(socket.AF_UNIX) as handle:
            (flags,) = struct.unpack_from("H", fcntl.ioctl(handle, _SIOCGIFFLAGS, request), 16)
            (mtu,) = struct.unpack_from("i", fcntl.ioctl(handle, _SIOCGIFMTU, request), 16)
    except OSError:
        raise InputError(f"{name}: no such interface") from None
    if not flags & _IFF_UP:
        raise InputError(f"{name}: the interface is down")
    if mtu < packet_length:
        raise InputError(f"{name}: its MTU is {mtu}, and this traffic needs {packet_length}")


def interface_line_rate(name: str) -> float | None:
    """The speed of a physical interface. A virtual one has no wire, whatever speed it claims."""
    folder = Path("/sys/class/net", name)
    try:
        megabits = int((folder / "speed").read_text()) if (folder / "device").exists() else 0
    except (OSError, ValueError):
        return None
    return megabits * 1e6 if megabits > 0 else None
