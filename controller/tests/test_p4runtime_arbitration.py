"""The controller beside a stranger that bids more for the same switch."""

import queue

import grpc
import pytest
from finsy.proto import p4r, p4r_grpc
from service_support import PATIENCE, TARGETS, Lab, as_json, assert_holds, softwires, until


@pytest.mark.parametrize("target", TARGETS)
def test_the_controller_is_primary_again_once_a_higher_bidder_leaves(target):
    table = softwires(12)
    with Lab() as lab:
        switch = lab.switch(target).start()
        run = lab.drive(switch)
        with grpc.insecure_channel(switch.address) as channel:
            bids = queue.Queue()
            bids.put(p4r.StreamMessageRequest(arbitration={"device_id": 1, "election_id": {"high": 1}}))
            stream = p4r_grpc.P4RuntimeStub(channel).StreamChannel(iter(bids.get, None), timeout=PATIENCE)
            assert next(stream).arbitration.status.code == 0
            until(lambda: run.switches()[0]["failures"])
            bids.put(None)
        run.in_step(failures=1)
        run.edit(add=[as_json(table[10])])
        assert_holds(switch.address, table[:11])

        run.kill()
        lab.drive(switch).edit(add=[as_json(table[11])])
        assert_holds(switch.address, table)
