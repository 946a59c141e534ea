"""The code for tables that are not in use gives way as soon as they are."""

import pytest
from finsy.proto import p4r
from softswitch_rig import Client, Softswitch, probe, program, with_hint

HASHED, MASKED = 1, 2
INSERT, DELETE = p4r.Update.INSERT, p4r.Update.DELETE


@pytest.fixture(scope="module")
def client():
    config = with_hint(program("tables"), "usually_empty", "hashed")
    with Softswitch() as switch, Client(switch.address) as client:
        client.push(with_hint(config, "usually_ignored", "probe.wide"))
        yield client


def test_a_table_that_is_usually_empty_matches_while_it_has_rows(client):
    row, frame = client.entry("hashed", {"address": 1, "wide": 2}, "answer", 5), probe(HASHED, 0, 1, 2)
    assert client.results(frame) == [0]
    assert client.write(INSERT, row) == []
    assert client.results(frame) == [5]
    assert client.write(DELETE, row) == []
    assert client.results(frame) == [0]


@pytest.mark.parametrize("bit", [0, 63, 64, 127])
def test_a_field_that_is_usually_ignored_is_read_while_a_row_looks_at_it(client, bit):
    general = client.entry("masked", {"bank": 0, "address": (1, 1)}, "answer", 1, priority=1)
    if_clear = client.entry("masked", {"bank": 0, "wide": (0, 1 << bit)}, "answer", 2, priority=2)
    frames = probe(MASKED, 0, 1, 0), probe(MASKED, 0, 1, 1 << bit)
    assert client.write(INSERT, general) == []
    assert client.results(*frames) == [1, 1]
    assert client.write(INSERT, if_clear) == []
    assert client.results(*frames) == [2, 1]
    assert client.write(DELETE, if_clear, general) == []
    assert client.results(*frames) == [0, 0]
