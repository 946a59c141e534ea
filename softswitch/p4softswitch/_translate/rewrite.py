"""The end of a common path: the few stores that turn the frame as it came into the frame that leaves."""

from collections.abc import Iterator
from dataclasses import replace

from p4softswitch._translate import values
from p4softswitch._translate.path import Path
from p4softswitch._translate.state import Header
from p4softswitch._translate.values import Place, Value


def _start(path: Path, emitted: list[Header]) -> int:
    """Where the frame will begin, in bytes from the payload's pointer. The payload stays."""
    return path.payload.offset // 8 - sum(header.size for header in emitted if header in path.valid)


def shift(path: Path, emitted: list[Header]) -> str:
    """By how many bytes the frame's start moves."""
    return f"({path.payload.pointer} - data + {_start(path, emitted)})"


def _pieces(path: Path, emitted: list[Header]) -> Iterator[tuple[Value, int]]:
    """The headers that leave, in whole bytes."""
    parts: list[tuple[Value, int]] = []
    for member in (m for header in emitted if header in path.valid for m in header.fields.values()):
        parts.append((path.get(member), member.bits))
        if sum(bits for _, bits in parts) % 8 == 0:
            is_copy = len(parts) == 1 and parts[0][0].place
            yield from parts if is_copy else values.regroup(parts, 64)
            parts = []


def rewrite(path: Path, emitted: list[Header]) -> list[str]:
    base = path.payload.pointer
    copies: list[tuple[int, Place]] = []
    # Everything is read before anything is written, because the places overlap.
    reads: list[str] = []
    writes: list[str] = []
    at = _start(path, emitted)
    for value, bits in _pieces(path, emitted):
        source = value.place
        if source and source.is_bytes and source.bits == bits:
            to, last = copies[-1] if copies else (0, Place("", 0, 0))
            if to + last.bits // 8 == at and source == replace(
                last, offset=last.offset + last.bits, bits=bits
            ):
                copies[-1] = to, replace(last, bits=last.bits + bits)
            else:
                copies.append((at, source))
        else:
            for piece, size in values.regroup([(value, bits)], 64):
                reads.append(f"u64 new{len(reads)} = {piece.code};")
                writes.append(f"store_bytes(out + {at}, {size // 8}, new{len(writes)});")
                at, bits = at + size // 8, bits - size
        at += bits // 8
    for to, source in copies:
        if (source.pointer, source.offset) != (base, 8 * to):
            for offset, size in _moves(source.bits // 8):
                name, first = f"new{len(reads)}", source.offset // 8 + offset
                reads.append(f"any{8 * size} {name} = *(const any{8 * size} *)({source.pointer} + {first});")
                writes.append(f"*(any{8 * size} *)(out + {to + offset}) = {name};")
    reads += [f"u8 *out = (u8 *){base};", f"int shift = {shift(path, emitted)};"]
    writes.append("packet->data_off += shift; packet->data_len -= shift; packet->pkt_len -= shift;")
    return ["{", *reads, *writes, "}"]


def _moves(length: int) -> Iterator[tuple[int, int]]:
    """Offsets and sizes that a register can take, which cover so many bytes."""
    offset = 0
    for size in (16, 8, 4, 2, 1):
        while length - offset >= size:
            yield offset, size
            offset += size
