"""What primitives and checksums do to a common path. Each returns the path, or None if it has ended."""

from collections.abc import Sequence

from p4softswitch._translate import values
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.hashes import calculate, hash_in_range
from p4softswitch._translate.hints import Hints
from p4softswitch._translate.parser import lookahead_span
from p4softswitch._translate.path import ZERO, Path
from p4softswitch._translate.program import Program
from p4softswitch._translate.state import STANDARD, Field, Header, Json
from p4softswitch._translate.values import Value


class Steps:
    def __init__(self, program: Program, hints: Hints) -> None:
        self._program, self._state = program, program.state
        self.hints = hints

    def assign(self, path: Path, member: Field, value: Value) -> Path | None:
        """A field that has usual values stays a constant."""
        path.assign(member, value)
        usual, value = self.hints.usual_values.get(member), path.get(member)
        if usual is None or value.constant in usual:
            return path
        expected = values.constant(usual[0]) if len(usual) == 1 else None
        kept = path.require(values.compare("==", value, expected) if expected else ZERO)
        if kept and expected:
            kept.assign(member, expected)
        return kept

    def _add(self, path: Path, header: Header) -> Path | None:
        if header in self.hints.rare_headers:
            return path.require(ZERO)
        path.add(header)
        return path

    def parse(self, path: Path, step: Json) -> Path | None:
        """Usual values are checked once the parser has finished."""
        operands = step["parameters"]
        match step["op"]:
            case "extract":
                header = self._state.headers[operands[0]["value"]]
                if not self._add(path, header):
                    return None
                for member in header.fields.values():
                    path.assign(member, path.ahead(member.offset, member.bits))
                path.parsed += header.size
            case "set" if operands[1]["type"] == "lookahead":
                path.assign(self._state.target(operands[0]), path.ahead(*lookahead_span(operands[1])))
            case "set":
                path.assign(self._state.target(operands[0]), evaluate(path, operands[1]))
            case "verify":
                return path.require(evaluate(path, operands[0]))
            case _:
                return self.run(path, step, ())
        return path

    def run(self, path: Path, step: Json, parameters: Sequence[Value]) -> Path | None:
        state, operands = self._state, step["parameters"]

        def value(position: int) -> Value:
            return evaluate(path, operands[position], parameters)

        match step["op"]:
            case "assign" | "set" | "modify_field":
                return self.assign(path, state.target(operands[0]), value(1))
            case "add_header":
                header = state.headers[operands[0]["value"]]
                if header not in path.valid:
                    path.growth += header.size
                    return self._add(path, header)
            case "remove_header":
                header = state.headers[operands[0]["value"]]
                path.growth -= header.size * (header in path.valid)
                path.remove(header)
            case "assign_header":
                return self._copy(path, *(state.headers[operand["value"]] for operand in operands))
            case "modify_field_with_hash_based_offset":
                result = self._hash(path, operands[2]["value"], values.constant(1))
                return self.assign(path, state.target(operands[0]), hash_in_range(result, value(1), value(3)))
            case "count":
                counter, index = self._program.counters[operands[0]["value"]], values.truncate(value(1), 32)
                cell = values.arithmetic("+", index, values.constant(counter.first + 1))
                inside = values.compare("<", index, values.constant(counter.size))
                turn = next(n for n in range(len(path.known) + 1) if (counter, n) not in path.known)
                path.note((counter, turn), values.choose(inside, cell, ZERO))
            case "log_msg":
                pass
            case _:  # A meter cannot be undone, and drops and recirculation are taken to be rare.
                return path.require(ZERO)
        return path

    def _copy(self, path: Path, target: Header, source: Header) -> Path | None:
        if source not in path.valid:
            path.remove(target)
            return path
        contents = [path.get(member) for member in source.fields.values()]
        if not self._add(path, target):
            return None
        for member, content in zip(target.fields.values(), contents, strict=True):
            path.assign(member, content)
        return path

    def _hash(self, path: Path, calculation: Json, wanted: Value) -> str:
        name, definition = path.function.variable("u64"), self._program.calculations[calculation]
        path.lines += [
            f"if ({wanted.code}) {{",
            *("frame_complete(packet);" for item in definition["input"] if item["type"] == "payload"),
            f"const u8 *payload = data + {path.parsed}, *end = data + size;",
            *calculate(path, definition),
            f"{name} = hash; }}",
        ]
        return name

    def checksums(self, path: Path, purpose: str) -> None:
        for checksum in self._program.json["checksums"]:
            wanted = values.constant(int(bool(checksum.get(purpose, True))))
            if checksum.get("if_cond"):
                wanted = values.logical("&&", wanted, evaluate(path, checksum["if_cond"]))
            if purpose == "verify":
                wanted = values.logical("&&", wanted, path.validity(checksum["target"][0]))
            if wanted.constant == 0:
                continue
            target = self._state.field(checksum["target"])
            result = values.unsigned(self._hash(path, checksum["calculation"], wanted), 32)
            if purpose == "verify":
                wrong = values.compare("!=", result, path.get(target))
                target = self._state.field((STANDARD, "checksum_error"))
                result = values.logical("||", path.get(target), wrong)
            path.assign(target, values.choose(wanted, result, path.get(target)))


def counting(path: Path) -> list[str]:
    """The statements that carry out the counts that the path has noted."""
    cells = (cell.code for key, cell in path.known.items() if isinstance(key, tuple))
    return [f"if ({cell}) count_packet(&counts[{cell} - 1], size);" for cell in cells]
