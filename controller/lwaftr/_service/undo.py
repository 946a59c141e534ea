"""Taking a revision back, as a new one."""

from dataclasses import replace

from lwaftr._domain import ATTACHED, BindingTable, ConflictError, Edit, Records, Step, format_time
from lwaftr._formats import format_ipv4
from lwaftr._service import blocking, past, pools
from lwaftr._service.management import Management
from lwaftr._service.reversal import Obstacle, Reversal, State, changed_record
from lwaftr._service.transactions import Receipt, Transactions
from lwaftr._state import audit
from lwaftr._tables import limits

_RULE_STAYS = "the rule that excludes ports stays as it is: only the configuration file sets it"
_NAMED = 100


async def undo(transactions: Transactions, revision: int, partly: bool, dry_run: bool) -> Receipt:
    """With `partly`, the port sets that cannot be taken back stay as they are."""

    def refusal(obstacle: Obstacle, hint: str = "") -> ConflictError:
        later = transactions.store.ask(obstacle.find)
        return ConflictError(
            f"revision {revision} cannot be undone: {obstacle.cause}, last by revision {later.revision} "
            f"({', '.join(filter(None, (*later.author, format_time(later.time))))}){hint}"
        )

    def other_edits(records: Records) -> list[Edit]:
        """Those of records that belong to no softwire. They are checked as if they were asked for anew."""
        edits = [each.reversed() for each in logged.step.edits if not each.kind.startswith(ATTACHED)]
        for kind, key, before, after in edits:
            if records.get(kind, key) != before:
                raise refusal(changed_record(kind, key))
            if kind == pools.KIND and after:
                pools.add(records, pools.decoded(after), transactions.intent.rfc_port_exclusion, True)
        warnings.extend(Management(transactions).vet(Step(edits=edits), records))
        return blocking.readmitted(target, records, edits)

    def plan(table: BindingTable, records: Records) -> Step:
        reversal = Reversal(logged.step, then, State(table, records))
        change, attached = reversal.step(staying := reversal.staying())
        step = Step(change, [*attached, *other_edits(records)])
        if staying and not (partly and step):
            hint = f"; --partly undoes it but for {len(staying):,} of its port sets" if step else ""
            raise refusal(next(iter(reversal.obstacles.values())), hint)
        limits.check_room(target, records, list(attached))
        for ipv4, psid in sorted(staying)[:_NAMED]:
            obstacle = reversal.obstacles.get((ipv4, psid))
            cause = obstacle.cause if obstacle else "it was changed together with another that stays"
            warnings.append(f"{format_ipv4(ipv4)} PSID {psid} stays as it is: {cause}")
        if len(staying) > _NAMED:
            warnings.append(f"{len(staying) - _NAMED:,} more port sets stay as they are")
        return step

    target = transactions.source.target
    logged = await past.ask(transactions, lambda database: audit.whole(database, revision))
    if not logged.step:
        raise ConflictError(
            f"revision {revision} changed no softwire and no record, so there is nothing to undo"
        )
    then, warnings = State(*await past.state_at(transactions, revision)), [_RULE_STAYS] * logged.rule_changed
    receipt = await transactions.edit_large(plan, dry_run)
    return replace(receipt, warnings=receipt.warnings + warnings)
