import shutil
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lwaftr._domain import LwaftrError
from lwaftr_traffic._flamegraph import draw, fold, record

SVG = "{http://www.w3.org/2000/svg}"
SCRIPT = (
    "worker \n\t    1a2b lookup<T> (inlined)\n\t    1a2b run\n\tffffffff [unknown]\n\n" * 3
    + "worker \n\t    1c00 run\n\n"
)


def boxes(svg):
    groups = ElementTree.fromstring(svg).iter(f"{SVG}g")
    return {g.find(f"{SVG}title").text: float(g.find(f"{SVG}rect").get("width")) for g in groups}


def cpu_ticks(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))


def test_width_is_time():
    assert fold(SCRIPT) == {("worker", "run", "lookup<T>"): 3, ("worker", "run"): 1}
    assert boxes(draw(fold(SCRIPT))) == {
        "worker (100.0%)": 1180,
        "run (100.0%)": 1180,
        "lookup<T> (75.0%)": 885,
    }


def test_a_missing_perf_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LwaftrError, match="needs perf"), record(1, tmp_path / "out.svg"):
        pass


def test_a_busy_child_is_profiled(tmp_path):
    trial = ["perf", "record", "-N", "-o", tmp_path / "trial", "true"]
    if not shutil.which("perf") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("perf is not installed, or may not record here")
    with subprocess.Popen(["timeout", "600", "yes"], stdout=subprocess.DEVNULL) as parent:
        try:
            children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
            while not children.read_text():
                time.sleep(0.01)
            busy = int(children.read_text())
            with record(parent.pid, tmp_path / "out.svg"):
                start = cpu_ticks(busy)
                while cpu_ticks(busy) < start + 10:
                    time.sleep(0.05)
        finally:
            parent.terminate()
    assert any(name.startswith("yes (") for name in boxes((tmp_path / "out.svg").read_text()))
