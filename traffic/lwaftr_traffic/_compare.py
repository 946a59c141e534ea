"""Repeated runs of `lwaftr bench` on several candidates, and what they prove.

Runs are interleaved, and each round starts one candidate later, so that a machine which warms up or gets
busy treats all alike. Each direction is judged apart.
"""

import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lwaftr._domain import InputError, LwaftrError
from lwaftr_traffic import _workload_folder
from lwaftr_traffic._child import Child
from lwaftr_traffic._statistics import describe_samples, summarise

LWAFTR = (sys.executable, "-m", "lwaftr")
DIRECTIONS = {"encap": "Encapsulation", "decap": "Decapsulation"}
MAX_NUMBERS_BYTES = 16 << 20
_KEYS = ("name", "target", "behaviour", "command")
_LOAD_SECONDS = 900

_T = TypeVar("_T")
Runs = Mapping[str, Sequence[Mapping[str, Any]]]
"""What `lwaftr bench --json` printed, by candidate."""


class Variant(NamedTuple):
    """One argument's configuration, with the options after its commas."""

    conf: Path
    options: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    conf: Path
    captures: tuple[Path, Path]
    options: Mapping[str, str]


def parse_variants(argument: str) -> list[Variant]:
    """`PATH[,KEY=VALUE]...`. A workload's folder stands for each of its configurations."""
    text, *pairs = [argument] if Path(argument).exists() else argument.split(",")
    options = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    for key, value in options.items():
        if key not in _KEYS or not value:
            raise InputError(f"{argument}: an option is KEY=VALUE, where KEY is one of {', '.join(_KEYS)}")
    path = Path(text)
    if not path.exists():
        raise InputError("no such file or folder", path)
    return [
        Variant(conf, options)
        for conf in (_workload_folder.configurations(path) if path.is_dir() else [path])
    ]


def name_variants(variants: Sequence[Variant]) -> list[str]:
    """The shortest names that tell the variants apart."""
    by_stem = len({v.conf.stem for v in variants}) == len({v.conf for v in variants})
    names = [
        options.get("name") or " ".join([conf.stem if by_stem else str(conf), *options.values()])
        for conf, options in variants
    ]
    return numbered(names)


def numbered(names: Sequence[str]) -> list[str]:
    """A candidate may be given twice, to show the noise."""
    return [name if names.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]


def interleave(items: Sequence[_T], rounds: int) -> Iterator[tuple[int, _T]]:
    for number in range(rounds):
        first = number % len(items)
        for item in (*items[first:], *items[:first]):
            yield number + 1, item


def bench(candidate: Candidate, seconds: float) -> dict[str, Any]:
    options = candidate.options
    command = [options["command"]] if "command" in options else [*LWAFTR]
    command += ["bench", "--json", "-D", f"{seconds:g}"]
    command += [f"--{key}={options[key]}" for key in ("target", "behaviour") if key in options]
    command += [str(path.absolute()) for path in (candidate.conf, *candidate.captures)]
    with Child(f"`lwaftr bench` of {candidate.name}", command) as child:
        result: dict[str, Any] = child.read_json(seconds + _LOAD_SECONDS)
        child.hang_up()
    if not all(isinstance(result.get(f"{way}_mpps"), int | float) for way in DIRECTIONS):
        raise LwaftrError(f"`lwaftr bench` of {candidate.name} reported no rates")
    return result


def run_benches(
    candidates: Sequence[Candidate],
    rounds: int,
    seconds: float,
    runs: dict[str, list[dict[str, Any]]],
    say: Callable[[str], None],
) -> None:
    """Fills `runs` as it goes, so that the caller keeps what was measured before a failure."""
    for number, candidate in interleave(candidates, rounds):
        result = bench(candidate, seconds)
        runs.setdefault(candidate.name, []).append(result)
        rates = ", ".join(f"{way} {result[f'{way}_mpps']:.4g}" for way in DIRECTIONS)
        say(f"Run {number} of {rounds}, {candidate.name}: {rates} Mpps")


def samples(runs: Runs, way: str) -> dict[str, list[float]]:
    return {name: [result[f"{way}_mpps"] for result in results] for name, results in runs.items()}


def describe_runs(runs: Runs) -> str:
    parts = [f"{title}, Mpps\n{describe_samples(samples(runs, way))}" for way, title in DIRECTIONS.items()]
    for name, results in runs.items():
        lines = list(_first_and_last(results))
        if dropped := sum(result.get("dropped_packets", 0) for result in results):
            lines.append(
                f"Warning: {dropped} packets were dropped, so these rates are not of forwarding alone"
            )
        if lines:
            parts.append("\n".join([name, *lines]))
    return "\n\n".join(parts)


def _first_and_last(results: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """The summary of Snabb's benchmarking notes, which names a rate for the interface that it leaves by."""
    intervals = [result["intervals"] for result in results if result.get("intervals")]
    for title, second in (("Initial", 0), ("Final", -1)) if intervals else ():
        for side, way in (("v4", "decap"), ("v6", "encap")):
            for unit in ("MPPS", "Gbps"):
                s = summarise([run[second][f"{way}_{unit.lower()}"] for run in intervals])
                yield (
                    f"{title} {side} {unit}: min: {s.min:.3f}, max: {s.max:.3f}, avg: {s.mean:.3f}, "
                    f"stdev: {s.deviation:.4f} (n={s.n})"
                )


def read_numbers(path: Path) -> list[float]:
    """ministat's input: the first column of each line, with # starting a comment."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_NUMBERS_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", path) from None
    if len(text) > MAX_NUMBERS_BYTES:
        raise InputError(f"the file is over the limit of {MAX_NUMBERS_BYTES >> 20} MiB", path)
    numbers = []
    for line_number, line in enumerate(text.split("\n"), 1):
        for word in line.partition("#")[0].split()[:1]:
            try:
                number = float(word)
            except ValueError:
                number = math.nan
            if not abs(number) < 1e100:
                raise InputError(f"{word[:40]!r} is not a number", path, line_number)
            numbers.append(number)
    if not numbers:
        raise InputError("the file holds no numbers", path)
    return numbers
