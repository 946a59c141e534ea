"""Runs a program of loads, and keeps each step as text, CSV and JSON as soon as it is measured."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lwaftr_traffic._files import write_text
from lwaftr_traffic._generators import require_answers, warm_up
from lwaftr_traffic._plan import Plan
from lwaftr_traffic._rates import Stage, wire_bits
from lwaftr_traffic._steps import Generator, Outcome, Step, measure

Row = dict[str, Any]


def run_ramp(generator: Generator, stages: Sequence[Stage], seconds: float) -> Iterator[Step]:
    warm_up(generator, min((stage.load for stage in stages), key=lambda load: load.value))
    for stage in stages:
        step = measure(generator, stage, seconds)
        yield step
        require_answers(step)


def describe(step: Step, plan: Plan) -> str:
    """A step in the words of Snabb's load tester, with further lines only where they have news."""
    lines = ["Applying {:f} {} of load.".format(*step.stage.load.shown)]
    for stream, outcome in zip(plan.streams, step.outcomes, strict=True):
        shown = step.outcomes[stream.shows]
        lines += [
            f"  {stream.name}:",
            f"    TX {_volume(outcome.tally.tx_packets, outcome.tally.tx_bytes, step.seconds)}",
            f"    RX {_volume(shown.tally.rx_packets, shown.tally.rx_bytes, step.seconds)}",
            f"    Loss: {_share(shown, shown.lost)}",
        ]
        if shown.link_loss:
            lines.append(f"      unavoidable at the line rate: {_share(shown, shown.link_loss)}")
        if shown.generator_loss:
            lines.append(f"      missed by the generator's own port: {_share(shown, shown.generator_loss)}")
        if shown.device_loss != shown.lost:
            lines.append(f"      the device's own: {_share(shown, shown.device_loss)}")
        if outcome.missed_rate:
            lines.append(f"    The generator missed the rate: it offered {outcome.offered_share:.1%} of it.")
    if step.strays:
        lines.append(f"  Not counted: {step.strays} packets that were not a right answer.")
    return "\n".join(lines)


def rows_of(step: Step, number: int) -> list[Row]:
    """A row a stream, each with the answers to that stream's own packets."""
    rows = []
    for outcome in step.outcomes:
        tally, load = outcome.tally, step.stage.load
        row: Row = {
            "step": number,
            "phase": step.stage.phase,
            "load": load.value,
            "unit": load.unit,
            "seconds": step.seconds,
            "stream": outcome.name,
        }
        for way, packets, length in (("tx", *tally[0:2]), ("rx", *tally[2:4])):
            row[f"{way}_packets"] = packets
            row[f"{way}_mpps"] = packets / step.seconds / 1e6
            row[f"{way}_bytes"] = length
            row[f"{way}_gbps"] = wire_bits(packets, length) / step.seconds / 1e9
        row |= {
            "lost_packets": outcome.lost,
            "lost_percent": outcome.percent(outcome.lost),
            "unavoidable_packets": outcome.link_loss,
            "generator_lost_packets": outcome.generator_loss,
            "device_lost_packets": outcome.device_loss,
            "device_lost_percent": outcome.percent(outcome.device_loss),
            "offered_percent": 100 * outcome.offered_share,
            "missed_rate": outcome.missed_rate,
            "wrong_packets": step.strays,
            "latency_p50_us": tally.latency_us.get("p50"),
            "latency_p99_us": tally.latency_us.get("p99"),
        }
        rows.append(row)
    return rows


def save_rows(rows: Sequence[Row], csv_path: Path | None, json_path: Path | None, **about: object) -> None:
    if csv_path:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows(list(row) for row in rows[:1])
        writer.writerows(map(_cell, row.values()) for row in rows)
        write_text(csv_path, text.getvalue())
    if json_path:
        write_text(json_path, json.dumps({**about, "rows": rows}, indent=1) + "\n")


def _cell(value: object) -> object:
    """A spreadsheet would run a name that looks like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def _volume(packets: int, length: int, seconds: float) -> str:
    gbps = wire_bits(packets, length) / seconds / 1e9
    return f"{packets} packets ({packets / seconds / 1e6:f} MPPS), {length} bytes ({gbps:f} Gbps)"


def _share(outcome: Outcome, packets: int) -> str:
    return f"{packets} packets ({outcome.percent(packets):f}%)"
