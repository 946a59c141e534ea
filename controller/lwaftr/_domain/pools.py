"""Pools: IPv4 prefixes whose port sets are given out on request."""

from functools import lru_cache
from ipaddress import IPv4Network
from typing import NamedTuple

from lwaftr._domain.softwire import PortLayout

SYSTEM_PORTS = 1024


class Pool(NamedTuple):
    """`rest` is for how many seconds a freed port set is kept from the next subscriber."""

    name: str
    prefix: IPv4Network
    layout: PortLayout
    br: int
    rest: int

    @property
    def addresses(self) -> range:
        first = int(self.prefix.network_address)
        return range(first, first + self.prefix.num_addresses)


@lru_cache
def usable_psids(layout: PortLayout, rfc_port_exclusion: bool) -> frozenset[int]:
    """Those that have ports, and no system port. A whole address has every port."""
    if layout == (0, 0):
        return frozenset([0])
    first, mask, shift = layout.first_port(rfc_port_exclusion), layout.mask, layout.shift
    psids = [(port & mask) >> shift for port in range(1 << 16)]
    return frozenset(psids[first:]).difference(psids[first:SYSTEM_PORTS])
