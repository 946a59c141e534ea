"""Result files. They are rewritten after every step, so an interruption must never leave half of one."""

import os
from pathlib import Path

from lwaftr._domain import InputError


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder: {error.strerror}", path) from None


def require_writable(*paths: Path | None) -> None:
    """Refuses before a long test, rather than after it, and spares what the files hold now."""
    for path in paths:
        if path and (path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK)):
            raise InputError("cannot write there", path)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)
            return
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", path) from None
