"""Real Linux stacks around an lwAFTR, with two subscribers on one IPv4 address.

    home -- B4 --+
                 +-- access router -- lwAFTR -- border router -- server
    home -- B4 --+

Nobody is told a MAC address. Every link has an MTU of 1500, so the tunnel is the narrowest part.
"""

import os
import random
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
LWAFTR = sys.executable, "-m", "lwaftr"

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


def build_network(stack, folder):
    """All but the lwAFTR itself, whose host has the interfaces v4 and v6."""
    require_namespaces()
    (folder / "lwaftr.toml").write_text(CONFIGURATION)
    rows = [f"{SHARED},{psid},6,0,2001:db8:b4:{psid}::b4,{BR}\n" for psid in PSIDS]
    (folder / "bindings.csv").write_text("".join(["ipv4,psid,psid_length,psid_offset,b4,br\n", *rows]))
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
    return SimpleNamespace(
        server=server, border=border, lwaftr=lwaftr, access=access, homes=homes, folder=folder
    )


def start_controller(network, *options):
    state = "--state", network.folder / "state", "--socket", network.folder / "api"
    running = network.lwaftr.start(*LWAFTR, "run", *state, *options, network.folder / "lwaftr.toml")
    assert running.stdout.readline().startswith("forwarding")
    wait_for(lambda: pings(network.homes[1], SERVER))
    return running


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


def exchange(client, server, listen, connect):
    question, answer = random.Random(1).randbytes(4000), random.Random(2).randbytes(4000)
    with server.socket(socket.SOCK_DGRAM) as answerer, client.socket(socket.SOCK_DGRAM) as asker:
        answerer.bind(listen)
        asker.sendto(question, connect)
        received, seen = answerer.recvfrom(1 << 16)
        answerer.sendto(answer, seen)
        assert (received, asker.recv(1 << 16)) == (question, answer)
    return seen
