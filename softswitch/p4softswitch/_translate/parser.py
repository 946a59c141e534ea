"""The parser and the deparser, with their checksums.

Parsing only sets pointers, and actions write into the packet, so the deparser moves nothing but the headers
at the front: those up to the last one that the program ever adds or removes.
"""

from p4softswitch._translate import values
from p4softswitch._translate.actions import general_code
from p4softswitch._translate.expressions import condition, evaluate
from p4softswitch._translate.hashes import calculate
from p4softswitch._translate.primitives import decode
from p4softswitch._translate.program import Program, in_flow_order
from p4softswitch._translate.state import Header, Json, parser_operations, read, width, write
from p4softswitch._translate.values import Place, Value, natural, unsupported


class Parser:
    def __init__(self, program: Program) -> None:
        self._program, self._state = program, program.state
        parser = program.json["parsers"][0]
        self.states = {state["name"]: state for state in parser["parse_states"]}
        order = in_flow_order(parser["init_state"], self._successors, "parser state")
        self._labels: dict[str | None, str] = {name: f"state{number}" for number, name in enumerate(order)}
        self._labels[None] = "parsed"
        self.order = order
        self.emitted = [self._state.headers[name] for name in program.json["deparsers"][0]["order"]]
        changing = [n for n, header in enumerate(self.emitted) if header.added or header.removed]
        in_order = self._extracts_in_emit_order()
        self._in_place = set(self.emitted[max(changing, default=-1) + 1 :] if in_order else ())

    def _successors(self, name: str) -> list[str | None]:
        return [transition["next_state"] for transition in self.states[name]["transitions"]]

    def _extracts_in_emit_order(self) -> bool:
        """Whether every path extracts only headers that are emitted, once each and in that order."""
        positions = {header: number for number, header in enumerate(self.emitted)}
        latest: dict[str | None, int] = {}
        for name in self.order:
            position = latest.get(name, -1)
            for operation in parser_operations(self.states[name]):
                if operation["op"] == "extract":
                    following = positions.get(self._state.headers[operation["parameters"][0]["value"]], -1)
                    if following <= position:
                        return False
                    position = following
            for successor in self._successors(name):
                latest[successor] = max(position, latest.get(successor, -1))
        return len(positions) == len(self.emitted)

    def parse(self) -> list[str]:
        """Leaves `payload` after the last header, and `unmoved` where the deparser's work will end."""
        error = self._state.standard("parser_error")
        lines = [f"{error} = {self._program.errors['NoError']};"]
        for name in self.order:
            lines.append(f"{self._labels[name]}:;")
            for operation in parser_operations(self.states[name]):
                lines += self._operation(operation)
            lines += self._transitions(self.states[name])
        lines += [f"too_short: {error} = {self._program.errors['PacketTooShort']};", "parsed:;"]
        return lines + self._checksums("verify")

    def _operation(self, operation: Json) -> list[str]:
        state, operands = self._state, operation["parameters"]
        match operation["op"]:
            case "extract":
                header = state.headers[operands[0]["value"]]
                return [
                    _require(header.size),
                    f"{header.pointer} = payload; payload += {header.size};",
                    f"{header.valid} = true;" if header.has_flag else "",
                    "" if header in self._in_place else "unmoved = payload;",
                ]
            case "set" if operands[1]["type"] == "lookahead":
                check, value, _ = _lookahead(operands[1])
                return [check, write(state.target(operands[0]), value)]
            case "verify":
                failure = f"{state.standard('parser_error')} = {evaluate(state, operands[1]).to('u64')};"
                return [f"if (!{condition(state, operands[0])}) {{ {failure} goto parsed; }}"]
        if operation["op"].startswith("register_"):
            raise unsupported("registers in the parser")
        return general_code(self._program.state, decode(self._program, self._program.state, operation, ()))

    def _transitions(self, state: Json) -> list[str]:
        lines, parts = [], []
        for item in state["transition_key"]:
            if item["type"] == "lookahead":
                check, value, bits = _lookahead(item)
                lines.append(check)
                parts.append((value, bits))
            elif item["type"] == "field":
                parts.append(self._state.bits_of(item["value"]))
            else:
                raise unsupported("selecting on an operand of type", item["type"])
        for transition in state["transitions"]:
            jump = f"goto {self._labels[transition['next_state']]};"
            lines.append(f"if ({case_test(parts, transition).code}) {jump}")
        # simple_switch accepts a packet that matches no case.
        return [*lines, "goto parsed;"]

    def _checksums(self, purpose: str) -> list[str]:
        lines = []
        for checksum in self._program.json["checksums"]:
            if checksum["type"] != "generic":
                raise unsupported("the checksum type", checksum["type"])
            if not checksum.get(purpose, True):
                continue
            target = self._state.field(checksum["target"])
            wanted = condition(self._state, checksum["if_cond"]) if checksum.get("if_cond") else "1"
            if purpose == "verify":
                wanted = f"{target.header.valid} && {wanted}"
                use = f"{self._state.standard('checksum_error')} |= hash != {read(target).code};"
            else:
                use = write(target, values.unsigned("hash", 32))
            calculation = calculate(self._state, self._program.calculations[checksum["calculation"]])
            lines += [f"if ({wanted}) {{", *calculation, use, "}"]
        return lines

    def deparse(self) -> list[str]:
        """Leaves `data` at the start of the finished frame."""
        moving = [header for header in self.emitted if header not in self._in_place]
        lines = self._checksums("update")
        if moving:
            most = sum(header.size for header in moving)
            needed = " + ".join(f"{header.valid} * {header.size}" for header in moving)
            room = "unmoved - (u8 *)packet->buf_addr"
            lines.append(f"if (UNLIKELY({room} < {most}) && {room} < {needed}) return DROP_PORT;")
        # Everything is read before anything is written, because the places overlap.
        lines += ["{", *(_save(header) for header in dict.fromkeys(moving)), "data = unmoved;"]
        for header in reversed(moving):
            lines.append(
                f"if ({header.valid}) memcpy(data -= {header.size}, saved{header.number}, {header.size});"
            )
        return [*lines, "}"]


def _save(header: Header) -> str:
    saved = f"saved{header.number}"
    return f"u8 {saved}[{max(header.size, 1)}]; memcpy({saved}, {header.pointer}, {header.size});"


def _require(size: int) -> str:
    return f"if (UNLIKELY(payload + {size} > end)) goto too_short;"


def lookahead_span(operand: Json) -> tuple[int, int]:
    """The first bit, and how many."""
    return natural(operand["value"][0], 2**16), width(operand["value"][1], "a lookahead")


def _lookahead(operand: Json) -> tuple[str, Value, int]:
    offset, bits = lookahead_span(operand)
    return _require((offset + bits + 7) // 8), values.load(Place("payload", offset, bits)), bits


def case_test(parts: list[tuple[Value, int]], transition: Json) -> Value:
    """A case's value and mask give each part of the key whole bytes."""
    test = values.constant(1)
    if transition.get("type") == "default" or transition["value"] == "default":
        return test
    if transition.get("type", "hexstr") != "hexstr":
        raise unsupported("the transition type", transition["type"])
    wanted = int(transition["value"], 16)
    mask = int(transition["mask"], 16) if transition.get("mask") else -1
    for value, bits in reversed(parts):
        if part_mask := mask & values.ones(bits):
            masked = values.bitwise("&", value, values.constant(part_mask))
            equal = values.compare("==", masked, values.constant(wanted & part_mask))
            test = values.logical("&&", equal, test)
        wanted, mask = (number >> (bits + 7) // 8 * 8 for number in (wanted, mask))
    return test
