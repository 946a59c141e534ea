"""What every part of the slow path reads: the configuration in force, and the counters."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from lwaftr._domain import BindingTable, FilterSlot, Instance, Settings, Softwire
from lwaftr._filters import CompiledFilter
from lwaftr._tables import Side


@dataclass(frozen=True)
class Context:
    """One instance's configuration. `bindings` is live: its owner changes it in place."""

    settings: Settings
    instance: Instance
    bindings: BindingTable
    filters: Mapping[FilterSlot, CompiledFilter]

    def holder(self, address: int, port: int | None) -> Softwire | None:
        return self.bindings.holder(address, port, self.settings.behaviour.rfc_port_exclusion)

    def passes(self, slot: FilterSlot, frame: bytes) -> bool:
        return slot not in self.filters or self.filters[slot].passes(frame)

    def owns_ipv6(self, address: bytes) -> bool:
        if address == self.instance.ipv6.ip.packed:
            return True
        answers = self.settings.behaviour.answer_for_br_addresses
        return answers and int.from_bytes(address) in self.bindings.br_addresses


class Refused(Exception):
    """A well-formed packet that is dropped. The argument is the counter for it."""


class Tally:
    """Counts under Snabb's names, most of which come as a pair for packets and bytes."""

    def __init__(self) -> None:
        self.counters: Counter[str] = Counter()

    def event(self, name: str, times: int = 1) -> None:
        self.counters[name] += times

    def packet(self, name: str, length: int) -> None:
        self.counters[name + "-packets"] += 1
        self.counters[name + "-bytes"] += length

    def drop(self, name: str, side: Side, length: int) -> None:
        """Count a drop under its cause, and against the interface by which the packet came."""
        self.packet(name, length)
        if side == Side.IPV4:
            self.packet("drop-all-ipv4-iface", length)
        else:
            self.packet("drop-all-ipv6-iface", length + 40 if side == Side.HAIRPIN else length)
