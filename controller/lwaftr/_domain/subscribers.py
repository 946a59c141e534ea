"""One subscriber: how an operator names it, what has been counted for it, and what it is held to."""

import json
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

from lwaftr._domain.bindings import BindingTable
from lwaftr._domain.records import ATTACHED, Edit, Records, attached_key
from lwaftr._domain.softwire import Softwire

LIMIT, SUSPENSION = f"{ATTACHED}limit", f"{ATTACHED}suspension"
_COUNTING_OFF = "subscriber-counters", "off"
"""The kind and the key of the record that turns the subscribers' counters off."""


class Selector(NamedTuple):
    """An IPv4 address with or without a port, or else a B4."""

    ipv4: int | None = None
    port: int | None = None
    b4: int | None = None

    def __str__(self) -> str:
        if self.ipv4 is None:
            return str(IPv6Address(self.b4))
        return str(IPv4Address(self.ipv4)) + ("" if self.port is None else f":{self.port}")

    def softwires(self, table: BindingTable, rfc_port_exclusion: bool) -> list[Softwire]:
        """For a B4, this goes through the whole table."""
        if self.ipv4 is None:
            assert self.b4 is not None
            return table.of_b4(self.b4)
        if self.port is None:
            return sorted(table.on_address(self.ipv4))
        holder = table.holder(self.ipv4, self.port, rfc_port_exclusion)
        return [holder] if holder else []


class Traffic(NamedTuple):
    """One direction's."""

    packets: int = 0
    bytes: int = 0
    dropped_packets: int = 0
    dropped_bytes: int = 0


class Restriction(NamedTuple):
    """Rates are in bits a second, and `None` is no limit. A suspension keeps the rates for afterwards."""

    down: int | None = None
    up: int | None = None
    suspended: bool = False

    def __str__(self) -> str:
        rates = [f"{format_rate(rate)} {way}" for way, rate in (("down", self.down), ("up", self.up)) if rate]
        parts = ["suspended"] * self.suspended + [f"limited to {' and '.join(rates)}"] * bool(rates)
        return "; ".join(parts) or "unrestricted"

    @classmethod
    def of(cls, records: Records, softwire: Softwire) -> "Restriction":
        key = attached_key(softwire)
        rates = json.loads(limit) if (limit := records.get(LIMIT, key)) else {}
        return cls(rates.get("down"), rates.get("up"), records.get(SUSPENSION, key) is not None)

    def edits(self, records: Records, softwire: Softwire) -> list[Edit]:
        """What makes this the softwire's."""
        key, rates = attached_key(softwire), json.dumps({"down": self.down, "up": self.up})
        limit = records.edit(LIMIT, key, rates.encode() if self.down or self.up else None)
        suspension = records.edit(SUSPENSION, key, b"suspended" if self.suspended else None)
        return [each for each in (limit, suspension) if each.before != each.after]


def restricted_keys(records: Records) -> set[str]:
    return {*records.of(LIMIT), *records.of(SUSPENSION)}


def is_counting(records: Records) -> bool:
    return records.get(*_COUNTING_OFF) is None


def counting_edit(records: Records, on: bool) -> Edit:
    return records.edit(*_COUNTING_OFF, None if on else b"off")


def format_rate(bits: float) -> str:
    scale, prefix = next(each for each in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")) if bits >= each[0])
    return f"{bits / (scale or 1):.6g} {prefix}bit/s"
