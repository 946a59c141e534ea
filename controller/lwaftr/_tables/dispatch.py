"""`dispatch`: what is done for each reason. A reason without a row is dropped."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import Instance, Ports, Settings
from lwaftr._p4runtime import Table
from lwaftr._tables.verdicts import Reason


class Key(NamedTuple):
    reason: Annotated[int, 6]


class Forward(NamedTuple):
    port: Annotated[int, 16]
    src: Annotated[int, 48]
    dst: Annotated[int, 48]


class Send(NamedTuple):
    port: Annotated[int, 16]


class Hairpin(NamedTuple):
    port: Annotated[int, 16]


class Punt(NamedTuple):
    port: Annotated[int, 16]
    class_: Annotated[int, 4]


class PuntFinished(NamedTuple):
    port: Annotated[int, 16]
    class_: Annotated[int, 4]
    src: Annotated[int, 48]
    dst: Annotated[int, 48]


Action = Forward | Send | Hairpin | Punt | PuntFinished
TABLE: Table[Key, Action] = Table(
    "dispatch",
    Key,
    {"forward": Forward, "send": Send, "hairpin": Hairpin, "punt": Punt, "punt_finished": PuntFinished},
)
NextHops = tuple[bytes | None, bytes | None]

PUNT_BURST = 128
# The classes in which punts are metered, and each one's share of the rate in percent. A class has eight
# cells (PUNT_CELL of verdicts.p4), each with that share, so a flood takes nothing from another class, from
# the other IP version or, if it is not for us, from what is.
_PUNT_CLASSES = (
    ((Reason.NEIGHBOUR,), 5),
    ((Reason.ECHO,), 5),
    ((Reason.REASSEMBLE,), 35),
    ((Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6, Reason.OWN_LONG_IPV4, Reason.OWN_LONG_IPV6), 15),
    ((Reason.IPV6_OPTIONS, Reason.TCP_OPTIONS, Reason.LATER_FRAGMENT), 10),
    ((Reason.INSPECT_ICMP,), 10),
    ((Reason.ICMPV6_ERROR,), 5),
    ((Reason.NO_DESTINATION,), 3),
    ((Reason.NO_SOURCE,), 3),
    ((Reason.TTL_EXPIRED,), 4),
    ((Reason.TOO_BIG,), 5),
)
_FOREIGN_SHARE = 3
_UNMETERED = 15
_PUNT_CLASS = {reason: index for index, (reasons, _) in enumerate(_PUNT_CLASSES) for reason in reasons}
_PUNT_CLASS[Reason.ANSWER] = _UNMETERED
CELLS = range(8 * len(_PUNT_CLASSES))


def punt_rates(total: int) -> dict[int, int]:
    """Packets a second, by cell. The first cell of a class is for IPv4 that is not ours."""
    shares = {cell: _PUNT_CLASSES[cell // 8][1] if cell % 8 else _FOREIGN_SHARE for cell in CELLS}
    return {cell: max(1, total * share // 100) for cell, share in shares.items()}


def punted_reasons(settings: Settings) -> set[Reason]:
    """A drop is punted only if it may be reported."""
    reasons = set(_PUNT_CLASS)
    if not settings.ipv4.generate_icmp_errors:
        reasons -= {Reason.NO_DESTINATION, Reason.TTL_EXPIRED}
        if not settings.behaviour.always_report_too_big:
            reasons.remove(Reason.TOO_BIG)
    if not settings.ipv6.generate_icmp_errors:
        reasons.remove(Reason.NO_SOURCE)
    return reasons


def own_rows(ports: Ports) -> dict[Key, Action]:
    """What the slow path needs before it is configured. They forward nobody's packet."""
    actions: dict[Reason, Action] = {Reason.OWN_IPV4: Send(ports.ipv4), Reason.OWN_IPV6: Send(ports.ipv6)}
    if ports.slow_path is not None:
        actions[Reason.TO_SLOW_PATH] = Punt(ports.slow_path, _UNMETERED)
        actions[Reason.TO_CONTROLLER] = Punt(ports.cpu, _UNMETERED)
    return {Key(reason): action for reason, action in actions.items()}


def rows(
    settings: Settings, instance: Instance, ports: Ports, slow_path: int, next_hops: NextHops
) -> dict[Key, Action]:
    """`slow_path` is the port that punts go to."""
    punted = punted_reasons(settings) - {Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6}
    actions: dict[Reason, Action] = {reason: Punt(slow_path, _PUNT_CLASS[reason]) for reason in punted}
    actions[Reason.HAIRPINNED] = Hairpin(ports.recirculation)
    if ports.host:
        # The stage chooses between the host's ports.
        actions[Reason.TO_HOST] = Send(ports.host[0])
        actions |= {Reason.HOST_IPV4: Send(ports.ipv4), Reason.HOST_IPV6: Send(ports.ipv6)}
    for whole, too_long, port, interface, next_hop in (
        (Reason.DECAPSULATED, Reason.FRAGMENT_IPV4, ports.ipv4, instance.ipv4, next_hops[0]),
        (Reason.ENCAPSULATED, Reason.FRAGMENT_IPV6, ports.ipv6, instance.ipv6, next_hops[1]),
    ):
        if next_hop is not None:
            src, dst = int.from_bytes(interface.mac), int.from_bytes(next_hop)
            actions[whole] = Forward(port, src=src, dst=dst)
            actions[too_long] = PuntFinished(slow_path, class_=_PUNT_CLASS[too_long], src=src, dst=dst)
    return own_rows(ports) | {Key(reason): action for reason, action in actions.items()}


def next_hops_in(held: Mapping[Key, Action]) -> NextHops:
    def next_hop(reason: Reason) -> bytes | None:
        action = held.get(Key(reason))
        return action.dst.to_bytes(6) if isinstance(action, Forward) else None

    return next_hop(Reason.DECAPSULATED), next_hop(Reason.ENCAPSULATED)
