"""Taking a revision back, as a new one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from lwaftr._domain import (
    ATTACHED,
    BindingTable,
    ConflictError,
    Records,
    Step,
    attached_key,
    attached_place,
    format_time,
)
from lwaftr._formats import format_ipv4, quote
from lwaftr._service import past
from lwaftr._service.transactions import Receipt, Transactions
from lwaftr._state import audit

_RULE_STAYS = "the rule that excludes ports stays as it is: only the configuration file sets it"

# What has been changed again, and how to find the revision that did so.
_Obstacle = tuple[str, Callable[[Connection], audit.Logged]]


async def undo(transactions: Transactions, revision: int, dry_run: bool) -> Receipt:
    def plan(table: BindingTable, records: Records) -> Step:
        for subject, find in obstacles(logged.step, then, table, records):
            later = transactions.store.ask(find)
            raise ConflictError(
                f"revision {revision} cannot be undone: {subject} was changed later, last by revision "
                f"{later.revision} ({', '.join(filter(None, later.author))}, {format_time(later.time)})"
            )
        return logged.step.reversed()

    logged = await past.ask(transactions, lambda database: audit.whole(database, revision))
    if not logged.step:
        raise ConflictError(
            f"revision {revision} changed no softwire and no record, so there is nothing to undo"
        )
    then, _ = await past.state_at(transactions, revision)
    receipt = await transactions.edit_large(plan, dry_run)
    return replace(receipt, warnings=receipt.warnings + [_RULE_STAYS] * logged.rule_changed)


def obstacles(step: Step, then: BindingTable, table: BindingTable, records: Records) -> Iterator[_Obstacle]:
    """What the step touched must be as it left it, in the table `then`, with nothing built on it."""

    def port_set(ipv4: int, psid: int) -> _Obstacle:
        return f"{format_ipv4(ipv4)} PSID {psid}", partial(audit.last_on_address, ipv4=ipv4, psid=psid)

    def record(kind: str, key: str) -> _Obstacle:
        return f"the {kind} record {quote(key)}", partial(audit.last_on_record, kind=kind, key=key)

    for ipv4, part in step.change.by_address().items():
        for s in (*part.added, *part.removed):
            if table.get(ipv4, s.psid) != then.get(ipv4, s.psid):
                yield port_set(ipv4, s.psid)
        # Port sets of another layout could overlap the ones that come back.
        others = len(table.on_address(ipv4)) > len(part.added)
        if part.removed and others and table.layout(ipv4) != part.removed[0].layout:
            yield format_ipv4(ipv4), partial(audit.last_on_address, ipv4=ipv4, psid=None)
    for kind, key, _, after in step.edits:
        if records.get(kind, key) != after:
            yield record(kind, key)
        elif kind.startswith(ATTACHED):
            # One holder's record must not be put back for the next.
            was, now = (each.get(*attached_place(key)) for each in (then, table))
            if (was and was.b4) != (now and now.b4):
                yield port_set(*attached_place(key))
    # A softwire that goes would take along the records that it has gained since.
    if kinds := [kind for kind in records.kinds() if kind.startswith(ATTACHED)]:
        edited = {edit[:2] for edit in step.edits}
        staying = {(s.ipv4, s.psid, s.b4) for s in step.change.removed}
        for key in (attached_key(s) for s in step.change.added if (s.ipv4, s.psid, s.b4) not in staying):
            yield from (record(k, key) for k in kinds if key in records.of(k) and (k, key) not in edited)
