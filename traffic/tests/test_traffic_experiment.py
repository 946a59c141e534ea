"""The commands against the real targets, at loads so low that a busy machine does not matter."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
import traffic_passthrough
from traffic_support import CONF, lwaftr, require_namespaces, require_trex, rows_in, workload

from lwaftr._domain import LwaftrError
from lwaftr_traffic import _lab
from lwaftr_traffic._generators import GeneratorOptions, open_generator, warm_up
from lwaftr_traffic._plan import both_ways, make_plan
from lwaftr_traffic._rates import Load, Stage
from lwaftr_traffic._steps import measure

GENTLE = ("--quick", "-b", "100pps", "-s", "100pps", "-D", "0.2")


def experiment(out, *options):
    result = lwaftr("experiment", *GENTLE, "--out", out, *options, CONF)
    assert result.returncode == 0, result.stderr
    assert f"Report: {out}/report.html" in result.stdout
    rows = rows_in(out / "ramp.json")
    assert sum(row["rx_packets"] for row in rows) > 0
    assert not any(row["wrong_packets"] for row in rows)
    assert f" of {sum(row['tx_packets'] for row in rows):,} packets, sent at" in result.stdout
    return rows


def test_the_softswitch_and_its_baseline_on_a_stick(tmp_path):
    rows = experiment(
        tmp_path, "--filters", "mixed", "--baseline", "--topology", "stick", "--bench-runs", "1"
    )
    assert {(row["case"], row["stream"], row["phase"]) for row in rows} == {
        (case, stream, phase)
        for case in ("mixed masks", "pass-through")
        for stream in ("encap", "decap")
        for phase in ("up", "down")
    }
    (run,) = json.loads((tmp_path / "bench.json").read_text())["mixed masks"]
    assert run["dropped_packets"] == 0
    assert {path.name for path in tmp_path.glob("*.png")} == {
        "rate-on-a-stick.png",
        "loss-on-a-stick.png",
        "impact.png",
    }


@pytest.mark.parametrize("generator", ["host", "trex"])
def test_bmv2(generator, tmp_path):
    if not shutil.which("simple_switch_grpc"):
        pytest.skip("BMv2 is not installed")
    require_namespaces()
    if generator == "trex":
        require_trex()
    rows = experiment(tmp_path, "--target", "bmv2", "--generator", generator, "--filters", "800")
    assert [row["stream"] for row in rows] == ["encap", "decap"] * 2


def test_memif_wraps_its_rings_reconnects_and_notices_the_device_going():
    with tempfile.TemporaryDirectory() as name:
        ends = [cable.generator for cable in _lab.memif_cables(Path(name))]
        traffic = workload("imix", 36)
        plan = make_plan(both_ways(traffic.v4, traffic.v6, *ends), unchanged=True)
        stage = Stage(Load(200_000, "pps"), "constant")
        with _lab.running_device(None, "softswitch", ends, None, Path(name)) as device:
            with open_generator(plan, GeneratorOptions()) as generator:
                warm_up(generator, stage.load)
            with open_generator(plan, GeneratorOptions()) as generator:
                answers = 0
                for _ in range(200):
                    answers += measure(generator, stage, 0.2).outcomes[0].tally.rx_packets
                    if answers > 1 << 16:
                        break
                assert answers > 1 << 16
                device.stop()
                with pytest.raises(LwaftrError, match="the device has stopped"):
                    measure(generator, stage, 30)


def test_a_device_that_does_not_start_is_quoted(tmp_path):
    result = lwaftr("experiment", *GENTLE, "--out", tmp_path, "--target", "bmv2", "--baseline", CONF)
    assert (result.returncode, "only on the softswitch" in result.stderr) == (2, True)
    ends = [cable.switch for cable in _lab.memif_cables(Path("unused"))]
    with pytest.raises(LwaftrError, match=r"missing\.toml"):
        _lab.running_device(tmp_path / "missing.toml", "softswitch", ends, None, tmp_path).__enter__()


@pytest.mark.skipif(not shutil.which("p4c-bm2-ss"), reason="p4c is not installed")
def test_the_committed_pass_through_is_what_p4c_makes():
    assert traffic_passthrough.compiled() == traffic_passthrough.COMMITTED.read_text()
