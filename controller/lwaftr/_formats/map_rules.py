"""The MAP-E rules of a TOML configuration, which stand for their softwires."""

from collections.abc import Sequence
from typing import NamedTuple

from lwaftr._domain import DEFAULT_MAP_OFFSET, MAX_EA_BITS, BindingTable, MapRule
from lwaftr._formats import limits, values
from lwaftr._formats.prefixes import parse_ipv4_prefix, parse_ipv6_prefix
from lwaftr._formats.tree import Section

KEY = "map_rule"
PORT_RULE_WARNING = (
    "rfc_port_exclusion is off, so the ports that a PSID offset excludes are not those that MAP-E's CEs avoid"
)


class Entry(NamedTuple):
    rule: MapRule
    br: int
    table: Section


def read(top: Section) -> list[Entry]:
    """Check the rules and their total size, before any softwire is made."""
    entries: dict[object, Entry] = {}
    total = 0
    for table in top.sections(KEY, ("ipv4_prefix", "ipv6_prefix", "ea_bits", "psid_offset", "br")):
        with table.placing():
            rule = MapRule(
                table.require("ipv4_prefix", parse_ipv4_prefix),
                table.require("ipv6_prefix", parse_ipv6_prefix),
                table.require("ea_bits", values.within((0, MAX_EA_BITS))),
                table.get("psid_offset", values.within(values.PORT_BITS), DEFAULT_MAP_OFFSET),
            )
            limits.check_bindings(total := total + rule.size)
        if other := entries.get(rule.ipv6):
            raise table.error(f"{rule.ipv6} has a rule on line {other.table.line} already", "ipv6_prefix")
        entries[rule.ipv6] = Entry(rule, table.require("br", values.parse_ipv6), table)
    return list(entries.values())


def as_text(entries: Sequence[Entry]) -> str:
    """What decides their softwires, for a digest."""
    return "".join(f"\0{r.ipv4} {r.ipv6} {r.ea_bits} {r.offset} {br}" for r, br, _ in entries)


def add_softwires(entries: Sequence[Entry], bindings: BindingTable) -> None:
    for rule, br, table in entries:
        with table.placing():
            limits.check_bindings(len(bindings) + rule.size)
            for softwire in rule.softwires(br):
                bindings.add(softwire)
