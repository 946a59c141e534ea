"""Kernel routes that cannot outlive the process that vouches for them.

They point at a TUN device, which the kernel removes with its routes once its descriptor is closed. While it
is open, a kernel timer kills this process unless it is put off again and again. So the routes go even if the
process is stopped or hangs, which no signal but SIGKILL would do.
"""

import asyncio
import ctypes
import fcntl
import os
import signal
import struct
import time
from collections.abc import Collection, Iterator

from lwaftr._routes.messages import MAIN_TABLE
from lwaftr._routes.prefixes import Prefix, format_prefix, is_ipv6

_TUNSETIFF, _IFF_TUN, _IFF_NO_PI, _IFF_TUN_EXCL = 0x400454CA, 0x0001, 0x1000, 0x8000
_SIGEV_SIGNAL = 0
_LIFE_NANOSECONDS = 2_400_000_000
# In the main table, it keeps our routes apart from the operator's, and behind them.
_METRIC = 7596


class _KillTimer:
    def __init__(self) -> None:
        self._libc, self._timer = ctypes.CDLL(None), ctypes.c_void_p()
        event = struct.pack("Pii", 0, signal.SIGKILL, _SIGEV_SIGNAL).ljust(64, b"\0")
        if self._libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(self._timer)):
            raise OSError("cannot make a timer")

    def set(self, nanoseconds: int) -> None:
        """Zero stops it."""
        self._libc.timer_settime(self._timer, 0, struct.pack("4l", 0, 0, *divmod(nanoseconds, 10**9)), None)


class KernelRoutes:
    def __init__(self) -> None:
        self._timer = _KillTimer()
        self._device: int | None = None
        self._name = ""
        self.table: int | None = None
        self.held: set[Prefix] = set()

    async def open(self, table: int) -> None:
        self._name = f"lwaftr-{'main' if table == MAIN_TABLE else f'rt{table}'}"
        request = struct.pack("16sH22x", self._name.encode(), _IFF_TUN | _IFF_NO_PI | _IFF_TUN_EXCL)
        try:
            self._device = os.open("/dev/net/tun", os.O_RDWR)
            fcntl.ioctl(self._device, _TUNSETIFF, request)
        except OSError as error:
            raise OSError(
                f"cannot make the TUN device {self._name}, which needs CAP_NET_ADMIN and a table that no "
                f"other node uses: {error.strerror}"
            ) from None
        self.table = table
        self.keep_alive()
        await _ip(f"link set {self._name} addrgenmode none\nlink set {self._name} up\n")

    def keep_alive(self) -> None:
        if self._device is not None:
            self._timer.set(_LIFE_NANOSECONDS)

    async def change(self, add: Collection[Prefix], remove: Collection[Prefix]) -> None:
        def commands() -> Iterator[str]:
            # On a host without IPv6, it fails before any route is offered.
            for verb, prefixes in (("add", sorted(add, key=is_ipv6, reverse=True)), ("del", remove)):
                for prefix in map(format_prefix, prefixes):
                    yield f"route {verb} {prefix} dev {self._name} table {self.table} metric {_METRIC}\n"

        if add or remove:
            await _ip(await asyncio.to_thread("".join, commands()))
            self.held.update(add)
            self.held.difference_update(remove)

    def close(self) -> None:
        self._timer.set(0)
        if self._device is not None:
            os.close(self._device)
        self._device, self.table, self.held = None, None, set()


async def _ip(commands: str) -> None:
    process = await asyncio.create_subprocess_exec(
        *("ip", "-batch", "-"),
        stdin=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env={"PATH": os.environ.get("PATH", "") + ":/usr/sbin:/sbin"},
    )
    try:
        _, complaint = await process.communicate(commands.encode())
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise OSError(f"the kernel refuses the routes: {' '.join(complaint.decode().splitlines()[:1])}")
