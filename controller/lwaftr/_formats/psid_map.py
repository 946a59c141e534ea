"""Snabb's tables before v2, in which ranges of addresses have a port layout and BR addresses an index.

Ranges stay ranges, so one that covers a /8 costs no more than one address.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from lwaftr._domain import InputError, Softwire
from lwaftr._formats import values
from lwaftr._formats.tree import Section


class Range(NamedTuple):
    first: int
    last: int
    psid_length: int
    shift: int
    entry: Section


class PsidMap:
    def __init__(self, ranges: Iterable[Range], name: str) -> None:
        self._name, self._ranges = name, sorted(ranges, key=lambda each: each.first)
        self._firsts = [each.first for each in self._ranges]
        for first, last, length, shift, entry in self._ranges:
            if last < first:
                raise entry.error("the range ends before it starts")
            if not 0 <= shift <= 16 - length:
                raise entry.error(f"PSID length {length} and shift {shift} do not fit in a 16-bit port")
        for one, other in pairwise(self._ranges):
            if other.first <= one.last:
                earlier, later = sorted((one.entry, other.entry), key=lambda entry: entry.line)
                address = values.format_ipv4(other.first)
                raise later.error(f"{address} is in {name} twice: it is also on line {earlier.line}")

    def softwire(self, ipv4: int, psid: int, b4: int, br: int) -> Softwire:
        index = bisect_right(self._firsts, ipv4) - 1
        if index < 0 or ipv4 > self._ranges[index].last:
            raise InputError(f"{values.format_ipv4(ipv4)} is not in {self._name}")
        _, _, length, shift, _ = self._ranges[index]
        return Softwire(ipv4, psid, length, 16 - length - shift, b4, br)
