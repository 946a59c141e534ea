"""Keeps the `state` stage of one switch. The flows themselves never reach the controller."""

from lwaftr._domain import Extra, Instance
from lwaftr._switches.stage import Stage
from lwaftr._tables import Intent, state


class StateStage(Stage):
    EXTRA = Extra.STATE
    TABLES = (state.TABLE,)

    async def hold(self, intent: Intent, instance: Instance) -> None:
        await self._tables.hold(state.TABLE, state.rows(self._target, intent.settings))

    async def counters(self) -> dict[str, int]:
        cells = await self._tables.read_counter(state.EVENTS)
        return {state.EVENT_NAMES[cell]: packets for cell, (packets, _) in cells.items()}
