"""The slow path's benchmark runs, and beside each of its floods every probe is served."""

import json
import subprocess
import sys
from pathlib import Path


def test_every_probe_is_served():
    script = Path(__file__).parents[2] / "benchmarks" / "slow_path.py"
    done = subprocess.run([sys.executable, script, "--probes", "3", "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [result["served"] for result in json.loads(done.stdout)] == [3] * 5
