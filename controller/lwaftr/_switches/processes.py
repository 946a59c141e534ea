"""Starts the softswitch or BMv2 as a child process, and makes sure that it goes away again.

Either serves P4Runtime on a Unix socket in a private folder, so no other user and no network reaches it.
"""

import asyncio
import contextlib
import json
import os
import re
import shutil
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cached_build import BuildError
from lwaftr._domain import InputError, SwitchError, Target, on_a_stick
from lwaftr._p4runtime import Endpoint
from lwaftr_slowpath import library

BMV2 = "simple_switch_grpc"
_START_SECONDS = 300
_STOP_SECONDS = 5
_ENDS_WITH_PARENT = ("setpriv", "--pdeathsig", "TERM")
_PCI_ADDRESS = re.compile(r"([0-9a-f]{4}:)?[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Wiring:
    """What the switch's ports are: one for a stick, or the IPv4 side's and then the IPv6 side's.

    `devices` are existing ones. `veths` are made, under those names. `sockets` is a number of ports
    whose far ends the caller gets as sockets. `host` has the devices of the host's two ports, if any.
    """

    devices: Sequence[str] = ()
    veths: Sequence[str] = ()
    sockets: int = 0
    host: Sequence[str] = ()

    @property
    def ports(self) -> int:
        return len(self.devices) or len(self.veths) or self.sockets


@dataclass(frozen=True, slots=True)
class Scheduling:
    cpus: Sequence[int] = ()
    workers: int = 1
    busy_poll: bool = False
    xdp: bool = False


class Switch:
    """A running child. `target` has its port numbers, which are equal on a stick."""

    def __init__(self, target: Target, process: asyncio.subprocess.Process, folder: Path) -> None:
        self.target, self.process, self._log = target, process, folder / "switch.log"
        self.endpoint = Endpoint(f"unix:{folder / 'switch.sock'}")
        self.sockets: list[socket.socket] = []

    async def command(self, **request: object) -> dict[str, Any]:
        """Ask the softswitch for its port statistics, or to start or stop replaying."""
        assert self.process.stdin
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        return await self.next_report()

    async def next_report(self) -> dict[str, Any]:
        assert self.process.stdout
        line = await self.process.stdout.readline()
        if not line:
            raise await self.ended()
        report: dict[str, Any] = json.loads(line)
        return report

    async def ended(self) -> SwitchError:
        """Wait for the process to end, and say why it did."""
        status = await self.process.wait()
        last_words = " ".join(self._log.read_text(errors="replace").strip().splitlines()[-3:])
        return SwitchError(f"the {self.target.launcher} switch stopped: {last_words or f'status {status}'}")

    async def stop(self) -> None:
        for end in self.sockets:
            end.close()
        with contextlib.suppress(ProcessLookupError):
            self.process.terminate()
            try:
                await asyncio.wait_for(self.process.wait(), _STOP_SECONDS)
            except TimeoutError:
                self.process.kill()
        await self.process.wait()


@contextlib.asynccontextmanager
async def launch(
    target: Target, wiring: Wiring, scheduling: Scheduling | None = None
) -> AsyncIterator[Switch]:
    check_wiring(target, wiring)
    if wiring.ports == 1:
        target = on_a_stick(target)
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as name, contextlib.ExitStack() as inherited:
        folder = Path(name)
        is_softswitch = target.launcher == "softswitch"
        pairs = [
            socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            for _ in range(wiring.sockets if is_softswitch else min(wiring.sockets, 1))
        ]
        descriptors = [inherited.enter_context(theirs).fileno() for _, theirs in pairs]
        prefix, devices = _wire(wiring, is_softswitch, descriptors)
        ports = _numbered(target, wiring, devices)
        address = f"unix:{folder / 'switch.sock'}"
        if is_softswitch:
            command = [
                *_softswitch_command(target, ports, address, scheduling or Scheduling()),
                "--supervised",
            ]
        else:
            command = [*_ENDS_WITH_PARENT, *_bmv2_command(target, ports, address)]
        log = inherited.enter_context((folder / "switch.log").open("wb"))
        process = await asyncio.create_subprocess_exec(
            *prefix,
            *command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE if is_softswitch else log,
            stderr=log,
            pass_fds=descriptors,
            # Ctrl-C is for the controller, which then stops the switch in its own time.
            start_new_session=True,
        )
        inherited.close()
        switch = Switch(target, process, folder)
        switch.sockets = [ours for ours, _ in pairs]
        try:
            ready = switch.next_report() if is_softswitch else _bmv2_ready(switch, folder / "switch.sock")
            try:
                await asyncio.wait_for(ready, _START_SECONDS)
            except TimeoutError:
                raise SwitchError(
                    f"the {target.launcher} switch did not start in {_START_SECONDS} s"
                ) from None
            if pairs and not is_softswitch:
                with switch.sockets.pop() as channel:
                    switch.sockets = [socket.socket(fileno=fd) for fd in socket.recv_fds(channel, 1, 2)[1]]
            yield switch
        finally:
            await switch.stop()


def standalone_command(
    target: Target, wiring: Wiring, address: str, scheduling: Scheduling, *, outlives: bool
) -> list[str]:
    """A switch that needs no pipe to its parent, and ends with it unless it `outlives` it."""
    is_softswitch = target.launcher == "softswitch"
    prefix, devices = _wire(wiring, is_softswitch, [])
    ports = _numbered(target, wiring, devices)
    if not outlives:
        prefix = [*prefix, *_ENDS_WITH_PARENT]
    if is_softswitch:
        return [*prefix, *_softswitch_command(target, ports, address, scheduling)]
    return [*prefix, *_bmv2_command(target, ports, address)]


def check_wiring(target: Target, wiring: Wiring) -> None:
    if target.launcher is None:
        raise SwitchError(
            f"the {target.name} target cannot be started here: it is reached with `run --switch`"
        )
    if target.launcher == "bmv2" and not shutil.which(BMV2):
        raise SwitchError(
            f"{BMV2} is not on PATH. Install p4lang's package p4lang-bmv2, or use the container image "
            "p4lang/p4c (see docs/targets/bmv2.md). The default target, softswitch, needs neither."
        )
    if target.launcher == "bmv2" and any(device.startswith("tap:") for device in wiring.host):
        raise InputError("BMv2 has no TAP ports: for a host interface, start it yourself and give --switch")
    if len(set(wiring.devices)) < len(wiring.devices):
        raise InputError(f"both sides are given the device {wiring.devices[0]}: use --on-a-stick for that")
    interfaces = {name for _, name in socket.if_nameindex()}
    for device in wiring.devices:
        if _PCI_ADDRESS.fullmatch(device) or device.startswith(("memif:", "replay:")):
            if target.launcher == "bmv2":
                raise InputError(f"BMv2 takes only Linux interfaces, and {device} is not one")
        elif device not in interfaces:
            raise InputError(f"there is no network interface {device!r}")
    if wiring.veths and os.geteuid():
        raise SwitchError("making veths needs root: run as root, or name the devices with --v4 and --v6")
    for name in interfaces.intersection(wiring.veths):
        raise InputError(
            f"the network interface {name} exists already: if an earlier `run` left its switch behind, "
            "give that run's --state, or stop the switch"
        )


def _wire(wiring: Wiring, is_softswitch: bool, descriptors: list[int]) -> tuple[list[str], Sequence[str]]:
    """What to put before the switch's command, and the devices that it then has."""
    if wiring.devices:
        claim = [sys.executable, "-P", str(Path(__file__).with_name("claim.py")), *wiring.devices, "--"]
        return [] if is_softswitch else claim, wiring.devices
    if wiring.sockets and is_softswitch:
        return [], [f"fd:{descriptor}" for descriptor in descriptors]
    if wiring.sockets:
        far_ends = ["--sockets", str(descriptors[0]), *(f"far{index}" for index in range(wiring.sockets))]
    else:
        far_ends = ["--export", str(os.getpid()), *wiring.veths]
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    prefix = [*unshare, sys.executable, "-P", str(Path(__file__).with_name("veths.py")), *far_ends, "--"]
    return prefix, [f"p{index}" for index in range(wiring.ports)]


def host_taps(name: str) -> list[str]:
    """The softswitch's ports for `--host-interface NAME`."""
    if not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,11}", name):
        raise InputError(
            f"{name!r} cannot name a host interface: give up to 12 letters, digits, dots, hyphens and "
            "underscores, to which -v4 and -v6 are added"
        )
    return [f"tap:{name}-v4", f"tap:{name}-v6"]


def _numbered(target: Target, wiring: Wiring, devices: Sequence[str]) -> dict[int, str]:
    """A switch on veths has a network namespace of its own, and its TAPs belong in ours."""
    where = f",netns=/proc/{os.getpid()}/ns/net" if wiring.veths else ""
    wires = dict(zip((target.ports.ipv4, target.ports.ipv6), devices, strict=False))
    return wires | {
        port: device + where for port, device in zip(target.ports.host, wiring.host, strict=False)
    }


def _softswitch_command(
    target: Target, ports: dict[int, str], address: str, scheduling: Scheduling
) -> list[str]:
    command = [sys.executable, "-P", "-m", "p4softswitch", "--listen", address]
    command += ["--cpu-port", str(target.ports.cpu), "--workers", str(scheduling.workers)]
    command += [f"--port={number}={device}" for number, device in ports.items()]
    if target.ports.slow_path is not None:
        try:
            command.append(f"--port={target.ports.slow_path}=plugin:{library()}")
        except BuildError as error:
            raise SwitchError(str(error)) from None
    if scheduling.cpus:
        command += ["--cpus", ",".join(map(str, scheduling.cpus))]
    return command + ["--busy-poll"] * scheduling.busy_poll + ["--xdp"] * scheduling.xdp


def _bmv2_command(target: Target, ports: dict[int, str], address: str) -> list[str]:
    command = [BMV2, "--no-p4", "--device-id", "1", "--log-level", "error"]
    for number, device in ports.items():
        command += ["-i", f"{number}@{device}"]
    return [*command, "--", "--grpc-server-addr", address, "--cpu-port", str(target.ports.cpu)]


async def _bmv2_ready(switch: Switch, path: Path) -> None:
    while True:
        if switch.process.returncode is not None:
            raise await switch.ended()
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(path)) == 0:
                return
        await asyncio.sleep(0.01)
