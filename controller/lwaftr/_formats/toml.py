"""The project's own settings format. Its keys are the fields of `Settings`, and it names a bindings file."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace

from lwaftr._domain import (
    PRESETS,
    Behaviour,
    BindingTable,
    FilterSlot,
    FilterSource,
    InputError,
    Instance,
    Interface,
    Policy,
    Settings,
    StateLimits,
)
from lwaftr._formats import limits, map_rules, references, toml_syntax, values
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Configuration, Node, Section, address_parser

FORMAT_VERSION = 1
_TOP_KEYS = (
    "format_version",
    "name",
    "bindings",
    map_rules.KEY,
    "hairpinning",
    "flow_label",
    "clamp_tcp_mss",
    "proxy_arp",
    "keep_state",
    "state",
    "behaviour",
    "ipv4",
    "ipv6",
    "instance",
)
_SWITCHES = tuple(field.name for field in fields(Behaviour))
_TIMEOUT = 1, 7 * 86400
_STATE_RANGES = {
    "max_flows": (8, 1 << 24),
    "max_flows_per_softwire": (4, 1 << 18),
    **dict.fromkeys(("tcp_timeout", "tcp_transitory_timeout", "udp_timeout", "icmp_timeout"), _TIMEOUT),
}
_SIDE_KEYS = (
    *(field.name for field in fields(Policy)),
    *(f"{way}_filter{suffix}" for way in ("ingress", "egress") for suffix in ("", "_file")),
)


def parse_preset(name: str) -> Behaviour:
    if name.lower() not in PRESETS:
        raise InputError(values.unknown("behaviour preset", name, PRESETS))
    return PRESETS[name.lower()]


def read_configuration(
    source: Source, read_bindings: Callable[[Source], BindingTable], is_known: Callable[[Source], bool]
) -> Configuration:
    """`is_known` is shown all the text that decides the bindings, and says that the caller has them."""
    nodes = toml_syntax.parse(source)
    # The version comes first, because a later format's keys would be unknown here.
    head = Section(source.name, Node("", 1, [n for n in nodes if n.key == "format_version"]), _TOP_KEYS)
    if (version := head.get("format_version", values.parse_integer, FORMAT_VERSION)) != FORMAT_VERSION:
        raise head.error(
            f"this release reads format version {FORMAT_VERSION}, not {version}", "format_version"
        )
    top = Section(source.name, Node("", 1, nodes), _TOP_KEYS)
    if "format_version" not in top:
        raise top.error(f"'format_version = {FORMAT_VERSION}' is missing from the top of the file")
    sides = {version: top.section(f"ipv{version}", _SIDE_KEYS) for version in (4, 6)}
    settings = Settings(
        instances=_instances(top),
        behaviour=_behaviour(top.section("behaviour", ("preset", *_SWITCHES))),
        ipv4=_policy(sides[4], 4),
        ipv6=_policy(sides[6], 6),
        filters={slot: found for slot, found in _filters(sides) if found.text.strip()},
        hairpinning=top.get("hairpinning", values.parse_boolean, True),
        flow_label=top.get("flow_label", values.within(values.FLOW_LABEL), 0),
        clamp_tcp_mss=top.get("clamp_tcp_mss", values.parse_boolean, False),
        proxy_arp=top.get("proxy_arp", values.parse_boolean, False),
        name=top.get("name", values.parse_name, None),
        keep_state=top.get("keep_state", values.parse_boolean, False),
        state=_state(top.section("state", tuple(_STATE_RANGES))),
    )
    rules = map_rules.read(top)
    name = top.get("bindings", str, None)
    file = None if name is None else top.read("bindings", name, limits.MAX_FILE_BYTES)
    whole = Source(source.name, (file.text if file else "") + map_rules.as_text(rules))
    bindings = BindingTable()
    if (file or rules) and not is_known(whole):
        bindings = read_bindings(file) if file else bindings
        map_rules.add_softwires(rules, bindings)
    warnings = []
    if not settings.behaviour.rfc_port_exclusion and any(each.rule.layout.offset for each in rules):
        warnings.append(f"{source.name}: {map_rules.PORT_RULE_WARNING}")
    if file and references.is_export(file.text):
        warnings.append(f"{file.name}: its references are read only by `lwaftr binding import`")
    return Configuration(settings, bindings, tuple(warnings))


def _behaviour(table: Section) -> Behaviour:
    switches = {name: table.require(name, values.parse_boolean) for name in _SWITCHES if name in table}
    return replace(table.get("preset", parse_preset, PRESETS["rfc"]), **switches)


def _state(table: Section) -> StateLimits:
    given = (key for key in _STATE_RANGES if key in table)
    return StateLimits(**{key: table.require(key, values.within(_STATE_RANGES[key])) for key in given})


def _policy(side: Section, version: int) -> Policy:
    default = Policy(values.DEFAULT_MTU[version])
    count = values.within(values.COUNT)
    return Policy(
        mtu=side.get("mtu", values.within(values.MTU[version]), default.mtu),
        allow_incoming_icmp=side.get("allow_incoming_icmp", values.parse_boolean, True),
        generate_icmp_errors=side.get("generate_icmp_errors", values.parse_boolean, True),
        error_packets=side.get("error_packets", count, default.error_packets),
        error_period=side.get("error_period", values.parse_seconds, default.error_period),
        max_fragments=side.get("max_fragments", values.within(values.POSITIVE_COUNT), default.max_fragments),
        max_reassemblies=side.get("max_reassemblies", count, default.max_reassemblies),
    )


def _filters(sides: dict[int, Section]) -> Iterator[tuple[FilterSlot, FilterSource]]:
    for version, side in sides.items():
        for way in ("ingress", "egress"):
            slot, inline, from_file = FilterSlot(f"ipv{version}-{way}"), f"{way}_filter", f"{way}_filter_file"
            if from_file not in side:
                yield slot, FilterSource(side.get(inline, str, ""), side.file, side.line_of(inline))
            elif inline in side:
                raise side.error(f"give '{inline}' or '{from_file}', not both", from_file)
            else:
                file = side.read(from_file, side.require(from_file, str), limits.MAX_SETTINGS_BYTES)
                yield slot, FilterSource(file.text, file.name)


def _instances(top: Section) -> tuple[Instance, ...]:
    instances: dict[str, Instance] = {}
    for table in top.sections("instance", ("name", "ipv4", "ipv6")):
        name = table.get("name", values.parse_name, "default")
        if name in instances:
            raise table.error(f"two instances have the name {values.quote(name)}", "name")
        instances[name] = Instance(name, _interface(table, 4), _interface(table, 6))
    return tuple(instances.values())


def _interface(instance: Section, version: int) -> Interface:
    table = instance.section(f"ipv{version}", ("address", "mac", "next_hop", "vlan", "device"), required=True)
    address = address_parser(version)
    next_hop = table.require("next_hop", str)
    by_mac = values.is_mac(next_hop)
    try:
        next_hop_ip = None if by_mac else address(next_hop)
    except InputError as error:
        raise table.error(f"next_hop: {error.cause} or a MAC address", "next_hop") from None
    return Interface(
        ip=table.require("address", address),
        mac=table.require("mac", values.parse_mac),
        next_hop_ip=next_hop_ip,
        next_hop_mac=values.parse_mac(next_hop) if by_mac else None,
        vlan=table.get("vlan", values.within(values.VLAN), None),
        device=table.get("device", values.parse_name, None),
    )
