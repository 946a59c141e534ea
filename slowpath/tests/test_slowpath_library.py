"""The slow path's C under the sanitizers, and the numbers that it shares with the P4 and the controller."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from slowpath_fuzzing import FINDINGS, FUZZ, compile_harness, write_seeds

from lwaftr._tables import Reason, Side, Step
from lwaftr_slowpath import sources


def test_findings_seeds_and_their_mutants_run_clean_under_the_sanitizers(tmp_path):
    harness = compile_harness(tmp_path, os.environ.get("CC") or "cc", FUZZ / "replay.c")
    write_seeds(corpus := tmp_path / "corpus", 300)
    rng = random.Random(7596)
    for seed in sorted(corpus.iterdir()):
        for number in range(8):
            mutant = bytearray(seed.read_bytes())
            for _ in range(20):
                mutant[rng.randrange(250, min(len(mutant), 3000))] = rng.choice(
                    [0, 1, 255, rng.randrange(256)]
                )
            seed.with_suffix(f".{number}").write_bytes(mutant)
    inputs = [*corpus.iterdir(), *FINDINGS.glob("*")]
    done = subprocess.run([harness, *inputs], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{len(inputs)} inputs\n"), done.stderr[:3000]


@pytest.mark.parametrize("numbers", [Side, Step, Reason])
def test_the_p4_the_c_and_the_controller_number_alike(numbers):
    def found(text):
        pairs = re.findall(rf"\b{numbers.__name__.upper()}_(\w+) += (\d+)", text)
        return {name: int(value) for name, value in pairs}

    ours = {each.name: each.value for each in numbers}
    assert found((Path(__file__).parents[2] / "p4src/core/verdicts.p4").read_text()) == ours
    in_c = found(sources()["verdicts.h"])
    assert in_c
    assert in_c.items() <= ours.items()
