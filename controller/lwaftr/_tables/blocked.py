"""The tables of p4src/extras/blocklists.p4, and the writes that change them without a mixed state.

A row has a bit for each list that covers its prefix, the shorter prefixes' lists included. So a change to a
prefix is also one to every row within it.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from lwaftr._domain import IPV6_PREFIX, blocklists, last_within, shorter_than, split_prefix
from lwaftr._p4runtime import DELETE, INSERT, MODIFY, Table, Write


class Only(NamedTuple):
    zero: Annotated[int, 1] = 0


class Block(NamedTuple):
    enabled: Annotated[int, 32] = 0
    live: Annotated[int, 1] = 0
    tables: Annotated[int, 4] = 0
    contents: Annotated[int, 128] = 0


class Ipv4Prefix(NamedTuple):
    address: Annotated[int, 32]
    length: int


class Ipv6Prefix(NamedTuple):
    address: Annotated[int, 128]
    length: int


class Listed(NamedTuple):
    first: Annotated[int, 32]
    second: Annotated[int, 32]


GATE = Table("blocklists", Only, {"block": Block})
PREFIXES: list[Table[Any, Listed]] = [
    Table(f"blocked_{family}_{end}", key, {"listed": Listed}, prefix=True)
    for end in ("sources", "destinations")
    for family, key in (("ipv4", Ipv4Prefix), ("ipv6", Ipv6Prefix))
]
"""In the order of their bits in `Block.tables`."""
HITS, FIRST_HIT_CELL = "blocklist_hits", blocklists.MAX_LISTS

_FEW = 1000
_IS_HELD = 1 << blocklists.MAX_LISTS


class Transition(NamedTuple):
    """What happens to some rows. `old` and `new` are the lists that cover their prefixes."""

    held: Listed | None
    old: int
    new: int
    stays: bool

    def actions(self, before: Block, enabled: int) -> tuple[Listed | None, Listed, Listed | None]:
        """Before, during and after the change.

        The bits of a list that is not enabled mean nothing. So a new or deleted list's rows take one write.
        """
        coming, going = enabled & ~before.enabled, before.enabled & ~enabled
        live, idle = self.old & before.enabled | self.new & coming, self.new | self.old & going
        during = Listed(idle, live) if before.live else Listed(live, idle)
        return self.held, during, Listed(self.new, self.new) if self.stays else None


Plan = Mapping[Transition, Sequence[int]]


class Rows:
    """The rows for one end of a packet, the source or the destination, in both families."""

    def __init__(self, end: int) -> None:
        self.end, self.tables = end, PREFIXES[2 * end : 2 * end + 2]
        self.lists: dict[int, int] = {}
        """The lists that name each prefix itself."""
        self._order: list[int] = []

    @property
    def table_bits(self) -> int:
        order = self._order
        return ((order[0] < IPV6_PREFIX) | (order[-1] >= IPV6_PREFIX) << 1) << 2 * self.end if order else 0

    def adopt(self, lists: dict[int, int]) -> None:
        self.lists, self._order = lists, sorted(lists)

    def change(self, wanted: Mapping[int, int]) -> Plan:
        """Give these prefixes those lists, where none removes one."""
        fresh = [prefix for prefix, lists in wanted.items() if lists and prefix not in self.lists]
        gone = [prefix for prefix, lists in wanted.items() if not lists and prefix in self.lists]
        plan: defaultdict[tuple[bool, int, int, bool], list[int]] = defaultdict(list)
        if len(wanted) > _FEW:
            self._order = sorted(self._order + fresh)
            self._sweep(self._order, wanted, 0, plan)
            self._order = [prefix for prefix in self._order if wanted.get(prefix, True)]
        else:
            for prefix in fresh:
                insort(self._order, prefix)
            last = -1
            for prefix in sorted(wanted):
                if prefix > last:
                    last, above = last_within(prefix), 0
                    for shorter in shorter_than(prefix):
                        above |= self.lists.get(shorter, 0)
                    within = self._order[bisect_left(self._order, prefix) : bisect_right(self._order, last)]
                    self._sweep(within, wanted, above, plan)
            for prefix in gone:
                del self._order[bisect_left(self._order, prefix)]
        self.lists.update((prefix, lists) for prefix, lists in wanted.items() if lists)
        for prefix in gone:
            del self.lists[prefix]
        return {
            Transition(Listed(old, old) if held else None, old, new, stays): prefixes
            for (held, old, new, stays), prefixes in plan.items()
        }

    def _sweep(
        self,
        prefixes: Sequence[int],
        wanted: Mapping[int, int],
        above: int,
        plan: defaultdict[tuple[bool, int, int, bool], list[int]],
    ) -> None:
        """`above` are the lists that cover all these sorted prefixes."""
        last, old, new = 2 * IPV6_PREFIX, above, above
        outer: list[tuple[int, int, int]] = []
        for prefix in prefixes:
            while prefix > last:
                last, old, new = outer.pop()
            outer.append((last, old, new))
            was = self.lists.get(prefix, 0)
            now = wanted.get(prefix, was)
            last, old, new = last_within(prefix), old | was, new | now
            if old != new or bool(was) != bool(now):
                plan[bool(was), old, new, bool(now)].append(prefix)

    def repair(self, held: Mapping[int, Listed], gate: Block, wanted: Mapping[int, int]) -> Plan:
        """From rows that were read, and that a change may have left half written."""
        self.adopt({prefix: row[gate.live] & gate.enabled | _IS_HELD for prefix, row in held.items()})
        plan: defaultdict[Transition, list[int]] = defaultdict(list)
        for (_, old, new, stays), prefixes in self.change({**dict.fromkeys(held, 0), **wanted}).items():
            for prefix in prefixes:
                plan[Transition(held.get(prefix), old & ~_IS_HELD, new, stays)].append(prefix)
        return plan

    def writes(self, plan: Plan, before: Block, enabled: int, *, finishing: bool) -> Iterator[Write]:
        """Those before the live copy changes, or those after. Either may be made in any order."""
        for transition, prefixes in plan.items():
            held, wanted = transition.actions(before, enabled)[finishing : finishing + 2]
            kind = DELETE if wanted is None else INSERT if held is None else MODIFY
            for prefix in prefixes if held != wanted else ():
                address, length, ipv6 = split_prefix(prefix)
                yield Write(kind, self.tables[ipv6], (address, length), wanted)
