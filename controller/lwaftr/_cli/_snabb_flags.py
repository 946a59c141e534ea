"""The flags of `snabb lwaftr run` that `lwaftr run` has no need of itself."""

import contextlib
import functools
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, TextIO

import click

from lwaftr._cli._options import FILE, warn
from lwaftr._client import Api, socket_path
from lwaftr._domain import InputError, LwaftrError

_WITHOUT_EFFECT = {
    "virtio": "DPDK chooses the driver, for a virtio NIC too",
    "ring_buffer_size": "the softswitch chooses the size of its rings",
    "real_time": "give the forwarding CPUs of its own with --cpu, or start this under chrt",
    "ingress_drop_monitor": "losses at a port are always counted and logged, and there is no JIT to flush",
    "profile": "the forwarding is native code, which perf can profile",
}
_LINKS = {"IPv4 RX": "in-ipv4", "IPv4 TX": "out-ipv4", "IPv6 RX": "in-ipv6", "IPv6 TX": "out-ipv6"}
_OPTIONS = (
    click.option("-t", "--trace", type=FILE, help="Record the requests of `lwaftr config` in this file."),
    click.option("-v", "--verbose", count=True, help="Print the packet rates every second, as CSV."),
    click.option("-b", "--bench-file", type=FILE, help="Write those of -v to this file."),
    click.option("-y", "--hydra", is_flag=True, help="Give those of -v a row each."),
    click.option("-i", "--virtio", is_flag=True, hidden=True),
    click.option("-r", "--ring-buffer-size", type=click.IntRange(min=1), hidden=True),
    click.option("--real-time", is_flag=True, hidden=True),
    click.option("--ingress-drop-monitor", type=click.Choice(["off", "warn", "flush"]), hidden=True),
    click.option("--profile", is_flag=True, hidden=True),
)


def snabb_flags(function: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(function)
    def wrapper(
        trace: Path | None, verbose: int, bench_file: Path | None, hydra: bool, **others: Any
    ) -> None:
        for name, why in _WITHOUT_EFFECT.items():
            if others.pop(name):
                warn(f"--{name.replace('_', '-')} has no effect: {why}")
        if (bench_file or hydra) and not verbose:
            warn("--bench-file and --hydra have no effect without -v")
        if trace:
            from lwaftr._service import TRACE

            TRACE.addHandler(logging.StreamHandler(_created(trace)))
            TRACE.setLevel(logging.INFO)
        if verbose:
            api = Api(socket_path(others["socket"], others["state"], others["name"]))
            output = _created(bench_file) if bench_file else sys.stdout
            threading.Thread(target=_report_rates, args=(api, output, hydra), daemon=True).start()
        function(**others)

    return functools.reduce(lambda wrapped, option: option(wrapped), reversed(_OPTIONS), wrapper)


def _created(path: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", path) from None


def _samples(api: Api) -> Iterator[tuple[float, dict[str, int]]]:
    while True:
        time.sleep(1)
        with contextlib.suppress(LwaftrError):
            answer = api.call("GET", "/v1/counters")
            if not any(switch["error"] for switch in answer["switches"]):
                yield time.monotonic(), answer["counters"]


def _report_rates(api: Api, output: TextIO, hydra: bool) -> None:
    def write(text: str) -> None:
        with contextlib.suppress(OSError):
            print(text, file=output, flush=True)

    samples = _samples(api)
    start, before = next(samples)
    then = start
    write("benchmark,id,score,unit" if hydra else "Time (s)" + "".join(f",{n} MPPS,{n} Gbps" for n in _LINKS))
    for number, (now, counters) in zip(count(1), samples):
        rates = {}
        for link, name in _LINKS.items():
            packets, octets = (max(0, counters[k] - before[k]) for k in (f"{name}-packets", f"{name}-bytes"))
            label = link.replace(" ", "").lower()
            rates[label, "mpps"] = packets / (now - then) / 1e6
            rates[label, "gbps"] = octets * 8 / (now - then) / 1e9
        if hydra:
            write(
                "\n".join(f"{label}_{unit},{number},{rate:f},{unit}" for (label, unit), rate in rates.items())
            )
        else:
            write(",".join(f"{each:f}" for each in (now - start, *rates.values())))
        then, before = now, counters
