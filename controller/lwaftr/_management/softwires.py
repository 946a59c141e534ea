"""The binding table as a list of either schema. One entry is found by its key, and never by a walk."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from lwaftr._domain import BindingTable, ConflictError, InputError, Softwire
from lwaftr._formats import format_ipv4, format_ipv6, parse_ipv4, parse_ipv6
from lwaftr._management.model import Key, Tree
from lwaftr._management.schemas import IETF, MAX_IETF_PSID_LENGTH, Schema

Finder = Callable[[BindingTable, int], Sequence[Softwire]]
"""A table's softwires of one B4, in order."""

# Lone surrogates, which no text that was read holds.
_IPV4, _PSID, _B4, _BR = "\ud800\ud801\ud802\ud803"
_FIELDS = {_IPV4: "{0}", _PSID: "{1}", _B4: "{2}", _BR: "{3}", "{": "{{", "}": "}}"}


class _AnyPsid(int):
    def __str__(self) -> str:
        return _PSID


def _entry(schema: Schema, ipv4: str, psid: int, length: int, offset: int, b4: str, br: str) -> Tree:
    if schema is IETF:
        port_set = {"psid": psid, "psid-len": length, "psid-offset": offset}
        return {"binding-ipv6info": b4, "binding-ipv4-addr": ipv4, "br-ipv6-addr": br, "port-set": port_set}
    port_set = {"psid-length": length, "reserved-ports-bit-count": offset}
    return {"ipv4": ipv4, "psid": psid, "b4-ipv6": b4, "br-address": br, "padding": 0, "port-set": port_set}


def entry_of(schema: Schema, softwire: Softwire) -> Tree:
    ipv4, psid, length, offset, b4, br = softwire
    return _entry(schema, format_ipv4(ipv4), psid, length, offset, format_ipv6(b4), format_ipv6(br))


def softwire_of(schema: Schema, entry: Tree) -> Softwire:
    ports = entry["port-set"]
    if schema is IETF:
        ipv4, b4, br = entry["binding-ipv4-addr"], entry["binding-ipv6info"], entry["br-ipv6-addr"]
        port_set = ports["psid"], ports["psid-len"], ports["psid-offset"]
    else:
        ipv4, b4, br = entry["ipv4"], entry["b4-ipv6"], entry["br-address"]
        port_set = entry["psid"], ports["psid-length"], ports["reserved-ports-bit-count"]
    return Softwire(parse_ipv4(ipv4), *port_set, parse_ipv6(b4), parse_ipv6(br))


def check_ietf(softwires: Iterable[Softwire]) -> None:
    """Raise unless RFC 8676's model can hold them all."""
    seen: set[int] = set()
    for softwire in softwires:
        if softwire.b4 in seen:
            raise InputError(
                f"{IETF.name} has one softwire for a B4, and {format_ipv6(softwire.b4)} has more"
            )
        if softwire.psid_length > MAX_IETF_PSID_LENGTH:
            raise InputError(
                f"{softwire.label}: a PSID in {IETF.name} has at most {MAX_IETF_PSID_LENGTH} bits"
            )
        seen.add(softwire.b4)


class Softwires:
    """It stands in a tree where a list's dictionary would."""

    def __init__(self, schema: Schema, table: BindingTable, find: Finder = BindingTable.of_b4) -> None:
        self._schema, self._table, self._find = schema, table, find

    def under(self, key: Any) -> Sequence[Softwire]:
        """The IETF's key is the B4, which may have several."""
        if self._schema is IETF:
            return self._find(self._table, parse_ipv6(key[0]))
        softwire = self._table.get(parse_ipv4(key[0]), key[1])
        return [softwire] if softwire else []

    def only(self, key: Key) -> Softwire | None:
        """The one that a change is meant for."""
        found = self.under(key)
        if len(found) > 1:
            raise ConflictError(f"{key[0]} has {len(found)} softwires: choose one in snabb-softwire-v3")
        return found[0] if found else None

    def get(self, key: Key) -> Tree | None:
        return next((entry_of(self._schema, softwire) for softwire in self.under(key)), None)

    def texts(self, text_of: Callable[[Tree], str]) -> Iterator[str]:
        """Each entry's text. `text_of` is slow, so it only makes a pattern for each layout."""

        @lru_cache(256)
        def pattern(length: int, offset: int) -> str:
            sample = text_of(_entry(self._schema, _IPV4, _AnyPsid(), length, offset, _B4, _BR))
            return re.sub("[\ud800-\ud803{}]", lambda found: _FIELDS[found[0]], sample)

        br_text = lru_cache(256)(format_ipv6)
        seen: set[int] = set()
        for address in sorted(self._table.addresses):
            ipv4 = format_ipv4(address)
            for _, psid, length, offset, b4, br in sorted(self._table.on_address(address)):
                if b4 not in seen:
                    yield pattern(length, offset).format(ipv4, psid, format_ipv6(b4), br_text(br))
                if self._schema is IETF:
                    seen.add(b4)
