import contextlib
import sqlite3

import pytest
from service_support import FIRST, softwires

from lwaftr._domain import Change, FilterSlot, LwaftrError, NotFoundError, StoreError
from lwaftr._state import Rules, open_store
from lwaftr._state import store as module
from lwaftr._state.store import FILE_NAME, FORMAT_VERSION

ALICE, BOB = softwires(2)


def test_what_is_written_is_there_after_reopening(tmp_path):
    rules = Rules({FilterSlot.IPV4_EGRESS: "tcp'; --"}, {FilterSlot.IPV6_EGRESS: "udp"}, False)
    with open_store(tmp_path) as store:
        assert store.is_new
        store.write([Change([], [ALICE, BOB]), Change([ALICE], [])], rules, b"packed")
    with open_store(tmp_path) as store:
        assert not store.is_new
        assert (list(store.bindings()), store.rules(), store.file_bindings()) == ([BOB], rules, b"packed")
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_a_write_that_fails_leaves_nothing():
    with open_store(None) as store:
        with pytest.raises(StoreError, match="nothing was changed"):
            store.write([Change([], [ALICE]), Change([], [BOB, ALICE])])
        store.write([Change([], [BOB])])
        assert list(store.bindings()) == [BOB]


def test_history_keeps_its_order_when_the_clock_goes_back(tmp_path, monkeypatch):
    successor = ALICE._replace(b4=5)
    for microseconds, change, rule in (
        (100, Change([], [ALICE]), True),
        (200, Change([ALICE], [successor]), False),
        (50, Change([successor], []), False),
    ):
        monkeypatch.setattr(module.time, "time_ns", lambda now=microseconds: now * 1000)
        with open_store(tmp_path) as store:
            store.write([change], Rules(rfc_port_exclusion=rule))
    with open_store(tmp_path) as store:
        assert store.tenures(FIRST, None, 199) == ([(ALICE, 100, 200)], True)
        assert (
            store.tenures(FIRST, None, 200) == store.tenures(None, 5, 200) == ([(successor, 200, 201)], False)
        )
        assert store.tenures(FIRST, None, None) == ([], False)
        with pytest.raises(NotFoundError, match="the history begins"):
            store.tenures(FIRST, None, 99)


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
