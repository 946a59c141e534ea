"""Lets systemd restart a switch that is frozen as a whole."""

import contextlib
import os
import socket


def feed_watchdog(seconds: int) -> None:
    """The first call starts the watchdog, so neither a first compile nor the wait for a NIC counts.

    A switch that is not its unit's main process, as under `lwaftr run`, stays silent.
    """
    address = os.environ.get("NOTIFY_SOCKET")
    if not address or os.environ.get("SYSTEMD_EXEC_PID") != str(os.getpid()):
        return
    message = f"WATCHDOG_USEC={seconds * 1_000_000}\nWATCHDOG=1".encode()
    kind = socket.SOCK_DGRAM | socket.SOCK_NONBLOCK
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, kind) as notify:
        notify.sendto(message, "\0" + address[1:] if address.startswith("@") else address)
