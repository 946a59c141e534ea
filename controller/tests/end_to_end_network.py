"""Network namespaces without names. Each ends with a pipe from the test, so none is left behind."""

import contextlib
import ctypes
import os
import socket
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

_CLONE_NEWNET = 0x40000000
ENVIRONMENT = {**os.environ, "PATH": os.environ.get("PATH", "") + ":/usr/sbin:/sbin", "LC_ALL": "C"}


def _spawn(stack: contextlib.ExitStack, command: Sequence[str]) -> subprocess.Popen[str]:
    process = stack.enter_context(
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT)
    )
    stack.callback(process.terminate)
    return process


class Host:
    """One namespace. It and its processes end with `stack`."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._stack = stack
        holder = _spawn(stack, ["unshare", "--net", "sh", "-c", "echo ready; exec cat"])
        assert holder.stdout and holder.stdout.readline() == "ready\n"
        self.pid = holder.pid
        self.enter = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self.ip("link set lo up")
        self.set("ipv6/conf/default/accept_dad", 0)

    def run(self, *command: str, text: str | None = None, check: bool = True) -> str:
        done = subprocess.run(
            [*self.enter, *command], input=text, capture_output=True, text=True, env=ENVIRONMENT, timeout=90
        )
        assert not (check and done.returncode), f"{command}: {done.stdout}{done.stderr}"
        return done.stdout

    def start(self, *command: str) -> subprocess.Popen[str]:
        return _spawn(self._stack, [*self.enter, *command])

    def ip(self, *commands: str) -> str:
        return self.run("ip", "-batch", "-", text="\n".join(commands))

    def set(self, name: str, value: object) -> None:
        self.run("tee", f"/proc/sys/net/{name}", text=str(value))

    def link(self, name: str, other: "Host", other_name: str) -> None:
        """A veth pair that behaves as a wire does: whole checksums, and no frame over the MTU."""
        self.ip(f"link add {name} type veth peer name {other_name} netns {other.pid}")
        for host, device in ((self, name), (other, other_name)):
            host.run("ethtool", "--offload", device, "tx", "off")
            host.ip(f"link set {device} up")

    def socket(self, kind: int, family: int = socket.AF_INET, protocol: int = 0) -> socket.socket:
        """A socket of this namespace, made by a thread that enters it."""

        def make() -> socket.socket:
            with open(f"/proc/{self.pid}/ns/net") as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0
            return socket.socket(family, kind, protocol)

        with ThreadPoolExecutor(1) as thread:
            made = thread.submit(make).result()
        made.settimeout(60)
        return made
