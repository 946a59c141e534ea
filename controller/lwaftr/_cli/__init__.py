"""The `lwaftr` command. A subcommand's module is imported only when it is called, to start quickly."""

import errno
import importlib
import os
import signal
import sys

import click

from lwaftr._errors import LwaftrError

# Each names the module beside this one, with `_` for `-`, whose `command` it runs.
_COMMANDS = (
    "run",
    "switch",
    "status",
    "query",
    "reload",
    "binding",
    "filter",
    "explain",
    "config",
    "check",
    "bench",
    "workload",
    "loadtest",
    "find-limit",
    "compare",
    "experiment",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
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
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        click.echo(f"lwaftr: cannot write {error.filename or 'the output'}: {error.strerror}", err=True)
        # Python would fail again on what is still buffered.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
