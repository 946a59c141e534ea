"""Combines the comparisons of a whole filter into one decision list, for one layout.

It follows BPF's order of evaluation, and so knows what holds on the way to each comparison. A byte
that the key lacks is a fault only if some frame gets that far: `ip and tcp[30] = 0` is fine on the
IPv6 side. Likewise a frame that is too short for a comparison is rejected only if it gets that far.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from lwaftr._filters import decisions
from lwaftr._filters.clauses import Clause, Term
from lwaftr._filters.decisions import ALWAYS, NEVER, Budget, Cube, Decisions, conjoin, negate
from lwaftr._filters.flow import Comparison, Conjunction, Unsupported
from lwaftr._filters.key import Layout
from lwaftr._filters.symbolic import Condition, Executor, TooShort


class OutOfReach(Exception):
    """A clause that these layouts cannot serve, and why."""

    def __init__(self, clause: Clause, reason: str) -> None:
        super().__init__(reason)
        self.clause, self.reason = clause, reason


@dataclass(frozen=True, slots=True)
class _Path:
    """The lists that have permitted a frame so far, last first, and a cube that holds all such frames."""

    cube: Cube = (0, 0)
    last: Decisions | None = None
    before: "_Path | None" = None
    required: bool = False  # a frame that `last` denies fails the whole filter

    def then(self, rules: Decisions, required: bool) -> "_Path":
        value, mask = decisions.as_cube(rules) or (0, 0)
        return _Path((self.cube[0] | value, self.cube[1] | mask), rules, self, required)

    def lists(self, with_required: bool = True) -> Iterator[Decisions]:
        path: _Path | None = self
        while path is not None and path.last is not None and (with_required or not path.required):
            yield path.last
            path = path.before


_Part = tuple[Callable[[_Path], Decisions], bool]  # how to get a list, and the verdict that is wanted of it


class Evaluation:
    def __init__(
        self, formulas: Callable[[str], Conjunction], layout: Layout, frame_length: bool, budget: Budget
    ) -> None:
        self._formulas, self._layout, self._budget = formulas, layout, budget
        self._executor = Executor(layout, frame_length, budget)
        self.rules_of: dict[Clause, int] = {}
        self.unfinished: Clause | None = None
        self._cut_off: list[Decisions] = []
        self._cut_off_whole: set[tuple[Cube, TooShort]] = set()

    def run(self, terms: tuple[Term, ...]) -> Decisions:
        rules = self._terms(terms, _Path(), outermost=True)
        if self._cut_off:
            rules = conjoin([*map(negate, self._cut_off), rules], self._budget)
        return decisions.tidy(rules, self._budget)

    def _terms(self, terms: tuple[Term, ...], path: _Path, outermost: bool = False) -> Decisions:
        result = ALWAYS
        runs = [(is_or, list(run)) for is_or, run in groupby(terms, key=lambda term: term.after_or)]
        for is_or, run in runs:
            # `a or b` is `not (not a and not b)`.
            parts = [(partial(self._body, term.body), term.negated == is_or) for term in run]
            if is_or:
                result = negate(self._all(negate(result), parts, path))
            else:
                result = self._all(result, parts, path, required=outermost and run is runs[-1][1])
        return result

    def _all(
        self, first: Decisions, parts: Iterable[_Part], path: _Path, required: bool = False
    ) -> Decisions:
        lists, count = [first], len(first)
        for evaluate, wanted in parts:
            if lists[-1] == NEVER:
                return NEVER
            path = path.then(lists[-1], required)
            rules = evaluate(path)
            lists.append(rules if wanted else negate(rules))
            if (count := count + len(rules) - 1) > decisions.MAX_RULES:
                raise decisions.TooManyRules
        return conjoin(lists, self._budget)

    def _body(self, body: Clause | tuple[Term, ...], path: _Path) -> Decisions:
        if not isinstance(body, Clause):
            return self._terms(body, path)
        try:
            formula = self._formulas(body.text)
        except Unsupported as error:
            raise body.error(str(error)) from None
        self.unfinished = body
        rules = self._formula(body, formula, path)
        self.unfinished = None
        self.rules_of[body] = len(rules) - 1
        return rules

    def _formula(self, clause: Clause, formula: Comparison | Conjunction, path: _Path) -> Decisions:
        if isinstance(formula, Conjunction):
            parts = ((partial(self._formula, clause, part), wanted) for part, wanted in formula.parts)
            return self._all(ALWAYS, parts, path)
        outcome = self._executor.outcome(formula)
        for condition in outcome.conditions:
            if isinstance(condition, TooShort):
                self._reject(path, condition)
            elif not self._implies(path, condition):
                is_arp = self._layout.selector[0] != 0
                raise OutOfReach(clause, condition.otherwise + (" (in an ARP frame)" if is_arp else ""))
        return outcome.decisions

    def _reject(self, path: _Path, short: TooShort) -> None:
        """Notes the short frames that get this far. Those that are rejected anyway may be among them."""
        if (path.cube, short) in self._cut_off_whole:
            return
        lists = list(path.lists(with_required=False))
        if all(rules == ALWAYS or decisions.as_cube(rules) for rules in lists):
            self._cut_off_whole.add((path.cube, short))
        lists += decisions.any_of([path.cube]), decisions.any_of(short.cubes)
        reaching = conjoin(lists, self._budget)
        if decisions.gives(reaching, True, self._layout.impossible, self._budget):
            self._cut_off.append(reaching)

    def _implies(self, path: _Path, condition: Condition) -> bool:
        value, mask = path.cube
        if any(care & mask == care and value & care == bits for bits, care in condition.cubes):
            return True
        reaching = conjoin(list(path.lists()), self._budget)
        return not decisions.gives(reaching, True, (*condition.cubes, *self._layout.impossible), self._budget)
