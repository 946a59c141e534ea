"""Two controllers for one switch."""

import asyncio
import signal

import pytest
from service_support import TARGETS, Lab, as_json, assert_holds, softwires, until

from lwaftr._formats import load_target
from lwaftr._p4runtime import AlreadyControlledError, Client, Endpoint, Heartbeat, Tables
from lwaftr._tables import HEARTBEAT_CELL, brs, checked_schema, load_pipeline

TABLE = softwires(13)


def start(lab, switch, name):
    options = f"--target={switch.target.name}", f"--switch={switch.address}", "--standby", f"--node={name}"
    run = lab.run(*options, state=name)
    until(lambda: "the API is at" in run.log or run.process.poll() is not None)
    return run


def becomes(run, state):
    until(lambda: run.switches()[0]["state"] == state)


@pytest.mark.parametrize("target", TARGETS)
def test_a_standby_follows_the_store_and_takes_over_from_a_frozen_primary_and_a_killed_one(postgres, target):
    with Lab(postgres) as lab:
        switch = lab.switch(target).start()
        first, second = start(lab, switch, "first"), start(lab, switch, "second")
        assert "forwarding for 10" in first.log and "standing by with 10" in second.log
        assert "standing-by" in second("status").out
        reply = second.edit(add=[as_json(TABLE[10])])
        assert not reply["switches"] and [node["held"] for node in reply["nodes"]] == [True, True]
        assert_holds(switch.address, TABLE[:11])

        first.process.send_signal(signal.SIGSTOP)
        second.edit(add=[as_json(TABLE[11])])
        becomes(second, "in-step")
        assert_holds(switch.address, TABLE[:12])
        first.process.send_signal(signal.SIGCONT)
        becomes(first, "standby")
        second.edit(add=[as_json(TABLE[12])])
        assert_holds(switch.address, TABLE)

        second.kill()
        becomes(first, "in-step")
        assert_holds(switch.address, TABLE)


def test_without_a_shared_store_a_standby_says_that_the_switch_lacks_its_changes():
    with Lab() as lab:
        switch = lab.switch().start()
        lab.drive(switch)
        options = f"--switch={switch.address}", "--standby"
        assert "another store" in lab.run(*options, state="other").refused()
        standby = lab.run(*options, state=None)
        until(lambda: "standing by" in standby.log)
        assert "stands by" in standby.edit(add=[as_json(TABLE[10])])["switches"][0]["error"]
        assert_holds(switch.address, TABLE[:10])


@pytest.mark.parametrize("target", TARGETS)
def test_a_former_primary_writes_nothing_even_after_its_successor_has_left(target):
    """It is one that has not read its stream since, as when it has only just woken."""
    pipeline = load_pipeline(load_target(target))
    schema = checked_schema(pipeline.p4info)

    async def beat_once(client):
        beating = asyncio.create_task(Heartbeat(client, schema.id_of("verdicts"), HEARTBEAT_CELL).run())
        tables, cells = Tables(client, schema), [HEARTBEAT_CELL]
        before = await tables.read_counter("verdicts", cells)
        await asyncio.sleep(0.6)
        while await tables.read_counter("verdicts", cells) == before:
            await asyncio.sleep(0.05)
        beating.cancel()

    async def play(endpoint):
        async with Client(endpoint) as former:
            await former.install(pipeline)
            await beat_once(former)
            asking = Client(endpoint)
            election_id = await Heartbeat(asking, schema.id_of("verdicts"), HEARTBEAT_CELL).stand_by(
                pipeline, list
            )
            await asking.aclose()
            async with Client(endpoint, election_id) as successor:
                await beat_once(successor)
            with pytest.raises(AlreadyControlledError):
                await Tables(former, schema).hold(brs.ADDRESSES, {brs.Index(1): brs.Address(1)})
            assert not await Tables(former, schema).load(brs.ADDRESSES)

    with Lab() as lab:
        asyncio.run(play(Endpoint(lab.switch(target).start().address)))
