"""Softwires as fixed-size records: how a million of them rest, in memory or in the store, and travel.

A record takes a fifth of an object's memory, and a whole table's can be stored and encoded without a step
in Python for each.
"""

import re
import struct
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from lwaftr._domain.softwire import PortLayout, Softwire

RECORD = struct.Struct("!IHBB16s16s")
RECORD_BYTES = RECORD.size
_SAME_ADDRESS = re.compile(rb"(....)..(..).{32}(?:\1..\2.{32})*+|.+", re.S)
_SAME_BR = re.compile(rb".{24}(.{16})(?:.{24}\1)*+", re.S)

Fields = tuple[int, int, int, int, bytes, bytes]


class Columns(NamedTuple):
    """One field of many softwires each, at full width and end to end."""

    ipv4: bytearray
    psid: bytearray
    b4: bytearray


class Packed(Collection[Softwire]):
    """The softwires of one address, of which there is at least one."""

    __slots__ = ("records",)

    def __init__(self, records: bytes) -> None:
        self.records = records

    def __len__(self) -> int:
        return len(self.records) // RECORD_BYTES

    def __iter__(self) -> Iterator[Softwire]:
        return unpack(self.records)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, Softwire) and self.get(item.psid) == item

    @property
    def layout(self) -> PortLayout:
        return PortLayout(self.records[6], self.records[7])

    def get(self, psid: int) -> Softwire | None:
        if psid >> 16:
            return None
        records = self.records
        at = records.find(key := records[:4] + psid.to_bytes(2))
        while at > 0 and at % RECORD_BYTES:  # A B4's address often holds the same bytes.
            at = records.find(key, at + 1)
        if at < 0:
            return None
        ipv4, psid, length, offset, b4, br = RECORD.unpack_from(records, at)
        return tuple.__new__(Softwire, (ipv4, psid, length, offset, int.from_bytes(b4), int.from_bytes(br)))


def from_fields(rows: Iterable[Fields]) -> Iterator[Softwire]:
    """Neighbours share their equal addresses, which saves a third of a long list's memory."""
    address, last_br, br_number = -1, b"", 0
    for ipv4, psid, length, offset, b4, br in rows:
        if ipv4 != address:
            address = ipv4
        if br != last_br:
            last_br, br_number = br, int.from_bytes(br)
        yield tuple.__new__(Softwire, (address, psid, length, offset, int.from_bytes(b4), br_number))


def pack(softwires: Iterable[Softwire]) -> bytes:
    if isinstance(softwires, Packed):
        return softwires.records
    record = RECORD.pack
    return b"".join(
        [record(a, p, n, o, b4.to_bytes(16), br.to_bytes(16)) for a, p, n, o, b4, br in softwires]
    )


def unpack(records: bytes) -> Iterator[Softwire]:
    return from_fields(RECORD.iter_unpack(records))


def by_address(records: bytes) -> Iterator[bytes]:
    """Cut wherever the IPv4 address or its port layout changes."""
    return (run[0] for run in _SAME_ADDRESS.finditer(records))


def psids_in(records: bytes) -> tuple[int, ...]:
    return struct.unpack(f"!{len(records) // RECORD_BYTES}H", _column(records, 4, 2))


def br_runs(records: bytes) -> Iterator[tuple[int, int]]:
    """Each BR address in turn, and how many softwires in a row have it."""
    for run in _SAME_BR.finditer(records):
        yield int.from_bytes(run[1]), (run.end() - run.start()) // RECORD_BYTES


def columns(records: bytes) -> Columns:
    return Columns(*(_column(records, *place) for place in ((0, 4), (4, 2), (8, 16))))


def _column(records: bytes, start: int, width: int) -> bytearray:
    values = bytearray(len(records) // RECORD_BYTES * width)
    for byte in range(width):
        values[byte::width] = records[start + byte :: RECORD_BYTES]
    return values
