"""`lwaftr check` and `lwaftr bench` as a user calls them, on the real softswitch."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from scapy.layers.inet import IP, UDP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import CookedLinuxV2, Ether
from scapy.utils import wrpcap

from lwaftr._packets import read_capture, write_frames

CONF = """
softwire-config {
  binding-table {
    softwire { ipv4 192.0.2.2; psid 5; b4-ipv6 2001:db8::5; br-address 2001:db8::1;
               port-set { psid-length 6; } }
  }
  external-interface { generate-icmp-errors false; }
  instance {
    device test;
    queue {
      id 0;
      external-interface { ip 203.0.113.1; mac 02:00:00:00:04:01; next-hop { mac 02:00:00:00:04:02; } }
      internal-interface { ip 2001:db8::2; mac 02:00:00:00:06:01; next-hop { mac 02:00:00:00:06:02; } }
    }
  }
}
"""
ANY = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
UP = IP(src="192.0.2.2", dst="198.51.100.7") / UDP(sport=5200, dport=9) / bytes(30)


def down(port=5200, ttl=64):
    return IP(src="198.51.100.7", dst="192.0.2.2", ttl=ttl) / UDP(sport=9, dport=port) / bytes(30)


@pytest.fixture
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    (folder / "tmp").mkdir()
    (folder / "a.conf").write_text(CONF)
    write_frames(folder / "v4.pcap", [bytes(ANY / down())])
    write_frames(folder / "mixed.pcap", [bytes(ANY / down()), bytes(ANY / down(port=80))])
    write_frames(folder / "v6.pcap", [bytes(ANY / IPv6(src="2001:db8::5", dst="2001:db8::1") / UP)])
    return folder


def start(folder, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "lwaftr", *arguments],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder / "tmp")} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def lwaftr(folder, *arguments, **environment):
    process = start(folder, *arguments, **environment)
    output, errors = process.communicate(timeout=300)
    assert "Traceback" not in errors
    assert not list((folder / "tmp").iterdir())
    return process.returncode, output, errors


@pytest.mark.parametrize("options", [(), ("--on-a-stick",)])
def test_check_writes_both_captures_and_the_counters(folder, options):
    files = ("a.conf", "mixed.pcap", "v6.pcap", "o4.pcap", "o6.pcap")
    assert lwaftr(folder, "check", *options, "--counters", "c.json", *files)[0] == 0
    tunnel = Ether(src="02:00:00:00:06:01", dst="02:00:00:00:06:02") / IPv6(
        src="2001:db8::1", dst="2001:db8::5", hlim=255
    )
    assert read_capture(folder / "o6.pcap").frames == [bytes(tunnel / down(ttl=63))]
    assert read_capture(folder / "o4.pcap").frames == [
        bytes(Ether(src="02:00:00:00:04:01", dst="02:00:00:00:04:02") / UP)
    ]
    counters = json.loads((folder / "c.json").read_text())
    assert counters["in-ipv4-packets"] == 2
    assert counters["drop-no-dest-softwire-ipv4-packets"] == 1
    assert counters["out-ipv6-bytes"] == len(tunnel / down())
    assert counters["hairpin-ipv4-packets"] == 0


def test_an_mtu_over_the_longest_frame_forwards_what_fits(folder):
    jumbo = "external-interface { mtu 9500; } internal-interface { mtu 9500; }"
    (folder / "a.conf").write_text(CONF.replace("external-interface { generate-icmp-errors false; }", jumbo))
    write_frames(folder / "v4.pcap", [bytes(ANY / down() / bytes(size - 58)) for size in (9158, 9200)])
    status, _, errors = lwaftr(folder, "check", "a.conf", "v4.pcap", "v6.pcap", "o4.pcap", "o6.pcap")
    assert status == 0
    assert "the IPv6 MTU of 9500 is lowered to 9198" in errors
    assert list(map(len, read_capture(folder / "o6.pcap").frames)) == [9212, 9206, 118]


def test_a_cooked_capture_with_a_merged_frame_is_checked_and_explained(folder):
    wrpcap(str(folder / "any.gz"), [CookedLinuxV2() / down() / bytes(size) for size in (14_000, 0)], gz=True)
    files = ("a.conf", "any.gz", "v6.pcap", "o4.pcap", "o6.pcap")
    status, _, errors = lwaftr(folder, "check", "--behaviour", "rfc", *files)
    assert status == 0
    assert "any.gz: packet 1 is left out" in errors
    assert [frame[54:] for frame in read_capture(folder / "o6.pcap").frames] == [bytes(down(ttl=63))]
    output = lwaftr(folder, "explain", "--behaviour", "rfc", "a.conf", "--pcap", "any.gz")[1]
    assert output.startswith("packet 2: UDP")
    assert "encapsulated" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("broken.conf v4.pcap v6.pcap o4 o6", "broken.conf:4:"),
        ("a.conf missing.pcap v6.pcap o4 o6", "missing.pcap: cannot read"),
        ("a.conf cut.pcap v6.pcap o4 o6", "cut.pcap: packet 1 is truncated"),
        ("a.conf v4.pcap v6.pcap v4.pcap o6", "v4.pcap: this input would be overwritten"),
        ("a.conf v4.pcap v6.pcap nowhere/o4 o6", "nowhere/o4: cannot write"),
        ("--target nonesuch a.conf v4.pcap v6.pcap o4 o6", "there is no target 'nonesuch'"),
    ],
)
def test_bad_input_is_named(folder, arguments, message):
    (folder / "broken.conf").write_text(CONF.replace("psid 5", "psid five"))
    (folder / "cut.pcap").write_bytes((folder / "v4.pcap").read_bytes()[:-3])
    status, _, errors = lwaftr(folder, "check", *arguments.split())
    assert status == 2
    assert message in errors


def test_a_missing_bmv2_says_how_to_install_it(folder):
    status, _, errors = lwaftr(folder, "bench", "--target", "bmv2", "a.conf", "v4.pcap", "v6.pcap", PATH="")
    assert status == 1
    assert "p4lang-bmv2" in errors


def test_bench_reports_rates_and_drops(folder):
    clean = json.loads(lwaftr(folder, "bench", "--json", "-D", "0.2", "a.conf", "v4.pcap", "v6.pcap")[1])
    assert clean["dropped_packets"] == 0
    assert clean["counters"]["in-ipv4-packets"] == clean["counters"]["out-ipv6-packets"] > 0
    assert {"encap_mpps", "decap_mpps", "intervals"} <= clean.keys()
    lossy = json.loads(lwaftr(folder, "bench", "--json", "-D", "0.2", "a.conf", "mixed.pcap", "v6.pcap")[1])
    assert lossy["dropped_packets"] == lossy["counters"]["drop-no-dest-softwire-ipv4-packets"] > 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_bench_leaves_nothing(folder, number):
    process = start(folder, "bench", "-D", "100", "a.conf", "v4.pcap", "v6.pcap")
    assert "Mpps" in process.stdout.readline()
    children = [
        child
        for task in Path(f"/proc/{process.pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    process.send_signal(number)
    _, errors = process.communicate(timeout=60)
    assert process.returncode != 0
    assert "Traceback" not in errors
    assert children
    assert not any(Path("/proc", child).exists() for child in children)
    assert not list((folder / "tmp").iterdir())
