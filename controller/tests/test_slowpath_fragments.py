"""Reassembly, fragmentation, fragments inside the tunnel, and IPv6 option headers."""

import itertools

import pytest
from scapy.layers import inet6
from scapy.layers.inet import ICMP, IP, TCP, UDP, IPOption_Router_Alert, IPOption_RR, defragment, fragment
from scapy.layers.inet6 import HBHOptUnknown, IPv6, IPv6ExtHdrDestOpt, IPv6ExtHdrFragment, IPv6ExtHdrHopByHop
from slowpath_support import (
    ALICE,
    BOB,
    BR,
    CAROL,
    OTHER_BR,
    OWN4,
    SERVER,
    SHARED,
    Modelled,
    from_access,
    from_b4,
    from_internet,
    payload,
    settings,
    udp_in,
    udp_out,
)

from lwaftr._domain import FilterSlot, Policy
from lwaftr._tables import Reason


def inbound(packet, size=400):
    return [from_internet(part) for part in fragment(packet, size)]


def outbound(packet, before=None, size=1280, b4=ALICE, next_header=None):
    outer = IPv6(src=b4, dst=BR) / before if before else IPv6(src=b4, dst=BR)
    header = IPv6ExtHdrFragment(id=9, nh=next_header) if next_header else IPv6ExtHdrFragment(id=9)
    return [from_access(part) for part in inet6.fragment6(outer / header / packet, size)]


def tunnelled(fragments):
    return b"".join(bytes(frame)[62:] for frame in fragments)


def test_ipv4_is_reassembled_in_any_order_and_keeps_its_identification():
    for frames in itertools.permutations(inbound(udp_in(size=1000, id=4242))):
        (sent,) = Modelled().send(*frames)
        assert bytes(sent[IP]) == bytes(udp_in(size=1000, id=4242, ttl=63))


@pytest.mark.parametrize("before", [None, IPv6ExtHdrHopByHop() / IPv6ExtHdrDestOpt()])
def test_ipv6_is_reassembled_in_any_order(before):
    for frames in itertools.permutations(outbound(udp_out(size=1000), before, size=500)):
        (sent,) = Modelled().send(*frames)
        assert bytes(sent[IP]) == bytes(udp_out(size=1000, ttl=63))


def test_an_overlap_discards_the_datagram_and_a_copy_does_not():
    first, second, third = inbound(udp_in(size=1000))
    assert len(Modelled().send(first, first, third, third, second)) == 1
    lwaftr = Modelled()
    assert lwaftr.send(first, inbound(udp_in(size=1000), 392)[1], second, third) == []
    assert lwaftr.counters["drop-ipv4-frag-invalid-reassembly"] == 1


def test_limits_on_fragments_datagrams_and_time():
    lwaftr = Modelled(settings(ipv4=Policy(1460, max_fragments=3, max_reassemblies=2)))
    assert lwaftr.send(*inbound(udp_in(size=1300))) == []
    oldest, older, newest = (inbound(udp_in(size=500, id=number)) for number in (2, 3, 4))
    lwaftr.send(oldest[0], older[0], newest[0])
    assert lwaftr.counters["drop-ipv4-frag-random-evicted"] == 1
    lwaftr.wait(29)
    assert lwaftr.counters["memuse-ipv4-frag-reassembly-buffer"] > 0
    assert len(lwaftr.send(older[1])) == 1
    lwaftr.wait(1)
    assert lwaftr.counters["memuse-ipv4-frag-reassembly-buffer"] == 0
    assert lwaftr.send(newest[1], oldest[1]) == []


def test_a_datagram_longer_than_ip_allows_is_dropped():
    lwaftr = Modelled()
    parts = [
        IP(src=SERVER, dst=SHARED, proto=17, frag=at // 8, flags=int(at < 64_000))
        / bytes(min(8000, 65_530 - at))
        for at in range(0, 65_530, 8000)
    ]
    assert lwaftr.send(*map(from_internet, parts)) == []
    assert lwaftr.counters["drop-ipv4-frag-invalid-reassembly"] == 1


def test_a_congestion_mark_on_any_fragment_survives():
    first, second = fragment(udp_in(size=500, tos=2), 400)
    second.tos = 3
    (sent,) = Modelled().send(from_internet(first), from_internet(second))
    assert sent[IP].tos == 3


def test_an_atomic_fragment_passes_and_a_nested_one_does_not():
    lwaftr = Modelled()
    assert len(lwaftr.send(from_b4(ALICE, IPv6ExtHdrFragment() / udp_out()))) == 1
    assert lwaftr.send(from_b4(ALICE, IPv6ExtHdrFragment() / IPv6ExtHdrFragment() / udp_out())) == []


@pytest.mark.parametrize("size", [4000, 20_000, 65_000])
def test_a_long_datagram_crosses_in_both_directions(size):
    sent = Modelled().send(*inbound(udp_in(size=size), 1480))
    assert tunnelled(sent) == bytes(udp_in(size=size, ttl=63))
    assert {len(frame) - 14 for frame in sent[:-1]} == {1496}
    assert [frame[IPv6ExtHdrFragment].m for frame in sent] == [1] * (len(sent) - 1) + [0]
    sent = Modelled().send(*outbound(udp_out(size=size, id=5)))
    expected = fragment(udp_out(size=size, id=5, ttl=63), 1440)
    assert [bytes(frame)[14:] for frame in sent] == [bytes(part) for part in expected]


@pytest.mark.parametrize("size", [4000, 20_000])
@pytest.mark.parametrize("slot", list(FilterSlot))
def test_a_long_datagram_meets_each_filter_whole(slot, size):
    lwaftr = Modelled(settings(filters={slot: "len < 3000"}))
    inwards = slot in (FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_EGRESS)
    assert bool(lwaftr.send(*inbound(udp_in(size=size), 1480))) != inwards
    assert bool(lwaftr.send(*outbound(udp_out(size=size)))) == inwards


def test_a_datagram_too_long_for_the_switch_is_checked_counted_and_hairpinned():
    lwaftr = Modelled()
    (report,) = lwaftr.send(*outbound(udp_out(size=20_000), b4=BOB))
    assert (report[IPv6].dst, report.code) == (BOB, 5)
    assert lwaftr.verdicts[Reason.NO_SOURCE] == 1
    sent = lwaftr.send(*outbound(udp_out(size=20_000, dst=SHARED, dport=2500)))
    assert {frame[IPv6].dst for frame in sent} == {BOB}
    assert tunnelled(sent) == bytes(udp_out(size=20_000, dst=SHARED, dport=2500, ttl=63))
    assert lwaftr.verdicts[Reason.HAIRPINNED] == lwaftr.verdicts[Reason.FRAGMENT_IPV6] == 1


def test_what_trails_a_packet_in_a_long_tunnel_packet_does_not_make_it_too_big():
    lwaftr = Modelled()
    frames = outbound(bytes(udp_out(flags="DF")) + bytes(20_000), next_header=4)
    assert [bytes(frame)[14:] for frame in lwaftr.send(*frames)] == [bytes(udp_out(flags="DF", ttl=63))]


@pytest.mark.parametrize("size", [4000, 20_000])
def test_unmatched_icmp_of_any_length_gets_the_pipelines_verdict(size):
    lwaftr = Modelled()
    assert lwaftr.send(*inbound(IP(src=SERVER, dst=SHARED) / ICMP(id=9000) / payload(size), 1480)) == []
    assert lwaftr.verdicts[Reason.NO_DESTINATION_ICMP] == 1
    assert not any(name.startswith("drop-") for name in lwaftr.counters)


@pytest.mark.parametrize("size", range(9216 - 14 - 40 - 28 - 12, 9216 - 28 + 12, 4))
@pytest.mark.parametrize("limit", [None, IPv6ExtHdrDestOpt(options=[HBHOptUnknown(otype=4, optdata=b"\4")])])
def test_no_datagram_near_the_longest_frame_leaves_cut_short(size, limit):
    lwaftr = Modelled(settings(ipv4=Policy(9216 - 54), ipv6=Policy(9216 - 18)))
    packet = udp_out(size=size)
    (whole,) = defragment(
        [frame[IP] for frame in lwaftr.send(*outbound(limit / packet if limit else packet))]
    )
    assert bytes(whole.payload) == bytes(packet)[20:]


def test_fragments_to_an_unbound_address_take_no_memory_and_only_the_first_is_reported():
    lwaftr = Modelled()
    (report,) = lwaftr.send(*inbound(udp_in(size=1000, dst="192.0.2.200")))
    assert (report[ICMP].type, report[ICMP].code, lwaftr.verdicts[Reason.NO_DESTINATION]) == (3, 1, 3)
    assert lwaftr.send(*(frame[:38] + bytes(16) + frame[54:] for frame in outbound(udp_out(size=2000)))) == []
    assert not any("frag" in name for name in lwaftr.counters)


def test_a_late_fragment_does_not_join_a_datagram_that_has_timed_out():
    lwaftr = Modelled()
    first, second = inbound(udp_in(size=500))
    assert lwaftr.send(first) + lwaftr.wait(600) + lwaftr.send(second) == []


@pytest.mark.parametrize(("preset", "part", "count"), [("rfc", 0, 1), ("rfc", 1, 0), ("snabb", 0, 0)])
def test_a_time_out_is_reported_if_the_first_fragment_came(preset, part, count):
    lwaftr, frame = Modelled(settings(preset)), outbound(udp_out(size=2000))[part]
    assert lwaftr.send(frame) + lwaftr.wait(59) == []
    report = IPv6(src=BR, dst=ALICE, hlim=255) / inet6.ICMPv6TimeExceeded(code=1) / frame[14 : 14 + 1232]
    assert [bytes(each)[14:] for each in lwaftr.wait(1)] == [bytes(report)] * count


@pytest.mark.parametrize(
    ("headers", "code", "pointer"),
    [
        (IPv6ExtHdrFragment(m=1, nh=4) / bytes(13), 0, 4),
        (IPv6ExtHdrFragment(offset=8190, nh=4) / bytes(16), 0, 42),
        (IPv6ExtHdrDestOpt(options=[HBHOptUnknown(otype=0x9E, optdata=bytes(4))]) / udp_out(), 2, 42),
        (inet6.IPv6ExtHdrRouting(addresses=[BOB], segleft=1) / udp_out(), 0, 42),
        (IPv6ExtHdrDestOpt() / IPv6ExtHdrHopByHop() / udp_out(), 1, 40),
    ],
    ids=range(5),
)
def test_a_faulty_ipv6_header_draws_a_parameter_problem_under_rfc(headers, code, pointer):
    frame = from_b4(ALICE, headers)
    report = IPv6(src=BR, dst=ALICE, hlim=255) / inet6.ICMPv6ParamProblem(code=code, ptr=pointer) / frame[14:]
    assert [each[14:] for each in Modelled().send_bytes(frame)] == [bytes(report)]
    assert Modelled(settings("snabb")).send(frame) == []
    assert Modelled().send(from_b4(ALICE, headers, br=BOB)) == []


def test_a_long_ping_is_answered_in_fragments():
    sent = Modelled().send(*inbound(IP(src=SERVER, dst=OWN4) / ICMP() / payload(4000), 1480))
    (reply,) = defragment([frame[IP] for frame in sent])
    assert (len(sent), reply[ICMP].type, reply.load) == (3, 0, payload(4000))


def test_fragmenting_a_fragment_keeps_its_place():
    middle = IP(src=SHARED, dst=SERVER, proto=17, id=7, frag=100, flags="MF") / payload(1000)
    sent = Modelled(settings(ipv4=Policy(576))).send(from_b4(ALICE, middle))
    assert [(f.id, f.frag, f.flags, f.len) for f in sent] == [(7, 100, "MF", 572), (7, 169, "MF", 468)]


def test_later_fragments_hold_only_the_options_that_are_copied():
    packet = udp_out(size=1000, options=[IPOption_RR(routers=["0.0.0.0"]), IPOption_Router_Alert()])
    first, second = Modelled(settings(ipv4=Policy(576))).send(from_b4(ALICE, packet))
    assert (first.ihl, bytes(second)[34:38], second.ihl) == (8, bytes(IPOption_Router_Alert()), 6)


def test_fragments_inside_the_tunnel_leave_as_they_came():
    parts = fragment(udp_out(size=3000), 1400)[::-1]
    sent = Modelled(settings("snabb")).send(*(from_b4(ALICE, part) for part in parts))
    assert [bytes(frame)[14:] for frame in sent] == [bytes(part) for part in parts]


@pytest.mark.parametrize(("b4", "br"), [(CAROL, BR), (ALICE, OTHER_BR)])
def test_a_later_fragment_needs_a_softwire_on_its_address(b4, br):
    lwaftr = Modelled()
    assert lwaftr.send(from_b4(b4, udp_out(frag=10), br)) == []
    assert lwaftr.counters["drop-no-source-softwire-ipv6-packets"] == 1


@pytest.mark.parametrize("order", list(itertools.permutations(range(4))))
def test_hairpinned_fragments_of_two_b4s_on_one_address_never_join(order):
    """Each sends to its own port, with the same identification."""
    datagrams = {
        b4: IP(src=SHARED, dst=SHARED, id=9) / UDP(sport=port, dport=port) / (letter * 500)
        for b4, port, letter in [(ALICE, 1500, b"a"), (BOB, 2500, b"b")]
    }
    frames = [from_b4(b4, part) for b4, datagram in datagrams.items() for part in fragment(datagram, 400)]
    sent = Modelled().send(*(frames[index] for index in order))
    assert {frame[IPv6].dst: frame.load for frame in sent} == {ALICE: b"a" * 500, BOB: b"b" * 500}


@pytest.mark.parametrize("transport", [UDP(dport=2500), TCP(dport=2500), ICMP(id=2500)])
def test_a_leftover_fragment_does_not_join_a_later_datagram_for_another_subscriber(transport):
    _, leftover = inbound(IP(src=SERVER, dst=SHARED, id=7) / transport / (b"a" * 500))
    first, last = inbound(IP(src=SERVER, dst=SHARED, id=7) / transport / (b"b" * 500))
    lwaftr = Modelled()
    for frame in (leftover, first, last):
        assert lwaftr.send(frame) == []
        lwaftr.wait(10)
    assert lwaftr.counters["drop-ipv4-frag-invalid-reassembly"] == 1
    assert [frame.load for frame in lwaftr.send(first)] == [b"b" * 500]


def test_the_internet_cannot_add_to_a_hairpinned_datagram():
    first, second = fragment(udp_out(size=500, dst=SHARED, dport=2500), 400)
    lwaftr = Modelled()
    assert lwaftr.send(from_b4(ALICE, first), from_internet(second)) == []
    (sent,) = lwaftr.send(from_b4(ALICE, second))
    assert sent[IPv6].dst == BOB


@pytest.mark.parametrize(
    ("headers", "passes"),
    [
        (IPv6ExtHdrDestOpt(options=[HBHOptUnknown(otype=0x1E, optdata=bytes(30))]), True),
        (IPv6ExtHdrHopByHop() / inet6.IPv6ExtHdrRouting(segleft=0) / IPv6ExtHdrDestOpt(), True),
        (IPv6ExtHdrDestOpt(options=[HBHOptUnknown(otype=0x5E, optdata=bytes(4))]), False),
        (inet6.IPv6ExtHdrRouting(addresses=[BOB], segleft=1), False),
        (IPv6ExtHdrDestOpt() / IPv6ExtHdrHopByHop(), False),
        (IPv6ExtHdrDestOpt(options=[inet6.Pad1()] * 70), False),
    ],
    ids=range(6),
)
def test_option_headers_are_removed_if_they_allow_it(headers, passes):
    sent = Modelled(settings(ipv6=Policy(1500, generate_icmp_errors=False))).send(
        from_b4(ALICE, headers / udp_out())
    )
    assert [bytes(frame[IP]) for frame in sent] == [bytes(udp_out(ttl=63))] * passes
