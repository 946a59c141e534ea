"""What a program says of its common packets, in structured annotations on `main`."""

import re
from collections import defaultdict

from p4softswitch._translate.program import Program
from p4softswitch._translate.state import Field, Header
from p4softswitch._translate.values import ProgramError

_OF_A_KIND = re.compile(r"(?:usual_headers|usual_values|usual_actions)_for_(\w+)")
_MAX_KINDS = 4

_Given = list[tuple[str, list[int]]]


class Hints:
    """With `kind`, they are those for one of the further `kinds` of packet."""

    def __init__(self, program: Program, kind: str = "") -> None:
        self._headers = program.state.headers
        self._tables = {table["name"]: table for p in program.json["pipelines"] for table in p["tables"]}
        given: defaultdict[str, _Given] = defaultdict(list)
        for annotation in program.p4info.pkg_info.structured_annotations:
            names = given[annotation.name]
            for item in annotation.expression_list.expressions:
                if item.HasField("string_value"):
                    names.append((item.string_value, []))
                elif names:
                    names[-1][1].append(item.int64_value)
        self.rare_headers, self.optional_headers, self.prefetch_despite = (
            frozenset(self._header(name) for name, _ in given[hint])
            for hint in ("rare_headers", "optional_headers", "prefetch_despite")
        )
        self.kinds = list(dict.fromkeys(found[1] for found in map(_OF_A_KIND.fullmatch, given) if found))
        if len(self.kinds) > _MAX_KINDS:
            raise ProgramError(f"the hints name more than {_MAX_KINDS} further kinds of packet")
        self.rare_headers -= {self._header(name) for name, _ in given[f"usual_headers_for_{kind}"]}
        usual = self._values(given["usual_values"]) | self._values(given[f"usual_values_for_{kind}"])
        self.usual_values = {member: numbers for member, numbers in usual.items() if numbers}
        self._usual_actions = self._actions(given["usual_actions"]) | self._actions(
            given[f"usual_actions_for_{kind}"]
        )
        self.usually_empty = [name for name, _ in given["usually_empty"]]
        for name in self.usually_empty:
            if not self._tables.get(name, {"default_entry": {}})["default_entry"].get("action_const"):
                raise ProgramError(
                    f"@usually_empty names {name!r:.100}, which is no table with a constant default"
                )
        self.usually_ignored = frozenset(
            member for name, _ in given["usually_ignored"] for member in self._fields(name)
        )

    def names(self, table: str, action: str) -> bool:
        return any(action in usual for usual in self._usual_actions.get(table, {}).values())

    def is_usual(self, table: str, key: int | None, action: str) -> bool:
        """`key` is given if it is one word, and a constant."""
        by_key = self._usual_actions.get(table, {})
        usual = by_key.get(key) or by_key.get(None)
        return not usual or action in usual

    def _values(self, given: _Given) -> dict[Field, list[int]]:
        found: dict[Field, list[int]] = {}
        for name, numbers in given:
            found.setdefault(self._metadata(name), []).extend(numbers)
        return found

    def _actions(self, given: _Given) -> dict[str, dict[int | None, set[str]]]:
        found: dict[str, dict[int | None, set[str]]] = {}
        for (table, _), (action, keys) in zip(given[::2], given[1::2], strict=True):
            if action not in self._tables.get(table, {"actions": ()})["actions"]:
                raise ProgramError(f"@usual_actions names {action!r:.100}, which {table!r:.100} cannot run")
            for key in tuple(keys) or (None,):
                found.setdefault(table, {}).setdefault(key, set()).add(action)
        return found

    def _header(self, name: str) -> Header:
        if name not in self._headers:
            raise ProgramError(f"a hint names {name!r:.100}, which is not a header")
        return self._headers[name]

    def _metadata(self, name: str) -> Field:
        """p4c names a field `type.field`. Where structs nest, it writes `type._outer_inner` and a number."""
        found = self._matching(rf"{re.escape(name)}|_{re.escape(name.replace('.', '_'))}\d+")
        if len(found) != 1:
            raise ProgramError(f"@usual_values names {name!r:.100}, which is not one field of the metadata")
        return found[0]

    def _fields(self, name: str) -> list[Field]:
        """A header's field, or all those of a struct in the metadata."""
        header, _, member = name.partition(".")
        if header in self._headers and member in self._headers[header].fields:
            return [self._headers[header].fields[member]]
        if not (found := self._matching(rf"_{re.escape(name.replace('.', '_'))}_\w+")):
            raise ProgramError(f"@usually_ignored names {name!r:.100}, which is no header's field or struct")
        return found

    def _matching(self, pattern: str) -> list[Field]:
        whole = re.compile(rf"\w+\.({pattern})")
        headers = (header for header in self._headers.values() if header.is_metadata)
        return [member for h in headers for known, member in h.fields.items() if whole.fullmatch(known)]
