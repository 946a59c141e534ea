"""The errors that the lwAFTR sends, and those that it must not."""

import network as net
from harness import LwaftrTest
from network import (
    ALICE,
    BOB,
    UNBOUND_PORT,
    aged,
    changed,
    from_b4,
    from_internet,
    icmp_error,
    inbound,
    outbound,
)
from scapy.layers.inet import ICMP
from scapy.packet import Raw


class TtlExpiry(LwaftrTest):
    """The quote shows the TTL after the decrement."""

    def runTest(self):
        packet = inbound(ALICE, ttl=1, tos=0xB8, flags="DF")
        for _ in self.under_both_presets():
            self.check(
                [from_internet(packet)],
                to_internet=[net.to_internet(icmp_error(aged(packet), 11, 0))],
                counters={"drop-ttl-zero-ipv4": 1, "punt-ttl-expired": 1, "out-icmpv4-error": 1},
            )


class CutAt576(LwaftrTest):
    def runTest(self):
        self.assert_unreachable(*((None, inbound(UNBOUND_PORT, size=size)) for size in (547, 548, 549, 1460)))


class TurnedOff(LwaftrTest):
    """The drops are still counted, and the slow path sees nothing."""

    def runTest(self):
        self.configure(preset="snabb")
        self.configure(ipv4={"generate_icmp_errors": False}, ipv6={"generate_icmp_errors": False})
        packets = [inbound(UNBOUND_PORT), inbound(ALICE, ttl=0), inbound(ALICE, size=1461, flags="DF")]
        self.check(
            [from_internet(packet) for packet in packets],
            [from_b4(BOB, outbound(ALICE))],
            counters={
                "drop-no-dest-softwire-ipv4": 1,
                "drop-ttl-zero-ipv4": 1,
                "drop-over-mtu-but-dont-fragment-ipv4": 1,
                "drop-no-source-softwire-ipv6": 1,
                "drop-out-by-policy-icmpv4": 3,
                "drop-out-by-policy-icmpv6": 1,
                "punt-no-destination": 0,
                "punt-no-source": 0,
            },
        )


class TooBigIsReportedRegardless(LwaftrTest):
    def runTest(self):
        self.configure(ipv4={"generate_icmp_errors": False})
        packet = inbound(ALICE, size=1461, flags="DF")
        self.check(
            [from_internet(packet)],
            to_internet=[net.to_internet(icmp_error(aged(packet), 3, 4, 1460))],
            counters={"drop-over-mtu-but-dont-fragment-ipv4": 1},
        )


class RateLimit(LwaftrTest):
    def runTest(self):
        self.configure(ipv4={"error_packets": 3}, ipv6={"error_packets": 2})
        packet, spoofed = inbound(UNBOUND_PORT), from_b4(BOB, outbound(ALICE))
        for _ in range(2):
            self.testbed.advance(4)
            self.check(
                [from_internet(packet)] * 5,
                [spoofed] * 5,
                to_internet=[net.to_internet(icmp_error(packet, 3, 1))] * 3,
                to_access=[self.policy_failure(spoofed)] * 2,
                counters={"drop-no-dest-softwire-ipv4": 5, "drop-over-rate-limit-icmpv4": 2}
                | {"drop-no-source-softwire-ipv6": 5, "drop-over-rate-limit-icmpv6": 3},
            )


class NeverAboutGroups(LwaftrTest):
    def runTest(self):
        packet = inbound(UNBOUND_PORT)
        packets = [changed(packet, dst=group) for group in ("224.0.0.5", "255.255.255.255")]
        packets += [changed(packet, src=source) for source in ("224.0.0.5", "255.255.255.255", "0.0.0.0")]
        frames = [from_b4(ALICE, outbound(ALICE), src=source) for source in ("ff02::1", "::")]
        for _ in self.under_both_presets():
            self.assert_drops(
                "drop-no-dest-softwire-ipv4", internet=[from_internet(each) for each in packets]
            )
            self.assert_drops("drop-no-source-softwire-ipv6", access=frames)


class NeverAboutErrors(LwaftrTest):
    def runTest(self):
        dying = inbound(ALICE, ICMP(type=3, code=3) / Raw(bytes(outbound(ALICE))), ttl=1)
        self.assert_drops("drop-ttl-zero-ipv4", internet=[from_internet(dying)])


class NeverAboutLaterFragments(LwaftrTest):
    def runTest(self):
        dying = outbound(ALICE, net.filler(64), proto=17, frag=100, ttl=1)
        self.assert_drops("drop-ttl-zero-ipv4", access=[from_b4(ALICE, dying)])
