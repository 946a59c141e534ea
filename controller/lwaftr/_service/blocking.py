"""Changes to blocklists as steps of the log, the warnings that they draw, and the expiry of their entries.

An entry expires by a revision like any other. So the history shows it, and all nodes of a cluster agree.
"""

import asyncio
import logging
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from ipaddress import IPv4Address, IPv6Address

from lwaftr._domain import (
    IPV6_PREFIX,
    Author,
    BindingTable,
    Blocklist,
    ConflictError,
    Edit,
    Extra,
    InputError,
    LwaftrError,
    Match,
    NotFoundError,
    Records,
    Step,
    Target,
    blocklists,
    last_within,
    make_prefix,
)
from lwaftr._formats import format_prefix, limits, parse_blocklist
from lwaftr._service.authors import AUTHOR
from lwaftr._service.transactions import Transactions
from lwaftr._tables import Intent

_log = logging.getLogger(__name__)
_TICK_SECONDS, _RETRY_SECONDS = 0.5, 10
_FEW_BUCKETS, _EXAMPLES = 16, 3
Buckets = Mapping[str, bytes | None]


def in_buckets(name: str, prefixes: Iterable[int], expiry: int) -> Buckets:
    buckets: defaultdict[str, blocklists.Entries] = defaultdict(dict)
    for prefix in prefixes:
        buckets[blocklists.bucket_key(name, prefix)][prefix] = expiry
    return {key: blocklists.pack(entries) for key, entries in buckets.items()}


def read_upload(descriptor: int, file_name: str, name: str, expiry: int, most: int) -> Buckets:
    with open(descriptor, "rb") as file:
        file.seek(0)
        prefixes = parse_blocklist(file.read(limits.MAX_BLOCKLIST_BYTES + 1), file_name, most)
    return in_buckets(name, prefixes, expiry)


def existing(records: Records, name: str) -> Blocklist:
    if found := blocklists.lists_in(records).get(name):
        return found
    raise NotFoundError(f"there is no blocklist {name}")


def _edits(records: Records, name: str, head: Blocklist, buckets: Buckets) -> tuple[list[Edit], int]:
    """With how many prefixes the list gains."""
    edits = [records.edit(blocklists.BUCKETS, key, value) for key, value in buckets.items()]
    gain = sum(blocklists.size_of(each.after) - blocklists.size_of(each.before) for each in edits)
    return [records.edit(blocklists.LISTS, name, head._replace(size=head.size + gain).encode()), *edits], gain


def _free_slot(lists: Collection[Blocklist]) -> int:
    if not (free := set(range(blocklists.MAX_LISTS)) - {each.slot for each in lists}):
        raise InputError(f"there are {blocklists.MAX_LISTS} blocklists already, which is the limit")
    return min(free)


def _check_room(target: Target, lists: Collection[Blocklist], gain: int) -> None:
    total, room = gain + sum(each.size for each in lists), target.limits.blocklist_prefixes
    if gain > 0 and total > room:
        raise InputError(
            f"{total:,} prefixes in all lists do not fit: the {target.name} target holds {room:,}"
        )


def _step(target: Target, records: Records, name: str, match: Match | None, buckets: Buckets) -> Step:
    """Make the list if it is new, and set these buckets of it, if they fit."""
    lists = blocklists.lists_in(records)
    head = lists.get(name) or Blocklist(_free_slot(lists.values()), Match.SOURCE, 0)
    edits, gain = _edits(records, name, head._replace(match=match or head.match), buckets)
    _check_room(target, lists.values(), gain)
    return Step(edits=edits)


def readmitted(target: Target, records: Records, edits: Sequence[Edit]) -> list[Edit]:
    """An undo's edits, if the lists then fit. A deleted list's slot may have gone to another since."""
    lists, after = blocklists.lists_in(records), blocklists.lists_in(records.changed(edits))
    gain = sum(each.size for each in after.values()) - sum(each.size for each in lists.values())
    _check_room(target, lists.values(), gain)
    moved: dict[tuple[str, str], Edit] = {}
    for name in after.keys() - lists.keys():
        if any(each.slot == after[name].slot for each in lists.values()):
            lists[name] = after[name]._replace(slot=_free_slot(lists.values()))
            moved[blocklists.LISTS, name] = records.edit(blocklists.LISTS, name, lists[name].encode())
    return [moved.get((each.kind, each.key), each) for each in edits]


def load(
    target: Target, name: str, match: Match | None, buckets: Buckets, _: BindingTable, records: Records
) -> Step:
    return _step(
        target, records, name, match, {**dict.fromkeys(blocklists.buckets_of(records, name)), **buckets}
    )


def edit(
    target: Target,
    name: str,
    match: Match | None,
    removals: Collection[int],
    additions: blocklists.Entries,
    _: BindingTable,
    records: Records,
) -> Step:
    head = blocklists.lists_in(records).get(name) if additions and not removals else existing(records, name)
    if head and match not in (None, head.match):
        raise ConflictError(f"the blocklist {name} matches by {head.match}: only a load can change that")
    keys = {blocklists.bucket_key(name, prefix) for prefix in (*removals, *additions)}
    buckets = {key: blocklists.unpack(records.get(blocklists.BUCKETS, key)) for key in keys}
    for prefix in removals:
        if not buckets[blocklists.bucket_key(name, prefix)].pop(prefix, None):
            wider = [
                f", though {format_prefix(each)} covers it"
                for each in blocklists.covering(records, name, prefix)
            ]
            raise NotFoundError(
                f"the blocklist {name} has no entry {format_prefix(prefix)}{''.join(wider[:1])}"
            )
    for prefix, expiry in additions.items():
        buckets[blocklists.bucket_key(name, prefix)][prefix] = expiry
    return _step(
        target, records, name, match, {key: blocklists.pack(entries) for key, entries in buckets.items()}
    )


def delete(name: str, _: BindingTable, records: Records) -> Step:
    existing(records, name)
    buckets = (records.edit(blocklists.BUCKETS, key, None) for key in blocklists.buckets_of(records, name))
    return Step(edits=[records.edit(blocklists.LISTS, name, None), *buckets])


def tally(step: Step) -> dict[str, int]:
    """An entry has changed if its expiry has."""
    added = removed = changed = 0
    for each in step.edits:
        if each.kind != blocklists.BUCKETS:
            continue
        before, after = (blocklists.unpack(value) if each.before and each.after else {} for value in each[2:])
        kept = before.keys() & after.keys()
        added, removed = (
            added + blocklists.size_of(each.after) - len(kept),
            removed + blocklists.size_of(each.before) - len(kept),
        )
        changed += sum(before[prefix] != after[prefix] for prefix in kept)
    return {"added": added, "removed": removed, "changed": changed}


def _own_addresses(intent: Intent, with_b4s: bool) -> dict[str, Iterable[int]]:
    def host(address: IPv4Address | IPv6Address) -> int:
        return make_prefix(int(address), address.max_prefixlen, address.version == 6)

    table = intent.bindings
    sides = [side for each in intent.settings.instances for side in (each.ipv4, each.ipv6)]
    return {
        "the subscribers' own pool": (make_prefix(address, 32, False) for address in table.addresses),
        "a next hop": [host(side.next_hop_ip) for side in sides if side.next_hop_ip],
        "the lwAFTR's own address": [host(side.ip) for side in sides],
        "a BR address": (make_prefix(address, 128, True) for address in table.br_addresses),
        "a B4": (make_prefix(softwire.b4, 128, True) for softwire in (table if with_b4s else ())),
    }


def warnings(intent: Intent, name: str, prefixes: Iterable[int]) -> Iterator[str]:
    """For prefixes that cover an address of our own. The B4s are too many to search for one /64 or host."""
    ordered = sorted(prefixes)
    lasts = list(map(last_within, ordered))
    with_b4s = bool(ordered) and ordered[-1] >= IPV6_PREFIX and (len(ordered) > 1 or ordered[0] & 255 < 64)
    for what, addresses in _own_addresses(intent, with_b4s).items():
        hosts = [*sorted(addresses), 2 * IPV6_PREFIX]
        pairs = zip(ordered, lasts, strict=True)
        if found := [prefix for prefix, last in pairs if hosts[bisect_left(hosts, prefix)] <= last]:
            more = f" and {len(found) - _EXAMPLES:,} more" if len(found) > _EXAMPLES else ""
            examples = ", ".join(map(format_prefix, found[:_EXAMPLES]))
            yield f"the blocklist {name} covers {what}, with {examples}{more}"


def expiring(keys: Iterable[str], now: float, _: BindingTable, records: Records) -> Step:
    """Remove what has expired from these buckets."""
    by_name: defaultdict[str, dict[str, bytes | None]] = defaultdict(dict)
    for key in keys:
        if bucket := records.get(blocklists.BUCKETS, key):
            by_name[blocklists.list_name(key)][key] = blocklists.pack(
                {p: ends for p, ends in blocklists.unpack(bucket).items() if ends > now}
            )
    lists = blocklists.lists_in(records)
    return Step(
        edits=[e for name, new in by_name.items() for e in _edits(records, name, lists[name], new)[0]]
    )


async def expire(transactions: Transactions) -> None:
    """Remove entries as they expire, for ever. Every node does, and all but the first find nothing to do."""
    AUTHOR.set(Author("lwaftr", "expiry"))
    target, seen, expiries = transactions.source.target, Records(), dict[str, int]()
    if transactions.records.of(blocklists.LISTS) and Extra.BLOCKLISTS not in target.extras:
        _log.warning("the stored blocklists block nothing: the %s target lacks that stage", target.name)
    while True:
        for _, key, _, bucket in seen.edits_to(seen := transactions.records, blocklists.BUCKETS):
            expiries.pop(key, None)
            if bucket and (expiry := blocklists.first_expiry(bucket)) != blocklists.NEVER:
                expiries[key] = expiry
        now, pause = time.time(), _TICK_SECONDS
        if due := [key for key, expiry in expiries.items() if expiry <= now]:
            change = transactions.edit if len(due) <= _FEW_BUCKETS else transactions.edit_large
            try:
                await change(partial(expiring, due, now), False)
            except LwaftrError as error:
                _log.warning("expired entries of blocklists stay for now: %s", error)
                pause = _RETRY_SECONDS
        await asyncio.sleep(pause)
