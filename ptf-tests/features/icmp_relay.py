"""An ICMPv6 error about a tunnel packet becomes an ICMPv4 error to the sender of the packet inside."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, icmp_error, inbound
from scapy.layers.inet import UDP
from scapy.layers.inet6 import (
    ICMPv6DestUnreach,
    ICMPv6PacketTooBig,
    ICMPv6ParamProblem,
    ICMPv6TimeExceeded,
    IPv6,
)
from scapy.packet import Raw

PACKET = inbound(ALICE, ttl=40)


def report(message, packet=PACKET, subscriber=ALICE):
    quote = bytes(IPv6(src=subscriber.br, dst=subscriber.b4) / packet)[: 1280 - 48]
    return net.from_access(IPv6(src=net.ROUTER6, dst=subscriber.br) / message / Raw(quote))


class Unreachable(LwaftrTest):
    def runTest(self):
        messages = [
            ICMPv6DestUnreach(code=0),
            ICMPv6DestUnreach(code=3),
            ICMPv6TimeExceeded(),
            ICMPv6ParamProblem(),
        ]
        for _ in self.under_both_presets():
            self.check(
                access=[report(message) for message in messages],
                to_internet=[net.to_internet(icmp_error(PACKET, 3, 1))] * 4,
                counters={"punt-icmpv6-error": 4, "out-icmpv4-error": 4},
            )


class TooBig(LwaftrTest):
    """The MTU is the reported one less 40, even below 1280."""

    def runTest(self):
        packet, mtus = inbound(ALICE, size=1460, flags="DF"), (1400, 1280, 1000)
        self.check(
            access=[report(ICMPv6PacketTooBig(mtu=mtu), packet) for mtu in mtus],
            to_internet=[net.to_internet(icmp_error(packet, 3, 4, mtu - 40)) for mtu in mtus],
            counters={"out-icmpv4-error": 3},
        )


class ToASubscriber(LwaftrTest):
    """The packet was hairpinned, so the error goes through its sender's tunnel."""

    def runTest(self):
        packet = net.udp(BOB, ALICE)
        self.check(
            access=[report(ICMPv6DestUnreach(), packet)],
            to_access=[self.encapsulated(BOB, icmp_error(packet, 3, 1))],
            counters={"out-icmpv4-error": 1, "hairpin-ipv4": 0},
        )


class RefusedWithoutASoftwire(LwaftrTest):
    def runTest(self):
        message = ICMPv6DestUnreach()
        frames = [
            report(message, subscriber=BOB),
            report(message, subscriber=ALICE._replace(br=net.OTHER_BR)),
            report(message, inbound(net.UNBOUND_PORT)),
            report(message, inbound(net.UNBOUND_ADDRESS)),
            report(message, UDP(sport=1, dport=2) / net.filler(40)),
        ]
        for _ in self.under_both_presets():
            self.assert_drops("drop-no-softwire-icmpv6", access=frames)


class RefusedForItsForm(LwaftrTest):
    def runTest(self):
        for message, reason in (
            (ICMPv6DestUnreach(cksum=0x1234), "drop-bad-checksum-icmpv6"),
            (ICMPv6TimeExceeded(code=1), "drop-over-time-but-not-hop-limit-icmpv6"),
            (ICMPv6PacketTooBig(code=1), "drop-too-big-type-but-not-code-icmpv6"),
            (ICMPv6DestUnreach(type=100), "drop-unknown-protocol-icmpv6"),
        ):
            self.assert_drops(reason, access=[report(message)])


class RefusedByPolicy(LwaftrTest):
    def runTest(self):
        self.configure(ipv6={"allow_incoming_icmp": False})
        self.assert_drops("drop-in-by-policy-icmpv6", access=[report(ICMPv6DestUnreach())])
