"""Loads, and the programs that step through them.

A load is what each stream offers, in bits or packets a second. Bits are counted as on the wire: a frame
costs 24 bytes more than its length, for the preamble, the checksum and the gap.
"""

import math
import re
from dataclasses import dataclass

from lwaftr._domain import InputError

FRAMING = 24
PROGRAMS = ("ramp_up", "ramp_down", "ramp_up_down", "constant")
MAX_STEPS = 1000
MAX_SECONDS = 3600
_RANGES = {"bps": (1e3, 1e12), "pps": (1, 1e9)}
_PREFIXES = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9}


def wire_bits(packets: float, length: float) -> float:
    """What `packets` frames of `length` bytes in all take on the wire."""
    return (length + FRAMING * packets) * 8


@dataclass(frozen=True, slots=True)
class Load:
    value: float
    unit: str

    @classmethod
    def parse(cls, text: str) -> "Load":
        match = re.fullmatch(r"(\d*\.?\d+(?:e[-+]?\d{1,2})?) ?([kmg]?)(bps|pps)?", text.lower()[:64])
        if not match:
            raise InputError(f"{text!r} is not a rate such as 10e9, 2.5Gbps or 20kpps")
        load = cls(float(match[1]) * _PREFIXES[match[2]], match[3] or "bps")
        low, high = _RANGES[load.unit]
        if not low <= load.value <= high:
            raise InputError(f"the rate {text} is outside {low:g} to {high:g} {load.unit}")
        return load

    def pps(self, mean_length: float) -> float:
        return self.value if self.unit == "pps" else self.value / wire_bits(1, mean_length)

    def scaled(self, factor: float) -> "Load":
        return Load(self.value * factor, self.unit)

    def in_units_of(self, other: "Load") -> float:
        if self.unit != other.unit:
            raise InputError(f"{self} and {other} must both be in bps, or both in pps")
        return self.value / other.value

    @property
    def shown(self) -> tuple[float, str]:
        """The number and unit that output uses."""
        return (self.value / 1e9, "Gbps") if self.unit == "bps" else (self.value / 1e3, "kpps")

    def __str__(self) -> str:
        return "{:g} {}".format(*self.shown)


@dataclass(frozen=True, slots=True)
class Stage:
    """One step of a program. The phase is `up`, `down` (the cooldown) or `constant`."""

    load: Load
    phase: str


def program(name: str, peak: Load, step: Load | None = None) -> list[Stage]:
    """The default step is 1 Gbps, or a tenth of a peak that is no higher than that or is in pps."""
    if name == "constant":
        return [Stage(peak, "constant")]
    if step is None:
        step = Load(1e9, "bps") if peak.unit == "bps" and peak.value > 1e9 else peak.scaled(0.1)
    count = max(1, math.ceil(peak.in_units_of(step) - 1e-9))
    if count > MAX_STEPS:
        raise InputError(f"steps of {step} up to {peak} are over the limit of {MAX_STEPS} steps")
    loads = [*(step.scaled(n) for n in range(1, count)), peak]
    up = [Stage(load, "up") for load in loads]
    down = [Stage(load, "down") for load in reversed(loads)]
    return {"ramp_up": up, "ramp_down": down, "ramp_up_down": up + down}[name]
