"""Frames on each kind of port, and tables that change while they flow."""

import contextlib
import random
import time

import pytest
from finsy.proto import p4r
from google.protobuf.message import DecodeError
from softswitch_rig import (
    DELETE,
    DIRECT,
    HASHED,
    INSERT,
    MASKED,
    MODIFY,
    PATIENCE,
    TO_PORT,
    Client,
    Softswitch,
    probe,
    program,
    write_capture,
)


def wait_for(switch, port, count, value):
    deadline = time.monotonic() + PATIENCE
    while (counts := switch.ask(op="stats")["ports"][str(port)])[count] != value:
        assert time.monotonic() < deadline, counts
        time.sleep(0.01)


def test_socket_ports_carry_frames_whole_and_in_order():
    with Softswitch(wires=[1, 2]) as switch, Client(switch.address, "tables") as client:
        frames = [
            probe(TO_PORT, 1 + n % 2, payload=bytes([n]) * size) for n, size in enumerate([0, 9190, 9, 1])
        ]
        for frame in (probe(TO_PORT, 77), bytes(20000), *frames, probe(DIRECT)):
            switch.wires[1].send(frame)
        assert [switch.wires[1 + n % 2].recv(65536) for n in range(4)] == frames
        assert client.stream.receive().packet.metadata[0].value == b"\1"
        counts = switch.ask(op="stats")["ports"]
        assert (counts["1"]["rx_packets"], counts["1"]["rx_dropped"]) == (6, 1)
        assert (counts["2"]["tx_packets"], counts["2"]["tx_bytes"]) == (2, 9216 + 27)

        switch.wires[2].close()
        switch.wires[1].send(frames[1])
        wait_for(switch, 2, "tx_dropped", 1)


def test_packet_ins_without_a_controller_are_counted(tmp_path):
    capture = write_capture(tmp_path / "in.pcap", [probe(DIRECT)])
    with Softswitch(f"--port=1=replay:{capture}") as switch:
        with Client(switch.address, "tables"):
            pass
        answer = switch.ask(op="replay", on=True, passes=50_000)
        deadline = time.monotonic() + PATIENCE
        while answer["packet_in_dropped"] != 50_000:
            assert time.monotonic() < deadline
            answer = switch.ask(op="stats")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_replay_makes_exactly_its_passes(tmp_path, workers):
    capture = write_capture(tmp_path / "in.pcap", [probe(TO_PORT, 1, payload=bytes(n)) for n in range(10)])
    with (
        Softswitch(f"--port=1=replay:{capture}", "--workers", workers) as switch,
        Client(switch.address, "tables") as client,
    ):
        counts = switch.ask(op="replay", on=True, passes=101)["ports"]["1"]
        assert (counts["rx_packets"], counts["tx_packets"], counts["tx_bytes"]) == (1010, 1010, 101 * 305)
        cell = p4r.Entity(counter_entry={"counter_id": client.id("frames"), "index": {"index": TO_PORT}})
        assert client.read(cell)[0].counter_entry.data == p4r.CounterData(
            packet_count=1010, byte_count=101 * 305
        )
        assert "error" in switch.ask(op="replay", on=True, passes=-1)


@pytest.mark.parametrize("sanitize", [False, True])
def test_no_packet_is_lost_while_tables_change(tmp_path, sanitize):
    """A frame whose entry is missed would go to the controller instead of to a port."""
    rng = random.Random(4)
    frames = [probe(HASHED, address=n) for n in range(300)] + [probe(DIRECT, 1)]
    capture = write_capture(tmp_path / "in.pcap", frames)
    with (
        Softswitch(f"--port=1=replay:{capture}", "--workers", 2, sanitize=sanitize) as switch,
        Client(switch.address, "tables") as client,
    ):

        def hashed(numbers):
            return [
                client.entry("hashed", {"address": n, "wide": 0}, "send", 1, rng.getrandbits(99))
                for n in numbers
            ]

        direct = client.entry("direct", {"small": 1}, "send", 1, 0)
        assert client.write(INSERT, direct, *hashed(range(300))) == []
        switch.ask(op="replay", on=True)
        for turn in range(1, 11):
            others = hashed(range(turn * 4000, turn * 4000 + 4000))
            assert client.write(INSERT, *others) == []
            assert client.write(MODIFY, *hashed(rng.choices(range(300), k=1500)), direct) == []
            assert client.write(DELETE, *others[::3]) == []
        answer = switch.ask(op="replay", on=False)
        assert answer["ports"]["1"]["tx_packets"] == answer["ports"]["1"]["rx_packets"] > 0
        assert len(client.read(client.entry("hashed"))) == 300 + 10 * 2666


def test_damaged_requests_and_frames_upset_no_sanitizer():
    rng = random.Random(5)
    with Softswitch(sanitize=True) as switch, Client(switch.address, "tables") as client:
        samples = [
            client.entry("hashed", {"address": 5, "wide": 1 << 127}, "answer", 1, metadata=b"note"),
            client.entry("masked", {"bank": 1, "nibble": 2, "wide": (4, 6)}, "answer", 1, priority=3),
            client.entry("prefixes", {"wide": (1 << 127, 5)}, "answer", 1),
            client.entry("direct", None, "answer", 1, is_default_action=True),
            p4r.Entity(
                meter_entry={"meter_id": client.id("limit"), "index": {"index": 3}, "config": {"pir": 1}}
            ),
            p4r.Entity(counter_entry={"counter_id": client.id("frames"), "index": {"index": 7}}),
        ]
        statuses = set()
        for _ in range(30):
            entities = []
            while len(entities) < 200:
                damaged = bytearray(rng.choice(samples).SerializeToString())
                damaged[rng.randrange(len(damaged))] = rng.getrandbits(8)
                with contextlib.suppress(DecodeError):
                    entities.append(p4r.Entity.FromString(bytes(damaged)))
            statuses.update(client.write(rng.choice([INSERT, MODIFY, DELETE]), *entities))
            statuses.update(client.read_batch(*entities)[1])
            frames = [bytes([rng.randrange(1, 6)]) + rng.randbytes(rng.randrange(25, 60)) for _ in range(40)]
            assert len(client.exchange([*frames, probe(MASKED, 0x21, wide=4)])) == 41
        assert {"OK", "INVALID_ARGUMENT", "NOT_FOUND"} <= statuses
        assert client.read(p4r.Entity(table_entry={}))
        for action in ("VERIFY_AND_SAVE", "VERIFY_AND_SAVE", "COMMIT", "VERIFY_AND_SAVE"):
            client.push(None if action == "COMMIT" else program("tables"), action)
            assert len(client.exchange([probe(MASKED)])) == 1
