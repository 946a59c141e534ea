"""Where the API's Unix socket is. The service and its clients work it out in the same way."""

import contextlib
import os
import socket
import stat
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from lwaftr._domain import InputError, LwaftrError

VARIABLE = "LWAFTR_SOCKET"
_NAME, _NAMED = "api.sock", "name-{}.sock"
_BACKLOG = 1024


def socket_path(given: Path | None, state: Path | None, name: str | None = None) -> Path:
    """A controller with a `name` leaves the usual socket to another."""
    if given:
        return given
    if state:
        return state / _NAME
    if named := os.environ.get(VARIABLE):
        return Path(named)
    return named_socket(name) if name else _own_folder() / _NAME


def named_socket(name: str) -> Path:
    return _own_folder() / _NAMED.format(quote(name, safe="", errors="replace"))


def serving_socket(given: Path | None, state: Path | None) -> Path:
    """A client's choice. With nothing at the usual socket, it is that of the only named controller."""
    path = socket_path(given, state)
    if given or state or os.environ.get(VARIABLE) or path.exists():
        return path
    named = list(path.parent.glob(_NAMED.format("*")))
    return named[0] if len(named) == 1 else path


def sockets_for(identity: str, given: Path | None, state: Path | None) -> list[Path]:
    """Where the controller with a name or a process ID may be, the likeliest first."""
    if given or state:
        return [socket_path(given, state)]
    others = sorted(_own_folder().glob(_NAMED.format("*")))
    paths = dict.fromkeys((named_socket(identity), socket_path(None, None), *others))
    return [path for path in paths if os.path.exists(path)]


def _own_folder() -> Path:
    folder = _default_folder()
    with contextlib.suppress(FileNotFoundError):
        if folder.lstat().st_uid != os.geteuid():
            raise InputError("this folder belongs to another user: give --socket", folder)
    return folder


def _default_folder() -> Path:
    if not os.geteuid():
        return Path("/run/lwaftr")
    if runtime := os.environ.get("XDG_RUNTIME_DIR"):
        return Path(runtime, "lwaftr")
    return Path(f"/tmp/lwaftr-{os.geteuid()}")


@contextlib.contextmanager
def listening(path: Path, remove: bool = True) -> Iterator[socket.socket]:
    """A socket that only its owner can open. One that a killed controller left behind is replaced."""
    with contextlib.ExitStack() as cleanup:
        listener = cleanup.enter_context(socket.socket(socket.AF_UNIX))
        try:
            if not path.parent.exists():
                path.parent.mkdir(0o700)
                cleanup.callback(_remove_if_empty, path.parent)
            _clear(path)
            os.fchmod(listener.fileno(), 0o600)
            listener.bind(str(path))
        except OSError as error:
            raise InputError(f"cannot make the API's socket: {error.strerror or error}", path) from None
        if remove:
            cleanup.callback(path.unlink, missing_ok=True)
        listener.listen(_BACKLOG)
        yield listener


def _clear(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if not stat.S_ISSOCK(path.lstat().st_mode):
        raise InputError("this exists and is not a socket", path)
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            try:
                probe.connect(str(path))
            except ConnectionRefusedError:
                return path.unlink()
    raise LwaftrError(f"another controller is serving {path}: stop it, or give this one its own --socket")


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
