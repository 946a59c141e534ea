"""`lwaftr explain`, on the example configuration and on the slow path's small network."""

import subprocess
import sys
from ipaddress import IPv4Address
from pathlib import Path

import pytest
from scapy.layers.inet import ICMP, IP, fragment
from scapy.layers.l2 import Dot1Q, Ether
from slowpath_support import (
    ALICE,
    BOB,
    CAROL,
    MAC4,
    OTHER_BR,
    OWN4,
    SERVER,
    SHARED,
    SPREAD,
    WHOLE,
    Modelled,
    bindings,
    from_b4,
    from_internet,
    settings,
    udp_in,
    udp_out,
)

from lwaftr._domain import FilterSlot
from lwaftr._explain import explain_frames, explain_port
from lwaftr._packets import write_frames

EXAMPLE = Path(__file__).parents[2] / "examples" / "lwaftr.toml"


def explain(*arguments):
    command = [sys.executable, "-m", "lwaftr", "explain", EXAMPLE, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("address", "port", "words"),
    [
        (SHARED, 2048, "ports  2048-3071"),
        (WHOLE, None, "ports  0-65535"),
        (SPREAD, 1024, "ports  1024-1087, 2048-2111, 3072-3135 and 60 more ranges"),
        (SPREAD, 30, "excludes the ports below 1024"),
        (SHARED, 9000, "PSID 8, which is not bound"),
        (SHARED, None, "shared by port"),
        (SERVER, 80, "not in the binding table"),
    ],
)
def test_a_port_is_explained(address, port, words):
    assert words in explain_port(settings(), bindings(), int(IPv4Address(address)), port).lines[-1]


@pytest.mark.parametrize(
    ("frames", "psid", "forwarded", "words"),
    [
        ([from_internet(udp_in())], 1, True, "encapsulated: UDP"),
        ([from_b4(ALICE, udp_out(dst=SHARED, dport=2500))], 2, True, "hairpinned"),
        ([from_b4(BOB, udp_out())], 1, False, f"comes from {BOB}, which is not that B4"),
        ([from_b4(ALICE, udp_out(), OTHER_BR)], 1, False, "sent: ICMPv6 1/5"),
        ([from_b4(ALICE, udp_out(ttl=1))], 1, False, "answer: ICMP 11/0"),
        ([from_b4(ALICE, udp_out(frag=9))], 1, True, "decapsulated"),
        ([from_internet(udp_in(2023))], None, False, "ipv4-ingress filter: row 1, deny"),
        ([from_b4(ALICE, udp_out(dport=25))], 1, False, "the egress filter denies it"),
        ([from_internet(IP(src=SERVER, dst=SHARED) / ICMP(type=3) / udp_out(2500))], 2, True, "port 2500"),
        ([from_internet(IP(src=SERVER, dst=OWN4) / ICMP())], None, False, "sent: ICMP 0/0"),
        ([from_internet(part) for part in fragment(udp_in(size=2000), 1480)], 1, True, "and fragmented"),
        ([from_internet(udp_in(size=20, flags="MF"))], None, False, "counted as drop-ipv4-frag-invalid"),
        ([from_internet(udp_in(size=16, flags="MF"))], None, False, "held until"),
        ([bytes(Ether(src=MAC4, dst=MAC4) / Dot1Q(vlan=5) / udp_in())], None, False, "it has VLAN 5"),
        ([from_internet(IP(src="198.51.100.9", dst=OWN4) / ICMP())], None, False, "not sent, as the egress"),
        ([from_b4(ALICE, udp_out(frag=9, ttl=1))], 1, False, "dropped: its TTL runs out"),
        ([bytes(Ether(src=MAC4, dst=MAC4) / Dot1Q(vlan=0, prio=5) / udp_in())], 1, True, "encapsulated"),
        ([from_b4(CAROL, udp_out(frag=9))], None, False, "counted as drop-no-source-softwire-ipv6"),
        ([bytes(13)], None, False, "a malformed packet, 13 bytes"),
    ],
    ids=range(19),
)
def test_a_packet_is_explained(frames, psid, forwarded, words):
    filters = {
        FilterSlot.IPV4_INGRESS: "not udp dst port 2023",
        FilterSlot.IPV4_EGRESS: "not (port 25 or host 198.51.100.9)",
    }
    context = Modelled(settings(filters=filters)).context
    *_, last = explain_frames(
        context.settings,
        context.instance,
        context.bindings,
        context.filters,
        [(0, frame) for frame in frames],
    )
    assert words in "\n".join(last.lines)
    assert (last.softwire and last.softwire.psid, last.forwarded) == (psid, forwarded)


def test_a_ping_that_snabb_looks_up_as_port_0_names_the_setting():
    configured, frame = settings("snabb"), from_internet(IP(src=SERVER, dst=SHARED) / ICMP(id=1500))
    (shown,) = explain_frames(configured, configured.instances[0], bindings(), {}, [(0, frame)])
    assert "as port 0: echo_by_identifier = true" in shown.lines[1]


def test_the_command_takes_a_port():
    done = explain("192.0.2.10:2050")
    assert (done.returncode, done.stdout.splitlines()[1].split()) == (0, ["B4", "2001:db8:b4::a02"])


def test_the_command_takes_one_packet_of_a_capture(tmp_path):
    write_frames(tmp_path / "in.pcap", [from_internet(udp_in(port)) for port in (1500, 9000, 2500)])
    shown = explain("--pcap", tmp_path / "in.pcap", "--packet", "2").stdout
    assert shown.startswith("packet 2: UDP 198.51.100.7:7000 > 192.0.2.10:9000")
    assert "dropped: no softwire" in shown
    assert "packet 3" not in shown
    assert "the capture holds 3" in explain("--pcap", tmp_path / "in.pcap", "--packet", "4").stderr


@pytest.mark.parametrize("arguments", [(), ("192.0.2.300", "80"), ("192.0.2.1:99999",), ("--pcap", "absent")])
def test_bad_arguments_are_refused_without_a_traceback(arguments):
    done = explain(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
