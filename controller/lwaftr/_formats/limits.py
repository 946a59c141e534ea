"""How much a file may hold. Each limit sits well above real use, and bounds a reader's time and memory."""

from lwaftr._domain import InputError

MAX_FILE_BYTES = 1 << 30
MAX_SETTINGS_BYTES = 8 << 20
MAX_BLOCKLIST_BYTES = 256 << 20
MAX_BINDINGS = 4_000_000
MAX_STATEMENTS = 100_000
MAX_DEPTH = 16
MAX_CSV_LINES = 10_000_000
MAX_CSV_LINE_LENGTH = 65_536
MAX_FAULTS = 100
MAX_INLINE_VALUE = 1 << 16
"""A longer value of `lwaftr config` is parsed in a worker."""


def check_bindings(count: int, file: str | None = None) -> None:
    if count > MAX_BINDINGS:
        raise InputError(f"{count:,} bindings are over the limit of {MAX_BINDINGS:,}", file)


def too_deep(file: str, line: int | None) -> InputError:
    return InputError(f"the nesting is over the limit of {MAX_DEPTH} levels", file, line)


def check_depth(depth: int, file: str, line: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep(file, line)


def check_statements(count: int, file: str, line: int | None) -> None:
    if count > MAX_STATEMENTS:
        raise InputError(f"the settings are over the limit of {MAX_STATEMENTS:,} statements", file, line)


def check_lines(count: int, file: str) -> None:
    if count > MAX_CSV_LINES:
        raise InputError(f"the file is over the limit of {MAX_CSV_LINES:,} lines", file)


def check_size(size: int, limit: int, file: str) -> None:
    if size > limit:
        raise InputError(f"the file is over the limit of {limit >> 20:,} MiB", file)
