"""Names and rates as they are typed, the order of a limit's writes, and accounts that are used again."""

import asyncio
from dataclasses import replace

import pytest
from finsy.proto import p4r
from slowpath_support import SHARED, bindings, from_internet, settings, udp_in

from lwaftr._domain import BindingTable, InputError, Records, Restriction, Selector, Traffic
from lwaftr._formats import load_target, parse_ipv4, parse_rate, parse_selector
from lwaftr._p4runtime import DELETE, INSERT, Tables
from lwaftr._switches import Accounts, BindingWriter, Reconciler, Usage, start_replay
from lwaftr._tables import Side, checked_schema, limits, load_pipeline, make_intent, softwires

TARGET = load_target("softswitch")
ALICE, BOB = sorted(bindings().on_address(parse_ipv4(SHARED)))


@pytest.mark.parametrize(
    ("text", "bits"),
    [
        ("50M", 50_000_000),
        ("50mbit", 50_000_000),
        ("1.5 Gbps", 1_500_000_000),
        ("512kb/s", 512_000),
        ("2MBit/s", 2_000_000),
        ("64000", 64_000),
        ("None", None),
    ],
)
def test_a_rate_is_read(text, bits):
    assert parse_rate(text) == bits


@pytest.mark.parametrize(
    ("text", "words"),
    [("5MB/s", "bytes"), ("100", "outside"), ("0", "outside"), ("2T", "outside"), ("1,5M", "not a rate")],
)
def test_a_doubtful_rate_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        parse_rate(text)


def test_a_subscriber_is_named_in_three_ways():
    assert parse_selector("0.0.0.9") == Selector(9)
    assert parse_selector("0.0.0.9:0") == Selector(9, 0)
    assert parse_selector("[::9]") == parse_selector("::9") == Selector(b4=9)
    with pytest.raises(InputError, match="65535"):
        parse_selector("0.0.0.9:65536")


def test_a_target_with_a_small_table_refuses_one_restriction_too_many():
    target = load_target("smartnic")
    target = replace(target, limits=replace(target.limits, limited_subscribers=1))
    first, second, *_ = bindings()
    records = Records().changed(Restriction(down=8000).edits(Records(), first))
    limits.check_room(target, records, Restriction(down=8000, suspended=True).edits(records, first))
    with pytest.raises(InputError, match="can limit or suspend 1 softwires"):
        limits.check_room(target, records, Restriction(suspended=True).edits(records, second))


def test_a_suspension_comes_before_its_softwire_and_goes_after_it():
    schema, written = checked_schema(load_pipeline(TARGET).p4info), []
    watched = {schema.codec(each).id: each.name for each in (limits.TABLE, softwires.TABLE)}

    class Client:
        async def write(self, updates):
            for update in p4r.WriteRequest.FromString(b"".join(updates)).updates:
                if name := watched.get(update.entity.table_entry.table_id):
                    written.append((update.type, name))

    async def run():
        tables = Tables(Client(), schema)
        reconciler, writer = Reconciler(tables, TARGET), BindingWriter(tables, TARGET.sizes)
        records = Records().changed(Restriction(suspended=True).edits(Records(), ALICE))
        gone = make_intent(TARGET, settings(), BindingTable())
        for intent in (replace(gone, bindings=BindingTable([ALICE]), records=records), gone):
            writer.want(intent, None)
            if intent is gone:  # As after a round of a large change that has not reached this address.
                await reconciler.hold_stages(intent, settings().instances[0], bindings_held=False)
            await writer.write_round(lambda binds, intent=intent: reconciler.before_binding(intent, binds))
            await reconciler.hold_stages(intent, settings().instances[0])

    asyncio.run(run())
    come, go = [(INSERT, "limits")] * 2, [(DELETE, "limits")] * 2
    assert written == [*come, (INSERT, "softwires"), (DELETE, "softwires"), *go]


def test_an_account_that_is_used_again_starts_from_zero_and_is_nobody_elses():
    frames = [(Side.IPV4, from_internet(udp_in(port))) for port in (1500, 2500)]

    async def run():
        intent = make_intent(TARGET, settings(), BindingTable([ALICE, BOB]))
        async with start_replay(TARGET, intent) as replay:
            session = replay.session
            # A target with so few would need its own build.
            session.stage(Accounts)._capacity = 5
            for turn in range(12):
                holder = ALICE._replace(b4=ALICE.b4 + 100 + turn)
                session.change_intent(replace(intent, bindings=BindingTable([holder, BOB])), session.instance)
                await session.flush()
                assert (await session.stage(Accounts).usage([holder]))[holder] == Usage()
                await replay.send(frames)
                usage = await session.stage(Accounts).usage([holder, BOB])
                assert usage[holder].down == Traffic(1, len(frames[0][1]))
                assert usage[BOB].down.packets == turn + 1

    asyncio.run(run())
