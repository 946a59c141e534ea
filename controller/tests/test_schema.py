import copy
import random
from typing import get_type_hints

import pytest
from finsy.proto import p4r

from lwaftr._domain import FilterSlot, SwitchError
from lwaftr._formats import load_target
from lwaftr._p4runtime import DELETE, INSERT, MODIFY, Write, difference
from lwaftr._p4runtime.schema import encode_update
from lwaftr._slowpath import Injection
from lwaftr._tables import (
    REENTRY_ETHER_TYPE,
    acl,
    addresses,
    arrival,
    brs,
    checked_schema,
    departure,
    dispatch,
    load_pipeline,
    settings,
    softwires,
)

P4INFO = load_pipeline(load_target("softswitch")).p4info
SCHEMA = checked_schema(P4INFO)
EXACT_TABLES = [each.TABLE for each in (arrival, settings, softwires, dispatch, departure)]
EXACT_TABLES += [*addresses.TABLES, brs.ADDRESSES, brs.INDICES]


def random_row(rng, kind):
    return kind(
        *(rng.getrandbits(h.__metadata__[0]) for h in get_type_hints(kind, include_extras=True).values())
    )


def named(infos, name):
    return next(each for each in infos if each.preamble.name == name)


@pytest.mark.parametrize("table", EXACT_TABLES, ids=lambda table: table.name)
def test_templates_encode_what_protobuf_does_and_read_back(table):
    rng, codec = random.Random(1), SCHEMA.codec(table)
    for kind in [*table.actions.values()] * 20:
        key, action = random_row(rng, table.key), random_row(rng, kind)
        entity = codec.entity(key, action)
        assert SCHEMA.update(Write(INSERT, table, key, action)) == encode_update(INSERT, entity)
        assert SCHEMA.update(Write(DELETE, table, key)) == encode_update(DELETE, codec.entity(key))
        assert repr(codec.row(entity.table_entry)) == repr((key, action))


def test_an_acl_row_reads_back():
    row = acl.Key(1, 7, (("dst", 1 << 127, 3 << 126), ("next_header", 4, 255))), acl.Deny(9)
    codec = SCHEMA.codec(acl.TABLES[FilterSlot.IPV6_EGRESS])
    assert repr(codec.row(codec.entity(*row).table_entry)) == repr(row)


def test_two_flags_that_change_places_in_the_p4_keep_their_values():
    p4info = copy.deepcopy(P4INFO)
    first, second = named(p4info.actions, "configure").params[1:3]
    first.name, second.name = second.name, first.name
    action = settings.Configure(*[0] * 15)._replace(hairpinning=1)
    entry = checked_schema(p4info).codec(settings.TABLE).entity(settings.Key(0), action).table_entry
    assert [param.param_id for param in entry.action.action.params if any(param.value)] == [second.id]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (
            lambda p: setattr(named(p.actions, "bind").params[1], "bitwidth", 12),
            "'br' of the action bind has 12",
        ),
        (
            lambda p: setattr(named(p.tables, "sources").match_fields[0], "name", "src"),
            "'address' of the table",
        ),
        (
            lambda p: named(p.actions, "leave").params.add(name="more", bitwidth=1),
            "no bits in the controller",
        ),
        (lambda p: named(p.tables, "ipv4_egress.acl").match_fields.pop(1), "'ether_dst' of the table"),
        (lambda p: named(p.tables, "dispatch").action_refs.pop(0), "no action 'forward'"),
        (lambda p: p.tables.remove(named(p.tables, "arrival")), "no table 'arrival'"),
    ],
)
def test_a_p4info_that_differs_is_refused_by_name(spoil, words):
    spoil(p4info := copy.deepcopy(P4INFO))
    with pytest.raises(SwitchError, match=words):
        checked_schema(p4info)


def test_a_value_too_wide_for_its_field_is_refused():
    with pytest.raises(OverflowError, match="16 bits of softwires"):
        SCHEMA.update(Write(INSERT, softwires.TABLE, softwires.Key(1, 0, 0), softwires.Bind(1, 1 << 16)))


def test_another_action_with_the_same_parameters_is_a_difference():
    key, table = dispatch.Key(1), dispatch.TABLE
    steps = difference(table, {key: dispatch.Send(3)}, {key: dispatch.Hairpin(3)})
    assert steps == [[], [Write(MODIFY, table, key, dispatch.Hairpin(3))]]


@pytest.mark.parametrize("size", [14, 100, 127, 128, 16_383, 16_384, 70_000])
def test_a_packet_out_is_a_valid_message(size):
    frame = random.Random(size).randbytes(size)
    encoded = SCHEMA.packet_out(Injection(frame, 2, 3, 4321).pack())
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
