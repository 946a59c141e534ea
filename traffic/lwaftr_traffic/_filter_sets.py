"""Sets of four filters that cost work and pass all of a workload's traffic.

`none`, `empty`, `one` and `800` are those of Snabb's report on filter performance. The others resist what
makes that report's easy: `random` and `2000` have addresses that no prefix can merge, and `mixed` has dozens
of different masks. Every clause is `not ...`, about an address or protocol that the traffic does not use.
"""

import random
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network
from itertools import count, islice

from lwaftr._domain import FilterSlot, FilterSource, InputError

REPORT_SETS = ("none", "empty", "one", "800")
TITLES = {
    "none": "no filters",
    "empty": "empty filters",
    "one": "one clause",
    "800": "800 clauses",
    "random": "800 random clauses",
    "2000": "4 x 2,000 clauses",
    "mixed": "mixed masks",
}
_CLAUSES = {"empty": 0, "one": 1, "800": 200, "random": 200, "2000": 2000, "mixed": 200}
_PREFIX_LENGTHS = {4: range(14, 32), 6: range(28, 100, 4)}
_PORT_RANGES = ((135, 139), (1433, 1434), (6000, 6063), (6660, 6669), (27000, 27050), (49152, 65535))
_TRIES = 10_000


def filter_set(name: str, used: set[int]) -> dict[FilterSlot, FilterSource]:
    """`used` holds the traffic's IPv4, IPv6 and MAC addresses, as integers."""
    if name == "none":
        return {}
    filters = {}
    for slot in FilterSlot:
        version = 4 if slot.startswith("ipv4") else 6
        rng = random.Random(slot.value)
        if name == "mixed":
            clauses = _mixed(version, used, rng)
        elif name in ("random", "2000"):
            clauses = _scattered(version, used, rng)
        else:
            clauses = _consecutive(version, used)
        filters[slot] = FilterSource("\nand ".join(f"not {c}" for c in islice(clauses, _CLAUSES[name])))
    return filters


def _hosts(address: IPv4Address | IPv6Address, mac: int, used: set[int]) -> Iterator[str]:
    if int(address) not in used:
        yield f"src host {address}"
    if mac not in used:
        yield f"ether host {mac.to_bytes(6).hex(':')}"


def _consecutive(version: int, used: set[int]) -> Iterator[str]:
    for n in count():
        digits = int(str(n), 16)  # the report's shell loop writes decimal digits into hexadecimal fields
        address = IPv4Address("192.168.255.0") + n if version == 4 else IPv6Address("1::") + digits
        yield from _hosts(address, 0x010203040500 + digits, used)


def _scattered(version: int, used: set[int], rng: random.Random) -> Iterator[str]:
    while True:
        address = IPv4Address(rng.getrandbits(32)) if version == 4 else IPv6Address(rng.getrandbits(128))
        yield from _hosts(address, rng.getrandbits(48), used)


def _mixed(version: int, used: set[int], rng: random.Random) -> Iterator[str]:
    for low, high in _PORT_RANGES:
        yield f"tcp dst portrange {low}-{high}"
    bits, network = (32, IPv4Network) if version == 4 else (128, IPv6Network)
    taken = {length: {address >> (bits - length) for address in used} for length in _PREFIX_LENGTHS[version]}
    while True:
        for length, prefixes in taken.items():
            for end in ("src", "dst"):
                draws = (rng.getrandbits(length) for _ in range(_TRIES))
                prefix = next((draw for draw in draws if draw not in prefixes), None)
                if prefix is None:
                    raise InputError(f"the traffic leaves no /{length} free for the mixed filters")
                yield f"{end} net {network((prefix << (bits - length), length))}"
