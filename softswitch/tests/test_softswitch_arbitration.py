"""Who is primary. A switch never forgets its highest election id, so each test starts one."""

import pytest
from finsy.proto import U128, p4r
from softswitch_rig import Client, Stream, connect, status_of

departs = pytest.mark.bmv2_departs
NOT_PRIMARY, NO_PIPELINE = "PERMISSION_DENIED", "FAILED_PRECONDITION"


@pytest.fixture
def stub(kind):
    with kind() as switch, connect(switch.address) as connected:
        yield connected


def notices(*streams):
    """The status and the election id of each stream's next message."""
    updates = [stream.receive().arbitration for stream in streams]
    names = {0: "primary", 5: "no primary", 6: "backup"}
    return [
        (names[u.status.code], U128.decode(u.election_id) if u.HasField("election_id") else None)
        for u in updates
    ]


def write(stub, election_id, **fields):
    """With no pipeline, a write that passes arbitration ends as NO_PIPELINE."""
    identity = None if election_id is None else U128.encode(election_id)
    return status_of(stub.Write, p4r.WriteRequest(device_id=1, election_id=identity, **fields))


def test_the_highest_election_id_is_primary(stub):
    first = Stream(stub, 10)
    assert notices(first) == [("primary", 10)]
    backup = Stream(stub, 5)
    assert notices(backup) == [("backup", 10)]
    assert Stream(stub, 10).receive() == "INVALID_ARGUMENT"
    usurper = Stream(stub, 1 << 64)
    assert notices(usurper, first, backup) == [("primary", 1 << 64), *[("backup", 1 << 64)] * 2]
    assert [write(stub, n) for n in (None, 10, 1 << 64)] == [NOT_PRIMARY, NOT_PRIMARY, NO_PIPELINE]
    push = p4r.SetForwardingPipelineConfigRequest(device_id=1, election_id=U128.encode(10), action="COMMIT")
    assert status_of(stub.SetForwardingPipelineConfig, push) == NOT_PRIMARY


@departs("takes a write without an election id")
def test_nobody_writes_without_a_primary(stub):
    assert [write(stub, n) for n in (None, 0, 1)] == [NOT_PRIMARY] * 3


@departs("promotes a backup")
def test_a_backup_must_bid_to_follow_a_primary_that_left(stub):
    first = Stream(stub, 10)
    assert notices(first) == [("primary", 10)]
    backup = Stream(stub, 5)
    assert notices(backup) == [("backup", 10)]
    first.close()
    assert notices(backup) == [("no primary", 10)]
    assert [write(stub, n) for n in (None, 5, 10)] == [NOT_PRIMARY] * 3
    backup.bid(9)
    assert notices(backup) == [("no primary", 10)]
    backup.bid(10)
    assert notices(backup) == [("primary", 10)]
    assert write(stub, 10) == NO_PIPELINE


@departs("promotes a backup")
def test_a_primary_steps_down_by_bidding_less(stub):
    first = Stream(stub, 10)
    assert notices(first) == [("primary", 10)]
    backup = Stream(stub, 5)
    assert notices(backup) == [("backup", 10)]
    first.bid(4)
    assert notices(first, backup) == [("no primary", 10)] * 2
    assert [write(stub, n) for n in (4, 5, 10)] == [NOT_PRIMARY] * 3


@departs("ignores a repeated bid")
def test_every_bid_is_answered(stub):
    first = Stream(stub, 10)
    first.bid(10)
    first.bid(11)
    first.close()
    assert notices(first, first) == [("primary", 10)] * 2
    assert notices(first) == [("primary", 11)]


@departs("takes an unset id for zero")
def test_an_unset_election_id_is_lower_than_zero(stub):
    observers = Stream(stub, None), Stream(stub, None)
    assert notices(*observers) == [("no primary", None)] * 2
    assert write(stub, None) == NOT_PRIMARY
    assert notices(Stream(stub, 0), *observers) == [("primary", 0), ("backup", 0), ("backup", 0)]
    assert [write(stub, n) for n in (None, 0)] == [NOT_PRIMARY, NO_PIPELINE]


@departs("takes any device id")
def test_another_device_is_not_found(stub):
    assert Stream(stub, 1, device_id=2).receive() == "NOT_FOUND"
    assert status_of(stub.Write, p4r.WriteRequest(device_id=2)) == "NOT_FOUND"


@pytest.mark.parametrize(
    "change",
    [{"device_id": 2}, pytest.param({"role": {"name": "other"}}, marks=departs("ignores roles"))],
    ids=["device", "role"],
)
def test_a_stream_keeps_its(stub, change):
    stream = Stream(stub, 1)
    assert notices(stream) == [("primary", 1)]
    stream.bid(2, **change)
    assert stream.receive() == "FAILED_PRECONDITION"


@departs("ignores roles")
def test_each_role_has_its_own_primary(kind):
    with kind() as switch, Client(switch.address, "tables") as client:
        assert write(client.stub, client.ELECTION_ID, role="acl") == "NOT_FOUND"
        other = Stream(client.stub, 3, role={"name": "acl"})
        update = other.receive().arbitration
        assert (update.status.code, update.role.name) == (0, "acl")
        assert [write(client.stub, n, role="acl") for n in (3, client.ELECTION_ID)] == ["OK", NOT_PRIMARY]
        assert [write(client.stub, n) for n in (3, client.ELECTION_ID)] == [NOT_PRIMARY, "OK"]
        assert client.exchange([bytes(26)]) == [other.receive().packet.payload]


@departs("ignores roles")
def test_an_unknown_role_configuration_is_refused(stub):
    role = {"name": "acl", "config": {"type_url": "example/Scope"}}
    assert Stream(stub, 1, role=role).receive() == "INVALID_ARGUMENT"


def test_streams_are_limited(stub):
    streams = [Stream(stub, n) for n in range(1, 17)]
    assert all(stream.receive().HasField("arbitration") for stream in streams)
    assert Stream(stub, 17).receive() == "RESOURCE_EXHAUSTED"
