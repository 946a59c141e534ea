"""Pure functions from settings, filters and softwires to table rows.

A row is a key and an action. An exact key is a tuple of values in the order of the P4 table. An ACL's
key is (priority, bank, ternary fields). An action is its name followed by its parameters, in order.
"""

from collections.abc import Mapping

from lwaftr._domain import FilterSlot, Instance, Interface, PortLayout, Ports, Settings, Softwire
from lwaftr._filters import CompiledFilter
from lwaftr._p4runtime import Rows
from lwaftr._tables.verdicts import Origin, Reason, Side

NextHops = tuple[bytes | None, bytes | None]
Banks = Mapping[FilterSlot, int]

PUNT_BURST = 128
_IPV6_HEADER = 40
_IPV4_AND_TCP_HEADERS = 40

# The classes in which punts are metered, and each one's share of the target's punt rate in percent.
# The shares add up to what the slow path can handle, so no class can take another's.
_PUNT_CLASSES = (
    ((Reason.NEIGHBOUR,), 5),
    ((Reason.ECHO,), 5),
    ((Reason.REASSEMBLE,), 35),
    ((Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6), 15),
    ((Reason.IPV6_OPTIONS, Reason.LATER_FRAGMENT), 10),
    ((Reason.INSPECT_ICMP,), 10),
    ((Reason.ICMPV6_ERROR,), 5),
    ((Reason.NO_DESTINATION,), 3),
    ((Reason.NO_SOURCE,), 3),
    ((Reason.TTL_EXPIRED,), 4),
    ((Reason.TOO_BIG,), 5),
)
_PUNT_CLASS = {reason: index for index, (reasons, _) in enumerate(_PUNT_CLASSES) for reason in reasons}


def punt_rates(total: int) -> list[int]:
    """Packets a second, by class."""
    return [max(1, total * share // 100) for _, share in _PUNT_CLASSES]


def _vlan(interface: Interface) -> tuple[int, int]:
    return (0, 0) if interface.vlan is None else (1, interface.vlan)


def arrival_rows(instance: Instance, ports: Ports) -> Rows:
    """On a stick the two ports are one, and the right rows replace the rows for misplaced frames."""
    v4, v6 = _vlan(instance.ipv4), _vlan(instance.ipv6)
    from_v4 = Origin.IPV4 if instance.ipv4.vlan is None else Origin.TAGGED_IPV4
    from_v6 = Origin.IPV6 if instance.ipv6.vlan is None else Origin.TAGGED_IPV6
    rows: Rows = {
        (ports.ipv4, 0, Side.IPV6, *v4): ("refuse", from_v4, Reason.MISPLACED),
        (ports.ipv6, 0, Side.IPV4, *v6): ("refuse", from_v6, Reason.MISPLACED),
    }
    rows[ports.ipv4, 0, Side.IPV4, *v4] = ("receive", from_v4)
    rows[ports.ipv6, 0, Side.IPV6, *v6] = ("receive", from_v6)
    rows[ports.recirculation, 1, Side.HAIRPIN, 0, 0] = ("receive", Origin.RECIRCULATED)
    for side in Side:
        rows[ports.cpu, 1, side, 0, 0] = ("receive", Origin.CONTROLLER_IPV4 + side)
    return rows


def max_mss(settings: Settings) -> int:
    if not settings.clamp_tcp_mss:
        return 0xFFFF
    return min(settings.ipv4.mtu, settings.ipv6.mtu - _IPV6_HEADER) - _IPV4_AND_TCP_HEADERS


def settings_rows(settings: Settings, instance: Instance, banks: Banks) -> Rows:
    behaviour = settings.behaviour
    sides = (
        (FilterSlot.IPV4_INGRESS, settings.ipv4, instance.ipv4, settings.ipv6.mtu - _IPV6_HEADER),
        (FilterSlot.IPV6_INGRESS, settings.ipv6, instance.ipv6, settings.ipv4.mtu),
    )
    return {
        (is_ipv6,): (
            "configure",
            banks[slot],
            settings.hairpinning,
            policy.allow_incoming_icmp,
            behaviour.echo_by_identifier,
            behaviour.decrement_ttl_on_decap,
            behaviour.verify_ipv4_checksum,
            behaviour.verify_icmp_checksum,
            behaviour.propagate_ecn,
            behaviour.hash_flow_label,
            behaviour.check_destination_mac,
            int.from_bytes(interface.mac),
            int(instance.ipv4.ip),
            max_length,
            max_mss(settings),
            settings.flow_label,
        )
        for is_ipv6, (slot, policy, interface, max_length) in enumerate(sides)
    }


def departure_rows(instance: Instance, banks: Banks) -> Rows:
    return {
        (0,): ("leave", banks[FilterSlot.IPV4_EGRESS], *_vlan(instance.ipv4)),
        (1,): ("leave", banks[FilterSlot.IPV6_EGRESS], *_vlan(instance.ipv6)),
    }


def banks_in(settings: Rows, departure: Rows) -> dict[FilterSlot, int]:
    """The bank that each filter is read from, according to those two tables' rows."""
    places = {
        FilterSlot.IPV4_INGRESS: settings.get((0,)),
        FilterSlot.IPV6_INGRESS: settings.get((1,)),
        FilterSlot.IPV4_EGRESS: departure.get((0,)),
        FilterSlot.IPV6_EGRESS: departure.get((1,)),
    }
    return {slot: action[1] if action else 0 for slot, action in places.items()}


def dispatch_rows(settings: Settings, instance: Instance, ports: Ports, next_hops: NextHops) -> Rows:
    unwanted = {Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6}
    if not settings.ipv4.generate_icmp_errors:
        unwanted |= {Reason.NO_DESTINATION, Reason.TTL_EXPIRED, Reason.TOO_BIG}
    if not settings.ipv6.generate_icmp_errors:
        unwanted.add(Reason.NO_SOURCE)
    rows: Rows = {(r,): ("punt", ports.cpu, index) for r, index in _PUNT_CLASS.items() if r not in unwanted}
    rows[Reason.HAIRPINNED,] = ("hairpin", ports.recirculation)
    rows[Reason.OWN_IPV4,] = ("send", ports.ipv4)
    rows[Reason.OWN_IPV6,] = ("send", ports.ipv6)
    for whole, too_long, port, interface, next_hop in (
        (Reason.DECAPSULATED, Reason.FRAGMENT_IPV4, ports.ipv4, instance.ipv4, next_hops[0]),
        (Reason.ENCAPSULATED, Reason.FRAGMENT_IPV6, ports.ipv6, instance.ipv6, next_hops[1]),
    ):
        if next_hop is not None:
            macs = int.from_bytes(interface.mac), int.from_bytes(next_hop)
            rows[whole,] = ("forward", port, *macs)
            rows[too_long,] = ("punt_finished", ports.cpu, _PUNT_CLASS[too_long], *macs)
    return rows


def next_hops_in(dispatch: Rows) -> NextHops:
    ipv4, ipv6 = (dispatch.get((reason,)) for reason in (Reason.DECAPSULATED, Reason.ENCAPSULATED))
    return ipv4[3].to_bytes(6) if ipv4 else None, ipv6[3].to_bytes(6) if ipv6 else None


def filter_control(slot: FilterSlot) -> str:
    """The P4 name under which a filter's table, actions and counter stand."""
    return slot.value.replace("-", "_")


def filter_rows(slot: FilterSlot, compiled: CompiledFilter | None, bank: int, capacity: int) -> Rows:
    """The rows of one bank. Each counts its hits in a cell of its own."""
    control = filter_control(slot)
    return {
        (capacity - index, bank, tuple(sorted(row.fields))): (
            f"{control}.permit" if row.permit else f"{control}.deny",
            bank * capacity + index,
        )
        for index, row in enumerate(compiled.rows if compiled else ())
    }


def address_parameters(layout: PortLayout, settings: Settings) -> tuple[int, int]:
    """The port mask and first port that `sources` and `destinations` hold for an address."""
    return layout.mask, layout.first_port(settings.behaviour.rfc_port_exclusion)


def softwire_key(softwire: Softwire) -> tuple[int, int, int]:
    ipv4, psid, length, offset, _, _ = softwire
    shift = 16 - offset - length
    return ipv4, psid << shift, ((1 << length) - 1) << shift
