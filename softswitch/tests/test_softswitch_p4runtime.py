"""What a controller sees. Every test runs on the softswitch and, as a check on the test, on BMv2."""

import random

import pytest
from finsy.proto import U128, p4r
from softswitch_rig import (
    DELETE,
    DIRECT,
    FIXED,
    HASHED,
    INSERT,
    MASKED,
    METERED,
    MODIFY,
    PREFIXES,
    Bmv2,
    Client,
    Softswitch,
    Stream,
    needs_bmv2,
    probe,
    program,
    status_of,
)


@pytest.fixture(scope="module", params=[Softswitch, pytest.param(Bmv2, marks=needs_bmv2)])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def switch(kind):
    with kind() as started:
        yield started


@pytest.fixture
def client(switch):
    with Client(switch.address, "tables") as connected:
        yield connected


def encoded(entities):
    return sorted(entity.SerializeToString() for entity in entities)


def test_nothing_works_before_a_pipeline(kind):
    with kind() as switch, Client(switch.address) as client:
        assert status_of(client.read, p4r.Entity(table_entry={})) == "FAILED_PRECONDITION"
        assert status_of(client.write, INSERT) == "FAILED_PRECONDITION"
        request = p4r.GetForwardingPipelineConfigRequest(device_id=1)
        assert status_of(client.stub.GetForwardingPipelineConfig, request) == "FAILED_PRECONDITION"
        assert client.stub.Capabilities(p4r.CapabilitiesRequest()).p4runtime_api_version.startswith("1.")


def test_the_highest_election_id_is_primary(client):
    def update(stream):
        arbitration = stream.receive().arbitration
        return arbitration.status.code, U128.decode(arbitration.election_id)

    backup = Stream(client.stub, 5)
    assert update(backup) == (6, 10)
    twin = Stream(client.stub, 10)
    assert twin.receive() == "INVALID_ARGUMENT"
    usurper = Stream(client.stub, 1 << 64)
    assert [update(s) for s in (usurper, client.stream, backup)] == [(0, 1 << 64), (6, 1 << 64), (6, 1 << 64)]
    assert status_of(client.write, INSERT) == "PERMISSION_DENIED"
    assert status_of(client.push, program("tables")) == "PERMISSION_DENIED"
    usurper.close()
    assert [update(s) for s in (client.stream, backup)] == [(0, 10), (6, 10)]
    assert client.write(INSERT) == []
    backup.close()
    twin.close()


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
        (entry("fixed", {"small": (1, 1)}, "answer", 1, priority=1), "UNKNOWN"),
        (p4r.Entity(table_entry={"table_id": 0x02FFFFFF}), "INVALID_ARGUMENT"),
        (p4r.Entity(register_entry={}), "UNIMPLEMENTED"),
        (entry("direct", {"small": 3}, "answer", 3), "OK"),
    ]
    assert client.write(INSERT, *(entity for entity, _ in cases)) == [status for _, status in cases]
    assert client.results(*(probe(DIRECT, small) for small in (1, 2, 3))) == [1, 7, 3]


def test_atomic_batches_are_refused(client):
    request = p4r.WriteRequest(**client.sender, atomicity="ROLLBACK_ON_ERROR")
    assert status_of(client.stub.Write, request) == "UNIMPLEMENTED"


def test_a_table_holds_as_many_entries_as_it_declares(client):
    entries = [client.entry("direct", {"small": small}, "answer", small) for small in range(5)]
    assert client.write(INSERT, *entries) == ["OK"] * 4 + ["UNKNOWN"]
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
    assert status_of(client.read, p4r.Entity(table_entry={"table_id": 0x02FFFFFF})) == "INVALID_ARGUMENT"


def test_a_large_table_reads_back_whole(client):
    entries = [client.entry("hashed", {"address": n, "wide": n << 64}, "answer", n) for n in range(12000)]
    assert client.write(INSERT, *entries) == []
    assert client.write(DELETE, *entries[::3]) == []
    del entries[::3]
    assert encoded(client.read(client.entry("hashed"))) == encoded(entries)


def test_default_entries(client):
    def default(table, *action):
        return client.entry(table, None, *action, is_default_action=True)

    assert client.read(default("direct")) == [default("direct", "answer", 7)]
    assert client.write(MODIFY, default("direct", "answer", 8), default("masked", "answer", 9)) == []
    assert client.results(probe(DIRECT), probe(MASKED)) == [8, 9]
    assert client.write(MODIFY, default("direct")) == []
    assert client.results(probe(DIRECT)) == [7]
    refused = default("hashed", "answer", 1), default("direct", "send", 1, 1)
    assert client.write(MODIFY, *refused) == ["PERMISSION_DENIED"] * 2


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
    def cell(name, index=None, **data):
        position = None if index is None else {"index": index}
        return p4r.Entity(counter_entry={"counter_id": client.id(name), "index": position, "data": data})

    client.results(probe(HASHED), probe(HASHED, payload=b"1234"))
    cells = client.read(cell("frames"))
    assert cells == [cell("frames", 0), cell("frames", 1, packet_count=2, byte_count=60), *cells[2:]]
    assert len(cells) == 8
    assert client.read(cell("packets", 0)) == [cell("packets", 0, packet_count=2, byte_count=60)]
    assert client.write(MODIFY, cell("frames", 1, packet_count=10)) == []
    client.results(probe(HASHED))
    assert client.read(cell("frames", 1)) == [cell("frames", 1, packet_count=11, byte_count=28)]
    statuses = client.write(MODIFY, cell("frames", 8), cell("frames", -1), cell("frames"))
    assert statuses == ["UNKNOWN", "INVALID_ARGUMENT", "UNIMPLEMENTED"]
    assert client.write(INSERT, cell("frames", 1)) == ["INVALID_ARGUMENT"]


def test_meters(client):
    def cell(config):
        return p4r.Entity(
            meter_entry={"meter_id": client.id("limit"), "index": {"index": 1}, "config": config}
        )

    limited = cell({"cir": 0, "cburst": 2, "pir": 0, "pburst": 3})
    assert client.write(MODIFY, limited) == []
    assert client.read(cell(None)) == [limited]
    assert client.results(*[probe(METERED, 1)] * 5, probe(METERED, 2)) == [0, 0, 1, 2, 2, 0]
    assert client.write(MODIFY, cell({"cir": -2})) == ["INVALID_ARGUMENT"]
    assert client.write(MODIFY, cell(None)) == []
    assert client.results(probe(METERED, 1)) == [0]


def test_packet_metadata(client):
    for tag in (0x1ABC, 0xABC):  # The first does not fit, and its packet is dropped.
        metadata = [{"metadata_id": 2, "value": tag.to_bytes(2)}]
        client.stream.send(packet=p4r.PacketOut(payload=probe(HASHED, address=tag), metadata=metadata))
    packet = client.stream.receive().packet
    assert packet.payload == probe(HASHED, address=0xABC)
    assert [(m.metadata_id, m.value) for m in packet.metadata] == [(1, b"\xff"), (2, b"\0"), (3, b"\x0a\xbc")]
