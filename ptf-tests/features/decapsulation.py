"""IPv4 from a B4 comes out of its tunnel."""

from harness import LwaftrTest
from network import ALICE, SUBSCRIBERS, WHOLE, filler, from_b4, outbound
from scapy.layers.inet import TCP


class EverySubscriber(LwaftrTest):
    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_decapsulates(
                *SUBSCRIBERS, (ALICE, outbound(ALICE, TCP(sport=ALICE.port) / filler(9)))
            )


class OuterFieldsAreDiscarded(LwaftrTest):
    """Neither DSCP, flow label nor hop limit reaches the inner packet."""

    def runTest(self):
        packet = outbound(ALICE, tos=0x28, flags="DF")
        frames = [from_b4(ALICE, packet, **field) for field in ({"tc": 0xB8}, {"fl": 0xFFFFF}, {"hlim": 1})]
        for _ in self.under_both_presets():
            self.check(access=frames, to_internet=[self.decapsulated(packet)] * 3, counters={"out-ipv4": 3})


class Sizes(LwaftrTest):
    """From a bare UDP header to a jumbo frame."""

    def runTest(self):
        self.assert_decapsulates(*((WHOLE, outbound(WHOLE, size=size)) for size in (28, 29, 576, 1460)))
        self.configure(ipv4={"mtu": 9000}, ipv6={"mtu": 9040})
        self.assert_decapsulates((WHOLE, outbound(WHOLE, size=9000, flags="DF")))
