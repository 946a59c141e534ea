"""The configuration file, and how it is weighed against the store at start and on reload.

Settings come from the file, but for those that `lwaftr config` has stored. For bindings and filters, the
edits made to the file since it was last read are carried over to the store, and all else in the store stands.
Where the file and the API have changed the same thing, or the file has lost all its softwires, a reload is
refused, and a start goes on with the store's version and warns. That edit stays pending until the operator
says which to prefer.

Bindings whose text has the digest that it had when it was last read are not parsed again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from lwaftr._domain import (
    RECORD_BYTES,
    BindingTable,
    Change,
    Edit,
    FilterSlot,
    FilterTexts,
    InputError,
    Records,
    Revision,
    Settings,
    Step,
    Target,
    by_address,
)
from lwaftr._formats import Configuration, load, values
from lwaftr._management import overruled
from lwaftr._service import edits, intents, screening
from lwaftr._service.authors import START, log_revisions
from lwaftr._service.edits import Preference
from lwaftr._service.steps import completed
from lwaftr._state import Entry, FileNotes, Store, difference, pack, pack_change, unpack, without
from lwaftr._tables import Intent, check_capacity, packet_in_frame, state, with_effective_mtus

_NAMED = 5


@dataclass(frozen=True, slots=True)
class ConfigurationFile:
    path: Path
    behaviour: str | None
    target: Target
    name: str | None = None
    max_removal: int | None = None
    """The percentage of the softwires that one change may remove, the file's edits included."""

    def load(self, known: str = "") -> Configuration:
        configuration = load(self.path, self.behaviour, known)
        settings, lowered = with_effective_mtus(self.target, configuration.settings)
        if self.name is not None:
            settings = replace(settings, name=values.parse_name(self.name))
        try:
            check_capacity(self.target, configuration.bindings)
            state.check_state(self.target, settings)
            if self.target.ports.slow_path is None:
                packet_in_frame(self.target, settings)
        except InputError as error:
            raise InputError(error.cause, self.path) from None
        return replace(configuration, settings=settings, warnings=(*configuration.warnings, *lowered))


@dataclass(frozen=True, slots=True)
class Reading:
    """A file's settings, and its edits: to the filters as records, and to the bindings packed."""

    settings: Settings
    notes: FileNotes
    filter_edits: list[Edit]
    contested_filters: list[FilterSlot]
    compiled: intents.Compiled
    packed: bytes
    removed: bytes
    added: bytes
    warnings: list[str]

    def port_rule(self, last_read: FileNotes) -> bool | None:
        """The file's, if it has been edited. Otherwise the store's stands, which another node may change."""
        wanted = self.settings.behaviour.rfc_port_exclusion
        return None if wanted == last_read.rfc_port_exclusion else wanted


def read(
    source: ConfigurationFile,
    stored: FilterTexts,
    notes: FileNotes,
    last_read: bytes,
    prefer: Preference | None,
) -> Reading:
    return _reading(source, source.load(notes.digest), stored, notes, last_read, prefer)


def _reading(
    source: ConfigurationFile,
    file: Configuration,
    stored: FilterTexts,
    notes: FileNotes,
    last_read: bytes,
    prefer: Preference | None,
) -> Reading:
    in_file = {slot: each.text for slot, each in file.settings.filters.items()}
    texts, contested = edits.three_way_filters(stored, notes.filters, in_file, prefer == "file")
    try:
        sources = intents.filter_sources(file.settings, texts)
        compiled = intents.compile_filters(source.target, file.settings, sources)
    except InputError as error:
        raise InputError(error.cause, error.file or source.path, error.line) from None
    packed = last_read if file.digest and file.digest == notes.digest else file.bindings.records()
    return Reading(
        file.settings,
        FileNotes(in_file, file.settings.behaviour.rfc_port_exclusion, file.digest),
        [
            intents.filter_edit(slot, texts.get(slot))
            for slot in FilterSlot
            if texts.get(slot) != stored.get(slot)
        ],
        contested,
        compiled,
        packed,
        *difference(last_read, packed),
        [*file.warnings, *(warning for each in compiled.values() for warning in each.warnings)],
    )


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
    """What a start comes to. Nothing is recorded yet, so a start that is refused leaves the store as it was.

    `entry` is `None` if the log gains nothing, and `packed` if the file's bindings are those last read.
    """

    settings: Settings
    intent: Intent
    entry: Entry | None
    notes: FileNotes
    packed: bytes | None
    warnings: list[str]

    def write(self, store: Store) -> Revision:
        head = store.head()
        if head and not self.entry and self.packed is None and self.notes == store.file_notes():
            return head
        entries = [self.entry] if self.entry else []
        head = store.append(entries, self.notes, self.packed)
        log_revisions(entries, head.number)
        return head


def start(source: ConfigurationFile, store: Store) -> Start:
    if not store.head():
        file = source.load()
        reading = _reading(source, file, {}, FileNotes(), b"", None)
        rule, records = file.settings.behaviour.rfc_port_exclusion, Records().changed(reading.filter_edits)
        intent = intents.make(source.target, file.settings, rule, file.bindings, records, reading.compiled)
        added = {ipv4: (b"", pack(file.bindings.on_address(ipv4))) for ipv4 in file.bindings.addresses}
        entry = Entry(added, reading.filter_edits, START, rule)
        return Start(file.settings, intent, entry, reading.notes, reading.packed, reading.warnings)

    records, notes = store.records(), store.file_notes()
    # The file's text is gone before the store's softwires come, which keeps the peak of memory down.
    file = source.load(notes.digest)
    table, last_read = store.bindings(), store.file_bindings()
    reading = _reading(source, file, intents.filter_texts(records), notes, last_read, None)
    change, contested, contest = weigh(source, reading, table, file_wins=False)
    if (loss := screening.loss_of(table, change)).is_over(source.max_removal):
        reading.warnings.append(f"{source.path}: {loss}, which is over --max-removal: it waits for a reload")
        change, contested = Change([], []), Change([*unpack(reading.removed)], [*unpack(reading.added)])
    elif loss.is_over(screening.LARGE_PERCENT):
        reading.warnings.append(f"{source.path}: {loss}")
    table.apply(change)
    try:
        check_capacity(source.target, table)
    except InputError as error:
        raise InputError(error.cause, store.path) from None
    step = completed(Step(change, reading.filter_edits), table, records)
    edited, records = reading.port_rule(notes), records.changed(step.edits)
    rule = store.port_rule() if edited is None else edited
    intent = intents.make(source.target, reading.settings, rule, table, records, reading.compiled)

    warnings = list(reading.warnings)
    if change:
        warnings.append(
            f"{source.path} was edited since it was last read, and the store follows: softwires taken out "
            f"({len(change.removed):,}), put in ({len(change.added):,})"
        )
    if contest:
        warnings.append(f"{contest}: the store wins until `lwaftr reload --prefer file|store` settles it")
    warnings += _departures(source, reading, intent) + overruled(source.path, reading.settings, records)
    file_filters = {
        slot: text
        for slot in FilterSlot
        if (text := (notes if slot in reading.contested_filters else reading.notes).filters.get(slot))
    }
    packed = without(reading.packed, contested)
    return Start(
        reading.settings,
        intent,
        Entry(pack_change(change), step.edits, START, rule) if step or rule != store.port_rule() else None,
        replace(reading.notes, filters=file_filters, digest="" if contested else reading.notes.digest),
        None if packed == last_read else packed,
        warnings,
    )


def deferred(source: ConfigurationFile, store: Store, settings: Settings) -> Start:
    """A start with the file's settings, which leaves its other edits to a reload."""
    intent = intents.make(source.target, settings, store.port_rule(), store.bindings(), store.records(), {})
    return Start(settings, intent, None, store.file_notes(), None, [])


def _count_held(table: BindingTable, records: bytes) -> int:
    held = 0
    for run in by_address(records):
        ours = table.on_address(next(unpack(run)).ipv4)
        held += len(ours) if pack(ours) == run else len(set(ours).intersection(unpack(run)))
    return held


def _departures(source: ConfigurationFile, reading: Reading, intent: Intent) -> list[str]:
    """How the store differs from the file."""
    table, texts = intent.bindings, intents.filter_texts(intent.records)
    kept = _count_held(table, reading.packed)
    missing = len(reading.packed) // RECORD_BYTES - kept
    points = [f"its own {s} filter" for s in FilterSlot if texts.get(s) != reading.notes.filters.get(s)]
    if intent.rfc_port_exclusion != reading.notes.rfc_port_exclusion:
        points.append("the other value of rfc_port_exclusion")
    if len(table) > kept:
        points.append(f"softwires that the file lacks ({len(table) - kept:,})")
    if missing:
        points.append(f"softwires of the file removed or altered ({missing:,})")
    if not points:
        return []
    return [f"the store wins over {source.path} with changes made through the API: {', '.join(points)}"]
