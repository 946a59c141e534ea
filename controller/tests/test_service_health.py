"""Each way of losing traffic shows in the status, `/healthz`, the metrics and the log, and then clears.

router -- v4 -- lwAFTR -- v6 -- router, on veths. Both next hops are resolved from the one Linux router.
"""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from end_to_end_network import ENVIRONMENT, Host
from prometheus_client.parser import text_string_to_metric_families
from service_support import Lab, alive, need_namespaces, until

from lwaftr._service.api import description

CONFIGURATION = """
format_version = 1
bindings = "bindings.csv"
ipv4.mtu = {mtu}
ipv6.mtu = {tunnel}
[[instance]]
name = "a"
ipv4 = {{ address = "203.0.113.1", mac = "02:00:00:00:04:01", next_hop = "203.0.113.2" }}
ipv6 = {{ address = "2001:db8:e::1", mac = "02:00:00:00:06:01", next_hop = "2001:db8:e::2" }}
"""
SUBSCRIBER = "198.18.0.0", 1024
ADDRESSES = {"4": "203.0.113.2/24", "6": "2001:db8:e::2/64"}


class Site:
    def __init__(self, lab, *options):
        need_namespaces()
        if not shutil.which("ethtool", path=ENVIRONMENT["PATH"]):
            pytest.skip("ethtool is not installed")
        self.lab, self.options, self.host, self.router = lab, options, Host(lab), Host(lab)
        self.host.set("ipv6/conf/default/disable_ipv6", 1)
        self.cable("4")
        self.router.ip("route add 198.18.0.0/24 via 203.0.113.1")
        self.configure(1500)

    def cable(self, side):
        self.host.link(f"v{side}", self.router, f"r{side}")
        self.router.ip(
            f"link set r{side} mtu 9000 address 02:00:00:00:0{side}:02",
            f"address add {ADDRESSES[side]} dev r{side}",
        )

    def configure(self, mtu):
        self.lab.conf.write_text(CONFIGURATION.format(mtu=mtu, tunnel=mtu + 40))

    def start(self):
        prefix = [*self.host.enter, "env", "LWAFTR_DPDK_LOG=1"]
        self.run = self.lab.run(*self.options, prefix=prefix).forwarding()
        self.read = 0
        return self.run

    def send(self, count, size=100):
        with self.router.socket(socket.SOCK_DGRAM) as sender:
            for _ in range(count):
                sender.sendto(bytes(size), SUBSCRIBER)

    def get(self, path):
        connection = http.client.HTTPConnection("lwaftr")
        connection.sock = socket.socket(socket.AF_UNIX)
        connection.sock.connect(str(self.run.socket))
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def findings(self):
        return {
            (each["name"], each["subject"]): each for each in json.loads(self.get("/healthz")[1])["findings"]
        }

    def metric(self, metric, **labels):
        samples = (
            s for family in text_string_to_metric_families(self.get("/metrics")[1]) for s in family.samples
        )
        return [s for s in samples if s.name == metric and labels.items() <= s.labels.items()]

    def counter(self, name):
        return json.loads(self.run("query", "--json").out).get(name, 0)

    def shows(self, name, subject, words, health, keep_up=lambda: None):
        """`keep_up` renews a finding that would pass by itself."""
        until(lambda: keep_up() or words in self.findings().get((name, subject), {}).get("cause", ""))
        status = self.run("status")
        assert status.code == (0 if health == "healthy" else 5), status.out
        assert name in status.out and words in status.out and re.search(f"health +{health}", status.out)
        keep_up()
        code, body = self.get("/healthz")
        assert (code, json.loads(body)["health"]) == (200 if health == "healthy" else 503, health)
        components = description()["components"]
        jsonschema.validate(
            json.loads(body), components["schemas"]["HealthReport"] | {"components": components}
        )
        keep_up()
        (sample,) = self.metric("lwaftr_finding", name=name, subject=subject or "")
        assert words in sample.labels["cause"]
        level = {"healthy": "INFO", "degraded": "WARNING", "failed": "ERROR"}[health]
        line = rf"^\d{{4}}-\d\d-\d\dT[\d:+-]+ {level} \S+ {name}.*{re.escape(words)}"
        until(lambda: re.search(line, self.run.log[self.read :], re.M))

    def recovers(self, name=None):
        """Healthy is not taken at its word: a packet must pass."""
        until(lambda: not self.findings())
        assert self.run("status").code == 0 and self.get("/healthz")[0] == 200
        assert self.metric("lwaftr_switch_health")[0].value == 0
        assert not name or re.search(f"INFO local: {name}.* is over", self.run.log[self.read :])
        self.read = len(self.run.log)
        before = self.tunnelled()
        until(lambda: self.send(1) or self.tunnelled() > before)

    def tunnelled(self):
        """The router has no route to the B4s, and counts what it gets for them."""
        return int(re.search(r"Ip6InNoRoutes\s+(\d+)", self.router.run("cat", "/proc/net/snmp6"))[1])

    def mtus(self):
        return [
            json.loads(self.host.run("ip", "-j", "link", "show", name))[0]["mtu"] for name in ("v4", "v6")
        ]

    def datapath(self):
        pid = self.run.switch_pid
        (child,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return int(child)


@pytest.fixture(scope="module")
def shared():
    with Lab() as lab:
        site = Site(lab, "--v4=v4", "--v6=v6")
        site.cable("6")
        site.host.run("ethtool", "-K", "v4", "gro", "on")
        site.first = site.start()
        yield site
        site.run.stop()


@pytest.fixture
def site(shared):
    shared.recovers()
    return shared


def test_the_start_is_in_the_log_with_times_and_levels_and_dpdks_lines(site):
    log = until(lambda: "INFO switch: EAL" in site.first.log and site.first.log)
    for line in log.splitlines():
        assert re.match(r"forwarding for 10 |\d{4}-\d\d-\d\dT[\d:]{8}[+-]\d{4} (INFO|WARNING|ERROR) ", line)
    assert "INFO reading " in log and "INFO starting the switch" in log


def test_a_link_that_is_down_and_the_frames_lost_on_it(site):
    name = "drop-port-ipv6-tx-link-down-packets"
    site.router.ip("link set r6 down")
    site.shows("link-down", "ipv6", "v6: the link is down", "failed")
    since, before = site.findings()["link-down", "ipv6"]["since"], site.counter(name)
    site.send(50)
    until(lambda: site.counter(name) >= before + 50)
    assert site.metric("lwaftr_port_lost_packets_total", port="ipv6", cause="tx-link-down")[0].value >= 50
    assert site.metric("lwaftr_dropped_packets_total", reason="port-ipv6-tx-link-down")[0].value >= 50
    assert site.metric("lwaftr_port_up", port="ipv6")[0].value == 0
    assert site.findings()["link-down", "ipv6"]["since"] == since
    site.router.ip("link set r6 up", f"address replace {ADDRESSES['6']} dev r6")
    site.recovers("link-down")


def test_an_mtu_is_set_at_the_start_and_by_a_reload_and_a_lowered_one_is_reported(site):
    assert site.mtus() == [1500, 1540]
    site.host.ip("link set v6 mtu 1300")
    site.shows("mtu-too-small", "ipv6", "run: ip link set v6 mtu 1540", "degraded")
    site.send(7, 1400)
    until(lambda: site.counter("drop-port-ipv6-tx-too-long-packets") == 7)
    site.configure(1600)
    assert site.run("reload").code == 0 and site.mtus() == [1600, 1640]
    site.configure(1500)
    assert site.run("reload").code == 0
    site.recovers("mtu-too-small")


def test_offloads_are_turned_off_and_one_that_comes_back_is_named(site):
    assert "generic-receive-offload: off" in site.host.run("ethtool", "-k", "v4")
    site.host.run("ethtool", "-K", "v4", "gro", "on")
    site.shows("port-advice", "ipv4", "run: ethtool -K v4 rx-gro off", "healthy")
    site.host.run("ethtool", "-K", "v4", "rx-gro", "off")
    site.recovers("port-advice")


def test_overload(site):
    def overflow():
        os.kill(datapath, signal.SIGSTOP)
        site.send(20_000, 1400)
        os.kill(datapath, signal.SIGCONT)

    datapath, name = site.datapath(), "drop-port-ipv4-rx-overload-packets"
    taken, lost = site.counter("in-ipv4-packets"), site.counter(name)
    overflow()
    until(lambda: site.counter("in-ipv4-packets") - taken + site.counter(name) - lost >= 20_000)
    assert site.counter(name) > lost
    site.shows("losing-rx-overload", "ipv4", "frames arrive faster", "degraded", overflow)
    site.recovers("losing-rx-overload")


def test_an_interface_that_is_made_again_and_a_new_controller_meanwhile(site):
    site.host.ip("link delete v6")
    site.shows("port-missing", "ipv6", "v6: there is no interface", "failed")
    site.run.kill()
    site.cable("6")
    site.router.ip("link set r6 down")
    site.start()
    assert "adopted" in site.run.log and site.run("status").code == 5
    site.shows("link-down", "ipv6", "v6: the link is down", "failed")
    site.router.ip("link set r6 up", f"address replace {ADDRESSES['6']} dev r6")
    site.recovers("link-down")
    assert site.mtus()[1] == 1540


def test_a_frozen_datapath_is_replaced(site):
    os.kill(datapath := site.datapath(), signal.SIGSTOP)
    site.shows("forwarding-stalled", None, f"(pid {datapath}) does not answer", "failed")
    until(lambda: not alive(datapath))
    site.recovers("forwarding-stalled")
    assert "Traceback" not in site.run.log


def test_a_frozen_server_is_replaced_and_a_silent_next_hop_is_noticed(site):
    """A new switch asks for its next hops at once, where a running one would trust them for 35 s."""
    server, datapath = site.run.switch_pid, site.datapath()
    site.router.ip(f"address delete {ADDRESSES['6']} dev r6")
    site.host.ip("link set v6 mtu 1300")
    os.killpg(server, signal.SIGSTOP)
    site.shows("switch-unresponsive", None, "does not answer", "failed")
    until(lambda: not (alive(server) or alive(datapath)))
    site.shows("next-hop-silent", "ipv6", "2001:db8:e::2 has stopped answering", "failed")
    assert site.mtus()[1] == 1540
    site.router.ip(f"address add {ADDRESSES['6']} dev r6")
    site.recovers("next-hop-silent")


def test_a_new_controller_does_not_adopt_a_frozen_switch(site):
    datapath = site.datapath()
    site.run.kill()
    os.kill(datapath, signal.SIGSTOP)
    site.start()
    assert "adopted" not in site.run.log and not alive(datapath)
    site.recovers()


def test_a_switch_of_its_own_with_a_late_interface_and_no_slow_path():
    with Lab() as lab:
        address = f"unix:{lab.folder}/switch"
        site = Site(lab, f"--switch={address}", "--wait")
        switch = [sys.executable, "-m", "p4softswitch", f"--listen={address}", "--wait"]
        lab.spawn([*site.host.enter, *switch, "--port=0=v4", "--port=1=v6"], stdout=subprocess.DEVNULL)
        site.start()
        site.shows("port-missing", "ipv6", "it will be taken when it appears", "failed")
        site.shows("next-hop-unresolved", "ipv6", "2001:db8:e::2 has not answered", "failed")
        site.cable("6")
        until(lambda: site.findings().keys() == {("probe-unanswered", None)})
        site.shows("probe-unanswered", None, "the slow path does not answer", "degraded")
        assert site.mtus() == [1500, 1540]

        # These pings are punted to a controller that is not there.
        site.router.run("ping", "-c1", "203.0.113.1")
        site.run.kill()
        site.router.run("ping", "-c9", "-i0.1", "-W0.1", "203.0.113.1", check=False)
        site.start()
        assert site.counter("drop-port-controller-tx-link-down-packets") > 0
