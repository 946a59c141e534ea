"""The four filters' tables. Each has two banks, so that a new filter is written beside the live one."""

from typing import Annotated, NamedTuple

from lwaftr._domain import FilterSlot, Target
from lwaftr._filters import DEEP_FIELDS, CompiledFilter, is_ipv6, key_of
from lwaftr._p4runtime import Table, Ternaries


class Key(NamedTuple):
    bank: Annotated[int, 1]
    priority: int
    ternaries: Ternaries


class Permit(NamedTuple):
    row: Annotated[int, 16]


class Deny(NamedTuple):
    row: Annotated[int, 16]


Rows = dict[Key, Permit | Deny]
_CONTROLS = {slot: slot.value.replace("-", "_") for slot in FilterSlot}
TABLES: dict[FilterSlot, Table[Key, Permit | Deny]] = {
    slot: Table(
        f"{name}.acl",
        Key,
        {f"{name}.permit": Permit, f"{name}.deny": Deny},
        key_of(slot).widths,
        optional=DEEP_FIELDS,
    )
    for slot, name in _CONTROLS.items()
}
HITS = {slot: f"{name}.hits" for slot, name in _CONTROLS.items()}
"""The counters, in which an action's `row` is the cell."""


def filter_capacity(target: Target, slot: FilterSlot) -> int:
    """The rows of one bank."""
    return (target.sizes.ipv6_filter_rows if is_ipv6(slot) else target.sizes.ipv4_filter_rows) // 2


def rows(compiled: CompiledFilter | None, bank: int, capacity: int) -> Rows:
    return {
        Key(bank, capacity - index, tuple(sorted(row.fields))): (Permit if row.permit else Deny)(
            bank * capacity + index
        )
        for index, row in enumerate(compiled.rows if compiled else ())
    }
