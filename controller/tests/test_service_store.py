import contextlib
import random
import sqlite3
import zlib
from types import SimpleNamespace

import pytest
from service_support import B4, FIRST, random_table, softwires

from lwaftr._domain import Author, Change, Edit, FilterSlot, LwaftrError, NotFoundError, StoreError
from lwaftr._state import Entry, FileNotes, history, open_store, pack, pack_change
from lwaftr._state import store as module
from lwaftr._state.folder import FILE_NAME
from lwaftr._state.schema import FORMAT_VERSION, FORMATS

ALICE, BOB = softwires(2)
SUCCESSOR = ALICE._replace(b4=5)
SECOND, DAY = 10**6, 86_400 * 10**6
START = 20_000 * DAY


def append(store, *changes, rule=None):
    return store.append([Entry(pack_change(change), rfc_port_exclusion=rule) for change in changes])


@pytest.fixture
def clock(monkeypatch):
    """`wall` is what the clock says, and `ticks` how much time has really passed."""
    clock = SimpleNamespace(wall=START, ticks=SECOND)
    fake = SimpleNamespace(time_ns=lambda: clock.wall * 1000, monotonic_ns=lambda: clock.ticks * 1000)
    monkeypatch.setattr(module, "time", fake)
    monkeypatch.setattr(history, "time", fake)
    return clock


def tenures_in(store, ipv4, b4, at):
    revision = store.ask(history.revision_at, at)
    found = store.ask(history.holders, ipv4, None, b4, (revision, revision), "")
    return [each.tenure for each in found], store.ask(history.date, revision).rfc_port_exclusion


def hand_on(store, clock, b4, seconds, error=0):
    """Give Alice's ports to `b4`, so many seconds after the start, by a clock that is out by `error`."""
    clock.wall, clock.ticks = START + seconds * SECOND + error, (1 + seconds) * SECOND
    append(store, Change(list(store.bindings()), [ALICE._replace(b4=b4)]))


def holders(store, clock, *moments):
    clock.wall = START + 1000 * SECOND
    return [tenures_in(store, FIRST, None, START + at * SECOND)[0][0].softwire.b4 for at in moments]


def test_what_is_written_is_there_after_reopening(tmp_path):
    notes = FileNotes({FilterSlot.IPV6_EGRESS: "udp'; --"}, False, "digest")
    edits = [Edit("pool", "a'; --", None, b"\0"), Edit("pool", "b", None, b"")]
    entries = [
        Entry(pack_change(Change([], [ALICE, BOB])), edits, Author("root", "import"), False),
        Entry(pack_change(Change([ALICE], [])), [edits[0].reversed()], rfc_port_exclusion=False),
    ]
    with open_store(tmp_path) as store:
        assert not store.head()
        head = store.append(entries, notes, b"packed")
    with open_store(tmp_path) as store:
        assert store.head() == head and head.number == store.check().revision == 2
        assert (list(store.bindings()), store.file_notes(), store.file_bindings()) == (
            [BOB],
            notes,
            b"packed",
        )
        assert store.records().of("pool") == {"b": b""}
        assert [each[:4] for each in store.entries(0)] == [each[:4] for each in entries]
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_a_write_that_fails_leaves_nothing():
    with open_store(None) as store:
        with pytest.raises(StoreError, match="nothing was changed"):
            append(store, Change([], [ALICE]), Change([BOB], []))
        assert append(store, Change([], [BOB])).number == 1
        assert list(store.bindings()) == [BOB]


def test_history_keeps_its_order_when_the_clock_goes_back(tmp_path, clock):
    for clock.wall, change, rule in (
        (100, Change([], [ALICE]), True),
        (200, Change([ALICE], [SUCCESSOR]), False),
        (50, Change([SUCCESSOR], []), False),
    ):
        with open_store(tmp_path) as store:
            append(store, change, rule=rule)
    with open_store(tmp_path) as store:
        assert tenures_in(store, FIRST, None, 199) == ([(ALICE, 100, 200)], True)
        assert (
            tenures_in(store, FIRST, None, 200)
            == tenures_in(store, None, 5, 200)
            == ([(SUCCESSOR, 200, 201)], False)
        )
        assert tenures_in(store, FIRST, None, None) == ([], False)
        with pytest.raises(NotFoundError, match="the history begins"):
            tenures_in(store, FIRST, None, 99)


def test_changes_made_while_the_clock_was_ahead_get_their_true_dates(clock):
    with open_store(None) as store:
        for b4, seconds, error in (
            (1, 0, 0),
            (2, 100, 365 * DAY),
            (3, 200, 365 * DAY),
            (4, 300, 0),
            (5, 400, 0),
        ):
            hand_on(store, clock, b4, seconds, error)
        assert holders(store, clock, 99, 101, 199, 201, 299, 301, 401) == [1, 2, 2, 3, 3, 4, 5]
        assert tenures_in(store, FIRST, None, None)[0][0].since == START + 400 * SECOND


@pytest.mark.parametrize("errors", [(0, 365 * DAY, 0, 0), (365 * DAY, 365 * DAY, 0, 0)])
def test_a_clock_that_was_ahead_before_a_restart_does_not_date_later_changes(tmp_path, clock, errors):
    for b4, error in enumerate(errors):
        with open_store(tmp_path) as store:
            hand_on(store, clock, b4, 100 * b4, error)
    with open_store(tmp_path) as store:
        assert holders(store, clock, 201, 299, 301) == [2, 2, 3]
        assert tenures_in(store, FIRST, None, None)[0][0].since == START + 300 * SECOND


@pytest.mark.parametrize("error", [-START, -250 * SECOND])
def test_a_clock_that_is_behind_does_not_redate_the_history(clock, error):
    with open_store(None) as store:
        for b4 in range(5):
            hand_on(store, clock, b4, 100 * b4 + b4 // 4 * -90, error * (b4 == 4))
        hand_on(store, clock, 5, 500)
        assert holders(store, clock, 99, 101, 201, 499, 501) == [0, 1, 2, 4, 5]


def test_the_log_leads_back_to_a_switchs_record():
    with open_store(None) as store:
        changes = (
            Change([], [ALICE]),
            Change([], [BOB]),
            Change([ALICE], [SUCCESSOR]),
            Change([SUCCESSOR], []),
        )
        second = [append(store, change) for change in changes][1]
        trail = store.trail(1, second, 4, 10)
        assert set(store.bindings().changed(*trail.way_back)) == {ALICE, BOB} and trail.doubtful == [BOB]
        assert store.trail(2, second, 4, 0).doubtful == []
        for whole, newest, most in (
            (None, second, 10),
            (1, second, 0),
            (2, second._replace(store=second.store ^ 1), 10),
            (2, second._replace(stamp=second.stamp ^ 1), 10),
            (2, second._replace(number=5), 10),
        ):
            assert store.trail(whole, newest, 4, most) is None
        flipped = append(store, Change([], []), rule=False)
        assert store.trail(4, flipped, 5, 10) is None and store.trail(2, second, 5, 10).rfc_port_exclusion


FORMAT_1 = """
CREATE TABLE softwires ({columns}, PRIMARY KEY (ipv4, psid)) WITHOUT ROWID;
CREATE TABLE history ({columns}, until INT, PRIMARY KEY (ipv4, until, psid)) WITHOUT ROWID;
CREATE TABLE port_rules (since INTEGER PRIMARY KEY, rfc_port_exclusion INT);
CREATE TABLE filters (slot TEXT PRIMARY KEY, in_force TEXT, in_file TEXT);
CREATE TABLE file_bindings (packed BLOB);
CREATE TABLE clock (last INT);
INSERT INTO port_rules VALUES (100, 1), (250, 0), (400, 1);
INSERT INTO filters VALUES ('ipv4-egress', 'tcp', 'udp');
INSERT INTO clock VALUES (400);
PRAGMA application_id = 1819751478;
PRAGMA user_version = 1;
""".format(columns="ipv4 INT, psid INT, psid_length INT, psid_offset INT, b4 BLOB, br BLOB, since INT")


def write_format_1(folder, tenures):
    with contextlib.closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        database.executescript(FORMAT_1)
        database.execute("INSERT INTO file_bindings VALUES (?)", (zlib.compress(b"packed"),))
        for s, since, until in tenures:
            row = (*s[:4], s.b4.to_bytes(16), s.br.to_bytes(16), since, *([until] if until else []))
            database.execute(
                f"INSERT INTO {'history' if until else 'softwires'} VALUES ({','.join('?' * len(row))})", row
            )


def test_format_1_is_migrated_with_all_its_history(tmp_path):
    rng, table, tenures, open_since = random.Random(1), set(), [], {}
    for moment in range(100, 400, 20):
        wanted = set(random_table(rng))
        tenures += [(s, open_since.pop(s), moment) for s in table - wanted]
        open_since |= dict.fromkeys(wanted - table, moment)
        table = wanted
    tenures += [(s, since, None) for s, since in open_since.items()]
    write_format_1(tmp_path, tenures)
    for _ in range(2):
        with open_store(tmp_path) as store:
            assert (set(store.bindings()), store.file_bindings()) == (table, b"packed")
            assert store.records().of("filter") == {"ipv4-egress": b"tcp"}
            assert store.file_notes() == FileNotes({FilterSlot.IPV4_EGRESS: "udp"}, True)
            for at in range(100, 420, 5):
                held, rule = sorted(t for t in tenures if t[1] <= at < (t[2] or 999)), not 250 <= at < 400
                assert tenures_in(store, FIRST, None, at) == ([t for t in held if t[0].ipv4 == FIRST], rule)
                assert tenures_in(store, None, B4, at) == ([t for t in held if t[0].b4 == B4], rule)


def test_format_2_is_migrated(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.executescript(";".join((*FORMATS[1], *FORMATS[2], "PRAGMA user_version = 2")))
        database.execute("INSERT INTO revisions VALUES (1, 7, 100, 100, 0)")
        database.execute("INSERT INTO changes VALUES (1, ?, x'', ?)", (FIRST, pack([ALICE])))
        database.execute("INSERT INTO softwires VALUES (?, ?)", (FIRST, pack([ALICE])))
        database.execute("INSERT INTO filters VALUES ('ipv4-egress', 'tcp', NULL)")
    with open_store(tmp_path) as store:
        assert store.check().softwires == 1 and store.file_notes() == FileNotes({}, False)
        assert tenures_in(store, FIRST, None, 100) == ([(ALICE, 100, None)], False)
        assert store.records().of("filter") == {"ipv4-egress": b"tcp"} and not store.port_rule()


def test_a_migration_that_fails_leaves_format_1(tmp_path):
    write_format_1(tmp_path, [(ALICE, 100, None), (BOB, 300, 200)])
    with pytest.raises(StoreError, match="so it is as it was"), open_store(tmp_path):
        pass
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute(
            "SELECT user_version, psid FROM pragma_user_version, softwires"
        ).fetchall() == [(1, 1)]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (f"PRAGMA user_version = {FORMAT_VERSION + 1}", "upgrade"),
        ("PRAGMA application_id = 1", "another program"),
    ],
)
def test_a_newer_or_foreign_store_is_refused_and_left_alone(tmp_path, statement, words):
    with open_store(tmp_path):
        pass
    with contextlib.closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute(statement)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=words), open_store(tmp_path):
        pass
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_damaged_store_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=FILE_NAME), open_store(tmp_path):
        pass


def test_the_folder_is_locked(tmp_path):
    with open_store(tmp_path), pytest.raises(LwaftrError, match="another controller"), open_store(tmp_path):
        pass
