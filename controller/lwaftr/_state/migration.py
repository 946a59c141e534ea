"""Brings a store of any earlier format, or a blank one, to the present format."""

import heapq
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from lwaftr._domain import FILTER, Author, Change, Edit, from_fields
from lwaftr._state import b4_index, log
from lwaftr._state.packing import pack_change
from lwaftr._state.schema import FORMAT_VERSION, FORMATS

_FIELDS = "ipv4, psid, psid_length, psid_offset, b4, br"
_REMOVED, _ADDED, _RULE = range(3)


def migrate(database: sqlite3.Connection, version: int, now: int) -> None:
    execute = database.execute
    if version == 1:
        execute("ALTER TABLE softwires RENAME TO old_softwires")
    for later in range(version + 1, FORMAT_VERSION + 1):
        for statement in FORMATS[later]:
            execute(statement)
    if version == 1:
        for time, rule, change in _revisions(database):
            log.insert(database, log.Entry(pack_change(change), rfc_port_exclusion=rule, time=time), time)
        for name in ("old_softwires", "history", "port_rules", "clock"):
            execute(f"DROP TABLE {name}")
    if version == 2:
        b4_index.fill(database)
    # Before format 3 the filters had no history, so theirs begins here.
    in_force = execute("SELECT slot, in_force FROM filters WHERE in_force != ''")
    if edits := [Edit(FILTER, slot, None, text.encode()) for slot, text in in_force]:
        log.insert(database, log.Entry({}, edits, Author("lwaftr", "upgrade of the store")), now)
    execute("INSERT INTO file_filters SELECT slot, in_file FROM filters WHERE in_file != ''")
    execute("DROP TABLE filters")
    if version:
        execute("UPDATE store SET file_port_exclusion = ?", (log.port_rule(database),))
    execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _revisions(database: sqlite3.Connection) -> Iterator[tuple[int, bool, Change]]:
    """Format 1 kept a row for each softwire, with when it came and went. No two revisions had one time."""
    rules = database.execute(f"SELECT since, {_RULE}, rfc_port_exclusion FROM port_rules ORDER BY 1")
    softwires = database.execute(
        f"SELECT since, {_ADDED}, {_FIELDS} FROM old_softwires UNION ALL "
        f"SELECT since, {_ADDED}, {_FIELDS} FROM history UNION ALL "
        f"SELECT until, {_REMOVED}, {_FIELDS} FROM history ORDER BY 1, 2"
    )
    rule = True
    for time, events in groupby(heapq.merge(softwires, rules, key=itemgetter(0)), itemgetter(0)):
        change = Change([], [])
        for kind, rows in groupby(events, itemgetter(1)):
            if kind == _RULE:
                rule = bool(next(rows)[2])
            else:
                change[kind].extend(from_fields(row[2:] for row in rows))
        yield time, rule, change
