"""Has libpcap compile expressions to unoptimised BPF, in a process of its own.

libpcap is C that recurses over its input and asks the system's databases for names. Whatever it does,
the caller gets an answer or an error.
"""

import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from lwaftr._domain import LwaftrError

SECONDS_A_CLAUSE = 10
_WORKER = Path(__file__).with_name("libpcap_worker.py")


class Rejected(Exception):
    """libpcap gave no program for one of the expressions."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(index, reason)
        self.index, self.reason = index, reason


def compile_all(expressions: Sequence[str]) -> list[bytes]:
    try:
        worker = subprocess.run(
            [sys.executable, "-I", "-S", _WORKER, str(SECONDS_A_CLAUSE)],
            input="".join(f"{expression}\n" for expression in expressions),
            capture_output=True,
            errors="replace",
        )
    except OSError as error:
        raise LwaftrError(f"cannot start a process for libpcap: {error.strerror}") from None
    if worker.returncode > 0:
        raise LwaftrError(f"cannot compile filters: {worker.stderr.strip()}")
    programs: list[bytes] = []
    for line in worker.stdout.split("\n")[:-1]:
        if line.startswith("!"):
            raise Rejected(len(programs), f"is refused by libpcap: {line[1:]}")
        programs.append(bytes.fromhex(line))
    if len(programs) == len(expressions):
        return programs
    if worker.returncode == -signal.SIGALRM:
        raise Rejected(len(programs), f"takes libpcap longer than the limit of {SECONDS_A_CLAUSE} s")
    raise Rejected(len(programs), f"ended libpcap's process: {signal.strsignal(-worker.returncode)}")
