"""Packet-in, packet-out and the stream's errors, by the P4Runtime specification."""

import pytest
from finsy.proto import p4r
from softswitch_entities import departs
from softswitch_rig import (
    HASHED,
    Stream,
    probe,
)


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
