"""The configuration file, and how it is weighed against the store at start and on reload.

Settings always come from the file. For bindings and filters, the edits made to the file since it was last
read are carried over to the store, and all else in the store stands. Where the file and the API have
changed the same thing, or the file has lost all its softwires, a reload is refused, and a start goes on with
the store's version and warns. That edit stays pending until the operator says which to prefer.

Bindings whose text has the digest that it had when it was last read are not parsed again.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from lwaftr._domain import (
    BindingTable,
    Change,
    FilterSlot,
    FilterSource,
    InputError,
    Revision,
    Settings,
    Target,
)
from lwaftr._filters import CompiledFilter
from lwaftr._formats import Configuration, load
from lwaftr._service import edits
from lwaftr._service.edits import Preference
from lwaftr._state import Rules, Store, difference, pack, pack_change, unpack, without
from lwaftr._tables import Intent, check_capacity, compile_for, packet_in_frame, with_effective_mtus

_NAMED = 5


@dataclass(frozen=True, slots=True)
class ConfigurationFile:
    path: Path
    behaviour: str | None
    target: Target

    def load(self, known: str = "") -> Configuration:
        configuration = load(self.path, self.behaviour, known)
        settings, lowered = with_effective_mtus(self.target, configuration.settings)
        try:
            check_capacity(self.target, configuration.bindings)
            if self.target.ports.slow_path is None:
                packet_in_frame(self.target, settings)
        except InputError as error:
            raise InputError(error.cause, self.path) from None
        return replace(configuration, settings=settings, warnings=(*configuration.warnings, *lowered))


@dataclass(frozen=True, slots=True)
class Reading:
    """A file's settings with the filters that are to be in force, and its bindings' edits, packed."""

    settings: Settings
    filters: Mapping[FilterSlot, CompiledFilter]
    rules: Rules
    contested_filters: list[FilterSlot]
    packed: bytes
    removed: bytes
    added: bytes
    warnings: list[str]


def compile_filters(
    target: Target, settings: Settings, sources: Mapping[FilterSlot, FilterSource]
) -> dict[FilterSlot, CompiledFilter]:
    return {slot: compile_for(target, settings, slot, source) for slot, source in sources.items()}


def read(source: ConfigurationFile, stored: Rules, last_read: bytes, prefer: Preference | None) -> Reading:
    return _reading(source, source.load(stored.file_digest), stored, last_read, prefer)


def _reading(
    source: ConfigurationFile, file: Configuration, stored: Rules, last_read: bytes, prefer: Preference | None
) -> Reading:
    in_file = {slot: each.text for slot, each in file.settings.filters.items()}
    texts, contested = edits.three_way_filters(stored.filters, stored.file_filters, in_file, prefer == "file")
    sources = {
        slot: file.settings.filters[slot]
        if text == in_file.get(slot)
        else FilterSource(text, f"the stored {slot} filter")
        for slot, text in texts.items()
    }
    settings = replace(file.settings, filters=sources)
    try:
        filters = compile_filters(source.target, settings, sources)
    except InputError as error:
        raise InputError(error.cause, error.file or source.path, error.line) from None
    warnings = [*file.warnings, *(warning for each in filters.values() for warning in each.warnings)]
    rules = Rules(texts, in_file, settings.behaviour.rfc_port_exclusion, file.digest)
    packed = last_read if file.digest and file.digest == stored.file_digest else pack(file.bindings)
    return Reading(settings, filters, rules, contested, packed, *difference(last_read, packed), warnings)


def weigh(
    source: ConfigurationFile, reading: Reading, table: BindingTable, file_wins: bool
) -> tuple[Change, Change, str | None]:
    """What the file's edits do to the table, those of them that are contested, and the contest in words."""
    edited = Change(list(unpack(reading.removed)), list(unpack(reading.added)))
    change, contested = edits.three_way(table, edited, file_wins, unpack(reading.packed))
    contest = describe_contest(source.path, contested, reading.contested_filters)
    if reading.packed or not change:
        return change, contested, contest
    # A failed export or a deleted `bindings` line must not cut off every subscriber.
    emptied = f"{source.path} has no softwire left, of {len(edited.removed):,}"
    return change if file_wins else Change([], []), edited, f"{emptied}; {contest}" if contest else emptied


def describe_contest(name: object, contested: Change, slots: Iterable[FilterSlot] = ()) -> str | None:
    names = [f"the {slot} filter" for slot in slots]
    labels = dict.fromkeys(s.label for s in (*contested.removed, *contested.added))
    names += islice(labels, _NAMED)
    if len(labels) > _NAMED:
        names.append(f"{len(labels) - _NAMED:,} more")
    return f"{name} and the API have both changed {', '.join(names)}" if names else None


@dataclass(frozen=True, slots=True)
class Start:
    """What a start comes to. `write` records it, so a start that is refused leaves the store as it was."""

    intent: Intent
    rules: Rules
    change: Change
    packed: bytes | None
    warnings: list[str]

    def write(self, store: Store) -> Revision:
        head = store.head()
        if head and not self.change and self.packed is None and self.rules == store.rules():
            return head
        return store.append([pack_change(self.change)], self.rules, self.packed)


def start(source: ConfigurationFile, store: Store) -> Start:
    if not store.head():
        file = source.load()
        reading = _reading(source, file, Rules(), b"", None)
        intent = Intent(reading.settings, file.bindings, reading.filters)
        return Start(intent, reading.rules, Change([], list(file.bindings)), reading.packed, reading.warnings)

    stored, last_read = store.rules(), store.file_bindings()
    reading = read(source, stored, last_read, None)
    table = store.bindings()
    change, contested, contest = weigh(source, reading, table, file_wins=False)
    table.apply(change)
    try:
        check_capacity(source.target, table)
    except InputError as error:
        raise InputError(error.cause, store.path) from None

    warnings = list(reading.warnings)
    if change:
        warnings.append(
            f"{source.path} was edited since it was last read, and the store follows: softwires taken out "
            f"({len(change.removed):,}), put in ({len(change.added):,})"
        )
    if contest:
        warnings.append(f"{contest}: the store wins until `lwaftr reload --prefer file|store` settles it")
    warnings += _departures(source, reading, table)
    file_filters = {
        slot: text
        for slot in FilterSlot
        if (text := (stored if slot in reading.contested_filters else reading.rules).file_filters.get(slot))
    }
    packed = without(reading.packed, contested)
    intent = Intent(reading.settings, table, reading.filters)
    rules = replace(
        reading.rules, file_filters=file_filters, file_digest="" if contested else reading.rules.file_digest
    )
    return Start(intent, rules, change, None if packed == last_read else packed, warnings)


def as_stored(source: ConfigurationFile, store: Store, settings: Settings) -> tuple[Intent, Rules]:
    """The file's settings without its other edits, for a start that cannot record them."""
    rules = store.rules()
    sources = {slot: FilterSource(text, f"the stored {slot} filter") for slot, text in rules.filters.items()}
    behaviour = replace(settings.behaviour, rfc_port_exclusion=rules.rfc_port_exclusion)
    settings = replace(settings, filters=sources, behaviour=behaviour)
    return Intent(settings, store.bindings(), compile_filters(source.target, settings, sources)), rules


def _departures(source: ConfigurationFile, reading: Reading, table: BindingTable) -> list[str]:
    """How the store differs from the file."""
    kept = missing = 0
    for softwire in unpack(reading.packed):
        if table.get(softwire.ipv4, softwire.psid) == softwire:
            kept += 1
        else:
            missing += 1
    rules = reading.rules
    points = [f"its own {s} filter" for s in FilterSlot if rules.filters.get(s) != rules.file_filters.get(s)]
    if len(table) > kept:
        points.append(f"softwires that the file lacks ({len(table) - kept:,})")
    if missing:
        points.append(f"softwires of the file removed or altered ({missing:,})")
    if not points:
        return []
    return [f"the store wins over {source.path} with changes made through the API: {', '.join(points)}"]
