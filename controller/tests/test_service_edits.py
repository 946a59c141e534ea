import random

import pytest
from service_support import B4, BR, FIRST, Lab, random_table, softwires

from lwaftr._domain import (
    BindingTable,
    Change,
    ConflictError,
    FilterSlot,
    InputError,
    NotFoundError,
    Softwire,
    format_time,
    pack,
    parse_time,
    unpack,
)
from lwaftr._formats import load, load_target, write_configuration
from lwaftr._service import edits, source
from lwaftr._service.documents import port_ranges
from lwaftr._service.draft import make_draft, rebase
from lwaftr._service.edits import Addition, Removal
from lwaftr._state import open_store, packing


def wire(psid, b4=0, length=2):
    return Softwire(FIRST, psid, length, 0, B4 + b4, BR)


def after(held, change):
    table = BindingTable(held)
    table.apply(change)
    return set(table)


def test_an_addition_takes_its_defaults_from_the_table():
    change = edits.edit(BindingTable([wire(1)]), [], [Addition(FIRST, 2, None, None, B4 + 5, None)], False)
    assert change == Change([], [wire(2, 5)])


def test_repeating_an_addition_is_no_change():
    assert not edits.edit(BindingTable([wire(1)]), [], [Addition(*wire(1))], False)


def test_one_edit_changes_the_psid_length():
    table = [wire(1), wire(2)]
    removals = [Removal(FIRST, 1), Removal(FIRST, 2)]
    change = edits.edit(BindingTable(table), removals, [Addition(*wire(1, length=3))], False)
    assert after(table, change) == {wire(1, length=3)}


def test_removing_whole_addresses_is_limited(monkeypatch):
    monkeypatch.setattr(edits, "MAX_REMOVED", 1)
    with pytest.raises(InputError, match="at most 1 softwires"):
        edits.edit(BindingTable([wire(1), wire(2)]), [Removal(FIRST, None, every=True)], [], False)


@pytest.mark.parametrize(
    ("removals", "additions", "error", "words"),
    [
        ([], [Addition(*wire(1, 7))], ConflictError, "bound to"),
        ([], [Addition(*wire(5, length=3))], ConflictError, "could overlap"),
        ([], [Addition(*wire(4))], InputError, "does not fit"),
        ([], [Addition(*wire(2)), Addition(*wire(2, 1))], InputError, "overlaps"),
        ([], [Addition(FIRST, None, None, None, B4, BR)], InputError, "give the PSID"),
        ([], [Addition(FIRST + 1, 3, None, None, B4, BR)], InputError, "give the PSID length"),
        ([Removal(FIRST, None)], [], InputError, "give the PSID"),
        ([Removal(FIRST, 2)], [], NotFoundError, "no softwire"),
        ([Removal(FIRST, 1, B4 + 1)], [], ConflictError, "another B4"),
    ],
)
def test_refusals(removals, additions, error, words):
    with pytest.raises(error, match=words):
        edits.edit(BindingTable([wire(1)]), removals, additions, False)


def test_plans_agree_with_the_table():
    for seed in range(500):
        rng = random.Random(seed)
        old, new = BindingTable(random_table(rng, 3)), BindingTable(random_table(rng, 3))
        before = set(old)
        assert edits.usage(changed := old.changed(old.change_to(new))) == edits.usage(new)
        assert (set(changed), set(old)) == (set(new), before)
        try:
            merged = set(BindingTable([*new, *(s for s in old if not new.get(s.ipv4, s.psid))]))
        except InputError:
            with pytest.raises(ConflictError):
                edits.merge(old, new)
        else:
            assert after(old, edits.merge(old, new)) == merged


@pytest.mark.parametrize(
    ("base", "in_file", "stored", "store_wins", "file_wins"),
    [
        ([wire(1)], [wire(1)], [wire(2)], [wire(2)], None),
        ([wire(1)], [wire(1, 5)], [wire(1), wire(2)], [wire(1, 5), wire(2)], None),
        ([wire(1)], [], [], [], None),
        ([], [wire(1, 5)], [wire(1, 5)], [wire(1, 5)], None),
        ([wire(1)], [wire(1, 5), wire(3)], [wire(1, 6)], [wire(1, 6), wire(3)], [wire(1, 5), wire(3)]),
        ([wire(1)], [], [wire(1, 6)], [wire(1, 6)], []),
        ([wire(1)], [wire(1, 5)], [], [], [wire(1, 5)]),
        ([wire(1)], [wire(1, 0, 3)], [wire(1), wire(2)], [wire(1), wire(2)], [wire(1, 0, 3)]),
        ([wire(1)], [wire(1), wire(2)], [wire(5, 0, 3)], [wire(5, 0, 3)], [wire(1), wire(2)]),
        ([wire(1), wire(2)], [wire(1, 5), wire(2)], [wire(1, 0, 3)], [wire(1, 0, 3)], [wire(1, 5), wire(2)]),
    ],
)
def test_the_three_way_rule(base, in_file, stored, store_wins, file_wins):
    """`file_wins` is `None` where there is no contest."""
    edited = BindingTable(base).change_to(BindingTable(in_file))
    for prefer_file, expected in (
        (False, store_wins),
        (True, store_wins if file_wins is None else file_wins),
    ):
        change, contested = edits.three_way(BindingTable(stored), edited, prefer_file, in_file)
        assert after(stored, change) == set(expected)
        assert bool(contested) == (file_wins is not None)


def test_a_stored_change_goes_only_when_the_file_is_preferred():
    for seed in range(1000):
        rng = random.Random(seed)
        base, in_file, stored = (BindingTable(random_table(rng)) for _ in range(3))
        edited = base.change_to(in_file)
        change, contested = edits.three_way(stored, edited, False, in_file)
        made, result = base.change_to(stored), after(stored, change)
        assert result >= set(made.added) and not result & set(made.removed)
        assert after(stored, edits.three_way(stored, edited, True, in_file).change) >= set(edited.added)
        # What was held back is met again by the next reload.
        packed = pack(in_file)
        pending = packing.difference(packing.without(packed, contested), packed)
        assert [set(unpack(each)) for each in pending] == [set(each) for each in contested]


def test_a_draft_is_laid_over_what_was_changed_meanwhile():
    for seed in range(500):
        rng = random.Random(seed)
        base, wanted, other = (BindingTable(random_table(rng, 3)) for _ in range(3))
        made = base.change_to(other, [FIRST])
        live, first = base.changed(made), make_draft(base, base.change_to(wanted))
        for draft_wins in (True, False):
            draft = rebase(first, live, draft_wins)
            assert set(live.changed(draft.change)) == set(draft.after)
            assert draft.packed == packing.pack_change(draft.change)
            assert not draft.after.change_to(wanted, [FIRST + 1, FIRST + 2])
            if draft_wins or not draft.contested:
                assert set(draft.after) >= set(first.change.added)
            if not (draft_wins and draft.contested):
                assert set(draft.after) >= set(made.added)


@pytest.mark.parametrize("form", ["toml", "snabb"])
def test_bindings_are_parsed_again_only_when_their_text_has_changed(form):
    with Lab() as lab, open_store(None) as store:
        path, settings = lab.folder / f"written.{form}", load(lab.conf, "snabb").settings
        file = source.ConfigurationFile(path, None, load_target("softswitch"))
        for count, revision, parsed in ((5, 1, 5), (5, 1, 0), (6, 2, 6)):
            write_configuration(path, settings, softwires(count), form)
            assert len(file.load(store.file_notes().digest).bindings) == parsed
            start = source.start(file, store)
            assert start.write(store).number == revision and start.intent.settings == load(path).settings
            assert set(start.intent.bindings) == set(store.bindings()) == set(softwires(count))


@pytest.mark.parametrize("prefer", ["file", "store"])
def test_a_file_that_has_lost_all_its_softwires_is_a_conflict(prefer):
    with Lab() as lab, open_store(None) as store:
        file = source.ConfigurationFile(lab.conf, None, load_target("softswitch"))
        source.start(file, store).write(store)
        lab.configure([])
        for _ in range(2):
            start = source.start(file, store)
            start.write(store)
            assert len(store.bindings()) == 10 and "no softwire left, of 10" in start.warnings[0]
        reading = source.read(file, {}, store.file_notes(), store.file_bindings(), prefer)
        change, _, contest = source.weigh(file, reading, store.bindings(), prefer == "file")
        assert contest and len(change.removed) == (10 if prefer == "file" else 0)


def test_the_three_way_rule_for_filters():
    one, two, three, four = FilterSlot
    stored = {one: "api", two: "old", three: "api"}
    last_read = dict.fromkeys(FilterSlot, "old")
    in_file = {one: "old", three: "new", four: "old"}
    assert edits.three_way_filters(stored, last_read, in_file, False) == ({one: "api", three: "api"}, [three])
    assert edits.three_way_filters(stored, last_read, in_file, True) == ({one: "api", three: "new"}, [three])


@pytest.mark.parametrize("rule", [True, False])
@pytest.mark.parametrize(
    ("psid", "length", "offset"), [(0, 0, 0), (0, 0, 6), (0, 4, 6), (5, 6, 0), (0, 4, 12)]
)
def test_port_ranges_are_the_ports_that_are_held(psid, length, offset, rule):
    softwire = Softwire(FIRST, psid, length, offset, B4, BR)
    table = BindingTable([softwire])
    listed = [port for first, last in port_ranges(softwire, rule) for port in range(first, last + 1)]
    assert listed == [port for port in range(1 << 16) if table.holder(FIRST, port, rule)]


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-04T14:05:00+01:00",
        "2025-03-04 13:05z",
        "2025-03-04 13:05:00 UTC",
        "1741093500",
        "@1741093500.0",
    ],
)
def test_times(text):
    assert format_time(parse_time(text)) == "2025-03-04T13:05:00.000000Z"


@pytest.mark.parametrize(
    "text", ["2025-03-04T14:05:00", "last Tuesday", "", "9" * 30, "0001-01-01T00:00+10:00"]
)
def test_times_that_are_refused(text):
    with pytest.raises(InputError):
        parse_time(text)
