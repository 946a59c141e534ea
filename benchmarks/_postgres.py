"""A real PostgreSQL server in a folder of its own, for the tests and the benchmarks."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import psycopg

_PATIENCE_SECONDS = 120


class Postgres:
    """It listens on a Unix socket alone, which every network namespace can reach, unless `options` say more.

    With a `primary`, it is that one's streaming replica.
    """

    def __init__(self, options: Sequence[str] = (), primary: "Postgres | None" = None) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        self._options, self._schemas = options, itertools.count()
        self._process: subprocess.Popen[bytes] | None = None
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        if primary:
            making = self._spawn("pg_basebackup", "-R", "--checkpoint=fast", f"--dbname={primary.url()}")
        else:
            making = self._spawn("initdb", "--username=lwaftr", "--auth=trust", "--no-locale", "-Eutf8", "-N")
        if making.wait():
            raise RuntimeError((self.folder / "log").read_text())

    def _spawn(self, program: str, *arguments: str, prefix: Sequence[str] = ()) -> subprocess.Popen[bytes]:
        debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        become = (
            ["setpriv", f"--reuid={self._user}", "--regid=nogroup", "--clear-groups"] if self._user else []
        )
        command = [*prefix, *become, str(debian[-1]) if debian else program, "-D", str(self.folder / "data")]
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen([*command, *arguments], stdout=log, stderr=log, cwd=self.folder)

    def start(self, prefix: Sequence[str] = ()) -> "Postgres":
        """`prefix` may enter a network namespace."""
        settings = "--listen_addresses=", f"--unix_socket_directories={self.folder}", "--shared_buffers=32MB"
        self._process = self._spawn("postgres", *settings, *self._options, prefix=prefix)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while psycopg.pq.PGconn.ping(self.url().encode()) != psycopg.pq.Ping.OK:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((self.folder / "log").read_text())
            time.sleep(0.02)
        return self

    def url(self) -> str:
        return f"postgresql://lwaftr@/postgres?host={self.folder}"

    def new_url(self) -> str:
        """Of a new, empty schema."""
        self.execute(f"CREATE SCHEMA store{(number := next(self._schemas))}")
        return f"{self.url()}&options=-csearch_path%3Dstore{number}"

    def execute(self, statement: str) -> int:
        """Returns the number of rows."""
        with psycopg.connect(self.url(), autocommit=True) as connection:
            return connection.execute(statement).rowcount

    def signal(self, number: signal.Signals) -> None:
        """To the server and all its children."""
        assert self._process
        pid = self._process.pid
        os.kill(pid, signal.SIGSTOP)
        children = [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        for each in (*children, pid):
            os.kill(each, number)
        if number == signal.SIGKILL:
            self._process.wait()
            while any(map(_runs, children)):
                time.sleep(0.01)

    def close(self) -> None:
        if self._process and self._process.poll() is None:
            self.signal(signal.SIGCONT)
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
        shutil.rmtree(self.folder)


def _runs(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
