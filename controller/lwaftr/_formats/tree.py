"""Keys and values with their lines: what every settings format is parsed into before it is interpreted.

A `Section` is opened with the keys that it may hold, so a misspelt key is reported before the key that it
leaves missing.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from typing import NamedTuple, TypeVar

from lwaftr._domain import BindingTable, InputError, Settings
from lwaftr._formats import text, values

T = TypeVar("T")
D = TypeVar("D")


@dataclass(frozen=True, slots=True)
class Configuration:
    """A loaded file. `ignored` names the keys in it that have no effect and no place in `settings`."""

    settings: Settings
    bindings: BindingTable
    warnings: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    digest: str = ""
    """Of the text that holds the bindings, if it was asked for."""


class Node(NamedTuple):
    """A key with its text, or with the nodes in its block."""

    key: str
    line: int
    value: "str | list[Node]"


def address_parser(version: int) -> Callable[[str], IPv4Address | IPv6Address]:
    if version == 4:
        return lambda text: IPv4Address(values.parse_ipv4(text))
    return lambda text: IPv6Address(values.parse_ipv6(text))


class Section:
    """Typed access to one block."""

    def __init__(self, file: str, node: Node, keys: Collection[str]) -> None:
        self.file, self.name, self.line = file, node.key, node.line
        self._nodes: dict[str, list[Node]] = {}
        if isinstance(node.value, str):
            raise self.error(f"'{node.key}' takes a block of keys, not a value")
        for child in node.value:
            if child.key not in keys:
                raise InputError(values.unknown("key", child.key, keys), file, child.line)
            self._nodes.setdefault(child.key, []).append(child)

    def __contains__(self, key: str) -> bool:
        return key in self._nodes

    def line_of(self, key: str | None) -> int:
        return self._nodes[key][0].line if key in self._nodes else self.line

    def error(self, cause: str, key: str | None = None) -> InputError:
        return InputError(cause, self.file, self.line_of(key))

    @contextmanager
    def placing(self) -> Iterator[None]:
        """Gives this block's place to a fault that has none."""
        try:
            yield
        except InputError as error:
            raise (error if error.file else self.error(error.cause)) from None

    def nodes(self, key: str) -> list[Node]:
        return self._nodes.get(key, [])

    def get(self, key: str, parse: Callable[[str], T], default: D) -> T | D:
        return self.require(key, parse) if key in self._nodes else default

    def require(self, key: str, parse: Callable[[str], T]) -> T:
        value = self._only(key).value
        if not isinstance(value, str):
            raise self.error(f"'{key}' takes a value, not a block", key)
        try:
            return parse(value)
        except InputError as error:
            raise self.error(f"{key}: {error.cause}", key) from None

    def section(self, key: str, keys: Collection[str], required: bool = False) -> "Section":
        node = self._only(key) if required or key in self._nodes else Node(key, self.line, [])
        return Section(self.file, node, keys)

    def sections(self, key: str, keys: Collection[str]) -> list["Section"]:
        return [Section(self.file, node, keys) for node in self.nodes(key)]

    def read(self, key: str, name: str, limit: int) -> text.Source:
        """The file that a key names, relative to this one."""
        try:
            return text.read(Path(self.file).parent / name, limit)
        except InputError as error:
            raise self.error(f"{key}: {error}", key) from None

    def _only(self, key: str) -> Node:
        if key not in self._nodes:
            raise self.error(f"'{key}' is missing" + (f" from '{self.name}'" if self.name else ""))
        first, *others = self._nodes[key]
        if others:
            raise InputError(
                f"'{key}' is repeated: it is also on line {first.line}", self.file, others[0].line
            )
        return first
