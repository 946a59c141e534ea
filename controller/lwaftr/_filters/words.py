"""BPF's 32-bit arithmetic on words whose bits are functions of the key.

A function is a node of a reduced, ordered binary decision diagram, so equal functions are the same
node. A diagram serves one comparison. Whole filters are never held as diagrams: those multiply where
decision lists add.
"""

from lwaftr._filters.decisions import MAX_RULES, Budget, Decisions, TooManyRules, any_of, trim

Word = tuple[int, ...]  # nodes, lowest bit first

BITS = 32
FALSE, TRUE = 0, 1
_MAX_NODES = 100_000
_BOTTOM = (1, 0)


def constant(number: int) -> Word:
    return tuple(number >> bit & 1 for bit in range(BITS))


def number_of(word: Word) -> int | None:
    return None if max(word) > TRUE else sum(node << bit for bit, node in enumerate(word))


class Diagram:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # A node is (level, low, high), and a level is (rank, position in the key).
        self._nodes = [(_BOTTOM, FALSE, FALSE), (_BOTTOM, TRUE, TRUE)]
        self._unique: dict[tuple[tuple[int, int], int, int], int] = {}
        self._choices: dict[tuple[int, int, int], int] = {}
        self._levels: dict[int, tuple[int, int]] = {}

    def variable(self, position: int, significance: int) -> int:
        """A bit of the key. Ordering by significance keeps sums and comparisons of two fields small."""
        return self._node(self._levels.setdefault(position, (-significance, position)), FALSE, TRUE)

    def _node(self, level: tuple[int, int], low: int, high: int) -> int:
        if low == high:
            return low
        node = self._unique.setdefault((level, low, high), len(self._nodes))
        if node == len(self._nodes):
            self._nodes.append((level, low, high))
        return node

    def choose(self, test: int, then: int, otherwise: int) -> int:
        if test <= TRUE:
            return then if test else otherwise
        if then == otherwise:
            return then
        if (then, otherwise) == (TRUE, FALSE):
            return test
        operands = test, then, otherwise
        if operands not in self._choices:
            self._budget.spend(20)
            if len(self._choices) > _MAX_NODES:
                raise TooManyRules
            nodes = [self._nodes[operand] for operand in operands]
            top = min(node[0] for node in nodes)
            halves = (n[1:] if n[0] == top else (o, o) for n, o in zip(nodes, operands, strict=True))
            low, high = map(self.choose, *halves)
            self._choices[operands] = self._node(top, low, high)
        return self._choices[operands]

    def invert(self, node: int) -> int:
        return self.choose(node, FALSE, TRUE)

    def _differ(self, a: int, b: int) -> int:
        return self.choose(a, self.invert(b), b) if a else b

    def bitwise_and(self, a: Word, b: Word) -> Word:
        return tuple(self.choose(x, y, FALSE) for x, y in zip(a, b, strict=True))

    def bitwise_or(self, a: Word, b: Word) -> Word:
        return tuple(self.choose(x, TRUE, y) for x, y in zip(a, b, strict=True))

    def bitwise_xor(self, a: Word, b: Word) -> Word:
        return tuple(map(self._differ, a, b))

    def _select(self, test: int, then: Word, otherwise: Word) -> Word:
        return tuple(self.choose(test, x, y) for x, y in zip(then, otherwise, strict=True))

    def add(self, a: Word, b: Word, carry: int = FALSE) -> Word:
        total = []
        for x, y in zip(a, b, strict=True):
            odd = self._differ(x, y)
            total.append(self._differ(odd, carry))
            carry = self.choose(odd, carry, x)
        return tuple(total)

    def subtract(self, a: Word, b: Word) -> Word:
        return self.add(a, tuple(map(self.invert, b)), TRUE)

    def multiply(self, a: Word, b: Word) -> Word:
        product = constant(0)
        for bit, node in enumerate(b):
            if node != FALSE:
                product = self._select(node, self.add(product, ((FALSE,) * bit + a)[:BITS]), product)
        return product

    def divide(self, a: Word, b: Word) -> tuple[Word, Word]:
        """Quotient and remainder, by long division with one spare bit."""
        divisor, remainder = (*b, FALSE), (FALSE,) * (BITS + 1)
        quotient = []
        for node in reversed(a):
            remainder = (node, *remainder[:BITS])
            quotient.append(fits := self._greater(remainder, divisor, or_equal=True))
            if fits != FALSE:
                remainder = self._select(fits, self.subtract(remainder, divisor), remainder)
        return tuple(reversed(quotient)), remainder[:BITS]

    def shift(self, a: Word, count: Word, *, left: bool) -> Word:
        """As in libpcap's interpreter, a count of 32 or more gives zero."""
        for bit, node in enumerate(count):
            if node != FALSE:
                zeros = (FALSE,) * min(1 << bit, BITS)
                a = self._select(node, (zeros + a)[:BITS] if left else (a + zeros)[-BITS:], a)
        return a

    def _greater(self, a: Word, b: Word, *, or_equal: bool) -> int:
        result = int(or_equal)
        for x, y in zip(a, b, strict=True):
            result = self.choose(self._differ(x, y), x, result)
        return result

    def equal(self, a: Word, b: Word) -> Decisions:
        if (plain := self._plainly_equal(a, b)) is not None:
            return plain
        result = TRUE
        for x, y in zip(a, b, strict=True):
            result = self.choose(self._differ(x, y), FALSE, result)
        return self._decisions(result, prefixes=max(b) <= TRUE or max(a) <= TRUE)

    def exceeds(self, a: Word, b: Word, *, or_equal: bool) -> Decisions:
        result = self._greater(a, b, or_equal=or_equal)
        return self._decisions(result, prefixes=max(b) <= TRUE or max(a) <= TRUE)

    def as_field(self, word: Word) -> tuple[int, int] | None:
        """The shift and the mask, if the word is `key >> shift & mask`."""
        shifts, mask = set(), 0
        for bit, node in enumerate(word):
            if node != FALSE:
                (_, position), low, high = self._nodes[node]
                if (low, high) != (FALSE, TRUE) or position < bit:
                    return None
                shifts.add(position - bit)
                mask |= 1 << bit
        return (shifts.pop(), mask) if len(shifts) == 1 else None

    def _plainly_equal(self, a: Word, b: Word) -> Decisions | None:
        """The common case, in which bits of the key meet a constant."""
        value = mask = 0
        for node, wanted in zip(a, b, strict=True):
            (_, position), low, high = self._nodes[node]
            if wanted > TRUE or (node > TRUE and ((low, high) != (FALSE, TRUE) or mask >> position & 1)):
                return None
            if node > TRUE:
                value, mask = value | wanted << position, mask | 1 << position
            elif node != wanted:
                return any_of(())
        return any_of([(value, mask)])

    def _decisions(self, root: int, *, prefixes: bool) -> Decisions:
        """A short list for a function. Prefixes share masks, but are too many between two fields."""
        # For each node, the rules that must precede a default of deny, and those for one of permit.
        bodies: dict[int, list[Decisions]] = {FALSE: [[], [(0, 0, False)]], TRUE: [[(0, 0, True)], []]}

        def visit(node: int) -> list[Decisions]:
            if node not in bodies:
                (_, position), low, high = self._nodes[node]
                bit = 1 << position
                deny, permit = (
                    _branch(bit, a, b) if prefixes else _branch_loosely(bit, a, b, default=bool(default))
                    for default, (a, b) in enumerate(zip(visit(low), visit(high), strict=True))
                )
                self._budget.spend(len(deny) + len(permit))
                if len(deny) > MAX_RULES:
                    raise TooManyRules
                bodies[node] = [
                    min(deny, [*permit, (0, 0, True)], key=len),
                    min(permit, [*deny, (0, 0, False)], key=len),
                ]
            return bodies[node]

        deny, permit = visit(root)
        return trim(min([*deny, (0, 0, False)], [*permit, (0, 0, True)], key=len))


def _branch(bit: int, low: Decisions, high: Decisions) -> Decisions:
    """The rules for a clear bit, those for a set bit, and then those with which both end."""
    shared = 0
    while shared < min(len(low), len(high)) and low[-1 - shared] == high[-1 - shared]:
        shared += 1
    return [
        *((value, mask | bit, verdict) for value, mask, verdict in low[: len(low) - shared]),
        *((value | bit, mask | bit, verdict) for value, mask, verdict in high[: len(high) - shared]),
        *low[len(low) - shared :],
    ]


def _branch_loosely(bit: int, low: Decisions, high: Decisions, *, default: bool) -> Decisions:
    """If one side of the bit settles the matter, the other side's rules follow without testing it."""
    for side, settled, rest in ((0, low, high), (bit, high, low)):
        _, mask, verdict = settled[0] if settled else (0, 0, default)
        if not mask and len(rest) > 1:
            return [(side, bit, verdict), *rest]
    return _branch(bit, low, high)
