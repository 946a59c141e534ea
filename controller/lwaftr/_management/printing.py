"""Data as `snabb config` prints it, to the byte, or as RFC 7951 JSON. The text is made as it is taken."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lwaftr._management.model import Container, Kind, Leaf, List, Tree, Value, text_of
from lwaftr._management.paths import Path
from lwaftr._management.softwires import Softwires

FORMATS = ("yang", "xpath", "influxdb", "json")
_ESCAPES = str.maketrans({"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"})


def render(path: Path, data: Any, form: str = "yang", defaults: bool = False) -> Iterator[str]:
    """`data` is what stands at `path`. Without `defaults`, a leaf that has its default is left out."""
    printer, kind = _Printer(defaults), path.kind
    if form == "json":
        return printer.document(path, data)
    if isinstance(kind, Container):
        data = {name: each for name, each in data.items() if name not in path.keys}
    if form == "xpath":
        return printer.xpath("" if path.text == "/" else path.text, kind, data)
    if form == "influxdb":
        return printer.influxdb("" if isinstance(kind, Container) else f"/{path.names[-1]}", kind, data, "")
    if isinstance(kind, Leaf):
        return iter([_word(data)])
    return printer.statement("", kind, data, "") if isinstance(kind, List) else printer.block(kind, data, "")


def _word(value: Value) -> str:
    text = text_of(value)
    if re.search(r"""[\s;{}"'/]""", text):
        return f'"{text.translate(_ESCAPES)}"'
    return text or "''"


def _entries(entries: Any, lines: Callable[[Tree], Iterable[str]]) -> Iterator[str]:
    if isinstance(entries, Softwires):
        return entries.texts(lambda entry: "".join(lines(entry)))
    return (line for entry in entries.values() for line in lines(entry))


class _Printer:
    def __init__(self, defaults: bool) -> None:
        self._defaults = defaults

    def _shown(self, kind: Kind, data: Any) -> bool:
        return self._defaults or not isinstance(kind, Leaf) or data != kind.default

    def _members(self, kind: Container | List, tree: Tree) -> list[tuple[str, Kind, Any]]:
        """An entry's keys first, and otherwise by name."""
        keys = kind.keys if isinstance(kind, List) else ()
        names = sorted(tree, key=lambda name: (name not in keys, name))
        return [(n, kind.members[n], tree[n]) for n in names if self._shown(kind.members[n], tree[n])]

    def block(self, kind: Container | List, tree: Tree, indent: str) -> Iterator[str]:
        for name, member, data in self._members(kind, tree):
            yield from self.statement(f"{name} ", member, data, indent)

    def statement(self, head: str, kind: Kind, data: Any, indent: str) -> Iterator[str]:
        def braced(tree: Tree) -> Iterator[str]:
            assert not isinstance(kind, Leaf)
            yield f"{indent}{head}{{\n"
            yield from self.block(kind, tree, indent + "  ")
            yield f"{indent}}}\n"

        if isinstance(kind, Leaf):
            return iter([f"{indent}{head}{_word(data)};\n"])
        return _entries(data, braced) if isinstance(kind, List) else braced(data)

    def xpath(self, place: str, kind: Kind, data: Any) -> Iterator[str]:
        def entry_lines(entry: Tree) -> Iterator[str]:
            assert isinstance(kind, List)
            keys = "".join(f"[{key}={_word(entry[key])}]" for key in sorted(kind.keys))
            return self.xpath(
                place + keys, kind.entry, {n: v for n, v in entry.items() if n not in kind.keys}
            )

        if isinstance(kind, List):
            yield from _entries(data, entry_lines)
        elif isinstance(kind, Container):
            for name, member, each in self._members(kind, data):
                yield from self.xpath(f"{place}/{name}", member, each)
        elif self._shown(kind, data):
            yield f"{place} {_word(data)}\n"

    def influxdb(self, place: str, kind: Kind, data: Any, tags: str) -> Iterator[str]:
        def entry_lines(entry: Tree) -> Iterator[str]:
            assert isinstance(kind, List)
            texts = {key: re.sub("([=, ])", r"\\\1", text_of(entry[key])) for key in sorted(kind.keys)}
            own = ",".join(f"{key}={text}" for key, text in texts.items() if text)
            rest = {name: each for name, each in entry.items() if name not in texts}
            return self.influxdb(place, kind.entry, rest, f",{place[1:]}/{own}")

        if isinstance(kind, List):
            yield from _entries(data, entry_lines)
        elif isinstance(kind, Container):
            for name, member, each in self._members(kind, data):
                yield from self.influxdb(f"{place}/{name}", member, each, tags)
        elif self._shown(kind, data):
            is_number = isinstance(data, int) and not isinstance(data, bool)
            yield f"{place}{tags} value={f'{data}i' if is_number else json.dumps(data, ensure_ascii=False)}\n"

    def document(self, path: Path, data: Any) -> Iterator[str]:
        """As RESTCONF answers: the node under its module's name, and an entry as a list of one."""
        members = self._members(path.root, data) if not path.parts else []
        for name, kind, key in path.parts[-1:]:
            members = [(name, kind, data if key is None else {key: data})]
        return self._object([(f"{path.schema.name}:{name}", kind, each) for name, kind, each in members], "")

    def _object(self, members: list[tuple[str, Kind, Any]], indent: str | None) -> Iterator[str]:
        """Without an `indent` it is one line."""
        inner = None if indent is None else indent + "  "
        yield "{"
        for index, (name, kind, data) in enumerate(members):
            yield "," * bool(index) + (" " * bool(index) if inner is None else f"\n{inner}") + f'"{name}": '
            yield from self._json(kind, data, inner)
        yield "}" if indent is None or not members else f"\n{indent}}}"

    def _json(self, kind: Kind, data: Any, indent: str | None) -> Iterator[str]:
        if isinstance(kind, Leaf):
            is_number = isinstance(data, int) and not kind.wide
            yield text_of(data) if is_number else json.dumps(text_of(data), ensure_ascii=False)
        elif isinstance(kind, Container):
            yield from self._object(self._members(kind, data), indent)
        else:
            inner = None if indent is None or isinstance(data, Softwires) else indent + "  "
            before = "" if indent is None else f"\n{indent}  "

            def entry(tree: Tree) -> Iterator[str]:
                yield f",{before}"
                yield from self._object(self._members(kind, tree), inner)

            texts = _entries(data, entry)
            yield "[" + next(texts, ",")[1:]
            yield from texts
            yield "]" if indent is None else f"\n{indent}]"
