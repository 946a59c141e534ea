"""Traffic between two subscribers turns round inside the lwAFTR."""

from harness import LwaftrTest
from network import ALICE, BOB, CAROL, UNBOUND_ADDRESS, UNBOUND_PORT, WHOLE, aged, from_b4, icmp_error, udp


class BetweenSubscribers(LwaftrTest):
    """It loses one TTL in all, and takes the receiver's BR address."""

    def runTest(self):
        pairs = [(ALICE, BOB), (ALICE, ALICE), (WHOLE, CAROL), (CAROL, ALICE)]
        cases = [(sender, receiver, udp(sender, receiver, tos=0x48, ttl=2)) for sender, receiver in pairs]
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(sender, packet) for sender, _, packet in cases],
                to_access=[self.encapsulated(receiver, packet) for _, receiver, packet in cases],
                counters={"in-ipv6": 4, "in-ipv4": 0, "hairpin-ipv4": 4, "hairpin-ipv4-bytes": 4 * 78}
                | {"out-ipv6": 4, "out-ipv6-bytes": 4 * 118, "out-ipv4": 0},
            )


class TurnedOff(LwaftrTest):
    def runTest(self):
        self.configure(hairpinning=False)
        self.assert_decapsulates((ALICE, udp(ALICE, BOB)))


class OnlyForThePool(LwaftrTest):
    def runTest(self):
        self.assert_decapsulates((ALICE, udp(ALICE, UNBOUND_ADDRESS)))


class SourceIsCheckedFirst(LwaftrTest):
    def runTest(self):
        self.assert_refuses_source((BOB, udp(ALICE, WHOLE)))


class ToAnUnboundPort(LwaftrTest):
    """It still counts as a hairpin. The error goes back through the sender's tunnel, and does not."""

    def runTest(self):
        packet = udp(BOB, UNBOUND_PORT)
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(BOB, packet)],
                to_access=[self.encapsulated(BOB, icmp_error(packet, 3, 1))],
                counters={"hairpin-ipv4": 1, "drop-no-dest-softwire-ipv4": 1, "out-icmpv4-error": 1},
            )


class TtlExpires(LwaftrTest):
    def runTest(self):
        packet = udp(ALICE, BOB, ttl=1)
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(ALICE, packet)],
                to_access=[self.encapsulated(ALICE, icmp_error(aged(packet), 11, 0))],
                counters={"hairpin-ipv4": 1, "drop-ttl-zero-ipv4": 1, "out-icmpv4-error": 1},
            )
