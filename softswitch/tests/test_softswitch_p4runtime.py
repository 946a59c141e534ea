"""What a primary controller sees, by the P4Runtime specification."""

import asyncio
import random

import finsy
import pytest
from finsy.proto import p4r
from softswitch_rig import (
    DELETE,
    DIRECT,
    FIXED,
    HASHED,
    INSERT,
    MASKED,
    METERED,
    MODIFY,
    PATIENCE,
    PREFIXES,
    PROGRAMS,
    Client,
    Stream,
    probe,
    program,
    status_of,
)

departs = pytest.mark.bmv2_departs
INVALID = "INVALID_ARGUMENT"


def encoded(entities):
    return sorted(entity.SerializeToString() for entity in entities)


def counter(client, name, index=None, **fields):
    position = None if index is None else {"index": index}
    return p4r.Entity(counter_entry={"counter_id": client.id(name), "index": position, **fields})


def meter(client, index=None, **fields):
    position = None if index is None else {"index": index}
    return p4r.Entity(meter_entry={"meter_id": client.id("limit"), "index": position, **fields})


def default(client, table, *action, **fields):
    return client.entry(table, None, *action, is_default_action=True, **fields)


def test_nothing_works_before_a_pipeline(kind):
    with kind() as switch, Client(switch.address) as client:
        assert status_of(client.read, p4r.Entity(table_entry={})) == "FAILED_PRECONDITION"
        assert status_of(client.write, INSERT) == "FAILED_PRECONDITION"
        assert client.stub.Capabilities(p4r.CapabilitiesRequest()).p4runtime_api_version.startswith("1.")


@departs("answers FAILED_PRECONDITION")
def test_the_config_is_unset_before_a_pipeline(kind):
    with kind() as switch, Client(switch.address) as client:
        request = p4r.GetForwardingPipelineConfigRequest(device_id=1)
        assert not client.stub.GetForwardingPipelineConfig(request).HasField("config")


def test_another_client_library_pushes_writes_and_clears(kind):
    async def session(address):
        files = {"p4info": PROGRAMS / "tables.p4info.txtpb", "p4blob": PROGRAMS / "tables.json"}
        async with finsy.Switch("switch", address, finsy.SwitchOptions(**files)) as switch:
            action = finsy.P4TableAction("answer", result=5)
            await switch.insert(
                [finsy.P4TableEntry("direct", match=finsy.P4TableMatch(small=1), action=action)]
            )
            before = [entry.action async for entry in switch.read(finsy.P4TableEntry("direct"))]
            await switch.delete_all()
            return before == [action], [entry async for entry in switch.read(finsy.P4TableEntry("direct"))]

    with kind() as started:
        assert asyncio.run(asyncio.wait_for(session(started.address), PATIENCE)) == (True, [])


def test_a_saved_pipeline_takes_writes_and_forwards_once_committed(client):
    assert client.write(INSERT, client.entry("direct", {"small": 1}, "answer", 5)) == []
    client.push(program("tables"), "VERIFY_AND_SAVE")
    entry = client.entry("direct", {"small": 1}, "answer", 6)
    assert client.write(INSERT, entry) == []
    assert client.read(client.entry("direct")) == [entry]
    assert client.results(probe(DIRECT, 1)) == [5]
    client.push(None, "COMMIT")
    assert client.results(probe(DIRECT, 1)) == [6]


@departs("does not check for a config")
def test_only_a_commit_goes_without_a_config(kind):
    with kind() as switch, Client(switch.address, "tables") as client:
        assert status_of(client.push, None, "COMMIT") == "NOT_FOUND"
        assert status_of(client.push, None, "VERIFY") == INVALID
        client.push(program("tables"), "VERIFY_AND_SAVE")
        assert status_of(client.push, program("tables"), "COMMIT") == INVALID


def test_a_push_keeps_its_cookie_and_empties_the_tables(client):
    def get(response_type):
        request = p4r.GetForwardingPipelineConfigRequest(device_id=1, response_type=response_type)
        return client.stub.GetForwardingPipelineConfig(request).config

    assert client.write(INSERT, client.entry("direct", {"small": 1}, "answer", 5)) == []
    config = program("tables")
    config.cookie.cookie = 99
    client.push(config, "VERIFY")
    assert not get("COOKIE_ONLY").HasField("cookie")
    assert client.results(probe(DIRECT, 1)) == [5]
    client.push(config)
    assert get("ALL") == config
    assert get("COOKIE_ONLY") == p4r.ForwardingPipelineConfig(cookie=config.cookie)
    assert not get("P4INFO_AND_COOKIE").p4_device_config
    assert client.results(probe(DIRECT, 1)) == [7]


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
    assert client.read_batch(*(p4r.Entity(**{name: {}}) for name in sorted(kinds))) == ([], [])


def test_a_large_table_reads_back_whole(client):
    entries = [client.entry("hashed", {"address": n, "wide": n << 64}, "answer", n) for n in range(12000)]
    assert client.write(INSERT, *entries) == []
    assert client.write(DELETE, *entries[::3]) == []
    del entries[::3]
    assert encoded(client.read(client.entry("hashed"))) == encoded(entries)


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


def test_constant_entries_match_in_order(client):
    assert client.results(*(probe(FIXED, small) for small in (0x12, 0x13, 0x22))) == [1, 2, 404]


def test_the_longest_prefix_wins(client):
    base = 0xABCD << 112
    lengths = (16, 64, 65, 128)
    entries = [client.entry("prefixes", {"wide": (base, length)}, "answer", length) for length in lengths]
    assert client.write(INSERT, client.entry("prefixes", {}, "answer", 1), *entries) == []
    keys = base, base | 1, base | 1 << 63, base | 1 << 64, 5
    assert client.results(*(probe(PREFIXES, wide=key) for key in keys)) == [128, 65, 64, 16, 1]


@pytest.mark.parametrize("n_masks", [1, 4, 60])
def test_ternary_matching_agrees_with_a_linear_search(client, n_masks):
    rng = random.Random(n_masks)
    widths = {"nibble": 4, "address": 32, "wide": 128}

    def random_mask(bits):
        prefix = (1 << bits) - (1 << rng.randrange(bits))
        short = (1 << bits) - (1 << bits - rng.randint(9, 16))
        return rng.choice([0, 0, (1 << bits) - 1, prefix, short, short, rng.getrandbits(bits)])

    def random_key(near=None):
        if near is None:
            return {name: rng.getrandbits(bits) for name, bits in widths.items()}
        return {name: near[name] ^ rng.getrandbits(1) << rng.randrange(bits) for name, bits in widths.items()}

    masks = [
        {"nibble": rng.choice([0, 15]), "address": random_mask(32), "wide": random_mask(128)}
        for _ in range(n_masks)
    ]
    seeds = [random_key() for _ in range(60)]
    rows = {p: (rng.getrandbits(1), rng.choice(seeds), rng.choice(masks)) for p in range(1, 400)}
    rows[40] = 1, seeds[0], dict.fromkeys(widths, 0)

    def entity(priority):
        bank, key, mask = rows[priority]
        match = {name: (key[name] & mask[name], mask[name]) for name in ("address", "wide") if mask[name]}
        match |= {"bank": bank, "nibble": key["nibble"] if mask["nibble"] else None}
        return client.entry("masked", match, "answer", priority, priority=priority)

    def winner(bank, key):
        def matches(row):
            return row[0] == bank and not any((key[name] ^ row[1][name]) & row[2][name] for name in widths)

        return max((priority for priority, row in rows.items() if matches(row)), default=0)

    assert client.write(INSERT, *map(entity, rows)) == []
    for _ in range(2):
        keys = [(rng.getrandbits(1), random_key(rng.choice([None, *seeds[:9], *seeds]))) for _ in range(300)]
        frames = [probe(MASKED, key["nibble"] << 4 | bank, key["address"], key["wide"]) for bank, key in keys]
        assert client.results(*frames) == [winner(*key) for key in keys]
        doomed = rng.sample(sorted(rows), len(rows) * 3 // 4)
        assert client.write(DELETE, *map(entity, doomed)) == []
        for priority in doomed:
            del rows[priority]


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


def packet_out(address, *metadata):
    fields = [{"metadata_id": identifier, "value": value} for identifier, value in metadata]
    return p4r.PacketOut(payload=probe(HASHED, address=address), metadata=fields)


def test_packet_metadata(client):
    client.stream.send(packet=packet_out(1, (2, b"\x0a\xbc")))
    packet = client.stream.receive().packet
    assert packet.payload == probe(HASHED, address=1)
    assert [(m.metadata_id, m.value) for m in packet.metadata] == [(1, b"\xff"), (2, b"\0"), (3, b"\x0a\xbc")]


@pytest.mark.parametrize(
    "metadata",
    [
        [(2, b"\x1a\xbc")],
        [(7, b"\0")],
        pytest.param([(2, b"")], marks=departs("takes it for zero")),
        pytest.param([(2, b"\1"), (2, b"\2")], marks=departs("takes it")),
    ],
    ids=["wide", "unknown", "empty", "repeated"],
)
def test_a_packet_out_is_dropped_if_its_metadata_is(client, metadata):
    client.stream.send(packet=packet_out(1, *metadata))
    client.stream.send(packet=packet_out(2))
    while (message := client.stream.receive()).HasField("error"):
        assert message.error.canonical_code == 3
    assert message.packet.payload == probe(HASHED, address=2)


@departs("reports nothing")
def test_a_refused_stream_message_is_reported(client):
    backup, bad = Stream(client.stub, 1), packet_out(1, (7, b"\0"))
    backup.send(packet=packet_out(2))
    backup.close()
    assert backup.receive().HasField("arbitration")
    assert backup.receive().error.canonical_code == 7
    client.stream.send(packet=bad)
    client.stream.send(digest_ack={"digest_id": 1})
    client.stream.send(other={"type_url": "example/Unknown"})
    client.stream.close()
    errors = [client.stream.receive().error for _ in range(3)]
    kinds = [(error.canonical_code, error.WhichOneof("details")) for error in errors]
    assert kinds == [(3, "packet_out"), (3, "digest_list_ack"), (12, "other")]
    assert errors[0].packet_out.packet_out == bad
