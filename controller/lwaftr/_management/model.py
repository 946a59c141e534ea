"""The kinds of node that the schemas are made of, and the data that each holds.

A leaf holds a text, a number or a truth. A container holds a dictionary by its members' names, and a list a
dictionary of those by the tuples of their keys. Data is never altered once it is made.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lwaftr._domain import InputError
from lwaftr._formats import Node, unknown

Value = str | int | bool
Key = tuple[Value, ...]
Tree = dict[str, Any]


@dataclass(frozen=True)
class Leaf:
    """A `wide` number has 64 bits, which JSON writes as a string."""

    parse: Callable[[str], Value]
    default: Value | None = None
    mandatory: bool = False
    wide: bool = False


@dataclass(frozen=True)
class Container:
    """It has exactly one of the members in `choice`."""

    members: Mapping[str, "Leaf | Container | List"]
    choice: tuple[str, ...] = ()


@dataclass(frozen=True)
class List:
    keys: tuple[str, ...]
    members: Mapping[str, "Leaf | Container | List"]

    @cached_property
    def entry(self) -> Container:
        return Container(self.members)


Kind = Leaf | Container | List


def text_of(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def decode(name: str, kind: Container, nodes: Iterable[Node], file: str) -> Tree:
    """The statements of one block, checked, and with the defaults filled in."""
    tree: Tree = {key: {} for key, member in kind.members.items() if isinstance(member, List)}
    for key, line, value in nodes:
        try:
            _take(tree, kind, key, value, file)
        except InputError as error:
            raise (error if error.file else InputError(error.cause, file, line or None)) from None
    for key, member in kind.members.items():
        if key in tree:
            continue
        if isinstance(member, Container):
            tree[key] = decode(key, member, (), file)
        elif isinstance(member, Leaf) and member.default is not None:
            tree[key] = member.default
        elif isinstance(member, Leaf) and member.mandatory:
            raise InputError(f"'{key}' is missing from '{name}'")
    if kind.choice and sum(key in tree for key in kind.choice) != 1:
        raise InputError(f"'{name}' takes exactly one of {' and '.join(map(repr, kind.choice))}")
    return tree


def _take(tree: Tree, kind: Container, key: str, value: str | list[Node], file: str) -> None:
    member = kind.members.get(key)
    if member is None:
        raise InputError(unknown("key", key, kind.members))
    if key in tree and not isinstance(member, List):
        raise InputError(f"'{key}' is repeated")
    if isinstance(member, Leaf):
        if not isinstance(value, str):
            raise InputError(f"'{key}' takes a value, not a block")
        tree[key] = parse_leaf(key, member, value)
    elif isinstance(value, str):
        raise InputError(f"'{key}' takes a block of keys, not a value")
    elif isinstance(member, Container):
        tree[key] = decode(key, member, value, file)
    else:
        entry = decode(key, member.entry, value, file)
        if tree[key].setdefault(tuple(entry[each] for each in member.keys), entry) is not entry:
            raise InputError(f"two entries of '{key}' have the same {' and '.join(member.keys)}")


def parse_leaf(name: str, leaf: Leaf, text: str) -> Value:
    try:
        return leaf.parse(text)
    except InputError as error:
        raise InputError(f"{name}: {error.cause}") from None


def encode(kind: Container, tree: Tree) -> list[Node]:
    """The statements that `decode` would read."""
    nodes = []
    for key, value in tree.items():
        match kind.members[key]:
            case Leaf():
                nodes.append(Node(key, 0, text_of(value)))
            case Container() as member:
                nodes.append(Node(key, 0, encode(member, value)))
            case List() as member:
                nodes += (Node(key, 0, encode(member.entry, entry)) for entry in value.values())
    return nodes
