"""The configuration that a model of the pipeline holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from lwaftr._domain import BindingTable, FilterSlot, Instance, Match, Restriction, Settings, Softwire
from lwaftr._filters import CompiledFilter

Listings = Callable[[bytes, Match], list[str]]
"""The entries of blocklists, in words, that cover an address as a source or as a destination."""


@dataclass(frozen=True)
class Context:
    settings: Settings
    instance: Instance
    bindings: BindingTable
    filters: Mapping[FilterSlot, CompiledFilter]
    restrictions: Mapping[Softwire, Restriction] = field(default_factory=dict)
    listings: Listings | None = None

    def holder(self, address: int, port: int | None) -> Softwire | None:
        return self.bindings.holder(address, port, self.settings.behaviour.rfc_port_exclusion)

    def is_suspended(self, softwire: Softwire) -> bool:
        return self.restrictions.get(softwire, Restriction()).suspended

    def passes(self, slot: FilterSlot, frame: bytes) -> bool:
        return slot not in self.filters or self.filters[slot].passes(frame)
