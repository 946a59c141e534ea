"""The log of changes, in SQLite. A write that has returned survives a power cut.

Every change is a row of `revisions`, with a row of `changes` for each IPv4 address that it touches and one
of `edits` for each record, and none is ever removed. `softwires` and `records` are their sums, so that a
start need not add them up. The store also keeps the configuration file as it was last read, so that edits to
the file can be told from changes made through the API. Any thread may call it.
"""

import contextlib
import logging
import os
import secrets
import sqlite3
import struct
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from itertools import groupby, islice, permutations
from operator import itemgetter
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from lwaftr._domain import (
    RECORD_BYTES,
    BindingTable,
    Change,
    Edit,
    FilterSlot,
    FilterTexts,
    InputError,
    Records,
    Revision,
    Softwire,
    StoreError,
    format_time,
    unpack,
)
from lwaftr._state import b4_index, log
from lwaftr._state import folder as folders
from lwaftr._state.folder import FILE_NAME, LostChangesError, Mark
from lwaftr._state.log import Entry
from lwaftr._state.migration import migrate
from lwaftr._state.packing import difference
from lwaftr._state.schema import APPLICATION, FORMAT_VERSION, LASTING, NEW_IDENTITY
from lwaftr._state.touches import Touch, read_touches

_P = ParamSpec("_P")
_T = TypeVar("_T")
_log = logging.getLogger(__name__)
_REVISION = "SELECT id, number, stamp FROM revisions, store WHERE number = ?"
_HEAD = "SELECT id, number, stamp FROM revisions, store ORDER BY number DESC LIMIT 1"
_LAST_EDITS = (
    "SELECT kind, key, after FROM (SELECT kind, key, after, max(revision) FROM edits GROUP BY kind, key) "
    "WHERE after NOT NULL"
)
_TABLE = 1 << 62
_LOG_AND_TABLE = (
    "SELECT ipv4, revision, removed, added FROM changes "
    f"UNION ALL SELECT ipv4, {_TABLE}, packed, x'' FROM softwires ORDER BY 1, 2"
)


@dataclass(frozen=True, slots=True)
class FileNotes:
    """The configuration file as it was last read. `digest` is of the text that gave `file_bindings`."""

    filters: FilterTexts = field(default_factory=dict)
    rfc_port_exclusion: bool | None = None
    digest: str = ""


class Trail(NamedTuple):
    """How a switch's tables stand to a later revision's.

    `way_back` turns that revision's bindings into the switch's, but for the `doubtful` softwires.
    """

    way_back: list[Change]
    doubtful: list[Softwire]
    rfc_port_exclusion: bool


class Summary(NamedTuple):
    revision: int
    time: str | None
    softwires: int


@contextlib.contextmanager
def open_store(folder: Path | None, accept: bool = False) -> Iterator["Store"]:
    """The store in a folder, which is locked meanwhile. Without a folder, one that ends with the process.

    One that has lost changes is refused, unless the operator has said to `accept` it.
    """
    with contextlib.ExitStack() as stack:
        if folder:
            stack.enter_context(folders.locked(folder))
        try:
            store = _open_in(folder, accept) if folder else Store(None)
        except OSError as error:
            raise InputError(f"cannot keep the state here: {error.strerror}", folder) from None
        yield stack.enter_context(contextlib.closing(store))


def _open_in(folder: Path, accept: bool) -> "Store":
    path, last = folder / FILE_NAME, Mark().revision
    try:
        folders.check_files(folder)
        last = folders.read_mark(folder).revision
    except LostChangesError as error:
        if not accept:
            raise
        kept = folders.set_aside_foreign_log(folder)
        _log.warning(
            "%s; accepted%s", error.cause, f", and its write-ahead file is in {kept}" if kept else ""
        )
    is_new = not path.exists()
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    with contextlib.ExitStack() as undo:
        if is_new:
            undo.callback(folders.remove_store, folder)
        store = undo.enter_context(contextlib.closing(Store(path, may_be_blank=is_new or accept)))
        try:
            store.require(last)
        except LostChangesError as error:
            if not accept:
                raise
            _log.warning("%s; accepted", error.cause)
        store.keep_mark(accept)
        undo.pop_all()
    return store


def copy_database(database: sqlite3.Connection, to: Path) -> None:
    """One file, of one moment."""
    with contextlib.closing(sqlite3.connect(to)) as copy:
        database.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


class Store:
    def __init__(self, path: Path | None, may_be_blank: bool = True) -> None:
        self.path = path
        self.accepted = False
        """The operator has said that it overrules whatever a switch holds."""
        self._lock = threading.RLock()
        self._appended_at: int | None = None
        self._mark: Mark | None = None
        self._uri = path.absolute().as_uri() if path else ""
        with self._explained("cannot be opened"):
            try:
                self._open(may_be_blank)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname not in ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE"):
                    raise
                # The disk is full. This keeps the index of the write-ahead file in memory, and others out.
                self._uri += "?vfs=unix-excl"
                self._open(may_be_blank)

    def _open(self, may_be_blank: bool) -> None:
        self._database = sqlite3.connect(self._uri, isolation_level=None, check_same_thread=False, uri=True)
        try:
            self._prepare(may_be_blank)
        except BaseException:
            self._database.close()
            raise

    def _prepare(self, may_be_blank: bool) -> None:
        blank = not self._value("SELECT count(*) FROM sqlite_master")
        if blank and not may_be_blank:
            raise LostChangesError(f"the store {self.path} has been emptied")
        if not blank and self._value("PRAGMA application_id") != APPLICATION:
            raise StoreError(f"{self.path} is another program's database")
        if (version := self._value("PRAGMA user_version")) > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} has format {version}, and this lwaftr reads up to {FORMAT_VERSION}: upgrade it"
            )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", f"journal_size_limit = {16 << 20}"):
            self._database.execute(f"PRAGMA {pragma}")
        if blank or version < FORMAT_VERSION:
            failure = "made" if blank else f"brought to format {FORMAT_VERSION}, so it is as it was"
            with self._writing(f"cannot be {failure}"):
                migrate(self._database, 0 if blank else version, time.time_ns() // 1000)
                if not self.path:
                    self._database.execute(f"UPDATE store SET id = id % {LASTING}")
        _check_pages(self._database, "quick_check")

    def _value(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row and row[0]

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def head(self) -> Revision | None:
        """The last revision. A new store has none."""
        with self._reading() as database:
            return next((Revision(*row) for row in database.execute(_HEAD).fetchall()), None)

    def lacks(self, revision: Revision) -> str | None:
        """Why this store cannot be the one that reached `revision`, if that matters."""
        if not self.path or revision.store < LASTING:
            return None
        with self._reading() as database:
            ours, last = database.execute(
                "SELECT id, (SELECT max(number) FROM revisions) FROM store"
            ).fetchone()
            if database.execute(_REVISION, (revision.number,)).fetchone() == revision:
                return None
        if ours != revision.store:
            return f"revision {revision.number:,} of another store than {self.path}"
        ending = f"ends at {last or 0:,}" if revision.number > (last or 0) else "has gone another way"
        return f"revision {revision.number:,}, but the store {self.path} {ending}"

    def require(self, marked: Revision) -> None:
        if gap := self.lacks(marked):
            raise LostChangesError(f"the state folder has held {gap}")

    def keep_mark(self, accepted: bool) -> None:
        """From now on, note each revision in the folder."""
        self._mark, self.accepted = Mark(), accepted
        self._note(self.head() or self._mark.revision)

    def _note(self, revision: Revision) -> None:
        """The revision is stored whatever happens here. A mark that is behind only tells less."""
        if not (self.path and self._mark):
            return
        self._mark = Mark(revision, self._mark.seal)
        try:
            folders.write_mark(self.path.parent, self._mark)
            if not self._mark.seal:
                seal = (1 << 30) + secrets.randbits(29)
                self._database.execute(f"PRAGMA schema_version = {seal}")
                _, written, copied = self._database.execute("PRAGMA wal_checkpoint").fetchone()
                self._mark = Mark(revision, seal if written == copied else 0)
                folders.write_mark(self.path.parent, self._mark)
        except (OSError, sqlite3.Error) as error:
            _log.warning("cannot write in %s: %s", self.path.parent, error)

    def back_up(self, to: Path) -> None:
        with self._reading("cannot be backed up") as database:
            copy_database(database, to)
            with contextlib.closing(sqlite3.connect(to)) as copy, copy:
                copy.execute(f"UPDATE store SET id = id + {LASTING} * (id < {LASTING}), is_shared = 0")

    def check(self) -> Summary:
        """Read every page, and add the log up again."""
        self.file_notes()
        self.file_bindings()
        with self._reading("is damaged") as database:
            _check_pages(database, "integrity_check")
            size = 0
            # Taking the table away from the sum of the log must leave nothing.
            for ipv4, rows in groupby(database.execute(_LOG_AND_TABLE), itemgetter(0)):
                held = b""
                for _, revision, removed, added in rows:
                    absent, kept = difference(removed, held)
                    if absent:
                        held = absent
                        break
                    held, size = kept + added, size + len(removed) * (revision == _TABLE)
                if held:
                    raise InputError(f"the softwires of {IPv4Address(ipv4)} are not what its history gives")
            for one, other in permutations((_LAST_EDITS, "SELECT * FROM records")):
                if wrong := database.execute(f"{one} EXCEPT {other}").fetchone():
                    raise InputError(f"the {wrong[0]} record {wrong[1]} is not what its history gives")
            b4_index.check(database)
            number, moment = database.execute("SELECT max(number), time FROM revisions").fetchone()
            return Summary(number or 0, moment and format_time(moment), size // RECORD_BYTES)

    def bindings(self) -> BindingTable:
        with self._reading() as database:
            table = BindingTable()
            for (records,) in database.execute("SELECT packed FROM softwires"):
                table.add_records(records)
            return table

    def file_bindings(self) -> bytes:
        """Packed, as the file had them when it was last read."""
        with self._reading() as database:
            (packed,) = database.execute("SELECT packed FROM file_bindings").fetchone()
            return zlib.decompress(packed) if packed else b""

    def file_notes(self) -> FileNotes:
        with self._reading() as database:
            filters = {
                FilterSlot(slot): text for slot, text in database.execute("SELECT * FROM file_filters")
            }
            rule, digest = database.execute("SELECT file_port_exclusion, file_digest FROM store").fetchone()
            return FileNotes(filters, None if rule is None else bool(rule), digest)

    def records(self) -> Records:
        with self._reading() as database:
            rows = database.execute("SELECT kind, key, NULL, CAST(value AS BLOB) FROM records")
            return Records().changed(map(Edit._make, rows))

    def port_rule(self) -> bool:
        """Whether ports are excluded by the RFC's rule."""
        with self._reading() as database:
            return log.port_rule(database)

    def entries(self, after: int, most: int | None = None) -> list[Entry]:
        """The revisions that follow the one of that number."""
        with self._reading() as database:
            return list(islice(log.entries(database, after), most))

    def revision(self, number: int) -> Revision | None:
        with self._reading() as database:
            return next((Revision(*row) for row in database.execute(_REVISION, (number,)).fetchall()), None)

    def identity(self) -> int:
        """Its id, or the one that it gets if it is kept after all."""
        with self._reading() as database:
            (number,) = database.execute("SELECT id FROM store").fetchall()[0]
            return int(number + LASTING * (number < LASTING))

    def is_shared(self) -> bool:
        """Whether it is a node's copy of a shared store."""
        with self._reading() as database:
            return bool(database.execute("SELECT is_shared FROM store").fetchall()[0][0])

    def share(self, identity: int | None) -> None:
        """Make it a copy of the shared store of that identity, or with `None` a store of its own again."""
        wanted = identity or self.identity(), identity is not None
        with self._writing("cannot be written"):
            query = "UPDATE store SET id = ?1, is_shared = ?2 WHERE (id, is_shared) != (?1, ?2)"
            self._database.execute(query, wanted)

    def start_over(self) -> Path:
        """Empty the log. Returns where a backup of it is kept."""
        assert self.path
        self.back_up(kept := folders.new_side_folder(self.path.parent) / FILE_NAME)
        query = (
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('store', 'file_bindings')"
        )
        self._note(Mark().revision)
        with self._writing("cannot be written"):
            for (table,) in self._database.execute(query).fetchall():
                self._database.execute(f'DELETE FROM "{table}"')
            self._database.execute(f"UPDATE store SET id = {NEW_IDENTITY}")
        return kept

    def touches(self, after: int, since: int | None, last: int) -> list[Touch]:
        with self._reading() as database:
            return read_touches(database, after, since, last)

    def append(
        self, entries: Iterable[Entry], notes: FileNotes | None = None, file_bindings: bytes | None = None
    ) -> Revision:
        """All in one transaction, or none. Returns the last revision."""
        database, packed = self._database, file_bindings and zlib.compress(file_bindings, 1)
        with self._writing("cannot be written, so nothing was changed"):
            for entry in entries:
                ticks = time.monotonic_ns() // 1000
                idle, self._appended_at = max(0, ticks - (self._appended_at or ticks)), ticks
                log.insert(database, entry, time.time_ns() // 1000, idle)
            if notes:
                self._write_notes(notes, packed)
            revision = Revision(*database.execute(_HEAD).fetchall()[0])
        with self._lock:
            self._note(revision)
        return revision

    def note_file(self, notes: FileNotes, file_bindings: bytes | None) -> None:
        with self._writing("cannot be written"):
            self._write_notes(notes, file_bindings and zlib.compress(file_bindings, 1))

    def _write_notes(self, notes: FileNotes, compressed: bytes | None) -> None:
        database, values = self._database, (notes.rfc_port_exclusion, notes.digest)
        database.execute("DELETE FROM file_filters")
        database.executemany("INSERT INTO file_filters VALUES (?, ?)", notes.filters.items())
        database.execute("UPDATE store SET file_port_exclusion = ?, file_digest = ?", values)
        if compressed is not None:
            database.execute("UPDATE file_bindings SET packed = ?", (compressed,))

    def trail(self, whole: int | None, newest: Revision, head: int, most_doubtful: int) -> Trail | None:
        """For a switch that holds all up to `whole` and nothing after `newest`, if the log can tell."""
        with self._reading() as database:
            if (
                whole is None
                or not newest.number <= head <= database.execute(_HEAD).fetchall()[0][1]
                or database.execute(_REVISION, newest[1:2]).fetchone() != newest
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

    def ask(
        self, question: Callable[Concatenate[sqlite3.Connection, _P], _T], *given: _P.args, **named: _P.kwargs
    ) -> _T:
        """The answer of a function of `history` or `audit`, from one moment of the log."""
        with self._reading() as database:
            return question(database, *given, **named)

    @contextlib.contextmanager
    def _reading(self, failure: str = "cannot be read") -> Iterator[sqlite3.Connection]:
        """A store with a path is read on a connection of its own, so that no write waits."""
        with self._explained(failure):
            if self.path:
                with contextlib.closing(sqlite3.connect(self._uri, uri=True)) as database:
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
        # A damaged row can hold a value of any type.
        except (sqlite3.Error, struct.error, zlib.error, InputError, TypeError, ValueError) as error:
            damaged = not isinstance(error, sqlite3.OperationalError | InputError) or what == "is damaged"
            advice = "; `lwaftr store restore` brings a backup back" * damaged
            name = self.path or "in a temporary file"
            raise StoreError(f"the store {name} {what}: {error}{advice}") from None


def _check_pages(database: sqlite3.Connection, pragma: str) -> None:
    if (verdict := database.execute(f"PRAGMA {pragma}(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(f"it is malformed ({verdict.splitlines()[-1]})")
