"""Interfaces by AF_XDP: they keep what AF_PACKET ports promise, or give way to AF_PACKET and say why."""

import os
import random
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from scapy.layers.inet import IP, TCP, UDP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Dot1Q, Ether
from softswitch_network import Host, cable, in_own_network, in_own_network_as_root, run, tap
from softswitch_rig import PATIENCE, TO_PORT, Client, Softswitch, eventually, losses, refusal

TO_PORT_2 = Ether(dst="06:02:00:00:00:00", src="02:00:00:00:00:09")


def frame(port, size=60, rest=b"\x88\xb5"):
    head = bytes([TO_PORT, port]) + bytes(range(10)) + rest
    return head + random.Random(size).randbytes(size - len(head))


def crosses_both_ways(switch, size=60, rest=b"\x88\xb5"):
    with tap() as near:
        near.send(frame(2, size, rest))
        switch.wires[2].send(frame(1, size))
        return (switch.wires[2].recv(65536), near.recv(65536)) == (frame(2, size, rest), frame(1, size))


def by_xdp(switch, number=1):
    port = switch.port(number, lambda port: port["link"])
    if "it needs" in str(port["notes"]):
        pytest.skip(port["notes"][0])
    assert port["kind"] == "xdp", port
    return port


def wish(switch, **wishes):
    switch.report(election_id=Client.ELECTION_ID, ports={"1": wishes})
    return switch.port(1, lambda port: port["link"] and not port["wishes_pending"])


@in_own_network_as_root
def test_a_port_follows_its_interface_and_counts_what_it_loses():
    cable()
    options = "--port=1=xdp:far", "--watchdog=0"
    with Softswitch(*options, wires=[2], sanitize=True) as switch, Client(switch.address, "tables"):
        assert by_xdp(switch)["notes"] == []
        assert "far belongs to another switch" in refusal("--port=1=far")
        assert crosses_both_ways(switch, 1514, b"\x81\x00\xa1\x23\x88\xb5")
        for _ in range(3):
            switch.wires[2].send(frame(1, 1515))
        assert losses(switch.port(1, lambda port: port["lost"]["tx_too_long"] == 3)) == {"tx_too_long": 3}

        run("ip link set near mtu 1000")
        switch.wires[2].send(frame(1, 1200))
        switch.port(1, lambda port: port["lost"]["tx_error"] == 1)
        run("ip link set near down")
        switch.port(1, lambda port: not port["link"])
        switch.wires[2].send(frame(1))
        switch.port(1, lambda port: port["lost"]["tx_link_down"] == 1)

        run("ip link delete far")
        assert switch.port(1, lambda port: port["mtu"] is None)["kind"] == "interface"
        cable()
        before = by_xdp(switch)["rx_packets"]
        assert crosses_both_ways(switch)

        with tap() as near:
            os.kill(switch.datapath_pid(), signal.SIGSTOP)
            for _ in range(10_000):
                near.send(frame(77))
            os.kill(switch.datapath_pid(), signal.SIGCONT)
        port = switch.port(
            1, lambda port: port["rx_packets"] + port["lost"]["rx_overload"] == before + 10_001
        )
        assert port["lost"]["rx_overload"] > 0

        port = wish(switch, vlans=[7])
        assert (port["kind"], "may not see their tags" in port["notes"][0]) == ("interface", True)
        assert crosses_both_ways(switch)

        run("ip link set near mtu 12000")
        run("ip link set far mtu 12000")
        port = wish(switch)
        assert port["kind"] == "xdp" or "Linux 6.6" in port["notes"][0]
        with tap() as near:
            near.send(frame(2, 10241))
        assert all(crosses_both_ways(switch, size) for size in (1792, 1793, 2049, 10240))
        assert switch.port(1)["lost"]["rx_too_long"] == 1
    assert "xdp" not in run("ip link show far")


@in_own_network_as_root
def test_every_queue_is_served_and_a_killed_switch_leaves_no_program():
    run("ip link add near numtxqueues 3 numrxqueues 3 up type veth peer name far numtxqueues 3 numrxqueues 3")
    run("ethtool -L near tx 1")
    run("ethtool -L far rx 1")
    switch = Softswitch("--port=1=far", "--xdp", "--workers=2", wires=[2])
    with Client(switch.address, "tables"):
        assert "only 1 of the 2 workers" in by_xdp(switch)["notes"][0]
        assert crosses_both_ways(switch)

        run("ethtool -L far rx 3")
        run("ethtool -L near tx 3")
        switch.port(1, lambda port: port["kind"] == "xdp" and not port["notes"])
        flows = [bytes(TO_PORT_2 / IP(src="192.0.2.1", dst="192.0.2.2") / UDP(sport=n)) for n in range(60)]
        with tap() as near:
            for flow in flows:
                near.send(flow)
        assert {switch.wires[2].recv(65536) for _ in flows} == set(flows)
        served = [line for line in run("ethtool -S far").splitlines() if "_xdp_redirect" in line]
        assert len(served) == 3 and not any(line.endswith(" 0") for line in served)
        os.kill(switch.datapath_pid(), signal.SIGKILL)
    switch.process.kill()
    switch.process.communicate()
    eventually(lambda: run("ip link show far"), lambda text: "xdp" not in text)
    with Softswitch("--port=1=xdp:far") as second:
        by_xdp(second)


@in_own_network_as_root
def test_checksums_that_a_veths_far_end_left_are_finished_and_wrong_ones_stay():
    hosts = {1: Host(), 3: Host()}
    for n, host in hosts.items():
        run(f"ip link add far{n} type veth peer name near address 06:0{n}:00:00:00:00 netns {host.id}")
        host.call(run, "ip link set near up")
        for network, flags in (("192.0.2.", ""), ("2001:db8::", "nodad")):
            host.call(run, f"ip address add {network}{n}/24 dev near {flags}")
            host.call(run, f"ip neighbour add {network}{4 - n} lladdr 06:0{4 - n}:00:00:00:00 dev near")
    content = random.Random(3).randbytes(3_000_001)
    with (
        Softswitch("--port=1=xdp:far1", "--port=3=xdp:far3", wires=[2]) as switch,
        Client(switch.address, "tables"),
    ):
        by_xdp(switch, 1), by_xdp(switch, 3)
        for family, address in ((socket.AF_INET, "192.0.2.1"), (socket.AF_INET6, "2001:db8::1")):
            with (
                hosts[1].call(socket.create_server, (address, 80), family=family) as server,
                hosts[3].call(socket.create_connection, (address, 80), PATIENCE) as client,
                server.accept()[0] as served,
                ThreadPoolExecutor() as pool,
            ):
                pool.submit(served.sendall, content)
                assert client.makefile("rb").read(len(content)) == content

        inner, tunnel = IP(src="192.0.2.1", dst="192.0.2.2"), Dot1Q(vlan=7) / IPv6(src="::1", dst="::2")
        pseudo_header = (0xC000 + 0x0201 + 0xC000 + 0x0202 + socket.IPPROTO_UDP + 11) % 0xFFFF
        cases = [
            (UDP(chksum=pseudo_header), UDP()),
            *((each, each) for each in (UDP(chksum=0), TCP(chksum=7))),
        ]
        with hosts[1].call(tap) as near:
            for sent, wanted in cases:
                near.send(bytes(TO_PORT_2 / tunnel / inner / sent / b"odd"))
                assert switch.wires[2].recv(65536) == bytes(TO_PORT_2 / tunnel / inner / wanted / b"odd")


@in_own_network
def test_without_the_right_to_load_a_program_a_port_says_so_and_forwards():
    cable()
    run("ip link add link far name stacked type macvlan")
    with (
        Softswitch("--port=1=xdp:far", "--port=3=xdp:stacked", wires=[2]) as switch,
        Client(switch.address, "tables"),
    ):
        port = switch.port(1, lambda port: port["link"])
        assert port["kind"] == "interface"
        assert port["notes"][0].startswith("AF_PACKET stands in for AF_XDP: it needs root")
        assert "neither a NIC nor a veth" in switch.port(3)["notes"][0]
        assert crosses_both_ways(switch)
