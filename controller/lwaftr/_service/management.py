"""Carries out the requests of `lwaftr config`: reads from the log's head, and changes as transactions."""

import asyncio
import json
import logging
import os
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import IO, Any, NamedTuple

from lwaftr import _management
from lwaftr._domain import BindingTable, NotFoundError, Records, Settings, Softwire, Step, SwitchError
from lwaftr._formats import MAX_FILE_BYTES, text
from lwaftr._management import IETF, SETTING, Amendment, Path, Verb
from lwaftr._service.b4_finder import B4Finder
from lwaftr._service.transactions import Receipt, Transactions
from lwaftr._service.worker import in_worker
from lwaftr._state import pack, unpack
from lwaftr._switches import Session
from lwaftr._tables import packet_in_frame, with_effective_mtus

TRACE = logging.getLogger("snabb-trace")
"""It is given each request as `listen` reads it, if its level is INFO."""
TRACE.propagate = False
TRACE.setLevel(logging.WARNING)
_LOADING_SECONDS, _POLL_SECONDS = 25, 0.05
_STARTED = time.time_ns() // 1000


class Printing(NamedTuple):
    form: str = "yang"
    defaults: bool = False


class Management:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions, self._find, self._traced = transactions, B4Finder(), count()

    async def prepare(self, path: Path) -> None:
        """Call it before a change, or before many in one schema."""
        await self._await_switches()
        if path.schema is IETF and path.names[: len(IETF.table)] == IETF.table:
            await self._find.follow(self._transactions.table)

    async def _await_switches(self) -> None:
        """Scripts take an answer to `get` to mean that all is up, which it gives while switches load."""
        sessions = [member.session for member in self._transactions.fleet.members]
        deadline = time.monotonic() + _LOADING_SECONDS
        while not any(each.loaded or each.error for each in sessions) and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)

    def _trace(self, verb: str, path: Path, value: str | None = None) -> None:
        if TRACE.isEnabledFor(logging.INFO):
            request = {"id": str(next(self._traced)), "verb": verb, "schema": path.schema.name}
            TRACE.info("%s", json.dumps(request | {"path": str(path)} | ({"value": value} if value else {})))

    async def get(self, path: Path, printing: Printing) -> tuple[Iterator[str], list[str]]:
        """The text, and warnings."""
        self._trace("get", path)
        in_file, intent, warnings = self._transactions.head.in_file, self._transactions.intent, []
        if path.schema is IETF and (path.spans_table or path.within_softwire):
            await self._find.follow(intent.bindings)
            if path.spans_table and (shared := await asyncio.to_thread(self._find.shared, intent.bindings)):
                warnings = [f"{IETF.name} shows one softwire for a B4, and {shared:,} of them have more"]
        data = _management.configuration_at(path, in_file, intent.records, intent.bindings, self._find)
        return _management.render(path, data, *printing), warnings

    async def get_state(self, path: Path, printing: Printing) -> tuple[Iterator[str], list[str]]:
        self._trace("get-state", path)
        await self._await_switches()
        transactions, switches, failures = self._transactions, [], []
        fleet = transactions.fleet
        for member, counters in zip(fleet.members, await fleet.ask(Session.counters), strict=True):
            instance, resolved = member.session.instance, member.session.slow_path.next_hops
            sides = zip((instance.ipv4, instance.ipv6), resolved, strict=True)
            if isinstance(counters, SwitchError):
                failures.append(f"the counters of {member.name} cannot be read: {counters}")
            else:
                macs = [None if side.next_hop_mac else mac for side, mac in sides]
                switches.append(_management.Switch(instance.name, counters, macs))
        if not switches:
            raise SwitchError("; ".join(failures))
        in_file, softwires = transactions.head.in_file, len(transactions.table)
        data = _management.state_at(path, in_file, transactions.records, softwires, switches, _STARTED)
        return _management.render(path, data, *printing), failures

    def read(self, verb: Verb, path: Path, value: text.Source | None) -> Amendment:
        self._trace(verb, path, value.text if value else None)
        return _management.read_amendment(verb, path, value)

    async def read_file(self, verb: Verb, path: Path, file: IO[bytes], name: str) -> Amendment:
        """Read a long value, in a worker."""
        if TRACE.isEnabledFor(logging.INFO):
            self._trace(verb, path, _source(file.fileno(), name).text)
        work = partial(_read_apart, verb, path.schema.name, str(path), file.fileno(), name)
        data, packed = await in_worker(work, [file.fileno()])
        softwires = None if packed is None else await asyncio.to_thread(BindingTable, unpack(packed))
        return Amendment(verb, path, data, softwires)

    async def amend(self, amendment: Amendment, dry_run: bool = False) -> Receipt:
        """A small one is queued before this first yields, so tasks keep the order in which they were made."""

        def plan(table: BindingTable, records: Records) -> Step:
            step = amendment.plan(transactions.head.in_file, self._find, table, records)
            if amendment.is_small and amendment.path.schema is IETF:
                self._find.note(step.change.added)
                noted.extend(step.change.added)
            warnings.extend(self.vet(step, records))
            return step

        transactions, warnings = self._transactions, amendment.warnings
        edit = transactions.edit if amendment.is_small else transactions.edit_large
        noted: list[Softwire] = []
        try:
            receipt = await edit(plan, dry_run)
        finally:
            self._find.settled += noted
        filters = receipt.intent.filters
        warnings += (each for slot in receipt.filters if slot in filters for each in filters[slot].warnings)
        return replace(receipt, warnings=receipt.warnings + warnings)

    async def unset(self, path: Path, dry_run: bool) -> Receipt:
        """Let the file decide again all that stands at a path of Snabb's schema."""

        def plan(_: BindingTable, records: Records) -> Step:
            below = str(path).rstrip("/") + "/", f"{path}["
            keys = [key for key in records.of(SETTING) if f"{key}/".startswith(below)]
            if not keys:
                raise NotFoundError(f"no setting is stored at {path}")
            step = Step(edits=[records.edit(SETTING, key, None) for key in keys])
            warnings.extend(self.vet(step, records))
            return step

        warnings: list[str] = []
        return replace(await self._transactions.edit_large(plan, dry_run), warnings=warnings)

    def vet(self, step: Step, records: Records) -> list[str]:
        """Refuse settings that the target cannot have, and warn of those that do not take effect."""
        if not any(edit.kind == SETTING for edit in step.edits):
            return []
        in_file, target = self._transactions.head.in_file, self._transactions.source.target
        later = records.changed(step.edits)
        settings, warnings = with_effective_mtus(target, _management.overlaid(in_file, later))
        if target.ports.slow_path is None:
            packet_in_frame(target, settings)
        before = self._transactions.intent.settings
        if _devices(before) != _devices(settings):
            warnings.append("the devices change only with a restart")
        if before.name != settings.name:
            warnings.append(f"the name is now {settings.name or 'gone'}, in {IETF.name}'s paths too")
        return warnings + [
            f"{name} has addresses of its own and no switch: it needs a place in the file, and a restart"
            for name in _management.unplayed(in_file, later)
        ]


def _devices(settings: Settings) -> list[tuple[str | None, str | None]]:
    return [(each.ipv4.device, each.ipv6.device) for each in settings.instances]


def _source(descriptor: int, name: str) -> text.Source:
    return text.decode(os.pread(descriptor, os.fstat(descriptor).st_size, 0), name, MAX_FILE_BYTES)


def _read_apart(verb: Verb, schema: str, path: str, descriptor: int, name: str) -> tuple[Any, bytes | None]:
    place = _management.parse_path(_management.schema_named(schema), path)
    amendment = _management.read_amendment(verb, place, _source(descriptor, name))
    return amendment.data, None if amendment.softwires is None else pack(amendment.softwires)
