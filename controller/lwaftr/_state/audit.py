"""Reading the log as a list of changes: who made each, what it did, and what there was before it."""

import sqlite3
from collections.abc import Iterable
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from lwaftr._domain import ATTACHED, RECORD_BYTES, Author, Change, Edit, Step, attached_key, unpack
from lwaftr._state import history
from lwaftr._state.packing import difference, psids

BINDING = "binding"
"""Stands for the softwires among the kinds of record."""
SAMPLE = 10
SAMPLE_BYTES = 200

# Steps through the index from one kind to the next, where DISTINCT would read all of it.
_KINDS = (
    "WITH RECURSIVE kinds (kind) AS (SELECT min(kind) FROM edits UNION ALL "
    "SELECT (SELECT min(kind) FROM edits WHERE kind > kinds.kind) FROM kinds WHERE kind IS NOT NULL) "
    "SELECT kind FROM kinds WHERE kind IS NOT NULL"
)
_EDIT = f"kind, key, substr(before, 1, {SAMPLE_BYTES}), substr(after, 1, {SAMPLE_BYTES})"


class Search(NamedTuple):
    """`since` and `until` are times, and count in. `before` is a revision, and does not."""

    limit: int
    since: int | None = None
    until: int | None = None
    before: int | None = None
    author: str | None = None
    kind: str | None = None
    ipv4: int | None = None
    port: int | None = None
    b4: int | None = None


class Logged(NamedTuple):
    """`records` counts the edits by kind. `step` is as much of the revision as was asked for."""

    revision: int
    time: int
    author: Author
    added: int
    removed: int
    changed: int
    records: dict[str, int]
    rule_changed: bool
    step: Step


def kinds(database: sqlite3.Connection) -> list[str]:
    return [BINDING, *(kind for (kind,) in database.execute(_KINDS))]


def search(database: sqlite3.Connection, wanted: Search) -> list[Logged]:
    """The newest first, each with a sample of what it did, or of what it did to the address."""
    first = 1 if wanted.since is None else history.revision_by(database, wanted.since - 1) + 1
    last = history.revision_by(database, wanted.until)
    last = last if wanted.before is None else min(last, wanted.before - 1)
    values = {"first": first, "last": last, "author": wanted.author, "kind": wanted.kind}
    query = "SELECT number FROM revisions WHERE number BETWEEN :first AND :last"
    if wanted.author is not None:
        query += " AND instr(' ' || author || ' ', ' ' || :author || ' ')"
    if wanted.ipv4 is None and wanted.b4 is None:
        if wanted.kind == BINDING:
            query += " AND EXISTS (SELECT 1 FROM changes WHERE revision = number)"
        elif wanted.kind is not None:
            query += " AND EXISTS (SELECT 1 FROM edits WHERE revision = number"
            query += " AND instr(kind || '/', :kind || '/') = 1)"
        numbers = database.execute(f"{query} ORDER BY number DESC LIMIT {wanted.limit:d}", values).fetchall()
        return [_logged(database, number, _sample(database, number)) for (number,) in numbers]
    steps = _steps_of_address(database, wanted)
    found = (
        number
        for number in sorted(steps, reverse=True)
        if database.execute(f"{query} AND number = :number", values | {"number": number}).fetchone()
    )
    return [_logged(database, number, steps[number]) for number in islice(found, wanted.limit)]


def whole(database: sqlite3.Connection, revision: int) -> Logged:
    rows = database.execute("SELECT removed, added FROM changes WHERE revision = ?", (revision,))
    edits = database.execute("SELECT kind, key, before, after FROM edits WHERE revision = ?", (revision,))
    return _logged(database, revision, Step(_change(rows), [*map(Edit._make, edits)]))


def way_back(database: sqlite3.Connection, later: int, earlier: int) -> Step:
    """What turns one revision's softwires and records into those of an earlier one."""
    history.date(database, earlier)  # There must be such a revision.
    span = "revision > ? AND revision <= ?"
    query = f"SELECT ipv4, removed, added FROM changes WHERE {span} ORDER BY ipv4, revision"
    parts = []
    for _, rows in groupby(database.execute(query, (earlier, later)), itemgetter(0)):
        went = came = b""
        for _, removed, added in rows:
            old, came = difference(removed, came)
            went, came = went + old, came + added
        parts.append(difference(came, went))
    values: dict[tuple[str, str], tuple[bytes | None, bytes | None]] = {}
    query = f"SELECT kind, key, before, after FROM edits WHERE {span} ORDER BY revision"
    for kind, key, before, after in database.execute(query, (earlier, later)):
        values[kind, key] = after, values[kind, key][1] if (kind, key) in values else before
    return Step(_change(parts), [Edit(*key, now, then) for key, (now, then) in values.items() if now != then])


def last_on_address(database: sqlite3.Connection, ipv4: int, psid: int | None) -> Logged:
    """The last revision that changed a port set, or without a PSID any on the address."""
    query = "SELECT revision, removed, added FROM changes WHERE ipv4 = ? ORDER BY revision DESC"
    rows = database.execute(query, (ipv4,))
    number = next(number for number, old, new in rows if psid is None or psid in psids(old + new))
    return _logged(database, number, Step())


def last_on_record(database: sqlite3.Connection, kind: str, key: str) -> Logged:
    query = "SELECT max(revision) FROM edits WHERE kind = ? AND key = ?"
    return _logged(database, database.execute(query, (kind, key)).fetchone()[0], Step())


def _change(parts: Iterable[tuple[bytes, bytes]]) -> Change:
    change = Change([], [])
    for removed, added in parts:
        change.removed.extend(unpack(removed))
        change.added.extend(unpack(added))
    return change


def _sample(database: sqlite3.Connection, revision: int) -> Step:
    rest = f"WHERE revision = ? LIMIT {SAMPLE}"
    rows = database.execute(f"SELECT removed, added FROM changes {rest}", (revision,))
    edits = database.execute(f"SELECT {_EDIT} FROM edits {rest}", (revision,))
    return Step(_change(rows), [*map(Edit._make, edits)])


def _steps_of_address(database: sqlite3.Connection, wanted: Search) -> dict[int, Step]:
    """By revision: what was done to the softwires that are asked about, and to their records."""
    chosen = [k for k in kinds(database) if wanted.kind is None or f"{k}/".startswith(f"{wanted.kind}/")]
    attached = [kind for kind in chosen if kind.startswith(ATTACHED)]
    parts: dict[int, tuple[Change, dict[Edit, None]]] = {}

    def part(revision: int) -> tuple[Change, dict[Edit, None]]:
        return parts.setdefault(revision, (Change([], []), {}))

    for (softwire, _, _), first, last in history.stays(database, wanted.ipv4, wanted.b4):
        if wanted.port is not None and not any(softwire.has_port(wanted.port, r) for r in (False, True)):
            continue
        if BINDING in chosen:
            part(first)[0].added.append(softwire)
            if last:
                part(last)[0].removed.append(softwire)
        for kind in attached:
            for revision, *edit in database.execute(
                f"SELECT revision, {_EDIT} FROM edits INDEXED BY edits_by_key "
                "WHERE kind = ? AND key = ? AND revision >= ? AND revision <= coalesce(?, revision)",
                (kind, attached_key(softwire), first, last),
            ):
                part(revision)[1][Edit._make(edit)] = None
    return {revision: Step(change, list(edits)) for revision, (change, edits) in parts.items()}


def _logged(database: sqlite3.Connection, revision: int, step: Step) -> Logged:
    def rows(query: str) -> sqlite3.Cursor:
        return database.execute(query, (revision,))

    moment, rule = history.date(database, revision)
    author = Author(*rows("SELECT author, action FROM revisions WHERE number = ?").fetchone())
    sizes = rows("SELECT total(length(added)), total(length(removed)) FROM changes WHERE revision = ?")
    both = rows("SELECT removed, added FROM changes WHERE revision = ? AND length(removed) AND length(added)")
    changed = sum(len(psids(removed) & psids(added)) for removed, added in both)
    added, removed = (int(size) // RECORD_BYTES - changed for size in sizes.fetchone())
    records = dict(rows("SELECT kind, count(*) FROM edits WHERE revision = ? GROUP BY kind"))
    rule_changed = revision > 1 and rule != history.date(database, revision - 1).rfc_port_exclusion
    return Logged(revision, moment, author, added, removed, changed, records, rule_changed, step)
