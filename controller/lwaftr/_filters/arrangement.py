"""Last steps from decision lists to a table: sharing rules between IPv4 and ARP, and merging neighbours.

Both rest on one fact: within a run of rules that have the same verdict, order does not matter.
"""

from bisect import bisect_left
from collections import Counter
from itertools import groupby

from lwaftr._filters.decisions import Budget, Cube, Decisions, tidy

_BLOCK = 0xFFFF  # the bits that `aggregate` takes at a time


def interleave(first: Decisions, first_when: Cube, second: Decisions, second_when: Cube) -> Decisions:
    """One list that acts as each of two in its half of the keys. A rule that both have stands once."""
    position = {rule: at for at, rule in enumerate(first)}
    # A rule that the first list lacks goes to the end of its run, where it parts no shared rules.
    second = [
        rule
        for _, run in groupby(second, key=lambda rule: rule[2])
        for rule in sorted(run, key=lambda rule: position.get(rule, len(first) - 1.5))
    ]
    pairs = [(position[rule], at) for at, rule in enumerate(second) if rule in position]
    merged: Decisions = []
    done_first = done_second = 0
    for in_first, in_second in [*_longest_rising(pairs), (len(first), len(second))]:
        merged += _pinned(second[done_second:in_second], second_when)
        merged += _pinned(first[done_first:in_first], first_when)
        merged += first[in_first : in_first + 1]
        done_first, done_second = in_first + 1, in_second + 1
    # If the defaults differ, they were pinned, and nothing falls through to this one.
    return merged if not merged[-1][1] else [*merged, (0, 0, True)]


def _pinned(rules: Decisions, cube: Cube) -> Decisions:
    return [(value | cube[0], mask | cube[1], verdict) for value, mask, verdict in rules]


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest subsequence whose first members rise, by patience sorting."""
    tops: list[tuple[int, int]] = []
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        pile = bisect_left(tops, (pair[0], 0))
        before[pair] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [pair]
    chain = []
    link = tops[-1] if tops else None
    while link is not None:
        chain.append(link)
        link = before[link]
    return chain[::-1]


def aggregate(rules: Decisions, budget: Budget) -> Decisions:
    """Merges rules of a run that differ in one bit. That saves rows, but adds distinct masks."""
    merged: Decisions = []
    for verdict, run in groupby(rules, key=lambda rule: rule[2]):
        cubes = dict.fromkeys(rule[:2] for rule in run)
        # Lowest bit first, so that consecutive addresses become prefixes.
        varying = 0
        first_with_mask: dict[int, int] = {}
        for value, mask in cubes:
            varying |= value ^ first_with_mask.setdefault(mask, value)
        while varying:
            block = varying & (varying & -varying) * _BLOCK
            varying ^= block
            _merge_within(block, cubes, budget)
        merged += [(value, mask, verdict) for value, mask in cubes]
    return tidy(merged, budget)


def _merge_within(block: int, cubes: dict[Cube, None], budget: Budget) -> None:
    """Only cubes that agree outside the block can merge inside it. Among scattered addresses, few do."""
    budget.spend(4 * len(cubes))
    outside = [(value | block, mask | block) for value, mask in cubes]
    counts = Counter(outside)
    close = {cube: None for cube, rest in zip(cubes, outside, strict=True) if counts[rest] > 1}
    while block and close:
        bit = block & -block
        block ^= bit
        budget.spend(len(close))
        for value, mask in [cube for cube in close if cube[0] & bit]:
            if (value ^ bit, mask) in close:
                for each in (cubes, close):
                    del each[value, mask], each[value ^ bit, mask]
                    each[value ^ bit, mask ^ bit] = None
