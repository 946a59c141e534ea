"""What the log says has been taken off each address, and when."""

import sqlite3
from typing import NamedTuple

from lwaftr._domain import StoreError


class Touch(NamedTuple):
    """A revision's change to one address. `removed` is packed, and empty if it only added."""

    revision: int
    time: int
    ipv4: int
    removed: bytes


def read_touches(database: sqlite3.Connection, after: int, since: int | None, last: int) -> list[Touch]:
    """In order, up to the revision `last`: those after the revision `after` or the time `since`."""
    if not database.execute("SELECT 1 FROM revisions WHERE number = ?", (last,)).fetchone():
        raise StoreError(f"this node's copy of the store lacks revision {last:,} so far")
    if since is not None:
        query = "SELECT number FROM revisions WHERE time <= ? ORDER BY time DESC LIMIT 1"
        (by_then,) = database.execute(query, (since,)).fetchone() or (0,)
        after = min(after, by_then)
    rows = database.execute(
        "SELECT revision, time, ipv4, removed FROM changes JOIN revisions ON number = revision "
        "WHERE revision > ? AND revision <= ? ORDER BY revision",
        (after, last),
    )
    return list(map(Touch._make, rows))
