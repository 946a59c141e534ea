"""Snabb's older settings format: `key = value`, separated by commas or newlines, naming a binding table."""

import re
from collections.abc import Callable, Iterator

from lwaftr._domain import (
    PRESETS,
    BindingTable,
    FilterSlot,
    FilterSource,
    InputError,
    Instance,
    Interface,
    Policy,
    Settings,
)
from lwaftr._formats import limits, values
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Configuration, Node, Section, address_parser

_GAP = re.compile(r"(?:[\s,;]++|#[^\n]*+)*+")
# A value may stand on a later line, unless that line has a key of its own.
_KEY = re.compile(r"([\w-]++)\s*+=(?:(?:\s++|#[^\n]*+)*+(?![\w-]++\s*+=)|[^\S\n]*+)")
_VALUE = re.compile(
    r"""(?P<quote>["'])(?P<quoted>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)
      | (?P<bare><[^\S\n]*+(?:"[^"\n]*+"|'[^'\n]*+') | (?:[^,;#\n"']++|;(?![\w-]*+\s*+=|\s|\Z))*+)""",
    re.X | re.S,
)
_ESCAPE = re.compile(r"""\\([\\"'])""")
_END = re.compile(r"[^\S\n]*+(?:[,;#\n]|\Z)")
_ADDRESS_KEYS = {
    4: ("aftr_ipv4_ip", "aftr_mac_inet_side", "next_hop_ipv4_addr", "inet_mac", "v4_vlan_tag"),
    6: ("aftr_ipv6_ip", "aftr_mac_b4_side", "next_hop_ipv6_addr", "next_hop6_mac", "v6_vlan_tag"),
}
_SIDE_KEYS = (
    "ipv{}_mtu",
    "policy_icmpv{}_incoming",
    "policy_icmpv{}_outgoing",
    "icmpv{}_rate_limiter_n_packets",
    "icmpv{}_rate_limiter_n_seconds",
    "max_ipv{}_reassembly_packets",
    "ipv{}_ingress_filter",
    "ipv{}_egress_filter",
)
_KEYS = (
    "binding_table",
    "hairpinning",
    "vlan_tagging",
    "max_fragments_per_reassembly_packet",
    *_ADDRESS_KEYS[4],
    *_ADDRESS_KEYS[6],
    *(key.format(version) for key in _SIDE_KEYS for version in (4, 6)),
)


def read_configuration(source: Source, read_bindings: Callable[[Source], BindingTable]) -> Configuration:
    limits.check_size(len(source.text), limits.MAX_SETTINGS_BYTES, source.name)
    nodes, overridden = _without_repeats(_assignments(source), source.name)
    top = Section(source.name, Node("", 1, nodes), _KEYS)
    tagging = top.get("vlan_tagging", values.parse_boolean, False)
    settings = Settings(
        instances=(Instance("default", _interface(top, 4, tagging), _interface(top, 6, tagging)),),
        behaviour=PRESETS["snabb"],
        ipv4=_policy(top, 4),
        ipv6=_policy(top, 6),
        filters={slot: found for slot in FilterSlot if (found := _filter(top, slot)).text.strip()},
        hairpinning=top.get("hairpinning", values.parse_boolean, True),
    )
    table = top.read("binding_table", top.require("binding_table", str), limits.MAX_FILE_BYTES)
    return Configuration(settings, read_bindings(table), (*overridden, *_warnings(top, tagging)))


def _assignments(source: Source) -> list[Node]:
    nodes: list[Node] = []
    text, at = source.text, 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        key = _KEY.match(text, at)
        if not key:
            found = text[at : at + 80].partition("\n")[0]
            raise source.error(f"expected 'key = value', found {values.quote(found)}", at)
        value = _VALUE.match(text, key.end())
        assert value
        if not _END.match(text, value.end()):
            cause = (
                "expected a comma or a new line after the value" if value[0] else "the quote is not closed"
            )
            raise source.error(f"{key[1]}: {cause}", value.end())
        content = _ESCAPE.sub(r"\1", value["quoted"]) if value["quote"] else value["bare"].strip()
        nodes.append(Node(key[1], source.line(at), content))
        limits.check_statements(len(nodes), source.name, nodes[-1].line)
        at = value.end()
    return nodes


def _without_repeats(nodes: list[Node], file: str) -> tuple[list[Node], list[str]]:
    """Snabb lets a key come again after `false` and takes the later. An exact repeat does no harm."""
    kept: dict[str, Node] = {}
    warnings = []
    for node in nodes:
        if (earlier := kept.get(node.key)) and earlier.value != node.value:
            repeated = f"{values.quote(node.key)} is repeated: it is also on line {earlier.line}"
            if str(earlier.value).lower() != "false":
                raise InputError(f"{repeated}, with another value", file, node.line)
            warnings.append(f"{file}:{node.line}: {repeated}, and the later value counts")
        kept[node.key] = node
    return list(kept.values()), warnings


def _allowed(text: str) -> bool:
    if text.upper() not in ("ALLOW", "DROP"):
        raise InputError(f"{values.quote(text)} is neither ALLOW nor DROP")
    return text.upper() == "ALLOW"


def _policy(top: Section, version: int) -> Policy:
    default = Policy(values.DEFAULT_MTU[version])
    count, positive = values.within(values.COUNT), values.within(values.POSITIVE_COUNT)
    limiter = f"icmpv{version}_rate_limiter"
    return Policy(
        mtu=top.get(f"ipv{version}_mtu", values.within(values.MTU[version]), default.mtu),
        allow_incoming_icmp=top.get(f"policy_icmpv{version}_incoming", _allowed, True),
        generate_icmp_errors=top.get(f"policy_icmpv{version}_outgoing", _allowed, True),
        error_packets=top.get(f"{limiter}_n_packets", count, 600_000),
        error_period=top.get(f"{limiter}_n_seconds", values.parse_seconds, default.error_period),
        max_fragments=top.get("max_fragments_per_reassembly_packet", positive, 40),
        max_reassemblies=top.get(f"max_ipv{version}_reassembly_packets", count, default.max_reassemblies),
    )


def _interface(top: Section, version: int, tagging: bool) -> Interface:
    ip, mac, next_hop_ip, next_hop_mac, vlan = _ADDRESS_KEYS[version]
    if next_hop_ip not in top and next_hop_mac not in top:
        raise top.error(f"the IPv{version} side has no next hop: give '{next_hop_ip}' or '{next_hop_mac}'")
    address = address_parser(version)
    next_hop = top.get(next_hop_ip, address, None)
    return Interface(
        ip=top.require(ip, address),
        mac=top.require(mac, values.parse_mac),
        next_hop_ip=None if next_hop_mac in top else next_hop,
        next_hop_mac=top.get(next_hop_mac, values.parse_mac, None),
        vlan=top.require(vlan, values.within(values.VLAN)) if tagging else None,
    )


def _filter(top: Section, slot: FilterSlot) -> FilterSource:
    key = f"{slot.replace('-', '_')}_filter"
    text = top.get(key, str, "")
    if not text.startswith("<"):
        return FilterSource(text, top.file, top.line_of(key))
    file = top.read(key, text[1:].strip().strip("\"'"), limits.MAX_SETTINGS_BYTES)
    return FilterSource(file.text, file.name)


def _warnings(top: Section, tagging: bool) -> Iterator[str]:
    for _, _, next_hop_ip, next_hop_mac, vlan in _ADDRESS_KEYS.values():
        if vlan in top and not tagging:
            yield str(top.error(f"{vlan} has no effect without 'vlan_tagging = true'", vlan))
        if next_hop_ip in top and next_hop_mac in top:
            yield str(top.error(f"{next_hop_ip} has no effect, because {next_hop_mac} is given", next_hop_ip))
