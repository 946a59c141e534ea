"""Frames that are broken or out of place are dropped, each under a reason."""

import network as net
from harness import LwaftrTest, volume
from network import ALICE, BOB, changed, from_b4, from_internet, inbound, outbound
from scapy.layers.inet import TCP, UDP, IPOption_NOP
from scapy.layers.inet6 import ICMPv6EchoReply, ICMPv6ND_RA, IPv6

SYN = TCP(sport=ALICE.port, dport=ALICE.port, options=[("MSS", 1460)]) / net.filler(2)
OPTIONS = [IPOption_NOP()] * 4


class TruncatedAtEveryLength(LwaftrTest):
    def runTest(self):
        down = bytes(from_internet(inbound(ALICE, SYN, options=OPTIONS)))
        up = bytes(from_b4(ALICE, outbound(ALICE, SYN, options=OPTIONS)))
        internet, access = ([frame[:length] for length in range(14, len(frame))] for frame in (down, up))
        counters = volume("drop-malformed-ipv4", internet) | volume("drop-malformed-ipv6", access)
        counters |= volume("drop-all-ipv4-iface", internet) | volume("drop-all-ipv6-iface", access)
        for _ in self.under_both_presets():
            self.check(internet, access, counters=counters)


class MalformedIpv4(LwaftrTest):
    """On its own, and inside a tunnel."""

    def runTest(self):
        faults = [
            {"version": 6},
            {"version": 0},
            {"ihl": 4},
            {"ihl": 0},
            *({"len": n} for n in (0, 19, 27, 65)),
        ]
        for _ in self.under_both_presets():
            self.check(
                [from_internet(changed(inbound(ALICE), **fault)) for fault in faults],
                [from_b4(ALICE, changed(outbound(ALICE), **fault)) for fault in faults],
                counters={"drop-malformed-ipv4": len(faults), "drop-malformed-ipv6": len(faults)},
            )


class MalformedIpv6(LwaftrTest):
    def runTest(self):
        faults = [{"version": 4}, {"plen": 0}, {"plen": 63}, {"plen": 65}, {"plen": 65535}]
        self.assert_drops(
            "drop-malformed-ipv6", access=[from_b4(ALICE, outbound(ALICE), **f) for f in faults]
        )


class MalformedArp(LwaftrTest):
    def runTest(self):
        whole = bytes(net.arp_request(net.OWN4))
        frames = [
            whole[:14],
            whole[:41],
            *(whole[:at] + b"\x09" + whole[at + 1 :] for at in (15, 16, 18, 19, 21)),
        ]
        self.assert_drops("drop-malformed-ipv4", internet=frames)


class Misplaced(LwaftrTest):
    def runTest(self):
        down, up = from_internet(inbound(ALICE)), from_b4(ALICE, outbound(ALICE))
        others = [changed(down, type=0x88CC), changed(down, type=0x8847), changed(down, type=64)]
        for _ in self.under_both_presets():
            self.assert_drops("drop-misplaced-not-ipv4", "drop-all-ipv4-iface", internet=[up, *others])
            frames = [down, net.arp_request(net.OWN4), *others]
            self.assert_drops("drop-misplaced-not-ipv6", "drop-all-ipv6-iface", access=frames)


class NotATunnel(LwaftrTest):
    def runTest(self):
        payloads = [UDP(sport=1, dport=2), TCP(), IPv6(src=BOB.b4, dst=BOB.br)]
        self.assert_drops("drop-unknown-protocol-ipv6", access=[from_b4(ALICE, each) for each in payloads])
        frames = [from_b4(ALICE, ICMPv6EchoReply()), from_b4(ALICE, ICMPv6ND_RA())]
        self.assert_drops("drop-unknown-protocol-icmpv6", access=frames)


class ForgedReentryHeader(LwaftrTest):
    """The header with which the controller vouches for a frame counts for nothing from a wire."""

    def runTest(self):
        inner = (from_internet(inbound(ALICE)), from_b4(BOB, outbound(ALICE)), from_b4(BOB, outbound(ALICE)))
        frames = [
            bytes(8) + BOB.port.to_bytes(2) + bytes((side, step)) + b"\x88\xb5" + bytes(inner[side])
            for side in range(3)
            for step in range(6)
        ]
        self.assert_drops("drop-wrong-vlan", internet=frames, access=frames)
        self.configure(vlans=(4, 6))
        self.assert_drops("drop-wrong-vlan", internet=frames, access=frames, as_given=True)
        self.assert_drops("drop-misplaced-not-ipv4", internet=frames)
