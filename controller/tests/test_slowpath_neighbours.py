"""ARP and neighbour discovery."""

from dataclasses import replace
from ipaddress import IPv4Address

import pytest
from scapy.layers import inet6
from scapy.layers.inet6 import ICMPv6ND_NA, ICMPv6ND_NS, ICMPv6NDOptDstLLAddr, ICMPv6NDOptSrcLLAddr, IPv6
from scapy.layers.l2 import ARP, Ether
from slowpath_support import (
    BR,
    HOP4,
    HOP6,
    MAC4,
    MAC6,
    OWN4,
    OWN6,
    ROUTER4,
    ROUTER6,
    SERVER,
    SHARED,
    Modelled,
    from_access,
    from_internet,
    mac,
    settings,
    udp_in,
)

NEW, BROADCAST = "02:00:00:00:00:99", "ff:ff:ff:ff:ff:ff"


def arp(op, target=OWN4, sender=ROUTER4, sender_mac=HOP4):
    return bytes(Ether(src=HOP4, dst=BROADCAST) / ARP(op=op, hwsrc=sender_mac, psrc=sender, pdst=target))


def advertisement(lladdr, target=ROUTER6, **flags):
    return from_access(
        IPv6(src=ROUTER6, dst=OWN6) / ICMPv6ND_NA(tgt=target, **flags) / ICMPv6NDOptDstLLAddr(lladdr=lladdr)
    )


def solicitation(target=OWN6, hlim=255, option=None, **fields):
    option = option or ICMPv6NDOptSrcLLAddr(lladdr=HOP6)
    return from_access(IPv6(src=ROUTER6, dst=target, hlim=hlim) / ICMPv6ND_NS(tgt=target, **fields) / option)


def test_arp_is_answered_for_our_address():
    reply = ARP(op=2, hwsrc=MAC4, psrc=OWN4, hwdst=HOP4, pdst=ROUTER4)
    assert Modelled().send_bytes(arp(1)) == [bytes(Ether(src=MAC4, dst=HOP4) / reply)]


def test_arp_for_the_pool_is_answered_only_by_proxy():
    assert Modelled().send(arp(1, SHARED)) == []
    proxy = Modelled(settings(proxy_arp=True))
    (reply,) = proxy.send(arp(1, SHARED), arp(1, SERVER), arp(1, SHARED, sender=SHARED), arp(2, SHARED))
    assert (reply.psrc, reply.hwsrc) == (SHARED, MAC4)


@pytest.mark.parametrize("preset", ["rfc", "snabb"])
def test_a_solicitation_is_answered_with_override_by_preset(preset):
    answer = ICMPv6ND_NA(tgt=OWN6, R=1, S=1, O=preset == "rfc") / ICMPv6NDOptDstLLAddr(lladdr=MAC6)
    expected = Ether(src=MAC6, dst=HOP6) / IPv6(src=OWN6, dst=ROUTER6, hlim=255) / answer
    assert Modelled(settings(preset)).send_bytes(solicitation()) == [bytes(expected)]


@pytest.mark.parametrize(("preset", "targets"), [("rfc", [BR]), ("snabb", [])])
def test_br_addresses_are_answered_for_by_preset(preset, targets):
    assert [answer.tgt for answer in Modelled(settings(preset)).send(solicitation(BR))] == targets


def test_our_address_is_defended_against_a_duplicate():
    probe = (
        Ether(src=NEW, dst="33:33:ff:00:00:01") / IPv6(src="::", dst="ff02::1:ff00:1") / ICMPv6ND_NS(tgt=OWN6)
    )
    (answer,) = Modelled().send(bytes(probe))
    assert (answer.dst, answer[IPv6].dst, answer.S) == ("33:33:00:00:00:01", "ff02::1", 0)


@pytest.mark.parametrize(
    "fault", [{"hlim": 254}, {"code": 1}, {"cksum": 1}, {"option": ICMPv6NDOptSrcLLAddr(len=0)}], ids=str
)
def test_an_invalid_solicitation_is_ignored(fault):
    assert Modelled().send(solicitation(**fault)) == []


def resolved(preset="rfc"):
    lwaftr = Modelled(settings(preset, resolve=True))
    lwaftr.send(arp(2), advertisement(HOP6, S=1))
    return lwaftr


def test_next_hops_are_asked_for_until_they_answer_and_then_refreshed():
    lwaftr = Modelled(settings(resolve=True))
    request, question = lwaftr.at_start
    assert (request.dst, request.op, request.pdst) == (BROADCAST, 1, ROUTER4)
    assert (question.dst, question[IPv6].dst, question.tgt) == (
        "33:33:ff:00:00:02",
        "ff02::1:ff00:2",
        ROUTER6,
    )
    assert [len(lwaftr.wait(seconds)) for seconds in (0.5, 0.5, 1, 1, 2, 1)] == [0, 2, 2, 2, 0, 2]
    assert lwaftr.status.next_hops == (None, None)
    lwaftr.send(arp(2), advertisement(HOP6, S=1))
    assert [len(lwaftr.wait(seconds)) for seconds in (29, 1, 1)] == [0, 2, 2]
    assert lwaftr.status.next_hops == (mac(HOP4), mac(HOP6))


def test_a_next_hop_is_silent_after_three_questions_even_if_it_talks():
    lwaftr = resolved()
    for seconds in (30, 1, 1, 1):
        assert lwaftr.status.silent == (False, False)
        lwaftr.send(arp(1), solicitation())
        lwaftr.wait(seconds)
    assert (lwaftr.status.silent, lwaftr.status.next_hops) == ((True, True), (mac(HOP4), mac(HOP6)))
    lwaftr.send(arp(2), advertisement(HOP6, S=1))
    assert lwaftr.status.silent == (False, False)


@pytest.mark.parametrize(
    ("frame", "rfc", "snabb"),
    [
        (arp(2, sender_mac=NEW), (NEW, HOP6), None),
        (arp(1, ROUTER4, sender_mac=NEW), (NEW, HOP6), None),
        (arp(2, sender=SERVER, sender_mac=NEW), (HOP4, HOP6), None),
        (arp(2, sender_mac=BROADCAST), (HOP4, HOP6), None),
        (advertisement(NEW, S=0, O=1), (HOP4, NEW), None),
        (advertisement(NEW, S=1, O=0), (HOP4, HOP6), (HOP4, NEW)),
        (advertisement(NEW, S=0, O=0), (HOP4, HOP6), (HOP4, NEW)),
        (advertisement(NEW, target=BR, S=1), (HOP4, HOP6), None),
        (solicitation(option=ICMPv6NDOptSrcLLAddr(lladdr=NEW)), (HOP4, NEW), None),
    ],
    ids=range(9),
)
def test_a_changed_mac_is_followed_only_on_the_next_hops_word(frame, rfc, snabb):
    for preset, expected in (("rfc", rfc), ("snabb", snabb or rfc)):
        lwaftr = resolved(preset)
        lwaftr.send(frame)
        assert lwaftr.status.next_hops == tuple(map(mac, expected))


def test_a_router_that_never_overrides_is_followed_once_the_old_one_is_silent():
    lwaftr, seen = resolved(), []
    for seconds in (5, 1, 1, 1, 1):
        lwaftr.send(advertisement(NEW, S=1, O=0))
        seen.append(lwaftr.status.next_hops[1])
        lwaftr.wait(seconds)
    assert seen == [mac(HOP6)] * 4 + [mac(NEW)]


def test_an_adopted_mac_serves_until_the_first_answer():
    lwaftr = Modelled(settings(resolve=True), next_hops=(mac(NEW), mac(NEW)))
    assert lwaftr.status.next_hops == (mac(NEW), mac(NEW))
    lwaftr.send(arp(2), advertisement(HOP6, S=1, O=0))
    assert lwaftr.status.next_hops == (mac(HOP4), mac(HOP6))


def test_a_configured_mac_is_never_asked_for_or_replaced():
    lwaftr = Modelled(next_hops=(mac(NEW), None))
    lwaftr.send(arp(2, sender_mac=NEW), advertisement(NEW, S=1))
    assert lwaftr.at_start + lwaftr.wait(60) == []
    assert lwaftr.status.next_hops == (mac(HOP4), mac(HOP6))


def test_reconfiguring_forgets_only_the_next_hop_that_changed():
    lwaftr = resolved()
    old = lwaftr.context.instance
    new = replace(old, ipv4=replace(old.ipv4, next_hop_ip=IPv4Address("203.0.113.3")))
    lwaftr.reconfigure(replace(lwaftr.settings, instances=(new,)))
    assert [request.pdst for request in lwaftr.wait(0)] == ["203.0.113.3"]
    assert lwaftr.status.next_hops == (None, mac(HOP6))


def test_the_start_is_announced_three_times_and_the_groups_twice():
    lwaftr = Modelled(announce=True)
    request, advert, report = lwaftr.at_start
    assert (request.dst, request.op, request.psrc, request.pdst) == (BROADCAST, 1, OWN4, OWN4)
    assert (advert[IPv6].dst, advert.tgt, advert.R, advert.S, advert.O) == ("ff02::1", OWN6, 1, 0, 1)
    records = [inet6.ICMPv6MLDMultAddrRec(rtype=4, dst=f"ff02::1:ff00:{last}") for last in (1, 1, 2)]
    expected = Ether(src=MAC6, dst="33:33:00:00:00:16") / IPv6(
        src="fe80::ff:fe00:601", dst="ff02::16", hlim=1
    )
    expected /= inet6.IPv6ExtHdrHopByHop(options=[inet6.RouterAlert()]) / inet6.ICMPv6MLReport2(
        records=records
    )
    assert bytes(report) == bytes(expected)
    lwaftr.reconfigure(replace(lwaftr.settings, proxy_arp=True))
    assert [len(lwaftr.wait(seconds)) for seconds in (0.5, 0.5, 1, 1, 600)] == [0, 3, 2, 0, 0]


@pytest.mark.parametrize(
    ("query", "source", "reports"),
    [
        (inet6.ICMPv6MLQuery2(), "fe80::1", [inet6.ICMPv6MLReport2]),
        (inet6.ICMPv6MLQuery(), "fe80::1", [inet6.ICMPv6MLReport] * 3),
        (inet6.ICMPv6MLQuery2(mladdr="ff05::99"), "fe80::1", []),
        (inet6.ICMPv6MLQuery2(), ROUTER6, []),
    ],
    ids=range(4),
)
def test_listener_queries_are_answered_once_in_their_version(query, source, reports):
    lwaftr = Modelled(announce=True)
    assert lwaftr.wait(1) + lwaftr.wait(1)
    head = Ether(src=HOP6, dst="33:33:00:00:00:01") / IPv6(src=source, dst="ff02::1", hlim=1)
    assert (
        lwaftr.send(*[bytes(head / inet6.IPv6ExtHdrHopByHop(options=[inet6.RouterAlert()]) / query)] * 9)
        == []
    )
    assert [type(each.lastlayer()) for each in lwaftr.wait(1) + lwaftr.wait(1)] == reports


def test_an_error_without_a_next_hop_is_counted():
    lwaftr = Modelled(settings(resolve=True))
    assert lwaftr.send(from_internet(udp_in(9000))) == []
    assert lwaftr.counters["drop-no-next-hop-packets"] == 1
