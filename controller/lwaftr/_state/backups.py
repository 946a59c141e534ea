"""Backups, and work on a store that no controller has. A copy is checked, so the original stays as it is."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from lwaftr._domain import InputError, LwaftrError, StoreError
from lwaftr._state import folder as folders
from lwaftr._state.folder import FILE_NAME, Mark
from lwaftr._state.store import Store, Summary, copy_database


@contextlib.contextmanager
def _scratch(within: Path | None) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".lwaftr-", dir=within) as name:
            (path := Path(name, FILE_NAME)).touch(0o600)
            yield path
    except OSError as error:
        raise StoreError(f"cannot write in {within or 'a temporary folder'}: {error.strerror}") from None


def _copy(source: Path, to: Path) -> None:
    if not source.is_file():
        raise InputError("there is no such file", source)
    # Otherwise SQLite would leave files beside it.
    mode = "mode=ro" if Path(f"{source}-wal").exists() else "immutable=1"
    try:
        with contextlib.closing(sqlite3.connect(f"{source.absolute().as_uri()}?{mode}", uri=True)) as opened:
            copy_database(opened, to)
    except sqlite3.Error as error:
        raise StoreError(f"the store {source} cannot be copied: {error}") from None


@contextlib.contextmanager
def _opened_copy(file: Path, name: Path, within: Path | None) -> Iterator[Store]:
    with _scratch(within) as path:
        _copy(file, path)
        try:
            with contextlib.closing(Store(path)) as store:
                if not store.head():
                    raise StoreError(f"the store {path} is empty")
                yield store
        except StoreError as error:
            raise StoreError(str(error).replace(str(path), str(name))) from None


def snapshot(store: Store) -> BinaryIO:
    """A backup, in a temporary file that has no name."""
    with _scratch(None) as path:
        store.back_up(path)
        return path.open("rb")


def check_file(file: Path) -> Summary:
    with _opened_copy(file, file, None) as store:
        return store.check()


@contextlib.contextmanager
def _stopped(folder: Path) -> Iterator[Path]:
    with folders.locked(folder, make=False):
        folders.check_files(folder)
        yield folder / FILE_NAME


def check_folder(folder: Path) -> Summary:
    with _stopped(folder) as path, _opened_copy(path, path, None) as store:
        store.require(folders.read_mark(folder).revision)
        return store.check()


def copy_folder(folder: Path, to: Path) -> None:
    with _stopped(folder) as path:
        _copy(path, to)
        with _opened_copy(to, path, to.parent) as store:
            store.require(folders.read_mark(folder).revision)


@contextlib.contextmanager
def saving(file: Path) -> Iterator[Path]:
    """Where to write what then replaces `file`, whole or not at all."""
    if (file.exists() and not file.is_file()) or Path(f"{file}-wal").exists() or folders.is_store(file):
        raise InputError("this is a store in use, or not a plain file: name another", file)
    with _scratch(file.parent) as path:
        yield path
        _sync(path)
        path.replace(file)
        _sync(file.parent)


def check_copy(path: Path) -> Summary:
    with _opened_copy(path, Path("that was to be backed up"), path.parent) as store:
        return store.check()


def restore(file: Path, folder: Path) -> tuple[Summary, int, Path | None]:
    """Returns what was restored, the last revision of what it replaced, and where that is kept."""
    with folders.locked(folder), _scratch(folder) as path:
        with _opened_copy(file, file, folder) as store:
            summary, head = store.check(), store.head()
            store.back_up(path)
        assert head
        _sync(path)
        replaced = 0
        with contextlib.suppress(LwaftrError):
            replaced = folders.read_mark(folder).revision.number
        kept = folders.set_aside(folder)
        path.replace(folder / FILE_NAME)
        folders.write_mark(folder, Mark(head))
        _sync(folder)
    return summary, replaced, kept


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
