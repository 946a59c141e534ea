"""`arrival`: which ports and VLANs carry which side. A frame without a row has the wrong VLAN."""

from typing import Annotated, NamedTuple

from lwaftr._domain import Instance, Interface, Ports
from lwaftr._p4runtime import Table
from lwaftr._tables.verdicts import Origin, Reason, Side


class Key(NamedTuple):
    port: Annotated[int, 16]
    side: Annotated[int, 8]
    reentry: Annotated[int, 1] = False
    tagged: Annotated[int, 1] = False
    vlan: Annotated[int, 12] = 0


class Receive(NamedTuple):
    origin: Annotated[int, 3]


class Refuse(NamedTuple):
    origin: Annotated[int, 3]
    reason: Annotated[int, 5]


TABLE: Table[Key, Receive | Refuse] = Table("arrival", Key, {"receive": Receive, "refuse": Refuse})


def _on_wire(port: int, side: Side, interface: Interface) -> Key:
    return Key(port, side, tagged=interface.vlan is not None, vlan=interface.vlan or 0)


def rows(instance: Instance, ports: Ports) -> dict[Key, Receive | Refuse]:
    """On a stick the two ports are one, and the right rows replace the rows for misplaced frames."""
    from_v4 = Origin.IPV4 if instance.ipv4.vlan is None else Origin.TAGGED_IPV4
    from_v6 = Origin.IPV6 if instance.ipv6.vlan is None else Origin.TAGGED_IPV6
    return {
        _on_wire(ports.ipv4, Side.IPV6, instance.ipv4): Refuse(from_v4, Reason.MISPLACED),
        _on_wire(ports.ipv6, Side.IPV4, instance.ipv6): Refuse(from_v6, Reason.MISPLACED),
        _on_wire(ports.ipv4, Side.IPV4, instance.ipv4): Receive(from_v4),
        _on_wire(ports.ipv6, Side.IPV6, instance.ipv6): Receive(from_v6),
        Key(ports.recirculation, Side.HAIRPIN, reentry=True): Receive(Origin.RECIRCULATED),
        **{Key(ports.cpu, side, reentry=True): Receive(Origin.CONTROLLER_IPV4 + side) for side in Side},
    }
