"""A file's bad rows, gathered so that one attempt shows them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from lwaftr._domain import InputError
from lwaftr._formats import limits


class Faults:
    """On leaving its `with` block, it raises what was noted as one error, with the place of the first."""

    def __init__(self) -> None:
        self._noted: list[InputError] = []

    def note(self, fault: InputError) -> None:
        if len(self._noted) == limits.MAX_FAULTS:
            raise InputError(f"and more: only the first {limits.MAX_FAULTS} faults are shown")
        self._noted.append(fault)

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except InputError as fault:
            self.note(fault)

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """An error that ends the reading comes last."""
        if self._noted and isinstance(error, InputError | None):
            first, *others = [*self._noted, error] if error else self._noted
            raise type(first)("\n".join([first.cause, *map(str, others)]), first.file, first.line) from None
