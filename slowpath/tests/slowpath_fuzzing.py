"""Fuzzes the slow path with libFuzzer under the sanitizers: `slowpath_fuzzing.py SECONDS FOLDER`.

The corpus grows in FOLDER. An input that fails is left in slowpath/fuzz/findings, where a test takes it up.
"""

import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "controller" / "tests"))

import slowpath_traffic
from slowpath_support import Modelled, settings

from lwaftr._domain import Policy
from lwaftr._slowpath import Config, Punt
from lwaftr._tables import Reason
from lwaftr_slowpath import sources

FUZZ = Path(__file__).parents[1] / "fuzz"
FINDINGS = FUZZ / "findings"
SEAL, COME_BACK, IN_TUNNEL, A_MINUTE = 1, 2, 4, 13 << 4


def compile_harness(folder, compiler, *more):
    for name, text in sources().items():
        (folder / name).write_text(text)
    flags = "-std=gnu11 -D_GNU_SOURCE -g -O1 -Wall -Wextra -Werror"
    flags += " -fsanitize=address,undefined -fno-sanitize-recover=all"
    command = [compiler, *flags.split(), f"-I{folder}", *folder.glob("*.c"), FUZZ / "harness.c", *more]
    subprocess.run([*command, "-o", folder / "harness"], check=True)
    return folder / "harness"


def record(punt, choices=0):
    return len(punt).to_bytes(2) + bytes([choices]) + punt


def seeds(count):
    """A configuration, and then a few of the punts that seeded traffic leads to."""
    frames = slowpath_traffic.frames(seed=3, count=count, damage=0.05) + slowpath_traffic.long_frames()
    for preset, max_frame, mtu in (("rfc", 9216, 1500), ("snabb", 700, 600)):
        everything = {"resolve": True, "clamp_tcp_mss": True, "proxy_arp": True}
        lwaftr, punts = Modelled(settings(preset, ipv4=Policy(mtu), ipv6=Policy(mtu), **everything)), []
        hand_over = lwaftr.simulation._punt
        lwaftr.simulation._punt = lambda punt, punts=punts, hand_over=hand_over: (
            punts.append(punt) or hand_over(punt)
        )
        lwaftr.simulation._next_hops = bytes(6), bytes(6)
        for frame in frames:
            lwaftr.send_bytes(frame)
        brs = lwaftr.context.bindings.br_addresses
        config = Config(lwaftr.settings, lwaftr.context.instance, brs, max_frame, 100, 400, announce=True)
        start = b"".join(
            record(Punt(each, Reason.TO_SLOW_PATH).pack()) for each in config.messages((b"\2" * 6,) * 2)
        )
        for at in range(0, len(punts), 6):
            choices = COME_BACK | IN_TUNNEL * (at % 12 == 0)
            yield (
                start
                + b"".join(record(punt.pack(), choices) for punt in punts[at : at + 9])
                + record(b"", A_MINUTE)
            )


def write_seeds(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(count)):
        (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    seconds, work = sys.argv[1], Path(sys.argv[2])
    write_seeds(work / "corpus", 1500)
    harness = compile_harness(work, "clang", "-fsanitize=fuzzer")
    FINDINGS.mkdir(exist_ok=True)
    options = f"-max_total_time={seconds}", "-max_len=20000", "-timeout=10", f"-artifact_prefix={FINDINGS}/"
    sys.exit(subprocess.run([harness, *options, "-print_final_stats=1", work / "corpus"]).returncode)
