"""On which IPv4 addresses a B4 has ever had a softwire.

A row for each softwire would take longer to write than all the rest of a large import. So a revision has a
row for each bucket of B4s that it adds to, and the row holds pairs of a B4's hash and an IPv4 address.
"""

import sqlite3
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from zlib import crc32

from lwaftr._domain import InputError
from lwaftr._state.packing import b4s

_BUCKETS = 4096
_PAIR = struct.Struct("!II")

_Row = tuple[int, int, bytes]
_INSERT = "INSERT INTO b4_index VALUES (?, ?, ?)"


def add(database: sqlite3.Connection, revision: int, added: Iterable[tuple[int, bytes]]) -> None:
    """`added` are the packed softwires that each address gains."""
    database.executemany(_INSERT, _rows(revision, added))


def addresses(database: sqlite3.Connection, b4: int) -> set[int]:
    """It may hold those of another B4 with the same hash too."""
    wanted = crc32(b4.to_bytes(16))
    query = "SELECT pairs FROM b4_index WHERE bucket = ? AND instr(pairs, ?)"
    rows = database.execute(query, (wanted % _BUCKETS, wanted.to_bytes(4)))
    return {ipv4 for (pairs,) in rows for digest, ipv4 in _PAIR.iter_unpack(pairs) if digest == wanted}


def fill(database: sqlite3.Connection) -> None:
    """For a log that was written without it."""
    database.executemany(_INSERT, _rows_of_log(database))


def check(database: sqlite3.Connection) -> None:
    if sum(map(hash, _rows_of_log(database))) != sum(map(hash, database.execute("SELECT * FROM b4_index"))):
        raise InputError("its index of B4s is not what its history gives")


def _rows(revision: int, added: Iterable[tuple[int, bytes]]) -> Iterator[_Row]:
    buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
    pair = _PAIR.pack
    for ipv4, packed in sorted(added):
        for digest in map(crc32, b4s(packed)):
            buckets[digest % _BUCKETS] += pair(digest, ipv4)
    return ((bucket, revision, bytes(buckets[bucket])) for bucket in sorted(buckets))


def _rows_of_log(database: sqlite3.Connection) -> Iterator[_Row]:
    log = database.execute("SELECT revision, ipv4, added FROM changes ORDER BY revision")
    for revision, rows in groupby(log, itemgetter(0)):
        yield from _rows(revision, (row[1:] for row in rows))
