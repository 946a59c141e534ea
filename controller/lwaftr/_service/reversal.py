"""The step that takes a revision back, and what stands in its way.

What the revision touched must be as it left it. A subscriber is known by its B4 and its reference, so nothing
is put back where either has changed since: a port set, limit or reference would go to somebody else.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from lwaftr._domain import (
    ATTACHED,
    BindingTable,
    Change,
    Edit,
    Records,
    Softwire,
    Step,
    attached_key,
    attached_place,
    derived_from,
)
from lwaftr._formats import format_ipv4, quote
from lwaftr._service import references
from lwaftr._state import audit

Place = tuple[int, int]
"""An IPv4 address and a PSID."""


class State(NamedTuple):
    table: BindingTable
    records: Records


class Obstacle(NamedTuple):
    """`find` gives the revision that caused it."""

    cause: str
    find: Callable[[Connection], audit.Logged]


def changed_record(kind: str, key: str) -> Obstacle:
    cause = f"the {kind} record {quote(key)} was changed later"
    return Obstacle(cause, partial(audit.last_on_record, kind=kind, key=key))


def _changed_place(ipv4: int, psid: int | None, how: str = "was changed later") -> Obstacle:
    subject = format_ipv4(ipv4) + ("" if psid is None else f" PSID {psid}")
    return Obstacle(f"{subject} {how}", partial(audit.last_on_address, ipv4=ipv4, psid=psid))


def _b4(softwire: Softwire | None) -> int | None:
    return softwire.b4 if softwire else None


def _subscriber(softwire: Softwire) -> int:
    """A B4 that makes its address from a prefix has another address with each port set."""
    return derived_from(softwire) or softwire.b4


class Reversal:
    """Of what a step did to softwires and their records. It left the state `then`."""

    def __init__(self, step: Step, then: State, now: State) -> None:
        self._then, self._now = then, now
        self._went, self._came = ({(s.ipv4, s.psid): s for s in side} for side in step.change)
        self._edits: defaultdict[Place, list[Edit]] = defaultdict(list)
        for edit in step.edits:
            if edit.kind.startswith(ATTACHED):
                self._edits[attached_place(edit.key)].append(edit)
        kinds = {*then.records.kinds(), *now.records.kinds()}
        self._kinds = sorted(kind for kind in kinds if kind.startswith(ATTACHED))
        later = then.table.change_to(now.table, then.table.addresses_changed_in(now.table)).added
        self._gained = {_subscriber(s): s for s in later if _b4(then.table.get(s.ipv4, s.psid)) != s.b4}
        # Port sets of another layout could overlap the ones that come back.
        layouts = {s.ipv4: s for s in step.change.removed}
        self._relaid = {a for a, s in layouts.items() if now.table.layout(a) not in (None, s.layout)}
        self._occupied = {
            ipv4
            for ipv4 in self._relaid
            if any(self._came.get((ipv4, s.psid)) != s for s in now.table.on_address(ipv4))
        }
        self._places = sorted({*self._went, *self._came, *self._edits})
        self.obstacles = {place: found for place in self._places if (found := self._obstacle(place))}

    def _obstacle(self, place: Place) -> Obstacle | None:
        old, new = self._went.get(place), self._came.get(place)
        was, held = self._then.table.get(*place), self._now.table.get(*place)
        if was != held if old or new else _b4(was) != _b4(held):
            return _changed_place(*place)
        if old and old.ipv4 in self._occupied:
            return _changed_place(old.ipv4, None)
        changes_hands = _b4(old) != _b4(new)
        if old and changes_hands and (other := self._gained.get(_subscriber(old))):
            return _changed_place(other.ipv4, other.psid, f"was given later to the B4 of {old.label}")
        edited = {edit.kind for edit in self._edits.get(place, ())}
        for kind in self._kinds if held else ():
            if changes_hands or kind in edited or (edited and references.KIND in (kind, *edited)):
                assert held
                key = attached_key(held)
                if self._then.records.get(kind, key) != self._now.records.get(kind, key):
                    return changed_record(kind, key)
        return None

    def _ties(self, place: Place) -> Iterator[tuple[str, int]]:
        for softwire in filter(None, (self._went.get(place), self._came.get(place))):
            yield "subscriber", _subscriber(softwire)
        if place[0] in self._relaid:
            yield "address", place[0]

    def staying(self) -> set[Place]:
        """The places with an obstacle, and those tied to them: a subscriber is never moved halfway back."""
        tied: defaultdict[tuple[str, int], list[Place]] = defaultdict(list)
        for place in self._places if self.obstacles else ():
            for tie in self._ties(place):
                tied[tie].append(place)
        staying, waiting = set[Place](), list(self.obstacles)
        while waiting:
            if (place := waiting.pop()) not in staying:
                staying.add(place)
                waiting += (other for tie in self._ties(place) for other in tied.pop(tie, ()))
        return staying

    def step(self, staying: set[Place]) -> Step:
        places = [place for place in self._places if place not in staying]
        going, coming = ([side[p] for p in places if p in side] for side in (self._came, self._went))
        return Step(Change(going, coming), [edit for place in places for edit in self._edits_back(place)])

    def _edits_back(self, place: Place) -> Iterable[Edit]:
        """A record that both holders have is not in the log, and would be dropped unless it is set anew."""
        edits = {edit.kind: edit.reversed() for edit in self._edits.get(place, ())}
        if (old := self._went.get(place)) and place in self._came:
            for kind in self._kinds:
                if value := self._now.records.get(kind, key := attached_key(old)):
                    edits.setdefault(kind, Edit(kind, key, value, value))
        return edits.values()
