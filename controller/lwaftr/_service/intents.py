"""What the switches are to do, from the file's settings and the log's softwires and records."""

from collections.abc import Mapping
from dataclasses import replace

from lwaftr._domain import (
    FILTER,
    BindingTable,
    Edit,
    FilterSlot,
    FilterSource,
    FilterTexts,
    Records,
    Settings,
    Target,
)
from lwaftr._filters import CompiledFilter
from lwaftr._management import SETTING, laid_over
from lwaftr._tables import Intent, compile_for, with_effective_mtus

SETTING_KINDS = {SETTING, FILTER}
"""The kinds of record that `settings_in_force` reads."""
Compiled = Mapping[tuple[FilterSlot, str], CompiledFilter]
"""By slot and text."""


def filter_texts(records: Records) -> FilterTexts:
    return {FilterSlot(slot): text.decode() for slot, text in records.of(FILTER).items()}


def filter_edit(slot: FilterSlot, text: str | None) -> Edit:
    return Edit(FILTER, slot.value, None, text.encode() if text else None)


def filter_sources(in_file: Settings, texts: FilterTexts) -> dict[FilterSlot, FilterSource]:
    """A filter that is the file's keeps its place there, for messages."""
    stored = {slot: FilterSource(text, f"the stored {slot} filter") for slot, text in sorted(texts.items())}
    return stored | {slot: each for slot, each in in_file.filters.items() if each == stored.get(slot)}


def settings_in_force(in_file: Settings, port_rule: bool, records: Records) -> Settings:
    behaviour = replace(in_file.behaviour, rfc_port_exclusion=port_rule)
    settings = laid_over(in_file, records)
    return replace(settings, behaviour=behaviour, filters=filter_sources(in_file, filter_texts(records)))


def compile_filters(
    target: Target, settings: Settings, sources: Mapping[FilterSlot, FilterSource]
) -> Compiled:
    return {(slot, each.text): compile_for(target, settings, slot, each) for slot, each in sources.items()}


def compiled_in(intent: Intent) -> Compiled:
    return {(slot, each.text): intent.filters[slot] for slot, each in intent.settings.filters.items()}


def uncompiled(settings: Settings, compiled: Compiled) -> dict[FilterSlot, FilterSource]:
    return {slot: each for slot, each in settings.filters.items() if (slot, each.text) not in compiled}


def make(
    target: Target,
    in_file: Settings,
    port_rule: bool,
    table: BindingTable,
    records: Records,
    compiled: Compiled,
) -> Intent:
    settings, _ = with_effective_mtus(target, settings_in_force(in_file, port_rule, records))
    compiled = {**compiled, **compile_filters(target, settings, uncompiled(settings, compiled))}
    return Intent(
        settings, table, {slot: compiled[slot, s.text] for slot, s in settings.filters.items()}, records
    )
