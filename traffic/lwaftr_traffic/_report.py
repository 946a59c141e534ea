"""One HTML file that needs nothing else, with each of its plots also beside it as a PNG file."""

import base64
import json
import os
import platform
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from html import escape
from pathlib import Path

from lwaftr_traffic import _compare, _firewalls
from lwaftr_traffic._curves import Curve, Point, curves, describe_curves, grouped
from lwaftr_traffic._files import make_folder, write_bytes, write_text
from lwaftr_traffic._ramp import Row
from lwaftr_traffic._verdict import judge

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #222; max-width: 70rem; margin: 2rem auto }
.verdict { font-size: 1.25rem; font-weight: 600 }
img { max-width: 100% }
pre { background: #f5f6f8; padding: 0.8rem; overflow-x: auto; font-size: 13px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { padding: 0.15rem 0.8rem 0.15rem 0; text-align: left; border-bottom: 1px solid #e4e4e4 }
"""


def write_report(
    folder: Path,
    title: str,
    about: Mapping[str, str],
    rows: Sequence[Row],
    benches: _compare.Runs,
    firewalls: _compare.Runs | None = None,
) -> Path:
    """`rows` are the steps of ramps, and the other two are runs of `lwaftr bench`. Any may be empty."""
    from lwaftr_traffic import _plots

    make_folder(folder)
    facts = {**about, **_circumstances()}
    body = [f"<h1>{escape(title)}</h1>"]
    if rows:
        body += _ramps(folder, ", ".join(about[key] for key in ("Target", "Generator") if key in about), rows)
    if benches:
        write_text(folder / "bench.json", json.dumps(benches, indent=1) + "\n")
        series = {label: _compare.samples(benches, way) for way, label in _compare.DIRECTIONS.items()}
        heading = "Forwarding rate in lwaftr bench" + (f": {about['Target']}" if "Target" in about else "")
        body += [
            "<h2>Forwarding rate</h2>",
            _image(folder / "impact.png", _plots.impact_plot(heading, series, "Mpps"), heading),
            f"<pre>{escape(_compare.describe_runs(benches))}</pre>",
        ]
    if firewalls:
        write_text(folder / "firewalls.json", json.dumps(firewalls, indent=1) + "\n")
        plot = _plots.impact_plot(_firewalls.TITLE, {"Both directions": _firewalls.totals(firewalls)}, "Mpps")
        body += [
            "<h2>Firewalls</h2>",
            _image(folder / "firewalls.png", plot, _firewalls.TITLE),
            f"<pre>{escape(_firewalls.describe(firewalls))}</pre>",
        ]
    body += ["<h2>Circumstances</h2>", _table(facts.items())]
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    path = folder / "report.html"
    write_text(path, "\n".join(['<!doctype html><html lang="en">', head, *body, "</html>\n"]))
    return path


def _ramps(folder: Path, subject: str, rows: Sequence[Row]) -> Iterator[str]:
    from lwaftr_traffic import _plots

    verdict, found = judge(rows), curves(rows)
    yield f'<p class="verdict">{escape(verdict.headline)}</p>'
    yield "<ul>" + "".join(f"<li>{escape(finding)}</li>" for finding in verdict.findings) + "</ul>"
    topologies = grouped(found, lambda curve: curve.topology)
    for name, section, plot in (
        ("rate", "Rate and latency", _plots.rate_plot),
        ("loss", "Loss", _plots.loss_plot),
    ):
        yield f"<h2>{section} against load</h2>"
        for topology, members in topologies.items():
            heading = f"{section} against load: " + ", ".join(filter(None, (subject, topology)))
            path = folder / ("-".join([name, *topology.split()]) + ".png")
            yield _image(path, plot(heading, members), heading)
    yield f"<pre>{escape(describe_curves(found))}</pre>"
    for topology, members in topologies.items():
        yield (
            f"<details><summary>Every step{topology and ', '}{escape(topology)}: the device's own loss, and "
            "in brackets the share of the load that was offered where the generator missed it</summary>"
            f"{_table(_steps(members))}</details>"
        )


def _circumstances() -> dict[str, str]:
    models = (
        line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")
    )
    processor = next(models, platform.machine()).rpartition(": ")[2]
    return {
        "Command": shlex.join(["lwaftr", *sys.argv[1:]]),
        "Machine": f"{processor}, {os.cpu_count()} CPUs, Linux {platform.release()}",
        "Load average": f"{os.getloadavg()[0]:.1f} at the end",
        "Date": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
    }


def _steps(members: Sequence[Curve]) -> Iterator[list[str]]:
    yield ["Load", "Phase", *(f"{curve.case} {curve.stream}" for curve in members)]
    for n, point in enumerate(max(members, key=lambda curve: len(curve.points)).points):
        yield [
            str(point.load),
            point.phase,
            *(_cell(c.points[n]) if n < len(c.points) else "" for c in members),
        ]


def _cell(point: Point) -> str:
    return f"{point.median:.4f}%" + (f" ({point.offered:.0f}%)" if point.missed_rate else "")


def _table(rows: Iterable[Iterable[str]]) -> str:
    lines = ("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return "\n".join(["<table>", *lines, "</table>"])


def _image(path: Path, png: bytes, description: str) -> str:
    write_bytes(path, png)
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return f'<p><img alt="{escape(description)}" src="{source}"></p>'
