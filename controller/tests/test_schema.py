import random

import pytest
from finsy.proto import p4r

from lwaftr._formats import load_target
from lwaftr._p4runtime import DELETE, INSERT, Schema, packet_out
from lwaftr._p4runtime.schema import encode_update
from lwaftr._tables import REENTRY_ETHER_TYPE, load_pipeline

P4INFO = load_pipeline(load_target("softswitch")).p4info
SCHEMA = Schema(P4INFO)
ACTIONS = {action.preamble.id: action for action in P4INFO.actions}
EXACT_TABLES = [table for table in P4INFO.tables if not table.preamble.name.endswith(".acl")]


@pytest.mark.parametrize("table", EXACT_TABLES, ids=lambda table: table.preamble.name)
def test_templates_encode_what_protobuf_does_and_read_back(table):
    rng, name = random.Random(1), table.preamble.name
    for reference in table.action_refs:
        info = ACTIONS[reference.id]
        for _ in range(20):
            key = tuple(rng.getrandbits(field.bitwidth) for field in table.match_fields)
            action = (info.preamble.name, *(rng.getrandbits(param.bitwidth) for param in info.params))
            entity = SCHEMA.entity(name, key, action)
            assert SCHEMA.update(INSERT, name, key, action) == encode_update(INSERT, entity)
            assert SCHEMA.update(DELETE, name, key) == encode_update(DELETE, SCHEMA.entity(name, key, None))
            assert SCHEMA.row(name, entity.table_entry) == (key, action)


def test_an_acl_row_reads_back():
    row = (7, 1, (("dst", 1 << 127, 3 << 126), ("next_header", 4, 255))), ("ipv6_egress.deny", 9)
    assert SCHEMA.row("ipv6_egress.acl", SCHEMA.entity("ipv6_egress.acl", *row).table_entry) == row


@pytest.mark.parametrize("size", [14, 100, 127, 128, 16_383, 16_384, 70_000])
def test_a_packet_out_is_a_valid_message(size):
    frame = random.Random(size).randbytes(size)
    metadata = {"side": 2, "step": 3, "quoted_port": 4321, "ether_type": REENTRY_ETHER_TYPE}
    encoded = packet_out(frame, SCHEMA.packet_out_metadata(metadata))
    packet = p4r.StreamMessageRequest.FromString(encoded).packet
    assert packet.payload == frame
    assert [int.from_bytes(field.value) for field in packet.metadata] == [
        0,
        0,
        4321,
        2,
        3,
        REENTRY_ETHER_TYPE,
    ]
