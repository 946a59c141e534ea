"""What a switch is meant to do, and whether a target can do it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lwaftr._domain import (
    BindingTable,
    Extra,
    FilterSlot,
    FilterSource,
    InputError,
    Records,
    Settings,
    Target,
)
from lwaftr._filters import CompiledFilter, compile_filter, is_ipv6
from lwaftr._tables.acl import filter_capacity
from lwaftr._tables.state import check_state

_ETHERNET, _TAG, _IPV6_HEADER = 14, 4, 40
# What a frame of the slow path may gain until it comes back: the punt header, an encapsulation limit, a
# tunnel, a chip's frame check sequence, and a margin by which it is told from one that was cut.
_ROUND_TRIP = 14 + 8 + _IPV6_HEADER + 4 + 4


@dataclass(frozen=True, slots=True)
class Intent:
    settings: Settings
    bindings: BindingTable
    filters: Mapping[FilterSlot, CompiledFilter]
    records: Records = Records()  # noqa: RUF009

    @property
    def rfc_port_exclusion(self) -> bool:
        return self.settings.behaviour.rfc_port_exclusion


def compile_for(target: Target, settings: Settings, slot: FilterSlot, source: FilterSource) -> CompiledFilter:
    interfaces = [each.ipv6 if is_ipv6(slot) else each.ipv4 for each in settings.instances]
    return compile_filter(
        source,
        slot,
        capacity=filter_capacity(target, slot),
        frame_length=target.limits.frame_length,
        deep=Extra.DEEP_FILTERS in target.extras,
        next_hop_by_ip=any(interface.next_hop_mac is None for interface in interfaces),
    )


def check_capacity(target: Target, bindings: BindingTable) -> None:
    for what, count, room in (
        ("softwires", len(bindings), target.sizes.softwires),
        ("IPv4 addresses", len(bindings.addresses), target.sizes.addresses),
        ("BR addresses", len(bindings.br_addresses), target.sizes.br_addresses // 2),
    ):
        if count > room:
            raise InputError(f"{count:,} {what} do not fit: the {target.name} target holds {room:,}")


def with_effective_mtus(target: Target, settings: Settings) -> tuple[Settings, list[str]]:
    """The settings with MTUs that the target can carry, and a warning for each that is over its frame.

    A packet for the IPv4 side comes in a tunnel, so the frame that brings it is the longer one.
    """
    frame = target.limits.max_frame
    ipv4 = replace(settings.ipv4, mtu=min(settings.ipv4.mtu, frame - _ETHERNET - _IPV6_HEADER))
    ipv6 = replace(settings.ipv6, mtu=min(settings.ipv6.mtu, frame - _ETHERNET - _TAG))
    warnings = [
        f"the {side} MTU of {asked.mtu} is lowered to {given.mtu}: the {target.name} target's longest frame "
        f"has {frame:,} bytes"
        for side, asked, given in (("IPv4", settings.ipv4, ipv4), ("IPv6", settings.ipv6, ipv6))
        if asked.mtu > frame - _ETHERNET - _TAG
    ]
    return replace(settings, ipv4=ipv4, ipv6=ipv6), warnings


def packet_in_frame(target: Target, settings: Settings) -> int:
    """The longest frame that a slow path in the controller may send whole. Both MTUs must fit into it."""
    limits = target.limits
    if limits.cpu_frame is None:
        return limits.max_frame
    frame = min(limits.max_frame, limits.cpu_frame - _ROUND_TRIP)
    ipv4, ipv6 = frame - _ETHERNET - _IPV6_HEADER, frame - _ETHERNET
    if settings.ipv4.mtu > ipv4 or settings.ipv6.mtu > ipv6:
        raise InputError(
            f"MTUs of {settings.ipv4.mtu} for IPv4 and {settings.ipv6.mtu} for IPv6 cannot work by "
            f"packet-in, as the {target.name} target's CPU buffers have {limits.cpu_frame:,} bytes: lower "
            f"them to {ipv4} and {ipv6}, or run `lwaftr slow-path` on a --slow-path-port"
        )
    return frame


def make_intent(target: Target, settings: Settings, bindings: BindingTable) -> Intent:
    """Fit a configuration to a target, and compile its filters."""
    settings, _ = with_effective_mtus(target, settings)
    check_capacity(target, bindings)
    check_state(target, settings)
    filters = {slot: compile_for(target, settings, slot, source) for slot, source in settings.filters.items()}
    return Intent(settings, bindings, filters)
