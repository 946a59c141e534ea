"""The filter experiment from start to finish: ramps for each filter set and topology, `bench`, and firewalls.

Every ramp meets a freshly started device, and the cases are interleaved as in _compare.py. The files are
rewritten after each step, and the report is made from whatever has been measured, however the run ends.
"""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lwaftr._domain import InputError, LwaftrError
from lwaftr._formats import Configuration
from lwaftr_traffic import _compare, _firewalls, _lab, _report, _trex, _workload_folder
from lwaftr_traffic._filter_sets import TITLES
from lwaftr_traffic._generators import GeneratorOptions, open_generator
from lwaftr_traffic._plan import both_ways, make_plan
from lwaftr_traffic._ramp import Row, describe, rows_of, run_ramp, save_rows
from lwaftr_traffic._rates import Stage
from lwaftr_traffic._workload import make_workload, parse_size

TOPOLOGIES = {"two-ports": "two ports", "stick": "on a stick"}
_BASELINE = "pass-through"


@dataclass(frozen=True, slots=True)
class Design:
    target: str
    generator: str
    sets: Sequence[str]
    topologies: Sequence[str]
    baseline: bool
    stages: Sequence[Stage]
    seconds: float
    runs: int
    bench_runs: int
    size: str
    flows: int | None
    firewall_runs: int = 0


def uses_memif(target: str, generator: str) -> bool:
    return target == "softswitch" and generator == "host"


@dataclass
class Experiment:
    """`say` gets a line of progress, and `detail` each step in full."""

    design: Design
    configuration: Configuration
    out: Path
    say: Callable[[str], None]
    detail: Callable[[str], None]
    rows: list[Row] = field(default_factory=list)
    benches: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    firewalls: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        design, settings, bindings = self.design, self.configuration.settings, self.configuration.bindings
        if design.baseline and design.target != "softswitch":
            raise InputError("the pass-through baseline runs only on the softswitch")
        if design.generator == "trex":
            _trex.installation()
        self._workload = make_workload(settings, bindings, parse_size(design.size), design.flows)
        self._folder = self.out / "workload"
        variants = {name: self._workload.with_filters(name) for name in design.sets}
        confs = _workload_folder.write_workload(self._folder, self._workload, bindings, variants)
        self._confs = {TITLES[name]: conf for name, conf in zip(design.sets, confs, strict=True)}
        cpus = sorted(os.sched_getaffinity(0))
        self._memif = uses_memif(design.target, design.generator)
        pinned = self._memif and len(cpus) > 1
        self._generator_cpu = cpus[-2] if pinned else None
        self._switch_cpu = cpus[-1] if pinned else None

    def run(self) -> None:
        design = self.design
        names = [*self._confs, *[_BASELINE] * design.baseline]
        cases = [(topology, name) for topology in design.topologies for name in names]
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="lwaftr-lab-")))
            cables = _lab.memif_cables(scratch) if self._memif else _lab.veth_cables()
            if design.generator == "trex":
                cables = stack.enter_context(_lab.trex_server(cables, scratch))
            for run, (topology, name) in _compare.interleave(cases, design.runs):
                self.say(f"Ramp {run} of {design.runs}: {name}, {TOPOLOGIES[topology]}")
                self._ramp(cables[:1] if topology == "stick" else cables, scratch, topology, name, run)
        captures = _workload_folder.captures(self._folder)
        candidates = [
            _compare.Candidate(name, conf, captures, {"target": design.target})
            for name, conf in self._confs.items()
        ]
        _compare.run_benches(candidates, design.bench_runs, design.seconds, self.benches, self.say)
        if design.firewall_runs:
            candidates = _firewalls.candidates(self.configuration, self.out / "firewalls", design.target)
            _compare.run_benches(candidates, design.firewall_runs, design.seconds, self.firewalls, self.say)

    def write_report(self) -> Path:
        design = self.design
        about = {
            "Target": design.target,
            "Generator": f"{design.generator} over {'memif' if self._memif else 'veths'}",
            "Traffic": f"{self._workload.flows} flows each way, size {design.size}",
            "Softwires": str(len(self.configuration.bindings)),
        }
        return _report.write_report(
            self.out, "Filters under load", about, self.rows, self.benches, self.firewalls
        )

    def _ramp(self, cables: Sequence[_lab.Cable], scratch: Path, topology: str, name: str, run: int) -> None:
        design, workload = self.design, self._workload
        sources = both_ways(workload.v4, workload.v6, cables[0].generator, cables[-1].generator)
        plan = make_plan(
            sources, (workload.settings, self.configuration.bindings), unchanged=name == _BASELINE
        )
        ends = [cable.switch for cable in cables]
        with _lab.running_device(
            self._confs.get(name), design.target, ends, self._switch_cpu, scratch
        ) as device:
            try:
                with open_generator(plan, GeneratorOptions(cpu=self._generator_cpu)) as generator:
                    for number, step in enumerate(run_ramp(generator, design.stages, design.seconds), 1):
                        case = {"topology": TOPOLOGIES[topology], "case": name, "run": run}
                        self.rows += [case | row for row in rows_of(step, number)]
                        save_rows(
                            self.rows, self.out / "ramp.csv", self.out / "ramp.json", generator=generator.name
                        )
                        self.detail(describe(step, plan))
            except LwaftrError:
                device.require_alive()  # its own last words say more than the generator's
                raise
