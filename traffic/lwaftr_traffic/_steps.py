"""What a generator counted in a step, and whose fault the loss is.

A packet that did not come back has one of three causes. The link may have had no room for it: answers can
be longer than what was sent, so a full link in makes more than a full link out. The generator's own port
may have had no room. Only the rest is the device's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from lwaftr_traffic._plan import Plan
from lwaftr_traffic._rates import Stage, wire_bits

RATE_TOLERANCE = 0.01


class Tally(NamedTuple):
    """One stream's packets, and the right answers to them."""

    tx_packets: int
    tx_bytes: int
    rx_packets: int
    rx_bytes: int
    latency_us: Mapping[str, float]


class PortTally(NamedTuple):
    """Arrivals that answered nothing, and arrivals that the generator had no room for."""

    strays: int
    missed: int


class Counts(NamedTuple):
    streams: Sequence[Tally]
    ports: Sequence[PortTally]


class Generator(Protocol):
    """What the host generator and TRex have in common."""

    name: str
    plan: Plan
    line_rates: Sequence[float | None]

    def offer(self, seconds: float, pps: Sequence[float]) -> Counts: ...


@dataclass(frozen=True, slots=True)
class Outcome:
    """One stream in one step."""

    name: str
    asked_packets: float
    tally: Tally
    link_loss: int
    generator_loss: int

    @property
    def lost(self) -> int:
        return self.tally.tx_packets - self.tally.rx_packets

    @property
    def device_loss(self) -> int:
        return self.lost - self.link_loss - self.generator_loss

    @property
    def offered_share(self) -> float:
        return self.tally.tx_packets / self.asked_packets

    @property
    def missed_rate(self) -> bool:
        return self.tally.tx_packets + 1 < self.asked_packets * (1 - RATE_TOLERANCE)

    def percent(self, packets: int) -> float:
        return 100 * packets / self.tally.tx_packets if self.tally.tx_packets else 0


@dataclass(frozen=True, slots=True)
class Step:
    stage: Stage
    seconds: float
    outcomes: Sequence[Outcome]
    strays: int

    @property
    def missed_rate(self) -> bool:
        return any(outcome.missed_rate for outcome in self.outcomes)


def link_excess(generator: Generator, pps: Sequence[float]) -> list[float]:
    """The share of each stream's answers that its link has no room for."""
    streams = generator.plan.streams
    owed = [0.0] * len(generator.line_rates)
    for stream, rate in zip(streams, pps, strict=True):
        owed[stream.answer_port] += rate * wire_bits(1, stream.mean_answer_length)
    excess = [
        1 - room / bits if room and bits > room else 0
        for room, bits in zip(generator.line_rates, owed, strict=True)
    ]
    return [excess[stream.answer_port] for stream in streams]


def measure(generator: Generator, stage: Stage, seconds: float) -> Step:
    streams = generator.plan.streams
    rates = [stage.load.pps(stream.mean_length) for stream in streams]
    counts = generator.offer(seconds, rates)
    excesses = link_excess(generator, [tally.tx_packets / seconds for tally in counts.streams])
    outcomes = []
    for stream, pps, tally, excess in zip(streams, rates, counts.streams, excesses, strict=True):
        lost = tally.tx_packets - tally.rx_packets
        link_loss = min(lost, round(excess * tally.tx_packets))
        sharers = sum(other.answer_port == stream.answer_port for other in streams)
        missed = counts.ports[stream.answer_port].missed // sharers
        outcomes.append(Outcome(stream.name, pps * seconds, tally, link_loss, min(lost - link_loss, missed)))
    return Step(stage, seconds, outcomes, sum(port.strays for port in counts.ports))
