"""The log's dates, and who held what when.

Revisions are ordered by their numbers. Each has the `clock` as it was read, and a `time` that rises with the
number. Both are microseconds since 1970 in UTC, and they differ only after the clock has been set back.
"""

import sqlite3
import time
from collections.abc import Iterator
from typing import NamedTuple

from lwaftr._domain import NotFoundError, Softwire, attached_key, format_time, unpack
from lwaftr._state import b4_index

# A smaller step back is waited out.
_STEP = 1_000_000


class Tenure(NamedTuple):
    """A softwire, from when it was added until it was removed, if it has been."""

    softwire: Softwire
    since: int
    until: int | None


class Stay(NamedTuple):
    """A tenure with the revisions that began and ended it."""

    tenure: Tenure
    first: int
    last: int | None


class Holder(NamedTuple):
    """If the rule changed in the time that is asked about, this is the one that leaves more ports."""

    tenure: Tenure
    rfc_port_exclusion: bool
    values: list[bytes | None]


class Date(NamedTuple):
    time: int
    rfc_port_exclusion: bool


def next_time(database: sqlite3.Connection, clock: int, idle: int) -> int:
    """The time for a new revision. `idle` is how long ago the last one was made, or 0 if that is not known.

    Where revisions lie after the clock, either it was ahead for them or it is behind now. If it was ahead,
    they were really made since the revision before them, so they must fit into that gap: then they are moved
    there. Otherwise the dates stand, and the new one follows them.
    """
    last: int = database.execute("SELECT coalesce(max(time), 0) FROM revisions").fetchone()[0]
    if last > clock + _STEP:
        (before,) = database.execute("SELECT max(time) FROM revisions WHERE time < ?", (clock,)).fetchone()
        (first,) = database.execute("SELECT min(time) FROM revisions WHERE time >= ?", (clock,)).fetchone()
        if before is not None and (room := clock - before - (last - first) - 2) >= 0:
            shift = last - clock + 1 + min(idle, room)
            database.execute("UPDATE revisions SET time = time - ? WHERE time >= ?", (shift, clock))
            return clock
    return max(last + 1, clock)


def _future() -> int:
    """A time that is still to come is wrong, whatever the clock said."""
    return time.time_ns() // 1000 + _STEP


def date(database: sqlite3.Connection, revision: int) -> Date:
    query = "SELECT iif(time > ?, clock, time), rfc_port_exclusion FROM revisions WHERE number = ?"
    if row := database.execute(query, (_future(), revision)).fetchone():
        return Date(row[0], bool(row[1]))
    raise NotFoundError(f"there is no revision {revision}: the last is {revision_by(database, None)}")


def revision_by(database: sqlite3.Connection, moment: int | None) -> int:
    """The last revision that had been made by then, or 0. `None` is now."""
    (number,) = database.execute(
        "SELECT max(number) FROM revisions"
        if moment is None
        else "SELECT max(number) FROM (SELECT number FROM revisions WHERE time > :future AND clock <= :at "
        "UNION ALL SELECT number FROM revisions "
        "WHERE time = (SELECT max(time) FROM revisions WHERE time <= :at))",
        {"at": moment, "future": _future()},
    ).fetchone()
    return number or 0


def revision_at(database: sqlite3.Connection, moment: int | None) -> int:
    """A time before the history is an error, since nothing is known of it."""
    if number := revision_by(database, moment):
        return number
    first = format_time(date(database, 1).time)
    raise NotFoundError(f"there is no record of {format_time(moment or 0)}: the history begins at {first}")


def stays(database: sqlite3.Connection, ipv4: int | None, b4: int | None) -> Iterator[Stay]:
    """Every tenure that there has been on an address, or of a B4."""
    values = {"future": _future(), "b4": b"" if b4 is None else b4.to_bytes(16)}
    for address in [ipv4] if b4 is None else b4_index.addresses(database, b4):
        held: dict[Softwire, tuple[int, int]] = {}
        for revision, moment, removed, added in database.execute(
            "SELECT number, iif(time > :future, clock, time), removed, added FROM changes "
            "JOIN revisions ON number = revision WHERE ipv4 = :ipv4 "
            "AND (:b4 = x'' OR instr(removed, :b4) OR instr(added, :b4)) ORDER BY number",
            values | {"ipv4": address},
        ):
            for softwire in filter(held.__contains__, unpack(removed)):
                first, since = held.pop(softwire)
                yield Stay(Tenure(softwire, since, moment), first, revision)
            held |= {s: (revision, moment) for s in unpack(added) if b4 in (None, s.b4)}
        yield from (Stay(Tenure(s, since, None), first, None) for s, (first, since) in held.items())


def holders(
    database: sqlite3.Connection,
    ipv4: int | None,
    port: int | None,
    b4: int | None,
    span: tuple[int, int],
    kind: str,
) -> list[Holder]:
    """The tenures that meet a span of revisions, with the values of their record of one attached `kind`."""

    def rules(start: int, end: int) -> list[bool]:
        query = "SELECT DISTINCT rfc_port_exclusion FROM revisions WHERE number BETWEEN ? AND ?"
        return [bool(rule) for (rule,) in database.execute(query, (start, end))]

    def values(key: str, start: int, end: int) -> list[bytes | None]:
        query = (
            "SELECT revision, after FROM edits INDEXED BY edits_by_key WHERE kind = ? AND key = ? ORDER BY 1"
        )
        rows = [(0, None), *database.execute(query, (kind, key))]
        return [v for n, v in rows if n <= start][-1:] + [v for n, v in rows if start < n <= end]

    found, in_span = [], rules(*span)
    for tenure, first, last in sorted(stays(database, ipv4, b4), key=lambda stay: stay.tenure[:2]):
        start, end = max(span[0], first), span[1] if last is None else min(span[1], last - 1)
        if start <= end:
            softwire = tenure.softwire
            rule = min(in_span if len(in_span) == 1 else rules(start, end), key=softwire.layout.first_port)
            if port is None or softwire.has_port(port, rule):
                found.append(Holder(tenure, rule, values(attached_key(softwire), start, end)))
    return sorted(found, key=lambda holder: holder.tenure.since) if span[0] < span[1] else found
