"""The service's own switch: a child that is started again when it dies or freezes, and may outlive us.

The child inherits a lock on a file in its folder, which also says how it was started. So whenever a
controller is killed, the next one can tell whether a switch is alive there, and adopts it untouched.
"""

import asyncio
import contextlib
import fcntl
import logging
import os
import signal
import socket
import struct
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import IO

from lwaftr._domain import InputError, SwitchError, Target, on_a_stick
from lwaftr._p4runtime import Client, Endpoint
from lwaftr._switches.ports import read_report
from lwaftr._switches.processes import Scheduling, Wiring, check_wiring, standalone_command
from lwaftr._switches.switch_log import last_words, relay

_log = logging.getLogger(__name__)
_START_SECONDS, _STOP_SECONDS = 300, 5
_POLL_SECONDS = 0.02
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 5.0
# Longer than the softswitch's own watchdog, which knows the cause better.
# Rounds are counted, not the clock's seconds, so that a controller that was held up blames no switch.
_STILL_ROUNDS, _ROUND_SECONDS = 6, 2.0
_MAX_SOCKET_PATH = 107
_CREDENTIALS = struct.Struct("3i")


class Supervisor:
    def __init__(
        self, target: Target, wiring: Wiring, scheduling: Scheduling, folder: Path, *, outlives: bool
    ) -> None:
        self.target = on_a_stick(target) if wiring.ports == 1 else target
        self.wiring, self._scheduling, self._outlives = wiring, scheduling, outlives
        self._socket, self._lock, self._output = (
            folder.absolute() / f"switch.{suffix}" for suffix in ("sock", "lock", "log")
        )
        self.endpoint = Endpoint(f"unix:{self._socket}")
        self.pid: int | None = None
        self._handle: int | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._relay: asyncio.Task[None] | None = None
        if len(bytes(self._socket)) > _MAX_SOCKET_PATH:
            raise InputError("this path is too long to have a Unix socket in it", folder)
        # Veths that exist may be those of a switch that is about to be adopted.
        check_wiring(target, replace(wiring, veths=()) if self._lock.exists() else wiring)

    @property
    def _signature(self) -> str:
        wiring, scheduling = self.wiring, self._scheduling
        return repr(
            (
                self.target.launcher,
                self.target.ports,
                *map(list, (wiring.devices, wiring.veths, scheduling.cpus)),
                scheduling.workers,
                scheduling.busy_poll,
                *wiring.host,
                *["xdp"] * scheduling.xdp,
            )
        )

    async def start(self) -> None:
        try:
            async with asyncio.timeout(_START_SECONDS):
                await self._adopt_or_spawn()
        except TimeoutError:
            raise SwitchError(f"the switch did not start in {_START_SECONDS} s") from None
        except OSError as error:
            raise SwitchError(f"cannot start the switch: {error}") from None
        if self.wiring.veths:
            path = os.environ.get("PATH", "") + ":/usr/sbin:/sbin"
            for name in self.wiring.veths:
                # Otherwise the kernel's own solicitations are counted as drops.
                with contextlib.suppress(OSError):
                    Path(f"/proc/sys/net/ipv6/conf/{name}/addr_gen_mode").write_text("1")
                if subprocess.run(["ip", "link", "set", name, "up"], env={"PATH": path}).returncode:
                    raise SwitchError(f"cannot bring {name} up")

    async def _adopt_or_spawn(self) -> None:
        with self._lock.open("a+") as lock:
            while not _try_to_lock(lock):
                if pid := self._listener():
                    self._watch(pid, self._output.stat().st_size if self._output.exists() else 0)
                    if self._lock.read_text() != self._signature:
                        _log.warning("the running switch (pid %d) has other ports or CPUs: replacing it", pid)
                    else:
                        async with contextlib.aclosing(Client(self.endpoint)) as client:
                            if await _moves(client):
                                _log.info("adopted the running switch (pid %d)", pid)
                                return
                        self._kill_frozen()
                    await self._end()
                await asyncio.sleep(_POLL_SECONDS)
            await self._veths_gone()
            check_wiring(self.target, self.wiring)
            lock.truncate(0)
            # On a full disk the switch runs all the same, and the next controller replaces it.
            with contextlib.suppress(OSError):
                os.write(lock.fileno(), self._signature.encode())
            process = self._spawn(lock.fileno())
        while not self._listener():
            if process.poll() is not None:
                raise SwitchError(self._last_words())
            await asyncio.sleep(_POLL_SECONDS)

    def _spawn(self, lock: int) -> subprocess.Popen[bytes]:
        self._socket.unlink(missing_ok=True)
        command = standalone_command(
            self.target, self.wiring, self.endpoint.address, self._scheduling, outlives=self._outlives
        )
        with self._output.open("wb") as output:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if self.target.launcher == "softswitch" else output,
                stderr=output,
                pass_fds=[lock],
                start_new_session=True,
                umask=0o077,
            )
        self._watch(self._process.pid, 0)
        return self._process

    def _listener(self) -> int | None:
        """The process that serves the socket."""
        with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as probe:
            if probe.connect_ex(str(self._socket)):
                return None
            credentials = probe.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
        return int(_CREDENTIALS.unpack(credentials)[0])

    def _watch(self, pid: int, logged: int) -> None:
        self._output.touch()
        self._relay = asyncio.create_task(relay(self._output, logged))
        # A descriptor cannot come to mean another process, as a number can.
        self.pid, self._handle = pid, os.pidfd_open(pid)

    async def keep_running(self) -> None:
        delay, loop = _FIRST_RETRY_SECONDS, asyncio.get_running_loop()
        while True:
            started = loop.time()
            if self._handle is not None:
                guard = asyncio.create_task(self._kill_once_frozen())
                try:
                    await self._exited(self._handle)
                finally:
                    guard.cancel()
                _log.warning("%s; starting it again", self._last_words())
            await self._end()
            healthy = loop.time() - started > _LAST_RETRY_SECONDS
            delay = _FIRST_RETRY_SECONDS if healthy else min(delay * 2, _LAST_RETRY_SECONDS)
            await asyncio.sleep(delay)
            try:
                await self.start()
                _log.info("the switch is running again (pid %d)", self.pid)
            except (SwitchError, InputError) as error:
                _log.warning("%s", error)
                await self._end()

    async def _kill_once_frozen(self) -> None:
        async with contextlib.aclosing(Client(self.endpoint)) as client:
            while await _moves(client):
                await asyncio.sleep(_ROUND_SECONDS / 2)
        self._kill_frozen()

    def _kill_frozen(self) -> None:
        """With its whole group, since a datapath that is frozen too would keep the devices."""
        assert self.pid and self._handle is not None
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(self._handle, 0)
            _log.error("the switch (pid %d) is frozen: killing it", self.pid)
            os.killpg(self.pid, signal.SIGKILL)

    async def stop(self) -> None:
        ran = self.pid is not None
        await self._end()
        if ran:
            await self._veths_gone()
        with contextlib.suppress(FileNotFoundError), self._lock.open() as lock:
            # If the start was cut short, a switch that has not been adopted may still hold it.
            if _try_to_lock(lock):
                for path in (self._socket, self._output, self._lock):
                    path.unlink(missing_ok=True)

    async def _end(self) -> None:
        if (handle := self._handle) is None:
            return
        for number in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, TimeoutError):
                signal.pidfd_send_signal(handle, number)
                await asyncio.wait_for(self._exited(handle), _STOP_SECONDS)
        if self._process:
            self._process.poll()
        if self._relay:
            self._relay.cancel()
        os.close(handle)
        self._handle = self._process = None

    @staticmethod
    async def _exited(handle: int) -> None:
        loop, exited = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(handle, exited.set)
        try:
            await exited.wait()
        finally:
            loop.remove_reader(handle)

    async def _veths_gone(self) -> None:
        """The kernel removes a dead switch's veths a moment after the process."""
        for _ in range(int(_STOP_SECONDS / _POLL_SECONDS)):
            if not any(name in self.wiring.veths for _, name in socket.if_nameindex()):
                return
            await asyncio.sleep(_POLL_SECONDS)

    def _last_words(self) -> str:
        status = self._process.poll() if self._process else None
        cause = f"killed by signal {-status}" if status and status < 0 else last_words(self._output)
        return f"the {self.target.launcher} switch stopped" + (f": {cause}" if cause else "")


async def _moves(client: Client) -> bool:
    """Whether, within a few rounds, the server answers and the forwarding process's clock goes on."""
    for _ in range(_STILL_ROUNDS):
        pause = asyncio.get_running_loop().time() + _ROUND_SECONDS
        with contextlib.suppress(SwitchError):
            first, second = [await read_report(client, _ROUND_SECONDS) for _ in range(2)]
            if not (first and second) or (second.time > first.time and not second.troubles):
                return True
        await asyncio.sleep(pause - asyncio.get_running_loop().time())
    return False


def _try_to_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
