"""ARP and neighbour discovery."""

from dataclasses import replace
from ipaddress import IPv4Address

import pytest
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


def test_a_solicitation_is_answered():
    answer = ICMPv6ND_NA(tgt=OWN6, R=1, S=1, O=0) / ICMPv6NDOptDstLLAddr(lladdr=MAC6)
    expected = Ether(src=MAC6, dst=HOP6) / IPv6(src=OWN6, dst=ROUTER6, hlim=255) / answer
    assert Modelled().send_bytes(solicitation()) == [bytes(expected)]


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


def test_next_hops_are_asked_for_until_they_answer_and_then_refreshed():
    lwaftr = Modelled(settings(resolve=True))
    path = lwaftr.slow_path
    request, question = (Ether(injection.frame) for injection in path.tick(0))
    assert (request.dst, request.op, request.pdst) == (BROADCAST, 1, ROUTER4)
    assert (question.dst, question[IPv6].dst, question.tgt) == (
        "33:33:ff:00:00:02",
        "ff02::1:ff00:2",
        ROUTER6,
    )
    assert [len(path.tick(now)) for now in (1, 3, 4)] == [0, 2, 0]
    assert path.next_hops == (None, None)
    lwaftr.now = 4
    lwaftr.send(arp(2), advertisement(HOP6, S=1))
    assert [len(path.tick(now)) for now in (6, 33, 34, 37)] == [0, 0, 2, 2]
    assert path.next_hops == (mac(HOP4), mac(HOP6))


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (arp(2, sender_mac=NEW), (NEW, HOP6)),
        (arp(1, ROUTER4, sender_mac=NEW), (NEW, HOP6)),
        (arp(2, sender=SERVER, sender_mac=NEW), (HOP4, HOP6)),
        (arp(2, sender_mac=BROADCAST), (HOP4, HOP6)),
        (advertisement(NEW, S=0, O=1), (HOP4, NEW)),
        (advertisement(NEW, S=1, O=0), (HOP4, NEW)),
        (advertisement(NEW, S=0, O=0), (HOP4, HOP6)),
        (advertisement(NEW, target=BR, S=1), (HOP4, HOP6)),
        (solicitation(option=ICMPv6NDOptSrcLLAddr(lladdr=NEW)), (HOP4, NEW)),
    ],
    ids=range(9),
)
def test_a_changed_mac_is_followed_only_on_the_next_hops_word(frame, expected):
    lwaftr = Modelled(settings(resolve=True))
    lwaftr.slow_path.adopt_next_hops(mac(HOP4), mac(HOP6))
    lwaftr.send(frame)
    assert lwaftr.slow_path.next_hops == tuple(map(mac, expected))


def test_a_configured_mac_is_never_asked_for_or_replaced():
    lwaftr = Modelled()
    lwaftr.slow_path.adopt_next_hops(mac(NEW), None)
    lwaftr.send(arp(2, sender_mac=NEW), advertisement(NEW, S=1))
    assert lwaftr.slow_path.tick(0) == []
    assert lwaftr.slow_path.next_hops == (mac(HOP4), mac(HOP6))


def test_reconfiguring_forgets_only_the_next_hop_that_changed():
    lwaftr = Modelled(settings(resolve=True))
    lwaftr.send(arp(2), advertisement(HOP6, S=1))
    old = lwaftr.context.instance
    new = replace(old, ipv4=replace(old.ipv4, next_hop_ip=IPv4Address("203.0.113.3")))
    lwaftr.slow_path.reconfigure(lwaftr.settings, new, lwaftr.context.bindings, {})
    assert lwaftr.slow_path.next_hops == (None, mac(HOP6))
    assert [Ether(injection.frame).pdst for injection in lwaftr.slow_path.tick(1)] == ["203.0.113.3"]


def test_an_error_without_a_next_hop_is_counted():
    lwaftr = Modelled(settings(resolve=True))
    assert lwaftr.send(from_internet(udp_in(9000))) == []
    assert lwaftr.counters["drop-no-next-hop-packets"] == 1
