"""`get` and `get-state`: what stands at a path of either schema."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lwaftr._domain import BindingTable, Records, Settings, format_time
from lwaftr._formats import snabb
from lwaftr._management import ietf
from lwaftr._management.model import Tree
from lwaftr._management.paths import Path, fetch
from lwaftr._management.schemas import IETF, IETF_COUNTERS, SNABB, SNABB_COUNTERS
from lwaftr._management.settings import name_in_force, places, tree_in_force, with_leaf
from lwaftr._management.softwires import Finder, Softwires


class Switch(NamedTuple):
    """`next_hops` are the MACs that were resolved for the IPv4 side and the IPv6 side."""

    instance: str
    counters: Mapping[str, int]
    next_hops: Sequence[bytes | None]


def configuration_at(
    path: Path, in_file: Settings, records: Records, table: BindingTable, find: Finder
) -> Any:
    ietf.check_name(path, name_in_force(in_file, records))
    softwires = Softwires(path.schema, table, find)
    if path.within_softwire:
        return fetch({path.schema.table[-1]: softwires}, path.parts, len(path.schema.table) - 1)
    native = tree_in_force(in_file, records)
    if path.schema is IETF:
        return fetch(ietf.to_ietf(native, softwires), path.parts)
    return fetch(with_leaf(native, "/".join(SNABB.table), softwires), path.parts)


def state_at(
    path: Path, in_file: Settings, records: Records, softwires: int, switches: Sequence[Switch], since: int
) -> Any:
    """The counters have been counting `since` that time, at least."""
    ietf.check_name(path, name := name_in_force(in_file, records))
    total, time = _sum(switches), {"discontinuity-time": format_time(since)[:19] + "Z"}
    if path.schema is IETF:
        stat = {leaf: total[counter] for leaf, counter in IETF_COUNTERS.items()}
        stat["active-softwire-num"] = softwires
        stat["dropped-ipv4-fragments"] = sum(
            total[f"drop-ipv4-frag-{cause}"]
            for cause in ("invalid-reassembly", "random-evicted", "timed-out")
        )
        return fetch(ietf.wrapped({"name": name or ietf.UNNAMED, "traffic-stat": stat | time}), path.parts)
    place_of = places(in_file, tree_in_force(in_file, records))
    instances: dict[tuple[str], Tree] = {}
    for switch in switches:
        device, number = place_of[switch.instance]
        counters = _snabb_counters(_sum([each for each in switches if place_of[each.instance][0] == device]))
        instance = instances.setdefault((device,), {"device": device, "softwire-state": counters})
        for side, mac in zip(snabb.SIDES.values(), switch.next_hops, strict=True):
            if mac:
                queue = instance.setdefault("queue", {}).setdefault((number,), {"id": number})
                queue[side] = {"next-hop": {"resolved-mac": mac.hex(":")}}
    tree = {"softwire-config": {"instance": instances}, "softwire-state": _snabb_counters(total) | time}
    return fetch(tree, path.parts)


def _sum(switches: Sequence[Switch]) -> Counter[str]:
    return sum((Counter(switch.counters) for switch in switches), Counter())


def _snabb_counters(counted: Counter[str]) -> Tree:
    """Some of Snabb's are not counted here, and follow from others."""
    counters = {name: counted[name] for name in SNABB_COUNTERS}
    for side in ("ipv4", "ipv6"):
        whole = counted[f"in-{side}-packets"] - counted[f"in-{side}-frag-needs-reassembly"]
        unsplit = counted[f"out-{side}-packets"] - counted[f"punt-fragment-{side}-packets"]
        counters[f"in-{side}-frag-reassembly-unneeded"] = max(0, whole)
        counters[f"out-{side}-frag-not"] = max(0, unsplit)
    overloads = (f"drop-port-{role}-rx-overload-packets" for role in ("ipv4", "ipv6", "stick"))
    return counters | {"ingress-packet-drops": sum(counted[name] for name in overloads)}
