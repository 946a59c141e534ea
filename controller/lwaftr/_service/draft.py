"""A large change in the making. It is worked out beside the live table, which goes on changing meanwhile."""

from collections.abc import Callable
from typing import NamedTuple

from lwaftr._domain import BindingTable, Change, Records, Step
from lwaftr._service import edits
from lwaftr._state import PackedChange, pack_change

Planner = Callable[[BindingTable, Records], Step]
"""A pure function. It raises to refuse."""


class Draft(NamedTuple):
    """`change` turns `before` into `after`. `contested` is what of it met a change made in the meantime."""

    before: BindingTable
    after: BindingTable
    change: Change
    packed: PackedChange
    contested: Change


def make_draft(table: BindingTable, change: Change) -> Draft:
    return Draft(table, table.changed(change), change, pack_change(change), Change([], []))


def rebase(draft: Draft, table: BindingTable, draft_wins: bool) -> Draft:
    """The draft on top of a later table. What was changed in between stands, unless the two collide."""
    if not (touched := set(draft.before.addresses_changed_in(table))):
        return draft
    wanted = (softwire for ipv4 in touched for softwire in draft.after.on_address(ipv4))
    redone, contested = edits.three_way(
        table, draft.before.change_to(draft.after, touched), draft_wins, wanted
    )
    removed, added = ([s for s in softwires if s.ipv4 not in touched] for softwires in draft.change)
    return Draft(
        table,
        draft.after.changed(draft.after.change_to(table, touched), redone),
        Change(removed + redone.removed, added + redone.added),
        {ipv4: part for ipv4, part in draft.packed.items() if ipv4 not in touched} | pack_change(redone),
        Change(draft.contested.removed + contested.removed, draft.contested.added + contested.added),
    )
