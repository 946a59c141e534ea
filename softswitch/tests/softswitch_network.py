"""Network namespaces for tests, with or without root. None has a name, so none is left behind."""

import ctypes
import functools
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from softswitch_rig import PATIENCE, eventually

_INSIDE = "SOFTSWITCH_TEST_IN_NAMESPACE"
_CLONE_NEWNET = 0x40000000
_ETH_P_ALL = 3
_ENVIRONMENT = {**os.environ, "PATH": os.environ.get("PATH", "") + ":/usr/sbin:/sbin"}


def run(command):
    done = subprocess.run(command.split(), env=_ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def in_own_network(test, unshare="-rn"):
    """Has pytest run the test again, as root of an empty network where the kernel sends nothing by itself."""

    @functools.wraps(test)
    def wrapper(*arguments, **fixtures):
        if os.environ.get(_INSIDE):
            Path("/proc/sys/net/ipv6/conf/default/disable_ipv6").write_text("1")
            run("ip link set lo up")
            return test(*arguments, **fixtures)
        if subprocess.run(["unshare", unshare, "true"]).returncode:
            pytest.skip("this needs a network namespace")
        name = os.environ["PYTEST_CURRENT_TEST"].partition("::")[2].removesuffix(" (call)")
        again = [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-pno:cacheprovider",
            f"{test.__code__.co_filename}::{name}",
        ]
        done = subprocess.run(
            ["unshare", unshare, *again], env=_ENVIRONMENT | {_INSIDE: "1"}, capture_output=True, text=True
        )
        if done.returncode:
            pytest.fail(done.stdout + done.stderr, pytrace=False)
        if "1 passed" not in done.stdout:
            pytest.skip(done.stdout.splitlines()[-2])
        return None

    return wrapper


def in_own_network_as_root(test):
    """For what the root of a user namespace may not do, such as loading BPF."""
    return in_own_network(test, "-n")


def cable(mtu=1500, far_mtu=None):
    """A veth pair. `far` is for the switch and is left down; the test has `near`."""
    run(f"ip link add near mtu {mtu} up type veth peer name far mtu {far_mtu or mtu}")


def tap(name="near"):
    eventually(lambda: run(f"ip link show {name}"), lambda text: "state UP" in text)
    raw = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
    raw.bind((name, _ETH_P_ALL))
    raw.settimeout(PATIENCE)
    return raw


class Host:
    """A further namespace, which one thread lives in."""

    def __init__(self):
        self._thread = ThreadPoolExecutor(1)
        assert self.call(ctypes.CDLL(None).unshare, _CLONE_NEWNET) == 0
        self.id = self.call(threading.get_native_id)

    def call(self, function, *arguments, **options):
        return self._thread.submit(function, *arguments, **options).result()
