"""Runs one function in a process of its own.

Parsing a million bindings or compiling a long filter takes seconds in C code that never lets another
thread in, and the event loop has ARP and NDP to answer meanwhile.
"""

import asyncio
import contextlib
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from lwaftr._domain import LwaftrError, OutOfMemoryError
from lwaftr._formats import parse_bindings, references

_T = TypeVar("_T")


async def in_worker(function: Callable[[], _T], descriptors: Sequence[int] = ()) -> _T:
    """`function` and its result must be picklable. The worker inherits `descriptors`."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", f"import {__name__} as worker; worker.main()"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        pass_fds=descriptors,
        start_new_session=True,
    )
    try:
        output, complaints = await process.communicate(pickle.dumps(function))
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode:
        last_words = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise LwaftrError(f"a worker process failed: {last_words or f'status {process.returncode}'}")
    result = pickle.loads(output)
    if isinstance(result, LwaftrError):
        raise result
    return cast(_T, result)


def read_upload(descriptor: int, name: str, reference_column: str | None) -> tuple[bytes, list[str] | None]:
    """The bindings in an open file, packed, and their references if it has any."""
    with open(descriptor, "rb") as file:
        file.seek(0)
        table = parse_bindings(file.read(), name, collector := references.Collector(name, reference_column))
        return table.records(), collector.result(table)


def main() -> None:
    os.nice(5)
    try:
        result = pickle.load(sys.stdin.buffer)()
    except LwaftrError as error:
        result = error
    except MemoryError:
        result = OutOfMemoryError("out of memory, so nothing was changed")
    pickle.dump(result, sys.stdout.buffer)
