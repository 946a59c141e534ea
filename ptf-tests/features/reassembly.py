"""Fragments from the Internet, and fragments of tunnel packets, are put together before any lookup."""

from itertools import permutations

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, from_b4, from_internet, inbound, ipv4_fragments, ipv6_fragments, outbound
from scapy.layers.inet6 import ICMPv6TimeExceeded, IPv6

DOWN, UP = inbound(ALICE, size=1200), outbound(ALICE, size=1200)


def pieces(share=400):
    """Those of `DOWN`, and those of `UP` in its tunnel."""
    ipv4 = [from_internet(piece) for piece in ipv4_fragments(DOWN, share)]
    return ipv4, ipv6_fragments(from_b4(ALICE, UP), share)


def both(pattern, count=1):
    return {pattern.format(version): count for version in (4, 6)}


class ReassemblyTest(LwaftrTest):
    def assert_joins(self, internet, access, count=1):
        self.check(
            internet,
            access,
            to_internet=[self.decapsulated(UP)] * count,
            to_access=[self.encapsulated(ALICE, DOWN)] * count,
            counters=both("in-ipv{}-frag-reassembled", count) | {"punt-reassemble": len(internet + access)},
        )

    def assert_times_out(self, reports):
        self.testbed.advance(60)
        self.check(to_access=reports, counters=both("drop-ipv{}-frag-timed-out"))


class InAnyOrder(ReassemblyTest):
    def runTest(self):
        orders = [index for order in permutations(range(3)) for index in order]
        for _ in self.under_both_presets():
            self.assert_joins(*([side[index] for index in orders] for side in pieces()), count=6)


class WithVlanTags(ReassemblyTest):
    def runTest(self):
        self.configure(vlans=(4, 6))
        self.assert_joins(*pieces())


class Interleaved(LwaftrTest):
    """Two B4s may use one identification."""

    def runTest(self):
        packets = {who: outbound(who, size=1200) for who in (ALICE, BOB)}
        trains = [ipv6_fragments(from_b4(*case), 400) for case in packets.items()]
        self.check(
            access=[frame for pair in zip(*trains, strict=True) for frame in pair],
            to_internet=[self.decapsulated(packet) for packet in packets.values()],
            counters={"in-ipv6-frag-reassembled": 2},
        )


class SourceIsChecked(LwaftrTest):
    def runTest(self):
        whole = from_b4(BOB, UP)
        self.check(
            access=ipv6_fragments(whole, 400),
            to_access=[self.policy_failure(whole)],
            counters={"in-ipv6-frag-reassembled": 1, "drop-no-source-softwire-ipv6": 1},
        )


class OverlapsAreDropped(LwaftrTest):
    def runTest(self):
        overlapping = [[long[0], short[1]] for long, short in zip(pieces(400), pieces(392), strict=True)]
        self.check(*overlapping, counters=both("drop-ipv{}-frag-invalid-reassembly"))


class TooManyFragments(ReassemblyTest):
    def runTest(self):
        self.configure(ipv4={"max_fragments": 3}, ipv6={"max_fragments": 3})
        self.assert_joins(*pieces(400))
        self.check(*pieces(304), counters=both("drop-ipv{}-frag-invalid-reassembly"))


class TimeOut(ReassemblyTest):
    def runTest(self):
        quote = bytes(pieces()[1][0])[14:]
        report = net.to_access(
            IPv6(src=ALICE.br, dst=ALICE.b4, hlim=255) / ICMPv6TimeExceeded(code=1) / quote
        )
        for part, reports in ((slice(0, 2), [report]), (slice(2, 3), [])):
            self.check(*(side[part] for side in pieces()), counters=both("in-ipv{}-frag-reassembled", 0))
            self.assert_times_out(reports)


class NotForUs(LwaftrTest):
    """Fragments for an address without a softwire are not kept, and only the first is reported."""

    def runTest(self):
        parts = ipv4_fragments(inbound(net.UNBOUND_ADDRESS, size=1200), 400)
        self.check(
            [from_internet(part) for part in parts],
            ipv6_fragments(from_b4(ALICE, UP, dst=BOB.b4), 400),
            to_internet=[net.to_internet(net.icmp_error(parts[0], 3, 1))],
            counters={"drop-no-dest-softwire-ipv4": 3, "drop-unknown-protocol-ipv6": 3}
            | both("in-ipv{}-frag-needs-reassembly", 0),
        )


class LongerThanAFrameGetsThePipelinesVerdict(LwaftrTest):
    def runTest(self):
        self.configure(filters={"ipv4-ingress": "len < 12014", "ipv4-egress": "len < 12014"})
        spoofed = from_b4(BOB, outbound(ALICE, size=12000))
        self.check(
            [from_internet(piece) for piece in ipv4_fragments(inbound(ALICE, size=12000), 1200)],
            ipv6_fragments(from_b4(ALICE, outbound(ALICE, size=12000)), 1200) + ipv6_fragments(spoofed, 1200),
            to_access=[self.policy_failure(spoofed)],
            counters=dict.fromkeys(
                ("drop-ingress-filter-ipv4", "drop-egress-filter-ipv4", "drop-no-source-softwire-ipv6"), 1
            ),
        )


class LongerThanTheMtus(LwaftrTest):
    """It is fragmented again, also when it is longer than any frame that the switch takes."""

    def runTest(self):
        for size in (4000, 12000):
            down, up = inbound(ALICE, size=size), outbound(ALICE, size=size)
            internet = [from_internet(piece) for piece in ipv4_fragments(down, 1200)]
            seen = self.exchange(internet, ipv6_fragments(from_b4(ALICE, up), 1200))
            (chosen,) = net.fragment_identifications(seen.access)
            self.assert_frames(
                seen,
                [net.to_internet(piece) for piece in ipv4_fragments(net.aged(up), 1440)],
                ipv6_fragments(self.encapsulated(ALICE, down), 1448, chosen),
            )
            volumes = {"out-ipv4-bytes": size + 14, "out-ipv6-bytes": size + 54}
            self.assert_counters(seen, both("in-ipv{}-frag-reassembled") | both("out-ipv{}") | volumes)
