"""Reads a switch's softwire and address tables, and says where they differ from a set of bindings."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping

from lwaftr._domain import BindingTable, Softwire
from lwaftr._p4runtime import Tables
from lwaftr._tables import AddressRows, address_rows, addresses, softwires

_CHUNK = 5000


async def survey(
    tables: Tables,
    bindings: BindingTable,
    rfc_port_exclusion: bool,
    br_indices: Mapping[int, int],
    doubtful: Collection[Softwire] | None = None,
) -> dict[int, AddressRows]:
    """The rows of each address that differs. With `doubtful`, only those softwires' rows are read."""
    keys = None if doubtful is None else set(map(softwires.key, doubtful))
    ipv4s = None if keys is None else {addresses.Key(key.address) for key in keys}
    sharings = [
        {key.address: row async for rows in tables.read(table, ipv4s) for key, row in rows}
        for table in addresses.TABLES
    ]
    bound: defaultdict[int, list[int]] = defaultdict(list)  # PSIDs
    strays: defaultdict[int, dict[softwires.Key, softwires.Bind]] = defaultdict(dict)
    for (ipv4,) in ipv4s or ():
        bound[ipv4] = [s.psid for s in bindings.on_address(ipv4) if keys and softwires.key(s) not in keys]
    async for found in tables.read(softwires.TABLE, keys):
        for key, bind in found:
            softwire = bindings.get(key.address, softwires.psid(key))
            if (
                softwire
                and softwires.key(softwire) == key
                and (softwire.b4, br_indices.get(softwire.br)) == bind
            ):
                bound[key.address].append(softwire.psid)
            else:
                strays[key.address][key] = bind

    differing = {}
    seen = {*bound, *strays, *sharings[0], *sharings[1], *(bindings.addresses if keys is None else ())}
    for done, ipv4 in enumerate(seen, 1):
        sharing, psids = tuple(each.get(ipv4) for each in sharings), bound.get(ipv4, ())
        wanted = address_rows(bindings, rfc_port_exclusion, ipv4)
        if ipv4 in strays or sharing != wanted.sharing or len(psids) != wanted.size:
            right = set(psids)
            held = [softwire for softwire in wanted.bound if softwire.psid in right]
            differing[ipv4] = AddressRows(sharing, held, strays.get(ipv4, {}))
        if not done % _CHUNK:
            await asyncio.sleep(0)
    return differing
