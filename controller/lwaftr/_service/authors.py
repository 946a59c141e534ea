"""Who is making the changes of the running task, and the log's line about them."""

import contextlib
import logging
import pwd
import socket
import struct
from collections.abc import Sequence
from contextvars import ContextVar
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from lwaftr._domain import Author
from lwaftr._state import RECORD_BYTES, Entry

START = Author("lwaftr", "start")
AUTHOR: ContextVar[Author] = ContextVar("author", default=Author("lwaftr", "reload"))  # noqa: B039
"""A request sets it. The service itself changes something only on SIGHUP, unless it sets it too."""

_MAX_ACTION = 300
_CREDENTIALS = struct.Struct("iII")
_NO_LOGIN = 0xFFFFFFFF
_log = logging.getLogger(__name__)


def act(action: str, name: str | None = None) -> None:
    """Say what the running task does. It may hold a client's text, which must not forge a line of the log."""
    printable = "".join(each if each.isprintable() else "?" for each in action[:_MAX_ACTION])
    AUTHOR.set(Author(AUTHOR.get().name if name is None else name, printable))


def peer(connection: socket.socket) -> str:
    """The user at the other end of a Unix socket. Under sudo, the kernel still knows who logged in."""
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    pid, uid, _ = _CREDENTIALS.unpack(credentials)
    with contextlib.suppress(OSError):
        if (login := int(Path(f"/proc/{pid}/loginuid").read_bytes())) not in (uid, _NO_LOGIN):
            return f"user {_user(login)} as {_user(uid)}"
    return f"user {_user(uid)}"


@lru_cache(1024)
def _user(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def log_revisions(entries: Sequence[Entry], last: int) -> None:
    """Those that one author made with one write share a line."""
    numbered = enumerate(entries, last + 1 - len(entries))
    for author, group in groupby(numbered, lambda each: each[1].author):
        numbers, made = zip(*group, strict=True)
        went, came = (
            sum(len(part[side]) for entry in made for part in entry.change.values()) // RECORD_BYTES
            for side in (0, 1)
        )
        which = f"revision {numbers[0]}" if len(numbers) == 1 else f"revisions {numbers[0]} to {numbers[-1]}"
        counts = f"softwires out {went:,}, in {came:,}; records {sum(len(each.edits) for each in made):,}"
        _log.info("%s by %s (%s): %s", which, *author, counts)
