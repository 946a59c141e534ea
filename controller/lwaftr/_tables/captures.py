"""The stage `capture`: which packets are copied to the controller, and what a copy says."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple

from lwaftr._domain import Softwire
from lwaftr._p4runtime import Table
from lwaftr._tables import addresses, settings, softwires
from lwaftr._tables.verdicts import REENTRY_BYTES, Origin, Outcome, Reason, Report

SLOTS, SESSION, MAX_SOFTWIRES = 4, 1, 256
METER, MISSES = "capture_meter", "capture_misses"
BURST = 128


class SoftwireKey(NamedTuple):
    address: Annotated[int, 32]
    port: Annotated[int, 16]
    b4: Annotated[int, 128]


class B4Key(NamedTuple):
    b4: Annotated[int, 128]


class Start(NamedTuple):
    everything: Annotated[int, 4]
    leaving: Annotated[int, 4]


class Capture(NamedTuple):
    captures: Annotated[int, 4]


_SOFTWIRES = Table("captured_softwires", SoftwireKey, {"capture": Capture})
_B4S = Table("captured_b4s", B4Key, {"capture": Capture})
_ADDRESSES = Table("captured_addresses", addresses.Key, {"capture": Capture})
_SWITCH = Table("capturing", settings.Key, {"start_capturing": Start})
TABLES: list[Table[Any, Any]] = [_SOFTWIRES, _B4S, _ADDRESSES, _SWITCH]


class Selection(NamedTuple):
    """One capture's packets. With `leaving`, each comes once more as it leaves."""

    softwires: Collection[Softwire] = ()
    b4: int | None = None
    address: int | None = None
    everything: bool = False
    leaving: bool = False


class Copy(NamedTuple):
    """A frame as it arrived, or as it was `leaving`. `captures` has a bit for each slot that wants it."""

    frame: bytes
    captures: int
    reason: Reason
    outcome: Outcome
    origin: Origin
    leaving: bool

    @classmethod
    def unpack(cls, punt: bytes) -> "Copy | None":
        kind, captures, note = punt[:3]
        if kind >> 6 != Report.COPY:
            return None
        outcome = Outcome(min(note >> 3 & 3, Outcome.METERED))
        return cls(punt[REENTRY_BYTES:], captures, Reason(kind & 63), outcome, Origin(note & 7), note >= 32)


def rows(by_slot: Mapping[int, Selection]) -> dict[Table[Any, Any], dict[Any, Any]]:
    bits: dict[Table[Any, Any], defaultdict[Any, int]] = {table: defaultdict(int) for table in TABLES}
    everything = leaving = 0
    for slot, each in by_slot.items():
        for softwire in each.softwires:
            bits[_SOFTWIRES][SoftwireKey(*softwires.key(softwire)[:2], softwire.b4)] |= 1 << slot
        if each.b4 is not None:
            bits[_B4S][B4Key(each.b4)] |= 1 << slot
        if each.address is not None:
            bits[_ADDRESSES][addresses.Key(each.address)] |= 1 << slot
        everything, leaving = everything | each.everything << slot, leaving | each.leaving << slot
    switch = {settings.Key(ipv6): Start(everything, leaving) for ipv6 in (0, 1) if by_slot}
    chosen = {table: {key: Capture(n) for key, n in keys.items()} for table, keys in bits.items()}
    return {**chosen, _SWITCH: switch}
