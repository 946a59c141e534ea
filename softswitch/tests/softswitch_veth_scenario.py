"""Run by test_softswitch_ports.py in a network namespace of its own: frames in by a veth, out by a socket."""

import socket
import subprocess
import sys
from pathlib import Path

from softswitch_rig import PATIENCE, TO_PORT, Client, Softswitch

ETH_P_ALL = 3

no_chatter = Path("/proc/sys/net/ipv6/conf/default/disable_ipv6")
if no_chatter.exists():
    no_chatter.write_text("1")
for command in (
    "link set lo up",
    "link add near mtu 9300 type veth peer name far mtu 9300",
    "link set near up",
    "link set far up",
):
    subprocess.run(["ip", *command.split()], check=True)

with (
    Softswitch("--port=1=far", "--workers", sys.argv[1], wires=[2]) as switch,
    Client(switch.address, "tables"),
    socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as near,
):
    near.bind(("near", ETH_P_ALL))
    near.settimeout(PATIENCE)
    macs = bytes([TO_PORT, 2]) + bytes(range(10))
    first_fragment = bytes.fromhex("0800 4500002400012000401100000a0000010a000002") + bytes(16)
    for rest in (first_fragment, b"\x81\x00\xa1\x23" + first_fragment, b"\x88\xb5" + bytes(9202)):
        near.send(macs + rest)
        assert switch.wires[2].recv(65536) == macs + rest

    back = bytes([TO_PORT, 1]) + bytes(10) + b"\x88\xb5" + bytes(9202)
    switch.wires[2].send(back)
    assert near.recv(65536) == back
    assert switch.ask(op="stats")["ports"]["1"]["rx_packets"] == 3
