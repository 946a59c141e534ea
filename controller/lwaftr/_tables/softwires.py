"""`softwires`: the B4 and the BR of each port set, for both directions."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import Packed, PortLayout, Softwire, br_runs, columns, pack
from lwaftr._p4runtime import Inserts, Step, Table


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


def inserts(addresses: Iterable[Iterable[Softwire]], br_indices: Mapping[int, int]) -> Inserts:
    """The `key` and `bind` of all the softwires of some addresses."""
    by_layout: defaultdict[PortLayout, list[bytes]] = defaultdict(list)
    for bound in addresses:
        packed = Packed(pack(bound))
        by_layout[packed.layout].append(packed.records)
    ipv4s, ports, masks, b4s, indices = table = [bytearray() for _ in range(5)]
    for layout, parts in by_layout.items():
        ipv4, psids, b4 = columns(records := b"".join(parts))
        ipv4s += ipv4
        # No PSID is shifted out of its 16 bits, so one shift moves them all.
        ports += (int.from_bytes(psids) << layout.shift).to_bytes(len(psids))
        masks += layout.mask.to_bytes(2) * (len(psids) // 2)
        b4s += b4
        for br, count in br_runs(records):
            indices += br_indices.get(br, 0).to_bytes(2) * count
    return Inserts(TABLE, len(ports) // 2, table)


def addresses_in(binds: Step) -> set[int]:
    if isinstance(binds, Inserts):
        return {address for (address,) in struct.iter_unpack("!I", binds.columns[0])}
    return {write.key.address for write in binds}
