"""Runs the service under traffic and binding changes, and says whether memory stays flat. It needs no root.

The first third of the run is for caches and allocators to fill. Memory is flat if the median of the last
third is within 2% or 2 MB of that of the middle third. It fails if it is not, or if a packet is lost.
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
from pathlib import Path

from _rig import Churn, family_megabytes, packets, under_traffic, write_scenario

_SAMPLES = 30
_SHARE, _MEGABYTES = 0.02, 2.0


def _verdict(samples: list[float]) -> dict[str, float]:
    third = len(samples) // 3
    middle, last = statistics.median(samples[third:-third]), statistics.median(samples[-third:])
    flat = last - middle <= max(_MEGABYTES, middle * _SHARE)
    return {
        "first_mb": round(samples[0], 1),
        "middle_mb": round(middle, 1),
        "last_mb": round(last, 1),
        "flat": flat,
    }


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-D", "--duration", type=float, default=600, help="in seconds (default 600)")
    parser.add_argument("--size", type=int, default=100_000, help="softwires (default 100,000)")
    parser.add_argument("--rate", type=float, default=500, help="changes a second (default 500)")
    arguments = parser.parse_args()
    if arguments.size < 1000 or not (arguments.duration > 0 and arguments.rate > 0):
        parser.error("the size starts at 1,000, and the duration and the rate must be above 0")
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as name:
        scenario = write_scenario(Path(name), arguments.size)
        async with under_traffic(scenario, Path(name, "state")) as (switch, running):
            churn, changes = Churn(running, scenario.idle), 0
            pids = {"controller": running.process.pid, "switch": switch.process.pid}
            samples: dict[str, list[float]] = {process: [] for process in pids}
            for _ in range(_SAMPLES):
                await churn.run(arguments.duration / _SAMPLES, arguments.rate)
                changes += len(churn.latencies)
                async with running.session.get("/metrics") as response:
                    await response.read()
                for process, pid in pids.items():
                    samples[process].append(family_megabytes(pid))
                print(*(f"{process} {each[-1]:.1f} MB" for process, each in samples.items()), file=sys.stderr)
            received, sent = await packets(switch)
    verdicts = {process: _verdict(each) for process, each in samples.items()}
    print(json.dumps({"changes": changes, "packets": received, "lost": received - sent} | verdicts))
    if received != sent or not all(verdict["flat"] for verdict in verdicts.values()):
        sys.exit("packets were lost" if received != sent else "memory is not flat")


if __name__ == "__main__":
    asyncio.run(main())
