"""TOML text as nodes with lines.

`tomllib` does the parsing but keeps no positions, so a scan of its own finds the line of each table and key.
The scan runs first, and so also refuses deep nesting before `tomllib` recurses into it.
"""

import re
import tomllib
from collections import Counter
from typing import Any

from lwaftr._domain import InputError
from lwaftr._formats import limits, values
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Node

_TOKEN = re.compile(
    r'''\#[^\n]*+
      | """(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | \'\'\'(?:[^']++|'(?!''))*+'{0,5}
      | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'?
      | [\w-]++ | [][{}=,.\n]''',
    re.X | re.S,
)
_Path = tuple[str | int, ...]


def parse(source: Source) -> list[Node]:
    limits.check_size(len(source.text), limits.MAX_SETTINGS_BYTES, source.name)
    lines = _locate(source)
    try:
        return _nodes(tomllib.loads(source.text), (), 1, lines, source.name)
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


def _locate(source: Source) -> dict[_Path, int]:
    """The line of each table, and of the start of each key's value. Keys of inline tables have none."""
    lines: dict[_Path, int] = {}
    arrays: Counter[_Path] = Counter()
    table: _Path = ()
    key: list[str] = []
    value_of: _Path | None = None
    depth = dots = statements = 0
    is_array = False
    for match in _TOKEN.finditer(source.text):
        token, line = match[0], source.line(match.start())
        depth += (token in "[{") - (token in "]}")
        dots = 0 if token in "=,\n" else dots + (token == ".")
        statements += token in "=,["
        limits.check_depth(depth + dots, source.name, line)
        limits.check_statements(statements, source.name, line)
        if len(token) > 100 and token.removeprefix("-")[0].isdigit():
            raise InputError(f"the number {values.quote(token)} is too long", source.name, line)
        if token == "\n" and depth <= 0:
            key, value_of, is_array = [], None, False
        elif value_of is not None:
            if token.startswith(('"""\n', "'''\n")) and depth == 0:
                lines[value_of] = line + 1
        elif token == "[":
            is_array = depth == 2
        elif token in "=]" and key:
            path = table if token == "=" else ()
            for count, part in enumerate(key[: limits.MAX_DEPTH + 1], 1):
                path += (part,)
                lines.setdefault(path, line)
                if is_array and count == len(key):
                    arrays[path] += 1
                if arrays[path]:
                    path += (arrays[path] - 1,)
                    lines.setdefault(path, line)
            table, value_of, key = (table, path, []) if token == "=" else (path, None, [])
        elif token not in ".]" and not token.startswith("#"):
            key.append(token.strip("\"'"))
    return lines


def _nodes(table: dict[str, Any], path: _Path, line: int, lines: dict[_Path, int], file: str) -> list[Node]:
    nodes = []
    for key, value in table.items():
        here = (*path, key)
        key_line = lines.get(here, line)
        if isinstance(value, dict):
            nodes.append(Node(key, key_line, _nodes(value, here, key_line, lines, file)))
        elif not isinstance(value, list):
            nodes.append(Node(key, key_line, str(value).lower() if isinstance(value, bool) else str(value)))
        elif value and all(isinstance(item, dict) for item in value):
            for index, item in enumerate(value):
                item_line = lines.get((*here, index), key_line)
                nodes.append(Node(key, item_line, _nodes(item, (*here, index), item_line, lines, file)))
        else:
            raise InputError(f"{values.quote(key)} cannot be a list of values", file, key_line)
    return nodes
