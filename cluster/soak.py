"""Runs three nodes under traffic and changes, and watches for loss and for growing memory.

After each round of changes, their history and every node's store, switch and routes are checked. The first
third of the run is for caches and allocators to fill. Memory is flat if the median of the last third is
within 2% or 2 MB of that of the middle third.
"""

import argparse
import json
import math
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from _rig import megabytes
from cluster_load import Changes, Traffic
from cluster_site import BR, Site

from lwaftr._domain import PortLayout
from lwaftr._formats import generate_softwires, parse_ipv4, parse_ipv6

_ROUND_SECONDS = 20
_SHARE, _MEGABYTES = 0.02, 2.0
_PROCESSES = {
    "\0run\0": "controller",
    "p4softswitch": "switch",
    "datapath": "datapath",
    "-agent": "agent",
}


def _memory(site: Site) -> Iterator[tuple[str, float]]:
    for node in site.nodes:
        with node.api.open("GET", "/metrics") as response:
            response.read()
        for pid, command in node.processes().items():
            yield from (
                (f"{node.name} {name}", megabytes(pid)) for w, name in _PROCESSES.items() if w in command
            )


def _thirds(samples: Sequence[float]) -> list[float]:
    third = len(samples) // 3
    parts = samples[:third], samples[third:-third], samples[-third:]
    return [round(statistics.median(part), 1) for part in parts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-D", "--duration", type=float, default=600, help="in seconds (default 600)")
    parser.add_argument("--size", type=int, default=10_000, help="idle softwires (default 10,000)")
    parser.add_argument("--rate", type=float, default=50, help="requests a second, at most (default 50)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not (3 * _ROUND_SECONDS <= args.duration < math.inf and 0 < args.size <= 1_000_000 and args.rate >= 1):
        parser.error("the duration starts at 60 and the rate at 1, and the size is from 1 to 1,000,000")
    first, b4 = parse_ipv4("100.64.0.0"), parse_ipv6("2001:db8:1d1e::1")
    samples: dict[str, list[float]] = defaultdict(list)
    answers: Counter[str] = Counter()
    with Site() as site:
        site.start(idle=list(generate_softwires(args.size, first, PortLayout(6, 0), b4, BR)))
        traffic, changes = Traffic(site), Changes(site, args.seed, args.rate)
        with traffic.flowing():
            start, rounds = time.monotonic(), 0
            while rounds < 3 or time.monotonic() - start < args.duration:
                with changes.flowing():
                    time.sleep(_ROUND_SECONDS)
                answers.update(call.answer for call in changes.check())
                for name, size in _memory(site):
                    samples[name].append(size)
                rounds += 1
                total = sum(each[-1] for each in samples.values())
                print(f"{time.monotonic() - start:.0f} s: one table, {total:.1f} MB", file=sys.stderr)
    loss, memory = traffic.loss(), {name: _thirds(each) for name, each in sorted(samples.items())}
    report = {"packets": loss.sent, "lost": loss.lost, "requests": answers, "tables_found_equal": rounds}
    print(json.dumps(report | {"megabytes_by_third": memory}))
    growing = [name for name, (_, mid, last) in memory.items() if last - mid > max(_MEGABYTES, mid * _SHARE)]
    if loss.lost or growing:
        sys.exit("packets were lost" if loss.lost else f"memory grows in {', '.join(growing)}")


if __name__ == "__main__":
    main()
