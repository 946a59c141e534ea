"""Writing table entries, default and constant ones too, by the P4Runtime specification."""

from finsy.proto import p4r
from softswitch_entities import INVALID, default, departs, encoded
from softswitch_rig import (
    DELETE,
    DIRECT,
    HASHED,
    INSERT,
    MASKED,
    MODIFY,
    probe,
    status_of,
)


def test_entries_are_inserted_modified_and_deleted(client):
    key, frame = {"address": 9, "wide": 1 << 100}, probe(HASHED, address=9, wide=1 << 100)
    assert client.write(INSERT, client.entry("hashed", key, "answer", 1)) == []
    assert client.results(frame, probe(HASHED, address=9)) == [1, 0]
    assert client.write(MODIFY, client.entry("hashed", key, "answer", 2)) == []
    assert client.results(frame) == [2]
    assert client.write(DELETE, client.entry("hashed", key)) == []
    assert client.results(frame) == [0]
    assert client.write(DELETE, client.entry("hashed", key)) == ["NOT_FOUND"]
    assert client.write(MODIFY, client.entry("hashed", key, "answer", 2)) == ["NOT_FOUND"]


def test_each_update_of_a_batch_has_its_own_status(client):
    entry = client.entry
    cases = [
        (entry("direct", {"small": 1}, "answer", 1), "OK"),
        (entry("direct", {"small": b"\0\0\1"}, "answer", 1), "ALREADY_EXISTS"),
        (entry("direct", {"small": 256}, "answer", 1), "INVALID_ARGUMENT"),
        (entry("direct", {}, "answer", 1), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "answer"), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "answer", 1, 2), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "send", 512, 0), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "send", 1, 1 << 128), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "answer", 1, priority=1), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "answer", 1, idle_timeout_ns=1), "INVALID_ARGUMENT"),
        (entry("direct", {"small": 2}, "discard"), "PERMISSION_DENIED"),
        (entry("direct", None, "answer", 1, is_default_action=True), "INVALID_ARGUMENT"),
        (entry("masked", {"bank": 0}, "answer", 1), "INVALID_ARGUMENT"),
        (entry("masked", {"bank": 0}, "discard", priority=1), "INVALID_ARGUMENT"),
        (entry("masked", {"bank": 0, "address": (3, 1)}, "answer", 1, priority=1), "INVALID_ARGUMENT"),
        (entry("masked", {"bank": 0, "address": (0, 0)}, "answer", 1, priority=1), "INVALID_ARGUMENT"),
        (entry("prefixes", {"wide": (1, 64)}, "answer", 1), "INVALID_ARGUMENT"),
        (entry("prefixes", {"wide": (0, 129)}, "answer", 1), "INVALID_ARGUMENT"),
        (p4r.Entity(table_entry={"table_id": 0x02FFFFFF}), "INVALID_ARGUMENT"),
        (p4r.Entity(value_set_entry={}), "UNIMPLEMENTED"),
        (entry("direct", {"small": 3}, "answer", 3), "OK"),
    ]
    assert client.write(INSERT, *(entity for entity, _ in cases)) == [status for _, status in cases]
    assert client.results(*(probe(DIRECT, small) for small in (1, 2, 3))) == [1, 7, 3]


@departs("takes it for zero")
def test_an_empty_string_is_no_value(client):
    entries = [
        client.entry("direct", {"small": b""}, "answer", 1),
        client.entry("direct", {"small": 1}, "answer", b""),
        client.entry("masked", {"bank": 0, "nibble": b""}, "answer", 1, priority=1),
        client.entry("masked", {"bank": 0, "address": (b"", 1)}, "answer", 1, priority=1),
        client.entry("prefixes", {"wide": (b"", 1)}, "answer", 1),
    ]
    assert client.write(INSERT, *entries) == [INVALID] * 5


@departs("pads both")
def test_a_value_is_no_longer_than_its_mask(client):
    entry = client.entry("masked", {"bank": 0, "address": (b"\0\1", 1)}, "answer", 1, priority=1)
    assert client.write(INSERT, entry) == [INVALID]


@departs("answers UNKNOWN")
def test_an_update_needs_an_entity(client):
    assert client.write(INSERT, p4r.Entity()) == [INVALID]


@departs("refuses it")
def test_a_modify_without_an_action_changes_nothing(client):
    entry = client.entry("direct", {"small": 1}, "answer", 5, metadata=b"note")
    assert client.write(INSERT, entry) == []
    bare = [client.entry("direct", {"small": small}) for small in (1, 2)]
    assert client.write(MODIFY, *bare) == ["OK", "NOT_FOUND"]
    assert client.read(client.entry("direct")) == [entry]


@departs("refuses time_since_last_hit")
def test_a_delete_looks_only_at_the_key(client):
    assert client.write(INSERT, client.entry("direct", {"small": 1}, "answer", 5)) == []
    nonsense = {"idle_timeout_ns": 1, "time_since_last_hit": {}, "counter_data": {}}
    assert client.write(DELETE, client.entry("direct", {"small": 1}, "answer", **nonsense)) == []


def test_atomic_batches_are_refused(client):
    request = p4r.WriteRequest(**client.sender, atomicity="ROLLBACK_ON_ERROR")
    assert status_of(client.stub.Write, request) == "UNIMPLEMENTED"


@departs("answers UNKNOWN")
def test_a_table_holds_as_many_entries_as_it_declares(client):
    entries = [client.entry("direct", {"small": small}, "answer", small) for small in range(5)]
    assert client.write(INSERT, *entries) == ["OK"] * 4 + ["RESOURCE_EXHAUSTED"]
    assert client.write(DELETE, entries[0]) == client.write(INSERT, entries[4]) == []


def test_default_entries(client):
    assert client.read(default(client, "direct")) == [default(client, "direct", "answer", 7)]
    changed = default(client, "direct", "answer", 8), default(client, "masked", "answer", 9)
    assert client.write(MODIFY, *changed) == []
    assert client.results(probe(DIRECT), probe(MASKED)) == [8, 9]
    assert client.write(MODIFY, default(client, "direct")) == []
    assert client.results(probe(DIRECT)) == [7]
    refused = default(client, "hashed", "answer", 1), default(client, "direct", "send", 1, 1)
    assert client.write(MODIFY, *refused) == ["PERMISSION_DENIED"] * 2


def test_a_reset_default_entry_loses_its_metadata(client):
    assert client.write(MODIFY, default(client, "direct", "answer", 8, metadata=b"old")) == []
    assert client.write(MODIFY, default(client, "direct", metadata=b"new")) == []
    assert client.read(default(client, "direct")) == [default(client, "direct", "answer", 7)]


@departs("answers UNKNOWN")
def test_constant_entries_cannot_be_changed(client):
    first = client.read(client.entry("fixed"))[0]
    first.table_entry.is_const = False
    for change in (INSERT, MODIFY, DELETE):
        assert client.write(change, first) == ["PERMISSION_DENIED"]


@departs("ignores is_const")
def test_constant_entries_read_back_as_constant_and_numbered_down_to_one(client):
    expected = [
        client.entry("fixed", {"small": (0x12, 0xFF)}, "answer", 1, priority=2, is_const=True),
        client.entry("fixed", {"small": (0x10, 0xF0)}, "answer", 2, priority=1, is_const=True),
    ]
    assert encoded(client.read(client.entry("fixed"))) == encoded(expected)
    assert client.read(default(client, "hashed")) == [default(client, "hashed", "answer", 0, is_const=True)]


@departs("ignores is_const")
def test_a_write_cannot_make_an_entry_constant(client):
    assert client.write(INSERT, client.entry("direct", {"small": 1}, "answer", 1, is_const=True)) == [INVALID]
