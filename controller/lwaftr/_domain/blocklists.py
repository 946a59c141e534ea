"""Blocklists, and how the log keeps them.

A list is one record, and its prefixes are spread over up to 4,093 more. A million are then few rows, and
adding one rewrites little. Such a bucket is a run of sections, earliest expiry first, of one family and
expiry each.
"""

import json
import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from lwaftr._domain.prefixes import IPV6_PREFIX, shorter_than
from lwaftr._domain.records import Records

LISTS, BUCKETS = "blocklist", "blocklist/prefixes"
"""The kinds of record: by the list's name, and by that and a number."""
MAX_LISTS = 32
NEVER = (1 << 63) - 1
Entries = dict[int, int]
"""Each prefix, and when it expires, in seconds since 1970."""

_N_BUCKETS = 4093
_SECTION = struct.Struct("!QBI")  # expiry, bytes a prefix, prefixes


class Match(StrEnum):
    SOURCE = "source"
    DESTINATION = "destination"
    BOTH = "both"


class Blocklist(NamedTuple):
    """`slot` is its bit in the switch's rows."""

    slot: int
    match: Match
    size: int

    def encode(self) -> bytes:
        return json.dumps(self._asdict()).encode()


def lists_in(records: Records) -> dict[str, Blocklist]:
    found = {name: json.loads(value) for name, value in sorted(records.of(LISTS).items())}
    return {name: Blocklist(each["slot"], Match(each["match"]), each["size"]) for name, each in found.items()}


def bucket_key(name: str, prefix: int) -> str:
    return f"{name} {prefix % _N_BUCKETS}"


def list_name(key: str) -> str:
    return key.partition(" ")[0]


def buckets_of(records: Records, name: str) -> dict[str, bytes]:
    keys = (bucket_key(name, number) for number in range(_N_BUCKETS))
    return {key: bucket for key in keys if (bucket := records.get(BUCKETS, key))}


def pack(entries: Mapping[int, int]) -> bytes | None:
    sections: defaultdict[tuple[int, int], list[bytes]] = defaultdict(list)
    for prefix, expiry in sorted(entries.items()):
        size = 18 if prefix >= IPV6_PREFIX else 5
        sections[expiry, size].append(prefix.to_bytes(size))
    parts = (_SECTION.pack(*head, len(items)) + b"".join(items) for head, items in sorted(sections.items()))
    return b"".join(parts) or None


def _sections(bucket: bytes) -> Iterator[tuple[int, int, range]]:
    at = 0
    while at < len(bucket):
        expiry, size, count = _SECTION.unpack_from(bucket, at)
        at += _SECTION.size + size * count
        yield expiry, size, range(at - size * count, at, size)


def unpack(bucket: bytes | None) -> Entries:
    data, number = bucket or b"", int.from_bytes
    return {number(data[at : at + size]): expiry for expiry, size, places in _sections(data) for at in places}


def size_of(bucket: bytes | None) -> int:
    return sum(len(places) for *_, places in _sections(bucket or b""))


def first_expiry(bucket: bytes) -> int:
    return next(_sections(bucket))[0]


def covering(records: Records, name: str, prefix: int) -> Entries:
    """The entries of a list that are this prefix or cover it, longest first."""
    found: Entries = {}
    for each in (prefix, *shorter_than(prefix)):
        bucket = records.get(BUCKETS, bucket_key(name, each)) or b""
        if each.to_bytes(18 if each >= IPV6_PREFIX else 5) in bucket and (expiry := unpack(bucket).get(each)):
            found[each] = expiry
    return found
