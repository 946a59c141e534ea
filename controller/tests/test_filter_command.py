"""`lwaftr filter check` and `lwaftr filter bench`."""

import json
import random
import struct
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from filter_samples import ethernet, libpcap_verdicts, random_frame

from lwaftr._cli.filter import command
from lwaftr._domain import InputError, LwaftrError
from lwaftr._filters import Kind, kind_of
from lwaftr._filters.key import IPV4_KEY, IPV6_KEY
from lwaftr._formats import load_target
from lwaftr._packets import write_frames
from lwaftr._tables import load_pipeline
from lwaftr_traffic._filter_bench import measure, workloads

RNG = random.Random(5)
WHOLE = [random_frame(RNG, ipv6=number % 2) for number in range(60)]
UNSEEN = [ethernet(RNG, 0x88CC, bytes(50)), WHOLE[0][:20], WHOLE[1][:57], b"\0" * 5]
TEXT = "tcp or arp or ip6[7] > 60"


def lwaftr_filter(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def capture(tmp_path):
    tagged = [frame[:12] + b"\x81\x00\x00\x07" + frame[12:] for frame in WHOLE[30:]]
    write_frames(tmp_path / "in.pcap", WHOLE[:30] + tagged + UNSEEN)
    return tmp_path / "in.pcap"


def test_check_prints_rows_and_warnings():
    result = lwaftr_filter("check", "--slot", "ipv4-egress", "ip and not src net 10.0.0.0/8")
    assert [line.strip() for line in result.stdout.splitlines()[1:]] == [
        "1  deny ARP",
        "2  deny IPv4, src 10.0.0.0/8",
        "everything else passes",
    ]
    assert result.stdout.startswith("ipv4-egress: 2 of ")
    assert "ipv4-egress: the filter blocks every ARP request" in result.stderr


def test_check_says_which_packets_pass(capture):
    lines = lwaftr_filter("check", TEXT, capture).stdout.splitlines()
    verdicts = libpcap_verdicts(TEXT, WHOLE)
    said = [line.split()[2] for line in lines if line.startswith("packet ")]
    assert said == ["passes" if verdict else "denied" for verdict in verdicts] + ["never"] * 4
    assert lines[-1] == f"64 packets: {sum(verdicts)} passed, {60 - sum(verdicts)} denied, 4 not seen"


@pytest.mark.parametrize(
    ("text", "snap", "verdict"),
    [
        ("udp or arp", 34, "passes"),
        ("len = 442 and dst port 5200", 38, "passes"),
        ("len < 100", 96, "denied"),
        ("not dst port 7", 36, "denied"),
        ("udp or dst port 7", 36, "passes"),
    ],
)
def test_check_gives_a_snapped_packet_the_verdict_of_tcpdump(tmp_path, text, snap, verdict):
    frame = (
        bytes(12) + bytes.fromhex("0800 450001ac 00000000 40110000 c6336407 c0000202 00351450") + bytes(404)
    )
    write_frames(tmp_path / "in.pcap", [])
    with (tmp_path / "in.pcap").open("ab") as file:
        file.write(struct.pack("<4I", 0, 0, snap, len(frame)) + frame[:snap])
    assert f"packet 1: {verdict}" in lwaftr_filter("check", text, tmp_path / "in.pcap").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_check_reads_a_file_as_editors_save_it(tmp_path, encoding, newline):
    path = tmp_path / "rules.pf"
    path.write_text("# caf\xe9\nnot\xa0tcp\t\n\nnot udp # too", encoding=encoding, newline=newline)
    assert lwaftr_filter("check", "-F", path).stdout == lwaftr_filter("check", "not tcp and not udp").stdout


def test_check_names_the_file_and_line(tmp_path):
    (tmp_path / "rules.pf").write_text("not tcp\nnot host www\n")
    with pytest.raises(InputError, match=r"rules\.pf:2: filter clause `host www`"):
        lwaftr_filter("check", "-F", tmp_path / "rules.pf")


def test_the_generated_workloads_are_what_their_names_say():
    captures = dict(workloads.generate(3000))
    assert {kind_of(frame) for frames in captures.values() for frame in frames} == {Kind.IPV4, Kind.IPV6}
    assert all(libpcap_verdicts("tcp port 5555", captures["bulk TCP"]))
    assert all(libpcap_verdicts("icmp and len = 60", captures["ping flood"]))
    for text in ("tcp src port 80", "tcp dst port 443", "udp port 53", "ip6", "arp"):
        assert 0 < sum(libpcap_verdicts(text, captures["web server"])) < 2000, text


def test_bench_counts_the_same_matches_in_both_engines(capture):
    result = lwaftr_filter(
        "bench", "--json", "-D", 0.02, "-e", TEXT, "-e", "not tcp\nnot udp", "-e", "", capture
    )
    (report,) = json.loads(result.stdout)["captures"]
    assert (report["packets"], report["left_out"]) == (60, {Kind.FOREIGN: 1, Kind.MALFORMED: 2})
    assert "packet 64 is left out: shorter than an Ethernet header" in result.stderr
    for found, text in zip(report["results"], (TEXT, "not tcp and not udp", ""), strict=True):
        assert found["libpcap_matches"] == found["acl_matches"] == sum(libpcap_verdicts(text, WHOLE))
        assert found["libpcap_mpps"] > 0


def test_bench_fails_if_the_engines_differ(capture, monkeypatch):
    prepare = measure.prepare_filter
    monkeypatch.setattr(measure, "prepare_filter", lambda *given: replace(prepare(*given), pflang="len < 0"))
    with pytest.raises(LwaftrError, match="libpcap passes 0 packets and the ACL 60"):
        lwaftr_filter("bench", "-D", 0.02, "-e", "", capture)


def test_bench_refuses_a_capture_that_no_filter_would_see(tmp_path):
    write_frames(tmp_path / "other.pcap", UNSEEN)
    with pytest.raises(InputError, match=r"other\.pcap: no packet"):
        lwaftr_filter("bench", "-e", "", tmp_path / "other.pcap")


@pytest.mark.parametrize(
    "target", [measure.bench_target(), load_target("softswitch")], ids=["bench", "lwaftr"]
)
def test_the_compiled_tables_have_the_compilers_keys(target):
    tables = [table for table in load_pipeline(target).p4info.tables if table.preamble.name.endswith(".acl")]
    assert len(tables) >= 2
    for table in tables:
        key = IPV6_KEY if table.preamble.name.startswith("ipv6") else IPV4_KEY
        assert {field.name: field.bitwidth for field in table.match_fields} == {"bank": 1} | key.widths


def test_the_bench_program_is_not_stale():
    sources = Path(__file__).parents[2] / "p4src"
    check = [sys.executable, "build_filter_bench.py", "--stale"]
    result = subprocess.run(check, cwd=sources, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
