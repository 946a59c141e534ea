"""`destinations` and `sources`: where the PSID sits in each IPv4 address's ports. Both hold the same rows."""

from functools import cache
from typing import Annotated, NamedTuple

from lwaftr._domain import PortLayout
from lwaftr._p4runtime import Table


class Key(NamedTuple):
    address: Annotated[int, 32]


class Sharing(NamedTuple):
    port_mask: Annotated[int, 16]
    first_port: Annotated[int, 16]


TABLES = (
    Table("destinations", Key, {"to_subscriber": Sharing}),
    Table("sources", Key, {"from_subscriber": Sharing}),
)


@cache
def sharing(layout: PortLayout, rfc_port_exclusion: bool) -> Sharing:
    return Sharing(layout.mask, layout.first_port(rfc_port_exclusion))
