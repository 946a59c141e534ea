"""TOML text as nodes with lines.

`tomllib` keeps no positions. So it reads the text a second time, in which every line that looks like a key or
a header has gained a key that holds its number. A wrong guess, as inside a string, can only cost a position:
all values come from the first reading.
"""

import contextlib
import re
import tomllib
from typing import Any

from lwaftr._domain import InputError
from lwaftr._formats import limits, values
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Node

_MARK = "--line"
_KEY_OR_HEADER = re.compile(
    r"""^[ \t]*+(?:(?P<key>[\w"'.-][\w"'. \t-]*+)=(?P<below>[ \t]*+(?:"{3}|'{3})$)?|\[[^=\n]*+$)""", re.M
)
# The time of `tomllib` grows with the square of a key's parts.
_DEEP_KEY = re.compile(rf"""(?:^|[\[{{,])(?:[ \t]*+[\w"'-]++[ \t]*+\.){{{limits.MAX_DEPTH}}}""", re.M)


def parse(source: Source) -> list[Node]:
    limits.check_size(len(source.text), limits.MAX_SETTINGS_BYTES, source.name)
    if deep := _DEEP_KEY.search(source.text):
        raise limits.too_deep(source.name, source.line(deep.start()))
    with_marks, count = _KEY_OR_HEADER.subn(lambda match: _marked(match, source), source.text)
    limits.check_statements(count + source.text.count(","), source.name, None)
    try:
        document = tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else source.line(len(source.text.rstrip()))
        if cause == "Cannot overwrite a value":
            cause = "the key is repeated"
        text = source.text.split("\n")[line - 1].strip()
        raise InputError(
            f"not valid TOML: {cause[:200]}, in {values.quote(text)}", source.name, line
        ) from None
    except ValueError:
        raise InputError("a number is too long", source.name) from None
    except RecursionError:
        raise limits.too_deep(source.name, None) from None
    marked = {}
    with contextlib.suppress(tomllib.TOMLDecodeError):
        marked = tomllib.loads(with_marks)
    return _nodes(document, marked, 1, 1, source.name)


def _marked(match: re.Match[str], source: Source) -> str:
    line = source.line(match.start())
    if not match["key"]:
        return f"{match[0]}\n{_MARK} = {line}"
    key = re.sub("[\"']", "", match["key"]).strip()
    return f"{key}{_MARK} = {line + bool(match['below'])}\n{match[0]}"


def _first_line(marked: Any) -> int | None:
    """A table's is that of its header, or else of its first key."""
    if isinstance(marked, list):
        marked = dict(enumerate(marked))
    if not isinstance(marked, dict):
        return None
    lines = (value if str(key).endswith(_MARK) else _first_line(value) for key, value in marked.items())
    return next(filter(None, lines), None)


def _nodes(table: dict[str, Any], marked: Any, line: int, depth: int, file: str) -> list[Node]:
    limits.check_depth(depth, file, line)
    nodes = []
    for key, value in table.items():
        key_line = marked.get(key + _MARK, line)
        if not isinstance(value, dict | list):
            nodes.append(Node(key, key_line, str(value).lower() if isinstance(value, bool) else str(value)))
            continue
        items, marks = (value, marked.get(key)) if isinstance(value, list) else ([value], [marked.get(key)])
        if not items or not all(isinstance(item, dict) for item in items):
            raise InputError(f"{values.quote(key)} cannot be a list of values", file, key_line)
        for index, item in enumerate(items):
            mark = marks[index] if marked else {}
            item_line = _first_line(mark) or key_line
            nodes.append(Node(key, item_line, _nodes(item, mark, item_line, depth + 1, file)))
    return nodes
