"""What Snabb's `snabb-softwire-v3`, `v2` and `v1` statements mean here.

Snabb runs one process a queue, each with addresses of its own. Here an `Instance` is a set of addresses, so
the queues of a device that repeat the same ones become one. v1 has no instances, and keeps its one set
in the two shared interface blocks.
"""

from collections.abc import Iterator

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
from lwaftr._formats import values, yang
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Configuration, Node, Section, address_parser
from lwaftr._formats.yang_entries import V1_TABLE_KEYS, add_v1_table, number

SIDES = {4: "external-interface", 6: "internal-interface"}
_CONFIG_KEYS = ("name", "instance", "binding-table", *SIDES.values())
_POLICY_KEYS = (
    "mtu",
    "mru",
    "ingress-filter",
    "egress-filter",
    "allow-incoming-icmp",
    "generate-icmp-errors",
    "error-rate-limiting",
    "reassembly",
    "vlan-tag",
)
_INTERFACE_KEYS = ("ip", "mac", "vlan-tag", "next-hop")
_TABLE_KEYS = ("softwire", "version", *V1_TABLE_KEYS)
_IETF_ROOTS = ("br-instances", "binding", "bind-instance")


def _top(file: str, nodes: list[Node], keys: tuple[str, ...]) -> Section:
    if found := next((node for node in nodes if node.key in SIDES.values()), None):
        cause = (
            f"'{found.key}' stands outside 'softwire-config', as in the first snabb-softwire-v1 files: put "
            "'softwire-config { }' round the whole, and add 1 to each 'br', which those counted from 0"
        )
        raise InputError(cause, file, found.line)
    return Section(file, Node("", 1, nodes), keys)


def read_bindings(source: Source) -> BindingTable:
    """The softwires of a whole configuration, of a `binding-table` block, or of that block's contents."""
    nodes, table = yang.parse(source)
    top = _top(source.name, nodes, ("softwire-config", "binding-table", *_TABLE_KEYS, *_IETF_ROOTS))
    for parent in (top, top.section("softwire-config", _CONFIG_KEYS)):
        add_v1_table(table, parent.section("binding-table", _TABLE_KEYS))
    add_v1_table(table, top)
    return table


def read_configuration(source: Source, skim: bool = False) -> Configuration:
    return interpret(source.name, *yang.parse(source, whole=True, skim=skim))


def interpret(file: str, nodes: list[Node], table: BindingTable) -> Configuration:
    config = _top(file, nodes, ("softwire-config",)).section("softwire-config", _CONFIG_KEYS, required=True)
    keys = _POLICY_KEYS if "instance" in config else (*_POLICY_KEYS, *_INTERFACE_KEYS)
    sides = {
        4: config.section(SIDES[4], keys),
        6: config.section(SIDES[6], (*keys, "flow-label", "hairpinning")),
    }
    ignored = [f"{side.name}/mru" for side in sides.values() if side.get("mru", number((0, 65535)), None)]
    binding_table = config.section("binding-table", _TABLE_KEYS)
    add_v1_table(table, binding_table)
    if "version" in binding_table:
        version = binding_table.section("version", ("number", "date"))
        version.get("number", number((0, (1 << 64) - 1)), None)
        version.get("date", str, None)
        ignored.append("binding-table/version")
    settings = Settings(
        instances=_instances(config, sides, ignored),
        behaviour=PRESETS["snabb"],
        ipv4=_policy(sides[4], 4),
        ipv6=_policy(sides[6], 6),
        filters=dict(_filters(sides)),
        hairpinning=sides[6].get("hairpinning", values.parse_boolean, True),
        flow_label=sides[6].get("flow-label", number(values.FLOW_LABEL), 0),
        name=config.get("name", str, None) or None,
        statements=() if binding_table.nodes("softwire") else nodes,
    )
    return Configuration(settings, table, ignored=tuple(ignored))


def _policy(side: Section, version: int) -> Policy:
    default = Policy(values.DEFAULT_MTU[version])
    rate = side.section("error-rate-limiting", ("packets", "period"))
    reassembly = side.section("reassembly", ("max-fragments-per-packet", "max-packets"))
    count, positive = number(values.COUNT), number(values.POSITIVE_COUNT)
    return Policy(
        mtu=side.get("mtu", number(values.MTU[version]), default.mtu),
        allow_incoming_icmp=side.get("allow-incoming-icmp", values.parse_boolean, True),
        generate_icmp_errors=side.get("generate-icmp-errors", values.parse_boolean, True),
        error_packets=rate.get("packets", count, default.error_packets),
        error_period=rate.get("period", positive, default.error_period),
        max_fragments=reassembly.get("max-fragments-per-packet", positive, default.max_fragments),
        max_reassemblies=reassembly.get("max-packets", count, default.max_reassemblies),
    )


def _filters(sides: dict[int, Section]) -> Iterator[tuple[FilterSlot, FilterSource]]:
    for version, side in sides.items():
        for way in ("ingress", "egress"):
            text = side.get(f"{way}-filter", str, "")
            if text.strip():
                line = side.line_of(f"{way}-filter")
                yield FilterSlot(f"ipv{version}-{way}"), FilterSource(text, side.file, line)


def _instances(config: Section, sides: dict[int, Section], ignored: list[str]) -> tuple[Instance, ...]:
    if any(key in side for side in sides.values() for key in ("ip", "mac", "next-hop")):
        return (Instance("default", *(_interface(side, v, side, None) for v, side in sides.items())),)
    instances: dict[str, Instance] = {}
    devices: set[str] = set()
    for block in config.sections("instance", ("device", "external-device", "queue")):
        device = block.require("device", values.parse_name)
        if device in devices:
            raise block.error(f"two instances have the device {values.quote(device)}", "device")
        devices.add(device)
        external = block.get("external-device", values.parse_name, device)
        queues = block.sections("queue", ("id", *SIDES.values()))
        if not queues:
            ignored.append(f"instance {device}, which has no queue,")
        ids: set[int] = set()
        seen: set[tuple[Interface, Interface]] = set()
        for queue in queues:
            queue_id = queue.require("id", number((0, 255)))
            if queue_id in ids:
                raise queue.error(f"two queues of {values.quote(device)} have the id {queue_id}", "id")
            ids.add(queue_id)
            outside = queue.section(SIDES[4], (*_INTERFACE_KEYS, "device"), required=True)
            inside = queue.section(SIDES[6], _INTERFACE_KEYS, required=True)
            pair = _interface(outside, 4, sides[4], external), _interface(inside, 6, sides[6], device)
            if pair in seen:
                ignored.append(f"queue {queue_id} of {device}")
                continue
            name = f"{device}-{queue_id}" if seen else device
            while name in instances:
                name += "+"
            seen.add(pair)
            instances[name] = Instance(name, *pair)
    return tuple(instances.values())


def _interface(block: Section, version: int, shared: Section, device: str | None) -> Interface:
    next_hop = block.section("next-hop", ("ip", "mac", "resolved-mac"), required=True)
    if ("ip" in next_hop) == ("mac" in next_hop):
        raise next_hop.error("'next-hop' takes exactly one of 'ip' and 'mac'")
    next_hop.get("resolved-mac", values.parse_mac, None)
    address, vlan = address_parser(version), number(values.VLAN)
    return Interface(
        ip=block.require("ip", address),
        mac=block.require("mac", values.parse_mac),
        next_hop_ip=next_hop.get("ip", address, None),
        next_hop_mac=next_hop.get("mac", values.parse_mac, None),
        vlan=block.get("vlan-tag", vlan, shared.get("vlan-tag", vlan, None)),
        device=block.get("device", values.parse_name, device),
    )
