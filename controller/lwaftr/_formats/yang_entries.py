"""A softwire's block in each YANG schema: Snabb's v3 and v2, Snabb's v1, and the IETF's (RFC 8676)."""

from collections.abc import Callable

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import values
from lwaftr._formats.faults import Faults
from lwaftr._formats.psid_map import PsidMap, Range
from lwaftr._formats.tree import Node, Section

PORT_SET_KEYS = ("psid-length", "reserved-ports-bit-count")
IETF_PORT_SET_KEYS = ("psid", "psid-len", "psid-offset")
V1_TABLE_KEYS = ("psid-map", "br-address")
TABLE_PATHS = {
    "softwire": ("softwire-config", "binding-table"),
    "binding-entry": ("br-instances", "binding", "bind-instance", "binding-table"),
}
PART_PATHS = tuple(path[start:] for path in TABLE_PATHS.values() for start in range(len(path) + 1))
"""Where softwires may stand in a file that leaves out the outer blocks."""


def number(bounds: tuple[int, int]) -> Callable[[str], int]:
    return values.within(bounds, values.parse_yang_integer)


parse_psid, _port_bits = number(values.PSID), number(values.PORT_BITS)


def layout(port_set: Section, keys: tuple[str, str] = PORT_SET_KEYS) -> tuple[int, int]:
    return port_set.require(keys[0], _port_bits), port_set.get(keys[1], _port_bits, 0)


def add_softwire(table: BindingTable, file: str, node: Node) -> None:
    block = Section(file, node, ("ipv4", "psid", "b4-ipv6", "br-address", "port-set", "padding"))
    block.get("padding", parse_psid, 0)
    softwire = Softwire(
        block.require("ipv4", values.parse_ipv4),
        block.require("psid", parse_psid),
        *layout(block.section("port-set", PORT_SET_KEYS, required=True)),
        block.require("b4-ipv6", values.parse_ipv6),
        block.require("br-address", values.parse_ipv6),
    )
    with block.placing():
        table.add(softwire)


def add_binding_entry(table: BindingTable, file: str, node: Node) -> None:
    block = Section(file, node, ("binding-ipv6info", "binding-ipv4-addr", "port-set", "br-ipv6-addr"))
    softwire = Softwire(
        block.require("binding-ipv4-addr", values.parse_ipv4),
        *ietf_port_set(block.section("port-set", IETF_PORT_SET_KEYS, required=True)),
        block.require("binding-ipv6info", parse_b4),
        block.require("br-ipv6-addr", values.parse_ipv6),
    )
    with block.placing():
        table.add(softwire)


ADDERS = {"softwire": add_softwire, "binding-entry": add_binding_entry}


def ietf_port_set(port_set: Section) -> tuple[int, int, int]:
    return port_set.require("psid", parse_psid), *layout(port_set, ("psid-len", "psid-offset"))


def parse_b4(text: str) -> int:
    if "/" in text.removesuffix("/128"):
        raise InputError(f"{values.quote(text)} is a prefix: give the B4's whole address")
    return values.parse_ipv6(text.removesuffix("/128"))


def add_v1_table(table: BindingTable, block: Section) -> None:
    """The softwires that have neither a port set nor a BR address, which the rest of their table gives."""
    if not any(key in block for key in V1_TABLE_KEYS):
        for node in block.nodes("softwire"):
            add_softwire(table, block.file, node)
    entries = block.sections("psid-map", ("addr", "end-addr", "shift", *PORT_SET_KEYS))
    psid_map = PsidMap(map(_range, entries), "psid-map")
    brs = [
        Section(block.file, Node("", node.line, [node]), V1_TABLE_KEYS).require(node.key, values.parse_ipv6)
        for node in block.nodes("br-address")
    ]
    with Faults() as faults:
        for node in block.nodes("softwire"):
            with faults.noting():
                _add_v1_softwire(table, block.file, node, psid_map, brs)


def _add_v1_softwire(table: BindingTable, file: str, node: Node, psid_map: PsidMap, brs: list[int]) -> None:
    entry = Section(file, node, ("ipv4", "psid", "b4-ipv6", "br", "padding"))
    with entry.placing():
        if not 1 <= (br := entry.get("br", parse_psid, 1)) <= len(brs):
            raise InputError(f"br {br} counts from 1 in snabb-softwire-v1, among {len(brs)} 'br-address'")
        ipv4, b4 = entry.require("ipv4", values.parse_ipv4), entry.require("b4-ipv6", values.parse_ipv6)
        table.add(psid_map.softwire(ipv4, entry.require("psid", parse_psid), b4, brs[br - 1]))


def _range(entry: Section) -> Range:
    first, (length, offset) = entry.require("addr", values.parse_ipv4), layout(entry)
    shift = entry.get("shift", _port_bits, 16 - length - offset)
    return Range(first, entry.get("end-addr", values.parse_ipv4, first), length, shift, entry)
