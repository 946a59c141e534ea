"""What every planned step goes through, and its undoing."""

from lwaftr._domain import (
    ATTACHED,
    BindingTable,
    ConflictError,
    Records,
    Step,
    attached_key,
    attached_place,
)
from lwaftr._service import edits


def completed(step: Step, after: BindingTable, records: Records) -> Step:
    """Add that a softwire's records go with its holder, and leave out the edits that change nothing."""
    wanted = {
        (kind, key): value
        for kind, key, _, value in step.edits
        if not kind.startswith(ATTACHED) or after.get(*attached_place(key))
    }
    if kinds := [kind for kind in records.kinds() if kind.startswith(ATTACHED)]:
        for softwire in step.change.removed:
            successor = after.get(softwire.ipv4, softwire.psid)
            if not successor or successor.b4 != softwire.b4:
                for kind in kinds:
                    wanted.setdefault((kind, attached_key(softwire)), None)
    made = (records.edit(kind, key, value) for (kind, key), value in wanted.items())
    return Step(step.change, [each for each in made if each.before != each.after])


def undoing(step: Step, table: BindingTable, records: Records) -> Step:
    """The planner that takes a step back, unless a later one builds on it."""
    edits.check(table, step.change.reversed())
    for edit in step.edits:
        if records.get(edit.kind, edit.key) != edit.after:
            raise ConflictError(f"the {edit.kind} record {edit.key} has been changed again since")
    return step.reversed()
