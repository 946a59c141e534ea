"""Profiles a running process with perf, and draws its stacks as a flame graph in one SVG file.

No library draws it for less than the 35 lines here. On Debian 12, `perf script report flamegraph` fails for
want of a template that is not packaged, and flamegraph.pl comes only inside a Perl profiler, as six packages
of 2.8 MB. PyPI has inferno as pyinferno, with no wheel for Python 3.12, and as a third party's 4.4 MB binary.
"""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from html import escape
from itertools import groupby
from pathlib import Path

from lwaftr._domain import LwaftrError
from lwaftr_traffic._files import require_writable, write_text

Stack = tuple[str, ...]

_WIDTH, _MARGIN, _ROW, _HEADING, _GLYPH = 1200, 10, 17, 34, 7.3


@contextmanager
def record(pid: int, output: Path) -> Iterator[None]:
    """Samples every thread of `pid` and of its descendants while the block runs."""
    perf = shutil.which("perf")
    if perf is None:
        raise LwaftrError("a flame graph needs perf, which is not installed; on Debian it is linux-perf")
    require_writable(output)
    pids = ",".join(map(str, _family(pid)))
    with tempfile.TemporaryDirectory(prefix="lwaftr-perf-") as folder:
        data = f"{folder}/perf.data"
        # DWARF unwinding works without frame pointers, and names the functions that were inlined.
        options = ["-F", "499", "--call-graph", "dwarf,4096", "--no-buildid", "--no-buildid-cache"]
        # perf starts with sampling off. Its answer to `enable` tells that it is ready.
        with subprocess.Popen(
            [perf, "record", *options, "--delay=-1", "--control=fd:0,1", "-o", data, "-p", pids],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
        ) as recorder:
            assert recorder.stdin and recorder.stdout and recorder.stderr
            try:
                with suppress(BrokenPipeError):
                    os.write(recorder.stdin.fileno(), b"enable\n")
                if recorder.stdout.readline():
                    yield
                else:
                    raise _refusal(recorder.stderr.read())
            finally:
                recorder.send_signal(signal.SIGINT)
                # Its input stays open until it has ended: perf loses its samples if that closes first.
                complaint = recorder.stderr.read()
        script = subprocess.run(
            [perf, "script", "-i", data, "-F", "comm,ip,sym"],
            capture_output=True,
            text=True,
            errors="replace",
        )
    stacks = fold(script.stdout)
    if not stacks:
        raise _refusal(complaint)
    write_text(output, draw(stacks))


def _family(pid: int) -> Iterator[int]:
    """The softswitch forwards in a child of the process that serves P4Runtime."""
    yield pid
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in listing.read_text().split():
                yield from _family(int(child))


def _refusal(complaint: str) -> LwaftrError:
    cause = " ".join(complaint.split())[:300]
    return LwaftrError(f"perf recorded no samples; it may need a lower kernel.perf_event_paranoid: {cause}")


def fold(script: str) -> Counter[Stack]:
    """Counts the stacks in `perf script` output, each from its thread's name to its innermost function."""
    stacks: Counter[Stack] = Counter()
    for sample in script.split("\n\n"):
        if lines := sample.strip().splitlines():
            calls = [re.sub(r"^\s*[0-9a-f]+ | \(inlined\)$", "", line) for line in reversed(lines[1:])]
            stacks[lines[0].strip(), *(call for call in calls if call != "[unknown]")] += 1
    return stacks


def draw(stacks: Mapping[Stack, int]) -> str:
    total = sum(stacks.values())
    depth = max(map(len, stacks))
    height = _HEADING + depth * _ROW + _MARGIN
    scale = (_WIDTH - 2 * _MARGIN) / total
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        f'viewBox="0 0 {_WIDTH} {height}" font-family="monospace" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_MARGIN}" y="20">{total} samples. Callers are below, and width is time.</text>',
    ]
    ordered = sorted(stacks.items())
    for level in range(depth):
        start, y = 0, height - _MARGIN - (level + 1) * _ROW
        for prefix, group in groupby(ordered, key=lambda item: item[0][: level + 1]):
            samples = sum(count for _, count in group)
            if len(prefix) > level:
                parts.append(_box(prefix[-1], _MARGIN + start * scale, y, samples * scale, samples / total))
            start += samples
    return "\n".join([*parts, "</svg>\n"])


def _box(name: str, x: float, y: int, width: float, share: float) -> str:
    room = int((width - 4) / _GLYPH)
    label = name if len(name) <= room else name[: room - 2] + ".." if room > 3 else ""
    shade = zlib.crc32(name.encode())
    return (
        f"<g><title>{escape(name)} ({share:.1%})</title>"
        f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{_ROW - 1}" '
        f'stroke="white" stroke-width="0.5" fill="rgb(245,{130 + shade % 90},{60 + (shade >> 8) % 50})"/>'
        f'<text x="{x + 3:.1f}" y="{y + 12}">{escape(label)}</text></g>'
    )
