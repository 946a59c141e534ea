"""Statements, in actions and in the parser, as the general C."""

from p4softswitch._translate import primitives, values
from p4softswitch._translate.hashes import calculate, hash_in_range
from p4softswitch._translate.program import POSTPONE_FROM_CELLS, Program
from p4softswitch._translate.registers import Register, count_accesses
from p4softswitch._translate.state import (
    Header,
    Json,
    State,
    entry_variable,
    make_valid,
    parameter_places,
    read,
    write,
)
from p4softswitch._translate.values import Value, unsupported


def action_body(program: Program, action: Json, label: str, exit_label: str) -> list[str]:
    """Runs the action with the parameters at `entry`. `label` is a prefix that no other label has."""
    parameters = [values.load(place) for place in parameter_places(action, "entry")]
    steps = action["primitives"]
    lines = [f"{entry_variable(action)} = entry;"] if program.state.keeps_entry(action) else []
    finish = "let_go(&held);" if count_accesses(action) else ""
    for number, step in enumerate(steps):
        lines.append(f"{label}_{number}:;")
        match statement := primitives.decode(program, program.state, step, parameters):
            case primitives.Jump(to, unless):
                if to <= number:
                    raise unsupported("loops, as in the action", action["name"])
                lines.append(f"if (!{unless.code}) goto {label}_{min(to, len(steps))};")
            case primitives.Exit():
                lines.append(f"{finish} goto {exit_label};")
            case _:
                lines += general_code(program.state, statement)
    return [*lines, f"{label}_{len(steps)}:; {finish}"]


def general_code(state: State, statement: primitives.Statement) -> list[str]:
    match statement:
        case primitives.Assign(target, value):
            return [write(target, value)]
        case primitives.AddHeader(header):
            return [f"if (!{header.valid}) {{ {make_valid(header)} length_now += {header.size}; }}"]
        case primitives.RemoveHeader(header):
            return [f"length_now -= {header.valid} * {header.size}; {header.valid} = false;"]
        case primitives.CopyHeader(header, source):
            return _copy_header(header, source)
        case primitives.Hash(target, calculation, base, size):
            return [
                "{",
                *calculate(state, calculation),
                write(target, hash_in_range("hash", base, size)),
                "}",
            ]
        case primitives.Count(counter, index, inside):
            count = "count_later(burst, " if counter.size >= POSTPONE_FROM_CELLS else "count_packet("
            return [f"if (LIKELY({inside.code})) {count}&counts[{counter.first} + {index.code}], size);"]
        case primitives.Meter(target, cell, amount, inside):
            colour = values.unsigned(f"colour_once(burst, {cell}, {amount})", 2)
            return [f"if ({inside.code}) {{ {write(target, colour)} }}"]
        case primitives.ReadRegister(target, register, index):
            result = write(target, values.unsigned("(earlier ? earlier->value : *cell)", register.bits))
            return _access(register, index, [f"if (!earlier) {register.hold(index)}", result])
        case primitives.WriteRegister(register, index, content):
            store = f"if (!earlier) {{ {register.hold(index)} *cell = {content.code}; }}"
            return _access(register, index, [store])
        case primitives.Recirculate(field_list):
            return [f"recirculate = {field_list};"]
        case primitives.Clone(session, field_list):
            return [f"clone = {session.code} % MAX_SESSIONS + 1; clone_list = {field_list};"]
        case primitives.Truncate(length):
            return [f"if ({length.code} < longest) longest = {length.code};"]
        case None:
            return []
    raise unsupported("jumps and exits outside an action, such as", type(statement).__name__)


def _access(register: Register, index: Value, lines: list[str]) -> list[str]:
    return [
        f"if ({register.has(index).code}) {{",
        f"__auto_type cell = {register.cell(index)};",
        "const struct effect *earlier = earlier_effect(burst, cell);",
        *lines,
        "}",
    ]


def _copy_header(target: Header, source: Header) -> list[str]:
    pairs = zip(target.fields.values(), source.fields.values(), strict=True)
    return [
        f"if ({source.valid}) {{",
        f"if (!{target.valid}) {{ {make_valid(target)} }}",
        *(write(to, read(start)) for to, start in pairs),
        f"}} else {target.valid} = false;",
    ]
