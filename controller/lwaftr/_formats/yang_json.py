"""YANG data as JSON (RFC 7951), parsed into the same nodes as the text of `yang`. JSON gives no lines."""

import contextlib
import json
import re
from collections.abc import Iterator, Sequence

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import limits, values, yang_entries
from lwaftr._formats.faults import Faults
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Node
from lwaftr._formats.yang_entries import ADDERS, PART_PATHS, TABLE_PATHS

BEGINNING = re.compile(r'\s*+\{\s*+"(?:ietf-softwire-br:|snabb-softwire-v3:|br-instances"|softwire-config")')
_MODULE = re.compile(r"^(?:ietf-softwire-br|snabb-softwire-v3):")
_LIST_OF_LEAF = {"binding-ipv6info": "binding-entry", "b4-ipv6": "softwire"}
_NO_LINE = 0


class _Object(list[Node]):
    """Told by its type from an array."""


_TAKEN = _Object()


def read_bindings(source: Source) -> BindingTable:
    nodes, table = parse(source, (), PART_PATHS)
    roots = {key for path in TABLE_PATHS.values() for key in path}
    for node in nodes:
        if node.key not in roots:
            raise InputError(values.unknown("key", node.key, sorted(roots)), source.name)
    return table


def parse(
    source: Source, path: tuple[str, ...], table_paths: Sequence[tuple[str, ...]]
) -> tuple[list[Node], BindingTable]:
    """The members of an object that stands at `path`, and the softwires that it has at `table_paths`."""
    limits.check_bindings(source.text.count('port-set"'), source.name)
    parser = _Parser(source.name, table_paths)
    with parser.faults:
        try:
            top = json.loads(source.text, object_pairs_hook=parser.convert, parse_int=str, parse_float=str)
        except json.JSONDecodeError as error:
            raise source.error(f"this is not JSON, or is cut off: {error.msg}", error.pos) from None
        except RecursionError:
            raise limits.too_deep(source.name, None) from None
        if not isinstance(top, _Object) or top is _TAKEN:
            raise InputError("expected an object whose key is a module's name and a node's", source.name)
        return parser.without_softwires(top, path), parser.table


class _Parser:
    def __init__(self, file: str, table_paths: Sequence[tuple[str, ...]]) -> None:
        self.table, self.faults = BindingTable(), Faults()
        self._file, self._table_paths = file, table_paths
        self._ipv4s, self._brs = values.Memo(values.parse_ipv4), values.Memo(values.parse_ipv6)
        self._numbers = values.Memo(yang_entries.parse_psid)
        self._objects = 0

    def convert(self, members: list[tuple[str, object]]) -> _Object:
        """A softwire goes into the table as soon as it is parsed: a million objects would take a gigabyte."""
        nodes = _Object(node for name, value in members for node in self._nodes(name, value))
        leaves = {node.key: node.value for node in nodes}
        for leaf, key in _LIST_OF_LEAF.items() if self._table_paths else ():
            if leaf in leaves:
                if len(leaves) < len(nodes) or not self._add_plain(leaves):
                    self._add(Node(key, _NO_LINE, nodes), f"the {key} of {values.quote(str(leaves[leaf]))}")
                self._objects -= 1  # Its port set
                return _TAKEN
        self._objects += 1
        limits.check_statements(self._objects, self._file, None)
        return nodes

    def _nodes(self, name: str, value: object) -> Iterator[Node]:
        key = _MODULE.sub("", name) if ":" in name else name
        items = value if type(value) is list else [value]
        if any(item is _TAKEN for item in items):
            items = [_TAKEN, *(item for item in items if item is not _TAKEN)]
        for item in items:
            if not isinstance(item, str | bool | _Object):
                raise InputError(f"{values.quote(key)} takes neither null nor arrays in arrays", self._file)
            yield Node(key, _NO_LINE, str(item).lower() if isinstance(item, bool) else item)

    def _add_plain(self, leaves: dict[str, str | list[Node]]) -> bool:
        """Like the fast path of the text, this is right or steps aside."""
        match leaves:
            case {
                "binding-ipv6info": str(b4),
                "binding-ipv4-addr": str(ipv4),
                "br-ipv6-addr": str(br),
                "port-set": list(nodes),
            } if len(leaves) == 4:
                with contextlib.suppress(InputError, KeyError):
                    ports = {key: self._numbers[text] for key, _, text in nodes if isinstance(text, str)}
                    if len(nodes) == 2 + ("psid-offset" in ports):
                        port_set = ports["psid"], ports["psid-len"], ports.get("psid-offset", 0)
                        ends = values.parse_ipv6(b4), self._brs[br]
                        self.table.add(Softwire(self._ipv4s[ipv4], *port_set, *ends))
                        return True
        return False

    def _add(self, node: Node, label: str) -> None:
        try:
            ADDERS[node.key](self.table, self._file, node)
        except InputError as error:
            self.faults.note(InputError(f"{label}: {error.cause}", self._file))

    def without_softwires(self, nodes: list[Node], path: tuple[str, ...]) -> list[Node]:
        if len(path) > limits.MAX_DEPTH:
            raise limits.too_deep(self._file, None)
        kept = []
        for node in nodes:
            if self._table_paths and node.key in ADDERS and path in self._table_paths:
                if node.value is not _TAKEN:
                    self._add(node, f"a {node.key}")
            elif self._table_paths and (node.key in ADDERS or node.value is _TAKEN):
                place = values.quote("/".join((*path, node.key)))
                raise InputError(f"softwires do not belong in {place}", self._file)
            elif isinstance(node.value, str):
                kept.append(node)
            else:
                kept.append(node._replace(value=self.without_softwires(node.value, (*path, node.key))))
        return kept
