"""The DHCPv6 options that configure a B4 (RFC 7598), as host reservations for Kea.

A B4 makes its tunnel's address from the prefix that it is delegated, its IPv4 address and its PSID. So a
softwire whose B4 has that form reserves the prefix, and any other reserves the B4's address itself.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from lwaftr._domain import Softwire, derived_from
from lwaftr._formats.dhcp_clients import Client, Clients
from lwaftr._formats.values import format_ipv4, format_ipv6

DEFAULT_PREFIX_LENGTH = 56


class Reservation(NamedTuple):
    """`first` and `length` are the IPv6 prefix that goes to the client."""

    first: int
    length: int
    softwire: Softwire
    client: Client
    reference: str | None

    @property
    def end(self) -> int:
        return self.first + (1 << 128 - self.length)


def plan_reservations(
    softwires: Iterable[Softwire],
    reference_of: Callable[[Softwire], str | None],
    clients: Clients,
    prefix_length: int,
) -> tuple[list[Reservation], list[str]]:
    """The reservations, and a warning for each cause for which something is left out."""
    left_out: defaultdict[str, list[Softwire]] = defaultdict(list)
    found, used = [], set()
    for softwire in softwires:
        prefix, reference = derived_from(softwire), reference_of(softwire)
        keys = [key for key in (softwire.b4, prefix, reference) if key is not None and key in clients]
        used.update(keys)
        if not keys:
            left_out["no client is listed for it"].append(softwire)
            continue
        client = clients[keys[0]]
        first, length = (softwire.b4, 128) if prefix is None else (prefix, client.length or prefix_length)
        if first % (1 << 128 - length):
            left_out[f"its B4 is not in the first /64 of a /{length}"].append(softwire)
        else:
            found.append(Reservation(first, length, softwire, client, reference))
    found.sort(key=lambda each: each[:2])
    uses, shared = Counter(each.client[:2] for each in found), _overlapping(found)
    reservations = []
    for each in found:
        if uses[each.client[:2]] > 1:
            left_out["its client has several softwires, and DHCPv6 carries one"].append(each.softwire)
        elif each.softwire in shared:
            left_out["its IPv6 prefix would go to another client too"].append(each.softwire)
        elif each.softwire.offset > 15:
            left_out["DHCPv6 cannot carry a PSID offset of 16"].append(each.softwire)
        else:
            reservations.append(each)
    warnings = [
        f"left out {one.label}{f' and {len(others):,} more' if others else ''}: {cause}"
        for cause, (one, *others) in left_out.items()
    ]
    if unused := [client for key, client in clients.items() if key not in used]:
        more = f" and {len(unused) - 1:,} more" if unused[1:] else ""
        warnings.append(f"no softwire was found for the client {unused[0].identifier}{more}")
    return reservations, warnings


def _overlapping(in_order: Iterable[Reservation]) -> set[Softwire]:
    """Prefixes overlap only by nesting, so each need be compared only with the widest before it."""
    shared: set[Softwire] = set()
    outer = None
    for each in in_order:
        if outer and each.first < outer.end:
            shared.update((outer.softwire, each.softwire))
        else:
            outer = each
    return shared


def reservation_json(reservation: Reservation) -> str:
    first, length, (ipv4, psid, psid_length, offset, _, br), client, reference = reservation
    address = format_ipv6(first)
    options = [
        _option("dhcp6", "s46-cont-lw"),
        _option("s46-cont-lw-options", "s46-br", format_ipv6(br)),
        _option("s46-cont-lw-options", "s46-v4v6bind", f"{format_ipv4(ipv4)}, {address}/{length}"),
    ]
    if psid_length or offset:
        options.append(_option("s46-v4v6bind-options", "s46-portparams", f"{offset}, {psid}/{psid_length}"))
    leases = {"ip-addresses": [address]} if length == 128 else {"prefixes": [f"{address}/{length}"]}
    context = {"user-context": {"reference": reference}} if reference else {}
    members = {client.kind: client.identifier, **leases, "option-data": options, **context}
    # Kea takes UTF-8, but no escape above U+00FF.
    return json.dumps(members, ensure_ascii=False)


def _option(space: str, name: str, data: str | None = None) -> dict[str, str]:
    return {"space": space, "name": name} | ({"data": data} if data else {})
