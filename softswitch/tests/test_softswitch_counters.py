"""Indexed counters and meters, by the P4Runtime specification."""

import pytest
from finsy.proto import p4r
from softswitch_entities import INVALID, counter, departs
from softswitch_rig import (
    DELETE,
    HASHED,
    INSERT,
    METERED,
    MODIFY,
    probe,
)


def meter(client, index=None, **fields):
    position = None if index is None else {"index": index}
    return p4r.Entity(meter_entry={"meter_id": client.id("limit"), "index": position, **fields})


def test_counters(client):
    def cell(name, index, **data):
        return counter(client, name, index, data=data)

    client.results(probe(HASHED), probe(HASHED, payload=b"1234"))
    cells = client.read(counter(client, "frames"))
    assert cells == [cell("frames", 0), cell("frames", 1, packet_count=2, byte_count=60), *cells[2:]]
    assert len(cells) == 8
    assert client.read(cell("packets", 0)) == [cell("packets", 0, packet_count=2, byte_count=60)]
    assert client.write(MODIFY, cell("frames", 1, packet_count=10)) == []
    client.results(probe(HASHED))
    assert client.read(cell("frames", 1)) == [cell("frames", 1, packet_count=11, byte_count=28)]
    assert client.write(MODIFY, cell("frames", -1)) == client.write(INSERT, cell("frames", 1)) == [INVALID]


@departs("zeroes it")
def test_a_counter_keeps_its_value_through_a_modify_without_data(client):
    written = counter(client, "frames", 1, data={"packet_count": 10})
    assert client.write(MODIFY, written) == client.write(MODIFY, counter(client, "frames", 1)) == []
    assert client.read(written) == [written]


@departs("zeroes it")
def test_a_counter_cannot_be_deleted(client):
    assert client.write(DELETE, counter(client, "frames", 1)) == [INVALID]


@departs("answers UNKNOWN")
def test_an_index_past_the_end_is_out_of_range(client):
    assert (
        client.write(MODIFY, counter(client, "frames", 8, data={}), meter(client, 4)) == ["OUT_OF_RANGE"] * 2
    )


@departs("answers UNIMPLEMENTED")
def test_a_write_without_an_index_sets_every_cell(client):
    data, config = {"byte_count": 3}, {"cburst": 1, "pburst": 2}
    assert client.write(MODIFY, counter(client, "frames", data=data), meter(client, config=config)) == []
    assert client.read(counter(client, "frames")) == [
        counter(client, "frames", n, data=data) for n in range(8)
    ]
    assert client.read(counter(client, "packets")) == [
        counter(client, "packets", n, data={}) for n in range(2)
    ]
    assert client.read(meter(client)) == [meter(client, n, config=config) for n in range(4)]


def test_meters(client):
    limited = meter(client, 1, config={"cir": 0, "cburst": 2, "pir": 0, "pburst": 3})
    assert client.write(MODIFY, limited) == []
    assert client.read(meter(client, 1)) == [limited]
    assert client.results(*[probe(METERED, 1)] * 5, probe(METERED, 2)) == [0, 0, 1, 2, 2, 0]
    assert client.write(MODIFY, meter(client, 1, config={"cir": -2})) == [INVALID]
    assert client.write(MODIFY, meter(client, 1)) == []
    assert client.results(probe(METERED, 1)) == [0]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"config": {"eburst": 1}}, INVALID),
        ({"config": {"cir": 2, "pir": 1}}, INVALID),
        ({"counter_data": {}}, "UNIMPLEMENTED"),
    ],
    ids=["excess_burst", "rates", "colour_counts"],
)
@departs("ignores these, or answers UNKNOWN")
def test_a_meter_refuses(client, fields, status):
    assert client.write(MODIFY, meter(client, 1, **fields)) == [status]
