"""`lwaftr run` between real Linux stacks, with two subscribers on one IPv4 address.

    home -- B4 --+
                 +-- access router -- lwAFTR -- border router -- server
    home -- B4 --+

Nobody is told a MAC address. Every link has an MTU of 1500, so the tunnel is the narrowest part.
"""

import contextlib
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from end_to_end_network import ENVIRONMENT, Host

SHARED, SERVER, OWN4, BORDER, HOME = "192.0.2.10", "198.51.100.7", "203.0.113.1", "203.0.113.2", "10.0.0.2"
OWN6, ACCESS, BR = "2001:db8:e::1", "2001:db8:e::2", "2001:db8:f::1"
MAC4, MAC6 = "02:00:00:00:04:01", "02:00:00:00:06:01"
PSIDS = (1, 2)
FORWARDED_PORT = 8000

CONFIGURATION = f"""
format_version = 1
bindings = "bindings.csv"
ipv4.mtu = 1500
ipv6.mtu = 1500
[[instance]]
name = "test"
ipv4 = {{ address = "{OWN4}", mac = "{MAC4}", next_hop = "{BORDER}" }}
ipv6 = {{ address = "{OWN6}", mac = "{MAC6}", next_hop = "{ACCESS}" }}
"""

# The last port of the set leads to a server in the home.
NAT = """
table ip b4 {{
    chain outwards {{
        type nat hook postrouting priority srcnat
        oifname "softwire" meta l4proto {{ tcp, udp, icmp }} snat to {shared}:{first}-{last}
    }}
    chain inwards {{
        type nat hook prerouting priority dstnat
        iifname "softwire" meta l4proto {{ tcp, udp }} th dport {open} dnat to {home}:{forwarded}
    }}
}}
"""


def ports(psid):
    return range(psid << 10, psid + 1 << 10)


def require_namespaces():
    if os.geteuid():
        pytest.skip("network namespaces and TUN devices need root")
    for tool in ("unshare", "nsenter", "ip", "ethtool", "nft", "ping", "traceroute"):
        if not shutil.which(tool, path=ENVIRONMENT["PATH"]):
            pytest.skip(f"{tool} is not installed")
    if not Path("/dev/net/tun").exists() or subprocess.run(["unshare", "--net", "true"]).returncode:
        pytest.skip("this machine has no TUN device, or allows no network namespace")


def add_subscriber(stack, access, psid):
    b4, home, prefix = Host(stack), Host(stack), f"2001:db8:b4:{psid}:"
    access.link(f"line{psid}", b4, "wan")
    access.ip(f"address add {prefix}:1/64 dev line{psid}")
    b4.link("lan", home, "eth0")
    b4.ip(
        f"address add {prefix}:b4/64 dev wan",
        f"route add ::/0 via {prefix}:1",
        "address add 10.0.0.1/24 dev lan",
    )
    home.ip(f"address add {HOME}/24 dev eth0", "route add default via 10.0.0.1")
    b4.set("ipv4/ip_forward", 1)
    tunnel = b4.start(
        sys.executable, Path(__file__).with_name("end_to_end_b4.py"), "softwire", f"{prefix}:b4", BR
    )
    assert tunnel.stdout.readline() == "ready\n"
    b4.ip("link set softwire mtu 1460 up", "route add default dev softwire")
    first, *_, last, opened = ports(psid)
    rules = NAT.format(
        shared=SHARED, first=first, last=last, open=opened, home=HOME, forwarded=FORWARDED_PORT
    )
    b4.run("nft", "-f", "-", text=rules)
    return home


def pings(host, address):
    return " 0% packet loss" in host.run("ping", "-n", "-c", "1", "-W", "2", address, check=False)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    require_namespaces()
    folder = tmp_path_factory.mktemp("e2e")
    (folder / "lwaftr.toml").write_text(CONFIGURATION)
    rows = [f"{SHARED},{psid},6,0,2001:db8:b4:{psid}::b4,{BR}\n" for psid in PSIDS]
    (folder / "bindings.csv").write_text("".join(["ipv4,psid,psid_length,psid_offset,b4,br\n", *rows]))
    with contextlib.ExitStack() as stack:
        server, border, lwaftr, access = (Host(stack) for _ in range(4))
        lwaftr.set("ipv6/conf/default/disable_ipv6", 1)
        server.link("eth0", border, "outside")
        border.link("inside", lwaftr, "v4")
        access.link("core", lwaftr, "v6")
        server.ip(f"address add {SERVER}/24 dev eth0", "route add default via 198.51.100.1")
        border.ip("address add 198.51.100.1/24 dev outside", f"address add {BORDER}/24 dev inside")
        border.ip(f"route add {SHARED} via {OWN4}")
        border.set("ipv4/ip_forward", 1)
        access.ip(f"address add {ACCESS}/64 dev core", f"route add {BR} via {OWN6}")
        access.set("ipv6/conf/all/forwarding", 1)
        homes = {psid: add_subscriber(stack, access, psid) for psid in PSIDS}
        arguments = [
            "run",
            "--v4",
            "v4",
            "--v6",
            "v6",
            "--state",
            folder / "state",
            "--socket",
            folder / "api",
        ]
        running = lwaftr.start(sys.executable, "-m", "lwaftr", *arguments, folder / "lwaftr.toml")
        # A first start compiles the softswitch.
        wait_for(lambda: running.poll() is not None or pings(homes[1], SERVER), seconds=400)
        assert running.poll() is None
        yield SimpleNamespace(server=server, border=border, access=access, homes=homes)


def test_the_kernel_resolves_and_pings_the_lwaftr(network):
    for router, address, mac in ((network.border, OWN4, MAC4), (network.access, OWN6, MAC6)):
        router.ip(f"neighbour flush to {address}")
        router.run("ping", "-n", "-c", "1", "-w", "30", "-s", "3000", address)
        assert f"lladdr {mac}" in router.ip(f"neighbour show to {address}")


@pytest.mark.parametrize("psid", PSIDS)
def test_ping(network, psid):
    assert f"bytes from {SERVER}" in network.homes[psid].run("ping", "-n", "-c", "1", "-w", "30", SERVER)


@pytest.mark.parametrize(("psid", "method"), [(1, "udp"), (2, "icmp")])
def test_traceroute_shows_every_hop(network, psid, method):
    shown = network.homes[psid].run("traceroute", "-n", "-M", method, "-q1", "-N1", "-w20", "-m4", SERVER)
    assert re.findall(r"^ *\d+ +(\S+)", shown, re.MULTILINE) == ["10.0.0.1", OWN4, BORDER, SERVER]


def download(client, server, listen, connect, size):
    """Gives the address at which the server saw the client."""
    data = random.Random(size).randbytes(size)
    with server.socket(socket.SOCK_STREAM) as listener, client.socket(socket.SOCK_STREAM) as fetcher:
        listener.bind(listen)
        listener.listen()
        fetcher.connect(connect)
        connection, seen = listener.accept()
        connection.settimeout(60)
        with connection, ThreadPoolExecutor(1) as thread, fetcher.makefile("rb") as stream:
            thread.submit(connection.sendall, data)
            assert stream.read(size) == data
    return seen


def test_a_large_download_discovers_the_path_mtu(network):
    network.server.ip("route flush cache")
    address, port = download(network.homes[1], network.server, (SERVER, 80), (SERVER, 80), 5_000_000)
    assert (address, port in ports(1)) == (SHARED, True)
    assert "mtu 1460" in network.server.ip(f"route get {SHARED}")


def exchange(client, server, listen, connect):
    question, answer = random.Random(1).randbytes(4000), random.Random(2).randbytes(4000)
    with server.socket(socket.SOCK_DGRAM) as answerer, client.socket(socket.SOCK_DGRAM) as asker:
        answerer.bind(listen)
        asker.sendto(question, connect)
        received, seen = answerer.recvfrom(1 << 16)
        answerer.sendto(answer, seen)
        assert (received, asker.recv(1 << 16)) == (question, answer)
    return seen


@pytest.mark.parametrize("psid", PSIDS)
def test_a_4000_byte_udp_exchange(network, psid):
    address, port = exchange(network.homes[psid], network.server, (SERVER, 53), (SERVER, 53))
    assert (address, port in ports(psid)) == (SHARED, True)


def test_subscribers_on_one_address_reach_each_other(network):
    ends = network.homes[1], network.homes[2], (HOME, FORWARDED_PORT), (SHARED, ports(2)[-1])
    for address, port in (download(*ends, 500_000), exchange(*ends)):
        assert (address, port in ports(1)) == (SHARED, True)


def test_a_port_that_nobody_holds_is_unreachable(network):
    with (
        network.server.socket(socket.SOCK_STREAM) as caller,
        pytest.raises(OSError, match="No route to host"),
    ):
        caller.connect((SHARED, 9000))


def test_next_hops_are_followed_to_new_macs(network):
    network.border.ip("link set inside address 02:00:00:00:04:99")
    network.access.ip("link set core address 02:00:00:00:06:99")
    # Both routers forget their neighbours, and tell the lwAFTR their new MACs as they ask for it again.
    wait_for(lambda: pings(network.border, OWN4) and pings(network.access, OWN6))
    wait_for(lambda: pings(network.homes[2], SERVER))
