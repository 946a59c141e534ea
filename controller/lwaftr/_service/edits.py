"""Turns what is asked for into a checked `Change`, without touching the table.

Softwires can only clash on one address, so every plan works address by address.
"""

from collections.abc import Iterable, Iterator, Sequence
from ipaddress import IPv6Network
from typing import Literal, NamedTuple

from lwaftr._domain import (
    BindingTable,
    Change,
    ConflictError,
    FilterSlot,
    FilterTexts,
    InputError,
    MapRule,
    NotFoundError,
    PortLayout,
    Softwire,
    b4_in,
)
from lwaftr._formats import Faults, format_ipv4, format_ipv6

Preference = Literal["file", "store"]

# As many as one address can hold.
MAX_REMOVED = 1 << 16


class Addition(NamedTuple):
    """A softwire whose `None` fields are to be taken from the table. A prefix gives the B4's address."""

    ipv4: int
    psid: int | None
    psid_length: int | None
    offset: int | None
    b4: int | IPv6Network
    br: int | None
    reference: str | None = None


class Removal(NamedTuple):
    """With a `b4`, the softwire goes only if it is that B4's. `every` names all those on the address."""

    ipv4: int
    psid: int | None
    b4: int | None = None
    every: bool = False


class Usage(NamedTuple):
    softwires: int
    addresses: int
    br_addresses: int


def edit(
    table: BindingTable, removals: Sequence[Removal], additions: Sequence[Addition], overwrite: bool
) -> Change:
    """Remove, then add. Adding what is there already is no change, so a request can be repeated."""
    removed: dict[Softwire, None] = {}
    for removal in dict.fromkeys(removals):
        removed.update(dict.fromkeys(_find(table, removal)))
        if len(removed) > MAX_REMOVED:
            raise InputError(f"one request removes at most {MAX_REMOVED:,} softwires: import with --replace")
    added = BindingTable()
    for addition in additions:
        added.add(softwire := completed(table, addition))
        old = table.get(softwire.ipv4, softwire.psid)
        if old and old not in removed:
            if old != softwire and not overwrite:
                raise ConflictError(
                    f"{old.label} is bound to {format_ipv6(old.b4)} already: remove or overwrite it"
                )
            removed[old] = None
    change = Change(
        [s for s in removed if added.get(s.ipv4, s.psid) != s],
        [s for s in added if table.get(s.ipv4, s.psid) != s],
    )
    check(table, change)
    return change


def _find(table: BindingTable, removal: Removal) -> Iterable[Softwire]:
    ipv4, psid, b4, every = removal
    layout = table.layout(ipv4)
    if layout is None:
        raise NotFoundError(f"{format_ipv4(ipv4)} has no softwire")
    if every:
        return table.on_address(ipv4)
    if psid is None and layout.psid_length:
        raise InputError(f"{format_ipv4(ipv4)} is shared: give the PSID")
    softwire = table.get(ipv4, psid or 0)
    if softwire is None:
        raise NotFoundError(f"{format_ipv4(ipv4)} has no softwire with PSID {psid}")
    if b4 not in (None, softwire.b4):
        raise ConflictError(f"{softwire.label} is bound to another B4, {format_ipv6(softwire.b4)}")
    return [softwire]


def completed(table: BindingTable, addition: Addition) -> Softwire:
    ipv4, psid, length, offset, b4, br, _ = addition
    layout = table.layout(ipv4) or PortLayout(0, 0)
    if length is None:
        length = layout.psid_length
        if psid and not length:
            raise InputError(f"{format_ipv4(ipv4)} is not shared so far: give the PSID length")
    if offset is None:
        offset = layout.offset if length == layout.psid_length else 0
    if psid is None and length:
        raise InputError(f"{format_ipv4(ipv4)} is shared: give the PSID")
    if isinstance(b4, IPv6Network):
        b4 = b4_in(b4, ipv4, psid or 0)
    return Softwire(ipv4, psid or 0, length, offset, b4, chosen_br(table, br))


def chosen_br(table: BindingTable, given: int | None) -> int:
    if given is None and len(table.br_addresses) != 1:
        raise InputError(f"the table has {len(table.br_addresses):,} BR addresses: say which to use")
    return next(iter(table.br_addresses)) if given is None else given


def with_rule(table: BindingTable, rule: MapRule, br: int, overwrite: bool) -> Change:
    """A rule takes every port set of its addresses, so any other softwire there is in its way."""
    wanted = BindingTable(rule.softwires(br))
    change = table.change_to(wanted, wanted.addresses)
    if change.removed and not overwrite:
        first, *others = change.removed
        more = f", and {len(others):,} more are in the rule's way" if others else ""
        raise ConflictError(
            f"{first.label} is bound to {format_ipv6(first.b4)} already{more}: remove or overwrite"
        )
    return change


def without_rule(table: BindingTable, rule: MapRule) -> Change:
    """Whatever their BR addresses are."""
    removed = [held for s in rule.softwires(0) if (held := table.get(s.ipv4, s.psid)) and held[:5] == s[:5]]
    if not removed:
        raise NotFoundError("the table has no softwire of this rule")
    return Change(removed, [])


def merge(table: BindingTable, softwires: Iterable[Softwire]) -> Change:
    """Each softwire takes the place of the one with its address and PSID."""
    added = [s for s in softwires if table.get(s.ipv4, s.psid) != s]
    change = Change([old for s in added if (old := table.get(s.ipv4, s.psid))], added)
    check(table, change)
    return change


def check(table: BindingTable, change: Change) -> None:
    """Raise unless the change can be applied."""
    with Faults() as faults:
        for ipv4, part in change.by_address().items():
            if cause := _clash(table, ipv4, part):
                faults.note(ConflictError(cause))


def _clash(table: BindingTable, ipv4: int, part: Change) -> str | None:
    """Only the softwires that are named matter, and one of the rest for the layout that they all share."""
    leaving = {softwire.psid for softwire in part.removed}
    sample = {s for each in (*part.removed, *part.added) if (s := table.get(ipv4, each.psid))}
    if stayer := next((s for s in table.on_address(ipv4) if s.psid not in leaving), None):
        sample.add(stayer)
    try:
        BindingTable(sample).apply(part)
    except InputError as error:
        return error.cause
    return None


def check_fit(table: BindingTable, room: Usage) -> None:
    check_room(usage(table), room)


def check_room(needed: Usage, room: Usage) -> None:
    for what, count, most in zip(("softwires", "IPv4 addresses", "BR addresses"), needed, room, strict=True):
        if count > most:
            raise ConflictError(f"{count:,} {what} would not fit: the target holds {most:,}")


def usage(table: BindingTable) -> Usage:
    return Usage(len(table), len(table.addresses), len(table.br_addresses))


def pairs(change: Change) -> Iterator[tuple[Softwire | None, Softwire | None]]:
    """What each address and PSID holds before and after."""
    for part in change.by_address().values():
        before, after = ({s.psid: s for s in softwires} for softwires in part)
        for psid in sorted(before.keys() | after.keys()):
            yield before.get(psid), after.get(psid)


class Merged(NamedTuple):
    """What to do with a file's edits. `contested` are those that met a change made through the API."""

    change: Change
    contested: Change


def three_way(table: BindingTable, edited: Change, file_wins: bool, in_file: Iterable[Softwire]) -> Merged:
    """Carry the edits made to a file over to a table that has had changes of its own since."""
    merged = Merged(Change([], []), Change([], []))
    ceded: set[int] = set()
    for ipv4, part in edited.by_address().items():
        step, contested = Change([], []), Change([], [])
        for old, new in pairs(part):
            held = table.get(ipv4, (new or old or part.added[0]).psid)
            if held not in (old, new):
                _note(contested, old, new)
            if held != new and (held == old or file_wins):
                _note(step, held, new)
        layouts_differ = part.added and table.layout(ipv4) not in (None, part.added[0].layout)
        if layouts_differ and (contested or _clash(table, ipv4, step)):
            # One of the two gets the whole address.
            contested, step = part, Change([], [])
            if file_wins:
                ceded.add(ipv4)
                step.removed.extend(table.on_address(ipv4))
        for whole, piece in zip(merged, (step, contested), strict=True):
            whole.removed.extend(piece.removed)
            whole.added.extend(piece.added)
    if ceded:
        merged.change.added.extend(softwire for softwire in in_file if softwire.ipv4 in ceded)
    return merged


def _note(change: Change, old: Softwire | None, new: Softwire | None) -> None:
    change.removed.extend([old] if old else [])
    change.added.extend([new] if new else [])


def three_way_filters(
    stored: FilterTexts, last_read: FilterTexts, in_file: FilterTexts, file_wins: bool
) -> tuple[dict[FilterSlot, str], list[FilterSlot]]:
    """The filters to put in force, and the slots that the file and the API have both changed."""
    chosen, contested = {}, []
    for slot in FilterSlot:
        held, old, new = stored.get(slot), last_read.get(slot), in_file.get(slot)
        if old != new and held not in (old, new):
            contested.append(slot)
        if text := new if old != new and (held == old or file_wins) else held:
            chosen[slot] = text
    return chosen, contested
