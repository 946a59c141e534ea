"""Checks what the clients of a cluster were told, against a model of one table that takes a change at a time.

A history is right if its calls have an order in which the model gives the same answers and ends with the same
table, and in which no call comes before one that had been answered when it began. A call touches one IPv4
address, so each address is searched by itself. Nothing here looks at the store's log.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from typing import NamedTuple

from lwaftr._domain import Softwire
from lwaftr._formats import format_ipv4

MADE, REFUSED, UNSURE, UNAVAILABLE = "made", "refused", "unsure", "unavailable"

_Held = frozenset[Softwire]


class Call(NamedTuple):
    """`former` is the B4 that the answer says had the port set. An `UNSURE` call may be made at any time."""

    node: str
    verb: str
    softwire: Softwire
    start: float
    end: float
    answer: str
    former: int | None


def check_history(before: Set[Softwire], history: Collection[Call], after: Set[Softwire]) -> None:
    for ipv4 in {each.ipv4 for each in before ^ after} | {call.softwire.ipv4 for call in history}:
        first, last = (frozenset(each for each in table if each.ipv4 == ipv4) for table in (before, after))
        calls = [call for call in history if call.softwire.ipv4 == ipv4 and call.answer != UNAVAILABLE]
        calls.sort(key=lambda call: call.start)
        assert last in _endings(first, calls), "\n".join(
            map(str, [f"no order of the calls on {format_ipv4(ipv4)} leads from {first} to {last}", *calls])
        )


def _model(held: _Held, call: Call) -> tuple[str, int | None, _Held]:
    """The answer, the former B4, and what the address holds then."""
    new = call.softwire
    old = next((each for each in held if each.psid == new.psid), None)
    rest = held - {old}
    if call.verb == "remove":
        return (MADE, old.b4, rest) if old else (REFUSED, None, held)
    if (old and call.verb == "add") or any(each.psid_length != new.psid_length for each in rest):
        return REFUSED, None, held
    return MADE, old.b4 if old else None, rest | {new}


def _endings(first: _Held, calls: Sequence[Call]) -> set[_Held]:
    """Goes through time, with each state that is possible and the open calls that it has yet to take."""
    events = [(call.start, False, call) for call in calls]
    events += [(call.end, True, call) for call in calls if call.answer != UNSURE]
    possible: set[tuple[_Held, frozenset[Call]]] = {(first, frozenset())}
    for _, ends, call in sorted(events):
        if ends:
            possible = {each for each in _onwards(possible) if call not in each[1]}
        else:
            possible = {(held, waiting | {call}) for held, waiting in possible}
    return {held for held, _ in _onwards(possible)}


def _onwards(states: Set[tuple[_Held, frozenset[Call]]]) -> Iterator[tuple[_Held, frozenset[Call]]]:
    """These, and all that follow from taking open calls in any order that gives their answers."""
    seen, todo = set(states), list(states)
    while todo:
        yield (state := todo.pop())
        held, waiting = state
        for call in waiting:
            answer, former, then = _model(held, call)
            fits = answer == MADE if call.answer == UNSURE else (answer, former) == (call.answer, call.former)
            if fits and (following := (then, waiting - {call})) not in seen:
                seen.add(following)
                todo.append(following)
