"""Format 1 kept a row for each softwire, with when it came and went. This reads them as a log."""

import heapq
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from lwaftr._domain import Change
from lwaftr._state.packing import from_fields

_FIELDS = "ipv4, psid, psid_length, psid_offset, b4, br"
_REMOVED, _ADDED, _RULE = range(3)

BEFORE = ("ALTER TABLE softwires RENAME TO old_softwires",)
AFTER = tuple(f"DROP TABLE {name}" for name in ("old_softwires", "history", "port_rules", "clock"))


def revisions(database: sqlite3.Connection) -> Iterator[tuple[int, bool, Change]]:
    """The time, the port-exclusion rule and the change of each. No two had the same time."""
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
