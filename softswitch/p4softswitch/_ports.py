"""Port specifications, and the checks that give a clear message before any process starts."""

import contextlib
import os
import re
import socket
import stat
from dataclasses import dataclass
from typing import Literal

MAX_PORT_NUMBER = 510
_MAX_SOCKET_PATH = 107
_PCI_ADDRESS = re.compile(r"([0-9a-f]{4}:)?[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]")


class StartError(Exception):
    """A reason why the switch cannot run, fit to show as it is."""


@dataclass(frozen=True)
class Port:
    number: int
    kind: Literal["interface", "pci", "memif", "fd", "replay"]
    detail: str


def parse_port(text: str) -> Port:
    match = re.fullmatch(r"([0-9]{1,3})=(.+)", text)
    if not match or int(match[1]) > MAX_PORT_NUMBER:
        raise StartError(f"--port {text}: expected N=SPEC, with N from 0 to {MAX_PORT_NUMBER}")
    number, spec = int(match[1]), match[2]
    kind, _, detail = spec.partition(":")
    if _PCI_ADDRESS.fullmatch(spec.lower()):
        address = spec.lower() if spec.count(":") == 2 else f"0000:{spec.lower()}"
        if not os.path.exists(f"/sys/bus/pci/devices/{address}"):
            raise StartError(f"there is no PCI device {address}")
        return Port(number, "pci", address)
    if kind == "memif":
        if not re.fullmatch(r"[^,=]+(,id=[0-9]{1,9})?", detail):
            raise StartError(f"--port {text}: expected memif:SOCKETPATH or memif:SOCKETPATH,id=N")
        claim_socket_path(detail.partition(",")[0], socket.SOCK_SEQPACKET)
        return Port(number, "memif", detail)
    if kind == "fd":
        _check_descriptor(detail)
        return Port(number, "fd", detail)
    if kind == "replay":
        return Port(number, "replay", detail)
    try:
        socket.if_nametoindex(spec)
    except OSError:
        raise StartError(f"there is no interface named {spec}") from None
    return Port(number, "interface", spec)


def _check_descriptor(text: str) -> None:
    with contextlib.suppress(OSError, ValueError, OverflowError):
        inherited = socket.socket(fileno=int(text))
        suitable = (inherited.family, inherited.type) == (socket.AF_UNIX, socket.SOCK_SEQPACKET)
        inherited.detach()
        if suitable:
            return
    raise StartError(f"fd:{text} is not an open AF_UNIX SOCK_SEQPACKET socket")


def claim_socket_path(path: str, kind: socket.SocketKind) -> None:
    """Clears away a socket that a killed process left, and refuses a path that is otherwise taken."""
    if not 0 < len(os.fsencode(path)) <= _MAX_SOCKET_PATH:
        raise StartError(f"{path}: a socket's path has 1 to {_MAX_SOCKET_PATH} bytes")
    if not os.access(os.path.dirname(path) or ".", os.W_OK):
        raise StartError(f"{path}: its folder is missing or not writable")
    if not os.path.lexists(path):
        return
    if not stat.S_ISSOCK(os.lstat(path).st_mode):
        raise StartError(f"{path} exists and is not a socket")
    with socket.socket(socket.AF_UNIX, kind | socket.SOCK_NONBLOCK) as probe:
        try:
            probe.connect(path)
        except ConnectionRefusedError:
            os.unlink(path)
            return
        except OSError:
            pass
    raise StartError(f"{path} is in use by another process")
