"""Reads the spec file that p4c-dpdk writes, as commands for swx.c.

DPDK's own loader generates C that needs headers which no distribution installs. Its configuration API takes
the same structs, tables and instructions, and then interprets them.
"""

import re
from collections.abc import Iterator

from lwaftr._domain import InputError

Command = tuple[str, ...]

_STATEMENT = re.compile(r"^(\w+)([^{\n]*)(?:\{\n(.*?)^\})?", re.M | re.S)


def commands(spec: str) -> Iterator[Command]:
    for kind, head, body in _STATEMENT.findall(spec):
        lines = [line.split() for line in body.splitlines() if line.strip()]
        match kind, head.split():
            case "struct", [name]:
                yield kind, name, *(f"{field} {bits[4:-1]}" for bits, field in lines)
            case "header", [name, "instanceof", struct]:
                yield kind, name, struct
            case "metadata", ["instanceof", struct]:
                yield kind, struct
            case "regarray", [name, "size", size, "initval", value]:
                yield kind, name, size, value
            case "metarray", [name, "size", size]:
                yield kind, name, size
            case "action", [name, "args", _, *struct_or_none]:
                yield kind, name, "".join(struct_or_none), *map(" ".join, lines)
            case "table", [name]:
                yield kind, name, *_table(lines)
            case "apply", []:
                yield kind, *map(" ".join, lines)
            case _:
                raise InputError(f"the spec has a statement that the replay cannot load: {kind}{head}")


def _table(lines: list[list[str]]) -> Command:
    keys: list[str] = []
    actions: list[str] = []
    size = default = arguments = ""
    block = keys
    for words in lines:
        match words:
            case ["key" | "actions" as name, "{"]:
                block = keys if name == "key" else actions
            case ["default_action", default, "args", *rest]:
                arguments = " ".join(word for word in rest if word not in ("none", "const"))
            case ["size", number]:
                size = number
            case ["}"]:
                pass
            case [name, *use]:
                block.append(f"{name} {''.join(use)}")
    return size, default, arguments, str(len(keys)), *keys, *actions
