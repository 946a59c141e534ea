"""Where a packet's headers and metadata live in the general C, and how each is read and written.

A header is a pointer into the packet, or to scratch bytes once it has been added, so a field costs nothing
until it is used. Metadata is local variables, which the compiler keeps in registers or drops. A variable
that only ever receives one action parameter is not copied at all: it is read through the entry.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from p4softswitch._translate import values
from p4softswitch._translate.values import MAX_BITS, Place, Value, natural, unsupported

Json = Any
STANDARD = "standard_metadata"
MAX_HEADER_BYTES = 1024
ENTRY_PARAMS = 2

# The primitives that assign, and to which of their parameters.
_ASSIGNING = {
    "assign": 0,
    "set": 0,
    "modify_field": 0,
    "modify_field_with_hash_based_offset": 0,
    "register_read": 0,
    "execute_meter": -1,
}
# simple_switch itself reads or writes all of these. The softswitch has no queues or multicast.
_STANDARD_FIELDS = (
    "ingress_port",
    "egress_spec",
    "egress_port",
    "instance_type",
    "packet_length",
    "checksum_error",
    "parser_error",
    "ingress_global_timestamp",
    "egress_global_timestamp",
    "egress_rid",
)


@dataclass(eq=False)
class Header:
    number: int
    is_metadata: bool
    fields: dict[str, "Field"] = field(default_factory=dict)
    bits: int = 0
    extracted: bool = False
    emitted: bool = False
    added: bool = False
    removed: bool = False

    @property
    def size(self) -> int:
        return self.bits // 8

    @property
    def in_memory(self) -> bool:
        return self.extracted or self.emitted

    @property
    def pointer(self) -> str:
        return f"h{self.number}"

    @property
    def has_flag(self) -> bool:
        """Otherwise the pointer tells. As in BMv2, a removed header can still be read."""
        return not self.is_metadata and (self.removed or not self.in_memory)

    @property
    def valid(self) -> str:
        if self.is_metadata:
            return "1"
        return f"valid{self.number}" if self.has_flag else f"({self.pointer} != ABSENT)"


@dataclass(eq=False)
class Field:
    header: Header
    offset: int
    bits: int
    signed: bool
    written: bool = False
    parameter: Place | None = None

    @property
    def variable(self) -> str:
        return f"m{self.header.number}_{self.offset}"


class Reader(Protocol):
    """A packet as expressions see it: the general code's variables, or one common path's knowledge."""

    def field(self, name: Json) -> Field: ...

    def validity(self, header: Json) -> Value: ...

    def bits_of(self, name: Json) -> tuple[Value, int]:
        """A field, or a header's `$valid$`, as unsigned bits with their number."""

    def is_fresh(self, name: Json) -> bool:
        """Whether the field may just have been stored. A wider load would have to wait for that."""


def width(bits: object, name: object) -> int:
    if bits == "*":
        raise unsupported("the variable-length field", name)
    if not 0 < natural(bits) <= MAX_BITS:
        raise unsupported(f"widths outside 1 to {MAX_BITS} bits, as in", name)
    return natural(bits)


def parameter_places(action: Json, pointer: str, steady: bool = False) -> list[Place]:
    """Each parameter takes whole bytes of an entry, after its state and action."""
    places, end = [], 8 * ENTRY_PARAMS
    for parameter in action["runtime_data"]:
        bits = width(parameter["bitwidth"], parameter["name"])
        end += (bits + 7) // 8 * 8
        places.append(Place(pointer, end - bits, bits, steady))
    return places


def entry_variable(action: Json) -> str:
    """Points to the entry with which the action last ran."""
    return f"entry{natural(action['id'])}"


def parser_operations(state: Json) -> Iterator[Json]:
    for operation in state["parser_ops"]:
        yield from operation["parameters"] if operation["op"] == "primitive" else [operation]


def assigned_operand(step: Json) -> Json:
    """What the primitive assigns to, or None."""
    return step["parameters"][_ASSIGNING[step["op"]]] if step["op"] in _ASSIGNING else None


def mentioned_fields(node: Json) -> Iterator[tuple[str, ...]]:
    if isinstance(node, dict):
        if node.get("type") == "field":
            yield tuple(node["value"])
        elif "match_type" in node and "target" in node:
            yield tuple(node["target"])
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from mentioned_fields(child)


class State:
    def __init__(self, program: Json) -> None:
        types = {header_type["name"]: header_type for header_type in program["header_types"]}
        self.headers: dict[str, Header] = {}
        for number, instance in enumerate(program["headers"]):
            header = self.headers[instance["name"]] = Header(number, bool(instance["metadata"]))
            for name, bits, *signed in types[instance["header_type"]]["fields"]:
                header.fields[name] = Field(header, header.bits, width(bits, name), any(signed[:1]))
                header.bits += header.fields[name].bits
            if not header.is_metadata and (header.bits % 8 or header.size > MAX_HEADER_BYTES):
                raise unsupported("the size of header", instance["name"])
        for name in program["deparsers"][0]["order"]:
            self.packet_header(name).emitted = True
        self._mentioned = set(mentioned_fields(program))
        self._survey(program)

    def _survey(self, program: Json) -> None:
        """Finds what the program does to each header and field."""
        writers: defaultdict[Field, list[tuple[Json, Json]]] = defaultdict(list)
        steps = [(action, step) for action in program["actions"] for step in action["primitives"]]
        steps += [
            (None, s) for state in program["parsers"][0]["parse_states"] for s in parser_operations(state)
        ]
        for action, step in steps:
            op, parameters = step["op"], step["parameters"]
            if operand := assigned_operand(step):
                writers[self.target(operand)].append((action, step))
            elif op in ("extract", "add_header", "remove_header", "assign_header"):
                header = self.packet_header(parameters[0]["value"])
                header.extracted |= op == "extract"
                header.added |= op in ("add_header", "assign_header")
                header.removed |= op in ("remove_header", "assign_header")
        carried = {self.field(e["value"]) for group in program["field_lists"] for e in group["elements"]}
        colours = {
            self.field(meter["result_target"]) for meter in program["meter_arrays"] if meter["is_direct"]
        }
        for colour in colours:
            colour.written = True
            writers.pop(colour, None)
        for target, ((action, step), *others) in writers.items():
            target.written = True
            source = step["parameters"][1]
            header = target.header
            if others or step["op"] != "assign" or source["type"] != "runtime_data" or target in carried:
                continue
            if not header.is_metadata or header is self.headers[STANDARD]:
                continue
            mentions = [name for name in mentioned_fields(action["primitives"]) if name[1] != "$valid$"]
            jumps = any(s["op"].startswith("_jump") for s in action["primitives"])
            place = parameter_places(action, entry_variable(action))[natural(source["value"])]
            if sum(self.field(name) is target for name in mentions) == 1 and not jumps:
                target.parameter = place if place.bits <= target.bits else None

    def packet_header(self, name: Json) -> Header:
        if self.headers[name].is_metadata:
            raise unsupported("metadata used as a header:", name)
        return self.headers[name]

    def field(self, name: Json) -> Field:
        header, member = name
        if header == STANDARD and member not in _STANDARD_FIELDS:
            raise unsupported("the field", f"{header}.{member}")
        return self.headers[header].fields[member]

    def target(self, operand: Json) -> Field:
        if operand["type"] != "field":
            raise unsupported("assigning to an operand of type", operand["type"])
        return self.field(operand["value"])

    def standard(self, member: str) -> str:
        return self.field((STANDARD, member)).variable

    def uses(self, member: str) -> bool:
        """Whether the program mentions this field of the standard metadata."""
        return (STANDARD, member) in self._mentioned

    def declarations(self) -> list[str]:
        lines, entries = [], set()
        for header in self.headers.values():
            if header.has_flag:
                # gcc stores a spilled bool as a byte and loads it as a word, which stalls.
                lines.append(f"u32 {header.valid} = false;")
            if header.in_memory:
                lines.append(f"u8 *{header.pointer} = ABSENT;")
                if header.added:
                    lines.append(f"u8 scratch{header.number}[{max(header.size, 1)}];")
                continue
            for member in header.fields.values():
                if member.parameter:
                    entries.add(member.parameter.pointer)
                else:
                    c_type = "u32" if member.bits <= 32 else "u64" if member.bits <= 64 else "u128"
                    lines.append(f"{c_type} {member.variable} = 0;")
        return lines + [f"const u8 *{entry} = ABSENT;" for entry in sorted(entries)]

    def keeps_entry(self, action: Json) -> bool:
        members = (member for header in self.headers.values() for member in header.fields.values())
        return any(m.parameter and m.parameter.pointer == entry_variable(action) for m in members)

    def validity(self, header: Json) -> Value:
        found = self.headers[header]
        return values.constant(1) if found.is_metadata else values.unsigned(found.valid, 1)

    def bits_of(self, name: Json) -> tuple[Value, int]:
        if name[1] == "$valid$":
            return self.validity(name[0]), 1
        member = self.field(name)
        return read(member), member.bits

    def is_fresh(self, name: Json) -> bool:
        return self.field(name).written


@dataclass(frozen=True)
class Without:
    """A view of the state in which some fields are zero."""

    state: State
    members: frozenset[Field]

    def field(self, name: Json) -> Field:
        return self.state.field(name)

    def validity(self, header: Json) -> Value:
        return self.state.validity(header)

    def bits_of(self, name: Json) -> tuple[Value, int]:
        value, bits = self.state.bits_of(name)
        return values.constant(0) if name[1] != "$valid$" and self.field(
            name
        ) in self.members else value, bits

    def is_fresh(self, name: Json) -> bool:
        return self.state.is_fresh(name)


def read(member: Field) -> Value:
    if member.header.in_memory:
        return values.load(Place(member.header.pointer, member.offset, member.bits))
    return (
        values.load(member.parameter) if member.parameter else values.unsigned(member.variable, member.bits)
    )


def write(member: Field, value: Value) -> str:
    header = member.header
    if header.in_memory:
        statement = values.store(Place(header.pointer, member.offset, member.bits), value)
        return f"if (LIKELY({header.pointer} != ABSENT)) {statement}"
    return "" if member.parameter else f"{member.variable} = {values.truncate(value, member.bits).code};"


def make_valid(header: Header) -> str:
    """Gives an invalid header zeroed fields."""
    flag = f"{header.valid} = true; " if header.has_flag else ""
    if header.in_memory:
        return f"{flag}{header.pointer} = memset(scratch{header.number}, 0, sizeof scratch{header.number});"
    return flag + " ".join(f"{member.variable} = 0;" for member in header.fields.values())
