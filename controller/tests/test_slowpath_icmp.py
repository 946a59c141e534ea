"""The lwAFTR's own ICMP, and the errors that it passes on."""

import pytest
from scapy.layers import inet6
from scapy.layers.inet import ICMP, IP, IPerror, fragment
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from slowpath_support import (
    ALICE,
    BOB,
    BR,
    CAROL,
    HOP4,
    HOP6,
    MAC4,
    MAC6,
    OTHER_BR,
    OWN4,
    OWN6,
    ROUTER6,
    SERVER,
    SHARED,
    WHOLE,
    Modelled,
    from_access,
    from_b4,
    from_internet,
    payload,
    settings,
    udp_in,
    udp_out,
)

from lwaftr._domain import Policy


def error(about, to=SERVER, ttl=255, **icmp):
    return IP(src=OWN4, dst=to, id=0, ttl=ttl) / ICMP(**icmp) / bytes(about)[:548]


def to_internet(packet):
    return [bytes(Ether(src=MAC4, dst=HOP4) / packet)]


def tunnel_error(message, inner, b4=ALICE, br=BR, to=BR):
    return from_access(IPv6(src=ROUTER6, dst=to) / message / bytes(IPv6(src=br, dst=b4) / inner)[:1232])


def test_no_softwire_quotes_the_packet_without_its_padding():
    packet = udp_in(9000, size=1)
    sent = Modelled().send_bytes(from_internet(packet) + bytes(17))
    assert sent == to_internet(error(packet, type=3, code=1))


def test_expiry_and_too_big_quote_the_packet_after_the_decrement():
    lwaftr = Modelled()
    assert lwaftr.send_bytes(from_internet(udp_in(ttl=1))) == to_internet(error(udp_in(ttl=0), type=11))
    expected = error(udp_in(size=1433, flags="DF", ttl=63), type=3, code=4, nexthopmtu=1460)
    assert lwaftr.send_bytes(from_internet(udp_in(size=1433, flags="DF"))) == to_internet(expected)


@pytest.mark.parametrize(("preset", "ttl"), [("rfc", 63), ("snabb", 64)])
def test_too_big_for_ipv4_goes_back_through_the_senders_tunnel(preset, ttl):
    (sent,) = Modelled(settings(preset)).send(from_b4(BOB, udp_out(2500, 1433, flags="DF")))
    quoted = udp_out(2500, 1433, flags="DF", ttl=ttl)
    assert sent[IPv6].dst == BOB
    assert bytes(sent[IP]) == bytes(error(quoted, SHARED, 254, type=3, code=4, nexthopmtu=1460))


def test_an_expired_ping_is_reported_to_the_owner_of_its_identifier():
    (sent,) = Modelled().send(from_b4(ALICE, IP(src=SHARED, dst=SERVER, ttl=1) / ICMP(id=1500)))
    assert (sent[IPv6].dst, sent[ICMP].type) == (ALICE, 11)


@pytest.mark.parametrize(("port", "source"), [(2500, BR), (9000, OTHER_BR)])
def test_a_failed_source_check_is_reported_from_the_right_address(port, source):
    frame = from_b4(ALICE, udp_out(port, 1400), OTHER_BR)
    report = IPv6(src=source, dst=ALICE, hlim=255) / inet6.ICMPv6DestUnreach(code=5) / frame[14 : 14 + 1232]
    assert Modelled().send_bytes(frame) == [bytes(Ether(src=MAC6, dst=HOP6) / report)]


@pytest.mark.parametrize(
    "frame",
    [
        *(
            from_internet(udp_in(9000, src=src))
            for src in ("0.0.0.0", "127.0.0.1", "224.0.0.1", "255.255.255.255")
        ),
        *(from_internet(udp_in(dst=dst)) for dst in ("224.0.0.5", "255.255.255.255")),
        from_internet(IP(src=SERVER, dst=SHARED, ttl=1) / ICMP(type=3) / udp_out()),
        from_b4(CAROL, udp_out(src=WHOLE, ttl=1, frag=10)),
        from_b4(CAROL, IP(src=SHARED, dst=SERVER) / ICMP(type=3) / udp_in()),
        from_b4("ff02::1", udp_out()),
        from_b4("::", udp_out()),
        from_b4(CAROL, udp_out(src="0.0.0.0", dst="255.255.255.255")),
        from_b4(CAROL, udp_out(dst="224.0.0.5")),
        from_b4(CAROL, udp_out(src="224.0.0.5")),
        from_b4(CAROL, udp_out(), "ff02::1"),
        tunnel_error(inet6.ICMPv6DestUnreach(), IP(src=SERVER, dst=WHOLE) / ICMP(type=3) / udp_out(), CAROL),
    ],
    ids=range(16),
)
def test_no_error_is_about_an_error_a_later_fragment_or_a_group(frame):
    assert Modelled().send(frame) == []


def test_each_side_has_its_own_rate_limit():
    lwaftr = Modelled(settings(ipv4=Policy(1460, error_packets=3), ipv6=Policy(1500, error_packets=2)))
    frames = [from_internet(udp_in(9000)), from_b4(BOB, udp_out())] * 5
    assert len(lwaftr.send(*frames)) == 5
    assert lwaftr.counters["drop-over-rate-limit-icmpv4-packets"] == 2
    assert lwaftr.counters["drop-over-rate-limit-icmpv6-packets"] == 3
    lwaftr.wait(1.9)
    assert lwaftr.send(*frames) == []
    lwaftr.wait(0.1)
    assert len(lwaftr.send(*frames)) == 5


@pytest.mark.parametrize(
    ("quoted", "address", "owners"),
    [
        (udp_out(2500), SHARED, [BOB]),
        (IP(src=SHARED, dst=SERVER) / ICMP(id=1500), SHARED, [ALICE]),
        (IP(src=SHARED, dst=SERVER, options=b"\x01" * 8) / udp_out(2500).payload, SHARED, [BOB]),
        (udp_out(1500, src=WHOLE), SHARED, []),
        (udp_out(1500, frag=3), SHARED, []),
        (bytes(udp_out(1500))[:22], SHARED, []),
        (IP(src=SHARED, dst=SERVER, proto=47) / bytes(udp_out(1500).payload), SHARED, []),
        (IP(src=WHOLE, dst=SERVER, proto=47) / bytes(8), WHOLE, [CAROL]),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("preset", ["rfc", "snabb"])
def test_an_inbound_error_goes_to_whoever_sent_the_quoted_packet(preset, quoted, address, owners):
    sent = Modelled(settings(preset)).send(
        from_internet(IP(src=SERVER, dst=address) / ICMP(type=11) / quoted)
    )
    assert [frame[IPv6].dst for frame in sent] == owners


@pytest.mark.parametrize(("quoted", "count"), [(udp_in(1500), 1), (udp_in(2500), 0), (udp_in(dst=WHOLE), 0)])
def test_a_b4_may_send_errors_only_about_its_own_ports(quoted, count):
    frame = from_b4(ALICE, IP(src=SHARED, dst=SERVER) / ICMP(type=3, code=3) / quoted)
    assert len(Modelled().send(frame)) == count


def test_an_error_between_subscribers_is_checked_at_both_ends():
    quoted = udp_out(2500, dst=SHARED, dport=1500)
    (sent,) = Modelled().send(from_b4(ALICE, IP(src=SHARED, dst=SHARED) / ICMP(type=3, code=3) / quoted))
    assert sent[IPv6].dst == BOB


def test_snabb_drops_icmp_with_a_wrong_checksum_but_not_for_its_padding():
    lwaftr = Modelled(settings("snabb"))
    assert lwaftr.send(from_internet(IP(src=SERVER, dst=WHOLE) / ICMP(chksum=1))) == []
    assert lwaftr.counters["drop-bad-checksum-icmpv4-packets"] == 1
    assert len(lwaftr.send(from_internet(IP(src=SERVER, dst=WHOLE) / ICMP()) + b"padding")) == 1


@pytest.mark.parametrize(
    ("message", "relayed"),
    [
        (inet6.ICMPv6DestUnreach(code=3), {"code": 1}),
        (inet6.ICMPv6TimeExceeded(), {"code": 1}),
        (inet6.ICMPv6ParamProblem(code=1), {"code": 1}),
        (inet6.ICMPv6PacketTooBig(mtu=777), {"code": 4, "nexthopmtu": 737}),
        (inet6.ICMPv6PacketTooBig(mtu=5), {"code": 4, "nexthopmtu": 68}),
        (inet6.ICMPv6PacketTooBig(mtu=1 << 20), {"code": 4, "nexthopmtu": 65535}),
    ],
)
def test_an_error_about_the_tunnel_becomes_icmpv4(message, relayed):
    packet = udp_in(size=1400, flags="DF")
    assert Modelled().send_bytes(tunnel_error(message, packet)) == to_internet(
        error(packet, type=3, **relayed)
    )


@pytest.mark.parametrize(("preset", "count"), [("rfc", 0), ("snabb", 1)])
def test_too_big_is_relayed_without_dont_fragment_only_as_snabb_does(preset, count):
    lwaftr = Modelled(settings(preset))
    assert len(lwaftr.send(tunnel_error(inet6.ICMPv6PacketTooBig(mtu=1300), udp_in(size=1400)))) == count
    assert lwaftr.counters["drop-too-big-but-may-fragment-icmpv6-packets"] == 1 - count


def test_an_error_about_our_first_fragment_is_relayed():
    inner = inet6.IPv6ExtHdrFragment(m=1) / udp_in()
    (sent,) = Modelled().send(tunnel_error(inet6.ICMPv6DestUnreach(), inner))
    assert sent[IPerror].dst == SHARED


@pytest.mark.parametrize(
    ("message", "ends", "counter"),
    [
        (inet6.ICMPv6DestUnreach(cksum=1), {}, "drop-bad-checksum-icmpv6"),
        (inet6.ICMPv6DestUnreach(), {"b4": BOB}, "drop-no-softwire-icmpv6"),
        (inet6.ICMPv6DestUnreach(), {"br": OTHER_BR, "to": OTHER_BR}, "drop-no-softwire-icmpv6"),
        (inet6.ICMPv6DestUnreach(), {"to": OWN6}, "drop-no-softwire-icmpv6"),
        (inet6.ICMPv6TimeExceeded(code=1), {}, "drop-over-time-but-not-hop-limit-icmpv6"),
        (inet6.ICMPv6PacketTooBig(code=1), {}, "drop-too-big-type-but-not-code-icmpv6"),
        (inet6.ICMPv6DestUnreach(type=100), {}, "drop-unknown-protocol-icmpv6"),
    ],
)
def test_a_doubtful_error_about_the_tunnel_is_counted_and_not_relayed(message, ends, counter):
    lwaftr = Modelled()
    assert lwaftr.send(tunnel_error(message, udp_in(), **ends)) == []
    assert lwaftr.counters[f"{counter}-packets"] == lwaftr.counters["drop-all-ipv6-iface-packets"] == 1


@pytest.mark.parametrize("data", [b"", b"odd", payload(1000)], ids=len)
def test_pings_are_answered_whatever_the_icmp_policy(data):
    closed = {"allow_incoming_icmp": False}
    lwaftr = Modelled(settings(ipv4=Policy(1460, **closed), ipv6=Policy(1500, **closed)))
    sent = lwaftr.send_bytes(from_internet(IP(src=SERVER, dst=OWN4, id=77, ttl=3) / ICMP() / data))
    assert sent == to_internet(IP(src=OWN4, dst=SERVER, id=77, ttl=64) / ICMP(type=0) / data)
    for own in (OWN6, BR):
        sent = lwaftr.send_bytes(
            from_access(IPv6(src=ALICE, dst=own, hlim=3) / inet6.ICMPv6EchoRequest(data=data))
        )
        reply = IPv6(src=own, dst=ALICE, hlim=64) / inet6.ICMPv6EchoReply(data=data)
        assert sent == [bytes(Ether(src=MAC6, dst=HOP6) / reply)]


@pytest.mark.parametrize("preset", ["rfc", "snabb"])
@pytest.mark.parametrize("size", [8, 3000, 20_000])
def test_a_subscribers_ping_is_answered_through_its_tunnel(preset, size):
    lwaftr = Modelled(settings(preset, hairpinning=False))
    parts = fragment(IP(src=SHARED, dst=OWN4, id=7) / ICMP(id=2500) / payload(size), 1400)
    sent = lwaftr.send(*(from_b4(BOB, part) for part in parts))
    reply = IP(src=OWN4, dst=SHARED, id=7, ttl=63) / ICMP(type=0, id=2500) / payload(size)
    assert b"".join(bytes(frame)[54 if size == 8 else 62 :] for frame in sent) == bytes(reply)
    assert {frame[IPv6].dst for frame in sent} == {BOB}
    (refusal,) = lwaftr.send(*(from_b4(ALICE, part) for part in parts))
    assert (refusal[IPv6].dst, refusal.code) == (ALICE, 5)


def test_a_damaged_ping_or_one_for_another_host_is_not_answered():
    assert not Modelled().send(
        from_internet(IP(src=SERVER, dst=OWN4) / ICMP(chksum=1)),
        from_access(IPv6(src=ALICE, dst=OWN6) / inet6.ICMPv6EchoRequest(cksum=1)),
        from_access(IPv6(src=ALICE, dst=BOB) / inet6.ICMPv6EchoRequest()),
    )
