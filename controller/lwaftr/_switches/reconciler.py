"""Makes one connected switch hold an intent's settings, filters and stages, writing only what differs."""

import asyncio
from dataclasses import replace
from typing import TypeVar

from lwaftr._domain import Extra, FilterSlot, Instance, Target
from lwaftr._p4runtime import Schema, Step, Tables, difference
from lwaftr._switches.accounts import Accounts
from lwaftr._switches.blocklists import Blocklists
from lwaftr._switches.captures import Captures
from lwaftr._switches.host import HostStage
from lwaftr._switches.limits import Limits
from lwaftr._switches.stage import Stage
from lwaftr._switches.state import StateStage
from lwaftr._tables import SETTING_TABLES, Intent, acl, arrival, departure, filter_capacity, settings

# A packet that has read the old bank's number must still find that bank's rows.
_DRAIN_SECONDS = 0.1
_STAGES: list[type[Stage]] = [Blocklists, HostStage, Accounts, Limits, Captures, StateStage]
S = TypeVar("S", bound=Stage)


def check_stages(schema: Schema, target: Target) -> None:
    """Refuse a P4Info that lacks a stage which the target's file lists, or has another version of it."""
    for stage in _STAGES:
        for table in stage.TABLES if stage.EXTRA in target.extras else ():
            schema.codec(table)
    for table in acl.TABLES.values() if Extra.DEEP_FILTERS in target.extras else ():
        schema.codec(replace(table, optional=frozenset()))


class Reconciler:
    """Lives for one connection, and only until a write fails."""

    def __init__(self, tables: Tables, target: Target) -> None:
        self._tables, self._target = tables, target
        self._stages = [stage(tables, target) for stage in _STAGES if stage.EXTRA in target.extras]

    @property
    def behind(self) -> bool:
        return any(stage.behind for stage in self._stages)

    def stage(self, kind: type[S]) -> S:
        self._target.require(kind.EXTRA, "this")
        return next(stage for stage in self._stages if isinstance(stage, kind))

    async def survey(self) -> None:
        """Read the small tables of a switch that is not empty."""
        for table in SETTING_TABLES:
            await self._tables.load(table)
        for stage in self._stages:
            await stage.survey()

    async def hold_stages(self, intent: Intent, instance: Instance, bindings_held: bool = True) -> None:
        for stage in self._stages:
            await stage.hold(intent, instance)
            if bindings_held:
                await stage.after_bindings(intent)

    async def before_binding(self, intent: Intent, binds: Step) -> Step:
        for stage in self._stages:
            binds = await stage.before_binding(intent, binds)
        return binds

    def receive(self, punt: bytes) -> None:
        for stage in self._stages:
            stage.receive(punt)

    async def stage_counters(self) -> dict[str, int]:
        return {name: count for stage in self._stages for name, count in (await stage.counters()).items()}

    async def hold_settings(self, intent: Intent, instance: Instance) -> None:
        """A changed filter is written to the idle bank, and one write then makes that bank the live one."""
        tables, banks = self._tables, self._banks()
        for slot in FilterSlot:
            live = self._bank_rows(slot, banks[slot])
            if any(difference(acl.TABLES[slot], live, self._filter_rows(intent, slot, banks[slot]))):
                banks[slot] ^= 1
                fresh = self._filter_rows(intent, slot, banks[slot])
                await tables.clear_counter(acl.HITS[slot], (action.row for action in fresh.values()))
                await tables.hold(acl.TABLES[slot], live | fresh)
        await tables.hold(settings.TABLE, settings.rows(intent.settings, instance, banks))
        await tables.hold(departure.TABLE, departure.rows(instance, banks))
        await tables.hold(arrival.TABLE, arrival.rows(instance, self._target.ports))
        if retired := [slot for slot in FilterSlot if self._bank_rows(slot, banks[slot] ^ 1)]:
            await asyncio.sleep(_DRAIN_SECONDS)
            for slot in retired:
                await tables.hold(acl.TABLES[slot], self._bank_rows(slot, banks[slot]))

    async def filter_hits(self, slot: FilterSlot) -> list[int]:
        """The packets that each row of the live filter has matched, in the filter's order."""
        live = sorted(action.row for action in self._bank_rows(slot, self._banks()[slot]).values())
        cells = await self._tables.read_counter(acl.HITS[slot]) if live else {}
        return [cells.get(cell, (0, 0))[0] for cell in live]

    def _banks(self) -> dict[FilterSlot, int]:
        """The bank that each filter is read from."""
        banks = dict.fromkeys(FilterSlot, 0)
        banks |= {settings.SLOTS[k.ipv6]: a.filter_bank for k, a in self._tables.held(settings.TABLE).items()}
        banks |= {
            departure.SLOTS[k.ipv6]: a.filter_bank for k, a in self._tables.held(departure.TABLE).items()
        }
        return banks

    def _bank_rows(self, slot: FilterSlot, bank: int) -> acl.Rows:
        return {
            key: action for key, action in self._tables.held(acl.TABLES[slot]).items() if key.bank == bank
        }

    def _filter_rows(self, intent: Intent, slot: FilterSlot, bank: int) -> acl.Rows:
        return acl.rows(intent.filters.get(slot), bank, filter_capacity(self._target, slot))
