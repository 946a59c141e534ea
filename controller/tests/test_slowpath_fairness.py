"""One sender gets no more than its share of errors, of work and of reassembly memory."""

import pytest
from scapy.layers.inet import ICMP, fragment
from scapy.layers.inet6 import ICMPv6PacketTooBig, IPv6, IPv6ExtHdrFragment, fragment6
from slowpath_support import (
    ALICE,
    BOB,
    BR,
    CAROL,
    ROUTER6,
    WHOLE,
    Modelled,
    from_access,
    from_b4,
    from_internet,
    settings,
    udp_in,
    udp_out,
)

from lwaftr._domain import Policy

FLOODER, STRANGER = "198.51.100.66", "198.51.100.8"


def too_big(**fields):
    return from_internet(udp_in(size=1440, flags="DF", **fields))


def test_too_big_has_a_budget_of_its_own():
    lwaftr = Modelled(settings(ipv4=Policy(1460, error_packets=10)))
    assert len(lwaftr.send(*[from_internet(udp_in(9000))] * 50)) == 10
    assert [frame[ICMP].code for frame in lwaftr.send(*[too_big()] * 50)] == [4] * 10


def test_one_sender_cannot_use_up_too_big_and_all_together_have_a_limit():
    lwaftr = Modelled(settings(ipv4=Policy(1460, error_packets=10)))
    counts = [len(lwaftr.send(*[too_big(src=f"198.51.100.{host}")] * 30)) for host in range(1, 11)]
    assert counts == [10] * 8 + [0] * 2


@pytest.mark.parametrize(("preset", "count"), [("rfc", 1), ("snabb", 0)])
def test_too_big_is_sent_under_rfc_although_errors_are_off(preset, count):
    lwaftr = Modelled(settings(preset, ipv4=Policy(1460, generate_icmp_errors=False)))
    sent = lwaftr.send(too_big(), from_internet(udp_in(9000)), from_internet(udp_in(ttl=1)))
    assert [frame[ICMP].code for frame in sent] == [4] * count


def test_a_flood_leaves_half_of_the_errors_once_anyone_else_wants_one():
    lwaftr = Modelled(settings(ipv4=Policy(1460, error_packets=10)))
    flood, probes = [from_internet(udp_in(9000, src=FLOODER))] * 50, [from_internet(udp_in(ttl=1))] * 5
    rounds = []
    for _ in range(3):
        rounds.append((len(lwaftr.send(*flood)), len(lwaftr.send(*probes))))
        lwaftr.wait(2)
    assert rounds == [(10, 0), (5, 5), (5, 5)]


def test_one_b4_has_a_share_of_the_work():
    lwaftr = Modelled(sender_rate=190)
    assert len(lwaftr.send(*[from_b4(ALICE, udp_out(frag=9))] * 50)) == 20
    assert lwaftr.counters["drop-over-sender-share-packets"] == 30
    assert len(lwaftr.send(*[from_b4(BOB, udp_out(frag=9))] * 20)) == 20
    lwaftr.wait(0.1)
    assert len(lwaftr.send(from_b4(ALICE, udp_out(frag=9)))) == 1


def test_every_replay_tells_the_same_senders_apart():
    def held_back():
        lwaftr = Modelled(sender_rate=1)
        return [lwaftr.send(frame) or lwaftr.counters["drop-over-sender-share-packets"] for frame in frames]

    frames = [from_b4(f"2001:db8:bad::{n}", IPv6ExtHdrFragment(m=1) / bytes(8)) for n in range(300)]
    first = held_back()
    assert 0 < first[-1] < 100 and held_back() == first


def test_vain_searches_for_a_port_are_bounded_and_leave_room_for_others():
    lwaftr = Modelled(search_rate=400)
    assert lwaftr.send(*[from_b4(CAROL, udp_out(frag=9))] * 20) == []
    assert lwaftr.counters["drop-no-source-softwire-ipv6-packets"] == 1
    assert lwaftr.counters["drop-over-sender-share-packets"] == 19
    assert len(lwaftr.send(*[from_b4(BOB, udp_out(frag=9))] * 500)) == 500


def test_a_flood_of_first_fragments_pushes_out_only_its_own():
    lwaftr = Modelled(settings(ipv4=Policy(1460, max_reassemblies=400)))
    datagrams = [fragment(udp_in(size=500, id=number, src=STRANGER), 400) for number in range(20)]
    lwaftr.send(*(from_internet(first) for first, _ in datagrams))
    lwaftr.send(*(from_internet(udp_in(size=8, id=n, flags="MF", src=FLOODER)) for n in range(600)))
    assert lwaftr.counters["drop-ipv4-frag-random-evicted"] == 420
    assert len(lwaftr.send(*(from_internet(last) for _, last in datagrams))) == 20


def test_a_flood_from_many_addresses_of_one_network_pushes_out_only_its_own():
    lwaftr = Modelled(settings(ipv6=Policy(1500, max_reassemblies=40)))
    first, last = fragment6(IPv6(src=ALICE, dst=BR) / IPv6ExtHdrFragment() / udp_out(size=1300), 1280)
    lwaftr.send(from_access(first))
    lwaftr.send(*(from_b4(f"2001:db8:bad:{n}::1", IPv6ExtHdrFragment(m=1) / bytes(8)) for n in range(99)))
    assert lwaftr.counters["drop-ipv6-frag-random-evicted"] == 60
    assert len(lwaftr.send(from_access(last))) == 1


def test_vain_searches_from_many_addresses_of_one_network_leave_room_for_others():
    lwaftr = Modelled(search_rate=400)
    assert lwaftr.send(*(from_b4(f"2001:db8:bad:{n}::1", udp_out(frag=9)) for n in range(20))) == []
    assert len(lwaftr.send(from_b4(BOB, udp_out(frag=9)))) == 1


def test_a_b4s_hairpinned_fragments_push_out_none_of_another_on_its_address():
    lwaftr = Modelled(settings(ipv4=Policy(1460, max_reassemblies=40)))
    first, last = fragment(udp_out(size=500, dst=WHOLE), 400)
    lwaftr.send(from_b4(ALICE, first))
    lwaftr.send(*(from_b4(BOB, udp_out(2500, size=8, dst=WHOLE, id=n, flags="MF")) for n in range(99)))
    assert len(lwaftr.send(from_b4(ALICE, last))) == 1


def test_a_forger_of_packet_too_big_leaves_path_mtu_discovery_to_the_others():
    def report(reporter, b4, **fields):
        quote = IPv6(src=BR, dst=b4) / udp_in(flags="DF", **fields)
        return from_access(IPv6(src=reporter, dst=BR) / ICMPv6PacketTooBig(mtu=1400) / quote)

    lwaftr = Modelled(settings(ipv4=Policy(1460, error_packets=2)))
    victims = [(ALICE, {}), (BOB, {"port": 2500}), (CAROL, {"dst": WHOLE})]
    forged = [report(f"2001:db8:bad::{n}", b4, **fields) for n in range(1, 9) for b4, fields in victims * 3]
    assert len(lwaftr.send(*forged)) == 9
    assert (
        len(lwaftr.send(report(ROUTER6, ALICE), too_big(), from_b4(ALICE, udp_out(size=1440, flags="DF"))))
        == 3
    )
