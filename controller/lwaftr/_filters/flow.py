"""Recovers a formula from the jumps of an unoptimised BPF program.

Without its optimiser, libpcap emits one block for each comparison. A block loads all that it needs,
and ends in a conditional jump. The jumps are those of short-circuit evaluation, so the graph folds up
again: a block and its private successor that share an exit are one `and`.
"""

import struct
from collections import Counter
from dataclasses import dataclass

_INSTRUCTION = struct.Struct("HBBI")  # code, jump if true, jump if false, constant

CLASS_MASK = 0x07
LD, LDX, ST, STX, ALU, JMP, RET, MISC = range(8)
_PASS, _REJECT = -1, -2


class Unsupported(Exception):
    """BPF that no ACL can stand for. The message goes after the clause."""


@dataclass(frozen=True, slots=True)
class Comparison:
    steps: tuple[tuple[int, int], ...]  # code and constant, with the jump last


@dataclass(frozen=True, slots=True)
class Conjunction:
    """Holds if each part has the outcome beside it. Parts are tried in order, until one has not."""

    parts: tuple[tuple["Comparison | Conjunction", bool], ...]


def formula_of(bpf: bytes) -> Conjunction:
    program: list[tuple[int, int, int, int]] = list(_INSTRUCTION.iter_unpack(bpf))

    def resolve(at: int) -> int:
        while program[at][0] == JMP:
            if program[at][3] >= len(program):
                raise Unsupported("loops over the packet, which an ACL cannot do")
            at += 1 + program[at][3]
        if program[at][0] == RET:
            return _PASS if program[at][3] else _REJECT
        return at

    # Each block's formula, and where it goes if that holds and if not.
    blocks: dict[int, tuple[Comparison | Conjunction, int, int]] = {}
    entries = Counter([entry := resolve(0)])
    for start in range(len(program)):
        if entries[start]:
            end = next(at for at in range(start, len(program)) if program[at][0] & CLASS_MASK in (JMP, RET))
            code, if_true, if_false, _ = program[end]
            if code == JMP or code & CLASS_MASK == RET:
                raise Unsupported("finds its headers by computation, which an ACL cannot do")
            exits = resolve(end + 1 + if_true), resolve(end + 1 + if_false)
            entries.update(exits)
            blocks[start] = Comparison(tuple((step[0], step[3]) for step in program[start : end + 1])), *exits

    def avoids(block: int, target: int) -> tuple[tuple[Comparison | Conjunction, bool], ...]:
        formula, _, if_false = blocks[block]
        if isinstance(formula, Conjunction) and if_false == target:
            return formula.parts
        return ((formula, if_false == target),)

    def absorb(block: int) -> bool:
        exits = blocks[block][1:]
        for successor, shared in (exits, exits[::-1]):
            if successor in blocks and entries[successor] == 1 and shared in blocks[successor][1:]:
                _, if_true, if_false = blocks[successor]
                both = Conjunction(avoids(block, shared) + avoids(successor, shared))
                blocks[block] = both, if_true if if_false == shared else if_false, shared
                del blocks[successor]
                entries[shared] -= 1
                return True
        return False

    for block in sorted(blocks, reverse=True):
        while absorb(block):
            pass
    if list(blocks) != [entry] or set(blocks[entry][1:]) != {_PASS, _REJECT}:
        raise Unsupported("finds its headers by computation, which an ACL cannot do")
    return Conjunction(avoids(entry, _REJECT))
