"""The slow path in a real softswitch: across workers and controllers, and on a capture's clock."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from scapy.layers.inet import IP, UDP, fragment
from scapy.layers.inet6 import IPv6, IPv6ExtHdrFragment, fragment6
from scapy.layers.l2 import Ether
from scapy.utils import rdpcap, wrpcap
from slowpath_support import ALICE, BR, bindings, from_access, settings, udp_out

from lwaftr._domain import on_a_stick
from lwaftr._formats import load, load_target
from lwaftr._switches import Scheduling, Session, Wiring, launch
from lwaftr._tables import make_intent

EXAMPLE = Path(__file__).parents[2] / "examples" / "lwaftr.toml"


def test_fragments_meet_across_workers_and_a_change_of_controller():
    """Each socket has a worker of its own. The second controller moves the IPv6 side to the other socket."""
    parts = fragment6(IPv6(src=ALICE, dst=BR) / IPv6ExtHdrFragment() / udp_out(size=1400), 1280)

    async def run():
        async with launch(load_target("softswitch"), Wiring(sockets=2), Scheduling(workers=2)) as switch:
            intent, loop = make_intent(switch.target, settings(), bindings()), asyncio.get_running_loop()
            for count, target, wire in ((1, switch.target, 1), (2, on_a_stick(switch.target), 0)):
                session = Session(switch.endpoint, target, intent, intent.settings.instances[0])
                session.slow_path.announce = False
                async with asyncio.timeout(60), session.once():
                    switch.sockets[wire].send(from_access(parts[count - 1]))
                    while (await session.counters()).get("in-ipv6-frag-needs-reassembly") != count:
                        await asyncio.sleep(0.01)
                await asyncio.sleep(0.2)
            switch.sockets[0].setblocking(False)
            return await asyncio.wait_for(loop.sock_recv(switch.sockets[0], 2000), 60)

    assert asyncio.run(run())[14:] == bytes(udp_out(size=1400, ttl=63))


def replayed(folder, timed_packets):
    """What `check` sends to each side and counts, and what `explain` says."""
    frames, own = [], load(EXAMPLE).settings.instances[0].ipv4.mac.hex(":")
    for time, packet in timed_packets:
        frames.append(Ether(src="02:00:00:00:00:01", dst=own) / packet)
        frames[-1].time = 1_700_000_000 + time
    paths = [str(folder / name) for name in ("v4", "v6", "out4", "out6")]
    wrpcap(paths[0], frames)
    wrpcap(paths[1], [], linktype=1)
    lwaftr = sys.executable, "-m", "lwaftr"
    subprocess.run([*lwaftr, "check", "--counters", folder / "counted", EXAMPLE, *paths], check=True)
    told = subprocess.run([*lwaftr, "explain", EXAMPLE, "--pcap", paths[0]], capture_output=True, text=True)
    return (
        len(rdpcap(paths[2])),
        len(rdpcap(paths[3])),
        json.loads((folder / "counted").read_text()),
        told.stdout,
    )


@pytest.mark.parametrize(("gap", "joined"), [(29, 1), (600, 0), (-600, 0)])
def test_fragments_are_joined_only_if_the_capture_has_them_close_in_time(tmp_path, gap, joined):
    first, last = fragment(IP(src="198.51.100.7", dst="192.0.2.10") / UDP(dport=2050) / bytes(600), 400)
    _, to_access, counted, told = replayed(tmp_path, [(0, first), (gap, last)])
    assert to_access == told.count("encapsulated") == joined
    assert counted.get("drop-ipv4-frag-timed-out", 0) == 1 - joined


@pytest.mark.parametrize(("gap", "errors"), [(0.001, 200), (0.02, 210)])
def test_errors_are_limited_by_the_captures_clock(tmp_path, gap, errors):
    stray = IP(src="198.51.100.7", dst="192.0.2.250") / UDP()
    to_internet, _, _, told = replayed(tmp_path, [(number * gap, stray) for number in range(210)])
    assert to_internet == told.count("sent: ICMP 3/1") == errors
