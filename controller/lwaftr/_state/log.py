"""Revisions as rows: writing one, with its effect on the sums, and reading them back."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lwaftr._domain import Author, Change, Edit, InputError, Step, unpack
from lwaftr._state import b4_index, history
from lwaftr._state.packing import PackedChange, difference


class Entry(NamedTuple):
    """One revision. The store fills in what is `None`: the port rule stays, and the dates are the present."""

    change: PackedChange
    edits: Sequence[Edit] = ()
    author: Author = Author()
    rfc_port_exclusion: bool | None = None
    stamp: int | None = None
    clock: int | None = None
    time: int | None = None

    def step(self) -> Step:
        removed, added = (b"".join(part[side] for part in self.change.values()) for side in (0, 1))
        return Step(Change(list(unpack(removed)), list(unpack(added))), self.edits)


def new_stamp() -> int:
    return secrets.randbits(24)


def port_rule(database: sqlite3.Connection) -> bool:
    row = database.execute("SELECT rfc_port_exclusion FROM revisions ORDER BY number DESC LIMIT 1").fetchone()
    return not row or bool(row[0])


def insert(database: sqlite3.Connection, entry: Entry, now: int, idle: int = 0) -> None:
    """`idle` is as for `history.next_time`, and counts only for a revision that is dated `now`."""
    execute = database.execute
    clock, idle = (now, idle) if entry.clock is None else (entry.clock, 0)
    number = execute(
        "INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (
            new_stamp() if entry.stamp is None else entry.stamp,
            clock,
            history.next_time(database, clock, idle) if entry.time is None else entry.time,
            port_rule(database) if entry.rfc_port_exclusion is None else entry.rfc_port_exclusion,
            *entry.author,
        ),
    ).lastrowid
    for ipv4, (removed, added) in entry.change.items():
        execute("INSERT INTO changes VALUES (?, ?, ?, ?)", (number, ipv4, removed, added))
        (held,) = execute("SELECT packed FROM softwires WHERE ipv4 = ?", (ipv4,)).fetchone() or (b"",)
        absent, kept = difference(removed, held)
        if absent:
            raise InputError(f"it does not have {next(unpack(absent)).label}")
        if kept or added:
            execute("INSERT OR REPLACE INTO softwires VALUES (?, ?)", (ipv4, kept + added))
        else:
            execute("DELETE FROM softwires WHERE ipv4 = ?", (ipv4,))
    b4_index.add(database, number or 0, ((ipv4, added) for ipv4, (_, added) in entry.change.items()))
    if edits := entry.edits:
        database.executemany("INSERT INTO edits VALUES (?, ?, ?, ?, ?)", ((number, *each) for each in edits))
        gone = (each[:2] for each in edits if each.after is None)
        database.executemany("DELETE FROM records WHERE kind = ? AND key = ?", gone)
        written = ((kind, key, value) for kind, key, _, value in edits if value is not None)
        database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", written)


def entries(database: sqlite3.Connection, after: int) -> Iterator[Entry]:
    """The revisions that follow the one of that number, in order."""
    execute = database.execute
    for number, stamp, clock, time, rule, name, action in execute(
        "SELECT * FROM revisions WHERE number > ? ORDER BY number", (after,)
    ):
        changes = execute("SELECT ipv4, removed, added FROM changes WHERE revision = ?", (number,))
        edits = execute("SELECT kind, key, before, after FROM edits WHERE revision = ?", (number,))
        change = {ipv4: (removed, added) for ipv4, removed, added in changes}
        yield Entry(change, [*map(Edit._make, edits)], Author(name, action), bool(rule), stamp, clock, time)
