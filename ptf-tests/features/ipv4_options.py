"""IPv4 options are carried unchanged, and the ports are found behind them."""

from harness import LwaftrTest
from network import ALICE, BOB, changed, from_b4, from_internet, inbound, outbound, udp
from scapy.layers.inet import IPOption

# One experimental option of each length, whose contents read as Bob's ports.
OPTIONS = [
    [IPOption(option=30, value=b"".join((BOB.port + n).to_bytes(2) for n in range(2 * words - 1)))]
    for words in range(1, 11)
]


class EveryLength(LwaftrTest):
    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_encapsulates(*((ALICE, inbound(ALICE, size=100, options=each)) for each in OPTIONS))
            self.assert_decapsulates(*((ALICE, outbound(ALICE, size=100, options=each)) for each in OPTIONS))


class Hairpinned(LwaftrTest):
    def runTest(self):
        packets = [udp(ALICE, BOB, size=100, options=each) for each in OPTIONS]
        self.check(
            access=[from_b4(ALICE, packet) for packet in packets],
            to_access=[self.encapsulated(BOB, packet) for packet in packets],
            counters={"hairpin-ipv4": 10},
        )


class NeverReadAsPorts(LwaftrTest):
    def runTest(self):
        self.assert_refuses_source(*((BOB, outbound(ALICE, size=100, options=each)) for each in OPTIONS))


class CoveredByTheChecksum(LwaftrTest):
    """A change to any one word of the options is noticed."""

    def runTest(self):
        frames = []
        for words, options in enumerate(OPTIONS, 1):
            for word in range(words):
                frame = bytearray(bytes(from_internet(inbound(ALICE, size=100, options=options))))
                frame[34 + 4 * word + 3] ^= 0x10
                frames.append(bytes(frame))
        self.assert_drops("drop-bad-checksum-ipv4", internet=frames)


class LongerThanThePacket(LwaftrTest):
    def runTest(self):
        self.configure(preset="snabb")
        frames = [from_internet(changed(inbound(ALICE, size=40), ihl=ihl)) for ihl in range(9, 16)]
        self.assert_drops("drop-malformed-ipv4", internet=frames)
