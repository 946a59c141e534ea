"""The four filters: what each one meets, and what it does not."""

import network as net
from harness import LwaftrTest, volume
from network import ALICE, BOB, CAROL, WHOLE, from_b4, from_internet, inbound, outbound
from scapy.layers.inet import TCP, UDP, IPOption_NOP

from lwaftr._domain import FilterSlot

NOTHING = "len < 0"


class FilterTest(LwaftrTest):
    def assert_passes_only(self, counter, down=(), up=(), denied_down=(), denied_up=()):
        """A case is a subscriber and a packet."""
        self.check(
            [from_internet(packet) for _, packet in (*down, *denied_down)],
            [from_b4(*case) for case in (*up, *denied_up)],
            to_internet=[self.decapsulated(packet) for _, packet in up],
            to_access=[self.encapsulated(*case) for case in down],
            counters={counter: len(denied_down) + len(denied_up), "out-ipv4": len(up), "out-ipv6": len(down)},
        )


class Ipv4Ingress(FilterTest):
    """It sees the packet as it came, without its tag, and no other direction."""

    def runTest(self):
        text = f"not udp dst port {BOB.port}\nnot tcp[tcpflags] & tcp-syn != 0\nnot ip[8] = 9\nnot len = 114"
        passed = [inbound(ALICE), inbound(ALICE, TCP(dport=ALICE.port, flags="A")), inbound(ALICE, ttl=10)]
        passed += [inbound(ALICE, size=96), inbound(ALICE, size=104)]
        denied = [inbound(BOB), inbound(BOB, options=[IPOption_NOP()] * 8), inbound(ALICE, ttl=9)]
        denied += [inbound(ALICE, TCP(dport=ALICE.port, flags="S")), inbound(ALICE, size=100)]
        for vlans in ((None, None), (4, 6)):
            self.configure(filters={"ipv4-ingress": text}, vlans=vlans)
            self.assert_passes_only(
                "drop-ingress-filter-ipv4",
                down=[(ALICE, packet) for packet in passed],
                up=[(ALICE, outbound(ALICE, ttl=9))],
                denied_down=[(None, packet) for packet in denied],
            )


class Ipv4Egress(FilterTest):
    """It sees the frame as it leaves: new MACs, lower TTL, and no tunnel in its length."""

    def runTest(self):
        text = f"ether dst {net.ROUTER4_MAC} and not (src host {WHOLE.ipv4} or ip[8] = 9 or len = 114)"
        denied = [
            (ALICE, outbound(ALICE, ttl=10)),
            (ALICE, outbound(ALICE, size=100)),
            (WHOLE, outbound(WHOLE)),
        ]
        for vlans in ((None, None), (4, 6)):
            self.configure(filters={"ipv4-egress": text}, vlans=vlans)
            self.assert_passes_only(
                "drop-egress-filter-ipv4",
                down=[(ALICE, inbound(ALICE, ttl=10))],
                up=[(ALICE, outbound(ALICE, ttl=9)), (ALICE, outbound(ALICE, size=60))],
                denied_up=denied,
            )


class Ipv6Ingress(FilterTest):
    """It sees the outer packet, in which there is no UDP."""

    def runTest(self):
        text = f"ip6 proto 4 and not udp and not src host {BOB.b4} and not dst host {CAROL.br}"
        for vlans in ((None, None), (4, 6)):
            self.configure(filters={"ipv6-ingress": text}, vlans=vlans)
            self.assert_passes_only(
                "drop-ingress-filter-ipv6",
                down=[(BOB, inbound(BOB))],
                up=[(ALICE, outbound(ALICE))],
                denied_up=[(BOB, outbound(BOB)), (CAROL, outbound(CAROL))],
            )


class Ipv6Egress(FilterTest):
    def runTest(self):
        text = "ip6 proto 4 and ip6[7] = 255 and not dst net 2001:db8:3::/48 and not len = 154"
        for vlans in ((None, None), (4, 6)):
            self.configure(filters={"ipv6-egress": text}, vlans=vlans)
            self.assert_passes_only(
                "drop-egress-filter-ipv6",
                down=[(ALICE, inbound(ALICE)), (ALICE, inbound(ALICE, size=140))],
                up=[(CAROL, outbound(CAROL))],
                denied_down=[(CAROL, inbound(CAROL)), (ALICE, inbound(ALICE, size=100))],
            )


class Hits(FilterTest):
    """Each row counts its own, and a new filter starts from zero."""

    def runTest(self):
        for first, second in ((ALICE, BOB), (BOB, CAROL), (CAROL, ALICE)):
            text = f"not udp dst port {first.port} and not udp dst port {second.port}"
            self.configure(filters={"ipv4-ingress": text})
            self.assertFalse(any(self.testbed.filter_hits(FilterSlot.IPV4_INGRESS)))
            frames = [from_internet(inbound(who)) for who in [first] * 2 + [second] * 3]
            self.check(frames, counters=volume("drop-ingress-filter-ipv4", frames))
            self.assertEqual(sorted(filter(None, self.testbed.filter_hits(FilterSlot.IPV4_INGRESS))), [2, 3])


class HitsOfAllFour(FilterTest):
    def runTest(self):
        self.configure(filters=dict.fromkeys(FilterSlot, "not len = 99 and not len = 139"))
        self.check(
            [from_internet(inbound(ALICE, size=size)) for size in [85] + [99 - 54] * 2],
            [from_b4(ALICE, outbound(ALICE, size=size)) for size in [85] * 3 + [125] * 4],
            counters={"drop-ingress-filter-ipv4": 1, "drop-egress-filter-ipv6": 2}
            | {"drop-ingress-filter-ipv6": 3, "drop-egress-filter-ipv4": 4},
        )
        for slot, denied in zip(FilterSlot, (1, 4, 3, 2), strict=True):
            self.assertIn(denied, self.testbed.filter_hits(slot), slot)


class HairpinsMeetNeitherIpv4Filter(LwaftrTest):
    def runTest(self):
        closed = {"ipv4-ingress": NOTHING, "ipv4-egress": NOTHING}
        self.configure(
            filters=closed
            | {"ipv6-ingress": f"not src host {CAROL.b4}", "ipv6-egress": f"not dst host {WHOLE.b4}"}
        )
        pairs = [(ALICE, BOB), (CAROL, BOB), (ALICE, WHOLE)]
        self.check(
            access=[from_b4(sender, net.udp(sender, receiver)) for sender, receiver in pairs],
            to_access=[self.encapsulated(BOB, net.udp(ALICE, BOB))],
            counters={"hairpin-ipv4": 2, "drop-ingress-filter-ipv6": 1, "drop-egress-filter-ipv6": 1},
        )


class IngressSeesArpAndNdp(LwaftrTest):
    def runTest(self):
        self.configure(filters={"ipv4-ingress": "ip", "ipv6-ingress": "not icmp6"})
        self.check(
            [net.arp_request(net.OWN4)],
            [net.solicitation(net.OWN6)],
            counters={"drop-ingress-filter-ipv4": 1, "drop-ingress-filter-ipv6": 1, "punt-neighbour": 0},
        )


class EgressSeesOwnFrames(LwaftrTest):
    def runTest(self):
        unbound, spoofed = inbound(net.UNBOUND_PORT), from_b4(BOB, outbound(ALICE))
        frames = [net.arp_request(net.OWN4), from_internet(unbound)], [net.solicitation(net.OWN6), spoofed]
        counters = {"drop-egress-filter-ipv4": 1, "drop-egress-filter-ipv6": 1}
        counters |= {"drop-no-dest-softwire-ipv4": 1, "drop-no-source-softwire-ipv6": 1}
        self.configure(filters={"ipv4-egress": "not icmp", "ipv6-egress": "not (icmp6 and ip6[40] = 1)"})
        answers = {"to_internet": [net.arp_reply(net.OWN4)], "to_access": [net.advertisement(net.OWN6)]}
        self.check(*frames, **answers, counters=counters)
        self.configure(filters={"ipv4-egress": "not arp", "ipv6-egress": "not (icmp6 and ip6[40] = 136)"})
        errors = [net.to_internet(net.icmp_error(unbound, 3, 1))], [self.policy_failure(spoofed)]
        self.check(*frames, to_internet=errors[0], to_access=errors[1], counters=counters)


class ReassembledIsFilteredWhole(LwaftrTest):
    """No fragment would pass these filters alone."""

    def runTest(self):
        self.configure(
            filters={
                "ipv4-ingress": f"udp dst port {ALICE.port} and len > 1000",
                "ipv6-ingress": "len > 1000",
            }
        )
        down, up = inbound(ALICE, size=1200), outbound(ALICE, size=1200)
        refused = [inbound(BOB, size=1200), inbound(BOB, size=12000)]
        pieces = [piece for packet in (down, *refused) for piece in net.ipv4_fragments(packet, 800)]
        self.check(
            [from_internet(piece) for piece in pieces],
            net.ipv6_fragments(from_b4(ALICE, up), 800),
            to_internet=[self.decapsulated(up)],
            to_access=[self.encapsulated(ALICE, down)],
            counters={"in-ipv4-frag-reassembled": 3, "drop-ingress-filter-ipv4": 2},
        )


class FragmentedIsFilteredBefore(LwaftrTest):
    def runTest(self):
        self.configure(
            ipv4={"mtu": 576}, filters={"ipv4-egress": f"udp src port {ALICE.port} and len > 1000"}
        )
        packet = outbound(ALICE, size=1200)
        self.check(
            access=[from_b4(ALICE, packet), from_b4(BOB, outbound(BOB, size=1200))],
            to_internet=[net.to_internet(piece) for piece in net.ipv4_fragments(net.aged(packet), 552)],
            counters={"out-ipv4-frag": 3, "drop-egress-filter-ipv4": 1},
        )


class TruncatedIsDroppedFirst(LwaftrTest):
    def runTest(self):
        self.configure(filters={"ipv4-ingress": NOTHING})
        self.assert_drops("drop-malformed-ipv4", internet=[bytes(from_internet(inbound(ALICE)))[:36]])


class Deeper(FilterTest):
    """The first bytes of UDP's data, and a port inside the tunnel. A frame that ends before them fails."""

    def runTest(self):
        def with_data(data):
            return outbound(ALICE, UDP(sport=ALICE.port, dport=net.HOST_PORT) / data)

        self.configure(filters={"ipv4-egress": "not udp[8] & 7 = 7"})
        denied = [(ALICE, with_data(data)) for data in (b"\x17", b"\x07 and more", b"")]
        passed = [(ALICE, with_data(data)) for data in (b"\x16", b"\x06 and more")]
        self.assert_passes_only("drop-egress-filter-ipv4", up=passed, denied_up=denied)

        self.configure(filters={"ipv6-egress": f"not ip6[62:2] = {BOB.port}"})
        down, denied = [(ALICE, inbound(ALICE))], [(None, inbound(BOB))]
        self.assert_passes_only("drop-egress-filter-ipv6", down=down, denied_down=denied)
