"""A program's named parts, checked against its P4Info, as the other modules look them up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from finsy.proto import p4i

from p4softswitch._translate.registers import Registers
from p4softswitch._translate.state import Json, State
from p4softswitch._translate.values import ProgramError, natural, unsupported

_MAX_CELLS, _MAX_CELLS_WITH_ROWS = 2**27, 2**28
_UNSUPPORTED_SECTIONS = (
    "header_stacks",
    "header_unions",
    "header_union_stacks",
    "parse_vsets",
    "learn_lists",
    "extern_instances",
)

# Stores into an array of this size are prefetched, and made later.
POSTPONE_FROM_CELLS = 1 << 17


@dataclass(frozen=True)
class Array:
    """A counter or a meter: a slice of the program's cells."""

    id: int
    first: int
    size: int
    by_bytes: bool  # Meters only: as in BMv2, a counter always has both units.


class Program:
    def __init__(self, json: Json, p4info: p4i.P4Info) -> None:
        for section in _UNSUPPORTED_SECTIONS:
            if json.get(section):
                raise unsupported(f"{section}, such as", json[section][0]["name"])
        if json["deparsers"][0].get("primitives"):
            raise unsupported("statements other than emit in the deparser")
        self.json = json
        self.p4info = p4info
        self.state = State(json)
        self.actions = {action["id"]: action for action in json["actions"]}
        self.calculations = {calculation["name"]: calculation for calculation in json["calculations"]}
        self.errors = {name: natural(number) for name, number in json["errors"]}
        self.counters = _arrays("counter", json["counter_arrays"], p4info.counters)
        self.meters = _arrays("meter", json["meter_arrays"], p4info.meters)
        self.registers = Registers(json, p4info)
        self.counter_cells, self.meter_cells = _cells(self.counters), _cells(self.meters)

    def direct_counter(self, name: str, size: int) -> Array:
        """Sets cells aside for a table's rows."""
        counter = Array(0, self.counter_cells, size, by_bytes=False)
        self.counter_cells += size
        if self.counter_cells > _MAX_CELLS_WITH_ROWS:
            raise unsupported("a direct counter as large as", name)
        return counter


def _cells(arrays: dict[str, Array]) -> int:
    return sum(array.size for array in arrays.values())


def _arrays(kind: str, arrays: Json, infos: Iterable[p4i.Counter | p4i.Meter]) -> dict[str, Array]:
    by_name = {info.preamble.name: info for info in infos}
    result, first = {}, 0
    for array in arrays:
        if array.get("rate_count", 2) != 2:
            raise unsupported("meters that are not two-rate, such as", array["name"])
        if array["is_direct"]:
            continue
        info = by_name.pop(array["name"], None)
        size = natural(array["size"], _MAX_CELLS - first)
        identifier = info.preamble.id if info else 0
        result[array["name"]] = Array(identifier, first, size, array.get("type") == "bytes")
        first += size
    if by_name:
        raise ProgramError(f"P4Info has the {kind} {min(by_name)!r}, which the device config lacks")
    return result


def in_flow_order(
    start: str | None, successors: Callable[[str], Iterable[str | None]], what: str
) -> list[str]:
    """The nodes that `start` leads to, each before its successors. Loops are refused."""
    finished: dict[str, None] = {}
    path: dict[str | None, None] = {}
    pending = [iter([start])]
    while pending:
        for node in pending[-1]:
            if node in path:
                raise unsupported(f"loops, as through the {what}", node)
            if node is not None and node not in finished:
                path[node] = None
                pending.append(iter(successors(node)))
                break
        else:
            pending.pop()
            if path:
                finished[path.popitem()[0] or ""] = None
    return list(reversed(finished))
