"""Reading entries back, with filters and wildcards, by the P4Runtime specification."""

import pytest
from finsy.proto import p4r
from softswitch_entities import INVALID, counter, default, departs, encoded
from softswitch_rig import (
    DELETE,
    INSERT,
)


def test_entries_read_back_in_canonical_form(client):
    entries = [
        client.entry("hashed", {"address": 0, "wide": 2**128 - 1}, "send", 300, 0, metadata=b"note"),
        client.entry("masked", {"bank": 1, "nibble": 0, "wide": (1 << 70, 3 << 69)}, "answer", 4, priority=9),
        client.entry("prefixes", {"wide": (1 << 127, 3)}, "answer", 4),
    ]
    padded = client.entry("direct", {"small": b"\0\5"}, "answer", b"\0\0\0\6")
    assert client.write(INSERT, padded, *entries) == []
    assert client.read(client.entry("direct")) == [client.entry("direct", {"small": 5}, "answer", 6)]
    for entry in entries:
        assert client.read(entry) == [entry]
    everything = client.read(p4r.Entity(table_entry={}))
    assert len(everything) == 6 and all(entry in everything for entry in entries)
    assert client.read(client.entry("direct", {"small": 6})) == []


@pytest.mark.parametrize(
    ("action", "fields", "expected"),
    [
        ("send", {}, [2]),
        (None, {"metadata": b"one"}, [0, 2]),
        (None, {"controller_metadata": 7}, [1, 2]),
        ("answer", {"metadata": b"one"}, [0]),
    ],
    ids=["action", "metadata", "controller_metadata", "two"],
)
@departs("ignores filters")
def test_a_read_filters_by(client, action, fields, expected):
    entries = [
        client.entry("direct", {"small": 0}, "answer", 1, metadata=b"one"),
        client.entry("direct", {"small": 1}, "answer", 1, metadata=b"on", controller_metadata=7),
        client.entry("direct", {"small": 2}, "send", 1, 1, metadata=b"one", controller_metadata=7),
        client.entry("direct", {"small": 3}, "answer", 1),
    ]
    assert client.write(INSERT, *entries) == []
    found = client.read(client.entry("direct", None, action, **fields))
    assert encoded(found) == encoded(entries[n] for n in expected)


@departs("ignores filters")
def test_a_read_filters_by_priority(client):
    rows = (0, 1), (0, 2), (1, 2)
    entries = [client.entry("masked", {"bank": bank}, "answer", 1, priority=p) for bank, p in rows]
    assert client.write(INSERT, *entries) == []
    assert encoded(client.read(client.entry("masked", priority=2))) == encoded(entries[1:])
    assert encoded(client.read(client.entry("masked", {"bank": 0}))) == encoded(entries[:2])


@departs("ignores filters")
def test_a_read_of_every_table_takes_no_filter(client):
    assert client.read_batch(p4r.Entity(table_entry={"priority": 1})) == ([], [INVALID])


@departs("stops at the first failure")
def test_each_request_of_a_read_has_its_own_status(client):
    requests = [
        (p4r.Entity(table_entry={"table_id": 0x02FFFFFF}), INVALID),
        (default(client, "direct"), "OK"),
        (p4r.Entity(), INVALID),
        (client.entry("direct", {"small": 256}), INVALID),
        (default(client, "masked", priority=1), INVALID),
        (counter(client, "frames", 8), "OUT_OF_RANGE"),
        (counter(client, "frames", 7), "OK"),
    ]
    found, statuses = client.read_batch(*(request for request, _ in requests))
    assert statuses == [status for _, status in requests]
    assert found == [default(client, "direct", "answer", 7), counter(client, "frames", 7, data={})]


@departs("refuses externs, value sets and registers")
def test_a_wildcard_of_a_kind_that_the_program_lacks_finds_nothing(client):
    kinds = set(p4r.Entity.DESCRIPTOR.fields_by_name) - {"table_entry", "counter_entry", "meter_entry"}
    wildcards = {name: {} for name in sorted(kinds)}
    wildcards["packet_replication_engine_entry"] = {"multicast_group_entry": {}}
    assert client.read_batch(*(p4r.Entity(**{name: each}) for name, each in wildcards.items())) == ([], [])


def test_a_large_table_reads_back_whole(client):
    entries = [client.entry("hashed", {"address": n, "wide": n << 64}, "answer", n) for n in range(12000)]
    assert client.write(INSERT, *entries) == []
    assert client.write(DELETE, *entries[::3]) == []
    del entries[::3]
    assert encoded(client.read(client.entry("hashed"))) == encoded(entries)
