"""IPv4 from the Internet goes into its subscriber's tunnel."""

from harness import LwaftrTest
from network import ALICE, SUBSCRIBERS, UNBOUND_ADDRESS, UNBOUND_PORT, WHOLE, filler, inbound
from scapy.layers.inet import TCP


class EverySubscriber(LwaftrTest):
    """Each gets its own B4 and BR address."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_encapsulates(*SUBSCRIBERS)


class HeaderFields(LwaftrTest):
    """TOS becomes the traffic class, TTL falls by one, and the rest is untouched."""

    def runTest(self):
        packets = [inbound(ALICE, tos=tos) for tos in (0x01, 0x0F, 0xB8, 0xF0, 0xFF)]
        packets += [inbound(ALICE, ttl=ttl) for ttl in (2, 128, 255)]
        packets += [inbound(ALICE, flags="DF", id=0xFFFF), inbound(ALICE, TCP(dport=ALICE.port) / filler(9))]
        for _ in self.under_both_presets():
            self.assert_encapsulates(*((ALICE, packet) for packet in packets))


class ChecksumCarries(LwaftrTest):
    """The header checksum stays right where lowering the TTL wraps it round."""

    def runTest(self):
        base = int.from_bytes(bytes(inbound(WHOLE, id=0))[10:12])
        identifications = [(base - checksum) % 0xFFFF for checksum in (0, 1, 0xFEFE, 0xFEFF, 0xFF00, 0xFFFE)]
        self.assert_encapsulates(*((WHOLE, inbound(WHOLE, id=each)) for each in identifications))


class Sizes(LwaftrTest):
    """From a bare UDP header to a jumbo frame."""

    def runTest(self):
        self.assert_encapsulates(*((WHOLE, inbound(WHOLE, size=size)) for size in (28, 29, 576, 1460)))
        self.configure(ipv4={"mtu": 9000}, ipv6={"mtu": 9040})
        self.assert_encapsulates((WHOLE, inbound(WHOLE, size=9000, flags="DF")))


class NoSoftwire(LwaftrTest):
    """An unbound port or address is answered with 3/1."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_unreachable(UNBOUND_PORT, UNBOUND_ADDRESS)
