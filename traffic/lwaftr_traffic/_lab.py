"""A test bench on one machine: the device under test, the cables to it, and a TRex server if one is wanted.

The softswitch meets the host generator over memif. Every other pairing needs veths, and those are made in a
network namespace that this process takes for itself, so they vanish with it however it ends.
"""

import ctypes
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lwaftr._domain import LwaftrError
from lwaftr_traffic import _trex
from lwaftr_traffic._child import Child
from lwaftr_traffic._compare import LWAFTR
from lwaftr_traffic._devices import Device

_CLONE_NEWUSER, _CLONE_NEWNET = 0x10000000, 0x40000000
_VETH_MTU = 9200
_LOAD_SECONDS = 900
_TREX_START_SECONDS = 120
# TRex's default ring of 256 frames overflows when it is held up, and that would pass for the device's loss.
_TREX_RING = "framesz=9280,blocksz=593920,framecnt=4096"


class Cable(NamedTuple):
    generator: Device
    switch: Device


def memif_cables(folder: Path) -> list[Cable]:
    return [Cable(end, end) for end in (Device.parse(f"memif:{folder}/{side}.sock") for side in ("v4", "v6"))]


def veth_cables() -> list[Cable]:
    """Moves this process, which must still have only one thread, into a new namespace."""
    _enter_namespace()
    cables = [Cable(Device("kernel", f"load{n}"), Device("kernel", f"switch{n}")) for n in (4, 6)]
    commands = ["link set lo up"]
    for ours, theirs in cables:
        commands.append(f"link add {ours} type veth peer name {theirs}")
        # Without an address, the kernel sends nothing of its own.
        for end in (ours, theirs):
            commands += [f"link set {end} mtu {_VETH_MTU} addrgenmode none", f"link set {end} up"]
    ip = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")
    if ip is None:
        raise LwaftrError("making veths needs the `ip` command; on Debian it is in iproute2")
    made = subprocess.run([ip, "-batch", "-"], input="\n".join(commands), capture_output=True, text=True)
    if made.returncode:
        raise LwaftrError(f"cannot make veths: {made.stderr.strip()}")
    return cables


def _enter_namespace() -> None:
    uid, gid = os.geteuid(), os.getegid()
    try:
        if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWNET | (_CLONE_NEWUSER if uid else 0)):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        if uid:
            for name, text in (("setgroups", "deny"), ("uid_map", f"0 {uid} 1"), ("gid_map", f"0 {gid} 1")):
                Path("/proc/self", name).write_text(text)
    except OSError as error:
        raise LwaftrError(
            f"cannot make a network namespace ({error.strerror}): this needs root or user namespaces"
        ) from None


@contextmanager
def running_device(
    conf: Path | None, target: str, ends: Sequence[Device], cpu: int | None, folder: Path
) -> Iterator[Child]:
    """`lwaftr run` on two ends or on a stick. Without `conf`, the softswitch runs the pass-through."""
    if conf is None:
        command = [sys.executable, "-m", "lwaftr_traffic._passthrough", *map(str, ends)]
    else:
        flags = ("--v4", "--v6") if len(ends) == 2 else ("--on-a-stick",)
        command = [*LWAFTR, "run", f"--target={target}", f"--socket={folder}/api.sock", str(conf.absolute())]
        command += [f"{flag}={end}" for flag, end in zip(flags, ends, strict=True)]
    if cpu is not None:
        command += [f"--cpu={cpu}", "--busy-poll"]
    with Child("the device under test", command) as device:
        while not device.read_line(_LOAD_SECONDS).startswith("forwarding"):
            pass
        yield device


@contextmanager
def trex_server(cables: Sequence[Cable], folder: Path) -> Iterator[list[Cable]]:
    """A server in software mode on the veths. It listens on every address, here only loopback."""
    home = _trex.installation()
    settings = {
        "version": 2,
        "interfaces": [
            f"--vdev=net_af_packet{n},iface={cable.generator},{_TREX_RING}" for n, cable in enumerate(cables)
        ],
        "low_end": True,
        "low_end_core": min(os.sched_getaffinity(0)),
        "limit_memory": 1024,
        "prefix": folder.name,
        "port_info": [
            {"src_mac": f"02:00:00:00:01:0{n}", "dest_mac": f"02:00:00:00:02:0{n}"} for n in (0, 1)
        ],
    }
    (folder / "trex.yaml").write_text(json.dumps([settings]))
    # The binary itself: its launcher would also set up huge pages and start further servers.
    command = [f"{home}/_t-rex-64", "-i", "--cfg", f"{folder}/trex.yaml", "--software", "--iom", "0"]
    command += ["--no-key", "--no-termio", "--no-watchdog", "--no-scapy-server"]
    env = {"RUNTIME_DIRECTORY": str(folder), "LD_LIBRARY_PATH": str(home)}
    with Child("the TRex server", command, env=env, cwd=home, silent=True) as server:
        deadline = time.monotonic() + _TREX_START_SECONDS
        while not _listening(_trex.RPC_PORT):
            server.require_alive()
            if time.monotonic() > deadline:
                raise LwaftrError(f"the TRex server did not start in {_TREX_START_SECONDS} s")
            time.sleep(0.2)
        yield [Cable(Device("trex", "", n), cable.switch) for n, cable in enumerate(cables)]


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
