"""Softwires as fixed-size records: how a million of them cross between processes, or rest in one value."""

import struct
from collections.abc import Iterable, Iterator
from itertools import chain

from lwaftr._domain import Change, Softwire

_RECORD = struct.Struct("!IHBB16s16s")
_PSID, _B4 = struct.Struct("!4xH34x"), struct.Struct("!8x16s16x")
RECORD_BYTES = _RECORD.size

Fields = tuple[int, int, int, int, bytes, bytes]
PackedChange = dict[int, tuple[bytes, bytes]]
"""What is removed and what is added on each IPv4 address."""


def from_fields(rows: Iterable[Fields]) -> Iterator[Softwire]:
    """Neighbours share their equal addresses, which saves a third of a large table's memory."""
    address, last_br, br_number = -1, b"", 0
    for ipv4, psid, length, offset, b4, br in rows:
        if ipv4 != address:
            address = ipv4
        if br != last_br:
            last_br, br_number = br, int.from_bytes(br)
        yield tuple.__new__(Softwire, (address, psid, length, offset, int.from_bytes(b4), br_number))


def pack(softwires: Iterable[Softwire]) -> bytes:
    record = _RECORD.pack
    return b"".join([record(*s[:4], s.b4.to_bytes(16), s.br.to_bytes(16)) for s in softwires])


def pack_change(change: Change) -> PackedChange:
    return {ipv4: (pack(part.removed), pack(part.added)) for ipv4, part in change.by_address().items()}


def unpack(packed: bytes) -> Iterator[Softwire]:
    return from_fields(_RECORD.iter_unpack(packed))


def psids(packed: bytes) -> set[int]:
    return set(chain.from_iterable(_PSID.iter_unpack(packed)))


def b4s(packed: bytes) -> Iterator[bytes]:
    return chain.from_iterable(_B4.iter_unpack(packed))


def difference(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    """The records that only `old` has, and those that only `new` has."""
    if not old or old == new:
        return b"", b"" if old else new
    unmatched = dict.fromkeys(_records(old), True)
    added = b"".join(record for record in _records(new) if not unmatched.pop(record, False))
    return b"".join(unmatched), added


def without(packed: bytes, change: Change) -> bytes:
    """`packed` as it was before `change`."""
    return difference(pack(change.added), packed)[1] + pack(change.removed) if change else packed


def _records(packed: bytes) -> Iterator[bytes]:
    return (packed[start : start + _RECORD.size] for start in range(0, len(packed), _RECORD.size))
