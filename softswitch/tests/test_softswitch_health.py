"""The report beside P4Runtime, the wishes that it takes, and a datapath that has stopped."""

import ctypes
import os
import signal
import subprocess
from pathlib import Path

import grpc
import pytest
from finsy.proto import p4r
from softswitch_rig import (
    DIRECT,
    PATIENCE,
    TO_PORT,
    Client,
    Softswitch,
    Stream,
    eventually,
    losses,
    probe,
    program,
    status_of,
)

from p4softswitch import pci_obstacle

PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT, ALL_THREADS = 17, 0x4206, 0x4207, 0x40000000


def test_frames_with_no_program_or_no_port_are_counted():
    with Softswitch(wires=[1, 2]) as switch:
        switch.wires[1].send(probe(TO_PORT, 2))
        assert list(switch.port(1, losses)["losing"]) == ["no_program"]
        with Client(switch.address) as client:
            client.push(program("tables"))
            for number in (77, 78, 2):
                switch.wires[1].send(probe(TO_PORT, number))
            assert switch.wires[2].recv(100) == probe(TO_PORT, 2)
            assert losses(switch.port(1)) == {"no_program": 1, "no_such_port": 2}

        assert switch.port(2)["link"]
        switch.wires[2].close()
        switch.wires[1].send(probe(TO_PORT, 2))
        port = switch.port(2, losses)
        assert (port["link"], losses(port)) == (False, {"tx_link_down": 1})


def test_the_cpu_port_counts_what_no_controller_gets_or_may_send():
    with Softswitch(wires=[1]) as switch:
        with Client(switch.address, "tables") as client:
            backup = Stream(client.stub, 1)
            backup.send(packet=p4r.PacketOut(payload=probe(DIRECT)))
            assert switch.port(255, losses)["kind"] == "cpu"
            backup.close()
        switch.wires[1].send(probe(DIRECT))
        switch.port(255, lambda port: losses(port) == {"rx_damaged": 1, "tx_link_down": 1})
        assert switch.ask(op="stats")["packet_in_dropped"] == 1


def test_only_the_primary_may_wish_and_only_for_what_can_be():
    wish = {"1": {"mtu": 1540, "macs": ["02:00:00:00:00:01"], "vlans": [7]}}
    with Softswitch(wires=[1]) as switch, Client(switch.address):
        assert not switch.report(election_id=Client.ELECTION_ID, ports=wish)["ports"]["1"]["wishes_pending"]
        assert status_of(lambda: switch.report(election_id=3, ports=wish)) == "PERMISSION_DENIED"
        assert status_of(lambda: switch.report(ports=wish)) == "PERMISSION_DENIED"
        for request, cause in [
            ({"port": {}}, "expected an object"),
            ({"election_id": -1}, "election_id"),
            ({"ports": []}, "keyed by port number"),
            ({"ports": {"9": {}}}, "no port 9"),
            ({"ports": {"1": {"mtu": 20000}}}, 'port 1: "mtu" must be from 68'),
            ({"ports": {"1": {"macs": ["02:00"]}}}, '"macs" must'),
            ({"ports": {"1": {"tapped": 1}}}, '"tapped" must'),
            ({"ports": {"1": {"vlans": [True]}}}, '"vlans" must'),
            ({"ports": {"1": {"vlans": list(range(33))}}}, "at most 32"),
        ]:
            with pytest.raises(grpc.RpcError, match=cause):
                switch.report(**request)


def test_a_worker_that_has_stopped_is_named():
    ptrace = ctypes.CDLL(None).ptrace
    with Softswitch("--workers=2", "--watchdog=0") as switch:
        threads = Path(f"/proc/{switch.datapath_pid()}/task").iterdir()
        worker = max(int(thread.name) for thread in threads if (thread / "comm").read_text() == "p4-worker\n")
        if ptrace(PTRACE_SEIZE, worker, None, None):
            pytest.skip("this needs ptrace")
        try:
            ptrace(PTRACE_INTERRUPT, worker, None, None)
            os.waitpid(worker, ALL_THREADS)
            report = eventually(switch.report, lambda report: report["troubles"])
        finally:
            ptrace(PTRACE_DETACH, worker, None, None)
        assert report["troubles"] == ["worker 1 has stopped making progress"]
        assert report["workers"][1]["stalled_seconds"] >= 2
        eventually(switch.report, lambda report: not report["troubles"])


def test_a_frozen_datapath_is_reported_and_then_ends_the_switch():
    switch = Softswitch("--watchdog=6", stderr=subprocess.PIPE)
    datapath = switch.datapath_pid()
    os.kill(datapath, signal.SIGSTOP)
    report = eventually(switch.report, lambda report: report["troubles"])
    assert report["troubles"] == [f"the forwarding process (pid {datapath}) does not answer"]
    assert switch.process.wait(PATIENCE) == 1
    assert switch.process.communicate()[1].endswith(b"has not answered for 6 s, so the switch ends\n")
    assert not Path(f"/proc/{datapath}").exists()


@pytest.mark.parametrize(
    ("vendor", "kind", "driver", "advice"),
    [
        ("0x8086", "0x020000", "vfio-pci", None),
        ("0x8086", "0x020000", "ixgbe", "dpdk-devbind.py -b vfio-pci 0000:01:00.0"),
        ("0x8086", "0x020000", None, "dpdk-devbind.py -b vfio-pci 0000:01:00.0"),
        ("0x15b3", "0x020000", "mlx5_core", None),
        ("0x15b3", "0x020000", "vfio-pci", "dpdk-devbind.py -b mlx5_core 0000:01:00.0"),
        ("0x8086", "0x010802", "nvme", "is not a NIC"),
    ],
)
def test_the_advice_on_binding_follows_the_maker(tmp_path, vendor, kind, driver, advice):
    folder = tmp_path / "0000:01:00.0"
    folder.mkdir()
    (folder / "vendor").write_text(vendor + "\n")
    (folder / "class").write_text(kind + "\n")
    if driver:
        (tmp_path / driver).mkdir()
        (folder / "driver").symlink_to(tmp_path / driver)
    found = pci_obstacle(folder.name, tmp_path)
    assert found.endswith(advice) if advice else found is None
