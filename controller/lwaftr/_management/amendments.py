"""`set`, `add` and `remove`: a value is read once, and then planned against whatever the log has come to."""

from dataclasses import dataclass
from typing import Any, Literal

from lwaftr._domain import (
    BindingTable,
    Change,
    ConflictError,
    InputError,
    NotFoundError,
    Records,
    Settings,
    Step,
)
from lwaftr._formats import Node, format_ipv6, text, yang, yang_json
from lwaftr._management import ietf
from lwaftr._management.model import Container, Leaf, List, Tree, decode, text_of
from lwaftr._management.paths import Path, elsewhere, fetch, put
from lwaftr._management.schemas import IETF
from lwaftr._management.settings import NAME, edits_for, name_in_force, tree_in_force, with_leaf
from lwaftr._management.softwires import Finder, Softwires, check_ietf, entry_of, softwire_of

Verb = Literal["set", "add", "remove"]
_FEW = 1000


@dataclass(frozen=True)
class Amendment:
    """`data` is the value, less the `softwires` that it lists."""

    verb: Verb
    path: Path
    data: Any = None
    softwires: BindingTable | None = None

    @property
    def is_small(self) -> bool:
        """Whether planning it takes no time, however large the table is."""
        return self.path.within_softwire or (self._adds_softwires and len(self.softwires or ()) <= _FEW)

    @property
    def _adds_softwires(self) -> bool:
        return self.verb == "add" and self.path.names == self.path.schema.table

    @property
    def warnings(self) -> list[str]:
        path = self.path
        if (
            path.schema is IETF
            and self.verb == "set"
            and "binding-table" not in path.names
            and path.spans_table
        ):
            return _over_limit(ietf.only_instance(put(path.root, {}, path.parts, self.data)))
        return []

    def plan(self, in_file: Settings, find: Finder, table: BindingTable, records: Records) -> Step:
        ietf.check_name(self.path, name_in_force(in_file, records))
        listed = Softwires(self.path.schema, table, find)
        if self.path.within_softwire:
            return Step(self._of_one(listed))
        if self._adds_softwires:
            return Step(self._additions(table, find))
        native = tree_in_force(in_file, records)
        if self.path.schema is IETF:
            wanted = ietf.from_ietf(native, self._applied(ietf.to_ietf(native)))
        else:
            wanted = self._applied(native)
        # The name is how scripts reach the lwAFTR, so a file that has none leaves it.
        name = wanted["softwire-config"].get("name") or native["softwire-config"].get("name")
        edits = edits_for(in_file, records, with_leaf(wanted, NAME, name))
        return Step(Change([], []) if self.softwires is None else table.change_to(self.softwires), edits)

    def _applied(self, tree: Tree) -> Tree:
        path, data = self.path, self.data
        entries = [depth for depth, part in enumerate(path.parts, 1) if part.key is not None]
        fetch(tree, path.parts[: max(entries, default=0)])
        if self.verb == "add":
            held = fetch(tree, path.parts[:-1]).get(path.parts[-1].name, {})
            if taken := held.keys() & data.keys():
                raise ConflictError(f"{path} has the entry {' '.join(map(text_of, min(taken)))} already")
            data = held | data
        return put(path.root, tree, path.parts, data)

    def _of_one(self, listed: Softwires) -> Change:
        schema, parts = self.path.schema, self.path.parts
        (_, kind, key), *inside = parts[len(schema.table) - 1 :]
        assert isinstance(kind, List) and key is not None
        if not (old := listed.only(key)):
            raise NotFoundError(f"there is no {parts[len(schema.table) - 1]}")
        if self.verb == "remove":
            return Change([old], [])
        new = softwire_of(schema, put(kind.entry, entry_of(schema, old), inside, self.data))
        return Change([old], [new]) if new != old else Change([], [])

    def _additions(self, table: BindingTable, find: Finder) -> Change:
        added = list(self.softwires or ())
        for softwire in added:
            if held := table.get(softwire.ipv4, softwire.psid):
                raise ConflictError(f"{held.label} is bound to {format_ipv6(held.b4)} already")
            if self.path.schema is IETF and (others := find(table, softwire.b4)):
                raise ConflictError(f"{format_ipv6(softwire.b4)} has {others[0].label} already")
        return Change([], added)


def _over_limit(instance: Tree) -> list[str]:
    if instance["softwire-num-max"] == ietf.NO_LIMIT:
        return []
    return ["softwire-num-max has no effect: the target decides how many softwires fit"]


def read_amendment(verb: Verb, path: Path, value: text.Source | None) -> Amendment:
    if verb == "remove":
        if not path.keys:
            raise InputError(f"only an entry of a list can be removed, and {path} is none")
        return Amendment(verb, path)
    if value is None:
        raise InputError(f"{verb} needs a value")
    if verb == "add" and not isinstance(path.kind, List):
        raise InputError(f"only a list can be added to, and {path} is none")
    _check_writable(path)
    if verb == "set" and path.spans_table and not value.text.strip():
        cause = "this is blank and would empty the table: for that, use `binding import --allow-empty`"
        raise InputError(cause, value.name)
    try:
        data, softwires = _decoded(path, value)
    except InputError as error:
        raise (error if error.file else InputError(error.cause, value.name)) from None
    if path.schema is IETF:
        check_ietf(softwires)
    return Amendment(verb, path, data, softwires if path.spans_table else None)


def _check_writable(path: Path) -> None:
    name = path.names[-1] if path.parts else ""
    if name == "softwire-num-max":
        raise InputError("softwire-num-max cannot be set: the target decides how many softwires fit")
    parent = Path(path.schema, path.root, path.parts[:-1])
    if name in parent.keys and parent.names[-1] != "bind-instance":
        raise InputError(f"{name} is a key: remove the entry, and add another")


def _decoded(path: Path, value: text.Source) -> tuple[Any, BindingTable]:
    """The value is read as a member of its parent, or as the root."""
    nodes, softwires = _statements(path, value)
    if not path.parts:
        for node in nodes:
            if node.key not in path.root.members and (cause := elsewhere(node.key)):
                raise InputError(cause, value.name, node.line or None)
        return decode("/", path.root, nodes, value.name), softwires
    name, kind, key = path.parts[-1]
    if key is not None:
        nodes = [_with_keys(node, dict(zip(path.keys, map(text_of, key), strict=True))) for node in nodes]
    data = decode(name, Container({name: kind}), nodes, value.name).get(name)
    if data is None or (key is not None and list(data) != [key]):
        raise InputError(f"the value is not that of {path}")
    return data if key is None else data[key], softwires


def _statements(path: Path, value: text.Source) -> tuple[list[Node], BindingTable]:
    names = path.names
    if yang_json.BEGINNING.match(value.text):
        return yang_json.parse(value, names[:-1], [path.schema.table[:-1]] * path.spans_table)
    if isinstance(path.kind, Leaf):
        return [Node(names[-1], 0, yang.parse_leaf(value, names[-1]))], BindingTable()
    nodes, softwires = yang.parse_part(value, names, isinstance(path.kind, List))
    if names and isinstance(path.kind, Container):
        nodes = [Node(names[-1], 0, nodes)]
    return nodes, softwires


def _with_keys(node: Node, keys: dict[str, str]) -> Node:
    """An entry's value need not repeat the keys that its path gives."""
    if isinstance(node.value, str):
        return node
    given = {each.key for each in node.value}
    return node._replace(value=[*node.value, *(Node(k, 0, v) for k, v in keys.items() if k not in given)])
