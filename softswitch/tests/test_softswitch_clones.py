"""Clone sessions, and truncation."""

import pytest
from finsy.proto import p4r
from softswitch_externs import PROBE_BYTES, Op, copy_header, departs, frame, marked, on_both_paths, replaying
from softswitch_rig import DELETE, INSERT, MODIFY, Client, status_of

INVALID = "INVALID_ARGUMENT"
CPU_PORT, AT_INGRESS, AT_EGRESS, KEPT = 255, 1, 2, 0x42
PAYLOAD = bytes(range(200))


@pytest.fixture
def client(switch):
    with Client(switch.address, "externs") as connected:
        yield connected
        connected.write(DELETE, *connected.read(session(0)))


def session(number, *replicas, **fields):
    members = [{"egress_port": port, "instance": instance} for port, instance in replicas]
    entry = {"session_id": number, "replicas": members, **fields}
    return p4r.Entity(packet_replication_engine_entry={"clone_session_entry": entry})


def outcome(client, sent):
    """All that a frame gives rise to. A second frame shows where that ends."""
    last = frame(Op.PLAIN)
    for payload in (sent, last):
        client.stream.send(packet=p4r.PacketOut(payload=payload))
    return sorted(iter(lambda: client.stream.receive().packet.payload, last))


def received(client, sent, count):
    """For BMv2's egress clones, which a later frame may overtake."""
    client.stream.send(packet=p4r.PacketOut(payload=sent))
    return sorted(client.stream.receive().packet.payload for _ in range(count))


@on_both_paths
@pytest.mark.parametrize("drop", [False, True])
def test_an_ingress_clone_is_the_frame_as_it_came(client, rare, drop):
    assert client.write(INSERT, session(5, (CPU_PORT, 1), (CPU_PORT, 700))) == []
    sent, left = (
        frame(Op.CLONE_IN, 5, KEPT << 8, PAYLOAD, result, rare=rare, drop=drop) for result in (0, 1)
    )
    copies = [copy_header(AT_INGRESS, instance, len(sent), KEPT) + sent for instance in (1, 700)]
    assert outcome(client, sent) == sorted(copies + [marked(left, rare)] * (not drop))
    [counted] = client.read(p4r.Entity(counter_entry={"counter_id": client.id("copies")}))
    assert counted.counter_entry.data == p4r.CounterData(packet_count=2, byte_count=2 * len(sent))


@on_both_paths
@pytest.mark.parametrize("drop", [False, True])
def test_an_egress_clone_is_the_frame_as_it_leaves(client, rare, drop):
    assert client.write(INSERT, session(6, (CPU_PORT, 3))) == []
    sent = frame(Op.CLONE_OUT, 6, KEPT << 8, PAYLOAD, rare=rare, drop=drop)
    left = marked(frame(Op.CLONE_OUT, 6, KEPT << 8, PAYLOAD, result=1, colour=2, rare=rare, drop=drop), rare)
    expected = [copy_header(AT_EGRESS, 3, len(left), KEPT) + left] + [left] * (not drop)
    assert received(client, sent, len(expected)) == sorted(expected)
    assert outcome(client, frame(Op.PLAIN, drop=True)) == []


def test_only_a_session_that_exists_makes_copies(client):
    sent, left = frame(Op.CLONE_IN, 5), frame(Op.CLONE_IN, 5, result=1)
    assert outcome(client, sent) == [left]
    assert client.write(INSERT, session(4, (CPU_PORT, 0))) == []
    assert outcome(client, sent) == [left]
    assert client.write(INSERT, session(5)) == client.write(MODIFY, session(5, (CPU_PORT, 0))) == []
    assert len(outcome(client, sent)) == 2
    assert client.write(DELETE, session(5)) == []
    assert outcome(client, sent) == [left]


def test_the_program_truncates_a_frame_or_its_copy(client):
    for length in (30, 5000):
        sent = frame(Op.TRUNCATE, length, payload=PAYLOAD)
        assert outcome(client, sent) == [sent[:length]]
    client.write(INSERT, session(5, (CPU_PORT, 0)))
    sent, left = (frame(Op.CLONE_IN, 5, 60, PAYLOAD, result) for result in (0, 1))
    assert outcome(client, sent) == [(copy_header(AT_INGRESS, 0, len(sent), 0) + sent)[:60], left]


@departs("answers UNIMPLEMENTED")
def test_a_session_truncates_copies_but_leaves_their_headers(client):
    sent = frame(Op.CLONE_IN, 5, payload=PAYLOAD, drop=True)
    for kind, length in (INSERT, 50), (MODIFY, 1), (MODIFY, 5000):
        assert client.write(kind, session(5, (CPU_PORT, 0), packet_length_bytes=length)) == []
        expected = copy_header(AT_INGRESS, 0, len(sent), 0) + sent[: max(length, PROBE_BYTES)]
        assert outcome(client, sent) == [expected]


def test_sessions_are_read_back_and_checked(client):
    sessions = [session(1, (CPU_PORT, 0)), session(32767, (1, 2))]
    assert client.write(INSERT, *sessions) == []
    assert sorted(client.read(session(0)), key=str) == sessions
    assert client.read(session(1)) == sessions[:1]
    refused = [
        sessions[0],
        session(0),
        session(32768),
        session(2, (1, 1), (1, 1)),
        session(2, class_of_service=1),
    ]
    assert client.write(INSERT, *refused) == ["ALREADY_EXISTS", INVALID, INVALID, INVALID, "UNIMPLEMENTED"]
    assert client.write(MODIFY, session(2)) == client.write(DELETE, session(2)) == ["NOT_FOUND"]
    assert status_of(client.read, session(2)) != "OK"


def test_copies_reach_a_wire_while_the_session_changes(tmp_path):
    frames = [frame(op, 5, payload=PAYLOAD * 40, to_wire=True) for op in (Op.CLONE_IN, Op.CLONE_OUT)]
    with replaying(tmp_path, frames, workers=2, sanitize=True) as (switch, client):
        client.write(INSERT, session(5, (1, 0), (1, 1)))
        switch.ask(op="replay", on=True)
        for instance in range(2, 20):
            assert client.write(MODIFY, session(5, (1, 0), (1, instance), packet_length_bytes=instance)) == []
        port = switch.ask(op="replay", on=False)["ports"]["1"]
        assert port["tx_packets"] == 3 * port["rx_packets"] > 0
        too_many = session(6, *((1, instance) for instance in range(65)))
        assert client.write(INSERT, too_many, session(6, (511, 0))) == ["RESOURCE_EXHAUSTED", INVALID]
