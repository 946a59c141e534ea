"""Pushing a pipeline, and what works before there is one, by the P4Runtime specification."""

import asyncio

import finsy
from finsy.proto import p4r
from softswitch_entities import INVALID, departs
from softswitch_rig import (
    DIRECT,
    INSERT,
    PATIENCE,
    PROGRAMS,
    Client,
    probe,
    program,
    status_of,
)


def test_nothing_works_before_a_pipeline(kind):
    with kind() as switch, Client(switch.address) as client:
        assert status_of(client.read, p4r.Entity(table_entry={})) == "FAILED_PRECONDITION"
        assert status_of(client.write, INSERT) == "FAILED_PRECONDITION"
        assert client.stub.Capabilities(p4r.CapabilitiesRequest()).p4runtime_api_version.startswith("1.")


@departs("answers FAILED_PRECONDITION")
def test_the_config_is_unset_before_a_pipeline(kind):
    with kind() as switch, Client(switch.address) as client:
        request = p4r.GetForwardingPipelineConfigRequest(device_id=1)
        assert not client.stub.GetForwardingPipelineConfig(request).HasField("config")


def test_another_client_library_pushes_writes_and_clears(kind):
    async def session(address):
        files = {"p4info": PROGRAMS / "tables.p4info.txtpb", "p4blob": PROGRAMS / "tables.json"}
        async with finsy.Switch("switch", address, finsy.SwitchOptions(**files)) as switch:
            action = finsy.P4TableAction("answer", result=5)
            await switch.insert(
                [finsy.P4TableEntry("direct", match=finsy.P4TableMatch(small=1), action=action)]
            )
            before = [entry.action async for entry in switch.read(finsy.P4TableEntry("direct"))]
            await switch.delete_all()
            return before == [action], [entry async for entry in switch.read(finsy.P4TableEntry("direct"))]

    with kind() as started:
        assert asyncio.run(asyncio.wait_for(session(started.address), PATIENCE)) == (True, [])


def test_a_saved_pipeline_takes_writes_and_forwards_once_committed(client):
    assert client.write(INSERT, client.entry("direct", {"small": 1}, "answer", 5)) == []
    client.push(program("tables"), "VERIFY_AND_SAVE")
    entry = client.entry("direct", {"small": 1}, "answer", 6)
    assert client.write(INSERT, entry) == []
    assert client.read(client.entry("direct")) == [entry]
    assert client.results(probe(DIRECT, 1)) == [5]
    client.push(None, "COMMIT")
    assert client.results(probe(DIRECT, 1)) == [6]


@departs("does not check for a config")
def test_only_a_commit_goes_without_a_config(kind):
    with kind() as switch, Client(switch.address, "tables") as client:
        assert status_of(client.push, None, "COMMIT") == "NOT_FOUND"
        assert status_of(client.push, None, "VERIFY") == INVALID
        client.push(program("tables"), "VERIFY_AND_SAVE")
        assert status_of(client.push, program("tables"), "COMMIT") == INVALID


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
