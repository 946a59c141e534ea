"""Failures that the user can act on. The command line prints them without a traceback."""

from os import PathLike

EXIT_NOT_FOUND, EXIT_NOT_EVERYWHERE, EXIT_UNHEALTHY = 3, 4, 5


class LwaftrError(Exception):
    """A failure whose message names its cause."""

    exit_code = 1


class InputError(LwaftrError):
    """A fault in a file or an argument, with its place when that is known."""

    exit_code = 2

    def __init__(self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        if self.file is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        return f"{self.file}: {self.cause}" if self.line is None else f"{self.file}:{self.line}: {self.cause}"


class SwitchError(LwaftrError):
    """A switch that cannot be started or reached, or that refuses a request."""


class NotFoundError(LwaftrError):
    """There is no such softwire, or no record of that time."""

    exit_code = EXIT_NOT_FOUND


class ConflictError(InputError):
    """A well-formed change that the present bindings rule out."""


class UnconfirmedError(ConflictError):
    """A change that `removes` so many softwires that the client wants to ask its user first."""

    def __init__(self, cause: str, removes: int) -> None:
        super().__init__(cause)
        self.removes = removes


class StoreError(LwaftrError):
    """The store cannot be read or written."""


class BusyError(LwaftrError):
    """Too much is being asked at once."""


class OutOfMemoryError(LwaftrError):
    """A worker process could not get the memory for its job."""


class RolledBackError(LwaftrError):
    """A switch refused a change and its repair, so the change was undone."""


class UnavailableError(LwaftrError):
    """The shared store cannot be reached or followed."""
