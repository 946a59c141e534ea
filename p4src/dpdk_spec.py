"""Mends the spec that p4c-dpdk writes, where no P4 can avoid the fault. No step changes the logic.

The result is still a spec in DPDK's own syntax. `make smartnic` checks it against BMv2.
"""

import re

from lwaftr._domain import LwaftrError

Fields = dict[str, int]

# An instruction holds an operand's offset in one byte, and DPDK lets a larger one wrap round.
_STRUCT_BITS = 256 * 8
_MAX_HEADERS = 64
_INSTRUCTION = r"^(\t(?:\w+ :\t)?)"
# These instructions take metadata only.
_NEEDS_METADATA = re.compile(_INSTRUCTION + r"(?:rx|tx|recircid|meter|hash) .*", re.M)


def mend(spec: str) -> str:
    spec = "".join(line.rstrip() + "\n" for line in spec.splitlines() if not line.lstrip().startswith(";"))
    for step in (
        _compare_both_halves,
        _split_through_the_buffer,
        _meter_a_field,
        _gather_keys,
        _spill_metadata,
    ):
        spec = step(spec)
    if len(re.findall(r"^header ", spec, re.M)) > _MAX_HEADERS:
        raise LwaftrError(f"the PNA build needs more than DPDK's {_MAX_HEADERS} headers")
    if any(sum(fields.values()) > _STRUCT_BITS for fields in _structs(spec).values()):
        raise LwaftrError(f"the PNA build has a struct of more than DPDK's {_STRUCT_BITS // 8} bytes")
    return re.sub(r"\n{3,}", "\n\n", spec).strip() + "\n"


def _compare_both_halves(spec: str) -> str:
    """p4c-dpdk joins the two halves of a ^ b with another xor, so differences in them can cancel."""
    return re.sub(r"\bxor (h\.\w+)\.upper_half \1\.lower_half", r"or \1.upper_half \1.lower_half", spec)


def _split_through_the_buffer(spec: str) -> str:
    """DPDK 22.11 cannot move half of a 128-bit field.

    So two headers are laid over the same bytes of the buffer. One is written whole, and the other is read.
    """
    widths = _widths(spec)

    def replace(move: re.Match[str]) -> str:
        start, operation, destination, source = move.groups()
        if widths.get(source) != 128 or widths[destination] == 128:
            return move[0]
        return start + "\n\t".join(
            (
                "lookahead h.view_whole",
                "lookahead h.view_halves",
                "mov h.view_saved.value h.view_whole.value",
                f"mov h.view_whole.value {source}",
                f"mov {destination} h.view_halves.{'high' if operation == 'movh' else 'low'}",
                "mov h.view_whole.value h.view_saved.value",
            )
        )

    spec = re.sub(_INSTRUCTION + r"(movh?) (\S+) (\S+)$", replace, spec, flags=re.M)
    whole, halves = {"value": 128}, {"high": 64, "low": 64}
    return _with_headers(spec, {"view_saved": whole, "view_whole": whole, "view_halves": halves})


def _meter_a_field(spec: str) -> str:
    """p4c-dpdk passes a constant length to a meter as it is, and DPDK takes only a field."""
    replacement = r"\1mov h.metered.length \3\n\t\2 h.metered.length"
    spec = re.sub(_INSTRUCTION + r"(meter \S+ \S+) (0x\w+)", replacement, spec, flags=re.M)
    return _with_headers(spec, {"metered": {"length": 32}})


def _gather_keys(spec: str) -> str:
    """A key lies in one struct, and the metadata has no room for all. So each gets a header of its own."""
    widths = _widths(spec)
    headers: dict[str, Fields] = {}
    for table, block in re.findall(r"^table (\w+) \{\n\tkey \{\n(.*?)\t\}", spec, re.M | re.S):
        keys = [line.split() for line in block.splitlines()]
        if keys[0][0].startswith("h."):
            continue
        header = f"key{len(headers)}"
        headers[header] = {f"field{index}": widths[field] for index, (field, _) in enumerate(keys)}
        gathered = "".join(f"\t\th.{header}.field{index} {kind}\n" for index, (_, kind) in enumerate(keys))
        copies = "".join(f"mov h.{header}.field{index} {field}\n\t" for index, (field, _) in enumerate(keys))
        opening = f"table {table} {{\n\tkey {{\n"
        spec = spec.replace(opening + block, opening + gathered)
        spec = re.sub(_INSTRUCTION + f"table {table}$", rf"\g<1>{copies}table {table}", spec, flags=re.M)
    return _with_headers(spec, headers)


def _spill_metadata(spec: str) -> str:
    """p4c-dpdk gives every temporary a field of its own, kilobytes in all. What does not fit goes to headers.

    A header that is never valid is never emitted, and has storage for each packet as the metadata has.
    """
    name = _metadata_struct(spec)
    fields = _structs(spec)[name]
    order, pinned = list(fields), set()
    for instruction in _NEEDS_METADATA.finditer(spec):
        used = re.findall(r"\bm\.(\w+)", instruction[0])
        pinned.update(used)
        if "\thash " in instruction[0]:
            # It hashes everything from one field to another.
            pinned.update(order[order.index(used[-2]) : order.index(used[-1])])
    kept = {field: bits for field, bits in fields.items() if field in pinned}
    headers: dict[str, Fields] = {}
    homes, struct = {}, kept
    for index, (field, bits) in enumerate(fields.items()):
        if field in pinned:
            continue
        if sum(struct.values()) + bits > _STRUCT_BITS:
            struct = headers[f"spill{len(headers)}"] = {}
        if headers:
            # A field's full name has at most 63 characters.
            field, old = f"{field[-40:]}_{index}", field
            homes[f"m.{old}"] = f"h.spill{len(headers) - 1}.{field}"
        struct[field] = bits
    spec = re.sub(r"\bm\.\w+", lambda field: homes.get(field[0], field[0]), spec)
    spec = re.sub(rf"^struct {name} \{{\n.*?^\}}\n", _struct(name, kept), spec, flags=re.M | re.S)
    return _with_headers(spec, headers)


def _structs(spec: str) -> dict[str, Fields]:
    return {
        name: {field: int(bits) for bits, field in re.findall(r"bit<(\d+)> (\w+)", body)}
        for name, body in re.findall(r"^struct (\w+) \{\n(.*?)^\}", spec, re.M | re.S)
    }


def _metadata_struct(spec: str) -> str:
    names: list[str] = re.findall(r"^metadata instanceof (\w+)", spec, re.M)
    return names[0]


def _widths(spec: str) -> Fields:
    """The bits of each header and metadata field, by its name in an instruction."""
    owners = {f"h.{name}": kind for name, kind in re.findall(r"^header (\w+) instanceof (\w+)", spec, re.M)}
    owners["m"] = _metadata_struct(spec)
    structs = _structs(spec)
    return {
        f"{owner}.{field}": bits for owner, kind in owners.items() for field, bits in structs[kind].items()
    }


def _struct(name: str, fields: Fields) -> str:
    return (
        f"struct {name} {{\n" + "".join(f"\tbit<{bits}> {field}\n" for field, bits in fields.items()) + "}\n"
    )


def _with_headers(spec: str, headers: dict[str, Fields]) -> str:
    declared = "".join(
        f"{_struct(f'{name}_t', fields)}header {name} instanceof {name}_t\n\n"
        for name, fields in headers.items()
    )
    return spec.replace("\nmetadata instanceof ", f"\n{declared}metadata instanceof ")
