"""The PNA build forwards as the v1model build does, and its replay can tell when it does not."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lwaftr._formats import load_target

REPLAY = Path(__file__).resolve().parents[2] / "smartnic/swx_replay.py"

pytestmark = pytest.mark.skipif(
    not shutil.which("pkg-config") or subprocess.run(["pkg-config", "libdpdk"]).returncode != 0,
    reason="DPDK's development files are not installed",
)


def run(*options):
    command = [sys.executable, REPLAY, "--reference", "softswitch", "--mutants", "0", *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=900)


def altered(folder, old, new):
    shutil.copytree(load_target("smartnic").folder, folder, dirs_exist_ok=True)
    spec = (folder / "lwaftr.spec").read_text()
    assert old in spec
    (folder / "lwaftr.spec").write_text(spec.replace(old, new))
    return folder


def test_the_committed_spec_agrees_with_the_softswitch():
    result = run()
    assert result.returncode == 0, result.stdout + result.stderr
    assert [line.split()[0] for line in result.stdout.splitlines()[1:]] == ["same"] * 10


def test_the_compilers_own_address_comparison_is_caught(tmp_path):
    result = run("--target", altered(tmp_path, "\tor h.src_128.upper_half", "\txor h.src_128.upper_half"))
    assert result.returncode == 1
    assert "spoofed by 2001:db8:b4:1::" in result.stdout


def test_a_spec_that_dpdk_refuses_is_an_error_without_a_traceback(tmp_path):
    result = run("--target", altered(tmp_path, "\trecirculate\n", "\tsomersault\n"))
    assert result.returncode == 1
    assert "DPDK's pipeline failed on `apply" in result.stderr and "Traceback" not in result.stderr
