"""What the commands that talk to a running controller share: finding it, waiting for it, and reporting."""

import contextlib
import functools
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from http.client import HTTPResponse
from pathlib import Path
from typing import Any, BinaryIO

import click

from lwaftr._cli._options import FILE, counted, warn
from lwaftr._cli._removals import call_with_consent
from lwaftr._client import VARIABLE, Api, Query, serving_socket
from lwaftr._domain import EXIT_NOT_EVERYWHERE, InputError, LwaftrError

Document = dict[str, Any]
Progress = Callable[[str, int, int | None], None]

_POLL_SECONDS = 0.25
CHUNK = 1 << 20

json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Check and report, but change nothing.")
reference_option = click.option(
    "--reference", metavar="TEXT", help="Your own name for the binding, such as a contract number."
)


def with_api(function: Callable[..., None]) -> Callable[..., None]:
    """Add --socket, --state and --timeout, and pass the controller that they name as `api`."""

    @click.option("--socket", type=FILE, help=f"The controller's API socket. Also ${VARIABLE}.")
    @click.option("--state", type=FILE, metavar="DIR", help="The controller's state folder.")
    @click.option(
        "--timeout", type=click.IntRange(1, 86_400), metavar="SECONDS", help="Give a silent controller up."
    )
    @functools.wraps(function)
    def wrapper(socket: Path | None, state: Path | None, timeout: int | None, **arguments: Any) -> None:
        call_with_consent(function, serving_socket(socket, state), timeout, arguments)

    return wrapper


@contextlib.contextmanager
def progress_bar(wanted: bool = True) -> Iterator[Progress]:
    """Takes a stage, how much is done and of what total. It shows only on a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                while tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done, total=total)

        yield show


@contextlib.contextmanager
def following(api: Api) -> Iterator[Progress]:
    """A progress bar that follows the controller's long job."""
    finished = threading.Event()

    def follow(show: Progress) -> None:
        most = 0
        with contextlib.suppress(LwaftrError):
            while not finished.wait(_POLL_SECONDS):
                status = api.call("GET", "/v1/status")
                pending = max(switch["pending"] for switch in status["switches"])
                most = max(most, pending)
                if status["busy"] and not finished.is_set():
                    show(status["busy"], most - pending, most or None)

    with progress_bar() as show:
        if sys.stderr.isatty():
            threading.Thread(target=follow, args=[show], daemon=True).start()
        try:
            yield show
        finally:
            finished.set()


def upload(api: Api, method: str, route: str, path: Path, query: Query) -> Document:
    from lwaftr._formats import limits

    def chunks(file: BinaryIO, show: Progress) -> Iterator[bytes]:
        done = 0
        while chunk := file.read(CHUNK):
            done += len(chunk)
            show("sending", done, size or None)
            yield chunk

    name = "standard input" if str(path) == "-" else str(path)
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file, following(api) as show:
            size = os.fstat(file.fileno()).st_size
            limits.check_size(size, limits.MAX_FILE_BYTES, name)
            with api.open(method, route, {**query, "name": name}, chunks(file, show)) as answer:
                outcome: Document = json.load(answer)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", name) from None
    return outcome


def print_json(document: object) -> None:
    click.echo(json.dumps(document))


def print_table(rows: Sequence[Sequence[object]], right: Sequence[int] = ()) -> None:
    """`right` are the columns to align to the right."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.rjust(widths[i]) if i in right else cell.ljust(widths[i]) for i, cell in enumerate(row)
        )
        click.echo("  ".join(padded).rstrip())


def listed_lines(response: HTTPResponse, show: Progress = lambda *_: None) -> Iterator[list[str]]:
    """A listing's lines, many at a time."""
    total, done, rest = int(response.headers["X-Total-Count"]), 0, b""
    while chunk := response.read(CHUNK):
        whole, newline, rest = (rest + chunk).rpartition(b"\n")
        lines = whole.decode().split("\n") if newline else []
        done += len(lines)
        show("listing", done, total)
        yield lines


def describe(softwire: Document) -> str:
    text = "{ipv4} PSID {psid} (length {psid_length}, offset {psid_offset}) B4 {b4} BR {br}".format(
        **softwire
    )
    return f"{text}\n  reference {softwire['reference']}" if "reference" in softwire else text


def port_list(softwire: Document) -> str:
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in softwire["ports"]) or "none"


def difference_lines(outcome: Document, most: int | None = None) -> list[str]:
    """A line for each softwire that goes or comes, then the totals."""
    shown = outcome["differences"][:most]
    lines = [
        f"{sign} {describe(difference[side])}"
        for difference in shown
        for sign, side in (("-", "before"), ("+", "after"))
        if difference[side]
    ]
    if more := outcome["added"] + outcome["removed"] + outcome["changed"] - len(shown):
        lines.append(f"... and {more:,} more")
    totals = "{added:,} added, {removed:,} removed, {changed:,} changed".format(**outcome)
    if edited := outcome.get("references_changed"):
        totals += f"; {counted(edited, 'reference')} set or removed"
    return [*lines, totals]


def report(outcome: Document, as_json: bool, lines: Sequence[str]) -> None:
    """Print what came of a change, and exit with a code of its own if a switch does not hold it yet."""
    if as_json:
        print_json(outcome)
    elif lines or outcome["dry_run"]:
        click.echo("\n".join(lines) + (" (dry run: nothing was changed)" if outcome["dry_run"] else ""))
    for message in outcome["warnings"]:
        warn(message)
    for switch in outcome["switches"]:
        if not switch["held"]:
            warn(f"the change is stored, but the switch {switch['name']} lacks it so far: {switch['error']}")
        elif switch["error"]:
            warn(f"a write failed and was repaired: {switch['error']}")
    nodes = outcome.get("nodes", [])
    if nodes and not as_json:
        click.echo(f"held by {', '.join(node['name'] for node in nodes if node['held']) or 'no node so far'}")
    for node in nodes:
        if not node["held"]:
            warn(f"the change is stored, but the node {node['name']} lacks it so far: {node['error']}")
    if not all(each["held"] for each in outcome["switches"] + nodes):
        sys.exit(EXIT_NOT_EVERYWHERE)
