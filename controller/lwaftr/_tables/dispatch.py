"""`dispatch`: what is done for each reason. A reason without a row is dropped."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from lwaftr._domain import Instance, Ports, Settings
from lwaftr._p4runtime import Table
from lwaftr._tables.verdicts import Reason


class Key(NamedTuple):
    reason: Annotated[int, 5]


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
    class_: Annotated[int, 8]


class PuntFinished(NamedTuple):
    port: Annotated[int, 16]
    class_: Annotated[int, 8]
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


def rows(settings: Settings, instance: Instance, ports: Ports, next_hops: NextHops) -> dict[Key, Action]:
    unwanted = {Reason.FRAGMENT_IPV4, Reason.FRAGMENT_IPV6}
    if not settings.ipv4.generate_icmp_errors:
        unwanted |= {Reason.NO_DESTINATION, Reason.TTL_EXPIRED, Reason.TOO_BIG}
    if not settings.ipv6.generate_icmp_errors:
        unwanted.add(Reason.NO_SOURCE)
    actions: dict[Reason, Action] = {
        reason: Punt(ports.cpu, class_=index)
        for reason, index in _PUNT_CLASS.items()
        if reason not in unwanted
    }
    actions[Reason.HAIRPINNED] = Hairpin(ports.recirculation)
    actions[Reason.OWN_IPV4] = Send(ports.ipv4)
    actions[Reason.OWN_IPV6] = Send(ports.ipv6)
    for whole, too_long, port, interface, next_hop in (
        (Reason.DECAPSULATED, Reason.FRAGMENT_IPV4, ports.ipv4, instance.ipv4, next_hops[0]),
        (Reason.ENCAPSULATED, Reason.FRAGMENT_IPV6, ports.ipv6, instance.ipv6, next_hops[1]),
    ):
        if next_hop is not None:
            src, dst = int.from_bytes(interface.mac), int.from_bytes(next_hop)
            actions[whole] = Forward(port, src=src, dst=dst)
            actions[too_long] = PuntFinished(ports.cpu, class_=_PUNT_CLASS[too_long], src=src, dst=dst)
    return {Key(reason): action for reason, action in actions.items()}


def next_hops_in(held: Mapping[Key, Action]) -> NextHops:
    def next_hop(reason: Reason) -> bytes | None:
        action = held.get(Key(reason))
        return action.dst.to_bytes(6) if isinstance(action, Forward) else None

    return next_hop(Reason.DECAPSULATED), next_hop(Reason.ENCAPSULATED)
