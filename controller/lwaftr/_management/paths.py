"""Paths such as `/softwire-config/instance[device=eth0]/queue[id=0]`, and the data that they lead to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lwaftr._domain import InputError, NotFoundError
from lwaftr._formats import quote, unknown
from lwaftr._management.model import Container, Key, Kind, Leaf, List, Tree, parse_leaf, text_of
from lwaftr._management.schemas import IETF, SNABB, Schema

MAX_PATH_LENGTH = 4096
_PREDICATE = re.compile(r"""\[\s*+([^=\]\s]++)\s*+=\s*+(?:'([^']*+)'\s*+|"([^"]*+)"\s*+|([^\]]*+))\]""")
_NAME = re.compile(r"/*+([^/\[\]]++)")


class Part(NamedTuple):
    """With a `key` it names one entry of a list."""

    name: str
    kind: Kind
    key: Key | None = None

    def __str__(self) -> str:
        if self.key is None or not isinstance(self.kind, List):
            return self.name
        texts = map(_quoted, map(text_of, self.key))
        return self.name + "".join(f"[{k}={text}]" for k, text in zip(self.kind.keys, texts, strict=True))


def _quoted(text: str) -> str:
    if "]" not in text and not text.startswith((" ", "'", '"')):
        return text
    return f'"{text}"' if "'" in text else f"'{text}'"


@dataclass(frozen=True)
class Path:
    schema: Schema
    root: Container
    parts: tuple[Part, ...]
    text: str = ""
    """As it was given."""

    def __str__(self) -> str:
        return spelled(self.parts)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(part.name for part in self.parts)

    @property
    def kind(self) -> Kind:
        if not self.parts:
            return self.root
        _, kind, key = self.parts[-1]
        return kind.entry if isinstance(kind, List) and key is not None else kind

    @property
    def keys(self) -> tuple[str, ...]:
        """Those of the entry at which it ends, if it does."""
        _, kind, key = self.parts[-1] if self.parts else Part("", self.root)
        return kind.keys if isinstance(kind, List) and key is not None else ()

    @cached_property
    def within_softwire(self) -> bool:
        depth = len(self.schema.table)
        return self.names[:depth] == self.schema.table and self.parts[depth - 1].key is not None

    @property
    def spans_table(self) -> bool:
        return self.names == self.schema.table[: len(self.parts)] and not self.within_softwire


def spelled(parts: Sequence[Part]) -> str:
    return "/" + "/".join(map(str, parts))


@lru_cache(256)
def parse_path(schema: Schema, text: str, state: bool = False) -> Path:
    if len(text) > MAX_PATH_LENGTH:
        raise InputError(f"the path is over the limit of {MAX_PATH_LENGTH:,} characters")
    if re.search("[\ud800-\udfff]", text):
        raise InputError("the path is not valid text")
    root = schema.state if state else schema.config
    path, at, end = Path(schema, root, (), text), 0, len(text.rstrip("/"))
    try:
        while at < end:
            if not (name := _NAME.match(text, at)):
                raise InputError(f"expected a name or [key=value] at {quote(text[at:])}")
            at, given = name.end(), []
            while predicate := _PREDICATE.match(text, at):
                at = predicate.end()
                given.append((predicate[1], predicate[2] or predicate[3] or predicate[4] or ""))
            path = Path(schema, root, (*path.parts, _part(path, name[1], given)), text)
    except InputError as error:
        raise InputError(f"invalid path: {error.cause}") from None
    return path


def _part(parent: Path, name: str, given: list[tuple[str, str]]) -> Part:
    name, holder = name.removeprefix(f"{parent.schema.name}:"), parent.kind
    if isinstance(holder, Leaf):
        raise InputError(f"{parent} is a leaf, with nothing below it")
    if isinstance(holder, List):
        raise InputError(f"{parent} is a list: choose an entry by its {' and '.join(holder.keys)}")
    if name not in holder.members:
        raise InputError((not parent.parts and elsewhere(name)) or unknown("node", name, holder.members))
    kind = holder.members[name]
    if not given:
        return Part(name, kind)
    if not isinstance(kind, List):
        raise InputError(f"{name} is not a list")
    if sorted(key for key, _ in given) != sorted(kind.keys):
        raise InputError(f"an entry of {name} is chosen by {''.join(f'[{key}=...]' for key in kind.keys)}")
    leaves = {key: leaf for key in kind.keys if isinstance(leaf := kind.members[key], Leaf)}
    return Part(name, kind, tuple(parse_leaf(key, leaf, dict(given)[key]) for key, leaf in leaves.items()))


def elsewhere(name: str) -> str | None:
    """Where a top node is, for whoever asks the wrong schema or verb for it."""
    for schema in (IETF, SNABB):
        if name in schema.config.members:
            return f"{name} is in the schema {schema.name}: give that with -s"
        if name in schema.state.members:
            return f"{name} is state of the schema {schema.name}: use get-state, and give that with -s"
    return None


def fetch(tree: Tree, parts: Sequence[Part], above: int = 0) -> Any:
    """The first `above` of the parts lead to `tree`."""
    data: Any = tree
    for depth, (name, _, key) in enumerate(parts[above:], above + 1):
        data = data.get(name)
        if data is not None and key is not None:
            data = data.get(key)
        if data is None:
            raise NotFoundError(f"there is nothing at {spelled(parts[:depth])}")
    return data


def put(kind: Container, tree: Tree, parts: Sequence[Part], data: Any) -> Tree:
    """A tree with `data` at a path, or with nothing there for `None`. What is missing on the way is made."""
    if not parts:
        return dict(data)
    (name, member, key), rest = parts[0], parts[1:]
    if isinstance(member, List) and key is not None:
        entries = tree.get(name, {})
        entry = put(member.entry, entries.get(key, {}), rest, data) if rest else data
        data = {each: value for each, value in (entries | {key: entry}).items() if value is not None}
    elif isinstance(member, Container) and rest:
        data = put(member, tree.get(name, {}), rest, data)
    rivals = kind.choice if name in kind.choice and data is not None else ()
    kept = {each: value for each, value in tree.items() if each not in rivals}
    return {each: value for each, value in (kept | {name: data}).items() if value is not None}


def leaves(kind: Container, tree: Tree, above: tuple[Part, ...] = ()) -> Iterator[tuple[str, str]]:
    """Each leaf's path and text."""
    for name, data in tree.items():
        match member := kind.members[name]:
            case Leaf():
                yield spelled((*above, Part(name, member))), text_of(data)
            case Container():
                yield from leaves(member, data, (*above, Part(name, member)))
            case List():
                for key, entry in data.items():
                    yield from leaves(member.entry, entry, (*above, Part(name, member, key)))
