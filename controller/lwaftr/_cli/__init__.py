"""The `lwaftr` command. A subcommand's module is imported only when it is called, to start quickly."""

import errno
import os
import signal
import sys

import click

from lwaftr._cli._options import (
    FILE,
    LazyGroup,
    Range,
    behaviour_option,
    counted,
    cpu_option,
    load_arrivals,
    load_intent,
    read_filter,
    target_option,
    warn,
)
from lwaftr._domain import LwaftrError

_OWN = (
    *("run", "switch", "status", "query", "reload", "binding", "filter", "explain", "config", "check"),
    *("subscriber", "monitor", "history", "undo", "slow-path", "store", "pool", "blocklist"),
    *("drain", "undrain", "route-agent", "alarms"),
)
_MEASURING = ("bench", "workload", "loadtest", "find-limit", "compare", "experiment")
_MODULES = {
    name: f"{package}.{name.replace('-', '_')}"
    for package, names in ((__name__, _OWN), ("lwaftr_traffic._commands", _MEASURING))
    for name in names
}


@click.group(cls=LazyGroup, modules=_MODULES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="p4-lwaftr")
def _lwaftr() -> None:
    """A Lightweight 4over6 AFTR (RFC 7596) in P4."""


def _terminate(*_: object) -> None:
    """Unwind like Ctrl-C, so that switches and veths are cleaned up. A script's `&` job ignores Ctrl-C."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        raise KeyboardInterrupt
    signal.raise_signal(signal.SIGINT)


def main() -> None:
    signal.signal(signal.SIGTERM, _terminate)
    try:
        _lwaftr(prog_name="lwaftr")
    except LwaftrError as error:
        click.echo(f"lwaftr: {error}", err=True)
        sys.exit(error.exit_code)
    except MemoryError:
        os.write(2, b"lwaftr: out of memory\n")
        sys.exit(1)
    except OSError as error:
        if error.errno == errno.ENOMEM:
            sys.exit("lwaftr: out of memory")
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        click.echo(f"lwaftr: cannot write {error.filename or 'the output'}: {error.strerror}", err=True)
        # Python would fail again on what is still buffered.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
