"""Gives each device one owner, whoever started it and from wherever.

The owner listens on an abstract Unix socket that is named for the device. Such names belong to a network
namespace, as interfaces' names do. They need no folder, and the kernel frees them when their holder ends.
"""

import errno
import socket
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from p4softswitch._ports import Port, StartError, peer_pid

# A switch that was killed holds its devices until its datapath has put them back in order.
_PATIENCE_SECONDS = 20


def claim_devices(ports: Sequence[Port]) -> list[socket.socket]:
    """The devices are ours for as long as any process has these sockets open."""
    return [_claim(name) for port in ports for name in _names(port)]


def _names(port: Port) -> list[str]:
    if port.kind == "interface" or (port.kind == "tap" and port.name == port.detail):
        return [port.detail]
    if port.kind == "pci":
        # Some NICs stay Linux interfaces while DPDK drives them.
        return [port.detail, *(path.name for path in Path("/sys/bus/pci/devices", port.detail).glob("net/*"))]
    return []


def _claim(device: str) -> socket.socket:
    address = f"\0p4softswitch/{device}"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    claim = socket.socket(socket.AF_UNIX)
    while True:
        try:
            claim.bind(address)
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise StartError(f"cannot claim {device}: {error.strerror}") from None
        pid = _owner(address)
        if (pid is not None and not _has_ended(pid)) or time.monotonic() > deadline:
            claim.close()
            owner = f"pid {pid}" if pid else "whose pid cannot be seen from here"
            raise StartError(f"{device} belongs to another switch ({owner}); stop that one first")
        time.sleep(0.05)
    claim.listen(socket.SOMAXCONN)
    threading.Thread(target=_turn_away, args=[claim], daemon=True).start()
    return claim


def _owner(address: str) -> int | None:
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as probe:
        return None if probe.connect_ex(address) else peer_pid(probe)


def _has_ended(pid: int) -> bool:
    """Zero stands for a process of another pid namespace."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (OSError, IndexError):
        return pid != 0


def _turn_away(claim: socket.socket) -> None:
    """Those who asked for our pid would otherwise fill the queue."""
    while True:
        try:
            claim.accept()[0].close()
        except OSError:
            time.sleep(1)
