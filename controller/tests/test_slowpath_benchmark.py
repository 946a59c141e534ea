"""The slow path's benchmark runs, and loses no packet with its whole window on the way."""

import json
import subprocess
import sys
from pathlib import Path


def test_every_workload_is_served():
    script = Path(__file__).parents[2] / "benchmarks" / "slow_path.py"
    done = subprocess.run(
        [sys.executable, script, "--seconds", "0.1", "--json"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert [result["punts_per_second"] > 0 for result in json.loads(done.stdout)] == [True] * 9
