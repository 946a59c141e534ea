"""Finds the clauses of a filter, so that libpcap can compile them one at a time.

BPF keeps no positions, and libpcap's time grows with the square of an expression's length. Clause by
clause, a fault has a place and the time is linear. Only `and`, `or`, `not` and their parentheses are
read here, as libpcap's grammar has them: `and` and `or` rank equally and group from the left, and a
bare value takes the qualifiers of the clause before it, as in `src host A or B`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lwaftr._domain import FilterSource, InputError
from lwaftr._filters.dialect import respelt, with_names
from lwaftr._filters.lexer import LINKS, Kind, Token, tokenize

MAX_CLAUSES = 10_000
MAX_CLAUSE_TOKENS = 2_000
MAX_NESTING = 64
_QUOTED_CHARACTERS = 100

# These move the offsets of all that follows them, so a filter that has one is a single clause.
_ENCAPSULATIONS = {"vlan", "mpls", "pppoes", "geneve"}
_QUALIFIERS = (Kind.PROTOCOL, Kind.DIRECTION, Kind.TYPE)
_BARE = (Kind.VALUE, Kind.NAME, Kind.MASK, Kind.NOT, Kind.AND, Kind.OR, Kind.OPEN, Kind.CLOSE)
_STARTS = (*_QUALIFIERS, Kind.PRIMITIVE, Kind.NOT, Kind.OPEN)
_HAVE_PORTS = {"tcp", "udp", "sctp"}
_HAVE_NO_HOSTS = {*_HAVE_PORTS, "icmp", "icmp6", "igmp", "pim", "vrrp", "ah", "esp"}
_HAVE_GROUPS = {"broadcast": {*LINKS, "ip"}, "multicast": {*LINKS, "ip", "ip6"}}
_REFUSED_WORDS = {
    "protochain": "walks a chain of headers, which an ACL cannot do; use `proto`",
    "gateway": "needs a host name, and names are not looked up; use `ether host` and `host`",
    **dict.fromkeys(
        ("inbound", "outbound", "ifindex"),
        "tests what is not in the frame; each side and direction has a filter of its own",
    ),
}


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    file: str | None
    line: int

    def error(self, reason: str) -> InputError:
        return InputError(f"filter clause {_quoted(self.text)} {reason}", self.file, self.line)


@dataclass(frozen=True, slots=True)
class Term:
    after_or: bool
    negated: bool
    body: "Clause | tuple[Term, ...]"


@dataclass(frozen=True, slots=True)
class Expression:
    terms: tuple[Term, ...]
    clauses: tuple[Clause, ...]
    warnings: tuple[str, ...]
    pflang: str  # the whole on one line, with its clauses joined, as libpcap takes it


def parse(source: FilterSource) -> Expression:
    parser = _Parser(source)
    named = list(with_names(tokenize(source)))
    tokens = list(respelt(list(parser.join(named))))
    parser.check_nesting(tokens)
    terms = parser.terms(tokens, []) if tokens else ()
    if shifting := next((token for token in tokens if token.text in _ENCAPSULATIONS), None):
        if len(tokens) > MAX_CLAUSE_TOKENS:
            reason = f"limits the whole filter to {MAX_CLAUSE_TOKENS:,} words and signs"
            raise parser.clause([shifting]).error(reason)
        parser.clauses = [parser.clause(tokens)]
        terms = (Term(False, False, parser.clauses[0]),)
        if shifting.text == "vlan":
            parser.warnings.append(
                "`vlan` never matches, because a filter sees the frame without its tag, "
                "and it makes the clauses after it read four bytes further on"
            )
    return Expression(terms, tuple(parser.clauses), tuple(parser.warnings), _text(tokens))


class _Parser:
    def __init__(self, source: FilterSource) -> None:
        self._file = source.file
        self.clauses: list[Clause] = []
        self.warnings: list[str] = []

    def clause(self, tokens: list[Token]) -> Clause:
        return Clause(_text(tokens), self._file, tokens[0].line)

    def join(self, tokens: list[Token]) -> Iterator[Token]:
        """Puts `and` between clauses that merely follow one another, where libpcap would see an error."""
        yield from tokens[:1]
        for at, (last, token) in enumerate(pairwise(tokens), 1):
            if token.kind in _STARTS and _ends_clause(last):
                if last.kind is not Kind.PROTOCOL or not _qualifies(last, tokens[at : at + 2]):
                    yield Token(Kind.AND, "and", token.line, True)
                    token = token._replace(spaced=True)
                elif last.line != token.line:
                    self.warnings.append(
                        f"`{last.text}` on line {last.line} and `{token.text}` on line {token.line} are read "
                        "as one clause; write `and` between them if they are two"
                    )
            yield token

    def check_nesting(self, tokens: list[Token]) -> None:
        opened: list[int] = []
        for at, token in enumerate(tokens):
            if token.text in ("(", "["):
                opened.append(at)
                if len(opened) > MAX_NESTING:
                    raise self._near(tokens, at).error(f"is nested deeper than the limit of {MAX_NESTING}")
            elif token.text in (")", "]") and (
                not opened or tokens[opened.pop()].text + token.text not in "()[]"
            ):
                raise self._near(tokens, at).error(f"has a `{token.text}` that closes nothing")
        if opened:
            raise self._near(tokens, opened[-1]).error(
                f"has a `{tokens[opened[-1]].text}` that is never closed"
            )

    def _near(self, tokens: list[Token], at: int) -> Clause:
        return self.clause(
            [token for token in tokens[max(0, at - 8) : at + 9] if token.line == tokens[at].line]
        )

    def terms(self, tokens: list[Token], qualifiers: list[Token]) -> tuple[Term, ...]:
        terms = []
        joints = [at for at in _outermost(tokens) if tokens[at].kind in (Kind.AND, Kind.OR)]
        for before, after in pairwise([-1, *joints, len(tokens)]):
            if before + 1 == after:
                at = max(before, 0)
                raise self._near(tokens, at).error(f"lacks something to test beside `{tokens[at].text}`")
            negated, body, qualifiers = self._term(tokens[before + 1 : after], qualifiers)
            terms.append(Term(before >= 0 and tokens[before].kind is Kind.OR, negated, body))
        return tuple(terms)

    def _term(
        self, tokens: list[Token], inherited: list[Token]
    ) -> tuple[bool, Clause | tuple[Term, ...], list[Token]]:
        """Whether a term is negated, its body, and the qualifiers that it hands on."""
        nots = _leading(tokens, Kind.NOT)
        body = tokens[nots:]
        count = _leading(body, *_QUALIFIERS)
        if count == len(body) or any(token.kind not in _BARE for token in body[count:]):
            if _is_group(body):
                return nots % 2 == 1, self.terms(body[1:-1], []), inherited
            return nots % 2 == 1, self._add(body or tokens, []), []
        qualifiers = body[:count] or inherited
        inner_nots = _leading(body[count:], Kind.NOT)
        value = body[count + inner_nots :]
        negated = (nots + inner_nots) % 2 == 1
        if _is_group(value):
            return negated, self.terms(value[1:-1], qualifiers), qualifiers
        if not value:
            return negated, self._add(tokens, []), []
        whole = [token._replace(line=value[0].line) for token in qualifiers]
        return (
            negated,
            self._add([*whole, value[0]._replace(spaced=True), *value[1:]], qualifiers),
            qualifiers,
        )

    def _add(self, tokens: list[Token], qualifiers: list[Token]) -> Clause:
        clause = self.clause(tokens)
        if len(self.clauses) == MAX_CLAUSES:
            raise clause.error(f"is past the limit of {MAX_CLAUSES:,} clauses")
        if len(tokens) > MAX_CLAUSE_TOKENS:
            raise clause.error(f"is over the limit of {MAX_CLAUSE_TOKENS:,} words and signs")
        for token in tokens:
            if token.text in _REFUSED_WORDS:
                raise clause.error(_REFUSED_WORDS[token.text])
        name = next((token.text for token in tokens if token.kind is Kind.NAME), None)
        if name is not None and not (qualifiers and qualifiers[-1].text in ("port", "portrange", "proto")):
            if qualifiers and qualifiers[-1].kind is not Kind.PROTOCOL:
                raise clause.error(
                    f"has {_quoted(name)}, which is not an address; host names are not looked up"
                )
            raise clause.error(f"has {_quoted(name)}, which is not a word of pflang")
        self.clauses.append(clause)
        return clause


def _quoted(text: str) -> str:
    return f"`{text}`" if len(text) <= _QUOTED_CHARACTERS else f"`{text[:_QUOTED_CHARACTERS]}...`"


def _text(tokens: list[Token]) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).strip()


def _ends_clause(token: Token) -> bool:
    if token.kind is Kind.PRIMITIVE:
        return token.text not in ("less", "greater", "byte", "ifindex")
    return token.kind in (Kind.VALUE, Kind.NAME, Kind.CLOSE, Kind.PROTOCOL) or token.text == "]"


def _qualifies(protocol: Token, following: list[Token]) -> bool:
    """Is the protocol part of the clause that follows, as in `tcp src port 80` but not `tcp host A`?"""
    if following[0].kind not in (Kind.DIRECTION, Kind.TYPE):
        return protocol.text in _HAVE_GROUPS.get(following[0].text, ())
    subject = following[-1] if following[0].kind is Kind.DIRECTION else following[0]
    if subject.text in ("port", "portrange"):
        return protocol.text in _HAVE_PORTS
    if subject.text == "proto" and protocol.text in ("arp", "rarp"):
        return False
    return protocol.text not in _HAVE_NO_HOSTS


def _leading(tokens: list[Token], *kinds: Kind) -> int:
    return next((at for at, token in enumerate(tokens) if token.kind not in kinds), len(tokens))


def _outermost(tokens: list[Token]) -> Iterator[int]:
    """The positions after which no bracket is open."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        if not depth:
            yield at


def _is_group(tokens: list[Token]) -> bool:
    return len(tokens) > 2 and tokens[0].kind is Kind.OPEN and next(_outermost(tokens)) == len(tokens) - 1
