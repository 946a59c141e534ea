"""`arrival`: which ports and VLANs carry which side. A frame without a row has the wrong VLAN."""

from typing import Annotated, NamedTuple

from lwaftr._domain import Instance, Interface, Ports
from lwaftr._p4runtime import Table
from lwaftr._tables.verdicts import Origin, Reason, Side, Step


class Key(NamedTuple):
    port: Annotated[int, 16]
    side: Annotated[int, 8]
    reentry: Annotated[int, 1] = False
    step: Annotated[int, 8] = Step.RECEIVED
    tagged: Annotated[int, 1] = False
    vlan: Annotated[int, 12] = 0


class Receive(NamedTuple):
    origin: Annotated[int, 3]


class Conclude(NamedTuple):
    origin: Annotated[int, 3]
    reason: Annotated[int, 6]


Rows = dict[Key, Receive | Conclude]
TABLE: Table[Key, Receive | Conclude] = Table("arrival", Key, {"receive": Receive, "conclude": Conclude})

_CONCLUSIONS = {
    (Side.IPV4, Step.FINISHED): Reason.OWN_IPV4,
    (Side.IPV6, Step.FINISHED): Reason.OWN_IPV6,
    (Side.IPV4, Step.FRAGMENT): Reason.OWN_IPV4,
    (Side.IPV6, Step.FRAGMENT): Reason.OWN_IPV6,
    (Side.IPV4, Step.TOO_LONG): Reason.OWN_LONG_IPV4,
    (Side.IPV6, Step.TOO_LONG): Reason.OWN_LONG_IPV6,
    (Side.IPV4, Step.QUESTION): Reason.ANSWER,
}


def conclusion(side: Side, step: Step) -> Reason:
    """The reason for a frame of the slow path's that needs no decision."""
    return _CONCLUSIONS[side, step]


def _on_wire(port: int, side: Side, interface: Interface, origin: Origin, is_right: bool) -> Rows:
    """Where there is no VLAN, a tag that holds only a priority counts as none."""
    keys = {Key(port, side, tagged=True, vlan=interface.vlan or 0): Origin(origin + Origin.TAGGED_IPV4)}
    if interface.vlan is None:
        keys[Key(port, side)] = origin
    return {
        key: Receive(each) if is_right else Conclude(each, Reason.MISPLACED) for key, each in keys.items()
    }


def _from_slow_path(port: int, messages: Reason) -> Rows:
    rows: Rows = {Key(port, Side.IPV4, True, Step.MESSAGE): Conclude(Origin.SLOW_PATH_IPV4, messages)}
    for side in Side:
        for step in range(Step.FINISHED):
            rows[Key(port, side, True, step)] = Receive(Origin.SLOW_PATH_IPV4 + side)
    for (side, step), reason in _CONCLUSIONS.items():
        rows[Key(port, side, True, step)] = Conclude(Origin.SLOW_PATH_IPV4 + side, reason)
    return rows


def _for_host_stage(ports: Ports) -> Rows:
    """These frames are refused unless the `host` stage has a row for them. They come from no wire."""
    rows: Rows = {}
    for side, port in enumerate(ports.host):
        refused = Conclude(Origin.SLOW_PATH_IPV4 + side, Reason.HOST_REFUSED)
        rows[Key(port, Side.IPV4)] = rows[Key(port, Side.IPV6)] = refused
        for slow_path in (ports.cpu, ports.slow_path):
            if slow_path is not None:
                rows[Key(slow_path, side, True, Step.FOR_HOST)] = refused
    return rows


def rows(instance: Instance, ports: Ports) -> Rows:
    """On a stick the two ports are one, and the right rows replace the rows for misplaced frames."""
    return {
        **_on_wire(ports.ipv4, Side.IPV6, instance.ipv4, Origin.IPV4, is_right=False),
        **_on_wire(ports.ipv6, Side.IPV4, instance.ipv6, Origin.IPV6, is_right=False),
        **_on_wire(ports.ipv4, Side.IPV4, instance.ipv4, Origin.IPV4, is_right=True),
        **_on_wire(ports.ipv6, Side.IPV6, instance.ipv6, Origin.IPV6, is_right=True),
        Key(ports.recirculation, Side.HAIRPIN, True, Step.FILTERED): Receive(Origin.RECIRCULATED),
        **_from_slow_path(ports.cpu, Reason.TO_SLOW_PATH),
        **({} if ports.slow_path is None else _from_slow_path(ports.slow_path, Reason.TO_CONTROLLER)),
        **_for_host_stage(ports),
    }
