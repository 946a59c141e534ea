"""Pings through the lwAFTR, and to it."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, UNBOUND_ADDRESS, UNBOUND_PORT, from_internet, inbound, outbound, ping
from scapy.layers.inet import IP
from scapy.layers.inet6 import ICMPv6EchoReply, ICMPv6EchoRequest, IPv6
from scapy.layers.l2 import Ether


class SubscriberPings(LwaftrTest):
    """The identifier is the port."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_decapsulates(*((who, outbound(who, ping(who.port))) for who in (ALICE, BOB)))
            self.assert_encapsulates(
                *((who, inbound(who, ping(who.port, "echo-reply"))) for who in (ALICE, BOB))
            )
            self.assert_refuses_source((ALICE, outbound(ALICE, ping(BOB.port))))


class UnmatchedGetsNoError(LwaftrTest):
    def runTest(self):
        packets = [inbound(who, ping(who.port, "echo-reply")) for who in (UNBOUND_PORT, UNBOUND_ADDRESS)]
        frames = [from_internet(packet) for packet in packets]
        for _ in self.under_both_presets():
            self.assert_drops("drop-no-dest-softwire-ipv4", "drop-in-by-rfc7596-icmpv4", internet=frames)


class RefusedByPolicy(LwaftrTest):
    def runTest(self):
        self.configure(ipv4={"allow_incoming_icmp": False})
        frame = from_internet(inbound(ALICE, ping(ALICE.port, "echo-reply")))
        self.assert_drops("drop-in-by-policy-icmpv4", internet=[frame])
        self.assert_decapsulates((ALICE, outbound(ALICE, ping(ALICE.port))))


class FromASubscriber(LwaftrTest):
    """It is answered through the tunnel, after the source check, and is no hairpin."""

    def runTest(self):
        request = IP(src=ALICE.ipv4, dst=net.OWN4, id=77) / ping(ALICE.port)
        reply = IP(src=net.OWN4, dst=ALICE.ipv4, id=77, ttl=64) / ping(ALICE.port, "echo-reply")
        for _ in self.under_both_presets():
            self.check(
                access=[
                    net.from_b4(ALICE, request),
                    *(net.from_b4(ALICE, part) for part in net.ipv4_fragments(request, 24)),
                ],
                to_access=[self.encapsulated(ALICE, reply)] * 2,
                counters={"out-icmpv4-echo": 2, "hairpin-ipv4": 0},
            )
            self.assert_refuses_source((BOB, request))


class OwnAddresses(LwaftrTest):
    """The reply goes to the MAC that asked, whatever the policy on incoming ICMP."""

    def runTest(self):
        asker, echo = net.STRANGE_MAC, {"id": 9, "seq": 3, "data": b"are you there?"}
        request4 = IP(src=net.HOST, dst=net.OWN4, id=77, ttl=9) / ping(9)
        reply4 = IP(src=net.OWN4, dst=net.HOST, id=77, ttl=64) / ping(9, "echo-reply")
        request6 = IPv6(src=ALICE.b4, dst=net.OWN6, hlim=9) / ICMPv6EchoRequest(**echo)
        reply6 = IPv6(src=net.OWN6, dst=ALICE.b4, hlim=64) / ICMPv6EchoReply(**echo)
        for allowed in (True, False):
            self.configure(ipv4={"allow_incoming_icmp": allowed}, ipv6={"allow_incoming_icmp": allowed})
            self.check(
                [from_internet(request4, src=asker)],
                [net.from_access(request6, src=asker)],
                to_internet=[Ether(src=net.OWN4_MAC, dst=asker) / reply4],
                to_access=[Ether(src=net.OWN6_MAC, dst=asker) / reply6],
                counters={"punt-echo": 2, "out-icmpv4-echo": 1, "out-icmpv6-echo": 1},
            )
