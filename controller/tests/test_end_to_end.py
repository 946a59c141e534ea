"""`lwaftr run` between real Linux stacks: see end_to_end_isp.py."""

import contextlib
import re
import socket

import pytest
from end_to_end_isp import (
    BORDER,
    FORWARDED_PORT,
    HOME,
    MAC4,
    MAC6,
    OWN4,
    OWN6,
    PSIDS,
    SERVER,
    SHARED,
    build_network,
    download,
    exchange,
    pings,
    ports,
    start_controller,
    wait_for,
)


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        built = build_network(stack, tmp_path_factory.mktemp("e2e"))
        start_controller(built, "--v4", "v4", "--v6", "v6")
        yield built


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


def test_a_large_download_discovers_the_path_mtu(network):
    network.server.ip("route flush cache")
    address, port = download(network.homes[1], network.server, (SERVER, 80), (SERVER, 80), 5_000_000)
    assert (address, port in ports(1)) == (SHARED, True)
    assert "mtu 1460" in network.server.ip(f"route get {SHARED}")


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
