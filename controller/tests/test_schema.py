import random

import pytest
from finsy.proto import p4r

from lwaftr._pipeline.verdicts import REENTRY_ETHER_TYPE, Injection, Side, Step
from lwaftr._switch.schema import DELETE, INSERT, Schema, encode_update
from lwaftr._switch.target import load_pipeline, load_target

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
    encoded = SCHEMA.packet_out(Injection(frame, Side.HAIRPIN, Step.QUOTED, 4321))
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
