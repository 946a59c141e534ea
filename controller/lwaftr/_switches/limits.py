"""The stage `limits` on one switch: keeps its rows as the records of limits and suspensions say.

A limit is written before its softwire, and outlasts it. So a subscriber is never free of it for a moment.
"""

from collections import defaultdict
from collections.abc import Iterable

from lwaftr._domain import LIMIT, SUSPENSION, Extra, Instance, Records, Restriction, Target, attached_place
from lwaftr._p4runtime import Step, Tables, Write, difference
from lwaftr._switches.stage import Stage
from lwaftr._tables import Intent, limits, settings, softwires


class Limits(Stage):
    EXTRA, TABLES = Extra.LIMITS, (limits.SWITCH, limits.TABLE)

    def __init__(self, tables: Tables, target: Target) -> None:
        super().__init__(tables, target)
        self._records = Records()
        self._held: defaultdict[int, dict[limits.Key, limits.Action]] = defaultdict(dict)  # by address
        self._unchecked: set[int] = set()
        # Addresses with rows of softwires that have left the bindings, but maybe not the switch.
        self._outlasting: set[int] = set()

    async def survey(self) -> None:
        await self._tables.load(limits.SWITCH)
        async for rows in self._tables.read(limits.TABLE):
            for key, action in rows:
                self._held[key.address][key] = action
        self._unchecked = set(self._held)

    async def hold(self, intent: Intent, instance: Instance) -> None:
        await self._follow(intent, ())

    async def before_binding(self, intent: Intent, binds: Step) -> Step:
        """A subscriber that keeps its PSID under another length keeps its limit, on other ports."""
        await self._follow(intent, softwires.addresses_in(binds) & self._held.keys() if self._held else ())
        return binds

    async def after_bindings(self, intent: Intent) -> None:
        await self._follow(intent, self._outlasting, bindings_held=True)

    async def _follow(self, intent: Intent, addresses: Iterable[int], bindings_held: bool = False) -> None:
        edits = [
            edit for kind in (LIMIT, SUSPENSION) for edit in self._records.edits_to(intent.records, kind)
        ]
        changed = {*addresses, *self._unchecked, *(attached_place(edit.key)[0] for edit in edits)}
        self._records, self._unchecked = intent.records, set()
        steps: list[list[Write]] = [[], []]
        for address in changed:
            held, bound = self._held.pop(address, {}), intent.bindings.on_address(address)
            current = {key for softwire in bound for key in limits.keys(softwire)}
            wanted = {} if bindings_held else {key: row for key, row in held.items() if key not in current}
            (self._outlasting.add if wanted else self._outlasting.discard)(address)
            for softwire in bound:
                wanted |= limits.rows(softwire, Restriction.of(intent.records, softwire))
            for step, writes in zip(steps, difference(limits.TABLE, held, wanted), strict=True):
                step += writes
            if wanted:
                self._held[address] = wanted
        await self._tables.carry_out(steps)
        await self._tables.hold(
            limits.SWITCH, {settings.Key(up): limits.Apply() for up in (0, 1) if self._held}
        )
