"""The syntax of Snabb's files: YANG statements, `key value;` and `key { ... }`.

Softwires go straight into the table. A plain block, with its leaves in any order and layout, is one match of
`_PLAIN`. Any other (quotes, a comment inside, a fault) falls to the general parser, which alone
reports errors, so the fast path can only be right or step aside. A program writes all its blocks alike, so
those that follow a plain block and differ from it only in their values are taken a chunk at a time.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from socket import AF_INET6, inet_pton

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import limits, values, yang_entries
from lwaftr._formats.faults import Faults
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Node, Section
from lwaftr._formats.yang_entries import ADDERS, PART_PATHS, TABLE_PATHS

_SPACE = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.S)
_WORD = re.compile(r"""(?:[^\s;{}"'/]++|/(?![/*]))++""")
_QUOTED = re.compile(r""""(?:[^"\\]++|\\.)*+"|'[^']*+'""", re.S)
_ESCAPE = re.compile(r'\\([nt"\\])')
_ESCAPED = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_MODULE_PREFIX = re.compile(r"^(?:snabb-softwire-v[123]|ietf-softwire-br):")
# `(?(n)(?!))` fails when group n is already set, which leaves a repeated leaf to the general parser.
_PLAIN_BODIES = {
    "softwire": r"""ipv4 \s++ (?(1)(?!)) ([0-9.]++) \s*+ ;
          | psid \s++ (?(2)(?!)) ([0-9]++) \s*+ ;
          | b4-ipv6 \s++ (?(3)(?!)) ([0-9a-fA-F:.]++) \s*+ ;
          | br-address \s++ (?(4)(?!)) ([0-9a-fA-F:.]++) \s*+ ;
          | port-set \s*+ \{ (?(5)(?!)) ([-a-z0-9;\s]++) \}
          | padding \s++ (?(6)(?!)) (0) \s*+ ;""",
    "binding-entry": r"""binding-ipv4-addr \s++ (?(1)(?!)) ([0-9.]++) \s*+ ;
          | binding-ipv6info \s++ (?(2)(?!)) ([0-9a-fA-F:.]++) \s*+ ;
          | br-ipv6-addr \s++ (?(3)(?!)) ([0-9a-fA-F:.]++) \s*+ ;
          | port-set \s*+ \{ (?(4)(?!)) ([-a-z0-9;\s]++) \}""",
}
# By the list's name, and whether its entries stand without that name.
_PLAIN = {
    (key, bare): re.compile(
        rf"\s*+ {'' if bare else key} \s*+ \{{ \s*+ (?:(?:{body}) \s*+)+ \}}", re.X | re.A
    )
    for key, body in _PLAIN_BODIES.items()
    for bare in (False, True)
}
_SKIMMED_SOFTWIRES = re.compile(r"""(?:\s*+softwire\s*+\{[^{}"'/]*+\{[^{}"'/]*+\}[^{}"'/]*+\})*+""", re.A)

# Thrice as quick, for a stretch without comments or quotes.
_SKIMMED_BARELY = re.compile(r"(?:\s*+softwire \{[^{]*+(?<=port-set )\{[^}]*+\}[^}]*+\})++", re.A)
_CHUNK, _LONGEST_MODEL = 1 << 18, 1000
# What the groups of a plain softwire match: ipv4, psid, b4-ipv6, br-address and the body of port-set.
_VALUES = ("([0-9.]++)", "([0-9]++)", "([0-9a-fA-F:.]++)", "([0-9a-fA-F:.]++)", r"([-a-z0-9;\s]++)")


def parse(source: Source, whole: bool = False, skim: bool = False) -> tuple[list[Node], BindingTable]:
    """The softwires that stand by themselves, and the other statements. Unless `whole`, a part will do.

    `skim` passes over the plain softwires, in a text that is known to be right.
    """
    if not skim:
        _check_count(source)
    parser = _Parser(source, (TABLE_PATHS["softwire"],) if whole else PART_PATHS, skim)
    with parser.faults:
        return parser.block((), None), parser.table


def parse_part(source: Source, path: tuple[str, ...], is_list: bool) -> tuple[list[Node], BindingTable]:
    """What stands inside the block at `path`, or else the entries of the list there: `{ ... } { ... }`."""
    _check_count(source)
    parser = _Parser(source, tuple(TABLE_PATHS.values()))
    with parser.faults:
        return parser.entries(path) if is_list else parser.block(path, None), parser.table


def parse_leaf(source: Source, key: str) -> str:
    return _Parser(source).leaf(key)


def _check_count(source: Source) -> None:
    for word in ("b4-ipv6", "br-ipv6-addr", "psid-map"):
        limits.check_bindings(source.text.count(word), source.name)


def _needs_its_table(node: Node) -> bool:
    """As snabb-softwire-v1's softwires do."""
    if node.key != "softwire" or isinstance(node.value, str):
        return False
    return {leaf.key for leaf in node.value} & {"b4-ipv6", "port-set", "br-address"} == {"b4-ipv6"}


def _skimmed(text: str, at: int) -> int:
    while all(text.find(mark, at, at + _CHUNK) < 0 for mark in "/\"'") and (
        skimmed := _SKIMMED_BARELY.match(text, at, at + _CHUNK)
    ):
        at = skimmed.end()
    return skimmed.end() if (skimmed := _SKIMMED_SOFTWIRES.match(text, at)) else at


def _cells(model: re.Match[str], text: str) -> tuple[list[list[str]], int]:
    """The five values, as columns, of the softwires like `model` that `text` begins with, and their end."""
    order = sorted(range(1, 6), key=model.start)
    pattern, at = "", model.start()
    for group in order:
        pattern += re.escape(model.string[at : model.start(group)]) + _VALUES[group - 1]
        at = model.end(group)
    # Each match gives seven items: the empty text before it, five values, and the rest if it is no softwire.
    items = re.split(pattern + re.escape(model.string[at : model.end()]) + "|(.+)", text, flags=re.A | re.S)
    rest = items[-2] if text else None
    items = items[: -8 if rest else -1]
    return [items[1 + order.index(group) :: 7] for group in range(1, 6)], len(text) - len(rest or "")


def _each(convert: Callable[[str], bytes], texts: list[str]) -> Iterator[bytes]:
    return map({text: convert(text) for text in set(texts)}.__getitem__, texts)


class _Parser:
    def __init__(
        self, source: Source, table_paths: tuple[tuple[str, ...], ...] = (), skim: bool = False
    ) -> None:
        self.table, self.faults = BindingTable(), Faults()
        self._table_paths, self._skim = table_paths, skim
        self._source, self._text = source, source.text
        self._at = self._statements = self._next_chunk = 0
        self._ipv4s, self._brs = values.Memo(values.parse_ipv4), values.Memo(values.parse_ipv6)
        self._psids = values.Memo(yang_entries.parse_psid)
        self._layouts: dict[str, tuple[int, int]] = {}
        self._port_sets: dict[str, tuple[int, int, int]] = {}

    def block(self, path: tuple[str, ...], opened_on: int | None) -> list[Node]:
        """The statements up to the closing brace, or up to the end for the file itself."""
        nodes: list[Node] = []
        holds_softwires = path in self._table_paths
        while True:
            self._peek()
            if holds_softwires and (self._plain_softwires() or self._plain_binding_entries()):
                continue
            match self._peek():
                case "" if opened_on is None:
                    return nodes
                case "":
                    cause = f"the file ends before the '}}' that closes {values.quote(path[-1])}"
                    raise InputError(cause, self._source.name, opened_on)
                case "}" if opened_on is not None:
                    self._at += 1
                    return nodes
            statements = self._statements
            node = self._statement(path)
            if holds_softwires and node.key in (*ADDERS, "psid-map"):
                self._statements = statements
            if node.key in ADDERS and not _needs_its_table(node):
                with self.faults.noting():
                    ADDERS[node.key](self.table, self._source.name, node)
            else:
                nodes.append(node)

    def entries(self, path: tuple[str, ...]) -> list[Node]:
        nodes: list[Node] = []
        key = path[-1]
        plain = {"softwire": self._plain_softwires, "binding-entry": self._plain_binding_entries}.get(key)
        while self._peek():
            if plain and plain(bare=True):
                continue
            line, statements = self._source.line(self._at), self._statements
            if self._peek() != "{":
                raise InputError(f"expected '{{', which begins each {key}", self._source.name, line)
            self._at += 1
            node = Node(key, line, self.block(path, line))
            if plain:
                self._statements = statements
                with self.faults.noting():
                    ADDERS[key](self.table, self._source.name, node)
            else:
                limits.check_statements(len(nodes), self._source.name, line)
                nodes.append(node)
        return nodes

    def leaf(self, key: str) -> str:
        value = self._value(key)
        if self._peek():
            cause = f"{key} takes one value, with no ';': put a text that has spaces in quotes of its own"
            raise self._source.error(cause, self._at)
        return value

    def _statement(self, path: tuple[str, ...]) -> Node:
        line = self._source.line(self._at)
        self._statements += 1
        limits.check_statements(self._statements, self._source.name, line)
        key = _MODULE_PREFIX.sub("", self._word("a key"))
        if key in TABLE_PATHS and path not in self._table_paths:
            cause = (
                f"'{key}' belongs in '{'/'.join(TABLE_PATHS[key])}', not in {values.quote('/'.join(path))}"
            )
            raise InputError(cause, self._source.name, line)
        head = []
        if key == "binding-entry" and self._peek() != "{":
            head.append(Node("binding-ipv6info", line, self._value(key)))
            if self._peek() != "{":
                raise InputError("expected '{' after 'binding-entry' and its key", self._source.name, line)
        if self._peek() == "{":
            self._at += 1
            limits.check_depth(len(path) + 1, self._source.name, line)
            return Node(key, line, head + self.block((*path, key), line))
        line = self._source.line(self._at)
        value = self._value(key)
        end = self._at
        if self._peek() != ";":
            raise self._source.error(f"expected ';' after {values.quote(f'{key} {value}')}", end)
        self._at += 1
        return Node(key, line, value)

    def _value(self, key: str) -> str:
        return (
            self._string() if self._peek() in ('"', "'") else self._word(f"a value for {values.quote(key)}")
        )

    def _peek(self) -> str:
        """Skip spaces and comments, and return the next character."""
        space = _SPACE.match(self._text, self._at)
        assert space
        self._at = space.end()
        if self._text.startswith("/*", self._at):
            raise self._source.error("the comment is never closed", self._at)
        return self._text[self._at : self._at + 1]

    def _word(self, wanted: str) -> str:
        word = _WORD.match(self._text, self._at)
        if not word:
            found = repr(self._peek()) if self._peek() else "the end of the file"
            raise self._source.error(f"expected {wanted}, found {found}", self._at)
        if word[0].startswith("#") and wanted == "a key":
            raise self._source.error("comments start with // in this format, not with #", self._at)
        self._at = word.end()
        return word[0]

    def _string(self) -> str:
        parts = []
        while True:
            quoted = _QUOTED.match(self._text, self._at)
            if not quoted:
                opened = self._peek() in ('"', "'")
                cause = "the string is never closed" if opened else "expected a quoted string after '+'"
                raise self._source.error(cause, self._at)
            body = quoted[0][1:-1]
            parts.append(_ESCAPE.sub(lambda m: _ESCAPED[m[1]], body) if quoted[0][0] == '"' else body)
            self._at = quoted.end()
            if self._peek() != "+":
                self._at = quoted.end()
                return "".join(parts)
            self._at += 1
            self._peek()

    def _plain_softwires(self, bare: bool = False) -> bool:
        """Take plain softwires for as long as they follow one another, and say whether there were any."""
        text, at, match, add = self._text, self._at, _PLAIN["softwire", bare].match, self.table.add
        ipv4s, psids, brs, layouts = self._ipv4s, self._psids, self._brs, self._layouts
        new, from_bytes = tuple.__new__, int.from_bytes
        if self._skim:
            at = _skimmed(text, at)
        try:
            while block := match(text, at):
                ipv4, psid, b4, br, port_set, _ = block.groups()
                if not (ipv4 and psid and b4 and br and port_set):
                    break
                length, offset = layouts.get(port_set) or self._learn_layout(port_set)
                b4_address = from_bytes(inet_pton(AF_INET6, b4))
                add(new(Softwire, (ipv4s[ipv4], psids[psid], length, offset, b4_address, brs[br])))
                at = block.end()
                if at >= self._next_chunk and at - block.start() <= _LONGEST_MODEL:
                    at = self._softwires_like(block)
        except (InputError, OSError):
            pass
        found, self._at = at > self._at, at
        return found

    def _softwires_like(self, model: re.Match[str]) -> int:
        """Take those that follow `model`, within one chunk and up to any fault. Returns where they end."""
        at, before = model.end(), len(self.table)
        self._next_chunk = at + _CHUNK
        (ipv4s, psids, b4s, brs, port_sets), length = _cells(model, self._text[at : self._next_chunk])
        try:
            fields = zip(
                _each(lambda text: self._ipv4s[text].to_bytes(4), ipv4s),
                _each(lambda text: self._psids[text].to_bytes(2), psids),
                _each(lambda body: bytes(self._layouts.get(body) or self._learn_layout(body)), port_sets),
                map(inet_pton, repeat(AF_INET6), b4s),
                _each(lambda text: self._brs[text].to_bytes(16), brs),
                strict=True,
            )
            self.table.add_records(b"".join(chain.from_iterable(fields)))
        except (InputError, OSError):
            for _ in range(len(self.table) - before):
                block = model.re.match(self._text, at)
                assert block
                at = block.end()
            return at
        return at + length

    def _plain_binding_entries(self, bare: bool = False) -> bool:
        at, match = self._at, _PLAIN["binding-entry", bare].match
        with contextlib.suppress(InputError):
            while (block := match(self._text, at)) and all(block.groups()):
                ipv4, b4, br, body = block.groups()
                port_set = self._port_sets.get(body) or self._learn_port_set(body)
                self.table.add(Softwire(self._ipv4s[ipv4], *port_set, values.parse_ipv6(b4), self._brs[br]))
                at = block.end()
        found, self._at = at > self._at, at
        return found

    def _learn_port_set(self, body: str) -> tuple[int, int, int]:
        nodes = _Parser(Source("", body)).block(("port-set",), None)
        port_set = Section("", Node("port-set", 1, nodes), yang_entries.IETF_PORT_SET_KEYS)
        return self._port_sets.setdefault(body, yang_entries.ietf_port_set(port_set))

    def _learn_layout(self, body: str) -> tuple[int, int]:
        nodes = _Parser(Source("", body)).block(("port-set",), None)
        port_set = Section("", Node("port-set", 1, nodes), yang_entries.PORT_SET_KEYS)
        layout = self._layouts[body] = yang_entries.layout(port_set)
        return layout
