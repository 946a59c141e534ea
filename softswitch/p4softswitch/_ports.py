"""Port specifications, and the checks that give a clear message before any process starts."""

import contextlib
import logging
import os
import re
import socket
import stat
import struct
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from p4softswitch._pci import pci_obstacle

MAX_PORT_NUMBER = 510
_MAX_INTERFACE_NAME = 15
_CREDENTIALS = struct.Struct("iII")
_MAX_SOCKET_PATH = 107
_PCI_ADDRESS = re.compile(r"([0-9a-f]{4}:)?[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]")


class StartError(Exception):
    """A reason why the switch cannot run, fit to show as it is."""


@dataclass(frozen=True)
class Port:
    number: int
    kind: Literal["interface", "pci", "memif", "fd", "replay", "plugin", "tap"]
    detail: str
    xdp: bool = False
    """Whether an interface is to be driven by AF_XDP, where it can."""

    @property
    def name(self) -> str:
        if self.kind == "tap":
            return self.detail.partition(",")[0]
        return self.detail if self.kind in ("interface", "pci") else f"{self.kind}:{self.detail}"


def parse_port(text: str) -> Port:
    match = re.fullmatch(r"([0-9]{1,3})=(.+)", text)
    if not match or int(match[1]) > MAX_PORT_NUMBER:
        raise StartError(f"--port {text}: expected N=SPEC, with N from 0 to {MAX_PORT_NUMBER}")
    number, spec = int(match[1]), match[2]
    kind, _, detail = spec.partition(":")
    if _PCI_ADDRESS.fullmatch(spec.lower()):
        address = spec.lower() if spec.count(":") == 2 else f"0000:{spec.lower()}"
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
    if kind == "plugin":
        return Port(number, "plugin", os.path.abspath(detail))
    if kind == "tap":
        if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,14}(,netns=.+)?", detail):
            raise StartError(
                f"--port {text}: expected tap:NAME or tap:NAME,netns=PATH, with a NAME of up to "
                f"{_MAX_INTERFACE_NAME} letters, digits, dots, hyphens and underscores"
            )
        return Port(number, "tap", detail)
    xdp = spec.startswith("xdp:")
    spec = spec.removeprefix("xdp:")
    with contextlib.suppress(OSError):
        spec = socket.if_indextoname(socket.if_nametoindex(spec))  # Its own name, for an alternative one.
    if not re.fullmatch(r"[^\s/:]+", spec) or len(os.fsencode(spec)) > _MAX_INTERFACE_NAME:
        raise StartError(f"there is no interface named {spec}")
    return Port(number, "interface", spec, xdp)


def require_devices(ports: Sequence[Port], *, wait: bool) -> None:
    """With `wait`, this waits for each NIC, and leaves it to the datapath to take interfaces as they come."""
    for port in ports:
        if port.kind == "interface" and not wait:
            try:
                socket.if_nametoindex(port.detail)
            except OSError:
                raise StartError(f"there is no interface named {port.detail}") from None
        told = None
        while port.kind == "pci" and (obstacle := pci_obstacle(port.detail)):
            if not wait:
                raise StartError(obstacle)
            if obstacle != told:
                logging.getLogger("p4softswitch").warning("waiting: %s", told := obstacle)
            time.sleep(0.5)


def _check_descriptor(text: str) -> None:
    with contextlib.suppress(OSError, ValueError, OverflowError):
        inherited = socket.socket(fileno=int(text))
        suitable = (inherited.family, inherited.type) == (socket.AF_UNIX, socket.SOCK_SEQPACKET)
        inherited.detach()
        if suitable:
            return
    raise StartError(f"fd:{text} is not an open AF_UNIX SOCK_SEQPACKET socket")


def peer_pid(connected: socket.socket) -> int:
    """The process that listens at the other end, or 0 if it is in another pid namespace."""
    credentials = connected.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    return int(_CREDENTIALS.unpack(credentials)[0])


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
            raise StartError(f"{path} is in use by another process") from None
        raise StartError(f"{path} is in use by another process (pid {peer_pid(probe)})")
