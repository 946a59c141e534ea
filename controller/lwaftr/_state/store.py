"""The log of changes, in SQLite. A write that has returned survives a power cut.

Every change is a row of `revisions`, with a row of `changes` for each IPv4 address that it touches, and
neither is ever removed. `softwires` is their sum, so that a start need not add them up. The store also keeps
the configuration file's bindings and filters as they were last read, so that edits to the file can be told
from changes made through the API. Any thread may call it.
"""

import contextlib
import fcntl
import os
import secrets
import sqlite3
import struct
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lwaftr._domain import (
    BindingTable,
    Change,
    FilterSlot,
    FilterTexts,
    InputError,
    LwaftrError,
    Revision,
    Softwire,
    StoreError,
)
from lwaftr._state import history, migration
from lwaftr._state.packing import RECORD_BYTES, PackedChange, difference, pack_change, unpack

FORMAT_VERSION = 2
FILE_NAME = "lwaftr.sqlite"
_APPLICATION = int.from_bytes(b"lw46")
_SINCE_FORMAT_1 = (
    "CREATE TABLE filters (slot TEXT PRIMARY KEY, in_force TEXT, in_file TEXT)",
    "CREATE TABLE file_bindings (packed BLOB)",
    "INSERT INTO file_bindings VALUES (NULL)",
    f"PRAGMA application_id = {_APPLICATION}",
)
_SINCE_FORMAT_2 = (
    "CREATE TABLE store (id INT, file_digest TEXT)",
    "INSERT INTO store VALUES (random() & 0xffffffffff, '')",
    "CREATE TABLE revisions "
    "(number INTEGER PRIMARY KEY, stamp INT, clock INT, time INT, rfc_port_exclusion INT)",
    "CREATE INDEX revisions_by_time ON revisions (time)",
    "CREATE TABLE changes (revision INT, ipv4 INT, removed BLOB, added BLOB, PRIMARY KEY (revision, ipv4))",
    "CREATE INDEX changes_by_address ON changes (ipv4)",
    "CREATE TABLE softwires (ipv4 INTEGER PRIMARY KEY, packed BLOB)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


@dataclass(frozen=True, slots=True)
class Rules:
    """What is stored apart from the softwires. `file_digest` is of the text that gave `file_bindings`."""

    filters: FilterTexts = field(default_factory=dict)
    file_filters: FilterTexts = field(default_factory=dict)
    rfc_port_exclusion: bool = True
    file_digest: str = ""


class Trail(NamedTuple):
    """How a switch's tables stand to a later revision's.

    `way_back` turns that revision's bindings into the switch's, but for the `doubtful` softwires.
    """

    way_back: list[Change]
    doubtful: list[Softwire]
    rfc_port_exclusion: bool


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
        self._lock = threading.RLock()
        self._appended_at: int | None = None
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
            with self._writing("cannot be made"):
                self._execute(*_SINCE_FORMAT_1, *_SINCE_FORMAT_2)
        elif version < FORMAT_VERSION:
            with self._writing(f"cannot be brought to format {FORMAT_VERSION}, so it is as it was"):
                self._execute(*migration.BEFORE, *_SINCE_FORMAT_2)
                for moment, rule, change in migration.revisions(self._database):
                    self._insert(pack_change(change), moment, moment, rule)
                self._execute(*migration.AFTER)

    def _execute(self, *statements: str) -> None:
        for statement in statements:
            self._database.execute(statement)

    def _value(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row and row[0]

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def head(self) -> Revision | None:
        """The last revision. A new store has none."""
        with self._reading() as database:
            query = "SELECT id, number, stamp FROM revisions, store ORDER BY number DESC LIMIT 1"
            return next((Revision(*row) for row in database.execute(query).fetchall()), None)

    def bindings(self) -> BindingTable:
        with self._reading() as database:
            return BindingTable(
                unpack(b"".join(row[0] for row in database.execute("SELECT packed FROM softwires")))
            )

    def file_bindings(self) -> bytes:
        """Packed, as the file had them when it was last read."""
        with self._reading() as database:
            (packed,) = database.execute("SELECT packed FROM file_bindings").fetchone()
            return zlib.decompress(packed) if packed else b""

    def rules(self) -> Rules:
        with self._lock, self._explained("cannot be read"):
            rows = self._database.execute("SELECT slot, in_force, in_file FROM filters").fetchall()
            return Rules(
                {FilterSlot(slot): text for slot, text, _ in rows if text},
                {FilterSlot(slot): text for slot, _, text in rows if text},
                self._port_rule(),
                self._value("SELECT file_digest FROM store"),
            )

    def _port_rule(self) -> bool:
        return bool(self._value("SELECT rfc_port_exclusion FROM revisions ORDER BY number DESC LIMIT 1") != 0)

    def append(
        self, changes: Sequence[PackedChange], rules: Rules | None = None, file_bindings: bytes | None = None
    ) -> Revision:
        """A revision for each change, all in one transaction or none. Returns the last."""
        database, packed = self._database, file_bindings and zlib.compress(file_bindings, 1)
        with self._writing("cannot be written, so nothing was changed"):
            rule = rules.rfc_port_exclusion if rules else self._port_rule()
            for change in changes:
                clock, ticks = time.time_ns() // 1000, time.monotonic_ns() // 1000
                idle, self._appended_at = max(0, ticks - (self._appended_at or ticks)), ticks
                number, stamp = self._insert(change, clock, history.next_time(database, clock, idle), rule)
            if rules:
                rows = [(s.value, rules.filters.get(s), rules.file_filters.get(s)) for s in FilterSlot]
                database.executemany("INSERT OR REPLACE INTO filters VALUES (?, ?, ?)", rows)
                database.execute("UPDATE store SET file_digest = ?", (rules.file_digest,))
            if packed is not None:
                database.execute("UPDATE file_bindings SET packed = ?", (packed,))
            return Revision(self._value("SELECT id FROM store"), number, stamp)

    def _insert(self, change: PackedChange, clock: int, moment: int, rule: bool) -> tuple[int, int]:
        execute, stamp = self._database.execute, secrets.randbits(24)
        number = execute(
            "INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?)", (stamp, clock, moment, rule)
        ).lastrowid
        for ipv4, (removed, added) in change.items():
            execute("INSERT INTO changes VALUES (?, ?, ?, ?)", (number, ipv4, removed, added))
            absent, kept = difference(
                removed, self._value("SELECT packed FROM softwires WHERE ipv4 = ?", ipv4) or b""
            )
            if absent:
                raise InputError(f"it does not have {next(unpack(absent)).label}")
            if kept or added:
                execute("INSERT OR REPLACE INTO softwires VALUES (?, ?)", (ipv4, kept + added))
            else:
                execute("DELETE FROM softwires WHERE ipv4 = ?", (ipv4,))
        return number or 0, stamp

    def trail(self, whole: int | None, newest: Revision, head: int, most_doubtful: int) -> Trail | None:
        """For a switch that holds all up to `whole` and nothing after `newest`, if the log can tell."""
        with self._reading() as database:
            query = "SELECT id, number, stamp FROM revisions, store WHERE number = ?"
            if (
                whole is None
                or newest.number > head
                or database.execute(query, newest[1:2]).fetchone() != newest
            ):
                return None
            span = whole, newest.number
            query = "SELECT DISTINCT rfc_port_exclusion FROM revisions WHERE number BETWEEN ? AND ?"
            rules = database.execute(query, span).fetchall()
            between = "FROM changes WHERE revision > ? AND revision <= ?"
            (size,) = database.execute(
                f"SELECT total(length(removed) + length(added)) {between}", span
            ).fetchone()
            if len(rules) != 1 or size > most_doubtful * RECORD_BYTES:
                return None
            query = f"SELECT added, removed {between} ORDER BY revision DESC"
            doubtful = [s for row in database.execute(query, span) for s in unpack(b"".join(row))]
            later = database.execute(query, (newest.number, head))
            return Trail([Change([*unpack(a)], [*unpack(r)]) for a, r in later], doubtful, bool(rules[0][0]))

    def tenures(self, ipv4: int | None, b4: int | None, at: int | None) -> tuple[list[history.Tenure], bool]:
        with self._reading() as database:
            return history.tenures(database, ipv4, b4, at, time.time_ns() // 1000)

    @contextlib.contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """A store with a path is read on a connection of its own, so that no write waits."""
        with self._explained("cannot be read"):
            if self.path:
                with contextlib.closing(sqlite3.connect(self.path)) as database:
                    database.execute("BEGIN")
                    yield database
            else:
                with self._lock:
                    yield self._database

    @contextlib.contextmanager
    def _writing(self, failure: str) -> Iterator[None]:
        with self._lock, self._explained(failure), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    @contextlib.contextmanager
    def _explained(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, struct.error, zlib.error, InputError) as error:
            raise StoreError(f"the store {self.path or 'in a temporary file'} {what}: {error}") from None
