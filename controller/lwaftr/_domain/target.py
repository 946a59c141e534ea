"""A target: the ports, sizes and compiled pipeline of one kind of switch."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from lwaftr._domain.errors import InputError


class Extra(StrEnum):
    """An optional stage, by the name of its file in p4src/extras/."""

    COUNTERS = "counters"
    LIMITS = "limits"
    CAPTURE = "capture"
    BLOCKLISTS = "blocklists"
    STATE = "state"
    HOST = "host"
    DEEP_FILTERS = "deep-filters"


@dataclass(frozen=True, slots=True)
class Ports:
    ipv4: int
    ipv6: int
    cpu: int
    recirculation: int
    slow_path: int | None = None
    # A running switch is known by the text of its ports, which must stay that of earlier versions.
    host_ipv4: int | None = field(default=None, repr=False)
    host_ipv6: int | None = field(default=None, repr=False)

    @property
    def host(self) -> tuple[int, ...]:
        """The host's port on each side, or nothing."""
        return () if self.host_ipv4 is None or self.host_ipv6 is None else (self.host_ipv4, self.host_ipv6)


@dataclass(frozen=True, slots=True)
class Sizes:
    """Table sizes. Half of the BR addresses and filter rows is room for a change to be made in."""

    softwires: int
    addresses: int
    br_addresses: int
    ipv4_filter_rows: int
    ipv6_filter_rows: int


@dataclass(frozen=True, slots=True)
class Limits:
    """`cpu_frame` is the size of the buffer for a packet-in or packet-out, with the pipeline's header."""

    max_frame: int
    frame_length: bool
    punt_rate: int
    slow_path_rate: int | None = None
    cpu_frame: int | None = None
    readable_meters: bool = True
    max_flows: int | None = None
    blocklist_prefixes: int = 2_000_000
    limited_subscribers: int | None = None


@dataclass(frozen=True, slots=True)
class Tofino:
    """The chip to compile for, and the P4Runtime server to pack the result for."""

    chip: str
    server: str


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    folder: Path
    architecture: str
    launcher: str | None
    p4info: Path
    device_config: Path
    ports: Ports
    sizes: Sizes
    limits: Limits
    tofino: Tofino | None = None
    device_id: int = 1
    extras: frozenset[Extra] = frozenset()

    @property
    def blocklist_rows(self) -> int:
        """A change holds the old rows beside the new, and after a failure may meet those of another."""
        return 3 * self.limits.blocklist_prefixes

    @property
    def limit_rows(self) -> int:
        """One for each direction. A row outlasts its softwire, so a small table needs room for a change."""
        return 2 * min(self.sizes.softwires, 2 * (self.limits.limited_subscribers or self.sizes.softwires))

    def require(self, extra: Extra, purpose: str) -> None:
        """Refuse `purpose`, such as "a blocklist", unless this target has the stage that it needs."""
        if extra not in self.extras:
            raise InputError(f"{purpose} needs the stage `{extra}`, which the {self.name} target lacks")


def on_a_stick(target: Target) -> Target:
    return replace(target, ports=replace(target.ports, ipv6=target.ports.ipv4))
