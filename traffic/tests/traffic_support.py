"""What the tests of traffic/ share."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lwaftr._domain import LwaftrError
from lwaftr._formats import load
from lwaftr_traffic import _trex
from lwaftr_traffic._devices import Device
from lwaftr_traffic._plan import both_ways, make_plan
from lwaftr_traffic._rates import wire_bits
from lwaftr_traffic._steps import Counts, PortTally, Tally
from lwaftr_traffic._workload import make_workload, parse_size

CONF = Path(__file__).parents[2] / "examples" / "lwaftr.toml"
LWAFTR = [sys.executable, "-m", "lwaftr"]
LEFT, RIGHT = Device("kernel", "left"), Device("kernel", "right")


def lwaftr(*arguments, prefix=(), **options):
    command = [*prefix, *LWAFTR, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)


def rows_in(path):
    return json.loads(path.read_text())["rows"]


def workload(size="550", flows=None, **options):
    configuration = load(CONF)
    return make_workload(configuration.settings, configuration.bindings, parse_size(size), flows, **options)


def example_plan(stick=False):
    traffic = workload()
    return make_plan(both_ways(traffic.v4, traffic.v6, LEFT, LEFT if stick else RIGHT))


def require_namespaces():
    command = ["unshare", "--map-root-user", "--net", "ip", "link", "add", "type", "veth"]
    if not shutil.which("unshare") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("veths in a network namespace cannot be made here")


def require_trex():
    try:
        _trex.installation()
    except LwaftrError as error:
        pytest.skip(str(error))


class ModelGenerator:
    """Arithmetic in place of packets: a device of `capacity` pps a stream, behind links of `line_rate`."""

    name = "model"

    def __init__(self, plan, capacity=1e12, line_rate=None, reach=1e12):
        self.plan, self.capacity, self.reach = plan, capacity, reach
        self.line_rates = [line_rate] * len(plan.devices)

    def offer(self, seconds, pps):
        tallies = []
        for stream, rate in zip(self.plan.streams, pps, strict=True):
            room = (self.line_rates[stream.answer_port] or 1e18) / wire_bits(1, stream.mean_answer_length)
            tx = int(min(rate, self.reach) * seconds)
            rx = min(tx, int(min(self.capacity, room) * seconds))
            tallies.append(
                Tally(tx, int(tx * stream.mean_length), rx, int(rx * stream.mean_answer_length), {})
            )
        return Counts(tallies, [PortTally(0, 0)] * len(self.plan.devices))
