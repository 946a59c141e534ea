"""The syntax of Snabb's files: YANG statements, `key value;` and `key { ... }`.

Softwires go straight into the table. A plain block, with its leaves in any order and layout, is one match of
`_PLAIN_SOFTWIRE`. Any other (quotes, a comment inside, a fault) falls to the general parser, which alone
reports errors, so the fast path can only be right or step aside.
"""

import re
from socket import AF_INET6, inet_pton

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import limits, values, yang_entries
from lwaftr._formats.faults import Faults
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Node, Section

_SPACE = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.S)
_WORD = re.compile(r"""(?:[^\s;{}"'/]++|/(?![/*]))++""")
_QUOTED = re.compile(r""""(?:[^"\\]++|\\.)*+"|'[^']*+'""", re.S)
_ESCAPE = re.compile(r'\\([nt"\\])')
_ESCAPED = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_MODULE_PREFIX = re.compile(r"^(?:snabb-softwire-v[123]|ietf-softwire-br):")
# `(?(n)(?!))` fails when group n is already set, which leaves a repeated leaf to the general parser.
_PLAIN_SOFTWIRE = re.compile(
    r"""\s*+ softwire \s*+ \{ \s*+
    (?: (?: ipv4 \s++ (?(1)(?!)) ([0-9.]++) \s*+ ;
          | psid \s++ (?(2)(?!)) ([0-9]++) \s*+ ;
          | b4-ipv6 \s++ (?(3)(?!)) ([0-9a-fA-F:.]++) \s*+ ;
          | br-address \s++ (?(4)(?!)) ([0-9a-fA-F:.]++) \s*+ ;
          | port-set \s*+ \{ (?(5)(?!)) ([-a-z0-9;\s]++) \}
          | padding \s++ (?(6)(?!)) (0) \s*+ ;
        ) \s*+ )+
    \}""",
    re.X | re.A,
)
_SKIMMED_SOFTWIRES = re.compile(r"""(?:\s*+softwire\s*+\{[^{}"'/]*+\{[^{}"'/]*+\}[^{}"'/]*+\})*+""", re.A)
_TABLE_PATHS = {
    "softwire": ("softwire-config", "binding-table"),
    "binding-entry": ("br-instances", "binding", "bind-instance", "binding-table"),
}
_ADDERS = {"softwire": yang_entries.add_softwire, "binding-entry": yang_entries.add_binding_entry}


def parse(source: Source, whole: bool = False, skim: bool = False) -> tuple[list[Node], BindingTable]:
    """The softwires that stand by themselves, and the other statements. Unless `whole`, a part will do.

    `skim` passes over the plain softwires, in a text that is known to be right.
    """
    for word in () if skim else ("b4-ipv6", "br-ipv6-addr", "psid-map"):
        limits.check_bindings(source.text.count(word), source.name)
    parts = tuple(path[start:] for path in _TABLE_PATHS.values() for start in range(len(path) + 1))
    parser = _Parser(source, (_TABLE_PATHS["softwire"],) if whole else parts, skim)
    with parser.faults:
        return parser.block((), None), parser.table


def _needs_its_table(node: Node) -> bool:
    """As snabb-softwire-v1's softwires do."""
    if node.key != "softwire" or isinstance(node.value, str):
        return False
    return {leaf.key for leaf in node.value} & {"b4-ipv6", "port-set", "br-address"} == {"b4-ipv6"}


class _Parser:
    def __init__(
        self, source: Source, table_paths: tuple[tuple[str, ...], ...] = (), skim: bool = False
    ) -> None:
        self.table, self.faults = BindingTable(), Faults()
        self._table_paths, self._skim = table_paths, skim
        self._source, self._text = source, source.text
        self._at = self._statements = 0
        self._ipv4s, self._brs = values.Memo(values.parse_ipv4), values.Memo(values.parse_ipv6)
        self._psids = values.Memo(yang_entries.parse_psid)
        self._layouts: dict[str, tuple[int, int]] = {}

    def block(self, path: tuple[str, ...], opened_on: int | None) -> list[Node]:
        """The statements up to the closing brace, or up to the end for the file itself."""
        nodes: list[Node] = []
        holds_softwires = path in self._table_paths
        while True:
            self._peek()
            if holds_softwires and self._plain_softwires():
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
            if holds_softwires and node.key in (*_ADDERS, "psid-map"):
                self._statements = statements
            if node.key in _ADDERS and not _needs_its_table(node):
                with self.faults.noting():
                    _ADDERS[node.key](self.table, self._source.name, node)
            else:
                nodes.append(node)

    def _statement(self, path: tuple[str, ...]) -> Node:
        line = self._source.line(self._at)
        self._statements += 1
        limits.check_statements(self._statements, self._source.name, line)
        key = _MODULE_PREFIX.sub("", self._word("a key"))
        if key in _TABLE_PATHS and path not in self._table_paths:
            cause = (
                f"'{key}' belongs in '{'/'.join(_TABLE_PATHS[key])}', not in {values.quote('/'.join(path))}"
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

    def _plain_softwires(self) -> bool:
        """Take plain softwires for as long as they follow one another, and say whether there were any."""
        text, at, match, add = self._text, self._at, _PLAIN_SOFTWIRE.match, self.table.add
        ipv4s, psids, brs, layouts = self._ipv4s, self._psids, self._brs, self._layouts
        new, from_bytes = tuple.__new__, int.from_bytes
        if self._skim and (skimmed := _SKIMMED_SOFTWIRES.match(text, at)):
            at = skimmed.end()
        try:
            while block := match(text, at):
                ipv4, psid, b4, br, port_set, _ = block.groups()
                if not (ipv4 and psid and b4 and br and port_set):
                    break
                length, offset = layouts.get(port_set) or self._learn_layout(port_set)
                b4_address = from_bytes(inet_pton(AF_INET6, b4))
                add(new(Softwire, (ipv4s[ipv4], psids[psid], length, offset, b4_address, brs[br])))
                at = block.end()
        except (InputError, OSError):
            pass
        found, self._at = at > self._at, at
        return found

    def _learn_layout(self, body: str) -> tuple[int, int]:
        nodes = _Parser(Source("", body)).block(("port-set",), None)
        port_set = Section("", Node("port-set", 1, nodes), yang_entries.PORT_SET_KEYS)
        layout = self._layouts[body] = yang_entries.layout(port_set)
        return layout
