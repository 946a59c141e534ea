"""The configuration that a model of the pipeline holds."""

from collections.abc import Mapping
from dataclasses import dataclass

from lwaftr._domain import BindingTable, FilterSlot, Instance, Settings, Softwire
from lwaftr._filters import CompiledFilter


@dataclass(frozen=True)
class Context:
    settings: Settings
    instance: Instance
    bindings: BindingTable
    filters: Mapping[FilterSlot, CompiledFilter]

    def holder(self, address: int, port: int | None) -> Softwire | None:
        return self.bindings.holder(address, port, self.settings.behaviour.rfc_port_exclusion)

    def passes(self, slot: FilterSlot, frame: bytes) -> bool:
        return slot not in self.filters or self.filters[slot].passes(frame)
