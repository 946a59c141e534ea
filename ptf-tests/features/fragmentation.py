"""What is too long for an MTU leaves in fragments, each with the largest multiple of 8 that fits."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, from_b4, from_internet, inbound, ipv4_fragments, ipv6_fragments, outbound


class OfTheTunnelPacket(LwaftrTest):
    """Each packet has an identification of its own."""

    def runTest(self):
        packets = [inbound(ALICE, size=size) for size in (1461, 4000)]
        for preset, vlans in (("snabb", (None, None)), ("rfc", (4, 6))):
            self.configure(preset=preset, vlans=vlans)
            seen = self.exchange([from_internet(packet) for packet in packets])
            wanted = []
            for packet, chosen in zip(packets, net.fragment_identifications(seen.access), strict=True):
                wanted += ipv6_fragments(self.encapsulated(ALICE, packet), 1448, chosen)
            self.assert_frames(seen, to_access=wanted)
            self.assert_counters(seen, {"punt-fragment-ipv6": 2, "out-ipv6": 2, "out-ipv6-frag": 5})


class OfAHairpin(LwaftrTest):
    def runTest(self):
        packet = net.udp(ALICE, BOB, size=2000)
        seen = self.exchange(access=[from_b4(ALICE, packet)])
        (chosen,) = net.fragment_identifications(seen.access)
        self.assert_frames(seen, to_access=ipv6_fragments(self.encapsulated(BOB, packet), 1448, chosen))
        self.assert_counters(seen, {"hairpin-ipv4": 1, "out-ipv6-frag": 2})


class Ipv4Test(LwaftrTest):
    def assert_splits(self, packet, count):
        self.configure(ipv4={"mtu": 576})
        pieces = ipv4_fragments(self.decapsulated(packet).payload, 552)
        self.check(
            access=[from_b4(ALICE, packet)],
            to_internet=[net.to_internet(piece) for piece in pieces],
            counters={"punt-fragment-ipv4": 1, "out-ipv4": 1, "out-ipv4-frag": count},
        )


class OfIpv4(Ipv4Test):
    """The identification is kept, even 0."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_splits(outbound(ALICE, size=577, id=0), 2)
            self.assert_splits(outbound(ALICE, size=1460, id=0xBEEF), 3)


class OfAnIpv4Fragment(Ipv4Test):
    """The base offset is kept, and so is the flag that more will follow."""

    def runTest(self):
        for piece in ipv4_fragments(outbound(ALICE, size=3620), 1200):
            self.assert_splits(piece, 3)
