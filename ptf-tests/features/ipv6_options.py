"""Option headers between a tunnel's IPv6 header and its IPv4 packet."""

from harness import LwaftrTest
from network import ALICE, BOB, BR, from_b4, outbound, to_access, udp
from scapy.layers.inet import UDP
from scapy.layers.inet6 import HBHOptUnknown as Option
from scapy.layers.inet6 import (
    ICMPv6ParamProblem,
    IPv6,
    IPv6ExtHdrDestOpt,
    IPv6ExtHdrHopByHop,
    IPv6ExtHdrRouting,
)

LIMIT = Option(otype=4, optdata=b"\x04")
USUAL = IPv6ExtHdrDestOpt(options=[LIMIT])
LONGER = [
    IPv6ExtHdrDestOpt(options=[LIMIT, Option(otype=1, optdata=bytes(9))]),
    IPv6ExtHdrDestOpt(options=[Option(otype=1, optdata=b"\0"), LIMIT]),
    IPv6ExtHdrDestOpt(options=[Option(otype=0x1E, optdata=bytes(200))]),
    IPv6ExtHdrHopByHop(),
    IPv6ExtHdrHopByHop() / USUAL,
    IPv6ExtHdrRouting(type=253, segleft=0) / USUAL,
]


class EncapsulationLimit(LwaftrTest):
    """The eight bytes that Linux adds stay on the fast path."""

    def runTest(self):
        leaving, turning = outbound(ALICE), udp(ALICE, BOB)
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(ALICE, USUAL / leaving), from_b4(ALICE, USUAL / turning)],
                to_internet=[self.decapsulated(leaving)],
                to_access=[self.encapsulated(BOB, turning)],
                counters={"out-ipv4": 1, "hairpin-ipv4": 1, "punt-ipv6-options": 0, "punt-reassemble": 0},
            )


class LongerHeaders(LwaftrTest):
    def runTest(self):
        packet = outbound(ALICE)
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(ALICE, headers / packet) for headers in LONGER],
                to_internet=[self.decapsulated(packet)] * len(LONGER),
                counters=dict.fromkeys(("in-ipv6", "out-ipv4", "punt-ipv6-options"), len(LONGER)),
            )


class SourceIsStillChecked(LwaftrTest):
    def runTest(self):
        self.assert_refuses_source((BOB, USUAL / outbound(ALICE)))
        self.configure(ipv6={"generate_icmp_errors": False})
        frames = [from_b4(BOB, headers / outbound(ALICE)) for headers in LONGER]
        self.check(
            access=frames,
            counters={"drop-no-source-softwire-ipv6": len(frames), "drop-out-by-policy-icmpv6": len(frames)},
        )


class ParameterProblem(LwaftrTest):
    def runTest(self):
        frame = from_b4(ALICE, IPv6ExtHdrRouting(addresses=[BR], segleft=1) / outbound(ALICE))
        report = to_access(
            IPv6(src=BR, dst=ALICE.b4, hlim=255) / ICMPv6ParamProblem(ptr=42) / bytes(frame)[14:]
        )
        for _ in self.under_both_presets():
            self.check(
                access=[frame], to_access=[report] * self.is_rfc, counters={"drop-unknown-protocol-ipv6": 1}
            )


class NotForUs(LwaftrTest):
    """An option that may not be skipped, a route that goes on, and a payload that is not IPv4."""

    def runTest(self):
        self.configure(ipv6={"generate_icmp_errors": False})
        payloads = [
            IPv6ExtHdrDestOpt(options=[Option(otype=0x5E, optdata=bytes(4))]) / outbound(ALICE),
            IPv6ExtHdrRouting(addresses=[BR], segleft=1) / outbound(ALICE),
            USUAL / UDP(sport=1, dport=2),
        ]
        self.assert_drops("drop-unknown-protocol-ipv6", access=[from_b4(ALICE, each) for each in payloads])
