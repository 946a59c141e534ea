"""Registers and the clock."""

import random
import time

import pytest
from finsy.proto import p4r
from softswitch_externs import Op, answers, departs, frame, on_both_paths, replaying
from softswitch_rig import INSERT, MODIFY, Client, bitstring, program, with_hint

INVALID = "INVALID_ARGUMENT"


@pytest.fixture
def client(switch):
    with Client(switch.address, "externs") as connected:
        yield connected


def register(client, name, index=None, value=None):
    position = None if index is None else {"index": index}
    data = None if value is None else {"bitstring": bitstring(value)}
    return p4r.Entity(register_entry={"register_id": client.id(name), "index": position, "data": data})


def contents(client, name):
    return [
        int.from_bytes(found.register_entry.data.bitstring) for found in client.read(register(client, name))
    ]


def test_registers_agree_with_a_model(client):
    """Frames go one at a time, since a burst takes its rare ones last. Index 16 is past the end."""
    rng = random.Random(1)
    sums, narrow, wide = [0] * 16, [0] * 16, [0] * 17
    for _ in range(400):
        op = rng.choice([Op.ADD, Op.SWAP, Op.PEEK, Op.TRANSFER])
        key, operand = rng.choice([0, 1, 2, 15, 16]), rng.choice([1, 2, 2**64 - 1])
        result, colour, inside = 77, 0, key < 16
        if op == Op.ADD and inside:
            result, sums[key] = sums[key], (sums[key] + operand) % 2**64
        elif op == Op.SWAP:
            if wide[key] % 2**64 != operand:
                wide[key] = wide[key] % 2**64 << 64 | operand
            result = wide[key] >> 64
            narrow[key : key + 1] = [operand % 32] * inside
        elif op == Op.PEEK and inside:
            colour = narrow[key]
        elif op == Op.TRANSFER:
            if inside:
                sums[key] = (sums[key] - 1) % 2**64
            following = (key + 1 + narrow[0]) % 16
            result, sums[following] = sums[following], (sums[following] + 1) % 2**64
        assert answers(client, frame(op, key, operand, result=77, rare=rng.random() < 0.5)) == [
            (result, colour)
        ]


def test_stores_into_large_arrays_arrive(client):
    frames = [frame(Op.NOTE, 199_997, 1), frame(Op.NOTE, 199_997, 2), frame(Op.NOTE, 200_000, 9)]
    frames += [frame(Op.NOTE, 199_998, 3, rare=True), frame(Op.NOTE, 199_999, 4, rare=True)]
    assert [answer.result for answer in answers(client, *frames)] == [0, 0, 0, 2, 3]
    cells = ({"counter_id": client.id("many"), "index": {"index": index}} for index in (199_997, 199_998))
    found, _ = client.read_batch(*(p4r.Entity(counter_entry=cell) for cell in cells))
    assert [each.counter_entry.data.packet_count for each in found] == [2, 1]


@departs("has no RegisterEntry")
def test_the_controller_reads_and_writes_registers(client):
    written = [register(client, "sums", 3, 40), register(client, "wide", 65535, 2**127 + 1)]
    assert client.write(MODIFY, register(client, "narrow", value=31), *written) == []
    assert client.read_batch(register(client, "sums", 3), register(client, "wide", 65535)) == (written, [])
    assert answers(client, frame(Op.ADD, 3, 2), frame(Op.PEEK, 9)) == [(40, 0), (0, 31)]
    assert contents(client, "sums") == [0, 0, 0, 42, *[0] * 12]
    refused = [
        register(client, "narrow", 0, 32),
        register(client, "narrow", 0),
        register(client, "sums", 16, 1),
    ]
    assert client.write(MODIFY, *refused) == [INVALID, INVALID, "OUT_OF_RANGE"]
    assert client.write(INSERT, *written) == [INVALID] * 2


def test_an_action_is_atomic_among_workers(tmp_path):
    frames = [
        frame(op, n % 2, 1, rare=n % 5 == 0, to_wire=True) for n in range(50) for op in (Op.ADD, Op.TRANSFER)
    ]
    with replaying(tmp_path, frames, workers=3) as (switch, client):
        switch.ask(op="replay", on=True, passes=6000)
        assert contents(client, "sums")[:4] == [0, 150_000, 150_000, 0]


def test_a_bank_with_a_lock_for_each_row_is_atomic_too(tmp_path):
    frames = [frame(Op.INCREMENT, n % 2, rare=n % 5 == 0, to_wire=True) for n in range(100)]
    with replaying(tmp_path, frames, workers=3) as (switch, client):
        switch.ask(op="replay", on=True, passes=6000)
        assert contents(client, "turns") == [300_000, 300_000]


def test_an_action_that_assigns_to_an_optional_header_stays_atomic(tmp_path):
    frames = [frame(Op.INCREMENT, n % 2, 1, to_wire=True) for n in range(100)]
    with replaying(tmp_path, frames, workers=3) as (switch, client):
        client.push(with_hint(program("externs"), "optional_headers", "probe"))
        switch.ask(op="replay", on=True, passes=6000)
        assert contents(client, "turns") == [300_000, 300_000]


def test_the_paths_of_a_further_kind_repeat_no_access(tmp_path):
    """Bursts of the first frames take those paths. The others have written by the time they turn rare."""
    frames = [frame(Op.PLAIN, rare=True, to_wire=True)] * 100
    frames += [frame(Op.INCREMENT, n % 2, rare=n % 5 == 0, to_wire=True) for n in range(100)]
    with replaying(tmp_path, frames, workers=1) as (switch, client):
        client.push(with_hint(program("externs"), "usual_headers_for_marked", "mark"))
        switch.ask(op="replay", on=True, passes=10)
        assert contents(client, "turns") == [500, 500]


@on_both_paths
def test_the_clock_counts_microseconds(client, rare):
    def stamp():
        before = time.monotonic()
        [answer] = answers(client, frame(Op.TIME, rare=rare))
        return before, answer.result / 1e6, time.monotonic()

    first = stamp()
    time.sleep(0.05)
    second = stamp()
    assert second[0] - first[2] - 0.001 <= second[1] - first[1] <= second[2] - first[0] + 0.001
    assert 0 < first[1] < 3600
