"""The `state` stage: whether flows are kept, how many, and for how long."""

import math
from typing import Annotated, NamedTuple

from lwaftr._domain import Extra, InputError, Settings, Target
from lwaftr._p4runtime import Table


class Key(NamedTuple):
    ipv6: Annotated[int, 1]


class KeepState(NamedTuple):
    half: Annotated[int, 32]
    window: Annotated[int, 32]
    tcp: Annotated[int, 28]
    tcp_transitory: Annotated[int, 28]
    udp: Annotated[int, 28]
    icmp: Annotated[int, 28]


TABLE = Table("flow_state", Key, {"keep_state": KeepState})
EVENTS = "flow_events"
EVENT_NAMES = "flows-opened-packets", "flow-answers-ipv4-packets"

_SLOTS, _SLOTS_OF_A_B4, _HALVES = 4, 2, 2
_TICK_SECONDS = 2**20 / 1e6
_COMPILED_FLOWS, _USUAL_FLOWS = 1 << 24, 1 << 22


def _capacity(target: Target) -> int:
    return max(target.limits.max_flows or _COMPILED_FLOWS, _SLOTS * _HALVES)


def register_sizes(target: Target) -> dict[str, int]:
    names = (f"{kind}_{slot}" for kind in ("flows", "flow_owners") for slot in range(_SLOTS))
    return dict.fromkeys(names, _capacity(target) // _SLOTS)


def check_state(target: Target, settings: Settings) -> None:
    if not settings.keep_state:
        return
    target.require(Extra.STATE, "keep_state")
    if (wanted := settings.state.max_flows or 0) > (room := _capacity(target)):
        raise InputError(f"max_flows = {wanted:,} does not fit: the {target.name} target holds {room:,}")


def _ticks(seconds: int) -> int:
    """One more, since a packet may come at the very end of a tick."""
    return math.ceil(seconds / _TICK_SECONDS) + 1


def rows(target: Target, settings: Settings) -> dict[Key, KeepState]:
    limits = settings.state
    action = KeepState(
        half=(limits.max_flows or min(_capacity(target), _USUAL_FLOWS)) // (_SLOTS * _HALVES),
        window=limits.max_flows_per_softwire // (_SLOTS_OF_A_B4 * _HALVES),
        tcp=_ticks(limits.tcp_timeout),
        tcp_transitory=_ticks(limits.tcp_transitory_timeout),
        udp=_ticks(limits.udp_timeout),
        icmp=_ticks(limits.icmp_timeout),
    )
    return {Key(ipv6): action for ipv6 in (0, 1)} if settings.keep_state else {}
