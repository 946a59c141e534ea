"""What the translator knows of a packet at one point of a common path, and the C that has led there.

A common path changes nothing but meters and registers until its very end. So the frame and the table entries
stay as they are, an assignment only notes an expression, and a field is loaded where it is used, if at all.
Paths fork at a test that cannot be decided here. They join again only if the same headers are valid, which
keeps every offset a constant.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from p4softswitch._translate import values
from p4softswitch._translate.state import Field, Header, Json, State
from p4softswitch._translate.values import Place, Value

ZERO = values.constant(0)
_LONGEST_INLINE_CODE = 300
_WIDEST_JOINED_BY_VALUE = 32
_VARYING = re.compile(r"\b(data|size|v\d+)\b")
_VARIABLE = re.compile(r"v\d+")


def is_steady(code: str) -> bool:
    """Whether an expression has one value for a whole burst."""
    return not _VARYING.search(code)


class Function:
    """The parts of a loop over a burst: what comes before it, and each packet's variables and blocks."""

    def __init__(self) -> None:
        self.prologue: list[str] = []
        self.variables: list[str] = []
        self.blocks: list[list[str]] = []
        self.most_effects = 0
        self.postpones = False
        # For each bank that it touches, whether nothing needs the result of a store within the burst.
        self.only_stores: dict[str, bool] = {}
        self._shared: dict[str, str] = {}

    def block(self) -> tuple[str, list[str]]:
        label = f"b{len(self.blocks)}"
        self.blocks.append([f"{label}:;"])
        return label, self.blocks[-1]

    def variable(self, c_type: str) -> str:
        name = f"v{len(self.variables)}"
        self.variables.append(f"{c_type} {name} = 0;")
        return name

    def share(self, c_type: str, code: str) -> str:
        return self._once(code, c_type + " {0} = {1};") if is_steady(code) else code

    def copy_once(self, entry: str, size: int) -> str:
        """The compiler can see that no store to a frame changes a local copy."""
        return self._once(entry, f"u8 {{0}}[{size}]; memcpy({{0}}, {{1}}, {size});", kind="copy")

    def _once(self, code: str, template: str, kind: str = "") -> str:
        if kind + code not in self._shared:
            name = self._shared[kind + code] = f"s{len(self._shared)}"
            self.prologue.append(template.format(name, code))
        return self._shared[kind + code]


@dataclass
class Path:
    state: State
    function: Function
    lines: list[str]
    # Fields, the egress port, for each count one more than its cell, and the entries whose tallies count.
    # Zeros are left out.
    known: dict[Hashable, Value]
    decided: dict[str, bool]
    valid: frozenset[Header] = frozenset()
    removed: frozenset[Header] = frozenset()  # As in BMv2, these can still be read and written.
    blank: frozenset[str] = frozenset()  # Entries without parameters, whose bytes are therefore zero.
    parsed: int = 0
    needed: int = 0  # The shortest frame that gets here.
    growth: int = 0
    effects: int = 0  # The most that can have been noted, as `_c/externs.h` explains.

    def field(self, name: Json) -> Field:
        return self.state.field(name)

    def validity(self, header: Json) -> Value:
        found = self.state.headers[header]
        return values.constant(int(found.is_metadata or found in self.valid))

    def bits_of(self, name: Json) -> tuple[Value, int]:
        if name[1] == "$valid$":
            return self.validity(name[0]), 1
        member = self.field(name)
        return self.get(member), member.bits

    def is_fresh(self, name: Json) -> bool:
        return False

    def get(self, key: Hashable) -> Value:
        return self.known.get(key, ZERO)

    def note(self, key: Hashable, value: Value) -> None:
        if value.constant == 0:
            self.known.pop(key, None)
        elif value.place or len(value.code) <= _LONGEST_INLINE_CODE:
            self.known[key] = value
        else:
            self.known[key] = self.work_out(value)

    def work_out(self, value: Value) -> Value:
        """The same value, computed here and only here."""
        if value.constant is not None or _VARIABLE.fullmatch(value.code):
            return value
        name = self.function.variable(value.type)
        self.lines.append(f"{name} = {value.code};")
        return replace(value, code=name, place=None)

    def add_effect(self) -> None:
        self.effects += 1
        self.function.most_effects = max(self.function.most_effects, self.effects)

    def assign(self, member: Field, value: Value) -> None:
        if not member.header.in_memory or member.header in self.valid or member.header in self.removed:
            self.note(member, values.truncate(value, member.bits))

    def ahead(self, offset: int, bits: int) -> Value:
        """Bits that follow the headers parsed so far."""
        self.needed = max(self.needed, self.parsed + (offset + bits + 7) // 8)
        return values.load(Place("data", 8 * self.parsed + offset, bits))

    def add(self, header: Header) -> None:
        self.valid, self.removed = self.valid | {header}, self.removed - {header}
        for member in header.fields.values():
            self.note(member, ZERO)

    def remove(self, header: Header) -> None:
        if header in self.valid:
            self.valid, self.removed = self.valid - {header}, self.removed | {header}

    def fork(self, test: Value) -> "tuple[Path | None, Path | None]":
        """The paths on which the test holds and fails. This one ends, unless the outcome is known."""
        test = values.truth(test)
        outcome = self.decided.get(test.code, test.constant)
        if outcome is not None:
            return (self, None) if outcome else (None, self)
        (yes, yes_lines), (no, no_lines) = self.function.block(), self.function.block()
        self.lines.append(f"if ({test.code}) goto {yes}; else goto {no};")
        return (
            replace(self, lines=yes_lines, known=dict(self.known), decided=self.decided | {test.code: True}),
            replace(self, lines=no_lines, known=dict(self.known), decided=self.decided | {test.code: False}),
        )

    def give_up(self) -> None:
        """Leaves the packet to the general code."""
        self.lines.append("goto rare;")

    def require(self, test: Value) -> "Path | None":
        yes, no = self.fork(test)
        if no:
            no.give_up()
        return yes

    def shape(self, kept_apart: Iterable[Field]) -> Hashable:
        constants = tuple(self.get(member).constant for member in kept_apart)
        return self.valid, self.removed, self.parsed, self.needed, self.growth, constants


def join(paths: list[Path]) -> Path:
    """One path in place of several of the same shape."""
    first, *others = paths
    if not others:
        return first
    known: dict[Hashable, Value] = {}
    for key in dict.fromkeys(key for path in paths for key in path.known):
        known[key] = _join_values(paths, [path.get(key) for path in paths])
    label, lines = first.function.block()
    for path in paths:
        path.lines.append(f"goto {label};")
    decided = dict(set(first.decided.items()).intersection(*(path.decided.items() for path in others)))
    effects = max(path.effects for path in paths)
    return replace(first, lines=lines, known=known, decided=decided, blank=frozenset(), effects=effects)


def _join_values(paths: list[Path], choices: list[Value]) -> Value:
    pairs = list(zip(paths, choices, strict=True))
    model = next(value for value in choices if value.constant != 0)
    place, function = model.place, paths[0].function
    if all(v == model or (v.constant == 0 and place and place.pointer in p.blank) for p, v in pairs):
        return model
    if place and place.is_bytes and place.bits > _WIDEST_JOINED_BY_VALUE:
        starts = [_start_of(value, place.bits) for value in choices]
        if all(starts):
            name = function.variable("const u8 *")
            for path, start in zip(paths, starts, strict=True):
                path.lines.append(f"{name} = {start};")
            return values.load(Place(name, 0, place.bits))
    joined = Value("", min(value.low for value in choices), max(value.high for value in choices))
    joined = replace(joined, code=function.variable(joined.type))
    for path, value in pairs:
        path.lines.append(f"{joined.code} = {value.code};")
    return joined


def _start_of(value: Value, bits: int) -> str | None:
    if value.constant == 0:
        return "ABSENT"
    place = value.place
    if place and place.is_bytes and place.bits == bits:
        return f"{place.pointer} + {place.offset // 8}"
    return None
