"""Real controllers and switches for the service's tests, and an independent read of what a switch holds."""

import asyncio
import contextlib
import functools
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from lwaftr._cli import _lwaftr
from lwaftr._client import Api
from lwaftr._domain import LwaftrError, PortLayout, Softwire
from lwaftr._formats import (
    format_bindings,
    format_ipv4,
    format_ipv6,
    generate_softwires,
    load_target,
    parse_bindings,
    parse_ipv4,
    parse_ipv6,
)
from lwaftr._p4runtime import Client, Endpoint, Schema, Tables
from lwaftr._switches import BMV2, Scheduling, Wiring
from lwaftr._switches.processes import standalone_command
from lwaftr._tables import addresses, brs
from lwaftr._tables.pipeline import read_p4info
from lwaftr._tables.softwires import TABLE as SOFTWIRES
from lwaftr._tables.softwires import key as softwire_key

BINDING_TABLES = (SOFTWIRES, *addresses.TABLES, brs.ADDRESSES, brs.INDICES)
PATIENCE = 300
TARGETS = ["softswitch", "bmv2"]
FIRST, B4, BR = parse_ipv4("198.18.0.0"), parse_ipv6("2001:db8:b4::1"), parse_ipv6("2001:db8:ffff::1")
INSTANCE = """
[[instance]]
name = "{name}"
[instance.ipv4]
address = "203.0.113.{n}"
mac = "02:00:00:00:04:0{n}"
next_hop = "02:00:00:00:44:0{n}"
[instance.ipv6]
address = "2001:db8:fffe::{n}"
mac = "02:00:00:00:06:0{n}"
next_hop = "02:00:00:00:66:0{n}"
"""


def softwires(count, first=FIRST, length=6, b4=B4, br=BR):
    return list(generate_softwires(count, first, PortLayout(length, 0), b4, br))


def as_json(softwire):
    ipv4, psid, length, offset, b4, br = softwire
    texts = {"ipv4": format_ipv4(ipv4), "b4": format_ipv6(b4), "br": format_ipv6(br)}
    return texts | {"psid": psid, "psid_length": length, "psid_offset": offset}


def write_csv(path, table):
    path.write_text("".join(format_bindings(table, "csv")))
    return path


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def need_namespaces():
    if os.geteuid() or subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        pytest.skip("a network namespace needs root")


def need(target):
    if target == "bmv2":
        if not shutil.which(BMV2):
            pytest.skip(f"{BMV2} is not on PATH")
        need_namespaces()


class Result(NamedTuple):
    code: int
    out: str
    err: str


def lwaftr(*arguments):
    """A client command, run in this process."""
    result = CliRunner().invoke(_lwaftr, [str(each) for each in arguments])
    if isinstance(result.exception, LwaftrError):
        return Result(result.exception.exit_code, result.stdout, result.stderr + str(result.exception))
    if not isinstance(result.exception, SystemExit | None):
        raise result.exception
    return Result(result.exit_code, result.stdout, result.stderr)


@functools.cache
def _schema():
    return Schema(read_p4info(load_target("softswitch")))


def with_tables(address, work, tls=None, primary=False):
    """Talk to a switch beside its controller, without a stream of our own, or as its `primary`."""

    async def run():
        client = Client(Endpoint(address, tls=tls))
        try:
            if primary:
                await client.__aenter__()
            return await work(Tables(client, _schema()))
        finally:
            await client.__aexit__()

    return asyncio.run(run())


def assert_holds(address, table, tls=None):
    """The switch has these softwires, what they need in the other tables, and nothing else."""

    async def read(tables):
        return [await tables.load(each) for each in BINDING_TABLES]

    rows, destinations, sources, by_index, by_address = with_tables(address, read, tls)
    br_of = {index: address for (index,), (address,) in by_index.items() if index}
    held = {(*key, b4, br_of.get(index)) for key, (b4, index) in rows.items()}
    assert not held ^ {(*softwire_key(s), s.b4, s.br) for s in table}
    for shared in (destinations, sources):
        masks = {(key.address, action.port_mask) for key, action in shared.items()}
        assert masks == {(s.ipv4, s.layout.mask) for s in table}
    assert {index: address for (address,), (index,) in by_address.items()} == br_of
    assert sorted(br_of.values()) == sorted({s.br for s in table})


class Switch:
    """A switch that no controller started."""

    def __init__(self, lab, target, name):
        need(target)
        self.lab, self.target, self.path = lab, load_target(target), lab.folder / name
        self.address = f"unix:{self.path}"

    def start(self):
        wiring = Wiring(
            devices=[f"memif:{self.path}.4", f"memif:{self.path}.6"] * (self.target.name != "bmv2")
        )
        command = standalone_command(self.target, wiring, self.address, Scheduling(), outlives=False)
        self.path.unlink(missing_ok=True)
        self.process = self.lab.spawn(command, stdout=subprocess.DEVNULL)
        until(self._listens)
        return self

    def _listens(self):
        assert self.process.poll() is None
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.path)) == 0

    def kill(self):
        """The whole process group, so that the softswitch's datapath goes at the same moment."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        until(lambda: f" {self.path}.4\n" not in Path("/proc/net/unix").read_text())


class Controller:
    def __init__(self, lab, options, state, prefix):
        self.state = lab.folder / state if state else None
        self.socket = lab.folder / f"{state or 'plain'}.sock"
        self.api = Api(self.socket)
        options = (*([f"--store={lab.store_url}"] if lab.store_url else []), *options)
        descriptor, name = tempfile.mkstemp(dir=lab.folder, suffix=".log")
        self._log = Path(name)
        command = [*prefix, sys.executable, "-m", "lwaftr", "run", f"--socket={self.socket}"]
        command += [*([f"--state={self.state}"] if state else []), *map(str, options), str(lab.conf)]
        with open(descriptor, "wb") as log:
            self.process = lab.spawn(command, stdout=log, stderr=log)

    @property
    def log(self):
        return self._log.read_text()

    def forwarding(self):
        until(lambda: re.search("^forwarding", self.log, re.M) or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def refused(self):
        assert self.process.wait(PATIENCE) and "Traceback" not in self.log, self.log
        return self.log

    @property
    def switch_pid(self):
        return int(re.findall(r"\(pid (\d+)\)", self.log)[-1])

    def __call__(self, *arguments):
        return lwaftr(*arguments, f"--socket={self.socket}")

    def switches(self):
        return self.api.call("GET", "/v1/status")["switches"]

    def in_step(self, failures=0):
        """Wait until every switch is, the last one after so many failures."""

        def reached():
            switches = self.switches()
            settled = all(each["state"] == "in-step" and not each["pending"] for each in switches)
            return settled and switches[-1]["failures"] >= failures

        until(reached)
        until(lambda: all(each["held"] for each in self.edit()["switches"]))

    def edit(self, **edit):
        return self.api.call("PATCH", "/v1/bindings", None, edit)

    def table(self):
        with self.api.open("GET", "/v1/bindings", {"format": "csv"}) as response:
            return set(parse_bindings(response.read(), "the listing"))

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        assert self.process.wait(PATIENCE) == 0 and "Traceback" not in self.log, self.log


class Lab(contextlib.ExitStack):
    """A folder with a path short enough for sockets, and processes that end with it."""

    def __init__(self, store=None):
        """`store` is the fixture of that name."""
        super().__init__()
        self.store_url = store and store.new_url()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="service-")))
        self.conf = self.folder / "lwaftr.toml"
        self.memifs = (f"--v4=memif:{self.folder}/v4", f"--v6=memif:{self.folder}/v6")
        (self.folder / "tmp").mkdir()
        self.callback(self._end_orphan)
        self.configure(softwires(10))

    def configure(self, table, more="", instances=("a",)):
        write_csv(self.folder / "bindings.csv", table)
        blocks = "".join(INSTANCE.format(name=name, n=n) for n, name in enumerate(instances, 1))
        self.conf.write_text(f'format_version = 1\nbindings = "bindings.csv"\n{more}\n{blocks}')

    def spawn(self, command, **options):
        environment = os.environ | {"TMPDIR": str(self.folder / "tmp")}
        process = subprocess.Popen(command, env=environment, start_new_session=True, **options)
        self.callback(process.wait, PATIENCE)
        self.callback(process.send_signal, signal.SIGCONT)
        self.callback(process.terminate)
        return process

    def switch(self, target="softswitch", name="switch"):
        return Switch(self, target, name)

    def run(self, *options, state="state", prefix=()):
        return Controller(self, options, state, prefix)

    def drive(self, *switches, state="state"):
        options = [f"--switch={switch.address}" for switch in switches]
        return self.run(f"--target={switches[0].target.name}", *options, state=state).forwarding()

    def _end_orphan(self):
        """A failed test may leave the switch of a killed controller."""
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(self.folder / "state" / "switch.sock")) == 0:
                pid = int.from_bytes(
                    probe.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)[:4], sys.byteorder
                )
                os.kill(pid, signal.SIGTERM)
                until(lambda: not alive(pid))


def random_table(rng, count=2):
    """Few addresses, PSIDs, B4s and BRs, so that two such tables meet in every way."""
    table = []
    for ipv4 in range(FIRST, FIRST + count):
        length, offset = rng.choice([(0, 0), (0, 2), (1, 0), (2, 0), (2, 0), (1, 1), (2, 1), (3, 1)])
        psids = [psid for psid in range(1 << length) if rng.random() < 0.7]
        table += [
            Softwire(ipv4, p, length, offset, B4 + rng.randrange(4), BR + rng.randrange(3)) for p in psids
        ]
    return table
