"""The JSON's operands and expressions, as values."""

from collections.abc import Sequence

from p4softswitch._translate import values
from p4softswitch._translate.state import Json, Reader, width
from p4softswitch._translate.values import Value, natural, unsupported

# Some operations repeat an operand's text, so nesting can make it grow exponentially.
_MAX_CODE_LENGTH = 100_000


def evaluate(state: Reader, operand: Json, parameters: Sequence[Value] = ()) -> Value:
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
        return parameters[natural(content)]
    if kind == "field":
        value, bits = state.bits_of(content)
        signed = content[1] != "$valid$" and state.field(content).signed
        return values.as_signed(value, bits) if signed else value
    raise unsupported("the operand type", kind)


def condition(state: Reader, operand: Json) -> str:
    return values.truth(evaluate(state, operand)).code


def _operation(state: Reader, node: Json, parameters: Sequence[Value]) -> Value:
    def operand(side: str) -> Value:
        return evaluate(state, node[side], parameters)

    match op := node["op"]:
        case "d2b" | "b2d":
            return values.truth(operand("right"))
        case "not":
            return values.negation(operand("right"))
        case "and" | "or":
            return values.logical("&&" if op == "and" else "||", operand("left"), operand("right"))
        case "valid":
            return state.validity(node["right"]["value"])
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
