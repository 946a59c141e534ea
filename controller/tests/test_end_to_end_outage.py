"""Subscribers are served while the controller is dead, wherever the slow path runs.

LWAFTR_OUTAGE_SECONDS makes the outage last that long. Otherwise the routers are made to forget at once.
"""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
from end_to_end_isp import (
    LWAFTR,
    OWN4,
    SERVER,
    SHARED,
    build_network,
    download,
    exchange,
    pings,
    start_controller,
    wait_for,
)

from lwaftr._switches import BMV2

OVERFLOW = """
import socket
cable = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
cable.bind(("cable", 0))
for _ in range(20_000):
    cable.send(bytes(9000))
"""


@pytest.fixture
def network(tmp_path):
    with contextlib.ExitStack() as stack:
        yield build_network(stack, tmp_path)


def assert_served(network, port):
    """ARP and NDP, TCP with path MTU discovery, and fragments both ways."""
    network.border.ip("neighbour flush dev inside")
    network.access.ip("neighbour flush dev core")
    network.server.ip("route flush cache")
    download(network.homes[1], network.server, (SERVER, port), (SERVER, port), 30_000)
    assert "mtu 1460" in network.server.ip(f"route get {SHARED}")
    exchange(network.homes[2], network.server, (SERVER, 53), (SERVER, 53))


def assert_outlives(network, controller, options):
    with (
        network.server.socket(socket.SOCK_STREAM) as listener,
        network.homes[1].socket(socket.SOCK_STREAM) as near,
    ):
        listener.bind((SERVER, 22))
        listener.listen()
        near.connect((SERVER, 22))
        with listener.accept()[0] as far:
            controller.kill()
            controller.wait()
            end = time.monotonic() + float(os.environ.get("LWAFTR_OUTAGE_SECONDS", 0))
            for port in range(1000, 60_000):
                assert_served(network, port)
                far.sendall(b"still here")
                assert near.recv(100) == b"still here"
                if time.monotonic() > end:
                    break
                time.sleep(5)

    # These pings need the slow path both ways, and the controller's return loses none.
    pinging = network.homes[1].start("ping", "-n", "-i", "0.1", "-s", "2000", OWN4)
    controller = start_controller(network, *options)
    answered = []
    while (
        len(answered) < 5
        or json.loads(lwaftr(network, "status", "--json"))["switches"][0]["state"] != "in-step"
    ):
        answered += map(int, re.findall(r"icmp_seq=(\d+) ttl", pinging.stdout.readline()))
    pinging.send_signal(signal.SIGINT)
    answered += map(int, re.findall(r"icmp_seq=(\d+) ttl", pinging.stdout.read()))
    assert sorted(answered) == list(range(1, len(answered) + 1))
    return controller


def lwaftr(network, *arguments):
    return network.lwaftr.run(*LWAFTR, *arguments, "--socket", network.folder / "api", check=False)


def test_the_plug_in_needs_no_controller(network):
    options = "--v4", "v4", "--v6", "v6"
    assert_outlives(network, start_controller(network, *options), options)


@pytest.mark.parametrize("target", ["softswitch", "bmv2"])
def test_a_process_on_a_cable_needs_none_and_the_controller_stands_in_for_it(network, target):
    if target == "bmv2" and not shutil.which(BMV2):
        pytest.skip(f"{BMV2} is not installed")
    host, address = network.lwaftr, f"unix:{network.folder}/switch"
    host.ip("link add cable mtu 9300 type veth peer name slow", "link set cable up", "link set slow up")
    devices = list(enumerate(["v4", "v6", "cable"]))
    if target == "bmv2":
        ports = [word for number, device in devices for word in ("-i", f"{number}@{device}")]
        host.start(
            BMV2, "--no-p4", "--device-id=1", *ports, "--", "--grpc-server-addr", address, "--cpu-port=255"
        )
    else:
        ports = [f"--port={number}={device}" for number, device in devices]
        host.start(sys.executable, "-m", "p4softswitch", "--listen", address, *ports)

    def start_slow_path():
        process = host.start(*LWAFTR, "slow-path", "slow")
        assert process.stdout.readline() == "the slow path is on slow\n"
        return process

    def crosses_the_cable():
        def frames():
            return json.loads(host.run("ip", "-json", "-stats", "link", "show", "slow"))[0]["stats64"]["rx"][
                "bytes"
            ]

        before = frames()
        host_pings = network.border.run("ping", "-n", "-c", "1", "-W", "2", "-s", "8000", OWN4, check=False)
        return " 0% packet loss" in host_pings and frames() > before + 8000

    slow_path, options = (
        start_slow_path(),
        ("--target", target, "--switch", address, "--wait", "--slow-path-port=2"),
    )
    controller = start_controller(network, *options)
    wait_for(crosses_the_cable)
    controller = assert_outlives(network, controller, options)

    (datapath,) = Path(f"/proc/{slow_path.pid}/task/{slow_path.pid}/children").read_text().split()
    os.kill(int(datapath), signal.SIGSTOP)
    host.run(sys.executable, "-c", OVERFLOW)
    os.kill(int(datapath), signal.SIGCONT)
    wait_for(lambda: "drop-slow-path-port-packets" in lwaftr(network, "query"))

    slow_path.terminate()
    assert slow_path.wait() == 0
    wait_for(lambda: pings(network.border, OWN4))
    assert_served(network, 80)
    start_slow_path()
    wait_for(crosses_the_cable)
    controller.kill()
    assert_served(network, 81)
