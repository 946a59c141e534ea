"""One common path in place of several on which the same headers are valid.

A value that differs becomes a variable. Fields of a frame stay places instead, behind one new pointer for all
that lie equally far apart. So the headers after a VLAN tag cost a register, and no load until they are used.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from p4softswitch._translate import values
from p4softswitch._translate.path import PAYLOAD, Path
from p4softswitch._translate.state import Field
from p4softswitch._translate.values import Place, Value

_WIDEST_JOINED_BY_VALUE = 32


def join(paths: list[Path]) -> Path:
    first, *others = paths
    if not others:
        return first
    joiner = _Joiner(paths)
    keys = sorted(dict.fromkeys(key for path in paths for key in path.known), key=_is_of_frame, reverse=True)
    known = {key: joiner.value(key) for key in keys}
    block = first.function.block()
    for path in paths:
        path.block.following = (block,)
    removed = first.removed.intersection(*(path.removed for path in others))
    return replace(
        first,
        block=block,
        known=known,
        decided=dict(set(first.decided.items()).intersection(*(path.decided.items() for path in others))),
        removed=removed,
        doubtful=frozenset().union(*(path.doubtful | path.removed for path in paths)) - removed,
        blank=frozenset(),
        effects=max(path.effects for path in paths),
    )


def _is_of_frame(key: Hashable) -> bool:
    return key == PAYLOAD or (isinstance(key, Field) and key.header.in_memory)


class _Joiner:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._variables: dict[tuple[str, ...], str] = {}

    def _variable(self, c_type: str, codes: Sequence[str]) -> str:
        if (key := (c_type, *codes)) not in self._variables:
            self._variables[key] = name = self._paths[0].function.variable(c_type)
            for path, code in zip(self._paths, codes, strict=True):
                path.lines.append(f"{name} = {code};")
        return self._variables[key]

    def value(self, key: Hashable) -> Value:
        choices = [path.get(key) for path in self._paths]
        model = next(value for value in choices if value.constant != 0)
        place = model.place
        pairs = zip(self._paths, choices, strict=True)
        if all(v == model or (v.constant == 0 and place and place.pointer in p.blank) for p, v in pairs):
            return model
        if place and all(pointers := [_pointer(value, place) for value in choices]):
            is_free = ("const u8 *", *pointers) in self._variables
            if is_free or _is_of_frame(key) or place.bits > _WIDEST_JOINED_BY_VALUE:
                return values.load(Place(self._variable("const u8 *", pointers), place.offset, place.bits))
        joined = Value("", min(value.low for value in choices), max(value.high for value in choices))
        if joined.type.endswith("128"):
            return self._chosen(choices)
        return replace(joined, code=self._variable(joined.type, [value.code for value in choices]))

    def _chosen(self, choices: Sequence[Value]) -> Value:
        """A wide value is seldom needed, so it is worked out only then, by the path that was taken."""
        numbers = {value: number for number, value in enumerate(dict.fromkeys(choices))}
        taken = values.unsigned(self._variable("u64", [str(numbers[value]) for value in choices]), 32)
        result, *others = numbers
        for value in others:
            result = values.choose(
                values.compare("==", taken, values.constant(numbers[value])), value, result
            )
        return result


def _pointer(value: Value, model: Place) -> str:
    """What must stand for the model's pointer to make it read this value, or nothing."""
    if value.constant == 0:
        return "ABSENT"
    place = value.place
    if place and place.bits == model.bits and (place.offset - model.offset) % 8 == 0:
        return f"{place.pointer} + {(place.offset - model.offset) // 8}"
    return ""
