"""Drives a TRex server through TRex's own stateless client, which runs in _trex_client.py.

TRex counts by port: its per-flow statistics mark the outer header, which a tunnel changes. So it cannot
judge each answer, nor time one. Instead a sample of the traffic is sent slowly and captured first, and the
test goes ahead only if all that comes back is right.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lwaftr._domain import InputError, LwaftrError
from lwaftr_traffic import _frames
from lwaftr_traffic._child import Child
from lwaftr_traffic._plan import Plan
from lwaftr_traffic._steps import Counts, PortTally, Tally

RPC_PORT = 4501
MAX_FRAMES_A_PORT = 20_000
_CLIENT = "automation/trex_control_plane/interactive"
_SAMPLE = 100


def installation() -> Path:
    """TRex's folder: $TREX_DIR, or the one that `t-rex-64` on the PATH leads to."""
    if named := os.environ.get("TREX_DIR"):
        folder = Path(named).absolute()
    elif launcher := shutil.which("t-rex-64"):
        folder = Path(launcher).resolve().parent
    else:
        raise LwaftrError("TRex is not installed: set TREX_DIR to its folder, or put t-rex-64 on the PATH")
    if not (folder / _CLIENT).is_dir():
        raise LwaftrError(f"{folder} is not a TRex installation: it has no {_CLIENT}")
    return folder


class TrexGenerator:
    name = "trex"

    def __init__(self, plan: Plan, child: Child, server: str, port: int) -> None:
        self.plan, self._child = plan, child
        self.line_rates: Sequence[float | None] = self._ask(
            "connect",
            0,
            server=server,
            rpc_port=port,
            ports=[device.index for device in plan.devices],
            streams=[{"port": s.port, "frames": [frame.hex() for frame in s.frames]} for s in plan.streams],
        )
        self._check_sample()

    def offer(self, seconds: float, pps: Sequence[float]) -> Counts:
        ports = self._ask("offer", seconds, seconds=seconds, pps=list(pps))
        streams = self.plan.streams
        # Streams that share a port are given their shares of its counts.
        sent = [
            round(ports[stream.port]["sent"] * share)
            for stream, share in zip(streams, _shares(pps, [s.port for s in streams]), strict=True)
        ]
        tallies = []
        for stream, tx, share in zip(
            streams, sent, _shares(sent, [s.answer_port for s in streams]), strict=True
        ):
            rx = min(tx, round(ports[stream.answer_port]["received"] * share))
            tallies.append(
                Tally(tx, round(tx * stream.mean_length), rx, round(rx * stream.mean_answer_length), {})
            )
        strays = [port["received"] for port in ports]
        for stream, tally in zip(streams, tallies, strict=True):
            strays[stream.answer_port] -= tally.rx_packets
        return Counts(tallies, [PortTally(max(0, count), 0) for count in strays])

    def _check_sample(self) -> None:
        picks = [range(0, len(s.frames), -(-len(s.frames) // _SAMPLE)) for s in self.plan.streams]
        sample = [
            (stream.frames[n], stream.answers[n])
            for stream, picked in zip(self.plan.streams, picks, strict=True)
            for n in picked
        ]
        for port, text in self._ask("sample", 0, picks=[list(picked) for picked in picks]):
            arrival = bytes.fromhex(text)
            right = any(answer.port == port and answer.accepts(sent, arrival) for sent, answer in sample)
            # Neighbour discovery and the like is too rare to matter.
            if not right and _frames.carried(arrival):
                raise LwaftrError(
                    f"{self.plan.devices[port]}: a sample of the traffic got a wrong answer, which TRex "
                    f"would count as forwarded: {text[:160]}"
                )

    def _ask(self, call: str, duration: float, /, **arguments: object) -> Any:
        return self._child.ask(json.dumps({"call": call, "arguments": arguments}), duration + 300)["result"]


def _shares(weights: Sequence[float], groups: Sequence[int]) -> list[float]:
    totals = dict.fromkeys(groups, 0.0)
    for weight, group in zip(weights, groups, strict=True):
        totals[group] += weight
    return [weight / (totals[group] or 1) for weight, group in zip(weights, groups, strict=True)]


@contextmanager
def trex_generator(plan: Plan, server: str) -> Iterator[TrexGenerator]:
    """`server` is HOST or HOST:PORT."""
    host, _, port = server.partition(":")
    if port and not (port.isdecimal() and 1 < int(port[:6]) < 1 << 16):
        raise InputError(f"{server!r} is not a TRex server's HOST or HOST:PORT")
    for n, device in enumerate(plan.devices):
        if sum(len(stream.frames) for stream in plan.streams if stream.port == n) > MAX_FRAMES_A_PORT:
            raise InputError(f"{device}: TRex replays at most {MAX_FRAMES_A_PORT} packets on a port")
    python, script = (
        os.environ.get("TREX_PYTHON") or sys.executable,
        Path(__file__).with_name("_trex_client.py"),
    )
    with Child("the TRex client", [python, "-I", "-W", "ignore", script, installation() / _CLIENT]) as child:
        try:
            yield TrexGenerator(plan, child, host, int(port or RPC_PORT))
        finally:
            child.hang_up()
