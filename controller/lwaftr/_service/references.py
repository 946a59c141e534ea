"""Bindings' references, as records that are attached to their softwires and so never pass to another B4."""

from collections.abc import Callable, Iterable

from lwaftr._domain import (
    ATTACHED,
    BindingTable,
    ConflictError,
    Edit,
    Records,
    Softwire,
    attached_key,
    attached_place,
)
from lwaftr._formats import quote
from lwaftr._service import edits

KIND = f"{ATTACHED}reference"

Lookup = Callable[[Softwire], str | None]


def lookup(records: Records) -> Lookup | None:
    """`None` if no softwire has a reference."""
    if not (stored := records.of(KIND)):
        return None
    return lambda softwire: value.decode() if (value := stored.get(attached_key(softwire))) else None


def of(records: Records, softwire: Softwire) -> str | None:
    return value.decode() if (value := records.get(KIND, attached_key(softwire))) else None


def bearing(records: Records, reference: str, softwires: Iterable[Softwire]) -> list[Softwire]:
    wanted = reference.encode()
    places = {attached_place(key) for key, value in records.of(KIND).items() if value == wanted}
    return [softwire for softwire in softwires if softwire[:2] in places]


def setting(
    table: BindingTable, records: Records, softwire: Softwire, reference: str | None, overwrite: bool
) -> list[Edit]:
    """For a softwire that is added or is there already. `None` leaves the reference, and "" removes it."""
    if reference is None:
        return []
    held = table.get(softwire.ipv4, softwire.psid) == softwire and of(records, softwire)
    if held and held != reference and not overwrite:
        raise ConflictError(
            f"{softwire.label} has the reference {quote(held)} already: `binding add --overwrite` changes it"
        )
    return [records.edit(KIND, attached_key(softwire), reference.encode() or None)]


def adding(
    table: BindingTable, records: Records, additions: Iterable[edits.Addition], overwrite: bool
) -> list[Edit]:
    return [
        edit
        for each in additions
        if each.reference is not None
        for edit in setting(table, records, edits.completed(table, each), each.reference, overwrite)
    ]


def importing(
    table: BindingTable, records: Records, softwires: Iterable[Softwire], references: Iterable[str]
) -> list[Edit]:
    """An empty one removes the reference. One that stays must be set anew if the B4 changes."""
    planned = (
        (records.edit(KIND, attached_key(softwire), reference.encode() or None), softwire)
        for softwire, reference in zip(softwires, references, strict=True)
    )
    return [e for e, s in planned if e.before != e.after or (e.after and table.get(s.ipv4, s.psid) != s)]
