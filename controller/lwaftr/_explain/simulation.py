"""An lwAFTR made of the model and the real slow path. It has no wires, and its time is what it is told."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from lwaftr._domain import FilterSlot
from lwaftr._explain import model
from lwaftr._explain.context import Context
from lwaftr._packets import wire
from lwaftr._slowpath import Config, Injection, Punt, Status, StatusReader, ask
from lwaftr._tables import NextHops, Reason, Side, Step, punted_reasons
from lwaftr_slowpath import Hosted


class Event(NamedTuple):
    """One pass. `frame` is what leaves, or would but for the egress filter, and `made` is the slow path's."""

    entry: Injection
    result: model.Pass
    frame: bytes | None
    denied: bool
    made: list[Injection]

    @property
    def is_sent(self) -> bool:
        return self.frame is not None and not self.denied and self.result.reason not in model.FRAGMENTING


def side_of(frame: bytes) -> Side:
    return Side.IPV6 if frame[12:14] == wire.TYPE_IPV6 else Side.IPV4


def egress_slot(frame: bytes) -> FilterSlot:
    return FilterSlot.IPV6_EGRESS if side_of(frame) == Side.IPV6 else FilterSlot.IPV4_EGRESS


class Simulation:
    def __init__(self, context: Context, config: Config, next_hops: NextHops = (None, None)) -> None:
        self._slow_path, self._now = Hosted(), 0.0
        self.configure(context, config, next_hops)

    def configure(self, context: Context, config: Config, next_hops: NextHops = (None, None)) -> None:
        assert config.replay
        self.context, self._punted = context, punted_reasons(context.settings)
        for message in config.messages(next_hops):
            self._punt(Punt(message, Reason.TO_SLOW_PATH))
        self._next_hops = next_hops

    def advance(self, seconds: float) -> tuple[Status, list[Injection]]:
        """Move the clock on. Gives the slow path's status, and what its timers have made."""
        self._now += seconds
        made, reader = self._punt(Punt(ask(0, self._now), Reason.TO_SLOW_PATH)), StatusReader(0)
        *_, status = (reader.read(each.frame) for each in made if each.step == Step.MESSAGE)
        assert status
        self._next_hops = status.next_hops
        return status, [each for each in made if each.step != Step.MESSAGE]

    def receive(self, frame: bytes) -> Iterator[Event]:
        """All the passes that an untagged frame from a wire leads to."""
        return self.follow([Injection(frame, side_of(frame), Step.RECEIVED)], from_slow_path=False)

    def follow(self, entries: list[Injection], *, from_slow_path: bool = True) -> Iterator[Event]:
        waiting = deque((entry, from_slow_path) for entry in entries)
        while waiting:
            entry, from_slow_path = waiting.popleft()
            event = self._pass(entry, model.run_pass(self.context, entry, from_slow_path=from_slow_path))
            yield event
            if event.result.reason == Reason.HAIRPINNED:
                waiting.append((Injection(event.result.frame, Side.HAIRPIN, Step.FILTERED), False))
            waiting += ((each, True) for each in event.made)

    def _pass(self, entry: Injection, result: model.Pass) -> Event:
        reason, frame = result.reason, result.frame
        if reason in model.ENCAPSULATING or reason in model.DECAPSULATING:
            side, instance = side_of(frame), self.context.instance
            if (next_hop := self._next_hops[side]) is None:
                return Event(entry, result, None, False, [])
            frame = next_hop + (instance.ipv6 if side == Side.IPV6 else instance.ipv4).mac + frame[12:]
        leaves = reason < Reason.NEIGHBOUR and reason != Reason.HAIRPINNED
        whole = frame + bytes(result.withheld)
        denied = leaves and entry.step != Step.FRAGMENT and not self.context.passes(egress_slot(frame), whole)
        punt = (
            model.punt(self.context, entry, result, frame) if reason in self._punted and not denied else None
        )
        made = self._punt(punt) if punt else []
        if any(each.step == Step.MESSAGE for each in made):
            made = [each for each in made if each.step != Step.MESSAGE] + self.advance(0)[1]
        return Event(entry, result, whole if leaves else None, denied, made)

    def _punt(self, punt: Punt) -> list[Injection]:
        return [Injection.unpack(each) for each in self._slow_path.frame(punt.pack(), 0)]
