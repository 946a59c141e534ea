"""Runs the PTF suite against one target.

    python ptf-tests/run.py --target softswitch|bmv2 [TEST SPEC]...

This starts itself again in a network namespace of its own, makes the veths there, and hands over to PTF's
runner. The namespace and the switch end with that process. PTF may leave by `os._exit`, so the counts
come back in a file.
"""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import unittest
from pathlib import Path

from lwaftr._domain import LwaftrError
from lwaftr._formats import load_target
from lwaftr._switches import MTU

HERE = Path(__file__).resolve().parent
LINKS = {"internet": "switch-ipv4", "access": "switch-ipv6", "host4": "switch-host4", "host6": "switch-host6"}


def make_veths() -> None:
    # Otherwise the kernel talks on the links.
    no_ipv6 = Path("/proc/sys/net/ipv6/conf/default/disable_ipv6")
    if no_ipv6.exists():
        no_ipv6.write_text("1")
    commands = ["link set lo up"]
    for ours, theirs in LINKS.items():
        commands.append(f"link add {ours} mtu {MTU} type veth peer name {theirs} mtu {MTU}")
        commands += [f"link set {ours} up", f"link set {theirs} up"]
    path = os.environ.get("PATH", "") + ":/usr/sbin:/sbin"
    subprocess.run(
        ["ip", "-batch", "-"], input="\n".join(commands), text=True, env={"PATH": path}, check=True
    )


def run_ptf(target: str, specs: list[str], folder: Path, logs: Path) -> None:
    from testbed import Testbed

    make_veths()
    Testbed.current = testbed = Testbed(load_target(target, host=True), list(LINKS.values()))

    class Result(unittest.TextTestResult):
        def stopTestRun(self) -> None:
            failed = len({test.id() for test, _ in self.failures + self.errors})
            passed = self.testsRun - failed - len(self.skipped)
            try:
                testbed.close()
            except LwaftrError as error:
                print(error, file=sys.stderr)
                failed += 1
            (folder / "counts").write_text(f"{passed} {failed}")

    unittest.TextTestRunner.resultclass = Result  # type: ignore[assignment]
    script = str(Path(sysconfig.get_path("scripts")) / "ptf")
    sys.argv = [script, "--test-dir", str(HERE / "features"), "--log-file", str(logs / "ptf.log")]
    sys.argv += ["--debug", "info", "--qlen", "100000", "--socket-recv-size", str(2 * MTU)]
    sys.argv += [f"--interface={port}@{name}" for port, name in enumerate(LINKS)]
    sys.argv += specs
    runpy.run_path(script, run_name="__main__")


def run_in_namespace(arguments: list[str]) -> int:
    if not shutil.which("unshare"):
        sys.exit("the PTF suite needs `unshare`, from the package util-linux")
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    with tempfile.TemporaryDirectory(prefix="ptf-") as folder:
        command = [*unshare, sys.executable, __file__, "--inside", folder, *arguments]
        status = subprocess.run(command, env=os.environ | {"TMPDIR": folder}, check=False).returncode
        counts = Path(folder) / "counts"
        if not counts.exists():
            sys.exit("the PTF suite did not run to its end")
        passed, failed = map(int, counts.read_text().split())
    print(f"{passed} passed, {failed} failed")
    return 1 if status or failed or not passed else 0


def main() -> int:
    parser = argparse.ArgumentParser(description="Run the PTF suite against one target.")
    parser.add_argument("--target", default="softswitch", help="softswitch (the default) or bmv2")
    parser.add_argument("--logs", type=Path, help="an existing folder in which to keep ptf.log and ptf.pcap")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "specs", nargs="*", metavar="SPEC", help="FILE, FILE.TEST, or ^ and either to omit it"
    )
    options = parser.parse_args()
    try:
        if options.inside is None:
            return run_in_namespace(sys.argv[1:])
        run_ptf(options.target, options.specs, options.inside, options.logs or options.inside)
    except LwaftrError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
