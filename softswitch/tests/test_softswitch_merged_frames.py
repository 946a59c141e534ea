"""Frames that offloads have merged come out as the segments that a wire would have carried."""

import fcntl
import os
import random
import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest
from scapy.layers.inet import IP, TCP, UDP, IPOption_NOP
from scapy.layers.inet6 import IPv6, IPv6ExtHdrDestOpt, IPv6ExtHdrRouting
from scapy.layers.l2 import GRE, Dot1Q, Ether
from softswitch_network import Host, cable, in_own_network, run, tap
from softswitch_rig import PATIENCE, Client, Softswitch, losses

TCPV4, TCPV6, UDP_SEGMENT = 1, 4, 103
TUNSETIFF, TAP_WITH_OFFLOADS = 0x400454CA, 0x0002 | 0x1000 | 0x4000
TO_PORT_2 = Ether(dst="06:02:00:00:00:00", src="02:00:00:00:00:09")
V4, V6 = IP(src="192.0.2.1", dst="192.0.2.2", flags="DF"), IPv6(src="2001:db8::1", dst="2001:db8::2")
CARRIERS = [
    (TCPV4, V4),
    (TCPV6, V6),
    (TCPV4, V6 / V4),
    (TCPV4, Dot1Q(vlan=7) / V6 / IPv6ExtHdrDestOpt() / V4),
    (TCPV4, Dot1Q(vlan=7) / Dot1Q(vlan=8) / V4),
]


def segments(carrier, transport, payload, size):
    """What should come out, by scapy's arithmetic."""
    pieces = [payload[at : at + size] for at in range(0, len(payload), size)]
    for number, piece in enumerate(pieces):
        packet = TO_PORT_2 / carrier / transport / piece
        if IP in packet:
            packet[IP].id += number
        if TCP in packet:
            packet[TCP].seq = (transport.seq + number * size) % 2**32
            unwanted = (0x80 if number else 0) | (0x09 if number < len(pieces) - 1 else 0)
            packet[TCP].flags = int(transport.flags) & ~unwanted
        yield bytes(packet)


def merged(kind, carrier, transport, payload, size):
    start, field = len(TO_PORT_2 / carrier), 16 if TCP in transport else 6
    offloads = struct.pack("=BBHHHH", 1, kind, start + len(transport), size, start, field)
    return offloads + bytes(TO_PORT_2 / carrier / transport / payload)


@in_own_network
def test_merged_frames_are_cut_in_order_or_counted():
    if not os.access("/dev/net/tun", os.W_OK):
        pytest.skip("this needs /dev/net/tun")
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", b"far", TAP_WITH_OFFLOADS))
    payload = random.Random(1).randbytes(65000)
    tcp = TCP(seq=2**32 - 2000, flags="APFC", options=[("Timestamp", (1, 2))])
    cases = [
        (kind, carrier, tcp, payload[:length], 1399) for kind, carrier in CARRIERS for length in (2798, 65000)
    ]
    cases.append(
        (TCPV4, IP(src="192.0.2.1", dst="192.0.2.2", options=[IPOption_NOP()] * 4), tcp, payload[:3000], 9)
    )
    with Softswitch("--port=1=far", wires=[2], sanitize=True) as switch, Client(switch.address, "tables"):
        plain = bytes(TO_PORT_2 / V4 / UDP() / b"plain")
        for case in cases:
            os.write(device, merged(*case))
            os.write(device, bytes(10) + plain)
            expected = [*segments(*case[1:]), plain]
            assert [switch.wires[2].recv(65536) for _ in expected] == expected
        assert losses(switch.port(1)) == {}

        for kind, carrier, size in (
            (TCPV4, V4 / GRE() / V4, 1000),
            (TCPV6, V6 / IPv6ExtHdrRouting(addresses=["2001:db8::3"]), 1000),
            (TCPV4, V4, 20000),
        ):
            os.write(device, merged(kind, carrier, tcp, payload, size))
        port = switch.port(1, lambda port: port["lost"]["rx_merged"] == 3)
        assert "ethtool" in port["losing"]["rx_merged"]


@in_own_network
def test_tunnelled_segments_that_gro_merges_come_out_as_they_were_sent():
    cable()
    with Softswitch("--port=1=far", wires=[2]) as switch, Client(switch.address, "tables"), tap() as near:
        run("ethtool -K far gro on")
        run("ethtool -K near tso off")
        assert "ethtool -K far rx-gro off" in switch.port(1)["notes"][0]
        sent = list(segments(V6 / V4, TCP(flags="AP"), random.Random(2).randbytes(30500), 1000))
        with tap("far") as witness:
            # GRO merges what arrives together, so a queue holds the frames until the last is sent.
            run("tc qdisc add dev near root handle 1 tbf rate 8bit burst 1500 limit 1mb")
            for frame in sent[:-1]:
                near.send(frame)
            run("tc qdisc change dev near root handle 1 tbf rate 10gbit burst 1mb limit 1mb")
            near.send(sent[-1])
            assert len(witness.recv(65536)) < len(witness.recv(65536))
        assert [switch.wires[2].recv(65536) for _ in sent] == sent


@pytest.mark.parametrize(
    ("family", "network"), [(socket.AF_INET, "192.0.2."), (socket.AF_INET6, "2001:db8::")]
)
@in_own_network
def test_hosts_with_default_offloads_lose_nothing_to_merging(family, network):
    hosts = {1: Host(), 2: Host()}
    for n, host in hosts.items():
        run(f"ip link add far{n} type veth peer name near address 06:0{n}:00:00:00:00 netns {host.id}")
        host.call(run, f"ip address add {network}{n}/24 dev near" + " nodad" * (family == socket.AF_INET6))
        host.call(run, "ip link set near up")
        host.call(run, f"ip neighbour add {network}{3 - n} lladdr 06:0{3 - n}:00:00:00:00 dev near")
    content = random.Random(3).randbytes(20_000_000)
    with (
        Softswitch("--port=1=far1", "--port=2=far2") as switch,
        Client(switch.address, "tables"),
        hosts[1].call(socket.create_server, (f"{network}1", 80), family=family) as server,
        hosts[2].call(socket.create_connection, (f"{network}1", 80), PATIENCE) as client,
        server.accept()[0] as served,
        ThreadPoolExecutor() as pool,
    ):
        pool.submit(served.sendall, content)
        assert client.makefile("rb").read(len(content)) == content
        port = switch.port(1)
        assert port["lost"]["rx_merged"] == 0
        sent_merged = int(hosts[1].call(run, "grep near /proc/self/net/dev").split()[10])
        assert port["rx_packets"] > 2 * sent_merged

        with (
            hosts[1].call(socket.socket, family, socket.SOCK_DGRAM) as sender,
            hosts[2].call(socket.socket, family, socket.SOCK_DGRAM) as receiver,
        ):
            receiver.bind((f"{network}2", 443))
            receiver.settimeout(PATIENCE)
            sender.setsockopt(socket.SOL_UDP, UDP_SEGMENT, 1200)
            sender.sendto(content[:3000], (f"{network}2", 443))
            assert [receiver.recv(65536) for _ in range(3)] == [
                content[:1200],
                content[1200:2400],
                content[2400:3000],
            ]
