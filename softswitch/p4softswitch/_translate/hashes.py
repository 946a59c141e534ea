"""Calculations: csum16, crc16 and crc32 over a list of fields, and perhaps the payload.

BMv2 leaves the fields of invalid headers out of the input. When every header is valid the layout is known
here, and the input is never assembled; otherwise it is, bit by bit.
"""

from p4softswitch._translate import values
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.state import Json, Reader, width
from p4softswitch._translate.values import Value, unsupported

# The reflected polynomial, and the value that starts and ends the calculation.
_CRCS = {"crc16": (0xA001, 0), "crc32": (0xEDB88320, 0xFFFFFFFF)}

_Part = tuple[Value, int]


def crc_tables(program: Json) -> list[str]:
    lines = []
    for name, (polynomial, _) in _CRCS.items():
        if any(calculation["algo"] == name for calculation in program["calculations"]):
            lines += [
                f"static crc_table {name};",
                f"__attribute__((constructor)) static void prepare_{name}(void)",
                f"{{ crc_prepare({name}, {polynomial:#x}); }}",
            ]
    return lines


def calculate(state: Reader, calculation: Json) -> list[str]:
    """Statements that declare `hash` and leave the result in it."""
    algorithm = next((name for name in ("csum16", *_CRCS) if name == calculation["algo"]), None)
    if algorithm is None:
        raise unsupported("the hash algorithm", calculation["algo"])
    parts: list[_Part] = []
    guards: list[str] = []
    runs: list[list[_Part]] = [[]]
    with_payload = False
    for item in calculation["input"]:
        if item["type"] == "payload":
            with_payload = True
        elif item["type"] == "hexstr":
            bits = width(item["bitwidth"], "a constant")
            parts.append((values.truncate(evaluate(state, item), bits), bits))
            guards.append("1")
            runs[-1].append(parts[-1])
        elif item["type"] == "field":
            valid = state.validity(item["value"][0])
            if valid.constant == 0:
                continue
            parts.append(state.bits_of(item["value"]))
            guards.append("1" if valid.constant else valid.code)
            alone = not parts[-1][0].place or state.is_fresh(item["value"])
            runs += [[parts[-1]], []] if alone else [[*runs.pop(), parts[-1]]]
        else:
            raise unsupported("the hash input type", item["type"])

    total = sum(bits for _, bits in parts)
    start = 0 if algorithm == "csum16" else _CRCS[algorithm][1]
    known = _known_csum16(runs) if algorithm == "csum16" else _known_crc(algorithm, parts)
    lines = [f"u64 hash = {start:#x};", f"u32 length = {(total + 7) // 8};"]
    if set(guards) <= {"1"}:
        lines += known
    else:
        lines += [f"if (LIKELY({' && '.join(dict.fromkeys(guards))})) {{", *known, "} else {"]
        lines.append(f"u8 input[{total // 8 + 1}] = {{0}}; length = 0;")
        for part, guard in zip(parts, guards, strict=True):
            for value, bits in values.regroup([part], 64):
                lines.append(f"if ({guard}) length = append_bits(input, length, {value.code}, {bits});")
        lines += ["length = (length + 7) / 8;", _add_bytes(algorithm, "input", "length", "0"), "}"]
    if with_payload:
        lines.append(_add_bytes(algorithm, "payload", "end - payload", "length & 1"))
    return [*lines, "hash = csum16_finish(hash);" if algorithm == "csum16" else f"hash ^= {start:#x};"]


def hash_in_range(variable: str, base: Value, size: Value) -> Value:
    modulus = values.truncate(size, 64)
    bits = min((modulus.high - 1).bit_length(), 32) if modulus.high else 0
    return values.arithmetic("+", base, values.unsigned(f"{variable} % ({modulus.code} ?: 1)", bits))


def _add_bytes(algorithm: str, start: str, size: str, odd: str) -> str:
    if algorithm == "csum16":
        return f"hash += csum16_bytes({start}, {size}, {odd});"
    return f"hash = crc_bytes({algorithm}, hash, {start}, {size});"


def _known_csum16(runs: list[list[_Part]]) -> list[str]:
    """In ones' complement, a piece counts by where it ends within a 16-bit word."""
    lines, end = [], 0
    for run in runs:
        for value, bits in values.regroup(run, 32):
            end += bits
            lines.append(f"hash += {value.code} << {-end % 16};")
    return lines


def _known_crc(algorithm: str, parts: list[_Part]) -> list[str]:
    return [
        f"hash = crc_step({algorithm}, hash, {value.code} << {-bits % 8}, {(bits + 7) // 8});"
        for value, bits in values.regroup(parts, 64)
    ]
