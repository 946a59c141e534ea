"""The bindings, the filters and their history, in SQLite. A write that has returned survives a power cut.

Times are microseconds since 1970 in UTC, and never go backwards even if the clock does. The store also
keeps the configuration file's bindings and filters as they were last read, so that edits to the file can
be told from changes made through the API. It is for one thread at a time.
"""

import contextlib
import fcntl
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lwaftr._domain import (
    BindingTable,
    Change,
    FilterSlot,
    FilterTexts,
    InputError,
    LwaftrError,
    NotFoundError,
    Softwire,
    StoreError,
    format_time,
)
from lwaftr._state.packing import from_fields, to_fields

FORMAT_VERSION = 1
FILE_NAME = "lwaftr.sqlite"
_APPLICATION = int.from_bytes(b"lw46")
_NOW = 1 << 62
_FIELDS = "ipv4, psid, psid_length, psid_offset, b4, br"
_COLUMNS = "ipv4 INT, psid INT, psid_length INT, psid_offset INT, b4 BLOB, br BLOB, since INT"
_SCHEMA = f"""
BEGIN;
CREATE TABLE softwires ({_COLUMNS}, PRIMARY KEY (ipv4, psid)) WITHOUT ROWID;
CREATE TABLE history ({_COLUMNS}, until INT, PRIMARY KEY (ipv4, until, psid)) WITHOUT ROWID;
CREATE TABLE port_rules (since INTEGER PRIMARY KEY, rfc_port_exclusion INT);
CREATE TABLE filters (slot TEXT PRIMARY KEY, in_force TEXT, in_file TEXT);
CREATE TABLE file_bindings (packed BLOB);
CREATE TABLE clock (last INT);
INSERT INTO file_bindings VALUES (NULL);
INSERT INTO clock VALUES (0);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@dataclass(frozen=True, slots=True)
class Rules:
    """What is stored apart from the softwires."""

    filters: FilterTexts = field(default_factory=dict)
    file_filters: FilterTexts = field(default_factory=dict)
    rfc_port_exclusion: bool = True


class Tenure(NamedTuple):
    """A softwire, from when it was added until it was removed, if it has been."""

    softwire: Softwire
    since: int
    until: int | None


@contextlib.contextmanager
def open_store(folder: Path | None) -> Iterator["Store"]:
    """The store in a folder, which is locked meanwhile. Without a folder, one that ends with the process."""
    with contextlib.ExitStack() as stack:
        if folder:
            stack.enter_context(_locked(folder))
        yield stack.enter_context(contextlib.closing(Store(folder / FILE_NAME if folder else None)))


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.close(os.open(folder / FILE_NAME, os.O_RDWR | os.O_CREAT, 0o600))
        except BlockingIOError:
            raise LwaftrError(f"another controller is using the state in {folder}") from None
        except OSError as error:
            raise InputError(f"cannot keep the state here: {error.strerror}", folder) from None
        yield


class Store:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self._explained("cannot be opened"):
            self._database = sqlite3.connect(path or "", isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._database.close()
                raise

    def _prepare(self) -> None:
        blank = not self._value("SELECT count(*) FROM sqlite_master")
        if not blank and self._value("PRAGMA application_id") != _APPLICATION:
            raise StoreError(f"{self.path} is another program's database")
        if (version := self._value("PRAGMA user_version")) > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} has format {version}, and this lwaftr reads up to {FORMAT_VERSION}: upgrade it"
            )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", f"journal_size_limit = {16 << 20}"):
            self._database.execute(f"PRAGMA {pragma}")
        if blank:
            self._database.executescript(_SCHEMA)
        self._last = self._value("SELECT last FROM clock")

    def _value(self, query: str) -> int:
        value: int = self._database.execute(query).fetchone()[0]
        return value

    def close(self) -> None:
        self._database.close()

    @property
    def is_new(self) -> bool:
        with self._explained("cannot be read"):
            return not self._value("SELECT count(*) FROM port_rules")

    def bindings(self) -> BindingTable:
        with self._explained("cannot be read"):
            return BindingTable(from_fields(self._database.execute(f"SELECT {_FIELDS} FROM softwires")))

    def file_bindings(self) -> bytes:
        """Packed, as the file had them when it was last read."""
        with self._explained("cannot be read"):
            (packed,) = self._database.execute("SELECT packed FROM file_bindings").fetchone()
            return zlib.decompress(packed) if packed else b""

    def rules(self) -> Rules:
        with self._explained("cannot be read"):
            rows = self._database.execute("SELECT slot, in_force, in_file FROM filters").fetchall()
            return Rules(
                {FilterSlot(slot): text for slot, text, _ in rows if text},
                {FilterSlot(slot): text for slot, _, text in rows if text},
                _port_rule(self._database, _NOW) is not False,
            )

    def write(
        self, changes: Sequence[Change], rules: Rules | None = None, file_bindings: bytes | None = None
    ) -> None:
        """All of it in one transaction, or none."""
        database = self._database
        with self._explained("cannot be written, so nothing was changed"):
            try:
                database.execute("BEGIN IMMEDIATE")
                for change in changes or [Change([], [])]:
                    self._last = max(self._last + 1, time.time_ns() // 1000)
                    self._write_change(change)
                if rules:
                    self._write_rules(rules)
                if file_bindings is not None:
                    packed = zlib.compress(file_bindings, 1)
                    database.execute("UPDATE file_bindings SET packed = ?", (packed,))
                database.execute("UPDATE clock SET last = ?", (self._last,))
                database.execute("COMMIT")
            finally:
                if database.in_transaction:
                    database.execute("ROLLBACK")

    def _write_change(self, change: Change) -> None:
        if change.removed:
            key = "FROM softwires WHERE ipv4 = ? AND psid = ?"
            for statement in (f"INSERT INTO history SELECT *, {self._last} {key}", f"DELETE {key}"):
                self._database.executemany(statement, (s[:2] for s in change.removed))
        if change.added:
            insert = f"INSERT INTO softwires VALUES (?, ?, ?, ?, ?, ?, {self._last})"
            self._database.executemany(insert, map(to_fields, change.added))

    def _write_rules(self, rules: Rules) -> None:
        rows = [(slot.value, rules.filters.get(slot), rules.file_filters.get(slot)) for slot in FilterSlot]
        self._database.executemany("INSERT OR REPLACE INTO filters VALUES (?, ?, ?)", rows)
        if _port_rule(self._database, _NOW) != rules.rfc_port_exclusion:
            self._database.execute(
                "INSERT INTO port_rules VALUES (?, ?)", (self._last, rules.rfc_port_exclusion)
            )

    def tenures(self, ipv4: int | None, b4: int | None, at: int | None) -> tuple[list[Tenure], bool]:
        """The softwires on an address or of a B4, and whether ports were excluded by the RFC's rule.

        A store with a path answers on a connection of its own, so any thread may ask and no write waits.
        """
        match = "ipv4 = :ipv4" if b4 is None else "b4 = :b4"
        query = f"SELECT *, NULL FROM softwires WHERE {match} AND since <= :at"
        if at is None:
            at = _NOW
        else:
            query += f" UNION ALL SELECT * FROM history WHERE {match} AND since <= :at AND until > :at"
        with self._explained("cannot be read"), contextlib.ExitStack() as stack:
            database = self._database
            if self.path:
                database = stack.enter_context(contextlib.closing(sqlite3.connect(self.path)))
            rule = _port_rule(database, at)
            if rule is None:
                first = format_time(database.execute("SELECT min(since) FROM port_rules").fetchone()[0])
                raise NotFoundError(f"there is no record of {format_time(at)}: the history begins at {first}")
            rows = sorted(database.execute(query, {"ipv4": ipv4, "b4": (b4 or 0).to_bytes(16), "at": at}))
        softwires = from_fields(row[:6] for row in rows)
        return [Tenure(softwire, *row[6:]) for softwire, row in zip(softwires, rows, strict=True)], rule

    @contextlib.contextmanager
    def _explained(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error, InputError) as error:
            raise StoreError(f"the store {self.path or 'in a temporary file'} {what}: {error}") from None


def _port_rule(database: sqlite3.Connection, at: int) -> bool | None:
    query = "SELECT rfc_port_exclusion FROM port_rules WHERE since <= ? ORDER BY since DESC LIMIT 1"
    row = database.execute(query, (at,)).fetchone()
    return bool(row[0]) if row else None
