"""What Snabb's `snabb-softwire-v3` and `v2` statements mean here.

Snabb runs one process a queue, each with addresses of its own. Here an `Instance` is a set of addresses, so
the queues of a device that repeat the same ones become one.
"""

from collections.abc import Callable, Iterator

from lwaftr._domain import (
    PRESETS,
    BindingTable,
    FilterSlot,
    FilterSource,
    Instance,
    Interface,
    Policy,
    Settings,
)
from lwaftr._formats import values, yang
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Configuration, Node, Section, address_parser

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
_TABLE_KEYS = ("softwire", "version")


def _number(bounds: tuple[int, int]) -> Callable[[str], int]:
    return values.within(bounds, yang.parse_integer)


def read_bindings(source: Source) -> BindingTable:
    """The softwires of a whole configuration, of a `binding-table` block, or of that block's contents."""
    nodes, table = yang.parse(source)
    top = Section(source.name, Node("", 1, nodes), ("softwire-config", "binding-table", *_TABLE_KEYS))
    top.section("binding-table", _TABLE_KEYS)
    top.section("softwire-config", _CONFIG_KEYS).section("binding-table", _TABLE_KEYS)
    return table


def read_configuration(source: Source) -> Configuration:
    nodes, table = yang.parse(source, whole=True)
    top = Section(source.name, Node("", 1, nodes), ("softwire-config",))
    config = top.section("softwire-config", _CONFIG_KEYS, required=True)
    sides = {
        4: config.section(SIDES[4], _POLICY_KEYS),
        6: config.section(SIDES[6], (*_POLICY_KEYS, "flow-label", "hairpinning")),
    }
    ignored = [f"{side.name}/mru" for side in sides.values() if side.get("mru", _number((0, 65535)), None)]
    binding_table = config.section("binding-table", _TABLE_KEYS)
    if "version" in binding_table:
        version = binding_table.section("version", ("number", "date"))
        version.get("number", _number((0, (1 << 64) - 1)), None)
        version.get("date", str, None)
        ignored.append("binding-table/version")
    settings = Settings(
        instances=_instances(config, sides, ignored),
        behaviour=PRESETS["snabb"],
        ipv4=_policy(sides[4], 4),
        ipv6=_policy(sides[6], 6),
        filters=dict(_filters(sides)),
        hairpinning=sides[6].get("hairpinning", values.parse_boolean, True),
        flow_label=sides[6].get("flow-label", _number(values.FLOW_LABEL), 0),
        name=config.get("name", str, None) or None,
    )
    return Configuration(settings, table, ignored=tuple(ignored))


def _policy(side: Section, version: int) -> Policy:
    default = Policy(values.DEFAULT_MTU[version])
    rate = side.section("error-rate-limiting", ("packets", "period"))
    reassembly = side.section("reassembly", ("max-fragments-per-packet", "max-packets"))
    count, positive = _number(values.COUNT), _number(values.POSITIVE_COUNT)
    return Policy(
        mtu=side.get("mtu", _number(values.MTU[version]), default.mtu),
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
            raise block.error("the instance has no 'queue', so it has no addresses")
        ids: set[int] = set()
        seen: set[tuple[Interface, Interface]] = set()
        for queue in queues:
            queue_id = queue.require("id", _number((0, 255)))
            if queue_id in ids:
                raise queue.error(f"two queues of {values.quote(device)} have the id {queue_id}", "id")
            ids.add(queue_id)
            pair = _interface(queue, 4, sides[4], external), _interface(queue, 6, sides[6], device)
            if pair in seen:
                ignored.append(f"queue {queue_id} of {device}")
                continue
            name = f"{device}-{queue_id}" if seen else device
            while name in instances:
                name += "+"
            seen.add(pair)
            instances[name] = Instance(name, *pair)
    if not instances:
        raise config.error("there is no 'instance', so the lwAFTR has no addresses")
    return tuple(instances.values())


def _interface(queue: Section, version: int, shared: Section, device: str) -> Interface:
    keys = (*_INTERFACE_KEYS, "device") if version == 4 else _INTERFACE_KEYS
    block = queue.section(SIDES[version], keys, required=True)
    next_hop = block.section("next-hop", ("ip", "mac", "resolved-mac"), required=True)
    if ("ip" in next_hop) == ("mac" in next_hop):
        raise next_hop.error("'next-hop' takes exactly one of 'ip' and 'mac'")
    next_hop.get("resolved-mac", values.parse_mac, None)
    address, vlan = address_parser(version), _number(values.VLAN)
    return Interface(
        ip=block.require("ip", address),
        mac=block.require("mac", values.parse_mac),
        next_hop_ip=next_hop.get("ip", address, None),
        next_hop_mac=next_hop.get("mac", values.parse_mac, None),
        vlan=block.get("vlan-tag", vlan, shared.get("vlan-tag", vlan, None)),
        device=block.get("device", values.parse_name, device),
    )
