"""An ICMPv4 error that passes through belongs to whoever holds the port that it quotes."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, UNBOUND_PORT, WHOLE, from_b4, from_internet, inbound, outbound, ping
from scapy.layers.inet import ICMP, IP
from scapy.packet import Raw

KINDS = ((3, 3), (3, 4), (11, 0), (12, 0))
UNMATCHED = "drop-no-dest-softwire-ipv4", "drop-in-by-rfc7596-icmpv4"


def error(about, kind=3, code=3, quoted=28):
    return IP(src=about.dst, dst=about.src) / ICMP(type=kind, code=code) / Raw(bytes(about)[:quoted])


class FromTheInternet(LwaftrTest):
    def runTest(self):
        cases = [(who, error(outbound(who), *kind)) for who in (ALICE, BOB, WHOLE) for kind in KINDS]
        for _ in self.under_both_presets():
            self.assert_encapsulates(*cases)


class QuotingAPing(LwaftrTest):
    """It goes to the holder of the identifier. Type and code, read as a port, would be Bob's."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_encapsulates((ALICE, error(outbound(ALICE, ping(ALICE.port)), 11, 0)))


class QuotingNobody(LwaftrTest):
    """An unbound port, a quote without ports, and a port on another address."""

    def runTest(self):
        elsewhere = net.changed(error(outbound(WHOLE.at(ALICE.port))), dst=ALICE.ipv4)
        errors = [error(outbound(UNBOUND_PORT)), error(outbound(ALICE), quoted=20), elsewhere]
        for _ in self.under_both_presets():
            self.assert_drops(*UNMATCHED, internet=[from_internet(each) for each in errors])


class FromAB4(LwaftrTest):
    """It is checked against the quoted destination port, and a refused error gets no error."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_decapsulates(*((ALICE, error(inbound(ALICE), *kind)) for kind in KINDS))
            frames = [from_b4(who, error(inbound(ALICE))) for who in (BOB, net.LOWEST)]
            self.assert_drops("drop-no-source-softwire-ipv6", "punt-inspect-icmp", access=frames)


class Hairpinned(LwaftrTest):
    def runTest(self):
        packet = error(net.udp(ALICE, BOB))
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(BOB, packet)],
                to_access=[self.encapsulated(ALICE, packet)],
                counters={"hairpin-ipv4": 1, "out-ipv6": 1},
            )
