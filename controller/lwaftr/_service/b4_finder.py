"""Finds a B4's softwires without a walk of the table. RFC 8676's list has the B4 for its key.

The index only suggests: each softwire that it names is looked up in the table that is asked about. So a
planner may use it on a table that is ahead of the log, once the softwires added there have been noted.
"""

import asyncio
from collections.abc import Iterable, Sequence

from lwaftr._domain import BindingTable, Softwire


class B4Finder:
    def __init__(self) -> None:
        self._table, self._following = BindingTable(), asyncio.Lock()
        self._first: dict[int, Softwire] = {}
        self._others: dict[int, set[Softwire]] = {}
        self.settled: list[Softwire] = []
        """Softwires that were noted, and whose change has since been made or refused."""

    def __call__(self, table: BindingTable, b4: int) -> list[Softwire]:
        suggested = {self._first.get(b4), *self._others.get(b4, ())}
        return sorted(s for s in suggested if s and table.get(s.ipv4, s.psid) == s)

    def shared(self, table: BindingTable) -> int:
        """How many B4s have more than one softwire."""
        return sum(len(self(table, b4)) > 1 for b4 in list(self._others))

    def note(self, softwires: Iterable[Softwire]) -> None:
        for softwire in softwires:
            if self._first.setdefault(softwire.b4, softwire) != softwire:
                self._others.setdefault(softwire.b4, set()).add(softwire)

    async def follow(self, table: BindingTable) -> None:
        """Only the first call reads every softwire."""
        settled, self.settled = self.settled, []
        async with self._following:
            if table is not self._table or settled:
                await asyncio.to_thread(self._follow, table, settled)

    def _follow(self, table: BindingTable, settled: Sequence[Softwire]) -> None:
        removed, added = self._table.change_to(table, self._table.addresses_changed_in(table))
        removed += (s for s in settled if table.get(s.ipv4, s.psid) != s)
        for softwire in removed:
            if self._first.get(softwire.b4) == softwire:
                del self._first[softwire.b4]
            if others := self._others.get(softwire.b4):
                others.discard(softwire)
                if not others:
                    del self._others[softwire.b4]
        self.note(added)
        self._table = table
