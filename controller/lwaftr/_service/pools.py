"""Pools as records, and the plans that add and remove one."""

import json
from ipaddress import IPv4Network

from lwaftr._domain import (
    SYSTEM_PORTS,
    ConflictError,
    InputError,
    NotFoundError,
    Pool,
    PortLayout,
    Records,
    Step,
    usable_psids,
)
from lwaftr._formats import format_ipv6, parse_ipv6, quote

KIND = "pool"
MAX_POOLS = 1000
SHORTEST_PREFIX = 12
MAX_REST = 366 * 86_400
DEFAULT_PSID_LENGTH, DEFAULT_REST = 6, 3600

_NOT_UNICAST = [IPv4Network(each) for each in ("0.0.0.0/8", "127.0.0.0/8", "224.0.0.0/4", "255.255.255.255")]


def describe(pool: Pool) -> dict[str, object]:
    return {
        "name": pool.name,
        "prefix": str(pool.prefix),
        "psid_length": pool.layout.psid_length,
        "psid_offset": pool.layout.offset,
        "br": format_ipv6(pool.br),
        "rest": pool.rest,
    }


def decoded(value: bytes) -> Pool:
    each = json.loads(value)
    layout = PortLayout(each["psid_length"], each["psid_offset"])
    return Pool(each["name"], IPv4Network(each["prefix"]), layout, parse_ipv6(each["br"]), each["rest"])


def stored(records: Records) -> list[Pool]:
    """In the order of their addresses."""
    return sorted(map(decoded, records.of(KIND).values()), key=lambda pool: pool.addresses.start)


def named(records: Records, name: str) -> Pool:
    if (value := records.get(KIND, name)) is None:
        raise NotFoundError(f"there is no pool {quote(name)}")
    return decoded(value)


def add(records: Records, pool: Pool, rfc_port_exclusion: bool, overwrite: bool) -> Step:
    """Adding what is there already is no change, so a request can be repeated."""
    _check(pool, rfc_port_exclusion)
    others = {each.name: each for each in stored(records)}
    if others.pop(pool.name, pool) != pool and not overwrite:
        raise ConflictError(f"the pool {pool.name} exists with other values: remove or overwrite it")
    if len(others) >= MAX_POOLS:
        raise ConflictError(f"there are {MAX_POOLS:,} pools already, which is the limit")
    for other in others.values():
        if other.prefix.overlaps(pool.prefix):
            raise ConflictError(f"{pool.prefix} overlaps the pool {other.name}, {other.prefix}")
    return Step(edits=[records.edit(KIND, pool.name, json.dumps(describe(pool)).encode())])


def _check(pool: Pool, rfc_port_exclusion: bool) -> None:
    length, offset = pool.layout
    if pool.prefix.prefixlen < SHORTEST_PREFIX:
        raise InputError(f"{pool.prefix} is over the limit for one pool, a /{SHORTEST_PREFIX}")
    if any(map(pool.prefix.overlaps, _NOT_UNICAST)):
        raise InputError(f"{pool.prefix} holds addresses that no subscriber can use")
    if pool.layout.shift < 0:
        raise InputError(f"PSID length {length} and offset {offset} do not fit in a 16-bit port")
    if not usable_psids(pool.layout, rfc_port_exclusion):
        raise InputError(
            f"with PSID length {length} and offset {offset}, every port set has ports below {SYSTEM_PORTS}"
            + " while rfc_port_exclusion is off" * (not rfc_port_exclusion)
        )


def remove(records: Records, name: str) -> Step:
    """Its softwires stay."""
    return Step(edits=[records.edit(KIND, named(records, name).name, None)])
