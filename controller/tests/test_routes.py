"""The kernel has a node's routes just while its switch forwards. cluster/ takes them on to BIRD and FRR."""

import contextlib
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

import jsonschema
import pytest
from end_to_end_network import Host
from service_support import (
    FIRST,
    TARGETS,
    Lab,
    Switch,
    alive,
    as_json,
    need,
    need_namespaces,
    softwires,
    until,
)

from lwaftr._formats import load_target
from lwaftr._service.api import description
from lwaftr._switches import Scheduling, Wiring
from lwaftr._switches.processes import standalone_command

TABLE = softwires(5, length=0)
OFFER = {"198.18.0.0/30", "198.18.0.4", "2001:db8:ffff::1"}


class Node:
    """A switch of its own, as under systemd, cabled to a router."""

    def __init__(self, lab, target="softswitch"):
        need_namespaces()
        need(target)
        self.lab, self.target, self.host, self.router = lab, target, Host(lab), Host(lab)
        for side in "46":
            self.host.link(f"v{side}", self.router, f"r{side}")
        self.router.ip(
            "address add 203.0.113.2/24 dev r4",
            "neighbour add 203.0.113.1 lladdr 02:00:00:00:04:01 dev r4",
            "route add 198.18.0.0/24 via 203.0.113.1",
        )
        lab.configure(TABLE)
        self.switch = Switch(lab, target, "switch")
        lab.callback(self._end_agent)
        self.agent = None

    def start_switch(self):
        wiring, target = Wiring(devices=["v4", "v6"]), load_target(self.target)
        command = standalone_command(target, wiring, self.switch.address, Scheduling(), outlives=False)
        self.switch.path.unlink(missing_ok=True)
        self.switch.process = self.lab.spawn([*self.host.enter, *command])
        until(self.switch._listens)

    def start(self, *options):
        options = f"--target={self.target}", f"--switch={self.switch.address}", *options
        self.run = self.lab.run(*options, prefix=self.host.enter).forwarding()
        if "--routes=96" in options:
            self.agent = until(lambda: self.status()["routes"]["agent_pid"])

    def status(self):
        return self.run.api.call("GET", "/v1/status")

    def routes(self):
        rows = json.loads(self.host.run("ip", "-json", "route", "show", "table", "all"))
        return {row["dst"] for row in rows if row.get("table") == "96"}

    def offers(self, prefixes=OFFER):
        until(lambda: self.routes() == prefixes)

    def device(self):
        """The agent makes a new one for each offer."""
        return json.loads(self.host.run("ip", "-json", "link", "show", "lwaftr-rt96"))[0]["ifindex"]

    def _end_agent(self):
        if self.agent and alive(self.agent):
            os.kill(self.agent, signal.SIGKILL)


@pytest.fixture(scope="module")
def node():
    with Lab() as lab:
        node = Node(lab)
        node.start_switch()
        node.start("--routes=96")
        yield node


@contextlib.contextmanager
def stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_the_offer_is_exact_and_follows_the_bindings(node):
    node.offers()
    until(lambda: "offered: 2 IPv4 prefixes and 1 BR addresses, in table 96" in node.run("status").out)
    jsonschema.validate(node.status(), description() | {"$ref": "#/components/schemas/Status"})
    device, other = node.device(), TABLE[1]._replace(ipv4=FIRST + 5, br=TABLE[1].br + 1)
    node.run.edit(add=[as_json(other)], remove=[{"ipv4": "198.18.0.1"}])
    node.offers({"198.18.0.0", "198.18.0.2/31", "198.18.0.4/31", "2001:db8:ffff::1", "2001:db8:ffff::2"})
    assert node.run("binding", "import", "--replace", node.lab.folder / "bindings.csv").code == 0
    node.offers()
    assert node.device() == device


def test_a_dead_link_withdraws_and_every_view_says_why(node):
    node.router.ip("link set r6 down")
    node.offers(set())
    until(lambda: "routes-withdrawn: v6 has no link" in node.run.log)
    assert node.status()["routes"]["state"] == "withdrawn"
    with node.run.api.open("GET", "/metrics") as response:
        assert b"\nlwaftr_routes_offered 0.0" in response.read()
    node.router.ip("link set r6 up")
    node.offers()


def test_without_a_controller_the_routes_follow_the_switch_and_a_restart_withdraws_nothing(node):
    node.run.kill()
    switch = node.switch.process.pid
    (datapath,) = map(int, Path(f"/proc/{switch}/task/{switch}/children").read_text().split())
    for pid in (switch, datapath):
        with stopped(pid):
            node.offers(set())
        node.offers()
    node.router.ip("link set r6 down")
    node.offers(set())
    node.router.ip("link set r6 up")
    node.offers()

    device = node.device()
    node.start("--routes=96")
    node.run.edit(add=[as_json(TABLE[0]._replace(ipv4=FIRST + 9))])
    node.offers(OFFER | {"198.18.0.9"})
    assert node.device() == device
    node.run.edit(remove=[{"ipv4": "198.18.0.9"}])
    node.offers()


def test_the_kernel_takes_the_routes_of_a_frozen_agent(node):
    with stopped(node.run.process.pid):
        os.kill(node.agent, signal.SIGSTOP)
        node.offers(set())
    node.offers()
    node.agent = until(lambda: node.status()["routes"]["agent_pid"])


def test_a_drain_waits_for_the_traffic_and_outlasts_a_restart(node):
    def send():
        with node.router.socket(socket.SOCK_DGRAM) as sender:
            return sender.sendto(b"", ("198.18.0.1", 9))

    waiting = node.lab.spawn(
        [sys.executable, "-m", "lwaftr", "drain", "--wait=2", f"--socket={node.run.socket}"]
    )
    until(lambda: send() or time.sleep(0.05) or waiting.poll() is not None)
    assert waiting.returncode == 1 and not node.routes()
    assert json.loads(node.run("drain", "--json").out)["state"] == "drained"

    node.run.stop()
    until(lambda: not alive(node.agent))
    node.start("--routes=96")
    assert node.status()["routes"]["state"] == "drained" and not node.routes()
    assert "drained" in {finding["name"] for finding in node.status()["findings"]}
    assert node.run("undrain").code == 0 and node.routes() == OFFER


def test_a_controller_without_routes_ends_the_offer_and_cannot_drain(node):
    node.run.kill()
    node.start()
    node.offers(set())
    refused = node.run("drain")
    assert refused.code == 2 and "--routes" in refused.err


@pytest.mark.parametrize("target", TARGETS)
def test_a_switch_that_comes_back_empty_is_not_offered_until_it_is_loaded(target):
    with Lab() as lab:
        node, path = Node(lab, target), lab.folder / "agent"
        agent = lab.spawn([*node.host.enter, sys.executable, "-m", "lwaftr", "route-agent", path])
        node.start_switch()
        node.start("--routes=96", f"--route-agent={path}")
        node.offers()
        assert node.agent == agent.pid
        with stopped(node.run.process.pid):
            node.switch.kill()
            node.offers(set())
            node.start_switch()
            time.sleep(1)
            assert not node.routes()
        node.offers()
