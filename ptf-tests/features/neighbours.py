"""ARP and neighbour discovery: answering for the lwAFTR, and finding its next hops."""

import network as net
from harness import LwaftrTest
from network import ALICE, OWN4, OWN4_MAC, OWN6, OWN6_MAC, ROUTER4, ROUTER6, changed, inbound, outbound
from scapy.layers.inet6 import ICMPv6MLDMultAddrRec, ICMPv6MLReport2, IPv6, IPv6ExtHdrHopByHop, RouterAlert
from scapy.layers.l2 import Ether

DOWN, UP = net.from_internet(inbound(ALICE)), net.from_b4(ALICE, outbound(ALICE))
FIRST_MACS, SECOND_MACS = (
    ("02:00:00:00:0a:04", "02:00:00:00:0a:06"),
    ("02:00:00:00:0b:04", "02:00:00:00:0b:06"),
)


class AnswersGoToTheAsker(LwaftrTest):
    def runTest(self):
        asker4, asker6 = ({"asker": ip, "mac": net.STRANGE_MAC} for ip in ("192.0.2.9", "fe80::9"))
        for _ in self.under_both_presets():
            self.check(
                [net.arp_request(address, **asker4) for address in (OWN4, "192.0.2.2", ALICE.ipv4)],
                [net.solicitation(address, **asker6) for address in (OWN6, ALICE.b4)],
                to_internet=[net.arp_reply(OWN4, **asker4)],
                to_access=[net.advertisement(OWN6, **asker6, O=self.is_rfc)],
                counters={"punt-neighbour": 5, "out-arp-reply": 1, "out-ndp-na": 1},
            )


class ProxyArp(LwaftrTest):
    def runTest(self):
        self.configure(proxy_arp=True)
        self.check(
            [net.arp_request(ALICE.ipv4), net.arp_request(net.UNBOUND_ADDRESS.ipv4)],
            to_internet=[net.arp_reply(ALICE.ipv4)],
            counters={"in-arp-request": 2, "out-arp-reply": 1},
        )


class SolicitationFromAfar(LwaftrTest):
    def runTest(self):
        self.assert_drops("drop-unknown-protocol-icmpv6", access=[net.solicitation(OWN6, hop_limit=254)])


class NextHopTest(LwaftrTest):
    def assert_asks_after(self, seconds):
        self.testbed.advance(seconds)
        self.check(
            to_internet=[net.arp_request(ROUTER4, OWN4, OWN4_MAC)],
            to_access=[net.solicitation(ROUTER6, OWN6, OWN6_MAC)],
            counters={"out-arp-request": 1, "out-ndp-ns": 1},
        )

    def start_resolving(self):
        self.configure()
        self.configure(resolve=True)
        self.assert_asks_after(0)

    def answer(self, macs, addresses=(ROUTER4, ROUTER6), **flags):
        self.check(
            [net.arp_reply(addresses[0], macs[0], OWN4, OWN4_MAC)],
            [net.advertisement(addresses[1], macs[1], OWN6, OWN6_MAC, **flags)],
            counters={"in-arp-reply": 1, "in-ndp-na": 1},
        )

    def assert_forwards_to(self, macs):
        self.check(
            [DOWN],
            [UP],
            to_internet=[changed(self.decapsulated(outbound(ALICE)), dst=macs[0])],
            to_access=[changed(self.encapsulated(ALICE, inbound(ALICE)), dst=macs[1])],
            counters={"out-ipv4": 1, "out-ipv6": 1},
        )


class Resolution(NextHopTest):
    """Nothing is forwarded until the next hops themselves have answered."""

    def runTest(self):
        self.start_resolving()
        self.answer(SECOND_MACS, ("192.0.2.9", "2001:db8:ffff::9"))
        self.assert_drops("drop-no-next-hop", internet=[DOWN], access=[UP])
        self.assert_asks_after(3)
        self.answer(FIRST_MACS)
        self.assert_forwards_to(FIRST_MACS)


class RefreshFindsAChangedMac(NextHopTest):
    """The old MAC serves until there is an answer."""

    def runTest(self):
        self.start_resolving()
        self.answer(FIRST_MACS)
        self.assert_asks_after(60)
        self.assert_forwards_to(FIRST_MACS)
        self.answer(SECOND_MACS)
        self.assert_forwards_to(SECOND_MACS)


class AnnouncedChangeIsFollowed(NextHopTest):
    def runTest(self):
        self.start_resolving()
        self.answer(FIRST_MACS)
        self.check(
            [net.arp_request(ROUTER4, ROUTER4, SECOND_MACS[0])],
            [net.advertisement(ROUTER6, SECOND_MACS[1], "ff02::1", "33:33:00:00:00:01", S=0, O=1)],
            counters={"in-arp-request": 1, "in-ndp-na": 1},
        )
        self.assert_forwards_to(SECOND_MACS)


class OverrideIsHonouredByPreset(NextHopTest):
    def runTest(self):
        for _ in self.under_both_presets():
            self.configure(resolve=False)
            self.start_resolving()
            self.answer(FIRST_MACS)
            self.answer((FIRST_MACS[0], SECOND_MACS[1]), O=0)
            self.assert_forwards_to(FIRST_MACS if self.is_rfc else (FIRST_MACS[0], SECOND_MACS[1]))


class TheStartIsAnnounced(LwaftrTest):
    """By a gratuitous ARP, an advertisement, and a report of the groups that solicitations go to."""

    def runTest(self):
        self.configure(preset="snabb")
        self.configure(announce=True)
        report = Ether(src=OWN6_MAC, dst="33:33:00:00:00:16")
        report /= IPv6(src="fe80::ff:fe00:601", dst="ff02::16", hlim=1) / IPv6ExtHdrHopByHop(
            options=[RouterAlert()]
        )
        report /= ICMPv6MLReport2(records=[ICMPv6MLDMultAddrRec(rtype=4, dst="ff02::1:ff00:1")])
        self.check(
            to_internet=[net.arp_request(OWN4, OWN4, OWN4_MAC)],
            to_access=[net.advertisement(OWN6, OWN6_MAC, "ff02::1", "33:33:00:00:00:01", S=0), report],
            counters={"out-arp-request": 1, "out-ndp-na": 1, "out-mld-report": 1},
        )


class ConfiguredMacStays(NextHopTest):
    def runTest(self):
        self.answer(FIRST_MACS, O=1)
        self.assert_forwards_to((net.ROUTER4_MAC, net.ROUTER6_MAC))
