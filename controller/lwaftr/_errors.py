"""Failures that the user can act on. The command line prints them without a traceback."""

from os import PathLike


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
