"""Ethernet padding is no part of a packet."""

import network as net
from harness import LwaftrTest
from network import ALICE, UNBOUND_PORT, from_b4, from_internet, inbound, outbound
from scapy.layers.inet import TCP
from scapy.packet import Raw

PADDING = ALICE.port.to_bytes(2) * 13


class NotInThePayloadLength(LwaftrTest):
    """A target may carry the padding along behind the packet, or cut it off."""

    def runTest(self):
        down, up = inbound(ALICE, size=28), outbound(ALICE, size=28)
        for _ in self.under_both_presets():
            seen = self.exchange(
                [bytes(from_internet(down)) + PADDING], [bytes(from_b4(ALICE, up)) + PADDING]
            )
            for frames in (seen.internet, seen.access):
                frames[:] = [frame.removesuffix(PADDING) for frame in frames]
            self.assert_frames(seen, [self.decapsulated(up)], [self.encapsulated(ALICE, down)])
            self.assert_counters(seen, {"out-ipv4": 1, "out-ipv6": 1})


class NeverReadAsPorts(LwaftrTest):
    def runTest(self):
        stubs = [(protocol, Raw(PADDING[:length])) for protocol in (1, *net.WITH_PORTS) for length in (0, 2)]
        down = [from_internet(inbound(ALICE, stub, proto=protocol)) for protocol, stub in stubs]
        up = [from_b4(ALICE, outbound(ALICE, stub, proto=protocol)) for protocol, stub in stubs]
        for _ in self.under_both_presets():
            self.check(
                [bytes(frame) + PADDING for frame in down],
                [bytes(frame) + PADDING for frame in up],
                counters={"drop-malformed-ipv4": len(down), "drop-malformed-ipv6": len(up)},
            )


class NeverReadAsAnMss(LwaftrTest):
    def runTest(self):
        self.configure(clamp_tcp_mss=True)
        frame = from_internet(inbound(ALICE, TCP(dport=ALICE.port, flags="S", dataofs=6)))
        self.assert_drops("drop-malformed-ipv4", internet=[bytes(frame) + b"\x02\x04\xff\xff\0\0"])


class NotInTheIcmpChecksum(LwaftrTest):
    def runTest(self):
        self.configure(preset="snabb")
        packet = inbound(ALICE, net.ping(ALICE.port, "echo-reply"))
        seen = self.exchange([bytes(from_internet(packet)) + PADDING])
        seen.access[:] = [frame.removesuffix(PADDING) for frame in seen.access]
        self.assert_frames(seen, to_access=[self.encapsulated(ALICE, packet)])
        self.assert_counters(seen, {"out-ipv6": 1})


class NotQuoted(LwaftrTest):
    def runTest(self):
        packet, tunnelled = inbound(UNBOUND_PORT, size=28), from_b4(ALICE, outbound(UNBOUND_PORT, size=28))
        self.check(
            [bytes(from_internet(packet)) + PADDING],
            [bytes(tunnelled) + PADDING],
            to_internet=[net.to_internet(net.icmp_error(packet, 3, 1))],
            to_access=[self.policy_failure(tunnelled)],
            counters={"drop-no-dest-softwire-ipv4": 1, "drop-no-source-softwire-ipv6": 1},
        )
