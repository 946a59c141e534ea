"""What the translator knows of a packet at one point of a common path, and the C that has led there.

A common path changes nothing but meters and registers until its very end. So the frame and the table entries
stay as they are, an assignment only notes an expression, and a field is loaded where it is used, if at all.
Paths fork at a test that cannot be decided here, and `joins.py` brings them together again.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from p4softswitch._translate import values
from p4softswitch._translate.function import Block, Function
from p4softswitch._translate.state import Field, Header, Json, State
from p4softswitch._translate.values import Place, Value

ZERO, ONE = values.constant(0), values.constant(1)
# What a path knows besides fields: the payload's first byte, the bytes gained, the egress port, and the field
# list with which to recirculate.
PAYLOAD, GROWTH, PORT, RECIRCULATION = "payload", "growth", "port", "recirculation"
_LONGEST_INLINE_CODE = 300


@dataclass(frozen=True)
class Unsent:
    """The key for whether an optional header is valid and lies in the payload, so that it is not emitted."""

    header: Header


@dataclass
class Path:
    state: State
    function: Function
    block: Block
    # Fields, the names above, each optional header's validity, for each count one more than its cell, and the
    # entries whose tallies count. Zeros are left out.
    known: dict[Hashable, Value]
    decided: dict[str, bool]
    valid: frozenset[Header] = frozenset()
    # As in BMv2, a removed header can still be read and written. After a join, it may be one of these only
    # for some packets, and is then `doubtful`. So is an optional header.
    removed: frozenset[Header] = frozenset()
    doubtful: frozenset[Header] = frozenset()
    blank: frozenset[str] = frozenset()  # Entries without parameters, whose bytes are therefore zero.
    extracted: tuple[Header, ...] = ()  # These three are for the parser.
    parsed: int = 0
    needed: int = 0  # The shortest frame that gets here.
    effects: int = 0  # The most that can have been noted, as `_c/externs.h` explains.

    @property
    def lines(self) -> list[str]:
        return self.block.lines

    @lines.setter
    def lines(self, lines: list[str]) -> None:
        self.block.lines = lines

    def field(self, name: Json) -> Field:
        return self.state.field(name)

    def validity(self, header: Json) -> Value:
        return self.is_valid(self.state.headers[header])

    def is_valid(self, header: Header) -> Value:
        return ONE if header.is_metadata or header in self.valid else self.get(header)

    def bits_of(self, name: Json) -> tuple[Value, int]:
        if name[1] == "$valid$":
            return self.validity(name[0]), 1
        member = self.field(name)
        return self.get(member), member.bits

    def is_fresh(self, name: Json) -> bool:
        return False

    def get(self, key: Hashable) -> Value:
        return self.known.get(key, ZERO)

    def without(self, members: frozenset[Field]) -> "Path":
        """A view in which those fields are zero."""
        return replace(self, known={key: value for key, value in self.known.items() if key not in members})

    def note(self, key: Hashable, value: Value) -> None:
        if value.constant == 0:
            self.known.pop(key, None)
        elif value.place or len(value.code) <= _LONGEST_INLINE_CODE:
            self.known[key] = value
        else:
            self.known[key] = self.work_out(value)

    def work_out(self, value: Value) -> Value:
        """The same value, computed here and only here."""
        if value.constant is not None or value.code.isidentifier():
            return value
        name = self.function.variable(value.type)
        self.lines.append(f"{name} = {value.code};")
        return replace(value, code=name, place=None, steady=False)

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
        self.valid |= {header}
        self.removed, self.doubtful = self.removed - {header}, self.doubtful - {header}
        for member in header.fields.values():
            self.note(member, ZERO)

    def remove(self, header: Header) -> None:
        if header in self.valid:
            self.valid, self.removed = self.valid - {header}, self.removed | {header}
        self.note(header, ZERO)

    def grow(self, size: int, times: Value = ONE) -> None:
        step = values.arithmetic("*", values.constant(size), times)
        self.note(GROWTH, values.arithmetic("+", self.get(GROWTH), step))

    def end_parsing(self, optional: frozenset[Header]) -> None:
        """From here on an optional header's validity is a value. If it comes last, it counts as payload."""
        if self.extracted and (last := self.extracted[-1]) in optional & self.valid:
            self.note(Unsent(last), ONE)
            self.parsed -= last.size
        for header in optional & self.valid:
            self.note(header, ONE)
        self.note(PAYLOAD, values.load(Place("data", 8 * self.parsed, 8)))
        self.valid, self.doubtful = self.valid - optional, optional
        self.extracted, self.parsed, self.needed = (), 0, 0

    @property
    def payload(self) -> Place:
        return self.get(PAYLOAD).place or Place("data", 8 * self.parsed, 8)

    def unsent(self) -> dict[Header, Value]:
        return {key.header: value for key, value in self.known.items() if isinstance(key, Unsent)}

    def settled(self, test: Value) -> Value:
        """A constant, if the outcome is known."""
        outcome = self.decided.get(values.truth(test).code)
        return test if outcome is None else values.constant(outcome)

    def fork(self, test: Value) -> "tuple[Path | None, Path | None]":
        """The paths on which the test holds and fails. This one ends, unless the outcome is known."""
        test = values.truth(test)
        outcome = self.decided.get(test.code, test.constant)
        if outcome is not None:
            return (self, None) if outcome else (None, self)
        yes, no = self.function.block(), self.function.block()
        self.block.test, self.block.following = test.code, (yes, no)
        return (
            replace(self, block=yes, known=dict(self.known), decided=self.decided | {test.code: True}),
            replace(self, block=no, known=dict(self.known), decided=self.decided | {test.code: False}),
        )

    def require(self, test: Value) -> "Path | None":
        """Where the test fails, the packet is left to the general code."""
        return self.fork(test)[0]

    def finish(self, *lines: str) -> None:
        self.lines += [*lines, "continue;"]
        self.block.is_goal = True

    def shape(self, kept_apart: Iterable[Field]) -> Hashable:
        constants = tuple(self.get(member).constant for member in kept_apart)
        return self.valid, self.extracted, self.needed, self.get(RECIRCULATION).constant, constants
