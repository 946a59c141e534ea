"""The state folder: its lock, and the mark by which it tells a store that has lost changes.

SQLite opens an empty file as a new database, takes what is left of a write-ahead file that was cut short, and
lays an old write-ahead file over whatever database it finds. Each would give ports back to former holders.
So the last revision is also noted beside the store, with the seal that this run put in the database's header.
"""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lwaftr._domain import InputError, LwaftrError, Revision, StoreError

FILE_NAME = "lwaftr.sqlite"
_LOG, _INDEX, _MARK = f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", "last-revision"
_FILES = _LOG, _INDEX, FILE_NAME
_SEAL = slice(40, 44)  # the schema version in SQLite's header, which its backups do not keep


class InUseError(LwaftrError):
    """A controller has the folder."""


class LostChangesError(StoreError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause}, so ports could go back to their former holders: bring the newest backup back with "
            "`lwaftr store restore`, or start once with --accept-store to go on from what is there"
        )
        self.cause = cause


class Mark(NamedTuple):
    """Revision 0 is none, and so is seal 0."""

    revision: Revision = Revision(0, 0, 0)
    seal: int = 0


@contextlib.contextmanager
def locked(folder: Path, *, make: bool = True) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        try:
            if make:
                folder.mkdir(0o700, parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUseError(f"another controller is using the state in {folder}: stop it first") from None
        except OSError as error:
            raise InputError(f"cannot keep the state here: {error.strerror}", folder) from None
        yield


def read_mark(folder: Path) -> Mark:
    try:
        text = (folder / _MARK).read_bytes()
        store, number, stamp, seal = map(int, text.split() if text else (0, 0, 0, 0))
    except FileNotFoundError:
        return Mark()
    except ValueError:
        raise LostChangesError(f"{folder / _MARK} is damaged, and cannot vouch for the store") from None
    return Mark(Revision(store, number, stamp), seal)


def write_mark(folder: Path, mark: Mark) -> None:
    """In place and within one sector, so it needs no free space and is never half written."""
    text = "{:13} {:13} {:8} {:10}\n".format(*mark.revision, mark.seal)
    with open(os.open(folder / _MARK, os.O_WRONLY | os.O_CREAT | os.O_DSYNC, 0o600), "wb", 0) as file:
        file.truncate(file.write(text.encode()))


def is_store(path: Path) -> bool:
    return path.name == FILE_NAME and path.with_name(_MARK).exists()


def check_files(folder: Path) -> None:
    """Refuse what SQLite would destroy or hide by opening it."""
    path, mark = folder / FILE_NAME, read_mark(folder)
    if not path.exists():
        if mark.revision.number or (folder / _LOG).exists():
            raise LostChangesError(f"the store {path} is gone from a folder that has been used")
    elif not path.stat().st_size:
        raise LostChangesError(f"the store {path} has been emptied")
    elif _has_foreign_log(folder):
        raise LostChangesError(f"the store {path} was replaced or damaged, and {_LOG} is not its own")


def _has_foreign_log(folder: Path) -> bool:
    header, seal, log = b"", 0, folder / _LOG
    with contextlib.suppress(FileNotFoundError, LostChangesError), (folder / FILE_NAME).open("rb") as file:
        header = file.read(_SEAL.stop)
        seal = read_mark(folder).seal
    is_foreign = not header or seal not in (0, int.from_bytes(header[_SEAL]))
    return is_foreign and log.exists() and log.stat().st_size > 0


def set_aside_foreign_log(folder: Path) -> Path | None:
    return set_aside(folder, (_LOG, _INDEX)) if _has_foreign_log(folder) else None


def new_side_folder(folder: Path) -> Path:
    return Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%dT%H%M%SZ-", time.gmtime()), dir=folder))


def set_aside(folder: Path, names: Sequence[str] = _FILES) -> Path | None:
    """Move files to a new folder within. The mark is copied, so a crash meanwhile leaves a used folder."""
    if not (names := [name for name in names if (folder / name).exists()]):
        return None
    kept = new_side_folder(folder)
    with contextlib.suppress(FileNotFoundError):
        shutil.copy(folder / _MARK, kept)
    for name in names:
        (folder / name).rename(kept / name)
    return kept


def remove_store(folder: Path) -> None:
    for name in _FILES:
        (folder / name).unlink(missing_ok=True)
