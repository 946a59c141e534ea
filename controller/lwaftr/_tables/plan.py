"""From the rows that a switch holds and those that it should, to writes in an order that is safe.

Writes are not atomic, and the controller can die between any two. Their order keeps one promise at every
moment: a port belongs to the subscriber who held it before, to the one who holds it after, or to nobody.

1. Addresses that exclude more ports start doing so.
2. Old softwires go, except under a port mask that is about to be replaced.
3. New softwires come. Those with a new mask are in no packet's way yet, as the mask is part of the key.
4. Addresses that are left empty go.
5. The other addresses change, each in one write that moves all its ports from the old softwires to the new.
6. The softwires under replaced masks go.

No write depends on another address's, so addresses can be brought up to date in any order.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from lwaftr._domain import BindingTable, Change, Softwire
from lwaftr._p4runtime import DELETE, INSERT, MODIFY, Step, Write
from lwaftr._tables import addresses, brs, softwires
from lwaftr._tables.intent import Intent

BINDS = 2
"""Which of a plan's steps brings the new softwires."""


class AddressRows(NamedTuple):
    """One IPv4 address's rows: in `destinations` and `sources`, its softwires', and any that are neither."""

    sharing: Sequence[addresses.Sharing | None]
    bound: Collection[Softwire]
    strays: Mapping[softwires.Key, softwires.Bind] = {}

    @property
    def size(self) -> int:
        return len(self.bound) + len(self.strays)


def address_rows(bindings: BindingTable, rfc_port_exclusion: bool, ipv4: int) -> AddressRows:
    layout = bindings.layout(ipv4)
    sharing = layout and addresses.sharing(layout, rfc_port_exclusion)
    return AddressRows((sharing, sharing), bindings.on_address(ipv4))


def _apart(held: Iterable[Softwire], wanted: Iterable[Softwire]) -> tuple[Iterable[Softwire], list[Softwire]]:
    """Those that only the first has, and those that only the second has. Reading either may unpack it."""
    gone = dict.fromkeys(held, True)
    return gone, [softwire for softwire in wanted if not gone.pop(softwire, False)]


def plan_writes(
    moves: Collection[tuple[int, AddressRows, AddressRows]], br_indices: Mapping[int, int], room: int
) -> list[Step]:
    """Each move is an address, its held rows and its wanted rows. `room` is for more softwires."""
    narrowings, early, binds, emptied, changed, late = (list[Write]() for _ in range(6))
    only_new = not any(held.size for _, held, _ in moves)
    for ipv4, held, wanted in moves:
        new = wanted.sharing[0]
        for table, old in zip(addresses.TABLES, held.sharing, strict=True):
            if old != new:
                narrows = old and new and old.port_mask == new.port_mask and old.first_port < new.first_port
                write = Write(
                    DELETE if not new else MODIFY if old else INSERT, table, addresses.Key(ipv4), new
                )
                (narrowings if narrows else changed if new else emptied).append(write)
        if only_new:
            continue

        gone, come = _apart(held.bound, wanted.bound)
        rows = {softwires.key(s): softwires.bind(s, br_indices) for s in gone}
        rows.update(held.strays)
        for softwire in come:
            key, bind = softwires.key(softwire), softwires.bind(softwire, br_indices)
            if (was := rows.pop(key, None)) != bind:
                binds.append(Write(MODIFY if was else INSERT, softwires.TABLE, key, bind))
        replaced = {old.port_mask for old in held.sharing if old and new and old.port_mask != new.port_mask}
        for key in rows:
            (late if key.port_mask in replaced else early).append(Write(DELETE, softwires.TABLE, key))
        room -= wanted.size - held.size
    if room < len(late):
        # There is no room for both layouts at once, so those addresses pause instead.
        early += late
        late.clear()
    bound = (wanted.bound for _, _, wanted in moves if wanted.bound)
    return [
        narrowings,
        early,
        softwires.inserts(bound, br_indices) if only_new else binds,
        emptied,
        changed,
        late,
    ]


def is_to_blame(refused: Sequence[Write], change: Change, before: Intent, after: Intent) -> bool:
    """Whether a change of bindings, and of settings from `before` to `after`, asked for a refused write."""
    keys = {write.key for write in refused if write.table.name == softwires.TABLE.name}
    ipv4s = {write.key.address for write in refused if write.table in addresses.TABLES}
    br_rows = [write for write in refused if write.table in (brs.ADDRESSES, brs.INDICES)]
    br_addresses = {row.address for write in br_rows for row in write[2:] if isinstance(row, brs.Address)}
    if ipv4s and before.rfc_port_exclusion != after.rfc_port_exclusion:
        return True
    if not (keys or ipv4s or br_rows):
        return before.settings != after.settings
    return any(s.br in br_addresses for s in change.added) or any(
        s.ipv4 in ipv4s or softwires.key(s) in keys for s in chain(*change)
    )
