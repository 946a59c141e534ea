"""The real generators, on veths, against the toy lwAFTR of traffic_mock.py."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import traffic_mock
from traffic_support import (
    CONF,
    LEFT,
    LWAFTR,
    RIGHT,
    lwaftr,
    require_namespaces,
    require_trex,
    rows_in,
    workload,
)

from lwaftr._formats import load
from lwaftr._packets import write_frames
from lwaftr_traffic._plan import both_ways, make_plan

HOST_PORTS = ("--conf", CONF, "--v4", "load4", "--v6", "load6")
TREX_PORTS = ("--conf", CONF, "--v4", "trex:0", "--v6", "trex:1")
ONE_STEP = ("-p", "constant", "-b", "400pps", "-D", "0.5")


def mock(fault, generator="host"):
    require_namespaces()
    if generator == "trex":
        require_trex()
    return [sys.executable, traffic_mock.__file__, fault, generator]


def measured(tmp_path, prefix, *arguments):
    result = lwaftr(*arguments, "--json", tmp_path / "out.json", prefix=prefix)
    assert result.returncode == 0, result.stderr
    return rows_in(tmp_path / "out.json")


@pytest.mark.parametrize("sanitize", ["0", "1"], ids=["plain", "sanitized"])
def test_captures_come_back_whole(tmp_path, monkeypatch, sanitize):
    monkeypatch.setenv("LWAFTR_SANITIZE", sanitize)
    traffic = workload("imix", 24)
    write_frames(tmp_path / "4", traffic.v4)
    write_frames(tmp_path / "6", traffic.v6 * 2)
    streams = (tmp_path / "4", "v4", "v4", "load4", tmp_path / "6", "v6", "v6", "load6")
    rows = measured(tmp_path, mock("none"), "loadtest", *ONE_STEP, "--report", tmp_path, *streams)
    for row, growth in zip(rows, (40, -40), strict=True):
        assert 0 < row["rx_packets"] == row["tx_packets"] <= 200
        assert row["rx_bytes"] == row["tx_bytes"] + growth * row["tx_packets"]
        assert row["wrong_packets"] == 0
        assert 0 < row["latency_p50_us"] <= row["latency_p99_us"]
    assert (tmp_path / "loss.png").exists()


def test_only_right_answers_count(tmp_path):
    encap, decap = measured(tmp_path, mock("mixed"), "loadtest", *ONE_STEP, *HOST_PORTS)
    assert encap["lost_packets"] == encap["wrong_packets"] == pytest.approx(encap["tx_packets"] / 4, abs=1)
    assert decap["lost_packets"] == 0


def test_duplicates_count_once(tmp_path):
    encap, _ = measured(tmp_path, mock("duplicate"), "loadtest", *ONE_STEP, *HOST_PORTS)
    assert encap["rx_packets"] == encap["tx_packets"]
    assert encap["wrong_packets"] == pytest.approx(encap["tx_packets"] / 4, abs=2)


@pytest.mark.parametrize("fault", traffic_mock.FAULTS)
def test_the_check_of_trexs_sample_agrees(fault):
    traffic = workload()
    plan = make_plan(both_ways(traffic.v4, traffic.v6, LEFT, RIGHT), (traffic.settings, load(CONF).bindings))
    sent, answer = traffic.v4[0], plan.streams[0].answers[0]
    arrivals = traffic_mock.FAULTS[fault](sent, traffic_mock.encapsulated(sent))
    right = any(side == 6 and answer.accepts(sent, frame) for side, frame in arrivals)
    assert right == (fault in ("none", "duplicate"))


def test_the_limit_is_found_for_each_size_on_a_stick(tmp_path):
    options = ("-b", "400pps", "-D", "0.2", "--size", "min", "--size", "1000", "--on-a-stick", "load4")
    rows = measured(tmp_path, mock("stick"), "find-limit", "--conf", CONF, *options)
    assert [row["frame_bytes"] for row in rows] == [60, 82, 1000, 1000]
    assert all(row["mpps"] > 0 and row["latency_p50_us"] <= row["latency_max_us"] for row in rows)


def test_a_device_that_dies_is_named_and_its_steps_are_kept(tmp_path):
    ramp = ("-b", "2kpps", "-s", "200pps", "-D", "0.3", "--json", tmp_path / "out.json")
    result = lwaftr("loadtest", *ramp, *HOST_PORTS, prefix=mock("die"))
    assert result.returncode == 1
    assert "the device has stopped forwarding" in result.stderr
    rows = rows_in(tmp_path / "out.json")
    assert (rows[0]["lost_percent"], rows[-1]["lost_percent"]) == (0, 100)


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def ramp_under_way(tmp_path):
    """A long ramp whose first step is over, and the process id of its generator."""
    arguments = (
        "loadtest",
        "-b",
        "2kpps",
        "-s",
        "50pps",
        "-D",
        "0.5",
        "--json",
        tmp_path / "out.json",
        *HOST_PORTS,
    )
    command = [*mock("none"), *LWAFTR, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stdout.readline().startswith("Applying")
    (loadtest,) = children(process.pid)
    (generator,) = children(loadtest)
    return process, generator


def test_an_interruption_keeps_the_steps_and_leaves_nothing(tmp_path):
    process, generator = ramp_under_way(tmp_path)
    process.terminate()
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    assert rows_in(tmp_path / "out.json")
    assert not Path(f"/proc/{generator}").exists()


def test_a_generator_that_dies_is_named(tmp_path):
    process, generator = ramp_under_way(tmp_path)
    os.kill(generator, signal.SIGKILL)
    assert "lwaftr: the generator was killed" in process.communicate()[1]
    assert rows_in(tmp_path / "out.json")


def test_a_stall_is_a_missed_rate_and_is_not_made_good(tmp_path):
    process, generator = ramp_under_way(tmp_path)
    for _ in range(4):
        time.sleep(0.1)
        os.kill(generator, signal.SIGSTOP)
        time.sleep(0.3)
        os.kill(generator, signal.SIGCONT)
    while not process.stdout.readline().startswith("Applying 0.300"):
        assert process.poll() is None
    process.terminate()
    process.communicate()
    assert min(row["offered_percent"] for row in rows_in(tmp_path / "out.json")) < 90


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--conf", CONF, "--v4", "missing0", "--v6", "missing1"), "missing0: no such interface"),
        (("--conf", CONF, "--on-a-stick", "ffff:ff:1f.7"), "no PCI device"),
        (("--conf", CONF, "--on-a-stick", "memif:missing.sock"), "no such socket"),
        (("--conf", CONF, "--v4", "trex:0", "--v6", "missing1"), "either every device"),
        (("--conf", CONF, "--on-a-stick", "missing0", "--csv", "missing/out.csv"), "cannot write there"),
        (("missing.pcap", "a", "a", "missing0"), "missing.pcap: cannot read"),
        (("missing.pcap", "a", "a"), "four arguments"),
        (("-D", "nan", *HOST_PORTS), "seconds"),
        ((), "give PCAP"),
    ],
)
def test_what_cannot_run_says_why(arguments, message, tmp_path):
    result = lwaftr("loadtest", *arguments, cwd=tmp_path)
    assert result.returncode
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_missing_trex_is_named(tmp_path):
    result = lwaftr("loadtest", *TREX_PORTS, env={"PATH": str(tmp_path)})
    assert (result.returncode, "TRex is not installed" in result.stderr) == (1, True)


def test_a_trex_client_that_cannot_be_imported_names_its_interpreter_and_the_way_out(tmp_path):
    (tmp_path / "automation/trex_control_plane/interactive").mkdir(parents=True)
    (other := tmp_path / "python").symlink_to(sys.executable)
    for python, words in ((other, f"cannot be imported by {other}"), (tmp_path / "none", "cannot start")):
        result = lwaftr("loadtest", *TREX_PORTS, env={"TREX_DIR": str(tmp_path), "TREX_PYTHON": str(python)})
        assert result.returncode == 1 and words in result.stderr and "Traceback" not in result.stderr
        assert ("TREX_PYTHON" in result.stderr) == (python == other)


def test_trex_counts_what_is_lost(tmp_path):
    encap, decap = measured(tmp_path, mock("drop", "trex"), "loadtest", *ONE_STEP, *TREX_PORTS)
    assert 0 < encap["lost_packets"] == pytest.approx(encap["tx_packets"] / 4, abs=1)
    assert 0 < decap["rx_packets"] == decap["tx_packets"]


def test_trex_refuses_to_count_wrong_answers():
    result = lwaftr("loadtest", *ONE_STEP, *TREX_PORTS, prefix=mock("subscriber", "trex"))
    assert (result.returncode, "got a wrong answer" in result.stderr) == (1, True)
