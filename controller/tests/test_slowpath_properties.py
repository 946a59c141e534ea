"""Whatever comes in: nothing raises, memory is bounded, and no subscriber gets another's packet."""

import functools
import random
import tracemalloc

import pytest
import slowpath_traffic
from hypothesis import given
from hypothesis import settings as budget
from hypothesis import strategies as st
from scapy.layers.inet import ICMP, IP, TCP, UDP, TCPerror, UDPerror
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from scapy.utils import checksum
from slowpath_support import ALICE, BOB, SHARED, Modelled, bindings, settings

from lwaftr._domain import Policy
from lwaftr._packets import wire
from lwaftr._slowpath import explain_frames
from lwaftr._slowpath.context import Tally
from lwaftr._slowpath.reassembly import Piece, Reassembler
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


@seeded
@given(st.sampled_from([b"", b"\x08\x00\x45", b"\x86\xdd\x60", b"\x08\x06"]), st.binary(max_size=120))
def test_noise_raises_nothing_under_any_reason(start, rest):
    slow_path, frame = Modelled().slow_path, bytes(12) + start + rest if start else rest
    for reason in Reason:
        for side in Side:
            assert isinstance(slow_path.handle(reason, side, frame, 0), list)


@pytest.mark.parametrize(("preset", "max_frame"), [("rfc", 9216), ("snabb", 1300)])
def test_damaged_frames_raise_nothing_under_any_reason(preset, max_frame):
    slow_path = Modelled(settings(preset), max_frame).slow_path
    punted = [reason for reason in Reason if Reason.FRAGMENT_IPV4 <= reason <= Reason.TOO_BIG]
    for now, frame in enumerate(_damaged(2000)):
        for reason in punted:
            for side in Side:
                assert all(len(i.frame) <= max_frame for i in slow_path.handle(reason, side, frame, now))


def test_every_damaged_frame_is_explained():
    configured = settings()
    frames = [*_damaged(4000), b"", bytes(13), bytes(12) + b"\x81\x00"]
    explained = list(explain_frames(configured, configured.instances[0], bindings(), {}, frames))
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
    reassembler, policy = Reassembler("ipv4", 30, Tally()), Policy(1500)
    for number, (start, size, more) in enumerate(pieces):
        data = bytes([number]) * 8 * size
        if whole := reassembler.add(Piece(0, b"", 8 * start, data, more, False), policy, 0):
            at = 0
            while at < len(whole.payload):
                used = whole.payload[at]
                start, size, more = pieces[used]
                assert 8 * start == at
                assert whole.payload[at : at + 8 * size] == bytes([used]) * 8 * size
                at += 8 * size
                assert more == (at < len(whole.payload))
    reassembler.expire(30)
    assert reassembler.bytes_held == 0


@pytest.mark.parametrize(("size", "pieces"), [(8, 1), (8, 19), (1480, 3)])
def test_a_flood_of_fragments_stays_within_the_byte_limit(size, pieces):
    limit, tally = 1 << 20, Tally()
    reassembler, policy = Reassembler("ipv4", 30, tally, limit), Policy(1500, max_reassemblies=1 << 30)
    tracemalloc.start()
    try:
        for number in range(6000 // pieces * 2):
            for index in range(pieces):
                key = (1 << 31 | number, 1 << 30 | number, 17, number)
                reassembler.add(Piece(key, bytes(34), index * size, bytes(size), True, False), policy, 0)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert tally.counters["drop-ipv4-frag-random-evicted"] > 0
    assert peak < 1.25 * limit
