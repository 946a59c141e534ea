"""The JSON's operands and expressions, as values."""

from collections.abc import Sequence

from p4softswitch._translate import values
from p4softswitch._translate.state import Json, State, width
from p4softswitch._translate.values import Place, Value, natural, unsupported

# Some operations repeat an operand's text, so nesting can make it grow exponentially.
_MAX_CODE_LENGTH = 100_000


def evaluate(state: State, operand: Json, parameters: Sequence[Place] = ()) -> Value:
    if "op" in operand:
        value = _operation(state, operand, parameters)
        if len(value.code) > _MAX_CODE_LENGTH:
            raise unsupported("an expression this large")
        return value
    kind, content = operand["type"], operand["value"]
    if kind == "expression":
        return evaluate(state, content, parameters)
    if kind == "hexstr":
        return values.constant(int(content, 16))
    if kind == "bool":
        return values.constant(int(bool(content)))
    if kind in ("runtime_data", "local"):
        return values.load(parameters[natural(content)])
    if kind == "field":
        value, bits = state.bits_of(content)
        signed = content[1] != "$valid$" and state.field(content).signed
        return values.as_signed(value, bits) if signed else value
    raise unsupported("the operand type", kind)


def condition(state: State, operand: Json) -> str:
    return values.truth(evaluate(state, operand)).code


def _operation(state: State, node: Json, parameters: Sequence[Place]) -> Value:
    def operand(side: str) -> Value:
        return evaluate(state, node[side], parameters)

    match op := node["op"]:
        case "d2b" | "b2d":
            return values.truth(operand("right"))
        case "not":
            return values.unsigned(f"!{values.truth(operand('right')).code}", 1)
        case "and" | "or":
            left, right = values.truth(operand("left")), values.truth(operand("right"))
            return values.unsigned(f"{left.code} {'&&' if op == 'and' else '||'} {right.code}", 1)
        case "valid":
            return values.unsigned(state.headers[node["right"]["value"]].valid, 1)
        case "?":
            return values.choose(operand("cond"), operand("left"), operand("right"))
        case "~":
            return values.complement(operand("right"))
        case "-" if node.get("left") is None:
            return values.arithmetic("-", values.constant(0), operand("right"))
        case "+" | "-" | "*":
            return values.arithmetic(op, operand("left"), operand("right"))
        case "&" | "|" | "^":
            return values.bitwise(op, operand("left"), operand("right"))
        case "==" | "!=" | "<" | "<=" | ">" | ">=":
            return values.compare(op, operand("left"), operand("right"))
        case "<<":
            return values.shift_left(operand("left"), operand("right"))
        case ">>":
            return values.shift_right(operand("left"), operand("right"))
        case "two_comp_mod" | "usat_cast" | "sat_cast":
            bits = width(operand("right").constant, op)
            if op == "two_comp_mod":
                return values.as_signed(operand("left"), bits)
            low = -(1 << bits - 1) if op == "sat_cast" else 0
            return values.clamp(operand("left"), low, low + values.ones(bits))
    raise unsupported("the operator", op)
