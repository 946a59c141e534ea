"""From a filter's text to the rows of one table, with the warnings and refusals on the way."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import accumulate

from lwaftr._domain import Extra, FilterSlot, FilterSource
from lwaftr._filters import decisions, libpcap
from lwaftr._filters.arrangement import aggregate, interleave
from lwaftr._filters.clauses import Clause, Expression, parse
from lwaftr._filters.compiled import CompiledFilter, Row
from lwaftr._filters.decisions import ALWAYS, MAX_RULES, NEVER, Budget, Decisions, TooManyRules, TooMuchWork
from lwaftr._filters.evaluation import Evaluation, OutOfReach
from lwaftr._filters.flow import Conjunction, formula_of
from lwaftr._filters.key import ICMPV6, Layout, is_ipv6, key_of, layouts_of

_ARP_REQUEST, _ARP_REPLY = 1, 2
_SOLICITATION, _ADVERTISEMENT = 135, 136


def compile_filter(
    source: FilterSource,
    slot: FilterSlot,
    *,
    capacity: int | None = None,
    frame_length: bool = True,
    next_hop_by_ip: bool = False,
    deep: bool = True,
) -> CompiledFilter:
    """Rows that give unoptimised libpcap's verdict on every frame that can reach the slot, or InputError.

    `capacity` is the rows of one bank. `frame_length` says whether the target knows a frame's length, and
    `next_hop_by_ip` whether this side needs ARP or NDP to find its next hop. `deep` says whether the
    target has the stage `deep-filters`. A filter that can do without it does, and so has the same rows on
    every target.
    """
    expression = parse(source)
    if not expression.terms:
        return CompiledFilter(source, slot)
    attempt = partial(_rows, expression, _formulas(expression), slot, capacity, frame_length, next_hop_by_ip)
    try:
        return CompiledFilter(source, slot, *attempt(layouts_of(slot)))
    except OutOfReach as shallow:
        try:
            compiled = CompiledFilter(source, slot, *attempt(layouts_of(slot, deep=True)))
        except OutOfReach as error:
            # The deep layouts know fewer fields by name.
            cause = shallow if error.clause is shallow.clause else error
            raise cause.clause.error(cause.reason) from None
        if not deep:
            reason = f"{shallow.reason}: it needs the stage `{Extra.DEEP_FILTERS}`, which this target lacks"
            raise shallow.clause.error(reason) from None
        return compiled


def _rows(
    expression: Expression,
    formulas: Callable[[str], Conjunction],
    slot: FilterSlot,
    capacity: int | None,
    frame_length: bool,
    next_hop_by_ip: bool,
    layouts: tuple[Layout, ...],
) -> tuple[tuple[Row, ...], tuple[str, ...]]:
    """The rows, and the warnings."""
    budget = Budget()
    evaluations = [Evaluation(formulas, layout, frame_length, budget) for layout in layouts]
    warnings = list(expression.warnings)
    try:
        lists = []
        for layout, evaluation in zip(layouts, evaluations, strict=True):
            rules = evaluation.run(expression.terms)
            if not decisions.gives(rules, True, layout.impossible, budget):
                rules = NEVER
            elif not decisions.gives(rules, False, layout.impossible, budget):
                rules = ALWAYS
            lists.append(rules)
        if all(rules == NEVER for rules in lists):
            warnings.append("the filter rejects every packet")
        else:
            if lists[0] == NEVER:
                warnings.append("the filter rejects every IPv4 packet, and passes only ARP")
            if next_hop_by_ip:
                warnings += _neighbour_warnings(slot, lists[-1], budget)
        if len(lists) == 2:
            rules = interleave(lists[0], layouts[0].selector, lists[1], layouts[1].selector)
            rules = decisions.tidy(rules, budget)
        if capacity is not None and len(_without_miss(rules)) > capacity:
            rules = aggregate(rules, budget)
    except (TooManyRules, TooMuchWork, RecursionError) as error:
        clause = next((e.unfinished for e in evaluations if e.unfinished), None)
        reason = (
            f"needs more than {MAX_RULES:,} rows" if isinstance(error, TooManyRules) else "is too complex"
        )
        if clause is not None:
            raise clause.error(f"cannot be compiled: with it the filter {reason}") from None
        raise _dearest(expression, evaluations, MAX_RULES).error(
            f"cannot be combined with the others: the filter {reason}"
        ) from None

    key = key_of(slot)
    rows = tuple(Row(tuple(key.split(value, mask)), permit) for value, mask, permit in _without_miss(rules))
    if capacity is not None and len(rows) > capacity:
        raise _dearest(expression, evaluations, capacity).error(
            f"does not fit: the filter needs {len(rows):,} rows, and the {slot} table holds {capacity:,}"
        )
    return rows, tuple(warnings)


def _formulas(expression: Expression) -> Callable[[str], Conjunction]:
    """libpcap checks every clause at once. A formula is made on first use, which a refusal may forestall."""
    first_with_text: dict[str, Clause] = {}
    for clause in expression.clauses:
        first_with_text.setdefault(clause.text, clause)
    clauses = list(first_with_text.values())
    try:
        programs = libpcap.compile_all(list(first_with_text))
    except libpcap.Rejected as error:
        raise clauses[error.index].error(error.reason) from None
    program_of = dict(zip(first_with_text, programs, strict=True))
    return cache(lambda text: formula_of(program_of[text]))


def _without_miss(rules: Decisions) -> Decisions:
    return rules[:-1] if rules[-1][2] else rules


def _dearest(expression: Expression, evaluations: list[Evaluation], capacity: int) -> Clause:
    """The clause at which the rows run out, counting each by itself, or else the one that takes most."""
    sizes: Counter[Clause] = Counter()
    for evaluation in evaluations:
        sizes |= Counter(evaluation.rules_of)
    clauses = expression.clauses
    totals = accumulate(sizes[clause] for clause in clauses)
    over = (clause for clause, total in zip(clauses, totals, strict=True) if total > capacity)
    return next(over, None) or max(clauses, key=lambda clause: sizes[clause])


def _neighbour_warnings(slot: FilterSlot, rules: Decisions, budget: Budget) -> Iterator[str]:
    """Warns if no question or no answer of ARP or NDP can pass, whatever its addresses."""
    key = key_of(slot)
    if is_ipv6(slot):
        remedy = "icmp6"
        messages = {
            f"neighbour {name}": key.cube(
                next_header=ICMPV6, hop_limit=255, payload=(kind << 24, 0xFFFF_0000)
            )
            for name, kind in (("solicitation", _SOLICITATION), ("advertisement", _ADVERTISEMENT))
        }
    else:
        remedy = "arp"
        messages = {
            f"ARP {name}": key.cube(arp_operation=kind)
            for name, kind in (("request", _ARP_REQUEST), ("reply", _ARP_REPLY))
        }
    blocked = []
    for name, cube in messages.items():
        passing = decisions.conjoin([decisions.any_of([cube]), rules], budget)
        if not decisions.gives(passing, True, layouts_of(slot)[-1].impossible, budget):
            blocked.append(name)
    if blocked:
        yield (
            f"the filter blocks every {' and '.join(blocked)}, which the lwAFTR and its next hop need "
            f"to find each other; end it with `or {remedy}`, unless both have each other's MAC address"
        )
