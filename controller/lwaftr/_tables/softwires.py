"""`softwires`: the B4 and the BR of each port set, for both directions."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import Softwire
from lwaftr._p4runtime import Table


class Key(NamedTuple):
    address: Annotated[int, 32]
    port: Annotated[int, 16]
    port_mask: Annotated[int, 16]


class Bind(NamedTuple):
    b4: Annotated[int, 128]
    br: Annotated[int, 16]


TABLE = Table("softwires", Key, {"bind": Bind}, unused=["account"])


def key(softwire: Softwire) -> Key:
    ipv4, psid, length, offset, _, _ = softwire
    shift = 16 - offset - length
    return Key(ipv4, psid << shift, ((1 << length) - 1) << shift)


def psid(key: Key) -> int:
    return key.port // (key.port_mask & -key.port_mask or 1)


def bind(softwire: Softwire, br_indices: Mapping[int, int]) -> Bind:
    return Bind(softwire.b4, br_indices.get(softwire.br, 0))
