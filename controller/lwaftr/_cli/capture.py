"""`lwaftr subscriber capture`."""

import contextlib
import json
import os
import sys
from collections import Counter
from typing import BinaryIO

import click

from lwaftr._cli._options import Range, counted, warn
from lwaftr._cli._remote import json_option, with_api
from lwaftr._cli.subscriber import subscriber_argument
from lwaftr._client import Api
from lwaftr._domain import InputError
from lwaftr._packets import pcapng


@click.command()
@click.option(
    "-w", "--write", "file", required=True, metavar="FILE", help="For pcapng. `-` is standard output."
)
@click.option("-D", "--duration", type=Range(0.1, 3600), metavar="SECONDS", help="By default 60.")
@click.option(
    "-c", "--count", type=click.IntRange(1, 1 << 32), metavar="N", help="Stop after so many packets."
)
@click.option("--leaving", is_flag=True, help="Capture each packet again as it leaves.")
@json_option
@subscriber_argument
@with_api
def command(
    api: Api,
    file: str,
    duration: float | None,
    count: int | None,
    leaving: bool,
    as_json: bool,
    subscriber: str,
) -> None:
    """Capture a subscriber's packets as they arrive. Each one's comment says what became of it.

    \b
        lwaftr subscriber capture 192.0.2.10:2050 -w one.pcapng
        lwaftr subscriber capture 2001:db8:b4::a02 -w - | tcpdump -nr -
    """
    if file == "-" and sys.stdout.isatty():
        raise click.UsageError("a capture is not for a terminal: give -w a file, or add `| tcpdump -nr -`")
    query = {"subscriber": subscriber, "seconds": duration, "packets": count, "leaving": leaving}
    fates, missed = Counter[str](), dict[int, int]()
    with (
        contextlib.suppress(KeyboardInterrupt, BrokenPipeError),
        api.open("GET", "/v1/subscribers/capture", query) as response,
        _open(file) as output,
    ):
        click.echo(f"capturing {subscriber} for up to {duration or 60:g} s", err=True)
        for block in pcapng.blocks(response):
            output.write(block.data)
            output.flush()
            fates.update(filter(None, [block.comment]))
            missed |= block.missed
    dropped = {fate: number for fate, number in fates.most_common() if fate.startswith("dropped")}
    summary = {"packets": fates.total(), "dropped": dropped, "missed": sum(missed.values())}
    if as_json:
        click.echo(json.dumps(summary), err=file == "-")
    else:
        lines = (f"{number:,} {fate}" for fate, number in dropped.items())
        click.echo("\n".join([f"{counted(fates.total(), 'packet')} captured", *lines]), err=True)
    if lost := sum(missed.values()):
        warn(f"the capture lacks {counted(lost, 'packet')} that came too fast for it, or for its reader")


def _open(file: str) -> BinaryIO:
    """A new file is its owner's alone, as it holds somebody's traffic."""
    if file == "-":
        return open(sys.stdout.fileno(), "wb", closefd=False)
    try:
        return open(file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600))
    except OSError as error:
        raise InputError(f"cannot write the capture: {error.strerror}", file) from None
