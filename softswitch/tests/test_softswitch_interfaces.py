"""Ports on Linux interfaces: how they are taken, what they report, and how they mend."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from softswitch_network import cable, in_own_network, run, tap
from softswitch_rig import TO_PORT, Client, Softswitch, eventually, losses, refusal

WITHOUT_NET_ADMIN = ("setpriv", "--bounding-set=-net_admin")
ARP_IGNORE = Path("/proc/sys/net/ipv4/conf/far/arp_ignore")


def frame(port, size=60, rest=b"\x88\xb5"):
    return (bytes([TO_PORT, port]) + bytes(range(10)) + rest).ljust(size, b"\0")


def crosses_both_ways(switch):
    with tap() as near:
        near.send(frame(2))
        switch.wires[2].send(frame(1))
        return (switch.wires[2].recv(65536), near.recv(65536)) == (frame(2), frame(1))


def is_up(port):
    return port["link"]


@pytest.mark.parametrize("workers", [1, 2])
@in_own_network
def test_an_interface_keeps_tags_fragments_and_jumbo_frames(workers):
    cable(mtu=12000)
    with (
        Softswitch("--port=1=far", "--workers", workers, wires=[2]) as switch,
        Client(switch.address, "tables"),
        tap() as near,
    ):
        fragment = bytes.fromhex("0800 4500002400012000401100000a0000010a000002") + bytes(16)
        near.send(frame(2, 10241))
        for sent in (frame(2, 0, fragment), frame(2, 0, b"\x81\x00\xa1\x23" + fragment), frame(2, 10240)):
            near.send(sent)
            assert switch.wires[2].recv(65536) == sent
        switch.wires[2].send(frame(1, 9216))
        assert near.recv(65536) == frame(1, 9216)
        port = switch.port(1, losses)
        assert (port["rx_packets"], losses(port)) == (3, {"rx_too_long": 1})


@in_own_network
def test_an_interface_is_set_up_and_put_back():
    cable()
    run("ethtool -K far gro on")
    with Softswitch("--port=1=far", "--mtu=1540") as switch, Client(switch.address):
        port = switch.port(1, is_up)
        assert (port["name"], port["kind"], port["mtu"]) == ("far", "interface", 1540)
        assert port["troubles"] == port["notes"] == []
        assert "generic-receive-offload: off" in run("ethtool -k far")

        report = switch.report(election_id=Client.ELECTION_ID, ports={"1": {"mtu": 9000}})
        assert report["ports"]["1"]["mtu"] == 9000
        assert "mtu 9000" in run("ip link show far")

        run("ip link set far mtu 1400")
        assert switch.port(1)["troubles"] == [
            "the MTU is 1400 and must be 9000; run: ip link set far mtu 9000"
        ]
        run("ip link set far mtu 9000 address 02:00:00:00:00:01")

        tapped = {"1": {"tapped": True, "macs": ["02:00:00:00:00:01"]}}
        (trouble,) = switch.report(election_id=Client.ELECTION_ID, ports=tapped)["ports"]["1"]["troubles"]
        assert "the interface has the program's MAC" in trouble
        assert ARP_IGNORE.read_text() == "1\n"
    assert ARP_IGNORE.read_text() == "0\n"
    assert "mtu 1500" in run("ip link show far")
    assert "generic-receive-offload: on" in run("ethtool -k far")


@in_own_network
def test_a_switch_that_may_not_set_up_an_interface_names_the_commands():
    cable(mtu=1540, far_mtu=1500)
    run("ethtool -K far gro on")
    with Softswitch("--port=1=far", "--mtu=1540", prefix=WITHOUT_NET_ADMIN) as switch:
        port = switch.port(1)
        assert "Operation not permitted" in port["troubles"][1]
        for text in (*port["troubles"], *port["notes"]):
            run(text.partition("run: ")[2])
        port = switch.port(1, is_up)
        assert (port["mtu"], port["troubles"], port["notes"]) == (1540, [], [])


@pytest.mark.parametrize(("end", "words"), [("near", "no carrier"), ("far", "ip link set far up")])
@in_own_network
def test_frames_for_a_link_that_is_down_are_lost_and_not_sent(end, words):
    cable()
    with Softswitch("--port=1=far", wires=[2]) as switch, Client(switch.address, "tables"):
        switch.port(1, is_up)
        run(f"ip link set {end} down")
        assert words in switch.port(1, lambda port: not port["link"])["troubles"][0]
        for _ in range(50):
            switch.wires[2].send(frame(1))
        port = switch.port(1, lambda port: port["lost"]["tx_link_down"] >= 50)
        assert (port["tx_packets"], losses(port)) == (0, {"tx_link_down": 50})
        assert list(port["losing"]) == ["tx_link_down"]
        assert switch.ask(op="stats")["ports"]["1"]["tx_dropped"] == 50

        run(f"ip link set {end} up")
        assert switch.port(1, is_up)["troubles"] == []
        assert crosses_both_ways(switch)


@in_own_network
def test_no_frame_goes_uncounted_while_a_link_comes_and_goes():
    cable()
    with Softswitch("--port=1=far", wires=[2]) as switch, Client(switch.address, "tables"):
        switch.port(1, is_up)
        offered = 0
        with ThreadPoolExecutor() as pool:
            for state in ("down", "up") * 20:
                change = pool.submit(run, f"ip link set near {state}")
                while not change.done():
                    switch.wires[2].send(frame(1))
                    offered += 1
                switch.port(1, lambda port, state=state: port["link"] == (state == "up"))
        switch.port(2, lambda port: port["rx_packets"] == offered)
        lost = switch.ask(op="stats")["ports"]["1"]["tx_dropped"]
        arrived = json.loads(run("ip -json -stats link show near"))[0]["stats64"]["rx"]["packets"]
        # A frame that the kernel refuses in the middle of a burst is sent again, and may count twice.
        assert offered <= arrived + lost <= offered + 40


@in_own_network
def test_each_other_way_to_lose_a_frame_on_sending_has_its_count():
    cable(mtu=1000, far_mtu=1500)
    with Softswitch("--port=1=far", wires=[2]) as switch, Client(switch.address, "tables"):
        switch.port(1, is_up)
        for size in (1600, 1600, 1200, 500):
            switch.wires[2].send(frame(1, size))
        assert losses(switch.port(1, lambda port: port["tx_packets"])) == {"tx_too_long": 2, "tx_error": 1}

        run("tc qdisc add dev far root tbf rate 8bit burst 1600 limit 1600")
        switch.port(1)
        for _ in range(50):
            switch.wires[2].send(frame(1, 1000))
        port = switch.port(1, lambda port: port["tx_packets"] + port["lost"]["tx_queue_full"] == 51)
        assert port["lost"]["tx_queue_full"] >= 45


@in_own_network
def test_what_the_kernel_has_no_room_for_is_counted():
    cable(mtu=9000)
    with Softswitch("--port=1=far", "--watchdog=0") as switch, tap() as near:
        os.kill(switch.datapath_pid(), signal.SIGSTOP)
        for _ in range(5000):
            near.send(frame(2, 9000))
        os.kill(switch.datapath_pid(), signal.SIGCONT)
        port = switch.port(1, lambda port: sum(port["lost"].values()) == 5000)
        assert losses(port) == {"no_program": port["rx_packets"], "rx_overload": 5000 - port["rx_packets"]}


@pytest.mark.parametrize("workers", [1, 2])
@in_own_network
def test_an_interface_is_taken_when_it_comes_late_or_comes_again(workers):
    options = "--port=1=far", "--wait", "--mtu=1540", "--workers", workers
    with Softswitch(*options, wires=[2]) as switch, Client(switch.address, "tables"):
        for turn in (1, 2, 3):
            port = switch.port(1, lambda port: not port["link"] and port["mtu"] is None)
            assert "no interface of this name" in port["troubles"][0]
            switch.wires[2].send(frame(1))
            switch.port(1, lambda port, turn=turn: losses(port) == {"tx_link_down": turn})
            run("ip link add far index 77 type veth peer name near")
            run("ip link set near up")
            assert switch.port(1, is_up)["mtu"] == 1540
            assert crosses_both_ways(switch)
            run("ip link delete far")


@in_own_network
def test_an_interface_that_is_replaced_unseen_is_taken_too():
    run("ip link add far index 77 type veth peer name near")
    with Softswitch("--port=1=far", "--watchdog=0", wires=[2]) as switch, Client(switch.address, "tables"):
        os.kill(switch.datapath_pid(), signal.SIGSTOP)
        run("ip link delete far")
        run("ip link add far index 77 up type veth peer name near")
        run("ip link set near up")
        os.kill(switch.datapath_pid(), signal.SIGCONT)
        switch.port(1, is_up)
        assert crosses_both_ways(switch)


@in_own_network
def test_a_device_has_one_owner_until_that_has_ended():
    cable()
    run("ip link property add dev far altname other")
    first = Softswitch("--port=1=far", "--mtu=1540")
    for name in ("far", "other"):
        assert f"far belongs to another switch (pid {first.process.pid})" in refusal(f"--port=7={name}")
    os.kill(first.datapath_pid(), signal.SIGSTOP)
    first.process.kill()
    with Softswitch("--port=1=far") as second:
        assert second.port(1, is_up)["mtu"] == 1500
    first.process.communicate()


@in_own_network
def test_changes_are_logged_once_with_time_and_level(tmp_path):
    cable()
    log = tmp_path / "log"
    with log.open("w") as file, Softswitch("--port=1=far", stderr=file):
        for state, words in (("down", "WARNING port 1 (far): the link is down"), ("up", "INFO no longer so")):
            run(f"ip link set near {state}")
            eventually(log.read_text, lambda text, words=words: words in text)
    assert [line[:2] for line in log.read_text().splitlines()] == ["20", "20"]
