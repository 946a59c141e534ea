"""The log's dates, and who held what when.

Revisions are ordered by their numbers. Each has the `clock` as it was read, and a `time` that rises with the
number. Both are microseconds since 1970 in UTC, and they differ only after the clock has been set back.
"""

import sqlite3
from typing import NamedTuple

from lwaftr._domain import NotFoundError, Softwire, format_time
from lwaftr._state.packing import unpack

# A smaller step back is waited out.
_STEP = 1_000_000


class Tenure(NamedTuple):
    """A softwire, from when it was added until it was removed, if it has been."""

    softwire: Softwire
    since: int
    until: int | None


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


def tenures(
    database: sqlite3.Connection, ipv4: int | None, b4: int | None, at: int | None, now: int
) -> tuple[list[Tenure], bool]:
    """The softwires on an address or of a B4, and whether ports were excluded by the RFC's rule."""
    values = {"ipv4": ipv4, "b4": (b4 or 0).to_bytes(16), "at": at, "future": now + _STEP}
    # A time that is still to come is wrong, whatever the clock said.
    number, rule = database.execute(
        "SELECT max(number), rfc_port_exclusion FROM revisions"
        if at is None
        else "SELECT max(number), rfc_port_exclusion FROM revisions WHERE (time > :future AND clock <= :at) "
        "OR time = (SELECT max(time) FROM revisions WHERE time <= :at)",
        values,
    ).fetchone()
    if number is None:
        first = format_time(database.execute("SELECT min(time) FROM revisions").fetchone()[0])
        raise NotFoundError(f"there is no record of {format_time(at or now)}: the history begins at {first}")
    source = "softwires WHERE instr(packed, :b4)" if at is None else "changes WHERE instr(added, :b4)"
    match = "ipv4 = :ipv4" if b4 is None else f"ipv4 IN (SELECT ipv4 FROM {source})"
    held: dict[Softwire, Tenure] = {}
    for revision, time, removed, added in database.execute(
        "SELECT number, iif(time > :future, clock, time), removed, added FROM changes "
        f"JOIN revisions ON number = revision WHERE {match} ORDER BY number",
        values,
    ):
        if revision <= number:
            for softwire in unpack(removed):
                held.pop(softwire, None)
            held |= {s: Tenure(s, time, None) for s in unpack(added) if b4 in (None, s.b4)}
        elif at is not None:
            for softwire in unpack(removed):
                if softwire in held and held[softwire].until is None:
                    held[softwire] = held[softwire]._replace(until=time)
    return sorted(held.values(), key=lambda tenure: tenure.softwire), bool(rule)
