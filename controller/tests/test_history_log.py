"""The log's answers against a plain model of it, the rules of undoing, and the screening of changes."""

import contextlib
import random
import sqlite3

import pytest
from service_support import B4, FIRST, random_table, softwires

from lwaftr._domain import (
    Author,
    BindingTable,
    Change,
    ConflictError,
    Edit,
    Records,
    Step,
    StoreError,
    UnconfirmedError,
    attached_key,
    attached_place,
)
from lwaftr._service import screening
from lwaftr._service.reversal import Reversal, State
from lwaftr._service.steps import completed
from lwaftr._state import Entry, audit, history, open_store, pack, pack_change
from lwaftr._state.schema import FORMATS

NOTE = "softwire/note"


def random_log(rng, length=40):
    """The table, records and step of each revision, which touch few of the port sets. Revision 0 is empty."""
    states = [(BindingTable(), Records(), Step())]
    while len(states) <= length:
        table, records, _ = states[-1]
        address, fresh = FIRST + rng.randrange(3), random_table(rng, 3)
        wanted = BindingTable(fresh)
        change = table.change_to(wanted, [address])
        if wanted.layout(address) == table.layout(address) or rng.random() < 0.5:
            held = rng.choice([*table.on_address(address), None])
            successor = held and held._replace(b4=B4 + rng.randrange(3), br=held.br + rng.randrange(2))
            kept = [successor] * rng.randrange(2)
            change = Change([held], kept) if held and successor != held else Change([], [])
        after = table.changed(change)
        noted = rng.sample(list(after), min(len(after), rng.randrange(2)))
        edits = [Edit(NOTE, attached_key(s), None, rng.choice([b"a", b"b", None])) for s in noted]
        edits += [Edit("filter", "x", None, rng.choice([b"a", None]))] * (rng.random() < 0.2)
        if step := completed(Step(change, edits), after, records):
            states.append((after, records.changed(step.edits), step))
    return states


def flat(records):
    return {(kind, key): value for kind in records.kinds() for key, value in records.of(kind).items()}


@pytest.fixture(scope="module", params=range(3))
def log(request):
    """Revision N is dated 10 N."""
    states = random_log(random.Random(request.param))
    with open_store(None) as store:
        for number, (_, _, step) in enumerate(states[1:], 1):
            author = Author(f"token t{number % 2}", "test")
            store.append([Entry(pack_change(step.change), step.edits, author, time=10 * number)])
        yield store, states


def test_every_earlier_state_comes_back(log):
    store, states = log
    for later in (len(states) - 1, 20):
        for earlier in range(1, later + 1):
            step = store.ask(audit.way_back, later, earlier)
            assert set(states[later][0].changed(step.change)) == set(states[earlier][0])
            assert flat(states[later][1].changed(step.edits)) == flat(states[earlier][1])
            assert not set(step.change.added) & set(step.change.removed)


def test_holders_over_a_span_are_those_of_its_moments(log):
    (store, states), rng = log, random.Random(1)
    for _ in range(150):
        first, last = sorted(rng.choices(range(1, len(states)), k=2))
        ipv4, port, b4 = FIRST + rng.randrange(3), rng.randrange(65536), B4 + rng.randrange(4)
        for subject, select in (
            (
                (ipv4, port, None),
                lambda table, ipv4=ipv4, port=port: {table.holder(ipv4, port, True)} - {None},
            ),
            ((None, None, b4), lambda table, b4=b4: {s for s in table if s.b4 == b4}),
        ):
            expected = {
                (s, records.get(NOTE, attached_key(s)))
                for table, records, _ in states[first : last + 1]
                for s in select(table)
            }
            found = store.ask(history.holders, *subject, (first, last), NOTE)
            assert {(each.tenure.softwire, value) for each in found for value in each.values} == expected


def test_the_listing_is_bounded_and_filtered(log):
    store, states = log

    def listed(limit=99, **search):
        return [each.revision for each in store.ask(audit.search, audit.Search(limit, **search))]

    def where(holds):
        return [n for n in range(len(states) - 1, 0, -1) if holds(n, states[n][2])]

    def concerns(n, step, wanted):
        keys = {attached_key(s) for table, _, _ in states[n - 1 : n + 1] for s in table if wanted(s)}
        return any(map(wanted, step.change.removed + step.change.added)) or keys & {e.key for e in step.edits}

    assert listed(3) == [40, 39, 38] and listed(3, before=38) == [37, 36, 35]
    assert listed(since=50, until=70) == listed(since=41, until=79) == [7, 6, 5]
    assert listed(author="t1") == where(lambda n, _: n % 2) and listed(author="t") == []
    assert listed(kind="binding") == where(lambda _, step: step.change)
    assert listed(kind="softwire") == where(lambda _, step: NOTE in {e.kind for e in step.edits})
    assert listed(kind="soft") == []
    assert listed(ipv4=FIRST) == where(lambda n, step: concerns(n, step, lambda s: s.ipv4 == FIRST))
    of_b4 = where(lambda n, step: concerns(n, step, lambda s: s.b4 == B4))
    assert listed(b4=B4) == of_b4
    assert listed(2, b4=B4, author="t0", until=300) == [n for n in of_b4 if n <= 30 and not n % 2][:2]
    for number, (table, _, step) in enumerate(states[1:], 1):
        logged = store.ask(audit.whole, number)
        assert (logged.added - logged.removed, logged.added + logged.changed) == (
            len(table) - len(states[number - 1][0]),
            len(step.change.added),
        )
        assert (set(logged.step.edits), sum(logged.records.values())) == (set(step.edits), len(step.edits))


def test_an_undoing_takes_nothing_from_a_later_change(log):
    def at(place, table, records):
        held = table.get(*place)
        return held and (held.b4, records.get(NOTE, attached_key(held)))

    store, states = log
    whole = 0
    for number, (*then, step) in enumerate(states[1:], 1):
        touched = {s[:2] for side in step.change for s in side}
        touched |= {attached_place(each.key) for each in step.edits if each.kind == NOTE}
        first = states[number - 1][:2]
        for later, (table, records, _) in enumerate(states[number:], number):
            reversal = Reversal(step, State(*then), State(table, records))
            for obstacle in reversal.obstacles.values():
                assert later > number and store.ask(obstacle.find).revision > number
            back = reversal.step(staying := reversal.staying())
            after = table.changed(back.change)
            undone = after, records.changed(completed(back, after, records).edits)
            whole += later > number and not staying
            for place in touched | {s[:2] for s in table}:
                if place in touched - staying and at(place, *first) != at(place, *then):
                    assert at(place, table, records) == at(place, *then)
                    assert at(place, *undone) == at(place, *first)
                else:
                    assert at(place, *undone) == at(place, table, records)
    assert whole > 20


def test_a_b4_is_found_without_reading_other_addresses(tmp_path):
    def work(database):
        steps = []
        database.set_progress_handler(lambda: steps.append(1), 1)
        (stay,) = history.stays(database, None, table[77].b4)
        assert stay.tenure.softwire == table[77]
        return len(steps)

    table = softwires(20_000, length=1)
    with open_store(tmp_path) as store:
        store.append([Entry(pack_change(Change([], table)))])
        assert store.ask(work) < 200


def test_the_index_is_made_for_an_older_store_and_is_checked(tmp_path):
    def execute(*statements):
        with contextlib.closing(sqlite3.connect(tmp_path / "lwaftr.sqlite")) as database:
            database.executescript(";".join(statements))

    row = f"{FIRST}, x'{pack(softwires(50)).hex()}'"
    execute(
        *FORMATS[1], *FORMATS[2], "PRAGMA user_version = 2", "INSERT INTO revisions VALUES (1, 1, 1, 1, 1)"
    )
    execute(
        f"INSERT INTO softwires VALUES ({row})",
        f"INSERT INTO changes (ipv4, added, revision, removed) VALUES ({row}, 1, x'')",
    )
    with open_store(tmp_path) as store:
        assert store.check().softwires == 50
        assert [each.author for each in store.ask(audit.search, audit.Search(9, b4=B4))] == [Author()]
    execute("DELETE FROM b4_index WHERE rowid = 7")
    with open_store(tmp_path) as store, pytest.raises(StoreError, match="index of B4s"):
        store.check()


def test_what_counts_as_a_loss():
    held = softwires(100)
    for added, lost in (
        ([], 20),
        ([s._replace(b4=1) for s in held[:20]], 20),
        ([s._replace(br=1) for s in held[:15]], 5),
    ):
        assert screening.loss_of(BindingTable(held), Change(held[:20], added)) == (lost, 100)


@pytest.mark.parametrize(
    ("lost", "held", "most", "consent", "outcome"),
    [
        (9, 9, 0, "ask", "quiet"),
        (10, 100, None, "ask", "quiet"),
        (10, 100, None, 0, "quiet"),
        (11, 100, None, None, "warned"),
        (11, 100, None, "ask", "asked"),
        (11, 100, None, 11, "warned"),
        (12, 100, None, 11, "refused"),
        (50, 100, 50, None, "warned"),
        (51, 100, 50, None, "refused"),
        (51, 100, 50, "ask", "refused"),
        (51, 100, 50, 51, "warned"),
        (11, 1000, 1, None, "refused"),
    ],
)
def test_a_large_removal_is_warned_of_asked_about_or_refused(lost, held, most, consent, outcome):
    try:
        found = "warned" if screening.judge(screening.Loss(lost, held), most, consent, False) else "quiet"
    except ConflictError as error:
        found = "asked" if isinstance(error, UnconfirmedError) else "refused"
    assert found == outcome
