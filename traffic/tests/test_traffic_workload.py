import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import pytest
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether
from traffic_support import CONF, LEFT, RIGHT, lwaftr, workload

from lwaftr._domain import PRESETS, BindingTable, FilterSlot, InputError, Softwire
from lwaftr._formats import load
from lwaftr._packets import read_capture, write_frames
from lwaftr_traffic import _frames
from lwaftr_traffic._devices import Device
from lwaftr_traffic._filter_sets import filter_set
from lwaftr_traffic._plan import Source, both_ways, make_plan
from lwaftr_traffic._workload import make_workload, parse_size

EXAMPLE = load(CONF)
LWAFTR = EXAMPLE.settings, EXAMPLE.bindings


@pytest.mark.parametrize(
    ("size", "v4", "v6"),
    [
        ("min", {60: 24}, {82: 24}),
        ("551", {551: 24}, {551: 24}),
        ("1500", {1500: 24}, {1500: 24}),
        ("imix", {60: 14, 590: 8, 1500: 2}, {82: 14, 590: 8, 1500: 2}),
    ],
)
def test_frames_have_the_size_asked_and_scapys_checksums(size, v4, v6):
    traffic = workload(size, 24)
    assert (Counter(map(len, traffic.v4)), Counter(map(len, traffic.v6))) == (v4, v6)
    for frame in traffic.v4 + traffic.v6:
        parsed = Ether(frame)
        del parsed[IP].chksum, parsed[IP].len, parsed[UDP].chksum, parsed[UDP].len
        assert bytes(parsed) == frame
    make_plan(both_ways(traffic.v4, traffic.v6, LEFT, RIGHT), (traffic.settings, EXAMPLE.bindings))


def test_five_thousand_flows_differ_and_reach_every_softwire():
    traffic = workload("min", 5000)
    assert len(set(traffic.v4)) == len(set(traffic.v6)) == 5000
    tunnels = {_frames.carried(frame).ends for frame in traffic.v6}
    assert tunnels == {_frames.tunnel_ends(softwire.b4, softwire.br) for softwire in EXAMPLE.bindings}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_port_layout_gets_a_port_of_its_own(preset):
    layouts = [(length, offset) for offset in range(16) for length in range(17 - offset)]
    table = BindingTable(Softwire(n + 1, 0, *layout, n + 1, 1) for n, layout in enumerate(layouts))
    settings = replace(EXAMPLE.settings, behaviour=PRESETS[preset])
    traffic = make_workload(settings, table, [100])
    plan = make_plan(both_ways(traffic.v4, traffic.v6, LEFT, RIGHT), (settings, table))
    assert len({answer.ends for answer in plan.streams[0].answers}) == len(layouts)


def test_frames_carry_the_vlan_tag():
    (instance,) = EXAMPLE.settings.instances
    tagged = replace(instance, ipv4=replace(instance.ipv4, vlan=0), ipv6=replace(instance.ipv6, vlan=6))
    traffic = make_workload(replace(EXAMPLE.settings, instances=(tagged,)), EXAMPLE.bindings, [100])
    assert (Ether(traffic.v4[0]).vlan, Ether(traffic.v6[0]).vlan) == (0, 6)


def test_large_frames_raise_the_mtu_or_are_cut():
    assert workload("1500").settings.ipv6.mtu == 1526
    cut = workload("1500", keep_mtus=True)
    assert (cut.cut, len(cut.v4[0]), len(cut.v6[0]), cut.settings.ipv6.mtu) == (True, 1474, 1500, 1500)


@pytest.mark.parametrize("size", ["59", "9001", "big", "", "-5", "1" * 5000])
def test_sizes_out_of_range_are_refused(size):
    with pytest.raises(InputError):
        parse_size(size)


def test_workloads_that_cannot_be_made_are_refused():
    with pytest.raises(InputError, match="no softwire"):
        make_workload(EXAMPLE.settings, BindingTable(), [60])
    with pytest.raises(InputError, match="limited"):
        workload("9000", 1_000_000)


@pytest.mark.parametrize(
    ("name", "clauses"),
    [("empty", 0), ("one", 4), ("800", 800), ("random", 800), ("2000", 8000), ("mixed", 800)],
)
def test_filter_sets_have_their_clauses_and_pass_the_traffic(name, clauses, tmp_path):
    traffic = workload("imix", 120)
    filters = traffic.with_filters(name).filters
    assert sum(len(set(source.text.splitlines())) for source in filters.values()) == clauses
    if not shutil.which("tcpdump"):
        pytest.skip("tcpdump is not installed")
    # An egress filter meets the same addresses as the ingress filter, swapped.
    swapped = [bytes(Ether(src=f.dst, dst=f.src) / f.payload) for f in map(Ether, traffic.v4 + traffic.v6)]
    write_frames(tmp_path / "in.pcap", traffic.v4 + traffic.v6 + swapped)
    for source in filters.values():
        terms = source.text.replace("not ", "").split("\nand ")
        for start in range(0, len(terms) if clauses else 0, 200):
            for text in {
                " or ".join(terms[start : start + 200]).replace("src", end) for end in ("src", "dst")
            }:
                command = ["tcpdump", "-Onr", "-", text]
                matched = subprocess.run(
                    command, input=(tmp_path / "in.pcap").read_bytes(), capture_output=True
                )
                assert (matched.returncode, matched.stdout) == (0, b""), matched.stderr


def test_filters_step_round_the_traffics_addresses():
    text = filter_set("one", {0xC0A8FF00, 0x010203040500})[FilterSlot.IPV4_INGRESS].text
    assert text == "not src host 192.168.255.1"


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (bytes(12) + b"\x08\x06" + bytes(46), "neither IPv4 nor"),
        (workload().v4[0][:100], "neither IPv4 nor"),
        (b"", "neither IPv4 nor"),
        (
            bytes(Ether(src="2:0:0:0:0:1", dst="2:0:0:0:0:2") / IP(src="1.1.1.1", dst="2.2.2.2") / UDP()),
            "no softwire",
        ),
        (workload("1500").v4[0], "fragmented"),
        (workload().v6[0][:22] + bytes(16) + workload().v6[0][38:], "tunnel of"),
    ],
    ids=["arp", "cut", "empty", "unbound", "long", "spoofed"],
)
def test_traffic_that_would_pass_for_loss_is_refused(frame, cause):
    with pytest.raises(InputError, match=f"x.pcap: packet 2 .*{cause}"):
        make_plan([Source([workload().v4[0], frame], "a", "a", LEFT, "x.pcap")], LWAFTR)


def test_a_hairpin_is_due_back_in_the_other_subscribers_tunnel():
    first, second = (_frames.carried(frame) for frame in workload().v6[:2])
    packet = first.packet[:16] + second.packet[12:16] + first.packet[20:22] + second.packet[20:22]
    frame = _frames.ethernet(
        bytes(6), bytes(6), None, _frames.tunnelled(first.ends, packet + first.packet[24:])
    )
    (answer,) = make_plan(both_ways(workload().v4, [frame], LEFT, RIGHT), LWAFTR).streams[1].answers
    assert (answer.version, answer.port, answer.ends) == (6, 1, second.ends[16:] + second.ends[:16])


def test_devices_are_told_apart():
    assert Device.parse("02:00.1") == Device("nic", "0000:02:00.1")
    assert Device.parse("memif:/a/b,id=3") == Device("memif", "/a/b", 3)
    assert Device.parse("trex:1") == Device("trex", "", 1)
    for text in ("eth0,qpairs=2", "memif:/a,role=server", "memif:/" + "a" * 200, ""):
        with pytest.raises(InputError):
            Device.parse(text)


def test_the_command_writes_configurations_that_load(tmp_path):
    for _ in range(2):
        result = lwaftr("workload", "--out", tmp_path, "--size", "min", "--flows", 50, CONF)
        assert result.returncode == 0, result.stderr
    assert len(read_capture(tmp_path / "v6.pcap").packets) == 50
    assert [len(load(tmp_path / f"{name}.toml").settings.filters) for name in ("none", "one", "800")] == [
        0,
        4,
        4,
    ]


def test_the_command_spares_files_that_are_not_a_workloads(tmp_path):
    (tmp_path / "none.csv").write_text("precious")
    result = lwaftr("workload", "--out", tmp_path, CONF)
    assert (result.returncode, [path.read_text() for path in tmp_path.iterdir()]) == (2, ["precious"])
