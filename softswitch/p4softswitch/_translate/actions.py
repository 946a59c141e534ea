"""Primitives, in actions and in the parser, as C statements.

With `is_hint`, the code belongs to a prefetch pass, and leaves packets, counters and meters untouched.
"""

from collections.abc import Sequence

from p4softswitch._translate import values
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.hashes import calculate
from p4softswitch._translate.program import Program
from p4softswitch._translate.state import (
    Field,
    Header,
    Json,
    entry_variable,
    make_valid,
    parameter_places,
    read,
    write,
)
from p4softswitch._translate.values import Place, Value, natural, unsupported


def action_body(program: Program, action: Json, label: str, exit_label: str, is_hint: bool) -> list[str]:
    """Runs the action with the parameters at `entry`. `label` is a prefix that no other label has."""
    parameters = parameter_places(action, "entry")
    steps = action["primitives"]
    lines = [f"{entry_variable(action)} = entry;"] if program.state.keeps_entry(action) else []
    for number, step in enumerate(steps):
        lines.append(f"{label}_{number}:;")
        if step["op"] in ("_jump", "_jump_if_zero"):
            *tested, target = (evaluate(program.state, p, parameters) for p in step["parameters"])
            if natural(target.constant) <= number:
                raise unsupported("loops, as in the action", action["name"])
            test = f"if (!{values.truth(tested[0]).code}) " if tested else ""
            lines.append(f"{test}goto {label}_{min(natural(target.constant), len(steps))};")
        elif step["op"] == "exit":
            lines.append(f"goto {exit_label};")
        else:
            lines += primitive(program, step, parameters, is_hint)
    return [*lines, f"{label}_{len(steps)}:;"]


def assign(target: Field, value: Value, is_hint: bool) -> str:
    return "" if is_hint and target.header.in_memory else write(target, value)


def primitive(program: Program, step: Json, parameters: Sequence[Place], is_hint: bool) -> list[str]:
    state, operands = program.state, step["parameters"]

    def value(position: int) -> Value:
        return evaluate(state, operands[position], parameters)

    match op := step["op"]:
        case "assign" | "set" | "modify_field":
            return [assign(state.target(operands[0]), value(1), is_hint)]
        case "add_header":
            header = state.packet_header(operands[0]["value"])
            return [f"if (!{header.valid}) {{ {make_valid(header)} length_now += {header.size}; }}"]
        case "remove_header":
            header = state.packet_header(operands[0]["value"])
            return [f"length_now -= {header.valid} * {header.size}; {header.valid} = false;"]
        case "assign_header":
            return _copy_header(
                *(state.packet_header(operand["value"]) for operand in operands), is_hint=is_hint
            )
        case "mark_to_drop" | "drop":
            return [f"{state.standard('egress_spec')} = DROP_PORT;"]
        case "recirculate":
            return [f"recirculate = {natural(value(0).constant)};"]
        case "modify_field_with_hash_based_offset":
            modulus = values.truncate(value(3), 64)
            reduced = values.unsigned(f"hash % ({modulus.code} ?: 1)", 32)
            result = assign(state.target(operands[0]), values.arithmetic("+", value(1), reduced), is_hint)
            return ["{", *calculate(state, program.calculations[operands[2]["value"]]), result, "}"]
        case "count":
            counter, index = program.counters[operands[0]["value"]], values.truncate(value(1), 32)
            add = f"count_packet(&counts[{counter.first} + {index.code}], size);"
            return [] if is_hint else [f"if (LIKELY({index.code} < {counter.size})) {add}"]
        case "execute_meter":
            meter, index = program.meters[operands[0]["value"]], values.truncate(value(1), 32)
            amount = "size" if meter.by_bytes else "1"
            call = f"meter_execute(&meter_cells[{meter.first} + {index.code}], {amount})"
            result = assign(state.target(operands[2]), values.unsigned(call, 2), is_hint)
            return [] if is_hint else [f"if ({index.code} < {meter.size}) {{ {result} }}"]
        case "log_msg":
            return []
    raise unsupported("the primitive", op)


def _copy_header(target: Header, source: Header, *, is_hint: bool) -> list[str]:
    pairs = zip(target.fields.values(), source.fields.values(), strict=True)
    return [
        f"if ({source.valid}) {{",
        f"if (!{target.valid}) {{ {make_valid(target)} }}",
        *(assign(to, read(start), is_hint) for to, start in pairs),
        f"}} else {target.valid} = false;",
    ]
