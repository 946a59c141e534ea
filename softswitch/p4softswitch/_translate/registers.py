"""Where registers lie in memory, and which lock makes an action's accesses to them atomic.

Registers that meet in any action form a bank, so an action needs one lock and cannot deadlock. A bank is an
array of rows, each a lock and one cell of every register. If each action keeps to one index, it takes the
lock of that row, which costs no further cache line. Otherwise the first row's lock serves the whole bank.
"""

from dataclasses import dataclass, field

from finsy.proto import p4i

from p4softswitch._translate import values
from p4softswitch._translate.state import Json, assigned_operand, width
from p4softswitch._translate.values import ProgramError, Value, natural, unsupported

_MAX_BANK_BYTES = 1 << 32
_CACHE_LINE, _PREFETCHED_BYTES, _PREFETCH_FROM_BYTES = 64, 128, 1 << 20
# The places of the register and of the index among a primitive's parameters.
_ACCESSES = {"register_read": (1, 2), "register_write": (0, 1)}


@dataclass(eq=False)
class Bank:
    number: int
    n_rows: int = 0
    used_bytes: int = 1
    locks_by_row: bool = True

    @property
    def name(self) -> str:
        return f"bank{self.number}"

    @property
    def can_need_prefetch(self) -> bool:
        return self.n_rows * self.stride >= _PREFETCH_FROM_BYTES

    @property
    def bit(self) -> str:
        """In `banks_read` of a burst. Banks that share one are only prefetched too often."""
        return f"{1 << self.number % 32}u"

    def prefetch(self, index: Value) -> list[str]:
        starts = range(0, min(self.stride, _PREFETCHED_BYTES), _CACHE_LINE)
        return [f"__builtin_prefetch({self.name} + {index.code} * {self.stride} + {at});" for at in starts]

    @property
    def stride(self) -> int:
        """No row lies in more cache lines than it must."""
        if self.used_bytes <= _CACHE_LINE:
            return 1 << (self.used_bytes - 1).bit_length()
        return -(-self.used_bytes // _CACHE_LINE) * _CACHE_LINE


@dataclass
class Register:
    id: int
    size: int
    bits: int
    bank: Bank = field(init=False)
    offset: int = field(init=False)

    @property
    def bytes(self) -> int:
        return 1 << ((self.bits - 1) // 8).bit_length()

    def cell(self, index: Value) -> str:
        """A pointer."""
        return f"(u{8 * self.bytes} *)({self.bank.name} + {index.code} * {self.bank.stride} + {self.offset})"

    def hold(self, index: Value) -> str:
        row = f" + {index.code} * {self.bank.stride}" if self.bank.locks_by_row else ""
        return f"hold(&held, {self.bank.name}{row});"

    def has(self, index: Value) -> Value:
        return values.compare("<", index, values.constant(self.size))


def count_accesses(action: Json) -> int:
    return sum(step["op"] in _ACCESSES for step in action["primitives"])


def _keeps_to_one_index(steps: list[Json]) -> bool:
    places = [n for n, step in enumerate(steps) if step["op"] in _ACCESSES]
    index, *others = (steps[n]["parameters"][_ACCESSES[steps[n]["op"]][1]] for n in places)
    if not others:
        return True
    if index["type"] == "expression" or any(other != index for other in others):
        return False
    between = steps[places[0] : places[-1]]
    return not any(assigned_operand(step) == index or step["op"].endswith("_header") for step in between)


class Registers:
    def __init__(self, json: Json, p4info: p4i.P4Info) -> None:
        ids = {info.preamble.name: info.preamble.id for info in p4info.registers}
        self.by_name = {
            r["name"]: Register(ids.pop(r["name"], 0), natural(r["size"]), width(r["bitwidth"], r["name"]))
            for r in json.get("register_arrays", ())
        }
        if ids:
            raise ProgramError(f"P4Info has the register {min(ids)!r}, which the device config lacks")
        # Dictionaries keep the order of first use, so that what is used together lies together.
        groups: list[dict[str, None]] = []
        scattered: set[str] = set()
        for steps in (action["primitives"] for action in json["actions"] if count_accesses(action)):
            accesses = (step for step in steps if step["op"] in _ACCESSES)
            names = dict.fromkeys(s["parameters"][_ACCESSES[s["op"]][0]]["value"] for s in accesses)
            scattered.update(() if _keeps_to_one_index(steps) else names)
            met = [group for group in groups if group.keys() & names]
            groups = [group for group in groups if group not in met]
            groups.append({name: None for group in (*met, names) for name in group})
        groups += [{name: None} for name in self.by_name if not any(name in group for group in groups)]
        self.banks = [self._lay_out(n, list(group), scattered) for n, group in enumerate(groups)]

    def _lay_out(self, number: int, names: list[str], scattered: set[str]) -> Bank:
        bank = Bank(number, locks_by_row=scattered.isdisjoint(names))
        for register in (self.by_name[name] for name in names):
            register.bank, register.offset = bank, -(-bank.used_bytes // register.bytes) * register.bytes
            bank.n_rows, bank.used_bytes = max(bank.n_rows, register.size), register.offset + register.bytes
        if bank.n_rows * bank.stride > _MAX_BANK_BYTES:
            raise unsupported("registers of over 4 GiB, such as", names[0])
        return bank

    def declarations(self) -> list[str]:
        return [f"static u8 *{bank.name};" for bank in self.banks]

    def bank_specs(self) -> list[str]:
        return [f"{{&{b.name}, {b.n_rows}, {b.stride}, {int(b.locks_by_row)}}}" for b in self.banks]

    def specs(self) -> list[str]:
        return [f"{{{r.bank.number}, {r.offset}, {r.bits}}}" for r in self.by_name.values()]
