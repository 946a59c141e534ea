import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scipy import stats
from traffic_support import CONF, lwaftr

from lwaftr._domain import InputError
from lwaftr_traffic._compare import interleave, name_variants, parse_variants, read_numbers
from lwaftr_traffic._statistics import describe_samples, difference, mean_margin

NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")


def two_samples(seed):
    rng = random.Random(seed)
    # Odd counts, because ministat's versions differ on the median of an even one.
    return [[rng.gauss(mean, 5) for _ in range(rng.choice([3, 5, 9, 21]))] for mean in (100, 100 + seed % 16)]


@pytest.mark.skipif(not shutil.which("ministat"), reason="ministat is not installed")
@pytest.mark.parametrize("seed", range(32))
def test_the_table_is_ministats(seed, tmp_path):
    samples = dict(zip("ab", two_samples(seed), strict=True))
    for name, values in samples.items():
        (tmp_path / name).write_text("".join(f"{value!r}\n" for value in values))
    theirs = subprocess.run(["ministat", "-A", *samples], cwd=tmp_path, capture_output=True, text=True).stdout
    ours = describe_samples(samples)
    assert NUMBER.sub("", ours).split() == NUMBER.sub("", theirs).split()
    # They differ on the margin in per cent too.
    figures = [[float(n) for n in NUMBER.findall(re.sub(r"% \+/- .*%", "", text))] for text in (ours, theirs)]
    # ministat's table of t has three decimals.
    assert figures[0] == pytest.approx(figures[1], rel=3e-4)


def test_the_verdict_is_students():
    verdicts = set()
    for seed in range(32):
        a, b = two_samples(seed)
        proven = difference(a, b).proven
        assert proven == (stats.ttest_ind(a, b).pvalue < 0.05)
        verdicts.add(proven)
    assert verdicts == {True, False}


def test_a_means_margin_is_students():
    assert mean_margin([1, 2, 3]) == pytest.approx(4.303 / 3**0.5, rel=1e-3)
    assert mean_margin([5]) == mean_margin([0, 0]) == mean_margin([5, 5]) == 0


def test_samples_without_spread_prove_what_they_can():
    assert "Too few runs" in describe_samples({"a": [1], "b": [2]})
    assert "No difference proven" in describe_samples({"a": [1, 1], "b": [1, 1]})
    assert "Difference at" in describe_samples({"a": [0, 0], "b": [1, 1]})


def test_each_round_starts_one_candidate_later():
    assert "".join(item for _, item in interleave("abc", 3)) == "abcbcacab"


def test_candidates_get_names_that_differ():
    arguments = [f"{CONF}", f"{CONF}", f"{CONF},target=bmv2", f"{CONF},name=old,command=x"]
    variants = [variant for argument in arguments for variant in parse_variants(argument)]
    assert name_variants(variants) == ["lwaftr (1)", "lwaftr (2)", "lwaftr bmv2", "old"]
    for argument in (f"{CONF},colour=red", f"{CONF},target", "missing.toml", str(CONF.parent)):
        with pytest.raises(InputError):
            parse_variants(argument)


def test_numbers_are_read_as_ministat_reads_them(tmp_path):
    path = tmp_path / "numbers"
    path.write_text("# Mpps\n1.5 ignored\n\n2e3\r\n")
    assert read_numbers(path) == [1.5, 2000]
    path.write_text("1\nnan\n")
    with pytest.raises(InputError, match="numbers:2: 'nan' is not a number"):
        read_numbers(path)


def other_version(folder: Path, fail_at: int):
    """A stand-in for another version's command, whose rate is the number of times that it has run."""
    script = folder / "other-lwaftr"
    script.write_text(
        f"#!{sys.executable}\n"
        "import json, pathlib, sys\n"
        "log = pathlib.Path(sys.argv[0] + '.log')\n"
        "with log.open('a') as file: print(*sys.argv[1:], file=file)\n"
        "n = len(log.read_text().splitlines())\n"
        f"if n == {fail_at}: sys.exit('out of luck')\n"
        "rates = lambda x: dict(encap_mpps=x, decap_mpps=2 * x, encap_gbps=3 * x, decap_gbps=4 * x)\n"
        "print(json.dumps(rates(n) | dict(dropped_packets=0, intervals=[rates(n), rates(n * 10)])))\n"
    )
    script.chmod(0o755)
    return script


def test_a_comparison_is_interleaved_and_survives_a_failure(tmp_path):
    script = other_version(tmp_path, fail_at=5)
    candidates = (f"{CONF},command={script},name={name}" for name in ("<a>", "$b^$"))
    result = lwaftr("compare", "--out", tmp_path / "out", *candidates)
    assert result.returncode == 1
    assert "out of luck" in result.stderr
    runs = json.loads((tmp_path / "out/bench.json").read_text())
    assert {name: [run["encap_mpps"] for run in runs[name]] for name in runs} == {
        "<a>": [1, 4],
        "$b^$": [2, 3],
    }
    assert "Initial v6 MPPS: min: 1.000, max: 4.000, avg: 2.500, stdev: 2.1213 (n=2)" in result.stdout
    assert "Final v4 Gbps: min: 80.000, max: 120.000" in result.stdout
    page = (tmp_path / "out/report.html").read_text()
    assert "&lt;a&gt;" in page
    assert "<a>" not in page
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"]
    assert (tmp_path / "out/impact.png").read_bytes().startswith(b"\x89PNG")
