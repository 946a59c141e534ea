"""`run --mirror`: a capture that writes the frames which cross the wires to a TAP interface."""

import asyncio
import contextlib
import fcntl
import os
import socket
import struct
from collections.abc import Iterator

from lwaftr._domain import BusyError, Extra, InputError, Target
from lwaftr._formats import quote
from lwaftr._service.capture import Capture
from lwaftr._switches import Fleet
from lwaftr._tables import Origin, Outcome, captures

EVERYTHING, NOTHING = 0xFFFF_FFFF, 0
_REQUEST = struct.Struct("16sH22x")
_TUNSETIFF, _TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
_SIOCGIFFLAGS, _SIOCSIFFLAGS, _UP = 0x8913, 0x8914, 1
_REFRESH_SECONDS = 1


@contextlib.contextmanager
def open_tap(name: str, target: Target) -> Iterator[int]:
    """It is made if it is missing, and then goes when it is closed."""
    target.require(Extra.CAPTURE, "--mirror")
    if not 0 < len(encoded := os.fsencode(name)) < 16:
        raise InputError(f"{quote(name)} is not the name of an interface, which has 1 to 15 bytes")
    with contextlib.ExitStack() as cleanup:
        try:
            cleanup.callback(os.close, tap := os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK))
            request = fcntl.ioctl(tap, _TUNSETIFF, _REQUEST.pack(encoded, _TAP_WITHOUT_HEADER))
            with socket.socket() as control:
                made, flags = _REQUEST.unpack(fcntl.ioctl(control, _SIOCGIFFLAGS, request))
                if not flags & _UP:
                    fcntl.ioctl(control, _SIOCSIFFLAGS, _REQUEST.pack(made, flags | _UP))
        except OSError as error:
            needs = "the name must be free or an idle TAP's, and making one needs CAP_NET_ADMIN"
            raise InputError(f"cannot mirror to {quote(name)}: {error.strerror}; {needs}") from None
        yield tap


class Mirror:
    def __init__(self, fleet: Fleet, tap: int) -> None:
        self._fleet, self._tap = fleet, tap
        self._capture: Capture | None = None
        self._changing = asyncio.Lock()

    async def follow(self, address: int) -> list[str]:
        """Mirror this IPv4 address's frames from now on. Gives warnings."""
        async with self._changing:
            if self._capture:
                self._capture.close()
                self._capture = None
                await self._fleet.settle(0, urgent=True)
            if address == NOTHING:
                return []
            selection = captures.Selection(address=address, everything=address == EVERYTHING, leaving=True)
            with contextlib.ExitStack() as on_failure:
                on_failure.callback((capture := Capture(self._fleet, selection, self._write)).close)
                errors = await capture.refresh()
                on_failure.pop_all()
            self._capture = capture
            return [str(error) for error in errors]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            async with self._changing:
                with contextlib.suppress(BusyError):
                    if self._capture:
                        await self._capture.refresh()

    def _write(self, _: int, copy: captures.Copy) -> None:
        if copy.outcome == Outcome.SENT if copy.leaving else copy.origin < Origin.SLOW_PATH_IPV4:
            # The kernel refuses while the interface is down.
            with contextlib.suppress(OSError):
                os.write(self._tap, copy.frame)
