"""Combines the comparisons of a whole filter into one decision list, for one layout.

It follows BPF's order of evaluation, and so knows what holds on the way to each comparison. A byte
that the key lacks is a fault only if some frame gets that far: `ip and tcp[30] = 0` is fine on the
IPv6 side.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from lwaftr._domain import InputError
from lwaftr._filters import decisions
from lwaftr._filters.clauses import Clause, Term
from lwaftr._filters.decisions import ALWAYS, NEVER, Budget, Cube, Decisions, conjoin, negate
from lwaftr._filters.flow import Comparison, Conjunction, Unsupported
from lwaftr._filters.key import Layout
from lwaftr._filters.symbolic import Condition, Executor


@dataclass(frozen=True, slots=True)
class _Path:
    """The lists that have permitted a frame so far, last first, and a cube that holds all such frames."""

    cube: Cube = (0, 0)
    last: Decisions | None = None
    before: "_Path | None" = None

    def then(self, rules: Decisions) -> "_Path":
        value, mask = decisions.as_cube(rules) or (0, 0)
        return _Path((self.cube[0] | value, self.cube[1] | mask), rules, self)

    def lists(self) -> Iterator[Decisions]:
        path: _Path | None = self
        while path is not None and path.last is not None:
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

    def run(self, terms: tuple[Term, ...]) -> Decisions:
        return decisions.tidy(self._terms(terms, _Path()), self._budget)

    def _terms(self, terms: tuple[Term, ...], path: _Path) -> Decisions:
        result = ALWAYS
        for is_or, run in groupby(terms, key=lambda term: term.after_or):
            # `a or b` is `not (not a and not b)`.
            parts = [(partial(self._body, term.body), term.negated == is_or) for term in run]
            if is_or:
                result = negate(self._all(negate(result), parts, path))
            else:
                result = self._all(result, parts, path)
        return result

    def _all(self, first: Decisions, parts: Iterable[_Part], path: _Path) -> Decisions:
        lists, count = [first], len(first)
        for evaluate, wanted in parts:
            if lists[-1] == NEVER:
                return NEVER
            path = path.then(lists[-1])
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
            if not self._implies(path, condition):
                raise self._refusal(clause, condition)
        return outcome.decisions

    def _implies(self, path: _Path, condition: Condition) -> bool:
        value, mask = path.cube
        if any(care & mask == care and value & care == bits for bits, care in condition.cubes):
            return True
        reaching = conjoin(list(path.lists()), self._budget)
        return not decisions.gives(reaching, True, (*condition.cubes, *self._layout.impossible), self._budget)

    def _refusal(self, clause: Clause, condition: Condition) -> InputError:
        is_arp = self._layout.selector[0] != 0
        return clause.error(condition.otherwise + (" (in an ARP frame)" if is_arp else ""))
