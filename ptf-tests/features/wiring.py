"""Two ports or one, with VLAN tags or without."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, UNBOUND_PORT, from_b4, from_internet, inbound, outbound, tagged


class WiringTest(LwaftrTest):
    def assert_serves(self):
        """The fast path, hairpins and the slow path's own frames all take the right port and tag."""
        self.assert_encapsulates(ALICE)
        self.assert_decapsulates(ALICE)
        self.assert_unreachable(UNBOUND_PORT)
        self.assert_refuses_source(UNBOUND_PORT)
        turning = net.udp(ALICE, BOB)
        self.check(
            [net.arp_request(net.OWN4)],
            [net.solicitation(net.OWN6), from_b4(ALICE, turning)],
            to_internet=[net.arp_reply(net.OWN4)],
            to_access=[net.advertisement(net.OWN6), self.encapsulated(BOB, turning)],
            counters={"out-arp-reply": 1, "out-ndp-na": 1, "hairpin-ipv4": 1},
        )

    def assert_refuses_tags(self, ipv4_tags, ipv6_tags):
        self.assert_drops(
            "drop-wrong-vlan",
            internet=[tagged(from_internet(inbound(ALICE)), vlan) for vlan in ipv4_tags],
            access=[tagged(from_b4(ALICE, outbound(ALICE)), vlan) for vlan in ipv6_tags],
            as_given=True,
        )


class TwoPortsUntagged(WiringTest):
    def runTest(self):
        self.assert_serves()
        self.assert_refuses_tags([4, 4094], [6, 4094])


class TwoPortsTagged(WiringTest):
    def runTest(self):
        self.configure(vlans=(4, 4094))
        self.assert_serves()
        self.assert_refuses_tags([None, 0, 5, 4094], [None, 0, 4, 2046])


class OneSideTagged(WiringTest):
    def runTest(self):
        for vlans in ((44, None), (None, 66)):
            self.configure(vlans=vlans)
            self.assert_serves()


class PriorityIsNotPartOfTheVlan(LwaftrTest):
    def runTest(self):
        self.configure(vlans=(4, 6))
        self.check(
            [tagged(from_internet(inbound(ALICE)), 4, priority=5)],
            [tagged(from_b4(ALICE, outbound(ALICE)), 6, priority=7)],
            to_internet=[self.decapsulated(outbound(ALICE))],
            to_access=[self.encapsulated(ALICE, inbound(ALICE))],
            counters={"out-ipv4": 1, "out-ipv6": 1},
            as_given=True,
        )


class PriorityAloneIsNoTag(LwaftrTest):
    def runTest(self):
        for on_a_stick in (False, True):
            self.configure(on_a_stick=on_a_stick)
            down, up = from_internet(inbound(ALICE)), from_b4(ALICE, outbound(ALICE))
            self.check(
                [tagged(frame, 0, priority=5) for frame in (down, net.arp_request(net.OWN4))],
                [tagged(up, 0, priority=7)],
                to_internet=[self.decapsulated(outbound(ALICE)), net.arp_reply(net.OWN4)],
                to_access=[self.encapsulated(ALICE, inbound(ALICE))],
                counters={"in-ipv6-bytes": len(up), "out-ipv4": 1, "out-ipv6": 1},
                as_given=True,
            )


class OnAStick(WiringTest):
    def runTest(self):
        self.configure(on_a_stick=True)
        self.assert_serves()
        self.assert_refuses_tags([4], [6])


class OnAStickTagged(WiringTest):
    def runTest(self):
        self.configure(on_a_stick=True, vlans=(4, 6))
        self.assert_serves()
        self.assert_refuses_tags([None, 5], [None, 5])
        misplaced = tagged(from_internet(inbound(ALICE)), 6)
        self.assert_drops("drop-misplaced-not-ipv6", internet=[misplaced], as_given=True)
        misplaced = tagged(from_b4(ALICE, outbound(ALICE)), 4)
        self.assert_drops("drop-misplaced-not-ipv4", access=[misplaced], as_given=True)


class OnAStickWithOneVlan(WiringTest):
    def runTest(self):
        self.configure(on_a_stick=True, vlans=(7, 7))
        self.assert_serves()
