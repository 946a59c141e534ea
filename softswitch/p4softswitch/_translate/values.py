"""BMv2's unbounded integers in C's fixed ones.

A value carries the range that it can take, which picks its C type. Where the range outgrows 128 bits, only
the low bits are right. That is enough for the masks that p4c puts after arithmetic, and any other use is
refused. A value that is still plain bits in memory remembers where, so that a slice becomes a smaller load.
One that is *steady* is the same for a whole burst, and so is all that is computed from such values alone.
"""

import operator as operators
from dataclasses import dataclass, replace

MAX_BITS = 128
_BITWISE = {"&": operators.and_, "|": operators.or_, "^": operators.xor}
_ORDERS = {"<": operators.lt, "<=": operators.le, ">": operators.gt, ">=": operators.ge}


class ProgramError(Exception):
    """A program that is malformed, or that needs something the softswitch lacks."""


def unsupported(what: str, name: object = None) -> ProgramError:
    return ProgramError(f"the softswitch does not support {what}" + (f" {name!r:.100}" if name else ""))


def natural(number: object, limit: int = 2**32 - 1) -> int:
    """The one door through which a JSON number enters the C."""
    if type(number) is not int or not 0 <= number <= limit:
        raise ProgramError(f"expected a number from 0 to {limit}, not {number!r:.40}")
    return number


def ones(bits: int) -> int:
    return (1 << bits) - 1


@dataclass(frozen=True)
class Place:
    """Big-endian bits, counted from the top of the byte that a C pointer names."""

    pointer: str
    offset: int
    bits: int
    steady: bool = False

    def part(self, shift: int, bits: int) -> "Place":
        return replace(self, offset=self.offset + self.bits - shift - bits, bits=bits)

    @property
    def is_bytes(self) -> bool:
        return self.offset % 8 == 0 and self.bits % 8 == 0

    @property
    def fits_word(self) -> bool:
        return self.offset % 8 + self.bits <= 64

    @property
    def low_word_bits(self) -> int:
        """Where to split a place that does not fit a word."""
        return 64 - -(self.offset + self.bits) % 8


@dataclass(frozen=True)
class Value:
    code: str
    low: int
    high: int
    place: Place | None = None
    nonzero: str | None = None  # A cheaper test than to work the value out.
    steady: bool = False

    @property
    def type(self) -> str:
        return _type_for(self.low, self.high)

    @property
    def constant(self) -> int | None:
        return self.low if self.low == self.high else None

    def exact(self) -> "Value":
        if not (self.low >= 0 and self.high < 2**128) and not (self.low >= -(2**127) and self.high < 2**127):
            raise unsupported(f"intermediate results wider than {MAX_BITS} bits")
        return self

    def to(self, c_type: str) -> str:
        return self.code if c_type == self.type else f"({c_type}){self.code}"


def _type_for(low: int, high: int) -> str:
    if low >= 0:
        return "u64" if high < 2**64 else "u128"
    return "i64" if low >= -(2**63) and high < 2**63 else "i128"


def _ranged(code: str, low: int, high: int, *operands: Value) -> Value:
    if low == high:
        return constant(low)
    steady = bool(operands) and all(operand.steady for operand in operands)
    return Value(f"(({_type_for(low, high)})({code}))", low, high, steady=steady)


def constant(number: int) -> Value:
    number = int(number)
    c_type = _type_for(number, number)
    code = f"{number & ones(64):#x}ull"
    if c_type.endswith("128"):
        code = f"((u128){number >> 64 & ones(64):#x}ull << 64 | {code})"
    return Value(f"(({c_type}){code})", number, number, steady=True)


def unsigned(code: str, bits: int, *operands: Value) -> Value:
    """Without `operands`, from which the code computes it, it may differ for each packet."""
    return _ranged(code, 0, ones(bits), *operands)


def load(place: Place) -> Value:
    if place.fits_word:
        code = f"load_bits({place.pointer}, {place.offset}, {place.bits})"
    else:
        split = place.low_word_bits
        high, low = load(place.part(split, place.bits - split)), load(place.part(0, split))
        code = bitwise("|", shift_left(high, constant(split)), low).code
    return Value(code, 0, ones(place.bits), place, steady=place.steady)


def store(place: Place, value: Value) -> str:
    source = value.place
    if source and source.bits == place.bits and source.is_bytes and place.is_bytes:
        to, start = f"{place.pointer} + {place.offset // 8}", f"{source.pointer} + {source.offset // 8}"
        return f"copy_bytes({to}, {start}, {place.bits // 8});"
    if place.fits_word:
        return f"store_bits({place.pointer}, {place.offset}, {place.bits}, {value.to('u64')});"
    split = place.low_word_bits
    name = f"wide{place.bits}"
    whole = Value(name, 0, ones(MAX_BITS))
    high = store(place.part(split, place.bits - split), shift_right(whole, constant(split)))
    return f"{{ u128 {name} = {value.to('u128')}; {high} {store(place.part(0, split), whole)} }}"


def truncate(value: Value, bits: int) -> Value:
    return bitwise("&", value, constant(ones(bits)))


def bit_slice(value: Value, shift: int, bits: int) -> Value:
    return truncate(shift_right(value, constant(shift)), bits)


def _modular(operator: str, left: Value, right: Value, low: int, high: int) -> Value:
    """An operation whose low bits depend only on its operands' low bits."""
    c_type = "u" + _type_for(low, high)[1:]
    return _ranged(f"{left.to(c_type)} {operator} {right.to(c_type)}", low, high, left, right)


def arithmetic(operator: str, left: Value, right: Value) -> Value:
    if operator == "+":
        ends = [left.low + right.low, left.high + right.high]
    elif operator == "-":
        ends = [left.low - right.high, left.high - right.low]
    else:
        ends = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    return _modular(operator, left, right, min(ends), max(ends))


def bitwise(operator: str, left: Value, right: Value) -> Value:
    mask = right.constant
    if left.constant is not None and mask is not None:
        return constant(_BITWISE[operator](left.constant, mask))
    if operator != "&" and 0 in (left.constant, mask):
        return left if mask == 0 else right
    if operator == "&" and mask is not None and mask > 0 and mask == ones(mask.bit_length()):
        if left.low >= 0 and left.high <= mask:
            return left
        if left.place:
            return load(left.place.part(0, mask.bit_length()))
    bounds = [value.high for value in (left, right) if value.low >= 0]
    if operator == "&" and bounds:
        return _modular(operator, left, right, 0, min(bounds))
    span = ones(max(abs(end).bit_length() for end in (left.low, left.high, right.low, right.high)))
    return _modular(operator, left, right, 0 if len(bounds) == 2 else -span - 1, span)


def complement(value: Value) -> Value:
    return arithmetic("-", constant(-1), value)


def _shift_count(count: Value) -> Value:
    if count.exact().low < 0:
        raise unsupported("shifts by a signed amount")
    return count


def shift_left(value: Value, count: Value) -> Value:
    if _shift_count(count).constant == 0:
        return value
    most = min(count.high, 2 * MAX_BITS)
    if value.constant is not None and count.constant is not None:
        return constant(value.constant << most)
    low, high = min(0, value.low << most), max(0, value.high << most)
    c_type = "u" + _type_for(low, high)[1:]
    code = f"{value.to(c_type)} << ({count.code} & {int(c_type[1:]) - 1})"
    if most >= int(c_type[1:]):
        code = f"{count.code} < {c_type[1:]} ? {code} : 0"
    return _ranged(code, low, high, value, count)


def shift_right(value: Value, count: Value) -> Value:
    by = _shift_count(count).constant
    if by == 0:
        return value
    if by is not None and value.exact().constant is not None:
        return constant(value.low >> min(by, MAX_BITS))
    if by is not None and value.place and by < value.place.bits:
        return load(value.place.part(by, value.place.bits - by))
    width, least = int(value.exact().type[1:]), min(count.low, MAX_BITS)
    code = f"{value.code} >> ({count.code} & {width - 1})"
    if count.high >= width:
        code = f"{count.code} < {width} ? {code} : {value.code} >> {width - 1} >> 1"
    return _ranged(code, min(0, value.low >> least), max(0, value.high >> least), value, count)


def _common_type(left: Value, right: Value) -> str:
    return Value("", min(left.low, right.low), max(left.high, right.high)).exact().type


def compare(operator: str, left: Value, right: Value) -> Value:
    a, b = left.place, right.place
    if operator in ("==", "!=") and left.nonzero and right.constant == 0:
        return unsigned(left.nonzero if operator == "!=" else f"!{left.nonzero}", 1, left)
    if operator in ("==", "!=") and a and b and a.is_bytes and b.is_bytes and a.bits == b.bits > 64:
        operands = f"{a.pointer} + {a.offset // 8}, {b.pointer} + {b.offset // 8}, {a.bits // 8}"
        return unsigned(f"memcmp({operands}) {operator} 0", 1, left, right)
    c_type = _common_type(left, right)
    if operator in _ORDERS:
        ends = {_ORDERS[operator](x, y) for x, y in ((left.low, right.high), (left.high, right.low))}
        if len(ends) == 1:
            return constant(int(ends.pop()))
    elif left.high < right.low or right.high < left.low:
        return constant(int(operator == "!="))
    elif left.constant is not None and right.constant is not None:
        return constant(int(operator == "=="))
    return unsigned(f"{left.to(c_type)} {operator} {right.to(c_type)}", 1, left, right)


def truth(value: Value) -> Value:
    return value if value.low >= 0 and value.high <= 1 else compare("!=", value, constant(0))


def negation(value: Value) -> Value:
    test = truth(value)
    return unsigned(f"!{test.code}", 1, test) if test.constant is None else constant(1 - test.constant)


def logical(operator: str, left: Value, right: Value) -> Value:
    """`&&` or `||`. Nothing has a side effect, so either operand can decide."""
    left, right, decisive = truth(left), truth(right), int(operator == "||")
    for one, other in ((left, right), (right, left)):
        if one.constant is not None:
            return one if one.constant == decisive else other
    return unsigned(f"{left.code} {operator} {right.code}", 1, left, right)


def choose(condition: Value, yes: Value, no: Value) -> Value:
    if (decided := truth(condition).constant) is not None:
        return yes if decided else no
    low, high = min(yes.low, no.low), max(yes.high, no.high)
    c_type = _type_for(low, high)
    return _ranged(
        f"{truth(condition).code} ? {yes.to(c_type)} : {no.to(c_type)}", low, high, condition, yes, no
    )


def clamp(value: Value, low: int, high: int) -> Value:
    if value.exact().constant is not None:
        return constant(max(low, min(value.low, high)))
    result = value
    if value.high > high:
        result = choose(compare(">", value, constant(high)), constant(high), result)
    if value.low < low:
        result = choose(compare("<", value, constant(low)), constant(low), result)
    result = _ranged(result.code, low, high, result)
    return replace(result, nonzero=compare(">", value, constant(0)).code) if low == 0 else result


def as_signed(value: Value, bits: int) -> Value:
    """The low `bits` read as two's complement."""
    sign = constant(1 << bits - 1)
    return arithmetic("-", bitwise("^", truncate(value, bits), sign), sign)


def concatenate(parts: list[tuple[Value, int]]) -> Value:
    """Joins values of the given widths, the first on top. Neighbours in memory become one load."""
    merged: list[tuple[Value, int]] = []
    for value, bits in parts:
        a, b = merged[-1][0].place if merged else None, value.place
        if a and b and b == replace(a, offset=a.offset + a.bits, bits=bits):
            merged[-1] = load(replace(a, bits=a.bits + bits)), merged[-1][1] + bits
        else:
            merged.append((value, bits))
    result = merged[0][0]
    for value, bits in merged[1:]:
        result = bitwise("|", shift_left(result, constant(bits)), value)
    return result


def regroup(parts: list[tuple[Value, int]], size: int) -> list[tuple[Value, int]]:
    """The same bits in pieces of `size`, the last perhaps shorter."""
    groups: list[list[tuple[Value, int]]] = []
    room = 0
    for value, bits in parts:
        while bits:
            if not room:
                groups.append([])
                room = size
            taken = min(bits, room)
            bits, room = bits - taken, room - taken
            groups[-1].append((bit_slice(value, bits, taken), taken))
    return [(concatenate(group), sum(bits for _, bits in group)) for group in groups]
