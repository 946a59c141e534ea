"""Ports whose other end is Linux itself."""

import json
import socket
from pathlib import Path

import pytest
from softswitch_network import Host, in_own_network, run
from softswitch_rig import PATIENCE, TO_PORT, Client, Softswitch, eventually, losses, refusal

from p4softswitch._wishes import parse_wishes

MAC = "02:00:00:00:00:07"
ADDRESSES = ["192.0.2.1 peer 192.0.2.2", "2001:db8::1 peer 2001:db8::2", "fe80::7/64"]


def frame(port, size=60):
    return (bytes([TO_PORT, port]) + bytes(range(10)) + b"\x88\xb5").ljust(size, b"\0")


def described(name="host"):
    (link,) = json.loads(run(f"ip -json address show {name}"))
    addresses = {(each["local"], each.get("address"), each["prefixlen"]) for each in link["addr_info"]}
    return link["address"], link["mtu"], addresses


def crosses_both_ways(switch):
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as linux:
        linux.bind(("host", 0x88B5))
        linux.settimeout(PATIENCE)
        linux.send(frame(2, 1400))
        switch.wires[2].send(frame(1, 9000))
        return (switch.wires[2].recv(65536), linux.recv(65536)) == (frame(2, 1400), frame(1, 9000))


def wish(switch, **wishes):
    return switch.report(election_id=Client.ELECTION_ID, ports={"1": wishes})["ports"]["1"]


@in_own_network
def test_a_tap_is_made_kept_as_wished_and_gone_with_the_switch():
    with (
        Softswitch("--port=1=tap:host", "--workers=2", wires=[2]) as switch,
        Client(switch.address, "tables"),
    ):
        assert crosses_both_ways(switch)
        assert "host belongs to another switch" in refusal("--port=1=tap:host")
        port = wish(switch, mtu=1460, macs=[MAC], addresses=ADDRESSES)
        assert (port["name"], port["kind"], port["link"]) == ("host", "tap", True)
        assert set(port["troubles"]) == {
            "an IPv6 address cannot be added: IPv6 is turned off on this interface"
        }

        Path("/proc/sys/net/ipv6/conf/default/disable_ipv6").write_text("0")
        run("ip link delete host")
        switch.port(1, lambda port: not port["troubles"])
        wanted = {("192.0.2.1", "192.0.2.2", 32), ("2001:db8::1", "2001:db8::2", 128), ("fe80::7", None, 64)}
        assert described() == (MAC, 1460, wanted)
        assert crosses_both_ways(switch)

        run("ip link set host down")
        assert "ip link set host up" in switch.port(1, lambda port: not port["link"])["troubles"][0]
        switch.wires[2].send(frame(1))
        assert switch.port(1, lambda port: "tx_link_down" in losses(port))["lost"]["tx_link_down"] == 1
        run("ip link set host up")
        eventually(described, lambda seen: seen == (MAC, 1460, wanted))

        wish(switch, addresses=["198.51.100.1/24"])
        assert described()[2] == {("198.51.100.1", None, 24)}
    assert "host" not in run("ip link")


@in_own_network
def test_a_lasting_tap_in_another_namespace_keeps_what_its_operator_gave_it():
    other = Host()
    other.call(run, "ip tuntap add host mode tap")
    other.call(run, "ip address add 192.0.2.1/24 dev host")
    spec = f"--port=1=tap:host,netns=/proc/{other.id}/ns/net"
    with Softswitch(spec, wires=[2]) as switch, Client(switch.address, "tables"):
        assert wish(switch, addresses=["192.0.2.1/24", "198.51.100.1/24"])["troubles"] == []
        assert len(other.call(described)[2]) == 2
        assert other.call(crosses_both_ways, switch)
    assert other.call(described)[2] == {("192.0.2.1", None, 24)}
    assert "is not a TAP" in refusal("--port=1=tap:lo")
    assert "expected tap:NAME" in refusal("--port=1=tap:tap%d")


@pytest.mark.parametrize(
    "address", [7, "", "host", "192.0.2.1/33", "192.0.2.1 peer ::1", "10.0.0.1/8 peer 10.0.0.2"]
)
def test_a_wrong_address_is_refused(address):
    with pytest.raises(ValueError, match='each of "addresses"'):
        parse_wishes({"addresses": [address]})
