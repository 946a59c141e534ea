"""The intermediate form of a statement: what one of BMv2's primitives means, with its operands worked out.

`actions.py` writes these as general C, and `steps.py` applies them to a common path. As in BMv2, nothing
happens at an index past the end of a counter, a meter or a register.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from p4softswitch._translate import values
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.program import Array, Program
from p4softswitch._translate.registers import Register
from p4softswitch._translate.state import STANDARD, Field, Header, Json, Reader
from p4softswitch._translate.values import Value, natural, unsupported

DROP_PORT = values.constant(511)
CLONING = ("clone_ingress_pkt_to_egress", "clone_egress_pkt_to_egress")


@dataclass
class Assign:
    target: Field
    value: Value


@dataclass
class AddHeader:
    header: Header


@dataclass
class RemoveHeader:
    header: Header


@dataclass
class CopyHeader:
    target: Header
    source: Header


@dataclass
class Hash:
    target: Field
    calculation: Json
    base: Value
    size: Value


@dataclass
class Count:
    counter: Array
    index: Value
    inside: Value


@dataclass
class Meter:
    """`cell` and `amount` are C."""

    target: Field
    cell: str
    amount: str
    inside: Value


@dataclass
class ReadRegister:
    target: Field
    register: Register
    index: Value


@dataclass
class WriteRegister:
    register: Register
    index: Value
    content: Value


@dataclass
class Recirculate:
    field_list: int


@dataclass
class Clone:
    session: Value
    field_list: int


@dataclass
class Truncate:
    length: Value


@dataclass
class Jump:
    """To a later statement of the action, unless the value is true."""

    to: int
    unless: Value


class Exit:
    pass


Statement = (
    Assign | AddHeader | RemoveHeader | CopyHeader | Hash | Count | Meter | ReadRegister | WriteRegister
) | (Recirculate | Clone | Truncate | Jump | Exit | None)


def decode(program: Program, reader: Reader, step: Json, parameters: Sequence[Value]) -> Statement:
    state, operands = program.state, step["parameters"]

    def value(position: int) -> Value:
        return evaluate(reader, operands[position], parameters)

    def word(position: int) -> Value:
        return values.truncate(value(position), 32)

    def name(position: int) -> Json:
        return operands[position]["value"]

    def inside(array: Array) -> Value:
        return values.compare("<", word(1), values.constant(array.size))

    match op := step["op"]:
        case "assign" | "set" | "modify_field":
            return Assign(state.target(operands[0]), value(1))
        case "mark_to_drop" | "drop":
            return Assign(state.field((STANDARD, "egress_spec")), DROP_PORT)
        case "add_header":
            return AddHeader(state.packet_header(name(0)))
        case "remove_header":
            return RemoveHeader(state.packet_header(name(0)))
        case "assign_header":
            return CopyHeader(state.packet_header(name(0)), state.packet_header(name(1)))
        case "modify_field_with_hash_based_offset":
            return Hash(state.target(operands[0]), program.calculations[name(2)], value(1), value(3))
        case "count":
            counter = program.counters[name(0)]
            return Count(counter, word(1), inside(counter))
        case "execute_meter":
            meter = program.meters[name(0)]
            cell = f"&meter_cells[{meter.first} + {word(1).code}]"
            return Meter(state.target(operands[2]), cell, "size" if meter.by_bytes else "1", inside(meter))
        case "register_read":
            return ReadRegister(state.target(operands[0]), program.registers.by_name[name(1)], word(2))
        case "register_write":
            register = program.registers.by_name[name(0)]
            return WriteRegister(register, word(1), values.truncate(value(2), register.bits))
        case "recirculate":
            return Recirculate(natural(value(0).constant))
        case _ if op in CLONING:
            return Clone(word(0), natural(value(1).constant) if len(operands) > 1 else 0)
        case "truncate":
            return Truncate(word(0))
        case "_jump":
            return Jump(natural(value(0).constant), values.constant(0))
        case "_jump_if_zero":
            return Jump(natural(value(1).constant), values.truth(value(0)))
        case "exit":
            return Exit()
        case "log_msg":
            return None
    raise unsupported("the primitive", op)
