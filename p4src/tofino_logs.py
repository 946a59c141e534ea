"""Reads what a Tofino build uses of the chip from the logs of the compiler."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from lwaftr._domain import InputError

_PHV_ROW = re.compile(r"Overall PHV Usage *\| *(\d+) *\( *([\d.]+) *%\) *\| *(\d+) .*\| *(\d+) *\|\s*$", re.M)


@dataclass(frozen=True, slots=True)
class Use:
    resource: str
    used: int
    available: int


def read_use(logs: Path) -> list[Use]:
    """`logs` is the folder of that name in a pipeline's output, as `-g` has the compiler write it."""
    try:
        return [*_stages_and_memories(logs), _phv(logs)]
    except OSError as error:
        raise InputError(f"cannot read the compiler's log: {error.strerror}", error.filename) from None
    except (ValueError, KeyError, TypeError, IndexError) as error:
        raise InputError(f"the compiler's logs have a form that is not known here ({error})", logs) from None


def _stages_and_memories(logs: Path) -> list[Use]:
    units = json.loads((logs / "resources.json").read_text())["resources"]["mau"]
    stages, count = units["mau_stages"], units["nStages"]
    uses = [Use("Stages", max(stage["stage_number"] for stage in stages) + 1, count)]
    for resource, memory, blocks in (("SRAM blocks", "rams", "srams"), ("TCAM blocks", "tcams", "tcams")):
        grids = [stage[memory] for stage in stages]
        used = sum(len({(block["row"], block["column"]) for block in grid[blocks]}) for grid in grids)
        uses.append(Use(resource, used, count * grids[0]["nRows"] * grids[0]["nColumns"]))
    return uses


def _phv(logs: Path) -> Use:
    """The compiler may allocate several times, and the last allocation is the one that it kept."""
    summaries = sorted(logs.glob("phv_allocation_summary_*.log"), key=lambda log: (len(log.name), log.name))
    rows = [row for log in summaries for row in _PHV_ROW.findall(log.read_text())]
    if not rows:
        raise ValueError("no summary of PHV allocation")
    return Use("PHV bits", int(rows[-1][2]), int(rows[-1][3]))


def format_use(uses: list[Use]) -> str:
    return "\n".join(
        f"  {use.resource:<12} {use.used:>5} of {use.available:>5} ({use.used / use.available:.0%})"
        for use in uses
    )
