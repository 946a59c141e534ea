"""Runs one comparison of a BPF program on every frame of a layout at once.

A load is allowed only where the parser reads the same bytes. Where that depends on the key, the outcome
carries a condition that the way to the comparison must imply.

A load past the end of a frame makes BPF reject it, whatever the rest of the filter says. A frame that ends
within a header reaches no filter. For the deep bytes, the outcome says which frames are too short.
"""

from dataclasses import dataclass

from lwaftr._filters.decisions import ALWAYS, NEVER, Budget, Cube, Decisions, any_of, gives, negate
from lwaftr._filters.flow import ALU, CLASS_MASK, JMP, LD, LDX, MISC, ST, STX, Comparison, Unsupported
from lwaftr._filters.key import ETHERNET_BYTES, ONE, Layout
from lwaftr._filters.words import BITS, FALSE, Diagram, Word, constant, number_of

_SIZES = {0x00: 4, 0x08: 2, 0x10: 1}
_IMM, _ABS, _IND, _MEM, _LEN, _MSH = range(0, 0xC0, 0x20)
_ADD, _SUB, _MUL, _DIV, _OR, _AND, _LSH, _RSH, _NEG, _MOD, _XOR = range(0, 0xB0, 0x10)
_JEQ, _JGT, _JGE, _JSET = range(0x10, 0x50, 0x10)
_FROM_X, _TXA = 0x08, 0x80
_DIFFERENCE = ALU | _SUB | _FROM_X
_A, _X = -1, -2  # the registers, beside the numbered scratch words


@dataclass(frozen=True, slots=True)
class Condition:
    cubes: tuple[Cube, ...]  # one of them must hold
    otherwise: str  # why the clause is refused if none does


@dataclass(frozen=True, slots=True)
class TooShort:
    cubes: tuple[Cube, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    decisions: Decisions
    conditions: tuple[Condition | TooShort, ...]


class Executor:
    """Gives the outcomes of comparisons for one layout, and does no work twice."""

    def __init__(self, layout: Layout, frame_length: bool, budget: Budget) -> None:
        self._layout, self._frame_length, self._budget = layout, frame_length, budget
        self._outcomes: dict[Comparison, Outcome] = {}
        # For steps that only load a run of the key's bits: its shift, its mask and its conditions.
        self._fields: dict[tuple[tuple[int, int], ...], tuple[int, int, list[Condition | TooShort]]] = {}

    def outcome(self, comparison: Comparison) -> Outcome:
        if (found := self._outcomes.get(comparison)) is None:
            conditions: list[Condition | TooShort] = []
            try:
                decisions = self._checked(self._run(comparison, conditions))
            except Unsupported as error:
                # That is no fault if no frame gets this far.
                decisions = NEVER
                conditions.append(Condition((), str(error)))
            found = self._outcomes[comparison] = Outcome(decisions, tuple(conditions))
        return found

    def _run(self, comparison: Comparison, conditions: list[Condition | TooShort]) -> Decisions:
        self._budget.spend(20 * len(comparison.steps))
        loads, (jump, k) = comparison.steps[:-1], comparison.steps[-1]
        # A blocklist compares the same few fields with thousands of constants.
        if jump == JMP | _JEQ and loads in self._fields:
            shift, mask, needed = self._fields[loads]
            conditions += needed
            return NEVER if k & ~mask else any_of([(k << shift, mask << shift)])
        machine = _Machine(self._layout, self._budget, conditions)
        decisions = machine.run(comparison)
        if jump == JMP | _JEQ and loads[-1][0] != _DIFFERENCE and (field := machine.loaded_field()):
            self._fields[loads] = *field, conditions.copy()
        return decisions

    def _checked(self, decisions: Decisions) -> Decisions:
        layout, read = self._layout, 0
        for _, mask, _ in decisions:
            read |= mask
        if read >> layout.key.width:
            raise Unsupported(f"reads {layout.lacking[read.bit_length() - 1]}, which is not in the ACL key")
        if any(read & mask for _, mask in layout.impossible):
            if not gives(decisions, True, layout.impossible, self._budget):
                return NEVER
            if not gives(decisions, False, layout.impossible, self._budget):
                return ALWAYS
            if not self._frame_length and read & layout.key.cube(frame_length=0)[1]:
                raise Unsupported(
                    "tests the frame length, which this target cannot know; test ip[2:2] or ip6[4:2] instead"
                )
        return decisions


class _Machine:
    def __init__(self, layout: Layout, budget: Budget, conditions: list[Condition | TooShort]) -> None:
        self._layout, self._conditions = layout, conditions
        self._diagram = Diagram(budget)
        self._store: dict[int, Word] = {}

    def run(self, comparison: Comparison) -> Decisions:
        *steps, (jump, operand) = comparison.steps
        # libpcap tests `a = b` as `a - b = 0`, and the difference is dear to build.
        if steps and steps[-1][0] == _DIFFERENCE and (jump & 0xF8, operand) == (_JEQ, 0):
            steps.pop()
            jump |= _FROM_X
        for code, k in steps:
            self._step(code, k)
        a, b, diagram = self._get(_A), self._operand(jump, operand), self._diagram
        if jump & 0xF0 == _JEQ:
            return diagram.equal(a, b)
        if jump & 0xF0 == _JSET:
            return negate(diagram.equal(diagram.bitwise_and(a, b), constant(0)))
        return diagram.exceeds(a, b, or_equal=jump & 0xF0 == _JGE)

    def loaded_field(self) -> tuple[int, int] | None:
        return self._diagram.as_field(self._get(_A))

    def _get(self, place: int) -> Word:
        if place not in self._store:
            raise Unsupported("finds its headers by computation, which an ACL cannot do")
        return self._store[place]

    def _operand(self, code: int, k: int) -> Word:
        return self._get(_X) if code & _FROM_X else constant(k)

    def _step(self, code: int, k: int) -> None:
        kind, store = code & CLASS_MASK, self._store
        if kind in (LD, LDX):
            store[_A if kind == LD else _X] = self._load(code, k)
        elif kind in (ST, STX):
            store[k] = self._get(_A if kind == ST else _X)
        elif kind == MISC:
            store[_A] = store[_X] = self._get(_X if code & _TXA else _A)
        else:
            store[_A] = self._calculate(code & 0xF0, self._get(_A), self._operand(code, k))

    def _calculate(self, operation: int, a: Word, b: Word) -> Word:
        diagram = self._diagram
        if operation == _NEG:
            return diagram.subtract(constant(0), a)
        if operation in (_LSH, _RSH):
            return diagram.shift(a, b, left=operation == _LSH)
        if operation in (_DIV, _MOD):
            if not number_of(b):
                raise Unsupported("divides by a field of the packet or by zero")
            return diagram.divide(a, b)[operation == _MOD]
        return {
            _ADD: diagram.add,
            _SUB: diagram.subtract,
            _MUL: diagram.multiply,
            _OR: diagram.bitwise_or,
            _AND: diagram.bitwise_and,
            _XOR: diagram.bitwise_xor,
        }[operation](a, b)

    def _load(self, code: int, k: int) -> Word:
        mode, size, layout = code & 0xE0, _SIZES[code & 0x18], self._layout
        if mode == _IMM:
            return constant(k)
        if mode == _MEM:
            return self._get(k)
        if mode == _LEN:
            shift = layout.key.shifts["frame_length"]
            return self._word(list(range(shift, shift + layout.key.widths["frame_length"])))
        if mode == _MSH:
            return self._header_length(k)
        if mode == _ABS:
            return self._read(k, size)
        index = self._get(_X)
        if (offset := number_of(index)) is not None:
            return self._read(offset + k, size)
        if layout.transport:
            offset = number_of(self._diagram.subtract(index, self._header_length(ETHERNET_BYTES)))
            if offset is not None and offset + k >= ETHERNET_BYTES:
                return self._read(offset + k - ETHERNET_BYTES, size, transport=True)
        raise Unsupported("reads at an offset that depends on the packet, which an ACL cannot do")

    def _header_length(self, at: int) -> Word:
        return (FALSE, FALSE, *self._read(at, 1)[:4]) + (FALSE,) * (BITS - 6)

    def _read(self, at: int, size: int, *, transport: bool = False) -> Word:
        found = (self._layout.transport if transport else self._layout.fixed)[at : at + size]
        last = at + size - 1
        place = f"byte {last} of the transport header" if transport else f"byte {last} of the frame"
        if len(found) < size:
            raise Unsupported(f"reads {place}, which is not in the ACL key")
        # A later byte is present only if the earlier ones are.
        if (present := found[-1].present) is not None:
            reason = (
                f"reads {place}, which is not in the ACL key for some or all of the packets that get this far"
            )
            self._conditions.append(Condition(present, reason))
        if found[-1].cut_off:
            self._conditions.append(TooShort(found[-1].cut_off))
        return self._word([bit for byte in found for bit in byte.bits][::-1])

    def _word(self, bits: list[int]) -> Word:
        nodes = (
            self._diagram.variable(bit, at) if bit >= 0 else int(bit == ONE) for at, bit in enumerate(bits)
        )
        return (*nodes, *(FALSE,) * (BITS - len(bits)))
