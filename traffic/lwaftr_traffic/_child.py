"""A helper process that speaks in lines, and never outlives the command that started it."""

import contextlib
import ctypes
import json
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from lwaftr._domain import LwaftrError

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 15


class Child:
    """`name` starts a sentence, as in "the generator". A `silent` child's output all goes to its log."""

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        *,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        silent: bool = False,
    ) -> None:
        self.name = name
        self._pending = b""
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by stop)
        prctl = ctypes.CDLL(None).prctl
        try:
            # In a group of its own, Ctrl-C reaches only us, and children are stopped in order.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=self._log if silent else subprocess.PIPE,
                stderr=self._log,
                bufsize=0,
                env={**os.environ, **(env or {})},
                cwd=cwd,
                process_group=0,
                preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
            )
        except OSError as error:
            self._log.close()
            raise LwaftrError(f"cannot start {name}: {command[0]}: {error.strerror}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def read_line(self, timeout: float) -> str:
        assert self._process.stdout
        deadline = time.monotonic() + timeout
        while b"\n" not in self._pending:
            if not select.select([self._process.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
                raise LwaftrError(f"{self.name} gave no answer in {timeout:.0f} s")
            data = self._process.stdout.read(1 << 16)
            if not data:
                raise self._death()
            self._pending += data
        line, self._pending = self._pending.split(b"\n", 1)
        return line.decode(errors="replace")

    def read_json(self, timeout: float) -> Any:
        """The next line that holds an object. Libraries print others."""
        while not (line := self.read_line(timeout)).startswith("{"):
            pass
        return json.loads(line)

    def ask(self, request: str, timeout: float) -> Any:
        assert self._process.stdin
        try:
            self._process.stdin.write(request.encode() + b"\n")
        except BrokenPipeError:
            raise self._death() from None
        return self.read_json(timeout)

    def require_alive(self) -> None:
        if self._process.poll() is not None:
            raise self._death()

    def hang_up(self) -> None:
        """Lets a child that ends with its input do so by itself."""
        assert self._process.stdin
        self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)

    def stop(self) -> None:
        try:
            self._process.terminate()
            self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            pass
        finally:
            self._process.kill()
            self._process.wait()
            for stream in (self._process.stdin, self._process.stdout, self._log):
                if stream:
                    stream.close()

    def _death(self) -> LwaftrError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        status = self._process.returncode
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        if causes := [line.removeprefix("error: ") for line in lines if line.startswith("error: ")]:
            return LwaftrError(causes[-1])
        how = f"was killed ({signal.strsignal(-status)})" if status and status < 0 else "stopped"
        return LwaftrError("\n  ".join([f"{self.name} {how}", *lines[-6:]]))
