"""The stage `limits`: a row for each direction in which a subscriber is suspended or policed."""

from typing import Annotated, NamedTuple

from lwaftr._domain import Edit, InputError, Records, Restriction, Softwire, Target, restricted_keys
from lwaftr._p4runtime import Table
from lwaftr._tables import settings, softwires

_BURST_SECONDS = 0.1
# Two of the longest frames, and the most that BMv2 takes.
_LEAST_BURST, _GREATEST_BURST = 20_480, (1 << 31) - 1


class Key(NamedTuple):
    address: Annotated[int, 32]
    port: Annotated[int, 16]
    up: Annotated[int, 1]
    b4: Annotated[int, 128]


class Police(NamedTuple):
    kilobits: Annotated[int, 32]


class Suspend(NamedTuple):
    pass


class Apply(NamedTuple):
    pass


Action = Police | Suspend


def _meter(action: Action) -> tuple[int, int] | None:
    if isinstance(action, Suspend):
        return None
    rate = action.kilobits * 125
    return rate, min(max(int(rate * _BURST_SECONDS), _LEAST_BURST), _GREATEST_BURST)


SWITCH = Table("limiting", settings.Key, {"apply_limits": Apply})
TABLE: Table[Key, Action] = Table("limits", Key, {"police": Police, "suspend": Suspend}, meter=_meter)


def check_room(target: Target, records: Records, edits: list[Edit]) -> None:
    room = target.limits.limited_subscribers
    if room and len(restricted_keys(records.changed(edits))) > max(room, len(restricted_keys(records))):
        raise InputError(f"the {target.name} target can limit or suspend {room:,} softwires at once")


def keys(softwire: Softwire) -> tuple[Key, Key]:
    """Down and up."""
    address, port, _ = softwires.key(softwire)
    return Key(address, port, 0, softwire.b4), Key(address, port, 1, softwire.b4)


def rows(softwire: Softwire, restriction: Restriction) -> dict[Key, Action]:
    if restriction.suspended:
        return dict.fromkeys(keys(softwire), Suspend())
    rates = zip(keys(softwire), (restriction.down, restriction.up), strict=True)
    return {key: Police(rate // 1000) for key, rate in rates if rate}
