"""`departure`: the egress filter's bank and the VLAN tag, for the side that a frame leaves by."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import FilterSlot, Instance
from lwaftr._p4runtime import Table


class Key(NamedTuple):
    ipv6: Annotated[int, 1]


class Leave(NamedTuple):
    filter_bank: Annotated[int, 1]
    tag: Annotated[int, 1]
    vlan: Annotated[int, 12]


TABLE = Table("departure", Key, {"leave": Leave})
SLOTS = FilterSlot.IPV4_EGRESS, FilterSlot.IPV6_EGRESS


def rows(instance: Instance, banks: Mapping[FilterSlot, int]) -> dict[Key, Leave]:
    return {
        Key(ipv6): Leave(filter_bank=banks[SLOTS[ipv6]], tag=side.vlan is not None, vlan=side.vlan or 0)
        for ipv6, side in enumerate((instance.ipv4, instance.ipv6))
    }
