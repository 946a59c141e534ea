"""Changes and differences of packed softwires."""

import struct
from collections.abc import Iterator
from itertools import chain

from lwaftr._domain import RECORD_BYTES, Change, pack, psids_in

_B4 = struct.Struct("!8x16s16x")

PackedChange = dict[int, tuple[bytes, bytes]]
"""What is removed and what is added on each IPv4 address."""


def pack_change(change: Change) -> PackedChange:
    return {ipv4: (pack(part.removed), pack(part.added)) for ipv4, part in change.by_address().items()}


def psids(packed: bytes) -> set[int]:
    return set(psids_in(packed))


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
    return (packed[start : start + RECORD_BYTES] for start in range(0, len(packed), RECORD_BYTES))
