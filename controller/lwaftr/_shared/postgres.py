"""The log that a cluster shares, in PostgreSQL. It orders the revisions, and lists the nodes.

A node reads nothing here but revisions: it keeps a whole SQLite copy, and answers every question from that.
It has three connections, so that neither its reports nor the news of others wait behind a large revision.
"""

import asyncio
import contextlib
import json
import os
import re
import socket
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, NamedTuple

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from lwaftr._domain import Author, Edit, InputError, UnavailableError
from lwaftr._state import Entry, new_stamp

FORMAT_VERSION = 1
SILENCE_SECONDS = 5
"""After this long without a word, each end gives the other up, and the database frees a node's lock."""
_LOCK_SECONDS = 60
_FETCHED_REVISIONS, _FETCHED_BYTES = 2000, 32 << 20

_DEFAULTS = {
    "target_session_attrs": "read-write",
    "connect_timeout": "2",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "tcp_user_timeout": f"{SILENCE_SECONDS}000",
    "application_name": "lwaftr",
}
_SESSION = f"""
SET idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'; SET tcp_user_timeout = '{SILENCE_SECONDS}s';
SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; SET idle_session_timeout = 0;
SET lock_timeout = '{_LOCK_SECONDS}s'; SET statement_timeout = 0; SET client_encoding = utf8;
SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_TABLES = f"""
BEGIN; SELECT pg_advisory_xact_lock(hashtext('lwaftr'), 0);
CREATE TABLE IF NOT EXISTS lwaftr_revisions (
    number bigint PRIMARY KEY, stamp integer NOT NULL, clock bigint NOT NULL, time bigint,
    rfc_port_exclusion boolean NOT NULL, author text NOT NULL, action text NOT NULL, size bigint NOT NULL,
    addresses bigint[], removed bytea[], added bytea[],
    kinds bytea[], keys bytea[], befores bytea[], afters bytea[]
);
CREATE TABLE IF NOT EXISTS lwaftr_nodes (
    name text PRIMARY KEY, seen timestamptz NOT NULL, held bigint NOT NULL, report jsonb NOT NULL
);
CREATE TABLE IF NOT EXISTS lwaftr_store (format integer NOT NULL, id bigint);
INSERT INTO lwaftr_store SELECT {FORMAT_VERSION} WHERE NOT EXISTS (SELECT FROM lwaftr_store);
COMMIT
"""
_POSITION = """
SELECT id, last, (SELECT stamp FROM lwaftr_revisions WHERE number = least(last, %s)), format,
    (extract(epoch FROM clock_timestamp()) * 1000000)::bigint
FROM lwaftr_store, (SELECT coalesce(max(number), 0) AS last FROM lwaftr_revisions) AS head
"""
_FETCH = f"""
SELECT stamp, clock, time, rfc_port_exclusion, author, action,
    addresses, removed, added, kinds, keys, befores, afters
FROM (
    SELECT *, sum(size) OVER (ORDER BY number) - size AS earlier FROM lwaftr_revisions
    WHERE number > %s ORDER BY number LIMIT {_FETCHED_REVISIONS}
) AS later WHERE earlier < {_FETCHED_BYTES} ORDER BY number
"""
_INSERT = f"INSERT INTO lwaftr_revisions VALUES ({'%s, ' * 8}%b::bigint[]{', %b::bytea[]' * 6})"
_REPORT = """
WITH noted AS (
    INSERT INTO lwaftr_nodes VALUES (%s, now(), %s, %s) ON CONFLICT (name) DO UPDATE
    SET seen = now(), held = greatest(lwaftr_nodes.held, excluded.held), report = excluded.report RETURNING *
) SELECT pg_notify('lwaftr', jsonb_build_array(name, held, report, 0)::text) FROM noted
"""
_NODES = "SELECT name, held, report, extract(epoch FROM now() - seen)::float FROM lwaftr_nodes"

_Connection = psycopg.AsyncConnection[tuple[Any, ...]]


class Address:
    """A connection URL. Its text is the URL without the password and the parameters."""

    def __init__(self, url: str) -> None:
        # libpq's own complaints quote the URL, and it takes part of a password with an @ for the host.
        try:
            if not re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@]*", url):
                raise ValueError
            self.parameters: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except (psycopg.Error, ValueError):
            raise InputError(
                "the store must be a URL like postgresql://USER@HOST/DATABASE, with libpq's parameters, and "
                "with any @, / or % in a name or password written as %40, %2F or %25"
            ) from None

    def __str__(self) -> str:
        user, hosts, ports, name = (
            self.parameters.get(key, "") for key in ("user", "host", "port", "dbname")
        )
        places = zip(hosts.split(","), ports.split(",") * len(hosts or " "), strict=False)
        place = ",".join(f"{host}:{port}" if port.isdigit() else host for host, port in places)
        return f"postgresql://{user}{'@' * bool(user)}{place}/{name}"


class Position(NamedTuple):
    """`stamp` is that of the revision that was asked about, or of the `last` if that is earlier."""

    store: int | None
    last: int
    stamp: int | None


class Node(NamedTuple):
    """`held` is the last revision that all its switches have held, and `heard` is by `time.monotonic`."""

    name: str
    held: int
    report: dict[str, Any]
    heard: float


def _node(name: str, held: int, report: dict[str, Any], age: float) -> Node:
    return Node(name, held, report, time.monotonic() - age)


class SharedLog:
    """Lives until a connection fails. Every failure is an `UnavailableError`."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._connections: list[_Connection] = []
        self._clock_offset, self._silence = 0, ""

    async def open(self, node: str | None = None) -> None:
        """A `node` takes its name, for as long as it stays connected."""
        with self._explained():
            self._work = await self._connect()
            if (await self._row(self._work, "SELECT to_regclass('lwaftr_store')"))[0] is None:
                await self._work.execute(_TABLES)
            if node is None:
                return
            self._news, self._reports = await self._connect(), await self._connect()
            await self._news.execute("LISTEN lwaftr")
            await self._reports.execute(
                f"SET synchronous_commit = off; SET idle_session_timeout = '{SILENCE_SECONDS}s'"
            )
            claim = "SELECT pg_try_advisory_lock(hashtextextended(current_schema() || %s, 0))"
            if not (await self._row(self._reports, claim, node))[0]:
                raise UnavailableError(f"another node is connected as {node}: give each its own --node")

    async def _connect(self) -> _Connection:
        connection = await psycopg.AsyncConnection.connect(autocommit=True, **self._address.parameters)
        self._connections.append(connection)
        async with self._promptly():
            await connection.execute(_SESSION)
        return connection

    def cut(self) -> None:
        """Make whatever waits for the database fail now. Cancelling it would wait for the database too."""
        for connection in self._connections:
            with (
                contextlib.suppress(psycopg.Error, OSError),
                socket.socket(fileno=os.dup(connection.fileno())) as s,
            ):
                s.shutdown(socket.SHUT_RDWR)

    async def aclose(self) -> None:
        for connection in self._connections:
            await connection.close()

    @contextlib.asynccontextmanager
    async def _promptly(self) -> AsyncIterator[None]:
        def give_up() -> None:
            self._silence = f"no answer in {SILENCE_SECONDS} s"
            self.cut()

        timer = asyncio.get_running_loop().call_later(SILENCE_SECONDS, give_up)
        try:
            yield
        finally:
            timer.cancel()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            cause = self._silence or str(error).strip().partition("\n")[0]
            raise UnavailableError(f"the store {self._address} cannot be used: {cause}") from None

    async def _row(self, connection: _Connection, query: str, *values: object) -> tuple[Any, ...]:
        if not (row := await (await connection.execute(query, values)).fetchone()):
            raise psycopg.DataError("the table lwaftr_store has been emptied")
        return row

    async def position(self, number: int) -> Position:
        with self._explained():
            store, last, stamp, version, clock = await self._row(self._work, _POSITION, number)
        if version > FORMAT_VERSION:
            raise UnavailableError(
                f"the store {self._address} has format {version}, "
                f"and this lwaftr reads up to {FORMAT_VERSION}: upgrade it"
            )
        self._clock_offset = clock - time.monotonic_ns() // 1000
        return Position(store, last, stamp)

    async def fetch(self, after: int) -> list[Entry]:
        """Some of the revisions that follow, and at least one if there is any."""
        with self._explained():
            rows = await (await self._work.execute(_FETCH, (after,), binary=True)).fetchall()
        return [
            Entry(
                dict(zip(addresses, zip(removed, added, strict=True), strict=True)),
                [
                    Edit(kind.decode(), key.decode(), *values)
                    for kind, key, *values in zip(*edits, strict=True)
                ],
                Author(name, action),
                rule,
                stamp,
                clock,
                moment,
            )
            for stamp, clock, moment, rule, name, action, addresses, removed, added, *edits in rows
        ]

    @contextlib.asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """No other node appends until `commit`, or else the end of the block, which undoes all."""
        try:
            with self._explained():
                await self._work.execute("BEGIN; LOCK lwaftr_store IN EXCLUSIVE MODE")
            yield
        except asyncio.CancelledError:
            self.cut()
            raise
        finally:
            with contextlib.suppress(psycopg.Error):
                await self._work.rollback()

    async def keep_lock(self) -> None:
        """Called often, this tells a node that holds the lock for long from one that is frozen."""
        if self._work.info.transaction_status == TransactionStatus.INTRANS:
            with self._explained():
                await self._work.execute("SELECT")

    async def insert(self, after: int, entries: Sequence[Entry], port_rule: bool) -> list[Entry]:
        """Returns them as stored. New ones are dated by the database's clock, which all nodes share."""
        now = self._clock_offset + time.monotonic_ns() // 1000
        dated = [
            each
            if each.stamp is not None
            else each._replace(
                rfc_port_exclusion=port_rule if each.rfc_port_exclusion is None else each.rfc_port_exclusion,
                stamp=new_stamp(),
                clock=now,
            )
            for each in entries
        ]
        with self._explained():
            await self._work.cursor().executemany(_INSERT, map(_row_of, range(after + 1, 1 << 62), dated))
        return dated

    async def name_store(self, store: int) -> None:
        with self._explained():
            await self._work.execute("UPDATE lwaftr_store SET id = %s", (store,))

    async def commit(self) -> None:
        with self._explained():
            await self._work.execute("NOTIFY lwaftr; COMMIT")

    async def report(self, node: Node) -> None:
        with self._explained():
            async with self._promptly():
                await self._reports.execute(_REPORT, (node.name, node.held, json.dumps(node.report)))

    async def nodes(self) -> list[Node]:
        with self._explained():
            async with self._promptly():
                return [_node(*row) for row in await (await self._reports.execute(_NODES)).fetchall()]

    async def forget(self, name: str) -> None:
        with self._explained():
            await self._reports.execute("DELETE FROM lwaftr_nodes WHERE name = %s", (name,))

    async def news(self) -> AsyncIterator[Node | None]:
        """Each report of a node, and `None` for each commit."""
        with self._explained():
            async for notice in self._news.notifies():
                yield _node(*json.loads(notice.payload)) if notice.payload else None


def _row_of(number: int, entry: Entry) -> tuple[object, ...]:
    change, edits, author, rule, stamp, clock, moment = entry
    blobs: list[Sequence[bytes | None]] = [
        *([part[side] for part in change.values()] for side in (0, 1)),
        [edit.kind.encode() for edit in edits],
        [edit.key.encode() for edit in edits],
        [edit.before for edit in edits],
        [edit.after for edit in edits],
    ]
    size = sum(len(blob or b"") for column in blobs for blob in column)
    texts = (text.replace("\0", "") for text in author)
    return number, stamp, clock, moment, rule, *texts, size, list(change), *blobs
