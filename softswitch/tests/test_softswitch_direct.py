"""Direct counters and meters."""

import random

import pytest
from finsy.proto import p4r
from softswitch_externs import (
    GREEN,
    PROBE_BYTES,
    RED,
    YELLOW,
    Op,
    answers,
    departs,
    frame,
    on_both_paths,
    replaying,
)
from softswitch_rig import DELETE, INSERT, MODIFY, Client

INVALID = "INVALID_ARGUMENT"
TABLES = {"direct": Op.DIRECT, "hashed": Op.HASHED, "masked": Op.MASKED, "steady": Op.STEADY}
KEY = 255  # The port by which frames come, which is the key of `steady`.
TWO_THEN_THREE = {"cburst": 2, "pburst": 3}


@pytest.fixture
def client(switch):
    with Client(switch.address, "externs") as connected:
        yield connected


def key_of(client, table, key=KEY, *action, **fields):
    match, priority = ((key, 0xFFFFFFFF), 1) if table == "masked" else (key, 0)
    return client.entry(table, {"key": match}, *action, priority=priority, **fields)


def row(client, table, key=KEY, result=7, **fields):
    return key_of(client, table, key, f"{table}_answer", result, **fields)


def counter(named, **fields):
    return p4r.Entity(direct_counter_entry={"table_entry": named.table_entry, **fields})


def meter(named, **fields):
    return p4r.Entity(direct_meter_entry={"table_entry": named.table_entry, **fields})


def count(client, table, key=KEY):
    [found] = client.read(counter(key_of(client, table, key)))
    return found.direct_counter_entry.data.packet_count, found.direct_counter_entry.data.byte_count


def colours(client, *frames):
    return [answer.colour for answer in answers(client, *frames)]


@on_both_paths
@pytest.mark.parametrize("table", TABLES)
def test_a_row_counts_its_hits_from_its_insertion_to_its_deletion(client, table, rare):
    hit = frame(TABLES[table], KEY, payload=b"123", rare=rare)
    size = len(hit)
    client.exchange([hit])
    assert client.write(INSERT, row(client, table), row(client, table, 1)) == []
    client.exchange([hit, hit])
    assert (count(client, table), count(client, table, 1)) == ((2, 2 * size), (0, 0))

    assert client.write(MODIFY, row(client, table, result=8)) == []
    assert answers(client, hit)[0].result == 8
    assert count(client, table) == (3, 3 * size)

    assert client.write(DELETE, key_of(client, table)) == client.write(INSERT, row(client, table)) == []
    assert count(client, table) == (0, 0)
    client.exchange([hit])
    assert count(client, table) == (1, size)


def test_dropped_and_recirculated_frames_count(client):
    client.write(INSERT, row(client, "hashed"))
    client.stream.send(packet=p4r.PacketOut(payload=frame(Op.HASHED, KEY, drop=True)))
    client.exchange([frame(Op.RECIRCULATE, KEY)])
    assert count(client, "hashed") == (3, 3 * PROBE_BYTES)


@pytest.mark.parametrize("table", ["direct", "hashed"])
def test_a_count_can_be_set(client, table):
    def then_one_more():
        client.exchange([frame(TABLES[table], KEY)])
        return count(client, table)[0]

    assert client.write(INSERT, row(client, table, counter_data={"packet_count": 10})) == []
    assert then_one_more() == 11
    assert (
        client.write(MODIFY, row(client, table), row(client, table, counter_data={"packet_count": 20})) == []
    )
    assert then_one_more() == 21
    assert client.write(MODIFY, counter(key_of(client, table), data={"packet_count": 30})) == []
    assert then_one_more() == 31


def test_reads_of_a_whole_table(client):
    rows = [row(client, "masked", 1, counter_data={"byte_count": 5}, meter_config=TWO_THEN_THREE)]
    rows.append(row(client, "masked", 2, counter_data={}))
    assert client.write(INSERT, *rows) == []

    def read(entity):
        return sorted(client.read(entity), key=str)

    one, two, whole = key_of(client, "masked", 1), key_of(client, "masked", 2), client.entry("masked")
    assert read(counter(whole)) == [counter(one, data={"byte_count": 5}), counter(two, data={})]
    assert read(meter(whole)) == [meter(one, config=TWO_THEN_THREE), meter(two)]
    assert read(whole) == [row(client, "masked", 1), row(client, "masked", 2)]
    assert read(client.entry("masked", counter_data={}, meter_config={})) == rows


@departs("answers UNIMPLEMENTED")
def test_a_read_of_every_table(client):
    client.write(
        INSERT, row(client, "hashed"), row(client, "steady"), client.entry("plain", {"key": 1}, "NoAction")
    )
    everything = p4r.Entity(table_entry={})
    assert len(client.read(counter(everything))) == 2
    assert client.read(meter(everything)) == [meter(key_of(client, "hashed"))]


def test_refusals(client):
    client.write(INSERT, row(client, "steady"), row(client, "hashed"))
    plain = client.entry("plain", {"key": 1}, "NoAction", counter_data={})
    assert client.write(INSERT, plain, row(client, "steady", 1, meter_config={})) == [INVALID] * 2
    assert client.write(INSERT, counter(key_of(client, "hashed"), data={})) == [INVALID]
    assert client.write(MODIFY, meter(key_of(client, "steady"), config={})) == [INVALID]
    assert client.write(INSERT, row(client, "hashed", 2, meter_config={"cir": -2})) == [INVALID]
    assert client.read(key_of(client, "hashed", 2)) == []


@departs("answers INVALID_ARGUMENT")
def test_a_row_that_is_not_there_is_not_found(client):
    absent = key_of(client, "hashed")
    assert client.write(MODIFY, counter(absent, data={}), meter(absent)) == ["NOT_FOUND"] * 2
    assert client.read_batch(counter(absent), meter(absent)) == ([], ["NOT_FOUND"] * 2)


@on_both_paths
@pytest.mark.parametrize("table", ["direct", "hashed", "masked"])
def test_a_meter_colours_the_hits_of_its_row(client, table, rare):
    unit = PROBE_BYTES if table == "direct" else 1
    config = {"cburst": 2 * unit, "pburst": 3 * unit}
    hit, other, miss = (frame(TABLES[table], key, colour=9, rare=rare) for key in (KEY, 1, 2))
    assert client.write(INSERT, row(client, table, meter_config=config), row(client, table, 1)) == []
    assert colours(client, *[hit] * 5, other, miss) == [GREEN, GREEN, YELLOW, RED, RED, GREEN, 9]

    assert (
        client.write(MODIFY, meter(key_of(client, table)), meter(key_of(client, table, 1), config=config))
        == []
    )
    assert colours(client, hit, *[other] * 4) == [GREEN, GREEN, GREEN, YELLOW, RED]
    assert count(client, table, 1) == (5, 5 * PROBE_BYTES)


@departs("gives a new row the meter of a deleted one")
def test_a_new_row_has_a_green_meter(client):
    client.write(INSERT, row(client, "hashed", 1, meter_config={"cburst": 1, "pburst": 1}))
    assert (
        client.write(DELETE, key_of(client, "hashed", 1)) == client.write(INSERT, row(client, "hashed")) == []
    )
    assert colours(client, *[frame(Op.HASHED, KEY)] * 2) == [GREEN, GREEN]


@departs("keeps the meter")
def test_a_modify_without_a_config_resets_the_meter(client):
    client.write(INSERT, row(client, "hashed", meter_config={"cburst": 1, "pburst": 1}))
    assert colours(client, *[frame(Op.HASHED, KEY)] * 2) == [GREEN, RED]
    assert client.write(MODIFY, row(client, "hashed")) == []
    assert colours(client, frame(Op.HASHED, KEY)) == [GREEN]


@on_both_paths
def test_one_meter_decides_whether_the_next_is_met(client, rare):
    second = p4r.Entity(
        meter_entry={"meter_id": client.id("limit"), "index": {"index": 1}, "config": TWO_THEN_THREE}
    )
    client.write(INSERT, row(client, "hashed", meter_config={"cburst": 4, "pburst": 4}))
    client.write(MODIFY, second)
    frames = [frame(Op.TWO_METERS, KEY, operand=1, rare=rare)] * 5
    assert answers(client, *frames) == [
        (GREEN, GREEN),
        (GREEN, GREEN),
        (YELLOW, GREEN),
        (RED, GREEN),
        (7, RED),
    ]


@pytest.mark.parametrize(("workers", "sanitize"), [(1, True), (3, False)])
def test_no_count_is_lost_while_rows_move(tmp_path, workers, sanitize):
    """The table grows until it is large, and the counted rows are replaced and shifted back into holes."""
    rng, counted = random.Random(workers), range(1, 200)
    frames = [
        frame(op, key, rare=key % 7 == 0, to_wire=True) for key in counted for op in (Op.HASHED, Op.DIRECT)
    ]
    with replaying(tmp_path, frames, workers, sanitize) as (switch, client):
        others = [row(client, "hashed", key) for key in rng.sample(range(256, 1 << 32), 34_000)]
        ours = [row(client, table, key) for key in counted for table in ("hashed", "direct")]
        client.write(INSERT, *others[:300], *ours)
        switch.ask(op="replay", on=True)
        assert client.write(DELETE, *others[:300]) == client.write(MODIFY, *ours[::2]) == []
        assert client.write(INSERT, *others) == []
        assert client.write(DELETE, *others[:3000]) == client.write(MODIFY, *ours[::2], *ours[1:8:2]) == []
        received = switch.ask(op="replay", on=False)["ports"]["1"]["rx_packets"]
        tables = [client.read(counter(client.entry(table))) for table in ("hashed", "direct")]
        data = [found.direct_counter_entry.data for table in tables for found in table]
        assert received > len(frames)
        assert sum(each.packet_count for each in data) == received
        assert sum(each.byte_count for each in data) == received * PROBE_BYTES


def test_workers_share_a_meter_and_a_reinserted_row_starts_from_zero(tmp_path):
    frames = [frame(Op.TWO_METERS, 1, operand=1, rare=n % 3 == 0, to_wire=True) for n in range(100)]
    with replaying(tmp_path, frames, workers=3) as (switch, client):
        client.write(INSERT, row(client, "hashed", 1, meter_config={"cburst": 30_000, "pburst": 30_002}))
        switch.ask(op="replay", on=True, passes=300)
        assert colours(client, *[frame(Op.HASHED, 1)] * 3) == [YELLOW, YELLOW, RED]
        assert count(client, "hashed", 1)[0] == 30_003

        updates = [
            p4r.Update(type=kind, entity=row(client, "hashed", 1)) for kind in (MODIFY, DELETE, INSERT)
        ]
        client.stub.Write(p4r.WriteRequest(**client.sender, updates=updates))
        assert count(client, "hashed", 1) == (0, 0)


def test_cells_are_used_again_within_one_batch(tmp_path):
    with replaying(tmp_path, [frame(Op.DIRECT, 1, to_wire=True)], workers=1) as (_, client):
        entity = row(client, "direct", 1, counter_data={"packet_count": 5})
        updates = [p4r.Update(type=kind, entity=entity) for kind in (INSERT, DELETE) * 5000]
        client.stub.Write(p4r.WriteRequest(**client.sender, updates=updates))
        assert client.write(INSERT, row(client, "direct", 1), row(client, "direct", 2)) == []
        client.exchange([frame(Op.DIRECT, 1)])
        assert (count(client, "direct", 1)[0], count(client, "direct", 2)[0]) == (1, 0)
