"""The fewest prefixes that cover just a table's IPv4 addresses and BR addresses, kept up as it changes."""

import socket
from collections.abc import Iterable

from lwaftr._domain import BindingTable

Prefix = tuple[int, int]
"""An address and a length. Only a BR address is IPv6, and its length is 128."""


def is_ipv6(prefix: Prefix) -> bool:
    return prefix[1] == 128


def format_prefix(prefix: Prefix) -> str:
    family, size = (socket.AF_INET6, 16) if is_ipv6(prefix) else (socket.AF_INET, 4)
    return f"{socket.inet_ntop(family, prefix[0].to_bytes(size))}/{prefix[1]:d}"


class Pool:
    """An address that comes or goes costs at most 32 steps, however large the table is."""

    def __init__(self) -> None:
        self._table = BindingTable()
        self._prefixes: set[Prefix] = set()
        self._changed: set[Prefix] = set()

    def follow(self, table: BindingTable, addresses: Iterable[int] | None = None) -> set[Prefix]:
        """The prefixes that come or go. `addresses`, if they are known, include all that differ."""
        old, self._table = self._table, table
        for address in old.addresses_changed_in(table) if addresses is None else addresses:
            if address not in table.addresses:
                if address in old.addresses:
                    self._remove(address)
            elif address not in old.addresses:
                self._add(address)
        changed, self._changed = self._changed, set()
        return changed | {(br, 128) for br in old.br_addresses ^ table.br_addresses}

    def _add(self, address: int) -> None:
        length, size = 32, 1
        while (other_half := (address ^ size, length)) in self._prefixes:
            self._flip(other_half)
            address, length, size = address & ~size, length - 1, size * 2
        self._flip((address, length))

    def _remove(self, address: int) -> None:
        length, size = 32, 1
        while (address, length) not in self._prefixes:
            self._flip((address ^ size, length))
            address, length, size = address & ~size, length - 1, size * 2
        self._flip((address, length))

    def _flip(self, prefix: Prefix) -> None:
        self._prefixes ^= {prefix}
        self._changed ^= {prefix}
