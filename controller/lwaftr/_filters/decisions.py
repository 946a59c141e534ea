"""Decision lists: ordered ternary rules, of which the first that matches gives the verdict.

A cube is the set of keys that equal a value under a mask. A list ends with a default, whose cube is
everything. Negation swaps the verdicts, so `and` is the only operation that can make a list grow.
A list that only denies, and permits by default, is a blocklist: putting it before another list is
their conjunction. That is why long filters take rows in proportion to their clauses. Other lists are
either rewritten as blocklists or multiplied out, whichever gives fewer rules.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

Cube = tuple[int, int]  # value, mask
Rule = tuple[int, int, bool]  # value, mask, verdict
Decisions = list[Rule]

ALWAYS: Decisions = [(0, 0, True)]
NEVER: Decisions = [(0, 0, False)]
MAX_RULES = 32_768
MAX_STEPS = 20_000_000


class TooManyRules(Exception):
    pass


class TooMuchWork(Exception):
    pass


class Budget:
    """Counts steps instead of seconds, so that a filter compiles on every machine or on none."""

    def __init__(self) -> None:
        self._left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooMuchWork


class _Index:
    """Finds the rules that overlap a cube, at a cost that follows their distinct masks."""

    def __init__(self, rules: Iterable[tuple[int, Rule]], budget: Budget) -> None:
        self._budget = budget
        self._by_mask: dict[int, list[tuple[int, int]]] = {}
        self._tables: dict[tuple[int, int], dict[int, list[int]]] = {}
        for position, (value, mask, _) in rules:
            self._by_mask.setdefault(mask, []).append((position, value))

    def overlapping(self, value: int, mask: int) -> list[int]:
        found: list[int] = []
        for own, members in self._by_mask.items():
            shared = own & mask
            table = self._tables.get((own, shared))
            if table is None:
                self._budget.spend(4 * len(members))
                table = self._tables[own, shared] = {}
                for position, bits in members:
                    table.setdefault(bits & shared, []).append(position)
            found += table.get(value & shared, ())
        self._budget.spend(2 * len(self._by_mask) + len(found))
        return sorted(found)


def _index_of(rules: Decisions, verdict: bool, budget: Budget) -> _Index:
    return _Index(((at, rule) for at, rule in enumerate(rules) if rule[2] == verdict), budget)


def any_of(cubes: Iterable[Cube]) -> Decisions:
    return trim([*((value, mask, True) for value, mask in cubes), *NEVER])


def negate(rules: Decisions) -> Decisions:
    return [(value, mask, not verdict) for value, mask, verdict in rules]


def trim(rules: Decisions) -> Decisions:
    """Ends a list at its first default, and drops the last rules if they agree with that."""
    end = next(at for at, rule in enumerate(rules) if not rule[1])
    default = rules[end]
    while end and rules[end - 1][2] == default[2]:
        end -= 1
    return [*rules[:end], default]


def as_cube(rules: Decisions) -> Cube | None:
    """The cube that a trimmed list permits, if it is as simple as that."""
    return rules[0][:2] if len(rules) == 2 and rules[0][2] else None


def conjoin(lists: Sequence[Decisions], budget: Budget) -> Decisions:
    """The list that permits what all of these trimmed lists permit."""
    value = mask = 0
    blocked: Decisions = []
    mixed: list[Decisions] = []
    for rules in lists:
        budget.spend(1 + len(rules) // 4)
        if rules == NEVER:
            return NEVER
        if cube := as_cube(rules):
            if (cube[0] ^ value) & cube[1] & mask:
                return NEVER
            value, mask = value | cube[0], mask | cube[1]
        elif any(rule[2] for rule in rules[:-1]):
            mixed.append(rules)
        else:
            blocked += rules[:-1]
    if mask:
        blocked = [rule for rule in blocked if not (rule[0] ^ value) & rule[1] & mask]
        if any(not rule[1] & ~mask for rule in blocked):
            return NEVER
        inside = conjoin([_given(rules, value, mask) for rules in mixed], budget)
        rest = [(bits | value, care | mask, verdict) for bits, care, verdict in inside] + NEVER
    elif len(mixed) > 1:
        rest = _conjoin_mixed(mixed, budget)
    else:
        rest = mixed[0] if mixed else ALWAYS
    return _within(MAX_RULES, trim(blocked + rest))


def _within(limit: int, rules: Decisions) -> Decisions:
    if len(rules) > limit:
        raise TooManyRules
    return rules


def _given(rules: Decisions, value: int, mask: int) -> Decisions:
    """What is left to decide for keys inside a cube."""
    return trim([(v & ~mask, m & ~mask, verdict) for v, m, verdict in rules if not (v ^ value) & m & mask])


def _conjoin_mixed(lists: list[Decisions], budget: Budget) -> Decisions:
    """Tries rewriting all but one list as blocklists, then only those that stay small, then none."""
    blocklists: list[Decisions | None] = []
    room = MAX_RULES
    for rules in lists:
        limit = max(room // 4, 2 * len(rules))
        try:
            blocklists.append(denials := _denials(rules, limit, budget))
            room -= len(denials)
        except TooManyRules:
            blocklists.append(None)
            room -= limit
    growth = [
        MAX_RULES if new is None else len(new) / len(old) for old, new in zip(lists, blocklists, strict=True)
    ]
    dearest = growth.index(max(growth))

    best: Decisions | None = None
    plans = [tuple(at != dearest and g < bound for at, g in enumerate(growth)) for bound in (MAX_RULES, 2, 0)]
    for rewritten in dict.fromkeys(plans):
        blocked = [rule for new, use in zip(blocklists, rewritten, strict=True) if use for rule in new or ()]
        kept = [rules for rules, use in zip(lists, rewritten, strict=True) if not use]
        narrowed = [_narrow(rules, budget) for rules in kept] if len(kept) > 1 else kept
        for factors in (kept,) if narrowed == kept else (narrowed, kept):
            limit = MAX_RULES if best is None else min(MAX_RULES, 4 * len(best))
            with suppress(TooManyRules):
                candidate = _within(limit, blocked + _multiply(factors, limit, budget))
                if best is None or len(candidate) < len(best):
                    best = candidate
    if best is None:
        raise TooManyRules
    return best


def _denials(rules: Decisions, limit: int, budget: Budget) -> Decisions:
    """Rules that deny what the list denies, in any order."""
    found: Decisions = []
    for value, mask in _pieces(rules, False, budget):
        found.append((value, mask, False))
        _within(limit, found)
    return found


def _pieces(rules: Decisions, verdict: bool, budget: Budget) -> Iterator[Cube]:
    """Cubes that together hold just the keys to which the list gives this verdict."""
    others = _index_of(rules, not verdict, budget)
    for at, (value, mask, own) in enumerate(rules):
        if own == verdict:
            earlier = [rules[other] for other in others.overlapping(value, mask) if other < at]
            yield from _subtract(value, mask, earlier, budget)


def _subtract(value: int, mask: int, holes: Decisions, budget: Budget) -> Iterator[Cube]:
    """Splits a cube, highest bit first, until each part is inside an overlapping hole or clear of all."""
    pending = [(value, mask, holes)]
    while pending:
        value, mask, holes = pending.pop()
        budget.spend(4 + 3 * len(holes))
        if not holes:
            yield value, mask
            continue
        free = ~mask
        widest = min(holes, key=lambda hole: (hole[1] & free).bit_count())
        if undecided := widest[1] & free:
            bit = 1 << undecided.bit_length() - 1
            for side in (widest[0] & bit, ~widest[0] & bit):
                pending.append(
                    (value | side, mask | bit, [h for h in holes if not (h[0] ^ side) & h[1] & bit])
                )


def gives(rules: Decisions, verdict: bool, impossible: Iterable[Cube], budget: Budget) -> bool:
    """Does the list give this verdict to any key outside the impossible cubes?"""
    excluded = [(value, mask, not verdict) for value, mask in impossible]
    return next(_pieces(excluded + rules, verdict, budget), None) is not None


def _narrow(rules: Decisions, budget: Budget) -> Decisions:
    """Shrinks each permit to the later denials that it overrides, so that it meets less in a product."""
    if not rules[-1][2]:
        return rules
    denials = _index_of(rules, False, budget)
    narrowed: Decisions = []
    for at, (value, mask, verdict) in enumerate(rules[:-1]):
        if verdict:
            later = [rules[other] for other in denials.overlapping(value, mask) if other > at]
            if not later:
                continue
            bits, common, _ = later[0]
            for other_bits, other_mask, _ in later:
                common &= other_mask & ~(bits ^ other_bits)
            value, mask = value | bits & common, mask | common
        narrowed.append((value, mask, verdict))
    return narrowed + ALWAYS


def _multiply(lists: list[Decisions], limit: int, budget: Budget) -> Decisions:
    if len(lists) == 1:
        return lists[0]
    half = len(lists) // 2
    first, second = _multiply(lists[:half], limit, budget), _multiply(lists[half:], limit, budget)
    # Each permit of the first list is replaced by the second list, so let the first have fewer.
    if sum(rule[2] for rule in first) * len(second) > sum(rule[2] for rule in second) * len(first):
        first, second = second, first
    index = _Index(enumerate(second), budget)
    product: Decisions = []
    for value, mask, verdict in first:
        if not verdict:
            product.append((value, mask, False))
            continue
        for at in index.overlapping(value, mask):
            bits, care, outcome = second[at]
            product.append((value | bits, mask | care, outcome))
            if not care & ~mask:
                break
        _within(limit, product)
    return tidy(product, budget)


def tidy(rules: Decisions, budget: Budget) -> Decisions:
    """Drops each rule that one earlier rule hides, or that one later rule makes needless."""
    seen: dict[int, dict[int, int]] = {}

    def covering(value: int, mask: int) -> list[int]:
        budget.spend(4 + len(seen))
        return [
            table[value & own] for own, table in seen.items() if own & mask == own and value & own in table
        ]

    visible: Decisions = []
    for rule in trim(rules):
        if not covering(rule[0], rule[1]):
            seen.setdefault(rule[1], {})[rule[0]] = len(visible)
            visible.append(rule)

    seen.clear()
    by_verdict = [_index_of(visible, verdict, budget) for verdict in (False, True)]
    kept: set[int] = set()
    for at in reversed(range(len(visible))):
        value, mask, verdict = visible[at]
        heir = min(covering(value, mask), default=None)
        if heir is not None and visible[heir][2] == verdict:
            rivals = by_verdict[not verdict].overlapping(value, mask)
            if not any(rival < heir and rival in kept for rival in rivals):
                continue
        seen.setdefault(mask, {})[value] = at
        kept.add(at)
    return [visible[at] for at in sorted(kept)]
