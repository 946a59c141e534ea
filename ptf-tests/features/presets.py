"""Each point at which the `rfc` preset differs from `snabb`, under both."""

import network as net
from harness import LwaftrTest
from network import ALICE, CAROL, LOWEST, changed, from_b4, from_internet, inbound, outbound, ping
from scapy.layers.inet import ICMP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether

NOT_ECT, ECT_1, ECT_0, CONGESTED = range(4)
REQUEST = inbound(ALICE, ping(ALICE.port))
REPLY = outbound(ALICE, ping(ALICE.port, "echo-reply"))


class SnabbTest(LwaftrTest):
    def setUp(self):
        super().setUp()
        self.configure(preset="snabb")


class EchoByIdentifier(LwaftrTest):
    def runTest(self):
        self.assert_encapsulates((ALICE, REQUEST))
        self.assert_decapsulates((ALICE, REPLY))
        self.assert_refuses_source((LOWEST, REPLY))


class EchoAsPortZero(SnabbTest):
    def runTest(self):
        self.assert_encapsulates((LOWEST, REQUEST))
        self.assert_decapsulates((LOWEST, REPLY))
        self.assert_refuses_source((ALICE, REPLY))


class TtlDecremented(LwaftrTest):
    def runTest(self):
        self.check(
            access=[from_b4(ALICE, outbound(ALICE, ttl=ttl)) for ttl in (2, 1)],
            to_internet=[net.to_internet(outbound(ALICE, ttl=1))],
            to_access=[self.encapsulated(ALICE, net.icmp_error(outbound(ALICE, ttl=0), 11, 0))],
            counters={"out-ipv4": 1, "drop-ttl-zero-ipv4": 1, "out-icmpv4-error": 1, "hairpin-ipv4": 0},
        )


class TtlUnchanged(SnabbTest):
    def runTest(self):
        packets = [outbound(ALICE, ttl=ttl) for ttl in (64, 1, 0)]
        self.check(
            access=[from_b4(ALICE, packet) for packet in packets],
            to_internet=[net.to_internet(packet) for packet in packets],
            counters={"out-ipv4": 3},
        )


# With an offset of 6, PSID 0 has ports 0 to 63, PSID 1 has 64 to 127 and PSID 15 has 960 to 1023.
FIRST, SECOND, LAST = (CAROL._replace(psid=psid, b4=f"2001:db8:3::1:{psid}") for psid in (0, 1, 15))
WITH_OFFSETS = (FIRST, SECOND, LAST, LOWEST)


class PortsBelow1024Excluded(LwaftrTest):
    def runTest(self):
        self.configure(subscribers=WITH_OFFSETS)
        held, excluded = (FIRST.at(1024), LOWEST.at(0)), (FIRST.at(63), SECOND.at(64), LAST.at(1023))
        self.assert_encapsulates(*held)
        self.assert_decapsulates(*held)
        self.assert_unreachable(*excluded)
        self.assert_refuses_source(*excluded)


class PortsBelow64Excluded(SnabbTest):
    def runTest(self):
        self.configure(subscribers=WITH_OFFSETS)
        held, excluded = (SECOND.at(64), LAST.at(1023), FIRST.at(1024)), (FIRST.at(0), FIRST.at(63))
        self.assert_encapsulates(*held)
        self.assert_decapsulates(*held)
        self.assert_unreachable(*excluded)
        self.assert_refuses_source(*excluded)


class WrongChecksumDropped(LwaftrTest):
    def runTest(self):
        self.assert_drops(
            "drop-bad-checksum-ipv4",
            internet=[from_internet(inbound(ALICE, chksum=wrong)) for wrong in (0, 0x1111)],
            access=[from_b4(ALICE, outbound(ALICE, chksum=wrong)) for wrong in (0, 0x1111)],
        )


class WrongChecksumStaysWrong(SnabbTest):
    def runTest(self):
        self.check(
            [from_internet(inbound(ALICE, chksum=0x1111))],
            [from_b4(ALICE, outbound(ALICE, chksum=0x1111))],
            to_internet=[net.to_internet(outbound(ALICE, chksum=0x1111))],
            # One less in the TTL is 0x100 more in the checksum.
            to_access=[self.encapsulated(ALICE, inbound(ALICE, chksum=0x1211))],
            counters={"out-ipv4": 1, "out-ipv6": 1},
        )


BAD_PING = inbound(ALICE, ICMP(type="echo-reply", id=ALICE.port, chksum=0x1111) / net.filler(32))


class IcmpChecksumLeftToTheHost(LwaftrTest):
    def runTest(self):
        self.assert_encapsulates((ALICE, BAD_PING))


class IcmpChecksumVerified(SnabbTest):
    def runTest(self):
        self.assert_drops("drop-bad-checksum-icmpv4", internet=[from_internet(BAD_PING)])


def marked(outer, inner):
    return from_b4(ALICE, outbound(ALICE, tos=0x28 | inner, id=outer), tc=0xB8 | outer)


class CongestionCarriedInwards(LwaftrTest):
    """All sixteen cells of RFC 6040's figure 4."""

    def runTest(self):
        results = {(outer, inner): inner for outer in range(4) for inner in range(4)}
        frames = [marked(*cell) for cell in results]
        results |= {(CONGESTED, ECT_0): CONGESTED, (CONGESTED, ECT_1): CONGESTED, (ECT_1, ECT_0): ECT_1}
        del results[CONGESTED, NOT_ECT]
        packets = [outbound(ALICE, tos=0x28 | result, id=outer) for (outer, _), result in results.items()]
        self.check(
            access=frames,
            to_internet=[self.decapsulated(packet) for packet in packets],
            counters={"out-ipv4": 15, "drop-congested-not-ect-ipv6": 1},
        )


class CongestionDiscarded(SnabbTest):
    def runTest(self):
        frames = [marked(outer, inner) for outer in range(4) for inner in range(4)]
        wanted = [net.to_internet(frame[IPv6].payload) for frame in frames]
        self.check(access=frames, to_internet=wanted, counters={"out-ipv4": 16})


class FlowLabelHashed(LwaftrTest):
    """One flow has one label, and flows that differ in any part have others."""

    def runTest(self):
        self.configure(flow_label=0xABCDE)
        flow = inbound(ALICE)
        same = [flow, inbound(ALICE, size=200, ttl=9, id=1, tos=4)]
        others = [inbound(ALICE.at(1501)), net.udp((net.HOST, 1), ALICE), inbound(net.WHOLE.at(ALICE.port))]
        others += [changed(flow, src="203.0.113.8"), changed(flow, proto=136)]
        for packets, labels in ((same, 1), ([flow, *others], 6)):
            seen = self.exchange([from_internet(packet) for packet in packets])
            self.assertEqual(len({Ether(frame)[IPv6].fl for frame in seen.access} - {0, 0xABCDE}), labels)
            self.assert_counters(seen, {"out-ipv6": len(packets)})


class FlowLabelConstant(SnabbTest):
    def runTest(self):
        self.configure(flow_label=0xABCDE)
        self.assert_encapsulates(ALICE, CAROL, (ALICE, inbound(ALICE, tos=0xFF)))


def addressed_to(*macs):
    down, up = from_internet(inbound(ALICE)), from_b4(ALICE, outbound(ALICE))
    return [changed(down, dst=mac) for mac in macs], [changed(up, dst=mac) for mac in macs]


OTHER_MACS = (net.STRANGE_MAC, "06:00:00:00:04:01", "06:00:00:00:06:01", net.BROADCAST, "01:00:5e:00:00:01")


class DestinationMacChecked(LwaftrTest):
    """Broadcast and multicast reach the lwAFTR itself, but only its own MAC is forwarded."""

    def runTest(self):
        self.check(*addressed_to(*OTHER_MACS), counters={"drop-wrong-mac-ipv4": 5, "drop-wrong-mac-ipv6": 5})
        self.check(
            [
                changed(net.arp_request(net.OWN4), dst=mac)
                for mac in (net.OWN4_MAC, net.BROADCAST, net.STRANGE_MAC)
            ],
            to_internet=[net.arp_reply(net.OWN4)] * 2,
            counters={"out-arp-reply": 2, "drop-wrong-mac-ipv4": 1},
        )


class DestinationMacIgnored(SnabbTest):
    def runTest(self):
        self.check(
            *addressed_to(*OTHER_MACS),
            to_internet=[self.decapsulated(outbound(ALICE))] * 5,
            to_access=[self.encapsulated(ALICE, inbound(ALICE))] * 5,
            counters={"out-ipv4": 5, "out-ipv6": 5},
        )


ASKED_FOR = (net.OWN6, net.BR, net.OTHER_BR, "2001:db8:b::3")


class BrAddressesAnswered(LwaftrTest):
    def runTest(self):
        self.check(
            access=[net.solicitation(address) for address in ASKED_FOR],
            to_access=[net.advertisement(address) for address in ASKED_FOR[:3]],
            counters={"in-ndp-ns": 4, "out-ndp-na": 3},
        )


class OnlyTheInterfaceAnswered(SnabbTest):
    def runTest(self):
        self.check(
            access=[net.solicitation(address) for address in ASKED_FOR],
            to_access=[net.advertisement(net.OWN6, O=0)],
            counters={"in-ndp-ns": 4, "out-ndp-na": 1},
        )
