"""What a program says of its common packets, in structured annotations on `main`."""

import re

from p4softswitch._translate.program import Program
from p4softswitch._translate.state import Field, Header
from p4softswitch._translate.values import ProgramError


class Hints:
    def __init__(self, program: Program, prefetching: bool) -> None:
        self._headers = program.state.headers
        self.rare_headers: set[Header] = set()
        self.usual_values: dict[Field, list[int]] = {}
        self.usual_actions: dict[str, str] = {}
        despite: set[Header] = set()
        for annotation in program.p4info.pkg_info.structured_annotations:
            items = annotation.expression_list.expressions
            if annotation.name == "rare_headers":
                self.rare_headers.update(self._header(item.string_value) for item in items)
            elif annotation.name == "prefetch_despite":
                despite.update(self._header(item.string_value) for item in items)
            elif annotation.name == "usual_actions":
                names = [item.string_value for item in items]
                self.usual_actions.update(zip(names[::2], names[1::2], strict=True))
            elif annotation.name == "usual_values":
                numbers: list[int] = []
                for item in items:
                    if item.HasField("string_value"):
                        numbers = self.usual_values.setdefault(self._metadata(item.string_value), [])
                    else:
                        numbers.append(item.int64_value)
        if prefetching:
            self.rare_headers -= despite
        tables = {table["name"]: table for p in program.json["pipelines"] for table in p["tables"]}
        for table, action in self.usual_actions.items():
            if table not in tables or action not in tables[table]["actions"]:
                raise ProgramError(f"@usual_actions names {action!r:.100}, which {table!r:.100} cannot run")

    def _header(self, name: str) -> Header:
        if name not in self._headers:
            raise ProgramError(f"a hint names {name!r:.100}, which is not a header")
        return self._headers[name]

    def _metadata(self, name: str) -> Field:
        """p4c names a field `type.field`. Where structs nest, it writes `type._outer_inner` and a number."""
        pattern = re.compile(rf"\w+\.({re.escape(name)}|_{re.escape(name.replace('.', '_'))}\d+)")
        headers = (header for header in self._headers.values() if header.is_metadata)
        found = [member for h in headers for known, member in h.fields.items() if pattern.fullmatch(known)]
        if len(found) != 1:
            raise ProgramError(f"@usual_values names {name!r:.100}, which is not one field of the metadata")
        return found[0]
