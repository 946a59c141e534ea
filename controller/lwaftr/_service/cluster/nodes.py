"""What a node knows of its cluster: the other nodes, and whether it is cut off from the shared store."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lwaftr._domain import ConflictError, NotFoundError
from lwaftr._service.edits import Usage
from lwaftr._shared import Address, Node
from lwaftr._switches import Finding, Fleet, Holding, Severity, health_of

_log = logging.getLogger(__name__)
_SILENT_SECONDS = 2
_VERSION = version("p4-lwaftr")
_CONTACT = "last-contact"


class Nodes:
    def __init__(self, address: Address, name: str, state: Path | None, withdraw_after: float | None) -> None:
        self.address, self.name, self.withdraw_after = address, name, withdraw_after
        self.others: dict[str, Node] = {}
        self.cut_off: str | None = "the shared store has not been reached yet"
        """Why this node does not follow the shared store."""
        self.joining = False
        """Its copy was brought up to date at the start, and it has not failed to connect since."""
        self.unusable: str | None = None
        """Why it cannot apply the stored filters or settings."""
        self.unwritable: str | None = None
        """Why its copy is behind what it follows."""
        self._contact_file = state and state / _CONTACT
        self._last_contact = time.monotonic()
        if self._contact_file and self._contact_file.exists():
            self._last_contact -= max(0, time.time() - self._contact_file.stat().st_mtime)
        self._slow: dict[str, int] = {}
        """The revision that each was too slow for. It is not waited for again until it has that."""
        self._heard = asyncio.Event()

    @property
    def seconds_cut_off(self) -> float:
        """A restart does not reset it."""
        return time.monotonic() - self._last_contact if self.cut_off and not self.joining else 0

    def findings(self) -> Iterator[Finding]:
        if self.cut_off and not self.joining:
            cause = f"{self.cut_off}; this node refuses changes, and misses those made elsewhere"
            yield Finding("store-cut-off", Severity.WARNING, cause)
        if self.unwritable:
            yield Finding("store-copy-behind", Severity.WARNING, self.unwritable)
        if self.unusable:
            yield Finding("store-unusable-here", Severity.WARNING, self.unusable)

    def note_contact(self) -> None:
        self._last_contact = time.monotonic()
        if self._contact_file:
            with contextlib.suppress(OSError):
                self._contact_file.touch()

    def hear(self, node: Node) -> None:
        if node.name != self.name:
            known = self.others.get(node.name, node)
            self.others[node.name] = max(known, node, key=lambda each: (each.held, each.heard))
            self._heard.set()
            self._heard.clear()

    def hear_all(self, nodes: Sequence[Node]) -> None:
        names = {node.name for node in nodes}
        self.others = {name: node for name, node in self.others.items() if name in names}
        for node in nodes:
            self.hear(node)

    def check_gone(self, name: str) -> None:
        if name != self.name and name not in self.others:
            raise NotFoundError(f"there is no node {name}: `lwaftr status` lists them")
        if name == self.name or not _silence(self.others[name]):
            raise ConflictError(f"the node {name} is running: stop it and its switches first")

    async def settle(self, revision: int, patience: float) -> list[Holding]:
        """Wait until the others hold a revision, or are seen not to be about to."""

        def holding(node: Node) -> Holding:
            if node.held >= revision:
                return Holding(node.name, True)
            slow = node.held < self._slow.get(node.name, 0) or time.monotonic() > deadline
            cause = self.cut_off or _silence(node) or node.report["trouble"]
            return Holding(node.name, False, cause or ("it is slow, and will catch up" if slow else None))

        deadline = time.monotonic() + patience
        while True:
            holdings = [holding(node) for node in sorted(self.others.values())]
            if all(each.held or each.error for each in holdings):
                break
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._heard.wait(), _SILENT_SECONDS / 4)
        if time.monotonic() > deadline:
            self._slow |= {each.switch: revision for each in holdings if not each.held}
        return holdings

    def describe(self, own: Node, revision: int) -> list[dict[str, Any]]:
        last = max([revision, *(node.report["revision"] for node in self.others.values())])
        return [
            {
                "name": node.name,
                "this": node is own,
                "version": node.report["version"],
                "revision": node.held,
                "behind": max(0, last - node.held),
                "health": "unknown" if silence else node.report["health"],
                "error": silence or node.report["trouble"],
            }
            for node in sorted([own, *self.others.values()])
            for silence in [_silence(node)]
        ]


def own_report(fleet: Fleet, revision: int, room: Usage) -> dict[str, Any]:
    """Nodes of other versions read this, so it may only gain members."""
    trouble = next((f"{each.name}: {each.trouble}" for each in fleet.members if each.trouble), None)
    return {
        "version": _VERSION,
        "revision": revision,
        "health": health_of(finding for member in fleet.members for finding in member.findings()),
        "trouble": trouble and trouble[:500],
        "room": room,
    }


def _silence(node: Node) -> str | None:
    seconds = time.monotonic() - node.heard
    return f"it has not been heard for {math.floor(seconds):,} s" if seconds > _SILENT_SECONDS else None
