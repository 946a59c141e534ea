"""`lwaftr bench`."""

import asyncio
import contextlib
import json
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from pathlib import Path

import click

from lwaftr._cli import (
    FILE,
    Range,
    behaviour_option,
    cpu_option,
    load_arrivals,
    load_intent,
    target_option,
    warn,
)
from lwaftr._domain import InputError, counting_edit
from lwaftr._formats import load_target
from lwaftr._switches import Scheduling
from lwaftr_traffic._bench import Rates, bench


@click.command()
@target_option
@behaviour_option
@cpu_option
@click.option("--workers", type=click.IntRange(1, 64), help="Forwarding cores: one, or one for each --cpu.")
@click.option("-D", "--duration", type=Range(0.01, 86_400), default=5, help="Seconds (default 5).")
@click.option(
    "--subscriber-counters/--no-subscriber-counters",
    default=True,
    help="Count for each subscriber, as `run` does (the default).",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--flamegraph", type=FILE, help="Profile the switch with perf, and write this SVG file.")
@click.argument("conf", type=FILE)
@click.argument("v4", type=FILE)
@click.argument("v6", type=FILE)
def command(
    target_name: str,
    behaviour: str | None,
    cpus: list[int],
    workers: int | None,
    duration: float,
    subscriber_counters: bool,
    as_json: bool,
    flamegraph: Path | None,
    conf: Path,
    v4: Path,
    v6: Path,
) -> None:
    """Measure the forwarding rate on two captures, without a NIC."""
    target = load_target(target_name)
    intent = load_intent(conf, behaviour, target)
    intent = replace(
        intent, records=intent.records.changed([counting_edit(intent.records, subscriber_counters)])
    )
    instance = intent.settings.instances[0]
    captures = [load_arrivals(path, instance, target.limits.max_frame).frames for path in (v4, v6)]
    if not any(captures):
        raise InputError(f"neither {v4} nor {v6} holds a packet")

    def profiler(pid: int) -> AbstractContextManager[object]:
        if flamegraph is None:
            return contextlib.nullcontext()
        from lwaftr_traffic._flamegraph import record

        return record(pid, flamegraph)

    def show(rates: Rates) -> None:
        if not as_json:
            click.echo(_describe(rates))

    scheduling = Scheduling(cpus, workers or len(cpus) or 1, busy_poll=True)
    result = asyncio.run(
        bench(target, intent, captures, duration, scheduling, on_interval=show, profiler=profiler)
    )
    if as_json:
        rest = asdict(result)
        click.echo(json.dumps(rest.pop("rates") | rest))
        return
    click.echo(f"{_describe(result.rates)}  over {result.seconds:.1f} s, {result.dropped_packets:,} dropped")
    for name, value in result.counters.items():
        if value and name.startswith("drop-") and name.endswith("-packets") and "-all-" not in name:
            warn(f"{name}: {value:,}")


def _describe(rates: Rates) -> str:
    return (
        f"encapsulation {rates.encap_mpps:7.3f} Mpps {rates.encap_gbps:7.3f} Gbps   "
        f"decapsulation {rates.decap_mpps:7.3f} Mpps {rates.decap_gbps:7.3f} Gbps"
    )
