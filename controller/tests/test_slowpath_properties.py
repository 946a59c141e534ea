"""Whatever comes in: nothing raises, memory is bounded, and no subscriber gets another's packet."""

import functools
import random
from collections import Counter

import pytest
import slowpath_traffic
from hypothesis import given
from hypothesis import settings as budget
from hypothesis import strategies as st
from scapy.layers.inet import ICMP, IP, TCP, UDP, TCPerror, UDPerror
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from scapy.utils import checksum
from slowpath_support import ALICE, BOB, SERVER, SHARED, WHOLE, Modelled, bindings, from_internet, settings

from lwaftr._domain import Policy
from lwaftr._explain import explain_frames
from lwaftr._packets import wire
from lwaftr._slowpath import Punt
from lwaftr._tables import Reason, Side

seeded = budget(derandomize=True, deadline=None, database=None, max_examples=200)


@functools.cache
def _sound():
    return slowpath_traffic.frames(seed=1, count=500, damage=0)


def _damaged(count):
    rng = random.Random(2)
    return [slowpath_traffic.damaged(rng, rng.choice(_sound())) for _ in range(count)]


@seeded
@given(st.binary(max_size=80))
def test_the_checksum_is_scapys(data):
    assert wire.checksum(data) == checksum(data)


@pytest.mark.parametrize(("preset", "max_frame"), [("rfc", 9216), ("snabb", 1300)])
def test_damaged_frames_are_survived_under_any_reason(preset, max_frame):
    lwaftr, seen = Modelled(settings(preset, ipv4=Policy(1200), ipv6=Policy(1280)), max_frame), Counter()
    punted = [reason for reason in Reason if Reason.FRAGMENT_IPV4 <= reason <= Reason.ANSWER]
    for frame in _damaged(500):
        for reason in punted:
            for side in Side:
                made = lwaftr.simulation._punt(Punt(frame, reason, side, True, 0xFC00, 0, 1, 1))
                assert all(len(each.frame) <= max_frame + 8 for each in made)
                seen.update(received=1, emitted=len(made))
    assert (lwaftr.status.received, lwaftr.status.emitted) == (seen["received"], seen["emitted"])
    assert lwaftr.counters["drop-malformed-ipv4-packets"] > 1000


def test_every_damaged_frame_is_explained():
    configured = settings()
    frames = [*_damaged(4000), b"", bytes(13), bytes(12) + b"\x81\x00"]
    explained = list(
        explain_frames(configured, configured.instances[0], bindings(), {}, [(1, f) for f in frames])
    )
    assert len(explained) == len(frames)
    assert all(len(explanation.lines) >= 2 for explanation in explained)


def _port_at_subscriber(packet):
    """Read by scapy, and so by other code than that under test."""
    if isinstance(packet.payload, TCP | UDP):
        return packet.dport
    if isinstance(packet.payload, ICMP):
        if packet.payload.type in (0, 8):
            return packet.payload.id
        for quoted in (TCPerror, UDPerror):
            if quoted in packet:
                return packet[quoted].sport
    return None


def test_a_shared_address_never_delivers_to_the_wrong_subscriber():
    modelled, checked = Modelled(settings(ipv4=Policy(1460, error_packets=1 << 30))), 0
    for frame in [*_sound(), *_damaged(4000)]:
        for out in modelled.send_bytes(frame):
            if out[12:14] == b"\x86\xdd" and out[20] == 4 and (packet := Ether(out))[IP].dst == SHARED:
                port = _port_at_subscriber(packet[IP])
                if port is not None:
                    assert packet[IPv6].dst == {1: ALICE, 2: BOB}[port >> 10]
                    checked += 1
    assert checked > 100


@seeded
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 3), st.booleans()), max_size=12))
def test_a_datagram_is_only_ever_made_of_pieces_that_tile_it(pieces):
    lwaftr = Modelled()
    for number, (start, size, more) in enumerate(pieces):
        piece = IP(src=SERVER, dst=WHOLE, proto=253, frag=start, flags=int(more)) / (
            bytes([number]) * 8 * size
        )
        for frame in lwaftr.send_bytes(from_internet(piece)):
            at, whole = 0, frame[74:]
            while at < len(whole):
                start, size, more = pieces[whole[at]]
                assert 8 * start == at
                assert whole[at : at + 8 * size] == whole[at : at + 1] * 8 * size
                at += 8 * size
                assert more == (at < len(whole))
    lwaftr.wait(30)
    assert lwaftr.counters["memuse-ipv4-frag-reassembly-buffer"] == 0


def test_a_flood_of_fragments_from_many_senders_stays_within_the_byte_limit():
    lwaftr = Modelled(settings(ipv4=Policy(1500, max_reassemblies=1 << 30)))
    frame = from_internet(IP(src=SERVER, dst=WHOLE, proto=17, flags="MF") / bytes(9000))
    for number in range(9000):
        forged = frame[:26] + (0x0B000000 + number).to_bytes(4) + frame[30:]
        lwaftr.simulation._punt(Punt(forged, Reason.REASSEMBLE, to_pool=True))
    assert 63 << 20 < lwaftr.counters["memuse-ipv4-frag-reassembly-buffer"] <= 64 << 20
    assert lwaftr.counters["drop-ipv4-frag-random-evicted"] > 1500
