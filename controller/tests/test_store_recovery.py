"""Stores that are emptied, cut short, replaced or damaged, with no switch to tell; and their backups."""

import contextlib
import json
import random
import shutil
import sqlite3

import pytest
from service_support import lwaftr, softwires

from lwaftr._domain import Change, StoreError
from lwaftr._state import Entry, open_store, pack_change

ALICE, BOB = softwires(2)
SUCCESSOR = ALICE._replace(b4=5)
STORE, LOG = "lwaftr.sqlite", "lwaftr.sqlite-wal"


@pytest.fixture
def crashed(tmp_path):
    """What a crash leaves after Alice's ports were handed on. Three kinds of older copy lie beside it."""
    live = tmp_path / "live"
    with open_store(live) as store:
        store.append([Entry(pack_change(Change([], [ALICE, BOB])))])
    shutil.copy(live / STORE, tmp_path / "by-cp")
    assert lwaftr("store", "backup", tmp_path / "by-us", f"--state={live}").code == 0
    with open_store(live) as store:
        with (
            contextlib.closing(sqlite3.connect(live / STORE)) as source,
            contextlib.closing(sqlite3.connect(tmp_path / "by-sqlite")) as copy,
        ):
            source.backup(copy)
        store.append([Entry(pack_change(Change([ALICE], [SUCCESSOR])))])
        return shutil.copytree(live, tmp_path / "state")


def table(folder, accept=False):
    with open_store(folder, accept) as store:
        return set(store.bindings())


def test_a_crash_alone_loses_nothing(crashed):
    assert json.loads(lwaftr("store", "check", "--json", f"--state={crashed}").out)["revision"] == 2
    assert table(crashed) == {SUCCESSOR, BOB}


def cut(path, size):
    path.write_bytes(path.read_bytes()[:size])


@pytest.mark.parametrize(
    ("mishap", "words", "left"),
    [
        (lambda state: cut(state / STORE, 0), "emptied", set()),
        (lambda state: (state / STORE).unlink(), "is gone", set()),
        (lambda state: [each.unlink() for each in state.glob(f"{STORE}*")], "is gone", set()),
        (lambda state: cut(state / LOG, -100), "ends at 1", {ALICE, BOB}),
        (lambda state: (state / LOG).unlink(), "ends at 1", {ALICE, BOB}),
        (lambda state: shutil.copy(state.parent / "by-cp", state / STORE), "replaced", {ALICE, BOB}),
        (lambda state: shutil.copy(state.parent / "by-us", state / STORE), "replaced", {ALICE, BOB}),
        (lambda state: shutil.copy(state.parent / "by-sqlite", state / STORE), "replaced", {ALICE, BOB}),
        (lambda state: (state / "last-revision").write_text("?"), "cannot vouch", {SUCCESSOR, BOB}),
    ],
)
def test_lost_changes_are_refused_until_accepted(crashed, mishap, words, left):
    mishap(crashed)
    result = lwaftr("store", "check", f"--state={crashed}")
    assert result.code == 1 and words in result.err
    for _ in range(2):
        with pytest.raises(StoreError, match=f"{words}.*store restore.*--accept-store"):
            table(crashed)
    assert table(crashed, accept=True) == left == table(crashed)


def test_an_emptied_store_is_refused_in_a_folder_without_a_mark(tmp_path):
    (tmp_path / STORE).touch()
    with pytest.raises(StoreError, match="emptied"):
        table(tmp_path)


@pytest.mark.parametrize("backup", ["by-us", "by-cp", "by-sqlite"])
def test_a_restore_stands_and_keeps_what_it_replaces(crashed, backup):
    result = lwaftr("store", "restore", crashed.parent / backup, f"--state={crashed}", "--json")
    answer = json.loads(result.out)
    assert (answer["revision"], answer["replaced_revision"], answer["softwires"]) == (1, 2, 2)
    assert "2 to 2 are undone" in result.err and table(crashed) == {ALICE, BOB}
    assert lwaftr("store", "restore", f"{answer['kept']}/{STORE}", f"--state={crashed}").code == 0
    assert table(crashed) == {SUCCESSOR, BOB}


@pytest.mark.parametrize("content", [b"", b"no database" * 500, None])
def test_a_bad_backup_replaces_nothing(crashed, content):
    backup = crashed.parent / "by-us"
    if content is None:
        backup.write_bytes(backup.read_bytes().replace(ALICE.b4.to_bytes(16), bytes(16), 1))
    else:
        backup.write_bytes(content)
    for command in ("check", "restore"):
        result = lwaftr("store", command, backup, f"--state={crashed}")
        assert result.code == 1 and str(backup) in result.err
    assert table(crashed) == {SUCCESSOR, BOB}


def test_a_backup_does_not_overwrite_the_store(crashed):
    assert lwaftr("store", "backup", crashed / STORE, f"--state={crashed}").code == 2


def test_any_damage_gets_a_message(tmp_path):
    with open_store(tmp_path) as store:
        store.append([Entry(pack_change(Change([], softwires(300))))])
    whole, rng, refusals = (tmp_path / STORE).read_bytes(), random.Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for _ in range(60):
        at, size = rng.choice(used), rng.choice([1, 8, 4096])
        (tmp_path / STORE).write_bytes(whole[:at] + rng.randbytes(size) + whole[at + size :])
        try:
            with open_store(tmp_path, accept=True) as store:
                store.check()
                assert set(store.bindings()) == set(softwires(300))
        except StoreError as error:
            assert STORE in str(error)
            refusals += 1
    assert refusals > 40
