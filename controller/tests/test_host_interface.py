"""Linux and BIRD behind `--host-interface`. The packet tests cover the stage's rules."""

import contextlib
import errno
import json
import re
import shutil
import socket

import pytest
from end_to_end_isp import (
    ACCESS,
    BORDER,
    CONFIGURATION,
    LWAFTR,
    MAC4,
    MAC6,
    OWN4,
    OWN6,
    SHARED,
    download,
    pings,
    require_namespaces,
    wait_for,
)
from end_to_end_network import ENVIRONMENT, Host

from lwaftr._domain import InputError
from lwaftr._formats import load_target
from lwaftr._switches import host_taps

LLDP, IPV4, PROTOCOL_AT = 0x88CC, 0x0800, 23
# The timers suit a machine that is busy with other tests.
BIRD = """
router id {id};
timeformat protocol "%s.%3f";
protocol device {{ scan time 1; }}
protocol bfd {{ interface "*" {{ interval 100 ms; idle tx interval 200 ms; multiplier 200; }}; }}
protocol static {{ ipv4; route {offer} blackhole; }}
template bgp peer {{
    local as {own}; bfd; ttl security; connect delay time 1; connect retry time 1; error wait time 1, 2;
}}
protocol bgp side4 from peer {{ neighbor {ipv4} as {other}; ipv4 {{ import all; export all; }}; }}
protocol bgp side6 from peer {{ neighbor {ipv6} as {other}; ipv6 {{ import all; export all; }}; }}
"""


class Bird:
    def __init__(self, host, folder, **values):
        self._host, self._socket = host, folder / f"{values['own']}.ctl"
        configuration = self._socket.with_suffix(".conf")
        configuration.write_text(BIRD.format(**values))
        host.start("bird", "-f", "-c", configuration, "-s", self._socket)

    def ask(self, command):
        return self._host.run("birdc", "-s", self._socket, *command.split(), check=False)

    def sessions(self):
        """Since when each BGP and BFD session has been up."""
        text = self.ask("show protocols") + self.ask("show bfd sessions")
        return [float(since) for since in re.findall(r" (?:up|Up) +(\S+) +(?:Established|\d)", text)]

    def is_up(self):
        return len(self.sessions()) == 4


@pytest.fixture
def hosts(tmp_path):
    require_namespaces()
    (tmp_path / "lwaftr.toml").write_text(CONFIGURATION)
    (tmp_path / "bindings.csv").write_text("ipv4,b4,br\n192.0.2.10,2001:db8:b4::1,2001:db8:f::1\n")
    with contextlib.ExitStack() as stack:
        node, router = Host(stack), Host(stack)
        for side in ("v4", "v6"):
            router.link(side, node, side)
            node.set(f"ipv6/conf/{side}/disable_ipv6", 1)
        router.ip(f"address add {BORDER}/24 dev v4", f"address add {ACCESS}/64 dev v6")
        yield node, router


def start(host, folder, *options):
    running = host.start(*LWAFTR, "run", "--socket", folder / "api", *options, folder / "lwaftr.toml")
    assert running.stdout.readline().startswith("forwarding")
    return running


def lwaftr(host, folder, *command):
    return json.loads(host.run(*LWAFTR, *command, "--json", "--socket", folder / "api", check=False))


def icmp_errors(counters):
    return sum(counters.get(f"out-icmpv{version}-error-packets", 0) for version in (4, 6))


def listen(host, device, ether_type):
    made = host.socket(socket.SOCK_RAW, socket.AF_PACKET)
    made.bind((device, ether_type))
    return made


def test_bgp_and_bfd_hold_through_a_flood_and_without_the_controller(hosts, tmp_path):
    if not shutil.which("bird", path=ENVIRONMENT["PATH"]):
        pytest.skip("BIRD is not installed")
    node, router = hosts
    options = "--v4", "v4", "--v6", "v6", "--host-interface", "host", "--state", tmp_path / "state"
    controller = start(node, tmp_path, *options)
    ours = Bird(
        node, tmp_path, id=OWN4, own=65001, other=65002, ipv4=BORDER, ipv6=ACCESS, offer="192.0.2.0/24"
    )
    theirs = Bird(
        router, tmp_path, id=BORDER, own=65002, other=65001, ipv4=OWN4, ipv6=OWN6, offer="0.0.0.0/0"
    )
    wait_for(lambda: theirs.is_up() and f"via {OWN4}" in theirs.ask("show route 192.0.2.0/24"))

    # New sessions need nothing of the controller, not even to find their neighbours.
    controller.kill()
    controller.wait()
    ours.ask('disable "side*"')
    wait_for(lambda: "Established" not in theirs.ask("show protocols"))
    for host in hosts:
        host.ip("neighbour flush all")
    ours.ask('enable "side*"')
    wait_for(lambda: theirs.is_up() and ours.is_up())
    before = theirs.sessions()
    assert f"{OWN4} dev v4 lladdr {MAC4}" in router.ip("neighbour show")

    with router.socket(socket.SOCK_DGRAM) as flood:
        for _ in range(5000):
            flood.sendto(b"from afar", (OWN4, 3784))
    controller = start(node, tmp_path, *options)
    counters = lwaftr(node, tmp_path, "query")
    assert counters["drop-over-host-rate-ipv4-packets"] > 0
    assert all(counters[f"{way}-host-ipv{v}-packets"] for way in ("to", "out-from") for v in (4, 6))
    assert not icmp_errors(counters)
    assert not any(count for name, count in counters.items() if name.startswith("drop-host"))
    assert pings(node, BORDER) and pings(node, ACCESS)
    assert theirs.sessions() == pytest.approx(before, abs=0.2)

    node.ip("link set host-v4 down")
    wait_for(lambda: "host-interface-trouble" in str(lwaftr(node, tmp_path, "status")))
    controller.terminate()
    controller.wait()
    assert "host-v" not in node.ip("link show")


def test_without_the_option_linux_gets_nothing_and_a_session_draws_an_error(hosts, tmp_path):
    node, router = hosts
    start(node, tmp_path, "--v4", "v4", "--v6", "v6")
    assert node.ip("link show type tun") == ""
    wait_for(lambda: pings(router, OWN4))
    with router.socket(socket.SOCK_STREAM) as caller:
        assert caller.connect_ex((OWN4, 179)) == errno.EHOSTUNREACH
    assert icmp_errors(lwaftr(node, tmp_path, "query"))


def test_tcp_and_lldp_share_ports_that_linux_cannot_see_and_meet_the_filters(hosts, tmp_path):
    node, router = hosts
    start(node, tmp_path, "--v4", "v4", "--v6", "v6", "--xdp", "--host-interface", "host")
    wait_for(lambda: pings(node, BORDER) and pings(node, ACCESS))
    assert "xdp" in node.ip("link show v4") or "AF_PACKET stands in" in str(lwaftr(node, tmp_path, "status"))
    assert download(router, node, (OWN4, 179), (OWN4, 179), 50_000)[0] == BORDER
    assert download(node, router, (BORDER, 179), (BORDER, 179), 50_000)[0] == OWN4

    for side, mac in (("v4", MAC4), ("v6", MAC6)):
        with listen(router, side, LLDP) as theirs, listen(node, f"host-{side}", LLDP) as ours:
            for sender, receiver, source in ((theirs, ours, "02:00:00:00:00:09"), (ours, theirs, mac)):
                frame = bytes.fromhex(f"0180c200000e {source.replace(':', '')} {LLDP:x}").ljust(60, b"\0")
                sender.send(frame)
                assert receiver.recv(100) == frame

    for slot in ("ipv4-ingress", "ipv4-egress"):
        lwaftr(node, tmp_path, "filter", "set", slot, "not udp dst port 7")
    router.ip(f"route add {SHARED} via {OWN4}")
    with (
        router.socket(socket.SOCK_DGRAM) as theirs,
        node.socket(socket.SOCK_DGRAM) as ours,
        listen(router, "v4", IPV4) as at_router,
        listen(node, "host-v4", IPV4) as at_host,
    ):
        theirs.bind((BORDER, 9))
        ours.bind((OWN4, 9))
        theirs.sendto(b"a subscriber's", (SHARED, 9))
        for sender, address, arrivals in ((theirs, OWN4, at_host), (ours, BORDER, at_router)):
            sender.sendto(b"filtered", (address, 7))
            sender.sendto(b"allowed", (address, 9))
            while (frame := arrivals.recv(2000))[PROTOCOL_AT] != socket.IPPROTO_UDP:
                continue
            assert b"allowed" in frame
    counters = lwaftr(node, tmp_path, "query")
    names = "drop-ingress-filter-ipv4", "drop-egress-filter-ipv4", "out-ipv6"
    assert [counters[f"{name}-packets"] for name in names] == [1, 1, 1]
    assert not icmp_errors(counters)


def test_a_switch_behind_veths_leaves_its_taps_where_the_controller_runs(hosts, tmp_path):
    node = hosts[0]
    start(node, tmp_path, "--veths", "--on-a-stick", "--host-interface=host")
    shown = node.ip("address show host-v4")
    assert MAC4 in shown and f"{OWN4} peer {BORDER}/32" in shown


def test_what_cannot_have_a_host_interface_is_refused_by_name():
    with pytest.raises(InputError, match="needs the stage `host`, which the tofino1 target lacks"):
        load_target("tofino1", host=True)
    for name in ("", "thirteen-long", "a,netns=/x", "tap%d"):
        with pytest.raises(InputError, match="cannot name a host interface"):
            host_taps(name)
