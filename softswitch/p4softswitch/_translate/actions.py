"""Primitives, in actions and in the parser, as statements of the general C."""

from collections.abc import Sequence

from p4softswitch._translate import values
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.hashes import calculate, hash_in_range
from p4softswitch._translate.program import Program
from p4softswitch._translate.registers import Register, count_accesses
from p4softswitch._translate.state import (
    Header,
    Json,
    entry_variable,
    make_valid,
    parameter_places,
    read,
    write,
)
from p4softswitch._translate.values import Value, natural, unsupported

CLONING = ("clone_ingress_pkt_to_egress", "clone_egress_pkt_to_egress")


def action_body(program: Program, action: Json, label: str, exit_label: str) -> list[str]:
    """Runs the action with the parameters at `entry`. `label` is a prefix that no other label has."""
    parameters = [values.load(place) for place in parameter_places(action, "entry")]
    steps = action["primitives"]
    lines = [f"{entry_variable(action)} = entry;"] if program.state.keeps_entry(action) else []
    finish = "let_go(&held);" if count_accesses(action) else ""
    for number, step in enumerate(steps):
        lines.append(f"{label}_{number}:;")
        if step["op"] in ("_jump", "_jump_if_zero"):
            *tested, target = (evaluate(program.state, p, parameters) for p in step["parameters"])
            if natural(target.constant) <= number:
                raise unsupported("loops, as in the action", action["name"])
            test = f"if (!{values.truth(tested[0]).code}) " if tested else ""
            lines.append(f"{test}goto {label}_{min(natural(target.constant), len(steps))};")
        elif step["op"] == "exit":
            lines.append(f"{finish} goto {exit_label};")
        else:
            lines += primitive(program, step, parameters)
    return [*lines, f"{label}_{len(steps)}:; {finish}"]


def primitive(program: Program, step: Json, parameters: Sequence[Value]) -> list[str]:
    state, operands = program.state, step["parameters"]

    def value(position: int) -> Value:
        return evaluate(state, operands[position], parameters)

    match op := step["op"]:
        case "assign" | "set" | "modify_field":
            return [write(state.target(operands[0]), value(1))]
        case "add_header":
            header = state.packet_header(operands[0]["value"])
            return [f"if (!{header.valid}) {{ {make_valid(header)} length_now += {header.size}; }}"]
        case "remove_header":
            header = state.packet_header(operands[0]["value"])
            return [f"length_now -= {header.valid} * {header.size}; {header.valid} = false;"]
        case "assign_header":
            return _copy_header(*(state.packet_header(operand["value"]) for operand in operands))
        case "mark_to_drop" | "drop":
            return [f"{state.standard('egress_spec')} = DROP_PORT;"]
        case "recirculate":
            return [f"recirculate = {natural(value(0).constant)};"]
        case "modify_field_with_hash_based_offset":
            result = write(state.target(operands[0]), hash_in_range("hash", value(1), value(3)))
            return ["{", *calculate(state, program.calculations[operands[2]["value"]]), result, "}"]
        case "count":
            counter, index = program.counters[operands[0]["value"]], values.truncate(value(1), 32)
            add = f"count_packet(&counts[{counter.first} + {index.code}], size);"
            return [f"if (LIKELY({index.code} < {counter.size})) {add}"]
        case "execute_meter":
            meter, index = program.meters[operands[0]["value"]], values.truncate(value(1), 32)
            amount = "size" if meter.by_bytes else "1"
            call = f"colour_once(burst, &meter_cells[{meter.first} + {index.code}], {amount})"
            result = write(state.target(operands[2]), values.unsigned(call, 2))
            return [f"if ({index.code} < {meter.size}) {{ {result} }}"]
        case "register_read":
            register, index = program.registers.by_name[operands[1]["value"]], values.truncate(value(2), 32)
            result = write(
                state.target(operands[0]),
                values.unsigned("(earlier ? earlier->value : *cell)", register.bits),
            )
            return _access(register, index, [f"if (!earlier) {register.hold(index)}", result])
        case "register_write":
            register, index = program.registers.by_name[operands[0]["value"]], values.truncate(value(1), 32)
            content = values.truncate(value(2), register.bits).code
            return _access(
                register, index, [f"if (!earlier) {{ {register.hold(index)} *cell = {content}; }}"]
            )
        case _ if op in CLONING:
            field_list = natural(value(1).constant) if len(operands) > 1 else 0
            return [
                f"clone = {values.truncate(value(0), 32).code} % MAX_SESSIONS + 1; clone_list = {field_list};"
            ]
        case "truncate":
            length = values.truncate(value(0), 32).code
            return [f"if ({length} < longest) longest = {length};"]
        case "log_msg":
            return []
    raise unsupported("the primitive", op)


def _access(register: Register, index: Value, lines: list[str]) -> list[str]:
    """As in BMv2, nothing happens at an index past the end."""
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
