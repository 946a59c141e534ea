"""Chooses the generator that a plan's devices call for, and makes sure that the device answers it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lwaftr._domain import InputError, LwaftrError
from lwaftr_traffic._host import host_generator
from lwaftr_traffic._plan import Plan
from lwaftr_traffic._rates import Load, Stage
from lwaftr_traffic._steps import Generator, Step, measure
from lwaftr_traffic._trex import trex_generator

_WARM_UP_SECONDS = 0.2
_WARM_UP_TRIES = 5


@dataclass(frozen=True, slots=True)
class GeneratorOptions:
    """`line_rate`, in bits a second, overrides what the ports report."""

    cpu: int | None = None
    trex_server: str = "127.0.0.1"
    line_rate: float | None = None


@contextmanager
def open_generator(plan: Plan, options: GeneratorOptions) -> Iterator[Generator]:
    on_trex = {device.kind == "trex" for device in plan.devices}
    if len(on_trex) > 1:
        raise InputError("either every device is a TRex port, or none is")
    generator: Generator
    with (
        trex_generator(plan, options.trex_server)
        if on_trex.pop()
        else host_generator(plan, options.cpu) as generator
    ):
        if options.line_rate:
            generator.line_rates = [options.line_rate] * len(plan.devices)
        yield generator


def warm_up(generator: Generator, load: Load) -> None:
    """An unrecorded moment of traffic, which takes the page faults and waits for the links."""
    seconds = max(_WARM_UP_SECONDS, *(2 / load.pps(stream.mean_length) for stream in generator.plan.streams))
    for _ in range(_WARM_UP_TRIES):
        step = measure(generator, Stage(load, "constant"), seconds)
        if all(outcome.tally.rx_packets for outcome in step.outcomes):
            return
    silent = " or ".join(outcome.name for outcome in step.outcomes if not outcome.tally.rx_packets)
    raise LwaftrError(f"nothing right comes back for {silent}: {_suspects(step)}")


def require_answers(step: Step) -> None:
    tallies = [outcome.tally for outcome in step.outcomes]
    if any(tally.tx_packets for tally in tallies) and not any(tally.rx_packets for tally in tallies):
        raise LwaftrError(f"nothing right came back at {step.stage.load}: the device has stopped forwarding")


def _suspects(step: Step) -> str:
    if step.strays:
        return (
            f"{step.strays} other packets did. Check that the traffic fits the device's bindings and MTUs, "
            "that its next hops have static MACs, and that the interfaces are not swapped"
        )
    return "check that the device runs, is cabled to these interfaces, and has bindings for this traffic"
